/* A call of a filter, as its dialog sees it. The call owns the inputs and decides how a result is
 * made; the dialog changes the arguments, and asks for previews. */
#pragma once

#include <libgimp/gimp.h>

#include "ui/common/preview.h"

typedef struct
{
  GimpProcedure *procedure;
  GimpProcedureConfig *config;
  GimpImage *image; /* NULL if the result is no version of one, and so is sRGB */
  gpointer call;

  /* Brings `request` up to date with the arguments and the image, or gives an error to show. */
  gboolean (*prepare) (gpointer call, GError **error);

  /* Compares the image with what was read of it. Returns whether it has changed. */
  gboolean (*inputs_changed) (gpointer call);

  gconstpointer request;
  gpointer cache; /* the worker's alone while the dialog is open */
} SfHost;

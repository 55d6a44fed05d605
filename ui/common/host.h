/* A call of a filter, as its dialog sees it. The call owns the inputs and decides how a result is
 * made; the dialog changes the arguments, and asks for previews. */
#pragma once

#include <libgimp/gimp.h>

#include "ui/common/preview.h"

typedef struct
{
  GimpProcedure *procedure;
  GimpProcedureConfig *config;
  GimpImage *image;
  gpointer call;

  /* A request for the arguments and the image as they are now, or NULL and an error to show. */
  gpointer (*make_request) (gpointer call, int *draft_reduction, GError **error);

  /* Compares the image with what was read of it. Returns whether it has changed. */
  gboolean (*look_again) (gpointer call);

  const SfPreviewer *previewer;
  gpointer cache; /* the worker's alone while the dialog is open */
} SfHost;

/* What a call of Content-Aware Resize shares with its dialog, on the main thread. */
#pragma once

#include "filters/resize/resize.h"
#include "ui/common/host.h"
#include "ui/common/painting.h"

/* A layer that is moved and scaled evenly, such as a banner's text. */
typedef struct
{
  SfBox box;
  SfPlane picture; /* 8-bit RGBA; empty if it is hidden */
} SfOverlay;

typedef struct
{
  /* The call keeps these up to date. */
  SfPlane *picture; /* shared, and 8-bit RGBA; NULL if it could not be read */
  GArray *overlays; /* that lie on it, from the bottom up; or NULL */
  SfPlane masks;    /* the marks of the mask arguments and the selection, or empty */
  int readings;     /* how often the image has been read */
  const SfResizeSettings *settings; /* with no side left at 0 */
  guint32 background;               /* GIMP's colour, as a pixel of the picture */

  /* The dialog changes these. */
  SfPainting painting; /* over the picture */
  SfBox crop;          /* that the user has dragged; of no size to have it chosen */
  int model_installs;
  gboolean shows_seams;
} SfResizeScene;

/* Returns whether the user has pressed OK. */
gboolean sf_resize_dialog_run (const SfHost *host, SfResizeScene *scene);

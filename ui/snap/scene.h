/* What a call of Snap Selection to Edges shares with its dialog. */
#pragma once

#include "filters/select/select.h"
#include "ui/common/host.h"
#include "ui/common/painting.h"

/* For the main thread. */
typedef struct
{
  /* The call keeps these up to date. */
  const SfPlane *picture; /* the whole canvas, as 8-bit RGBA; NULL if it could not be read */
  SfOutline outline;      /* of the selection as it was drawn */
  int readings;           /* how often the image has been read */

  /* The dialog changes these. */
  gboolean shows_flow;
  SfPainting painting; /* over the canvas: picks, and strokes of an SfMatteMark */
} SfSnapScene;

typedef struct
{
  SfPreview base;
  SfMaskPart selection; /* its box is that of the next two as well */
  SfOutline outline;    /* of that */
  SfPlane colors;       /* 8-bit RGBA, of a cut-out */
  SfPlane flow;         /* the same, if it is shown */
  SfBox flow_box;
} SfSnapPreview;

/* It takes an SfSnapRequest and an SfSnapCache. */
extern const SfPreviewer sf_snap_previewer;

/* Returns whether the user has pressed OK. */
gboolean sf_snap_dialog_run (const SfHost *host, SfSnapScene *scene);

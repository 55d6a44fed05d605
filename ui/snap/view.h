/* How the dialog shows a selection: on the dimmed picture, on a colour, or as a mask. */
#pragma once

#include "ui/common/brush.h"
#include "ui/snap/scene.h"

typedef enum
{
  SF_BACKDROP_PICTURE,
  SF_BACKDROP_BLACK,
  SF_BACKDROP_WHITE,
  SF_BACKDROP_GREEN,
  SF_BACKDROP_MASK,
} SfBackdrop;

typedef struct
{
  SfDialog *dialog;
  const SfSnapScene *scene;
  const SfBrush *brush;
  SfBackdrop backdrop;
} SfSnapView;

/* Adds the choice of the backdrop to the toolbar. */
void sf_snap_view_build (SfSnapView *view);

/* The colour at a point of the canvas. Without a result, it is the original's. */
guint32 sf_snap_view_sample (const SfSnapView *view, const SfSnapPreview *result, float x, float y);

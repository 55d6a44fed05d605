/* What a call of Content-Aware Fill shares with its dialog. Boxes count from the drawable's corner.
 */
#pragma once

#include "filters/fill/fill.h"
#include "ui/common/host.h"
#include "ui/common/painting.h"

/* The bits that the two brushes paint. The second is the one that can lie on another mark, so that
 * a broad stroke of it does not wipe out a hole. */
#define SF_MARK_HOLE SF_MARK_REMOVE
#define SF_MARK_SOURCE SF_HINT_STRAIGHT

/* For the main thread. */
typedef struct
{
  /* The call keeps these up to date. */
  SfPlane picture;   /* 8-bit RGBA; empty if it could not be read */
  SfMaskPart hole;   /* of the selection, a mask or the transparency */
  SfMaskPart source; /* of the source mask */
  gboolean can_fill; /* or else a preview is that of an earlier hole */
  int readings;      /* how often the image has been read */

  /* The dialog changes this. */
  SfPainting painting;
} SfFillScene;

typedef struct
{
  SfPreview base;
  SfMaskPart hole; /* with the strokes, and grown */
  SfPlane colors;  /* of its box, as 8-bit RGBA */
} SfFillPreview;

/* It takes an SfFillRequest and an SfFillCache. */
extern const SfPreviewer sf_fill_previewer;

/* Returns whether the user has pressed OK. */
gboolean sf_fill_dialog_run (const SfHost *host, SfFillScene *scene);

/* Marks that are painted with a round brush, stroke by stroke. No GTK here. */
#pragma once

#include "core/picture.h"
#include "core/vector.h"
#include "filters/common/pixmap.h"
#include "ui/common/pick.h"
#include "ui/common/preview.h"

/* The mark of a tool that does not paint. */
#define SF_NO_BRUSH (-1)

/* All zeros is one that has no area yet. */
typedef struct
{
  SfBox area;    /* that `marks` covers. Strokes keep their place when it moves */
  SfPlane marks; /* what it looks like now; empty while nothing is painted */
  int version;   /* changes whenever `marks` does */

  /* The rest is private. */
  GArray *dabs;
  guint first; /* those before it cannot be undone */
  guint done;  /* those from it on have been undone */
} SfPainting;

/* Starts afresh from `marks`, which it takes, and which may be empty. */
SfStatus sf_painting_start (SfPainting *painting, SfBox area, SfPlane *marks);

void sf_painting_clear (SfPainting *painting);

/* Shows another part of the same strokes. */
SfStatus sf_painting_move (SfPainting *painting, SfBox area);

/* Starts a stroke with a dot, or draws the last one on to a point of `marks`. `mark` is an SfMark
 * or an SfHint. It replaces what was there, but a straight line and a mark can overlap. */
SfStatus sf_painting_dab (SfPainting *painting, gboolean starts, float x, float y, float radius,
                          int mark);

/* Takes `marks`, which may be empty, in place of all that is painted. That counts as a stroke. */
SfStatus sf_painting_replace (SfPainting *painting, SfPlane *marks);

/* Takes a pick, as a stroke that paints its objects once it is settled. */
SfStatus sf_painting_add_pick (SfPainting *painting, SfPick *pick);

/* Call it when a pick has been settled. */
SfStatus sf_painting_redraw (SfPainting *painting);

/* The last pick with a mark, or NULL. One that paints only counts until the next stroke. */
SfPick *sf_painting_current_pick (const SfPainting *painting, int mark);

/* A pick that is neither settled nor superseded, or NULL. */
SfPick *sf_painting_unsettled_pick (const SfPainting *painting);
/* A stroke as it was made: the dabs from `first` to before `end`. A pick has no radius. */
typedef struct
{
  guint first;
  guint end;
  int mark;
  float radius;
  guint64 digest; /* tells it from any other in its place */
} SfPaintedStroke;

/* Goes on to the next stroke that counts, starting from all zeros. Returns FALSE after the last. */
gboolean sf_painting_next_stroke (const SfPainting *painting, SfPaintedStroke *stroke);

SfVector sf_painting_point (const SfPainting *painting, guint dab);

/* Makes what one stroke covers of the area, and if it `encloses`, what it runs around. */
SfStatus sf_painting_cover (const SfPainting *painting, const SfPaintedStroke *stroke,
                            gboolean encloses, SfMaskPart *part);

/* Whether it was ever painted on, or started from some marks. */
gboolean sf_painting_is_used (const SfPainting *painting);

gboolean sf_painting_can_undo (const SfPainting *painting);
gboolean sf_painting_can_redo (const SfPainting *painting);

/* These take back one stroke, or bring it back, if there is one. */
SfStatus sf_painting_undo (SfPainting *painting);
SfStatus sf_painting_redo (SfPainting *painting);

/* What a caller may choose about reframing. The enums are in the order of the
 * procedure's choices. */
#pragma once

#include "core/plane.h"

typedef enum
{
  SF_EXTEND_AUTO,    /* a transparent or plain border is continued; else a calm edge is filled */
  SF_EXTEND_CONTENT, /* the same, but any edge may be filled, and by any amount */
  SF_EXTEND_TRANSPARENT,
  SF_EXTEND_COLOR, /* see sf_map_paint_extension() */
  SF_EXTEND_BLUR,  /* the whole picture is shown, on an enlarged and blurred copy of itself */
} SfExtendWith;

/* The side that stays put. Space is added or cut opposite it. */
typedef enum
{
  SF_ANCHOR_AUTO,
  SF_ANCHOR_CENTER,
  SF_ANCHOR_LEFT,
  SF_ANCHOR_RIGHT,
  SF_ANCHOR_TOP,
  SF_ANCHOR_BOTTOM,
} SfAnchor;

/* All that may differ between the results of one plan. Only reframing heeds more than the size. */
typedef struct
{
  int width;
  int height;
  SfAnchor anchor;
  SfBox crop;    /* the part of the source to keep; of no size to have it chosen */
  bool is_draft; /* new content is left out, which takes long; the edge is smeared in its place */

  /* A point that must stay, with room around it. It is in shares of the source's sides, by SfAxis,
   * and a negative share leaves that axis open. */
  bool has_focus;
  double focus[2];

  /* 0 is the best framing, 1 the next best that is really different, and so on up to the last. */
  int variation;

  /* Centres what stands on a plain ground, with this percent of the target's sides free around it.
   */
  bool has_margin;
  double margin;
} SfTarget;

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
} SfTarget;

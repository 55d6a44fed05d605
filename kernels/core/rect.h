/* Rectangles whose edges need not lie at whole pixels. */
#pragma once

#include "core/plane.h"

/* By SfAxis. */
typedef struct
{
  double begin[2];
  double end[2];
} SfRect;

SF_INLINE double
sf_rect_area (const SfRect *rect)
{
  return (rect->end[0] - rect->begin[0]) * (rect->end[1] - rect->begin[1]);
}

SF_INLINE double
sf_rect_side (const SfRect *rect, int axis)
{
  return rect->end[axis] - rect->begin[axis];
}

SF_INLINE double
sf_rect_middle (const SfRect *rect, int axis)
{
  return (rect->begin[axis] + rect->end[axis]) / 2;
}

/* Below 0 if they overlap along the axis. */
SF_INLINE double
sf_rect_gap (const SfRect *a, const SfRect *b, int axis)
{
  return fmax (a->begin[axis], b->begin[axis]) - fmin (a->end[axis], b->end[axis]);
}

SF_INLINE double
sf_rect_common_area (const SfRect *a, const SfRect *b)
{
  return fmax (-sf_rect_gap (a, b, 0), 0) * fmax (-sf_rect_gap (a, b, 1), 0);
}

SF_INLINE SfRect
sf_rect_unite (const SfRect *a, const SfRect *b)
{
  return (SfRect) { { fmin (a->begin[0], b->begin[0]), fmin (a->begin[1], b->begin[1]) },
                    { fmax (a->end[0], b->end[0]), fmax (a->end[1], b->end[1]) } };
}

/* Exactly 1 if all of it is, and exactly 0 if none. */
SF_INLINE double
sf_rect_share_within (const SfRect *rect, const SfRect *outer)
{
  return sf_rect_common_area (rect, outer) / sf_rect_area (rect);
}

/* An empty box counts as a pixel. */
SF_INLINE SfRect
sf_rect_of_box (SfBox box)
{
  return (SfRect) { { box.left, box.top },
                    { (double) box.left + sf_max (box.width, 1),
                      (double) box.top + sf_max (box.height, 1) } };
}

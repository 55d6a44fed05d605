/* Boxes of whole pixels, and those around what a plane covers. */
#pragma once

#include "core/plane.h"

/* A box as it lies in another. */
SF_INLINE SfBox
sf_box_within (SfBox box, SfBox outer)
{
  return (SfBox) { box.left - outer.left, box.top - outer.top, box.width, box.height };
}

SF_INLINE bool
sf_boxes_overlap (SfBox a, SfBox b)
{
  return sf_max (a.left, b.left) < sf_min (a.left + a.width, b.left + b.width)
         && sf_max (a.top, b.top) < sf_min (a.top + a.height, b.top + b.height);
}

/* The box with a margin, as far as that lies within `limits`. */
SfBox sf_box_grow (SfBox box, int margin, SfBox limits);

/* The smallest box around both. One of no size does not count. */
SfBox sf_box_unite (SfBox a, SfBox b);

/* Its place in a picture that is `reduction` times smaller. It keeps a pixel if it had one. */
SfBox sf_box_reduce (SfBox box, int reduction);

/* The smallest box around all 16-bit coverage that is not zero; of no size if there is none. */
SfBox sf_coverage_bounds (const SfPlane *coverage);

/* Cuts a plane of coverage down to that box, and moves `box`, which is its place, along. If nothing
 * is covered, the plane ends up empty. */
SfStatus sf_coverage_trim (SfPlane *coverage, SfBox *box);

/* The plain or transparent border of a picture, such as the white around a product. */
#pragma once

#include "core/picture.h"

typedef struct
{
  bool is_plain;
  int depth;      /* how many lines from this side have its colour throughout */
  int typical[2]; /* the x and y of a pixel that has this colour */
} SfBorderSide;

typedef struct
{
  SfBorderSide sides[2][2]; /* by SfAxis, and then by end: left or top, right or bottom */
  bool is_mount;            /* it is narrow, and lies all round a picture with straight edges */
} SfPlainBorder;

/* The guide is 8-bit RGBA, weighted by alpha. Black bars, which lie outside `unbarred`, are no
 * border: they must not grow. */
void sf_border_find (SfPlainBorder *border, const SfPlane *guide, SfBox unbarred);

SF_INLINE int
sf_plain_sides (const SfPlainBorder *border, SfAxis axis)
{
  return border->sides[axis][0].is_plain + border->sides[axis][1].is_plain;
}

/* One side may cut the thing off, as the bottom does a bust. */
SF_INLINE bool
sf_is_on_plain_ground (const SfPlainBorder *border)
{
  return sf_plain_sides (border, SF_AXIS_WIDTH) + sf_plain_sides (border, SF_AXIS_HEIGHT) >= 3;
}

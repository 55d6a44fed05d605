/* The coordinates of a pixel, or the offset from one to another. Shared by C and CUDA. */
#pragma once

#include "core/inline.h"

typedef struct
{
  int x;
  int y;
} SfCoord;

SF_INLINE SfCoord
sf_coord (int x, int y)
{
  const SfCoord coord = { x, y };

  return coord;
}

SF_INLINE SfCoord
sf_coord_add (SfCoord a, SfCoord b)
{
  return sf_coord (a.x + b.x, a.y + b.y);
}

SF_INLINE SfCoord
sf_coord_between (SfCoord from, SfCoord to)
{
  return sf_coord (to.x - from.x, to.y - from.y);
}

SF_INLINE bool
sf_coord_equal (SfCoord a, SfCoord b)
{
  return a.x == b.x && a.y == b.y;
}

SF_INLINE int64_t
sf_coord_cross (SfCoord a, SfCoord b)
{
  return (int64_t) a.x * b.y - (int64_t) a.y * b.x;
}

/* The place of a pixel, or the offset from one to another. Shared by C and CUDA. */
#pragma once

#include "core/inline.h"

typedef struct
{
  int x;
  int y;
} SfSpot;

SF_INLINE SfSpot
sf_spot (int x, int y)
{
  const SfSpot spot = { x, y };

  return spot;
}

SF_INLINE SfSpot
sf_spot_add (SfSpot a, SfSpot b)
{
  return sf_spot (a.x + b.x, a.y + b.y);
}

SF_INLINE SfSpot
sf_spot_between (SfSpot from, SfSpot to)
{
  return sf_spot (to.x - from.x, to.y - from.y);
}

SF_INLINE bool
sf_spot_equal (SfSpot a, SfSpot b)
{
  return a.x == b.x && a.y == b.y;
}

SF_INLINE int64_t
sf_spot_cross (SfSpot a, SfSpot b)
{
  return (int64_t) a.x * b.y - (int64_t) a.y * b.x;
}

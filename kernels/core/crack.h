/* Crack following: a walk along the borders between a shape's pixels and the others. */
#pragma once

#include "core/inline.h"

/* The border between two pixels. */
typedef struct
{
  int x; /* of the inner one */
  int y;
  int out_x; /* the step to the outer one */
  int out_y;
} SfCrack;

/* The crack on the same side of the next pixel, with the shape on the right. */
SF_INLINE SfCrack
sf_crack_ahead (SfCrack crack)
{
  return (SfCrack) { crack.x - crack.out_y, crack.y + crack.out_x, crack.out_x, crack.out_y };
}

/* The crack that follows. `goes_on` says whether the inner pixel of sf_crack_ahead() belongs to the
 * shape, and `turns_out` whether its outer pixel does and is joined to this crack's inner one. */
SF_INLINE SfCrack
sf_crack_next (SfCrack crack, bool goes_on, bool turns_out)
{
  const SfCrack ahead = sf_crack_ahead (crack);

  if (turns_out)
    return (SfCrack) { ahead.x + crack.out_x, ahead.y + crack.out_y, crack.out_y, -crack.out_x };

  return goes_on ? ahead : (SfCrack) { crack.x, crack.y, -crack.out_y, crack.out_x };
}

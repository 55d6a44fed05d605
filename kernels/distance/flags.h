/* Turns the results of a vectorised test into bits, to visit the few that are set. */
#pragma once

#include "core/inline.h"

#define SF_FLAG_COUNT 64

/* Each flag is 0 or 1. The compiler reads eight of them as one word, and the product gathers their
 * lowest bits. */
SF_INLINE uint64_t
sf_bits_of_flags (const uint8_t flags[SF_FLAG_COUNT])
{
  uint64_t bits = 0;

  SF_UNROLL
  for (int first = 0; first < SF_FLAG_COUNT; first += 8)
    {
      uint64_t bytes = 0;

      SF_UNROLL
      for (int i = 0; i < 8; i++)
        bytes |= (uint64_t) flags[first + i] << 8 * i;

      bits |= (bytes * 0x0102040810204080u >> 56) << first;
    }

  return bits;
}

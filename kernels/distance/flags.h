/* Turns the results of a vectorised test into bits, to visit the few that are set. */
#pragma once

#include "core/inline.h"

#define SF_FLAG_COUNT 64

/* The first byte is the lowest. The compiler makes one load of it. */
SF_INLINE uint64_t
sf_word_of_bytes (const uint8_t bytes[8])
{
  uint64_t word = 0;

  SF_UNROLL
  for (int i = 0; i < 8; i++)
    word |= (uint64_t) bytes[i] << 8 * i;

  return word;
}

/* Each flag is 0 or 1. The product gathers the lowest bits of eight bytes. */
SF_INLINE uint64_t
sf_bits_of_flags (const uint8_t flags[SF_FLAG_COUNT])
{
  uint64_t bits = 0;

  SF_UNROLL
  for (int i = 0; i < SF_FLAG_COUNT; i += 8)
    bits |= (sf_word_of_bytes (flags + i) * 0x0102040810204080u >> 56) << i;

  return bits;
}

/* Repeatable random numbers, a dither, and digests of results. Shared by C and CUDA. */
#pragma once

#include "core/inline.h"

/* SplitMix64: Guy L. Steele, Doug Lea and Christine H. Flood, "Fast Splittable Pseudorandom Number
 * Generators", 2014. Any state is a valid seed. */
SF_INLINE uint64_t
sf_random (uint64_t *state)
{
  uint64_t bits = *state += 0x9e3779b97f4a7c15;

  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;

  return bits ^ (bits >> 31);
}

/* From `low` to `high`, both included. */
SF_INLINE int
sf_random_between (uint64_t *state, int low, int high)
{
  return low + (int) (sf_random (state) % (uint64_t) (high - low + 1));
}

/* A pixel's place in an ordered dither, from 0 to 15: Bryce E. Bayer, "An Optimum Method for
 * Two-Level Rendition of Continuous-Tone Pictures", 1973. */
SF_INLINE int
sf_dither_rank (int x, int y)
{
  return ((x ^ y) & 1) << 3 | (y & 1) << 2 | ((x ^ y) & 2) | (y & 2) >> 1;
}

/* 64-bit FNV-1a. */
SF_INLINE uint64_t
sf_digest (const void *data, size_t size)
{
  const uint8_t *bytes = (const uint8_t *) data;
  uint64_t digest = 0xcbf29ce484222325;

  for (size_t i = 0; i < size; i++)
    digest = (digest ^ bytes[i]) * 0x100000001b3;

  return digest;
}

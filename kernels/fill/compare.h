/* How much two patches differ, in integers. The search spends its time here, so AVX2, NEON, a
 * thread of CUDA and a warp each have a form of their own. */
#pragma once

#include "fill/level.h"

enum
{
  /* A pixel of a target weighs this if it is known, 1 if it has been voted on, and else nothing. */
  SF_KNOWN_WEIGHT = 8,

  /* A larger difference in a channel counts as this, so that a few stray pixels do not decide. */
  SF_MAX_PATCH_ERROR = 127,
};

SF_INLINE int
sf_squared_error (uint32_t a, uint32_t b)
{
#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 610
  const uint32_t errors = __vminu4 (__vabsdiffu4 (a, b), SF_MAX_PATCH_ERROR * 0x01010101u);

  return (int) __dp4a (errors, errors, 0u);
#else
  int squares = 0;

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    {
      const int error = sf_min (sf_abs (sf_channel (a, i) - sf_channel (b, i)), SF_MAX_PATCH_ERROR);

      squares += error * error;
    }

  return squares;
#endif
}

/* The rings from `front` on have not been voted on. */
SF_INLINE int
sf_state_weight (uint8_t state, int front)
{
  const int ring = state >> SF_RING_SHIFT;

  return ring == SF_RING_KNOWN ? (int) SF_KNOWN_WEIGHT : ring < front;
}

#ifdef SF_PATCH_FOR_EACH_WARP
#include "fill/compare-warp.cuh"
#elif defined __CUDACC__
#include "fill/compare-cuda.cuh"
#elif defined __AVX2__
#include "fill/compare-avx2.h"
#elif defined HAVE_NEON && defined SF_SIMD
#include "fill/compare-neon.h"
#else

typedef struct
{
  uint8_t rows[SF_PATCH_SIDE][4 * SF_PATCH_SIDE]; /* for each channel, so that loops vectorise */
  int total;
} SfPatchWeights;

/* `states` is at the target's top left pixel. */
SF_INLINE void
sf_weigh_patch (SfPatchWeights *weights, const uint8_t *states, int pitch, int front)
{
  weights->total = 0;

  for (int y = 0; y < SF_PATCH_SIDE; y++, states += pitch)
    for (size_t x = 0; x < SF_PATCH_SIDE; x++)
      {
        const int weight = sf_state_weight (states[x], front);

        memset (&weights->rows[y][4 * x], weight, 4);
        weights->total += weight;
      }
}

/* The weighted sum of sf_squared_error(), for two patches given by their top left pixels. */
SF_INLINE int
sf_compare_patches (const SfPatchWeights *weights, const uint32_t *target, const uint32_t *source,
                    int pitch)
{
  int squares = 0;

  for (int y = 0; y < SF_PATCH_SIDE; y++, target += pitch, source += pitch)
    for (int i = 0; i < 4 * SF_PATCH_SIDE; i++)
      {
        const uint8_t a = ((const uint8_t *) target)[i];
        const uint8_t b = ((const uint8_t *) source)[i];
        const uint8_t difference = (a > b ? a : b) - (a < b ? a : b);
        const uint8_t error = difference < SF_MAX_PATCH_ERROR ? difference : SF_MAX_PATCH_ERROR;

        squares += (int16_t) (weights->rows[y][i] * error) * (int16_t) error;
      }

  return squares;
}

#endif

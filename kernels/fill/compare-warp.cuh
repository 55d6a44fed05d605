/* compare.h for a warp that has one target. Only that file includes this one. */
#pragma once

#include "core/cuda/kernel.cuh"

enum
{
  SF_LANE_PIXELS = SF_PATCH_SIDE * SF_PATCH_SIDE / 32
};

/* Of this lane's pixels, but the total is the whole patch's. */
typedef struct
{
  int of[SF_LANE_PIXELS];
  int total;
} SfPatchWeights;

SF_INLINE int
sf_lane_pixel (int i, int pitch)
{
  const int pixel = 32 * i + threadIdx.x % 32;

  return pixel / SF_PATCH_SIDE * pitch + pixel % SF_PATCH_SIDE;
}

SF_INLINE void
sf_weigh_patch (SfPatchWeights *weights, const uint8_t *states, int pitch, int front)
{
  int total = 0;

  SF_UNROLL
  for (int i = 0; i < SF_LANE_PIXELS; i++)
    total += weights->of[i] = sf_state_weight (states[sf_lane_pixel (i, pitch)], front);

  weights->total = sf_sum_in_warp (total);
}

SF_INLINE int
sf_compare_patches (const SfPatchWeights *weights, const uint32_t *target, const uint32_t *source,
                    int pitch)
{
  int squares = 0;

  SF_UNROLL
  for (int i = 0; i < SF_LANE_PIXELS; i++)
    {
      const int at = sf_lane_pixel (i, pitch);

      squares += weights->of[i] * sf_squared_error (target[at], source[at]);
    }

  return sf_sum_in_warp (squares);
}

/* Linear RGB multiplied by alpha, and alpha. Shared by C and CUDA. */
#pragma once

#include "core/inline.h"

#ifndef __CUDACC__

/* Each operation on it is one instruction. */
typedef float SfColor __attribute__ ((vector_size (16)));

SF_INLINE float
sf_color_dot (SfColor a, SfColor b)
{
  const SfColor products = a * b;

  return (products[0] + products[1]) + (products[2] + products[3]);
}

#else

struct alignas (16) SfColor
{
  float channels[4];

  __device__ float &
  operator[] (int i)
  {
    return channels[i];
  }
};

SF_INLINE SfColor
operator* (SfColor color, float factor)
{
  return { color[0] * factor, color[1] * factor, color[2] * factor, color[3] * factor };
}

SF_INLINE SfColor
operator+ (SfColor a, SfColor b)
{
  return { a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3] };
}

#endif

SF_INLINE float
sf_between (float value, float a, float b)
{
  return sf_clamp_float (value, sf_min_float (a, b), sf_max_float (a, b));
}

/* Clamps each channel to between those of two other colours. */
SF_INLINE SfColor
sf_color_between (SfColor color, SfColor a, SfColor b)
{
  SF_UNROLL
  for (int i = 0; i < 4; i++)
    color[i] = sf_between (color[i], a[i], b[i]);

  return color;
}

/* The same for its colour without alpha. Where a cubic takes alpha nearly to zero, the quotient
 * would be anything, and floating point has no range to hold it in. With no alpha at all the bounds
 * can be NaN, which a card and a CPU clamp differently. */
SF_INLINE SfColor
sf_color_straight_between (SfColor color, SfColor a, SfColor b)
{
  if (a[3] == b[3] || color[3] <= 0)
    return color;

  SfColor one = a[3] > 0 ? a : b;
  SfColor other = b[3] > 0 ? b : a;

  SF_UNROLL
  for (int i = 0; i < 3; i++)
    color[i] = sf_between (color[i], one[i] / one[3] * color[3], other[i] / other[3] * color[3]);

  return color;
}

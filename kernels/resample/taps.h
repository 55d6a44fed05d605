/* Which pixels of the source each column, or row, of the target is mixed from. Shared by C and
 * CUDA.
 *
 * A span of one pixel or less is interpolated by Catmull and Rom's cubic. A wider one is the mean
 * of the area that it covers. Between 1 and 1.5 pixels the first fades into the second. */
#pragma once

#include "core/encoding.h"
#include "core/plane.h"

enum
{
  SF_CUBIC_TAPS = 4
};

/* The interval of the source that a column, or a row, of the target covers. */
typedef struct
{
  double begin;
  double end;
} SfSpan;

typedef struct
{
  int first;
  int count;        /* 1: the pixel as it is */
  int first_weight; /* among the filter's */
  int near[2];      /* which taps bound a cubic's result, so that it leaves no halo; or -1 */
} SfTaps;

typedef struct
{
  const SfTaps *taps;
  const float *weights;
  int count;
  int weight_count;
} SfAxisFilter;

/* Whether a cubic's result needs sf_color_straight_between() too. */
SF_INLINE bool
sf_has_unbounded_colors (SfEncoding encoding)
{
  return encoding.sample >= SF_SAMPLE_HALF && encoding.channels % 2 == 0;
}

/* For a row of SfSpan over the `size` pixels from `start` on. Clear it after a failure too. */
SfStatus sf_axis_filter_init (SfAxisFilter *filter, const SfPlane *spans, int start, int size);

void sf_axis_filter_clear (SfAxisFilter *filter);

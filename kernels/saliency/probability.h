/* Reading a plane of probabilities, which are floats, at the size of the picture that it spans. */
#pragma once

#include "core/plane.h"

/* Bilinear. `across` and `down` run from 0 to 1 over the picture. */
SF_INLINE float
sf_bilinear_at (const SfPlane *plane, float across, float down)
{
  const float x = sf_clamp_float (across * plane->width - 0.5f, 0, plane->width - 1);
  const float y = sf_clamp_float (down * plane->height - 0.5f, 0, plane->height - 1);
  const int left = (int) x;
  const int top = (int) y;
  const int right = sf_min (left + 1, plane->width - 1);
  const float *upper = sf_plane_row (plane, top);
  const float *lower = sf_plane_row (plane, sf_min (top + 1, plane->height - 1));
  const float above = upper[left] + (x - left) * (upper[right] - upper[left]);
  const float below = lower[left] + (x - left) * (lower[right] - lower[left]);

  return above + (y - top) * (below - above);
}

/* The same from 0 to 1. NaN counts as 0. */
SF_INLINE float
sf_probability_at (const SfPlane *plane, float across, float down)
{
  return sf_clamp_float (sf_bilinear_at (plane, across, down), 0, 1);
}

float sf_highest_value (const SfPlane *plane);

/* Hysteresis thresholding: a region above `level` that is nowhere above `sure` is mirrored to below
 * the level. */
SfStatus sf_drop_weak_regions (SfPlane *plane, float level, float sure);

/* The box around the cells above a level, when the plane spans `view`; of no size if none is. */
SfBox sf_bounds_above (const SfPlane *plane, float level, SfBox view);

/* Makes 16-bit coverage of the picture's size: full where it is visible and the probability is
 * above one half, and else none. */
SfStatus sf_probability_select (const SfPlane *plane, const SfPlane *picture, SfPlane *selection,
                                const SfJob *job);

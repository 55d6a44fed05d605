/* The small steps before and after the transform. Shared by C and CUDA. */
#pragma once

#include "core/vector.h"
#include "distance/sites.h"

/* The grid is that of the words. */
typedef struct
{
  SfGrid grid;
  const uint16_t *coverage;
  int pixel_rows;
  int threshold;
  uint16_t *words;
} SfPackArgs;

/* The last word repeats the last row; sf_word_sites() ignores that. */
SF_INLINE void
sf_pack_coverage (const SfPackArgs *args, int x, int word)
{
  uint16_t bits = 0;

  SF_UNROLL
  for (int bit = 0; bit < SF_WORD_ROWS; bit++)
    {
      const int y = sf_min (word * SF_WORD_ROWS + bit, args->pixel_rows - 1);

      bits |= args->coverage[sf_grid_index (&args->grid, x, y)] >= (uint16_t) args->threshold
                ? 1 << bit
                : 0;
    }

  args->words[sf_grid_index (&args->grid, x, word)] = bits;
}

typedef struct
{
  SfGrid grid;
  float *inside; /* becomes the signed field */
  const float *outside;
  float far;
} SfJoinSidesArgs;

/* The zero lies half-way between the centres of the pixels on both sides. */
SF_INLINE void
sf_join_sides (const SfJoinSidesArgs *args, int x, int y)
{
  const size_t index = sf_grid_index (&args->grid, x, y);
  const float distance = args->inside[index] - args->outside[index];
  const float half = fabsf (distance) < args->far ? 0.5f : 0;

  args->inside[index] = distance > 0 ? distance - half : distance + half;
}

/* Cuts the border's ring off a field, shrinks it, and keeps the side that was asked for. */
typedef struct
{
  SfGrid grid;         /* of the output */
  const float *source; /* its first pixel within the ring */
  int pitch;
  int width;
  int height;
  SfVector step; /* source pixels for each of the output */
  float gain;
  float low;
  float high;
  float *output;
} SfShrinkArgs;

/* A field is nearly linear, so its value at the centre is truer than any average. */
SF_INLINE void
sf_shrink_field (const SfShrinkArgs *args, int x, int y)
{
  const float at_x = sf_max_float (((float) x + 0.5f) * args->step.x - 0.5f, 0);
  const float at_y = sf_max_float (((float) y + 0.5f) * args->step.y - 0.5f, 0);
  const int left = sf_min ((int) at_x, args->width - 1);
  const int top = sf_min ((int) at_y, args->height - 1);
  const int right = sf_min (left + 1, args->width - 1);
  const float *upper = args->source + (size_t) top * args->pitch;
  const float *lower = args->source + (size_t) sf_min (top + 1, args->height - 1) * args->pitch;
  const float above = upper[left] + (at_x - (float) left) * (upper[right] - upper[left]);
  const float below = lower[left] + (at_x - (float) left) * (lower[right] - lower[left]);

  args->output[sf_grid_index (&args->grid, x, y)] =
    sf_clamp_float (args->gain * (above + (at_y - (float) top) * (below - above)), args->low,
                    args->high);
}

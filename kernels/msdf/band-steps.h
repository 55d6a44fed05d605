/* The band of texels near the outline, which the fit works on. Shared by C and CUDA.
 *
 * A cell is the square between a texel and the three after it. It has a grid of samples, which come
 * in sets of one from each column. A sample's target is the median that a shader should get there.
 */
#pragma once

#include "msdf/measure-steps.h"

/* Samples, and sets. With fewer, the fit learns to hide spikes between them. A set vectorises. */
#define SF_CELL_SIDE 8

/* The sets that are enough where the outline does not come near. */
#define SF_FEW_SETS 2

/* In texels. */
#define SF_NEAR_TARGET (1.0f / SF_CELL_SIDE)
#define SF_FARTHEST_TARGET 8.0f
#define SF_TARGET_UNIT (SF_FARTHEST_TARGET / INT16_MAX)

/* Operations see the band in rows of this length. */
#define SF_BAND_ROW 128

/* Entry 0 stands for any texel that is not in the band. */
typedef struct
{
  int x; /* in the field; -1 for an entry that is no texel */
  int y;
  int corners[3]; /* of its cell: right, below, and both. All 0 unless all are in the band */
  int cells[3];   /* the entries whose cells have it at those corners */
} SfBandEntry;

/* Three channels, and their median before the fit, which also makes them one vector. */
typedef struct
{
  float of[4];
} SfChannels;

typedef struct
{
  SfChannels values;
  SfChannels moves; /* the last that they made */
} SfFitTexel;

/* For each channel, in fixed point. Integers add up alike in any order, and so in any vectors. */
typedef struct
{
  int of[4];
} SfChannelSums;

typedef struct
{
  uint32_t targets[SF_CELL_SIDE / 2][SF_CELL_SIDE]; /* 16 bits for each of two sets */
  int sets;                                         /* how many of them it needs */
  SfChannelSums pulls[4]; /* on each corner: the move that is wanted, times the weight */
  SfChannelSums weights[4];
} SfFitCell;

typedef struct
{
  SfGrid grid; /* of the band */
  SfBins bins;
  const SfBandEntry *band;
  int field_width;
  SfMsdfTexel *field;
  SfFitTexel *texels;
  SfFitCell *cells;

  float low; /* what the ramp and a target can hold */
  float high;
  float black;   /* the first of the ramp's 8-bit levels */
  float step;    /* between two of them */
  float rounded; /* values nearer to 0 than this are put on a level, and stay there */
  int sets;      /* the most that a cell looks at */
} SfFitArgs;

SF_INLINE float
sf_sample_share (int number)
{
  return ((float) number + 0.5f) / SF_CELL_SIDE;
}

/* The first two sets lie evenly over the cell, the first four too, and all eight fill its grid. */
SF_INLINE float
sf_sample_down (int set, int column)
{
  return sf_sample_share (((0x73516240 >> 4 * set) + 3 * column) & (SF_CELL_SIDE - 1));
}

SF_INLINE uint32_t
sf_target_bits (float target)
{
  return (uint32_t) (int) sf_clamp_float (target * (1 / SF_TARGET_UNIT), -INT16_MAX, INT16_MAX)
         & UINT16_MAX;
}

SF_INLINE uint32_t
sf_pack_targets (float first, float second)
{
  return sf_target_bits (first) << 16 | sf_target_bits (second);
}

SF_INLINE float
sf_unpack_target (uint32_t pair, int which)
{
  return (float) ((int32_t) (pair << 16 * which) >> 16) * SF_TARGET_UNIT;
}

/* What a shader reads from a channel. */
SF_INLINE float
sf_sample_channel (const SfChannels corners[4], int c, int set, int column)
{
  const float across = sf_sample_share (column);
  const float upper = corners[0].of[c] + across * (corners[1].of[c] - corners[0].of[c]);
  const float lower = corners[2].of[c] + across * (corners[3].of[c] - corners[2].of[c]);

  return upper + sf_sample_down (set, column) * (lower - upper);
}

SF_INLINE SfMsdfTexel *
sf_band_texel (const SfFitArgs *args, int index)
{
  const SfBandEntry *entry = &args->band[index];

  return &args->field[(size_t) entry->y * args->field_width + sf_max (entry->x, 0)];
}

/* Corner 0 is the entry itself. */
SF_INLINE int
sf_cell_corner (const SfFitArgs *args, int index, int corner)
{
  return corner > 0 ? args->band[index].corners[corner - 1] : index;
}

SF_INLINE void
sf_read_corners (const SfFitArgs *args, int index, SfChannels corners[4])
{
  SF_UNROLL
  for (int i = 0; i < 4; i++)
    corners[i] = args->texels[sf_cell_corner (args, index, i)].values;
}

SF_INLINE void
sf_start_fit (const SfFitArgs *args, int x, int y)
{
  const int index = y * SF_BAND_ROW + x;
  const SfMsdfTexel *texel = sf_band_texel (args, index);
  SfFitTexel fitted = { { { 0 } }, { { 1e-9f } } }; /* not yet at rest */

  SF_UNROLL
  for (int c = 0; c < 3; c++)
    fitted.values.of[c] = sf_clamp_float (texel->channels[c], args->low, args->high);

  fitted.values.of[3] = sf_median (fitted.values.of[0], fitted.values.of[1], fitted.values.of[2]);
  args->texels[index] = fitted;

  SF_UNROLL
  for (int i = 0; i < 16; i++)
    args->cells[index].pulls[i / 4].of[i % 4] = args->cells[index].weights[i / 4].of[i % 4] = 0;
}

/* On noise, which no field could draw, the fit may have taken a texel to the wrong side. */
SF_INLINE void
sf_finish_fit (const SfFitArgs *args, int x, int y)
{
  const int index = y * SF_BAND_ROW + x;

  if (args->band[index].x < 0)
    return;

  const SfChannels values = args->texels[index].values;
  SfMsdfTexel *texel = sf_band_texel (args, index);

  if (sf_is_plausible (sf_median (values.of[0], values.of[1], values.of[2]), texel->distance))
    for (int c = 0; c < 3; c++)
      texel->channels[c] = values.of[c];
}

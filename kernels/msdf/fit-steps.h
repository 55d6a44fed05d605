/* Fits the texels near the outline, so that a shader draws from them both the outline and even
 * bands beside it. Shared by C and CUDA.
 *
 * Samples on the outline want the median to be exactly their target. All others want that only a
 * little, until it is so far off that a bolder or a thinner shape would show it. Each sample pulls
 * on the channels that make its median, and each texel then moves by the mean of the pulls on it.
 * Where the field is right already, as along a straight stem, nothing pulls.
 *
 * The weights were chosen on hairline, script, serif and CJK glyphs.
 */
#pragma once

#include "msdf/band-steps.h"

#define SF_CHANNEL_TIE 0.006f   /* texels; a channel this near to the median moves with it */
#define SF_STEADY_WEIGHT 0.004f /* for each texel of a sample's depth */

/* A median may be this much too deep, in texels, or too shallow by this share of the depth. */
#define SF_BITE_SLACK 0.2f
#define SF_FLARE_SLACK 0.5f
#define SF_EXCESS_WEIGHT 7.0f /* for each texel beyond that */
#define SF_GREATEST_WEIGHT 0.7f
#define SF_WRONG_SIDE_FACTOR 6.0f /* on that weight, where a speck or a crack would be drawn */

#define SF_INERTIA 0.06f   /* a weight that keeps a texel with little say from leaping */
#define SF_RELAXATION 1.7f /* the multiple of the mean pull that a texel moves by */
#define SF_MOMENTUM 0.6f   /* the share of its last move that it makes again */

/* A value rests if it would move by less than this many texels, and this share of itself. */
#define SF_LEAST_MOVE 0.001f
#define SF_LEAST_SHARE 0.002f

/* What 1 is in an SfChannelSums. The pulls on a texel add up to less than 2^12. */
#define SF_SUM_UNIT 0x1p18f

/* The pulls and the weights of a column of samples, on the upper and on the lower texels. */
typedef struct
{
  float pulls[2][3];
  float weights[2][3];
} SfColumnSums;

/* A near sample's weight falls to 0 over a whole number of the samples' steps. So those across a
 * straight edge have their centre of weight on it, and a slope that is a little off does not move
 * the edge. */
SF_INLINE void
sf_pull_sample (SfColumnSums *sums, float down, const float values[3], float target)
{
  const float median = sf_median (values[0], values[1], values[2]);
  const float side = copysignf (1, target);
  const float depth = fabsf (target);
  const float lack = depth - side * median;
  const float excess = lack - sf_clamp_float (lack, -SF_BITE_SLACK, SF_FLARE_SLACK * depth);
  const float steady = sf_max_float (1 - depth * (1 / SF_NEAR_TARGET), SF_STEADY_WEIGHT * depth);
  const float urgent = sf_min_float (SF_EXCESS_WEIGHT * fabsf (excess), SF_GREATEST_WEIGHT)
                       * (lack > depth ? SF_WRONG_SIDE_FACTOR : 1);
  const float pull = side * (steady * lack + urgent * excess);
  const float weight = steady + urgent;

  SF_UNROLL
  for (int c = 0; c < 3; c++)
    {
      const bool takes_part = fabsf (values[c] - median) <= SF_CHANNEL_TIE;
      const float own_pull = takes_part ? pull : 0;
      const float own_weight = takes_part ? weight : 0;

      sums->pulls[0][c] += (1 - down) * own_pull;
      sums->pulls[1][c] += down * own_pull;
      sums->weights[0][c] += (1 - down) * own_weight;
      sums->weights[1][c] += down * own_weight;
    }
}

/* `sets` has to be a constant, so that only the loop over the columns is left to vectorise. */
SF_INLINE void
sf_pull_samples (const SfChannels corners[4], int sets, SfFitCell *cell)
{
  const float unit = SF_SUM_UNIT * SF_CELL_SIDE / (float) sets;
  int pulls[12] = { 0 };
  int weights[12] = { 0 };

  SF_VECTORIZE
  for (int column = 0; column < SF_CELL_SIDE; column++)
    {
      const float across = sf_sample_share (column);
      SfColumnSums sums = { { { 0 } }, { { 0 } } };

      SF_UNROLL
      for (int set = 0; set < sets; set++)
        {
          const float values[3] = { sf_sample_channel (corners, 0, set, column),
                                    sf_sample_channel (corners, 1, set, column),
                                    sf_sample_channel (corners, 2, set, column) };

          sf_pull_sample (&sums, sf_sample_down (set, column), values,
                          sf_unpack_target (cell->targets[set / 2][column], set % 2));
        }

      SF_UNROLL
      for (int i = 0; i < 12; i++)
        {
          const float share = unit * (i / 3 % 2 ? across : 1 - across);

          pulls[i] += (int) (share * sums.pulls[i / 6][i % 3]);
          weights[i] += (int) (share * sums.weights[i / 6][i % 3]);
        }
    }

  SF_UNROLL
  for (int i = 0; i < 12; i++)
    {
      cell->pulls[i / 3].of[i % 3] = pulls[i];
      cell->weights[i / 3].of[i % 3] = weights[i];
    }
}

SF_INLINE bool
sf_cell_has_moved (const SfFitArgs *args, int index)
{
  int has_moved = 0;

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    {
      const SfChannels moves = args->texels[sf_cell_corner (args, index, i)].moves;

      has_moved |= (moves.of[0] != 0) | (moves.of[1] != 0) | (moves.of[2] != 0);
    }

  return has_moved;
}

/* A cell whose texels are at rest keeps its sums. Most soon are. */
SF_INLINE void
sf_sum_pulls (const SfFitArgs *args, int x, int y)
{
  const int index = y * SF_BAND_ROW + x;
  SfFitCell *cell = &args->cells[index];
  SfChannels corners[4];

  if (!args->band[index].corners[0] || !sf_cell_has_moved (args, index))
    return;

  sf_read_corners (args, index, corners);
  if (cell->sets == SF_FEW_SETS)
    sf_pull_samples (corners, SF_FEW_SETS, cell);
  else if (args->sets < SF_CELL_SIDE)
    sf_pull_samples (corners, SF_CELL_SIDE / 2, cell);
  else
    sf_pull_samples (corners, SF_CELL_SIDE, cell);
}

SF_INLINE void
sf_move_texel (const SfFitArgs *args, int x, int y)
{
  const int index = y * SF_BAND_ROW + x;
  const int *others = args->band[index].cells;
  const SfFitCell *cells[4] = { &args->cells[index], &args->cells[others[0]],
                                &args->cells[others[1]], &args->cells[others[2]] };
  SfFitTexel *texel = &args->texels[index];

  SF_VECTORIZE
  for (int c = 0; c < 4; c++)
    {
      const float value = texel->values.of[c];
      int pull = 0;
      int weight = (int) (SF_INERTIA * SF_SUM_UNIT);

      SF_UNROLL
      for (int corner = 0; corner < 4; corner++)
        {
          pull += cells[corner]->pulls[corner].of[c];
          weight += cells[corner]->weights[corner].of[c];
        }

      const float move = SF_RELAXATION * (float) pull / (float) weight
                         + SF_MOMENTUM * texel->moves.of[c];
      const float moved = sf_clamp_float (value + move, args->low, args->high);
      const float level = args->black
                          + args->step * (float) (int) ((value - args->black) / args->step + 0.5f);
      const bool rests = fabsf (move) < SF_LEAST_MOVE + SF_LEAST_SHARE * fabsf (value);
      const float next = fabsf (level) < args->rounded ? level : rests ? value : moved;

      texel->values.of[c] = next;
      texel->moves.of[c] = next - value;
    }
}

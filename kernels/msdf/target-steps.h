/* The targets of the band's samples, in two steps. Shared by C and CUDA. */
#pragma once

#include "msdf/band-steps.h"

/* In texels. Between these depths, a target goes from the distance to what the channels can hold.
 */
#define SF_STRICT_DEPTH 0.25f
#define SF_LENIENT_DEPTH 1.5f

/* Gives a pair of sets their distances as targets; more would not fit a thread's registers. Only
 * the arcs within `reach` of the cell's middle count. */
SF_INLINE void
sf_measure_samples (const SfBins *bins, SfBandEntry entry, int pair, float reach, SfFitCell *cell)
{
  const int bin = entry.y / SF_BIN_SIDE * bins->across + entry.x / SF_BIN_SIDE;
  const float left = (float) (entry.x % SF_BIN_SIDE);
  const float top = (float) (entry.y % SF_BIN_SIDE);
  const SfVector middle = { left + 0.5f, top + 0.5f };
  const SfVector gap = { reach, reach };
  const int end = reach > 0 ? bins->starts[bin + 1] : 0;
  float ranks[2][SF_CELL_SIDE];
  float pseudos[2][SF_CELL_SIDE] = { { 0 } };

  for (int column = 0; column < SF_CELL_SIDE; column++)
    ranks[0][column] = ranks[1][column] = SF_BARRED;

  for (int index = bins->starts[bin]; index < end; index++)
    {
      if (!sf_arc_comes_near (&bins->arcs[index], middle, gap))
        continue;

      const SfBinnedArc arc = bins->arcs[index];

      SF_UNROLL
      for (int i = 0; i < 2; i++)
        {
          SF_VECTORIZE
          for (int column = 0; column < SF_CELL_SIDE; column++)
            sf_keep_nearer (sf_measure_arc (arc, left + sf_sample_share (column),
                                            top + sf_sample_down (2 * pair + i, column)),
                            &ranks[i][column], &pseudos[i][column]);
        }
    }

  for (int column = 0; column < SF_CELL_SIDE; column++)
    cell->targets[pair][column] =
      sf_pack_targets (sf_limit_mitre (pseudos[0][column], ranks[0][column]),
                       sf_limit_mitre (pseudos[1][column], ranks[1][column]));
}

/* Whether two channels are the median at all the corners, and so all over the cell. */
SF_INLINE bool
sf_cell_is_plain (const SfChannels corners[4])
{
  int count = 0;

  SF_UNROLL
  for (int c = 0; c < 3; c++)
    count += (corners[0].of[c] == corners[0].of[3]) & (corners[1].of[c] == corners[1].of[3])
             & (corners[2].of[c] == corners[2].of[3]) & (corners[3].of[c] == corners[3].of[3]);

  return count >= 2;
}

SF_INLINE void
sf_measure_cell (const SfFitArgs *args, int x, int y)
{
  const int index = y * SF_BAND_ROW + x;
  const float side = copysignf (1, sf_band_texel (args, index)->distance);
  float least = INFINITY;
  float most = 0;
  SfChannels corners[4];

  if (!args->band[index].corners[0])
    return;

  sf_read_corners (args, index, corners);

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    {
      const float depth = side * sf_band_texel (args, sf_cell_corner (args, index, i))->distance;

      least = sf_min_float (depth, least);
      most = sf_max_float (fabsf (depth), most);
    }

  /* Away from the outline, a plain cell gets what it draws as its targets, even without arcs. */
  const int sets = least < SF_SURE_DISTANCE ? SF_CELL_SIDE : SF_FEW_SETS;
  const bool needs_arcs = sets > SF_FEW_SETS || !sf_cell_is_plain (corners);
  const float reach = needs_arcs ? most + SF_CELL_DIAGONAL / 2 : 0;

  args->cells[index].sets = sets;
  for (int pair = 0; pair < sets / 2; pair++)
    sf_measure_samples (&args->bins, args->band[index], pair, reach, &args->cells[index]);
}

/* Near the outline this stays the distance. Farther off, bilinear sampling flattens the ridge
 * between two edges, and a fit that fought that would leave lumps. So there the measured channels
 * are right as long as they draw something between the distance and what one channel would draw. */
SF_INLINE float
sf_ease_target (const SfFitArgs *args, const SfChannels corners[4], float distance, int set,
                int column)
{
  const float plain = sf_sample_channel (corners, 3, set, column);
  const float drawn = sf_median (sf_sample_channel (corners, 0, set, column),
                                 sf_sample_channel (corners, 1, set, column),
                                 sf_sample_channel (corners, 2, set, column));
  const float lenience = sf_clamp_float (
    (fabsf (distance) - SF_STRICT_DEPTH) * (1 / (SF_LENIENT_DEPTH - SF_STRICT_DEPTH)), 0, 1);

  return sf_clamp_float (distance + lenience * (sf_median (drawn, distance, plain) - distance),
                         args->low, args->high);
}

/* For a pair of sets. Returns whether any of their samples is near the outline. */
SF_INLINE bool
sf_ease_targets (const SfFitArgs *args, const SfChannels corners[4], int pair, SfFitCell *cell)
{
  int is_near = 0;

  SF_VECTORIZE
  for (int column = 0; column < SF_CELL_SIDE; column++)
    {
      const float first = sf_unpack_target (cell->targets[pair][column], 0);
      const float second = sf_unpack_target (cell->targets[pair][column], 1);

      is_near |= sf_min_float (fabsf (first), fabsf (second)) < SF_NEAR_TARGET;
      cell->targets[pair][column] =
        sf_pack_targets (sf_ease_target (args, corners, first, 2 * pair, column),
                         sf_ease_target (args, corners, second, 2 * pair + 1, column));
    }

  return is_near;
}

SF_INLINE void
sf_ease_cell (const SfFitArgs *args, int x, int y)
{
  const int index = y * SF_BAND_ROW + x;
  SfFitCell *cell = &args->cells[index];
  SfChannels corners[4];
  bool is_near = false;

  if (!args->band[index].corners[0])
    return;

  sf_read_corners (args, index, corners);
  for (int pair = 0; pair < cell->sets / 2; pair++)
    is_near |= sf_ease_targets (args, corners, pair, cell);

  if (!is_near)
    cell->sets = SF_FEW_SETS;
}

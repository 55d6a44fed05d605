#include "seam/strip-sweep.h"

#include <string.h>

#include "seam/cost-lanes.h"

/* A vector of strip-sweep.h takes one or two of the processor's, which are called parts here. */
enum
{
  PARTS_IN_VECTOR = SF_STRIP_LANES / SF_LANES,
  PARTS = SF_STRIP_SLOTS / SF_LANES,
  LAST_VECTOR = PARTS - PARTS_IN_VECTOR, /* its first part */
  LOOK_AHEAD = 8,                        /* rows */
};

/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares its argument */
#define EACH(index, count) _Pragma ("GCC unroll 16") for (int index = 0; index < (count); index++)

/* The strip's columns that a part holds. */
SF_INLINE SfLanes
columns_of (int part)
{
  const SfLanes lanes = SF_LANE_NUMBERS + (uint32_t) (part % PARTS_IN_VECTOR * SF_LANES);

  return lanes * SF_STRIP_VECTORS + (uint32_t) (part / PARTS_IN_VECTOR - 1);
}

/* The first and the last vector find their outer neighbours one lane over. What wraps around lands
 * in a gutter or in the waste. */
SF_INLINE SfTriples
triples_at (const SfLanes *row, int part)
{
  const int own = part % PARTS_IN_VECTOR;
  const int other = (part + 1) % PARTS_IN_VECTOR;

  return (SfTriples) {
    part >= PARTS_IN_VECTOR ? row[part - PARTS_IN_VECTOR]
                            : sf_lanes_before (row[LAST_VECTOR + other], row[LAST_VECTOR + own]),
    row[part],
    part < LAST_VECTOR ? row[part + PARTS_IN_VECTOR] : sf_lanes_after (row[own], row[other]),
  };
}

SF_INLINE void
close_pixel_gap (SfLanes *row, int gap)
{
  SfLanes old[PARTS];

  EACH (part, PARTS)
    old[part] = row[part];

  EACH (part, PARTS)
    row[part] = sf_lanes_select ((SfSignedLanes) columns_of (part) > gap - 1,
                                 triples_at (old, part).right, old[part]);
}

/* A vector of marks is a word, and its lanes are bytes. */
SF_INLINE void
close_mark_gap (uint8_t *marks, int gap)
{
  uint64_t words[SF_STRIP_VECTORS + 1];

  memcpy (words, marks, SF_STRIP_SLOTS);
  words[SF_STRIP_VECTORS] = words[0] >> 8;

  EACH (vector, SF_STRIP_VECTORS)
    {
      const int staying = (gap + SF_STRIP_VECTORS - vector) / SF_STRIP_VECTORS;
      const uint64_t moves = UINT64_MAX << 4 * staying << 4 * staying; /* in two: 64 is too far */
      const uint64_t word = (words[vector] & ~moves) | (words[vector + 1] & moves);

      memcpy (marks + vector * sizeof word, &word, sizeof word);
    }
}

/* True is -1, so subtracting it sets the bit that doubling has cleared. */
SF_INLINE SfLanes
append_bit (SfLanes bits, SfLaneMask bit)
{
  return bits + bits - (SfLanes) bit;
}

/* Inlined with constant flags, so that the loop holds no test of them. */
SF_INLINE void
sweep_as (SfStripHalf half, const SfHalfSeam *seam, SfSeamCosts costs, bool gradient, bool marked)
{
  SfLanes paths[PARTS];
  SfLanes walls[PARTS];

  EACH (part, PARTS)
    paths[part] = walls[part] = (SfLanes) (columns_of (part) >= (uint32_t) half.width) & SF_WALL;

  for (int depth = 0; depth < half.rows; depth++)
    {
      SfLanes *row = (SfLanes *) half.pixels[depth];
      const SfLanes *before = (const SfLanes *) half.pixels[sf_max (depth - 1, 0)];
      SfLanes steps[PARTS_IN_VECTOR] = { 0 };
      SfLanes old[PARTS];

      for (int slot = 0; slot < SF_STRIP_SLOTS; slot += 16)
        __builtin_prefetch (&half.pixels[sf_min (depth + LOOK_AHEAD, half.rows - 1)][slot]);

      if (seam)
        close_pixel_gap (row, sf_half_seam_get (*seam, depth));
      if (seam && marked)
        close_mark_gap (half.marks[depth], sf_half_seam_get (*seam, depth));

      sf_strip_clamp_borders (&half, half.pixels[depth]);

      EACH (part, PARTS)
        old[part] = paths[part];

      EACH (part, PARTS)
        {
          const SfTriples pixels = triples_at (row, part);
          const SfTriples options =
            sf_add_steps (triples_at (old, part), triples_at (before, part), pixels, gradient);
          const SfLanes arrivals = sf_cheapest_steps (options, &costs);
          const uint8_t *marks = marked ? &half.marks[depth][part * SF_LANES] : NULL;
          SfLanes *bits = &steps[part % PARTS_IN_VECTOR];

          *bits = append_bit (*bits, arrivals == options.center);
          *bits = append_bit (*bits, sf_lanes_min (options.left, options.right) == options.left);
          paths[part] = sf_lanes_max (sf_path_costs (arrivals, pixels, marks, &costs), walls[part]);
        }

      EACH (part, PARTS_IN_VECTOR)
        sf_lanes_store (&half.steps[depth][part * SF_LANES], steps[part]);
    }

  memcpy (half.paths, paths, sizeof paths);
}

static void
sweep (const SfStripHalf *half, const SfHalfSeam *seam, const SfSeamCosts *costs)
{
  if (costs->gradient)
    sweep_as (*half, seam, *costs, true, half->marks);
  else if (half->marks)
    sweep_as (*half, seam, *costs, false, true);
  else
    sweep_as (*half, seam, *costs, false, false);
}

const SfStripSweep sf_strip_sweep_simd = { sweep };

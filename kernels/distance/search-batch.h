/* Measures a tile of 32 x 32 pixels against the chords of some leaves, a batch at a time. Each of
 * its parts sifts a batch, and measures the chords that are left from all its pixels. */
#pragma once

#include "distance/search-parts.h"

enum
{
  LANES = SF_LEAF_SIDE, /* a part's side */
  TILE_SIDE = SF_TREE_FAN * LANES,
  BATCH = 256, /* chords */
  WORD = 32,   /* bits */
  RUN = SF_PACKED_OVERRUN,
};

#define EACH_LANE(lane) \
  SF_VECTORIZE          \
  _Pragma ("GCC unroll 1") for (int (lane) = 0; (lane) < LANES; (lane)++)

typedef struct
{
  Parts parts;
  float least[TILE_SIDE][TILE_SIDE]; /* each pixel's square so far */

  uint32_t segments[BATCH];
  uint16_t placements[BATCH];
  int x[BATCH]; /* of a chord's leaf, and once it is unpacked of its middle */
  int y[BATCH];
  float along_x[BATCH];
  float along_y[BATCH];
  float half_length[BATCH];
  float extent[BATCH];
  float squares[BATCH][PARTS];        /* from the parts' centres */
  uint32_t kept[BATCH / WORD][PARTS]; /* a bit for each chord that may win */
  int count;
  SfCoord first; /* the tile's first pixel */
} Batch;

static void
begin_batches (Batch *batch, const Parts *parts, SfCoord first, float horizon_square)
{
  batch->parts = *parts;
  batch->first = first;
  batch->count = 0;

  for (int y = 0; y < TILE_SIDE; y++)
    for (int x = 0; x < TILE_SIDE; x++)
      batch->least[y][x] = horizon_square;
}

SF_INLINE SfAxes
axes_in (const Batch *batch, int n)
{
  return (SfAxes) { { batch->along_x[n], batch->along_y[n] }, batch->half_length[n] };
}

/* From a position to the nearest point of a chord. */
SF_INLINE SfVector
way_to_chord (const Batch *batch, int n, int x, int y)
{
  const SfAxes axes = axes_in (batch, n);
  const SfVector middle = { (float) (batch->x[n] - x), (float) (batch->y[n] - y) };

  return sf_step (
    middle, sf_clamp_float (-sf_dot (middle, axes.along), -axes.half_length, axes.half_length),
    axes.along);
}

static void
find_rivals_of_chords (Batch *batch)
{
  Parts *parts = &batch->parts;
  float least[PARTS];
  int nearest[PARTS] = { 0 };

  EACH_PART (i)
    least[i] = INFINITY;

  for (int n = 0; n < batch->count; n++)
    {
      const SfAxes axes = axes_in (batch, n);
      const SfCoord middle = { batch->x[n], batch->y[n] };

      EACH_PART (i)
        {
          const float square = sf_square_to (sf_column_term (axes, parts->x[i] - middle.x),
                                             sf_row_term (axes, parts->y[i] - middle.y));

          batch->squares[n][i] = square;
          nearest[i] = sf_max (nearest[i], -(square < least[i]) & n);
          least[i] = sf_min_float (square, least[i]);
        }
    }

  EACH_PART (i)
    offer_rival (parts, i, way_to_chord (batch, nearest[i], parts->x[i], parts->y[i]));

  find_margins (parts);
}

/* Fills whole pairs of words. */
static void
sift_chords (Batch *batch)
{
  const Parts *parts = &batch->parts;

  for (int first = 0; first < sf_divide_up (batch->count, 2 * WORD) * 2 * WORD; first += WORD)
    {
      uint32_t kept[PARTS] = { 0 };

      for (int n = sf_min (first + WORD, batch->count) - 1; n >= first; n--)
        EACH_PART (i)
          kept[i] = 2 * kept[i]
                    + chord_may_win (parts, i, sf_coord (batch->x[n], batch->y[n]),
                                     batch->extent[n], batch->squares[n][i]);

      memcpy (batch->kept[first / WORD], kept, sizeof kept);
    }
}

/* A chord's terms for the columns and the rows of a part. */
typedef struct
{
  _Alignas (32) float low[LANES];
  float high[LANES];
  float column_across[LANES];
  float along[LANES];
  float row_across[LANES];
} Terms;

/* `first` is the part's first pixel. */
SF_INLINE void
find_terms (const Batch *restrict batch, int n, SfCoord first, Terms *restrict terms)
{
  const SfAxes axes = axes_in (batch, n);

  EACH_LANE (i)
    {
      const SfColumnTerm column = sf_column_term (axes, sf_fine_center (first.x + i) - batch->x[n]);
      const SfRowTerm row = sf_row_term (axes, sf_fine_center (first.y + i) - batch->y[n]);

      terms->low[i] = column.low;
      terms->high[i] = column.high;
      terms->column_across[i] = column.across;
      terms->along[i] = row.along;
      terms->row_across[i] = row.across;
    }
}

/* Positive floats sort like their bits, and a processor has more units for integers. */
SF_INLINE void
measure_chord (const Terms *terms, uint32_t squares[LANES][LANES])
{
  SF_UNROLL
  for (int y = 0; y < LANES; y++)
    {
      const SfRowTerm row = { terms->along[y], terms->row_across[y] };

      EACH_LANE (x)
        {
          const SfColumnTerm column = { terms->low[x], terms->high[x], terms->column_across[x] };

          squares[y][x] =
            sf_min_unsigned (squares[y][x], sf_float_bits (sf_square_to (column, row)));
        }
    }
}

/* All the terms go through memory first. From there a row's are broadcast at no cost, and the
 * squares keep the registers. */
static void
measure_part (Batch *batch, int part)
{
  const SfCoord within = { part % SF_TREE_FAN * LANES, part / SF_TREE_FAN * LANES };
  const SfCoord first = sf_coord_add (batch->first, within);
  Terms terms[BATCH];
  uint32_t squares[LANES][LANES];
  int count = 0;

  for (int word = 0; word * WORD < batch->count; word += 2)
    for (uint64_t bits = batch->kept[word][part] | (uint64_t) batch->kept[word + 1][part] << WORD;
         bits; bits &= bits - 1)
      find_terms (batch, word * WORD + __builtin_ctzll (bits), first, &terms[count++]);

  SF_UNROLL
  for (int y = 0; y < LANES; y++)
    memcpy (squares[y], &batch->least[within.y + y][within.x], sizeof *squares);

  for (int i = 0; i < count; i++)
    measure_chord (&terms[i], squares);

  SF_UNROLL
  for (int y = 0; y < LANES; y++)
    memcpy (&batch->least[within.y + y][within.x], squares[y], sizeof *squares);
}

/* In whole runs, so that no chord is left for scalar code. */
static void
unpack_chords (Batch *batch)
{
  const int count = sf_divide_up (batch->count, RUN) * RUN;

  memset (batch->x + batch->count, 0, RUN * sizeof *batch->x);
  memset (batch->y + batch->count, 0, RUN * sizeof *batch->y);

  for (int n = 0; n < count; n++)
    {
      const SfChord chord = sf_packed_chord (batch->segments[n], batch->placements[n],
                                             sf_coord (batch->x[n], batch->y[n]));
      const SfAxes axes = sf_axes_of (chord);

      batch->x[n] = chord.middle.x;
      batch->y[n] = chord.middle.y;
      batch->along_x[n] = axes.along.x;
      batch->along_y[n] = axes.along.y;
      batch->half_length[n] = axes.half_length;
      batch->extent[n] = (float) (sf_abs (chord.half.x) + sf_abs (chord.half.y));
    }
}

static void
measure_batch (Batch *batch)
{
  if (batch->count == 0)
    return;

  unpack_chords (batch);
  find_rivals_of_chords (batch);
  sift_chords (batch);

  for (int part = 0; part < PARTS; part++)
    measure_part (batch, part);

  batch->count = 0;
}

/* Copies whole runs. What they hold of other leaves is overwritten, or lies beyond the count. */
static void
add_leaf (Batch *batch, const SfEdgeTree *tree, const SfEdgeNode *leaf, SfCoord corner)
{
  const uint32_t *segments = tree->segments + (leaf->contents >> 32);
  const uint16_t *placements = tree->placements + (leaf->contents >> 32);
  const int count = (uint8_t) leaf->contents;

  if (batch->count + count + RUN > BATCH)
    measure_batch (batch);

  for (int first = 0, n = batch->count; first < count; first += RUN, n += RUN)
    {
      memcpy (batch->segments + n, segments + first, RUN * sizeof *segments);
      memcpy (batch->placements + n, placements + first, RUN * sizeof *placements);
      for (int i = 0; i < RUN; i++)
        {
          batch->x[n + i] = corner.x;
          batch->y[n + i] = corner.y;
        }
    }

  batch->count += count;
}

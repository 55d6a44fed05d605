/* The rows of the exact search are not closed up after each seam. A row keeps a few gaps, and only
 * the stretch that is about to be worked on is cleared of them, by pushing each to its nearer end:
 *
 *     abc..defg.hijkl...mn    --->    abc...defghijkl...mn
 *          [         )                      [        )
 *
 * Every slot of an SfGaps is always in use, at first by an empty gap before the row, so all of them
 * are handled at once, in a few vectors.
 */
#pragma once

#include "seam/exact-half.h"
#include "seam/lanes.h"

enum
{
  SF_GAP_VECTORS = SF_GAP_SLOTS / SF_LANES
};

/* A vector's worth of a row. */
typedef struct
{
  SfLanes pixels;
  SfLanes paths;
  uint8_t marks[SF_LANES];
} SfRowChunk;

SF_INLINE SfRowChunk
sf_row_load (SfExactRow row, ptrdiff_t x)
{
  SfRowChunk chunk = { sf_lanes_load (row.pixels + x), sf_lanes_load (row.paths + x), { 0 } };

  if (row.marks)
    memcpy (chunk.marks, row.marks + x, SF_LANES);

  return chunk;
}

SF_INLINE void
sf_row_store (SfExactRow row, ptrdiff_t x, SfRowChunk chunk)
{
  sf_lanes_store (row.pixels + x, chunk.pixels);
  sf_lanes_store (row.paths + x, chunk.paths);
  if (row.marks)
    memcpy (row.marks + x, chunk.marks, SF_LANES);
}

/* Like memmove(), whose choice of a method by length is mispredicted for short moves. This moves
 * whole vectors, and puts back what the last one has overrun. */
SF_INLINE void
sf_row_shift (SfExactRow row, int to, int from, int count)
{
  const bool leftwards = to < from;
  const int step = leftwards ? SF_LANES : -SF_LANES;
  const int beyond = to + (leftwards ? count : -SF_LANES);
  const SfRowChunk overrun = sf_row_load (row, beyond);

  for (ptrdiff_t i = leftwards ? 0 : count - SF_LANES; count > 0; count -= SF_LANES, i += step)
    sf_row_store (row, to + i, sf_row_load (row, from + i));

  sf_row_store (row, beyond, overrun);
}

SF_INLINE void
sf_gaps_init (SfGaps *gaps)
{
  for (int i = 0; i < SF_GAP_SLOTS; i++)
    {
      gaps->at[i] = i < SF_GAP_SLOTS - 1 ? -1 : 4 * SF_MAX_SIDE;
      gaps->before[i] = 0;
    }
}

SF_INLINE SfLanes
sf_slots_load (const int32_t *values, int vector)
{
  return sf_lanes_load ((const uint32_t *) values + vector * SF_LANES);
}

SF_INLINE SfSignedLanes
sf_slot_numbers (int vector)
{
  return (SfSignedLanes) SF_LANE_NUMBERS + vector * SF_LANES;
}

/* How many gaps come before a column. */
SF_INLINE int
sf_gaps_rank (const SfGaps *gaps, int x)
{
  uint32_t later = 0;

  SF_UNROLL
  for (int i = 0; i < SF_GAP_VECTORS; i++)
    later |= sf_mask_bits ((SfSignedLanes) sf_slots_load (gaps->at, i) > x) << i * SF_LANES;

  return __builtin_ctz (later);
}

/* Two neighbouring gaps become one when the smaller is pushed to the larger. */
typedef struct
{
  int smaller;
  int larger;
} SfMerge;

/* Of the two that are closest. The distance from the sentinel wraps around, and is never least. */
SF_INLINE SfMerge
sf_gaps_next_merge (const SfGaps *gaps)
{
  SfLanes least = sf_lanes_all (UINT32_MAX);

  SF_UNROLL
  for (int i = 0; i < SF_GAP_VECTORS; i++)
    {
      const SfLanes own = sf_slots_load (gaps->at, i);
      const SfLanes next = sf_lanes_after (own, sf_slots_load (gaps->at, (i + 1) % SF_GAP_VECTORS));

      least = sf_lanes_min (least, (next - own) * SF_GAP_SLOTS + (SfLanes) sf_slot_numbers (i));
    }

  const int first = (int) (sf_lanes_least (least) % SF_GAP_SLOTS);
  const int32_t *before = gaps->before + first;
  const bool shrinking = before[2] - before[1] < before[1] - before[0];

  return (SfMerge) { first + shrinking, first + !shrinking };
}

/* Moves the elements between a gap and another column to its other side. No gap may lie between. */
SF_INLINE void
sf_gaps_pass (const SfGaps *gaps, SfExactRow stored, int index, int x)
{
  const int at = gaps->at[index];

  sf_row_shift (stored, sf_min (x, at) + gaps->before[index + (x < at)],
                sf_min (x, at) + gaps->before[index + (x >= at)], sf_abs (x - at));
}

/* Moves columns that have `rank` gaps before them, so that they are stored `offset` further on. */
SF_INLINE void
sf_gaps_move_stretch (const SfGaps *gaps, SfExactRow stored, int rank, SfRange columns, int offset)
{
  if (columns.begin < columns.end)
    sf_row_shift (stored, columns.begin + offset, columns.begin + gaps->before[rank],
                  columns.end - columns.begin);
}

/* Drops slot `dropped`, and opens one after slot `kept` of what is left, as a copy of that. The
 * values from there on change by `step`. */
SF_INLINE void
sf_gaps_slide (int32_t *values, int dropped, int kept, int step)
{
  SfLanes old[SF_GAP_VECTORS];

  SF_UNROLL
  for (int i = 0; i < SF_GAP_VECTORS; i++)
    old[i] = sf_slots_load (values, i);

  SF_UNROLL
  for (int i = 0; i < SF_GAP_VECTORS; i++)
    {
      const SfSignedLanes slots = sf_slot_numbers (i);
      const SfLanes left = sf_lanes_before (old[sf_max (i - 1, 0)], old[i]);
      const SfLanes right = sf_lanes_after (old[i], old[sf_min (i + 1, SF_GAP_VECTORS - 1)]);

      sf_lanes_store ((uint32_t *) values + i * SF_LANES,
                      sf_lanes_select (slots > kept,
                                       sf_lanes_select (slots > dropped, old[i], left)
                                         + (uint32_t) step,
                                       sf_lanes_select (slots < dropped, old[i], right)));
    }
}

/* Turns a column into a gap. The row's next merge makes room for it. */
SF_INLINE void
sf_gaps_add (SfGaps *gaps, SfExactRow stored, int x, SfMerge merge)
{
  const int rank = sf_gaps_rank (gaps, x) - (gaps->at[merge.smaller] <= x);

  if (gaps->at[merge.smaller] != gaps->at[merge.larger])
    sf_gaps_pass (gaps, stored, merge.smaller, gaps->at[merge.larger]);

  sf_gaps_slide (gaps->at, merge.smaller, rank, -1);
  sf_gaps_slide (gaps->before, sf_max (merge.smaller, merge.larger), rank, 1);
  gaps->at[rank] = x;
}

/* Returns a view of the row that holds within the range. The stretch that has the range's middle
 * stays, and the others close up to it, so that no element moves twice. */
SF_INLINE SfExactRow
sf_gaps_clear (SfGaps *gaps, SfExactRow stored, SfRange range)
{
  const int first = sf_gaps_rank (gaps, range.begin);

  if (gaps->at[first] >= range.end)
    return sf_row_moved (stored, gaps->before[first]);

  const int middle = sf_gaps_rank (gaps, (range.begin + range.end) / 2);
  const int offset = gaps->before[middle];

  for (int i = middle - 1; i >= first; i--)
    {
      const int begin = i > first ? gaps->at[i - 1] : range.begin;

      sf_gaps_move_stretch (gaps, stored, i, (SfRange) { begin, gaps->at[i] }, offset);
      gaps->at[i] = range.begin;
    }

  for (int i = middle; gaps->at[i] < range.end; i++)
    {
      const int end = sf_min (gaps->at[i + 1], range.end);

      sf_gaps_move_stretch (gaps, stored, i + 1, (SfRange) { gaps->at[i], end }, offset);
      gaps->at[i] = range.end;
    }

  return sf_row_moved (stored, offset);
}

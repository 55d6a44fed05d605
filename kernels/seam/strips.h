/* Which seams a batch takes. Shared by C and CUDA.
 *
 * A batch cuts the picture into upright strips, with a gutter of one column between them that no
 * seam may enter. Each strip knows its cheapest seam, the leftmost among equals. In each turn, all
 * strips whose seam is nearly as cheap as the cheapest give it up at once.
 *
 *     | strip 0 |g| strip 1 |g| strip 2 |
 *
 * Thanks to the gutters, the seams are true seams of the whole picture at their true cost. With a
 * single strip, this is the exact search.
 */
#pragma once

#include "seam/cost.h"

/* With its two gutters, a strip fills 64 columns. */
#define SF_STRIP_WIDTH 62

#define SF_NO_SEAM (-1)

/* The columns from `begin` up to, but not including, `end`. Empty if `begin >= end`. */
typedef struct
{
  int begin;
  int end;
} SfRange;

typedef struct
{
  int start;     /* its first column when the batch began */
  int width;     /* without the seam of this turn */
  int min_width; /* the batch ends when a strip has shrunk to this width */
  uint32_t best_cost;
  int best_x; /* where the cheapest seam crosses the middle row */
  int seam;   /* the number in the batch of the seam that it gives up this turn, or SF_NO_SEAM */
  int offset; /* its first column at that moment */
} SfStrip;

typedef struct
{
  SfSeamCosts costs;
  int strip_count;
  int quota;      /* the most seams to take */
  uint32_t slack; /* a difference in cost that is too small to see */

  int found;
  uint32_t cheapest; /* of the seams that are left; SF_WALL if all are blocked */
  int finished;
} SfSeamBatch;

/* Orders seams by cost, then by where they cross the middle row. */
SF_INLINE uint64_t
sf_seam_rank (uint32_t cost, int x)
{
  return (uint64_t) cost << 32 | (uint32_t) x;
}

SF_INLINE uint64_t
sf_min_rank (uint64_t a, uint64_t b)
{
  return a < b ? a : b;
}

SF_INLINE void
sf_strip_set_best (SfStrip *strip, uint64_t rank)
{
  strip->best_cost = (uint32_t) (rank >> 32);
  strip->best_x = (int) (uint32_t) rank;
}

/* The paths of a row that are stale once its column `x` is taken out: those beside the gap, and
 * those that may step on one that has changed in the row before. */
SF_INLINE SfRange
sf_stale_paths (SfRange changed, int x, int width)
{
  const SfRange stale = { sf_max (sf_min (changed.begin - 1, x - 2), 0),
                          sf_min (sf_max (changed.end + 1, x + 2), width) };

  return stale;
}

SF_INLINE uint32_t
sf_strips_cheapest (const SfStrip *strips, int count)
{
  uint32_t cheapest = SF_WALL;

  for (int i = 0; i < count; i++)
    cheapest = sf_min_unsigned (cheapest, strips[i].best_cost);

  return cheapest;
}

SF_INLINE bool
sf_strips_are_worn (const SfStrip *strips, int count)
{
  bool worn = false;

  for (int i = 0; i < count; i++)
    worn |= strips[i].width <= strips[i].min_width;

  return worn;
}

/* Begins a turn, with what those two say of all the strips. */
SF_INLINE void
sf_batch_judge (SfSeamBatch *batch, uint32_t cheapest, bool worn)
{
  batch->cheapest = cheapest;
  batch->finished = worn || cheapest == SF_WALL || batch->found == batch->quota;
}

/* Whether the strip gives up its seam this turn, if the quota allows. */
SF_INLINE bool
sf_strip_offers (const SfSeamBatch *batch, const SfStrip *strip)
{
  const uint32_t limit = batch->cheapest + batch->cheapest / 16 + batch->slack;

  return !batch->finished && strip->best_cost <= sf_min_unsigned (limit, SF_WALL - 1);
}

/* Numbers the seams of a run of strips, of which the first begins at column `offset`. */
SF_INLINE void
sf_strips_deal (SfSeamBatch *batch, SfStrip *strips, int count, int offset)
{
  for (SfStrip *strip = strips; strip < strips + count; strip++)
    {
      const bool gives = sf_strip_offers (batch, strip) && batch->found < batch->quota;

      strip->seam = gives ? batch->found : SF_NO_SEAM;
      strip->offset = offset;
      strip->width -= gives;
      batch->found += gives;
      offset += strip->width + 1;
    }
}

/* Decides one turn: either some strips get a seam number, or the batch is finished. */
SF_INLINE void
sf_strips_choose (SfSeamBatch *batch, SfStrip *strips)
{
  const int count = batch->strip_count;

  sf_batch_judge (batch, sf_strips_cheapest (strips, count), sf_strips_are_worn (strips, count));
  sf_strips_deal (batch, strips, count, 0);
}

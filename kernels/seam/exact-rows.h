/* The functions of exact-half.h, written once for all instruction sets.
 *
 * Removing a seam changes the paths in about a hundred columns of each row, and only those are
 * computed again. They come from main memory, so each loop asks for the rows that it will need.
 * Everything is inlined into a copy for each kind of cost, in which no loop tests the kind.
 */
#pragma once

#include "seam/cost-lanes.h"
#include "seam/exact-gaps.h"

/* Found by timing on photographs. */
enum
{
  TRACE_AHEAD = 16, /* rows; enough to hide a trip to memory */
  CARVE_AHEAD = 4,
  REACH = 24,      /* columns by which the work may have moved or grown by then, overrun included */
  CACHE_LINE = 16, /* columns */
};

SF_INLINE SfExactRow
stored_row (const SfExactHalf *half, int depth)
{
  return sf_row_moved (half->first, depth * half->pitch);
}

/* A view that holds from `begin` to `end`, as far as the row goes with its margins and a seam
 * that is being traced. */
SF_INLINE SfExactRow
open_row (const SfExactHalf *half, int depth, int begin, int end)
{
  return sf_gaps_clear (&half->gaps[depth], stored_row (half, depth),
                        (SfRange) { sf_max (begin, -1), sf_min (end, half->width + 2) });
}

/* A view that holds at column `x`, and up to the gaps on either side. */
SF_INLINE SfExactRow
peek_row (const SfExactHalf *half, int depth, int x)
{
  const SfGaps *gaps = &half->gaps[depth];

  return sf_row_moved (stored_row (half, depth), gaps->before[sf_gaps_rank (gaps, x)]);
}

SF_INLINE void
prefetch (SfExactRow row, ptrdiff_t begin, ptrdiff_t end)
{
  for (ptrdiff_t x = begin; x < end; x += CACHE_LINE)
    {
      __builtin_prefetch (row.pixels + x);
      __builtin_prefetch (row.paths + x);
      if (row.marks)
        __builtin_prefetch (row.marks + x);
    }
}

SF_INLINE void
prefetch_gaps (const SfExactHalf *half, int depth)
{
  __builtin_prefetch (half->gaps[depth].at);
  __builtin_prefetch (half->gaps[depth].before);
}

/* The smaller gap of the next merge, and what it will pass. Returns that merge. */
SF_INLINE SfMerge
prefetch_merge (const SfExactHalf *half, int depth)
{
  const SfGaps *gaps = &half->gaps[depth];
  const SfMerge merge = sf_gaps_next_merge (gaps);
  const int from = gaps->at[merge.smaller];
  const int to = gaps->at[merge.larger];

  if (from != to)
    prefetch (stored_row (half, depth), sf_min (from, to) + gaps->before[merge.smaller] - SF_LANES,
              sf_max (from, to) + gaps->before[merge.smaller + 1] + CACHE_LINE);

  return merge;
}

/* What lies around the range, and where gaps within it put its columns. Returns a view in which the
 * range itself is still to be asked for. */
SF_INLINE SfExactRow
prefetch_around (const SfExactHalf *half, int depth, SfRange range)
{
  const SfExactRow left = peek_row (half, depth, range.begin);
  const SfExactRow right = peek_row (half, depth, range.end + REACH / 2);
  const int displaced = sf_min ((int) (right.pixels - left.pixels), range.end - range.begin);

  prefetch (left, range.begin - REACH, range.begin + REACH);
  prefetch (right, range.end - displaced - SF_LANES, range.end + REACH + CACHE_LINE);

  return left;
}

SF_INLINE SfTriples
load_triples (const uint32_t *values)
{
  return (SfTriples) { sf_lanes_load (values - 1), sf_lanes_load (values),
                       sf_lanes_load (values + 1) };
}

SF_INLINE SfTriples
options_at (const SfExactHalf *half, SfExactRow row, SfExactRow before, ptrdiff_t x)
{
  return sf_add_steps (load_triples (before.paths + x), load_triples (before.pixels + x),
                       load_triples (row.pixels + x), half->costs.gradient);
}

SF_INLINE SfLanes
paths_at (const SfExactHalf *half, SfExactRow row, SfExactRow before, ptrdiff_t x)
{
  return sf_path_costs (sf_cheapest_steps (options_at (half, row, before, x), &half->costs),
                        load_triples (row.pixels + x), row.marks ? row.marks + x : NULL,
                        &half->costs);
}

/* Recomputes the paths of `range`, and returns a range within it that holds all that changed.
 * Nearly all do, so only a vector at each end is compared. A range narrower than that is overrun.
 * Requests for the row `ahead` are spread over the loop, because a burst of them would stall it. */
SF_INLINE SfRange
update_paths (const SfExactHalf *half, SfExactRow row, SfExactRow before, SfRange range,
              SfExactRow ahead)
{
  const int last = sf_max (range.end - SF_LANES, range.begin);
  const SfLanes head = paths_at (half, row, before, range.begin);
  const SfLanes tail = paths_at (half, row, before, last);
  const uint32_t head_changes = sf_mask_bits (head != sf_lanes_load (row.paths + range.begin));
  const uint32_t tail_changes = sf_mask_bits (tail != sf_lanes_load (row.paths + last));

  sf_lanes_store (row.paths + range.begin, head);
  for (ptrdiff_t x = range.begin + SF_LANES; x < last; x += SF_LANES)
    {
      prefetch (ahead, x, x + 1);
      sf_lanes_store (row.paths + x, paths_at (half, row, before, x));
    }
  sf_lanes_store (row.paths + last, tail);

  return (SfRange) { range.begin + __builtin_ctz (head_changes | 1 << SF_LANES),
                     sf_min (last + 31 - __builtin_clz (tail_changes << 1 | 1), range.end) };
}

/* `before` is the view of the row before, unless the depth is 0, and becomes that of this row. It
 * is wide enough for the next row's range, which is at most one wider to each side. */
SF_INLINE SfRange
update_row (const SfExactHalf *half, int depth, SfRange range, SfExactRow *before)
{
  const int width = half->width;
  const int end = range.end + 1 + SF_LANES;
  const SfExactRow ahead =
    prefetch_around (half, sf_min (depth + CARVE_AHEAD, half->rows - 1), range);
  const SfExactRow row = open_row (half, depth, range.begin - 2, end);

  if (depth == 0)
    *before = (SfExactRow) { row.pixels, half->no_paths, NULL };
  if (range.begin < 2)
    row.pixels[-1] = row.pixels[0];
  if (end > width)
    row.pixels[width] = row.pixels[width - 1];

  const SfRange changed = update_paths (half, row, *before, range, ahead);

  if (range.begin < 2)
    row.paths[-1] = SF_WALL;
  if (end > width)
    row.paths[width] = SF_WALL;

  *before = row;

  return changed;
}

SF_INLINE void
trace_seam (const SfExactHalf *half, SfHalfSeam seam, int x)
{
  SfExactRow row = open_row (half, half->rows - 1, x - 1, x + 2);

  /* A row is opened around where the seam was a step earlier, so that it need not wait for x. */
  for (int depth = half->rows - 1, near = x; depth > 0; depth--)
    {
      const SfExactRow before = open_row (half, depth - 1, near - 3, near + 4);
      const SfExactRow ahead = peek_row (half, sf_max (depth - TRACE_AHEAD, 0), near);
      const SfTriples options = options_at (half, row, before, x);

      prefetch (ahead, near - TRACE_AHEAD, near + TRACE_AHEAD + 1);
      prefetch_gaps (half, sf_max (depth - 2 * TRACE_AHEAD, 0));
      near = x;
      x += sf_cheapest_step ((SfTriple) { options.left[0], options.center[0], options.right[0] },
                             half->costs.sideways_cost)
             .from;
      sf_half_seam_set (seam, depth - 1, x);
      row = before;
    }
}

SF_INLINE void
remove_seam (const SfExactHalf *half, SfHalfSeam seam)
{
  SfRange changed = { half->width, 0 };
  SfExactRow before = { 0 };
  SfMerge merges[CARVE_AHEAD]; /* of the rows that have been asked for */

  for (int depth = 0; depth < CARVE_AHEAD; depth++)
    merges[depth] = prefetch_merge (half, sf_min (depth, half->rows - 1));

  for (int depth = 0; depth < half->rows; depth++)
    {
      const int x = sf_half_seam_get (seam, depth);
      SfMerge *merge = &merges[depth % CARVE_AHEAD];
      const SfMerge later = prefetch_merge (half, sf_min (depth + CARVE_AHEAD, half->rows - 1));

      sf_gaps_add (&half->gaps[depth], stored_row (half, depth), x, *merge);
      *merge = later;
      changed = update_row (half, depth, sf_stale_paths (changed, x, half->width), &before);
    }
}

SF_INLINE void
carve_as (SfExactHalf half, SfHalfSeam seam, int x, bool gradient, bool marked)
{
  half.costs.gradient = gradient;
  half.first.marks = marked ? half.first.marks : NULL;
  trace_seam (&half, seam, x);
  remove_seam (&half, seam);
}

static void
carve (const SfExactHalf *half, SfHalfSeam seam, int x)
{
  if (half->costs.gradient)
    carve_as (*half, seam, x, true, half->first.marks);
  else if (half->first.marks)
    carve_as (*half, seam, x, false, true);
  else
    carve_as (*half, seam, x, false, false);
}

static void
start (const SfExactHalf *shared, const SfPicture *picture, int number)
{
  const SfExactHalf half = *shared;
  SfExactRow before = { 0 };

  for (int depth = 0; depth < half.rows; depth++)
    sf_gaps_init (&half.gaps[depth]);

  for (int depth = 0; depth < half.rows; depth++)
    {
      const SfExactRow row = stored_row (&half, depth);
      const int y = sf_half_row (number, picture->guide.height, depth);

      memcpy (row.pixels, sf_plane_row (&picture->guide, y), half.width * sizeof *row.pixels);
      if (row.marks)
        memcpy (row.marks, sf_plane_row (&picture->marks, y), half.width);

      update_row (&half, depth, (SfRange) { 0, half.width }, &before);
    }
}

/* Each lane keeps the first of its cheapest seams. */
static uint64_t
join (const SfExactHalf *upper, const SfExactHalf *lower)
{
  const uint32_t width = upper->width;
  const SfExactRow row = open_row (upper, upper->rows - 1, -1, upper->width + 1);
  const SfExactRow twin = open_row (lower, lower->rows - 1, -1, lower->width + 1);
  SfLanes best = sf_lanes_all (UINT32_MAX);
  SfLanes best_xs = best;

  for (uint32_t x = 0; x < width; x += SF_LANES)
    {
      const SfLanes xs = SF_LANE_NUMBERS + x;
      const SfLanes own = sf_path_costs (sf_lanes_all (0), load_triples (row.pixels + x),
                                         row.marks ? row.marks + x : NULL, &upper->costs);
      const SfLanes costs =
        sf_seam_costs (sf_lanes_load (row.paths + x), sf_lanes_load (twin.paths + x), own);
      const SfLaneMask better = (costs < best) & (xs < width);

      best = sf_lanes_select (better, costs, best);
      best_xs = sf_lanes_select (better, xs, best_xs);
    }

  const uint32_t cost = sf_lanes_least (best);

  return sf_seam_rank (cost, (int) sf_lanes_least (best_xs | (SfLanes) (best != cost)));
}

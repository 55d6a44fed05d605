/* The feature transform.
 *
 *   scan       a thread for each column: the sites above and below its words
 *
 * and then for each band of rows:
 *
 *   offsets    each pixel's nearest site in its column, written transposed by tiles
 *   anchors    the nearest column of the first pixel of each piece of a row
 *   envelopes  a thread for each piece of each row
 *   finish     transposes the results back
 *
 * Along a row, the nearest column never moves left. So the columns that matter to a piece lie
 * between its anchor and the next, and no envelopes need merging. Anchors are found coarse to fine
 * for the same reason, each between two of the coarser level.
 *
 *     pixels    |-- piece 0 -|-- piece 1 -|-- piece 2 -|
 *                \            \          /             |
 *     columns   ..a0...........a1......a2..............a3..
 */
#include "distance/transform-device.h"
#include "stencil/define-cuda.cuh"

enum
{
  TILE = SF_TRANSPOSE_TILE,

  /* Far from any site, a thread walks through thousands of columns. It loads this many at once. */
  BATCH = 8,
};

SF_KERNEL (sf_transform_scan, SfTransformArgs, SF_ENVELOPE_ROWS)
{
  const int x = blockIdx.x * blockDim.x + threadIdx.x;

  if (x < args.grid.width)
    sf_scan_columns (&args, x, x + 1);
}

SF_INLINE size_t
turned_index (const SfRowsArgs &args, int x, int y)
{
  return (size_t) x * args.band.height + y;
}

/* Calls `visit (x, y, cell)` for the pixels of this block's tile. Neighbouring threads get
 * neighbours along a row, or if `turned` down a column. A spare column keeps both ways free of bank
 * conflicts. */
template <typename Visit>
SF_INLINE void
each_in_tile (const SfGrid &grid, uint32_t (*tile)[TILE + 1], bool turned, Visit visit)
{
  const SfCorner corner = sf_tile_corner (grid, TILE, TILE);

  for (int line = threadIdx.y; line < TILE; line += blockDim.y)
    {
      const int x = turned ? line : threadIdx.x;
      const int y = turned ? threadIdx.x : line;

      if (corner.x + x < grid.width && corner.y + y < grid.height)
        visit (corner.x + x, corner.y + y, tile[y][x]);
    }
}

SF_KERNEL (sf_transform_offsets, SfRowsArgs, SF_BLOCK_THREADS)
{
  __shared__ uint32_t tile[TILE][TILE + 1];
  const SfGrid &grid = args.band;

  each_in_tile (grid, tile, false, [&] (int x, int y, uint32_t &cell) {
    cell = sf_column_offset (&args.transform, x, args.transform.top + y);
  });
  __syncthreads ();
  each_in_tile (grid, tile, true, [&] (int x, int y, uint32_t &cell) {
    args.offsets[turned_index (args, x, y)] = cell;
  });
}

SF_KERNEL (sf_transform_finish, SfRowsArgs, SF_BLOCK_THREADS)
{
  __shared__ uint32_t tile[TILE][TILE + 1];
  const SfGrid &grid = args.band;

  each_in_tile (grid, tile, true, [&] (int x, int y, uint32_t &cell) {
    cell = args.results[turned_index (args, x, y)];
  });
  __syncthreads ();
  each_in_tile (grid, tile, false, [&] (int x, int y, uint32_t &cell) {
    args.transform.output[sf_grid_index (&grid, x, y)] = cell;
  });
}

SF_INLINE int
offset_at (const SfRowsArgs &args, int column, int y)
{
  return args.offsets[turned_index (args, sf_wrap_once (column, args.transform.grid.width), y)];
}

/* Searches outwards from the pixel, until no column can be nearer. */
SF_INLINE int
nearest_column (const SfRowsArgs &args, int x, int y, int first, int last)
{
  const SfMetric metric = args.transform.metric;
  const int middle = sf_clamp (x, first, last);
  int nearest = middle;
  int64_t best = sf_metric_rank (metric, x - middle, offset_at (args, middle, y));

  for (int step = 1;
       (middle - step >= first && sf_metric_rank (metric, x - (middle - step), 0) <= best)
       || (middle + step <= last && sf_metric_rank (metric, x - (middle + step), 0) < best);
       step += BATCH)
    {
      int columns[2 * BATCH];
      int offsets[2 * BATCH];

      SF_UNROLL
      for (int i = 0; i < 2 * BATCH; i++)
        {
          columns[i] = sf_clamp (middle + (i % 2 ? 1 : -1) * (step + i / 2), first, last);
          offsets[i] = offset_at (args, columns[i], y);
        }

      SF_UNROLL
      for (int i = 0; i < 2 * BATCH; i++)
        {
          const int64_t rank = sf_metric_rank (metric, x - columns[i], offsets[i]);
          const bool wins = i % 2 ? rank < best : rank <= best;

          nearest = wins ? columns[i] : nearest;
          best = wins ? rank : best;
        }
    }

  return nearest;
}

/* Grid: (groups of rows, anchors of this level). The first level has only the row's two ends. */
SF_KERNEL (sf_transform_anchors, SfRowsArgs, SF_ENVELOPE_ROWS)
{
  const SfGrid &grid = args.transform.grid;
  const int y = blockIdx.x * blockDim.x + threadIdx.x;
  const int piece = sf_min (blockIdx.y * args.stride, args.piece_count);
  const int coarse = args.stride * SF_ANCHOR_FAN;
  const int before = piece / coarse * coarse;
  int first = -sf_row_overhang (&grid);
  int last = grid.width - 1 - first;

  if (y >= args.band.height)
    return;

  if (args.stride < args.piece_count)
    {
      if (piece == before || piece == args.piece_count)
        return;

      first = args.anchors[turned_index (args, before, y)];
      last = args.anchors[turned_index (args, sf_min (before + coarse, args.piece_count), y)];
    }

  args.anchors[turned_index (args, piece, y)] =
    nearest_column (args, sf_min (piece * SF_ENVELOPE_PIECE, grid.width - 1), y, first, last);
}

/* A piece's envelope is kept where its results will go, a word for each segment: the column, and
 * the start within the piece. Segment i starts at pixel i or later, so results that are written
 * from the right never overwrite one that is still needed. Shared memory would hold the envelopes
 * of only an eighth of the threads that a multiprocessor can run. */
SF_INLINE uint32_t &
envelope_word (const SfRowsArgs &args, int begin, int i, int y)
{
  return args.results[turned_index (args, begin + i, y)];
}

SF_INLINE SfEnvelopeSegment
load_segment (const SfRowsArgs &args, int begin, int i, int y)
{
  const uint32_t word = envelope_word (args, begin, i, y);
  const int column = (int) (word / SF_ENVELOPE_PIECE) - SF_MAX_SIDE;

  return { column, offset_at (args, column, y), begin + (int) (word % SF_ENVELOPE_PIECE) };
}

/* The steps of sf_envelope_add(), for an envelope of `count` segments that ends with `last`. */
SF_INLINE void
add_segment (const SfRowsArgs &args, int end, int y, SfEnvelopeSegment segment, int &count,
             SfEnvelopeSegment &last)
{
  const SfMetric metric = args.transform.metric;
  const int begin = segment.start;

  if (sf_abs (segment.offset) >= SF_NO_OFFSET
      || (count > 0 && !sf_column_is_nearer (metric, segment, last, end - 1)))
    return;

  while (count > 0 && sf_column_is_nearer (metric, segment, last, last.start))
    if (--count > 0)
      last = load_segment (args, begin, count - 1, y);

  if (count > 0)
    segment.start = sf_envelope_intersection (metric, last, segment);

  envelope_word (args, begin, count++, y) = (segment.column + SF_MAX_SIDE) * SF_ENVELOPE_PIECE
                                            + segment.start - begin;
  last = segment;
}

/* Returns the number of segments; `last` becomes the last one. */
SF_INLINE int
build_envelope (const SfRowsArgs &args, int begin, int end, int y, SfEnvelopeSegment &last)
{
  const int piece = begin / SF_ENVELOPE_PIECE;
  const int last_column = args.anchors[turned_index (args, piece + 1, y)];
  int count = 0;

  for (int column = args.anchors[turned_index (args, piece, y)]; column <= last_column;
       column += BATCH)
    {
      int offsets[BATCH];

      SF_UNROLL
      for (int i = 0; i < BATCH; i++)
        offsets[i] = column + i <= last_column ? offset_at (args, column + i, y) : SF_NO_OFFSET;

      SF_UNROLL
      for (int i = 0; i < BATCH; i++)
        add_segment (args, end, y, { column + i, offsets[i], begin }, count, last);
    }

  return count;
}

/* Grid: (groups of rows, pieces). */
SF_KERNEL (sf_transform_envelopes, SfRowsArgs, SF_ENVELOPE_ROWS)
{
  const SfTransformArgs *transform = &args.transform;
  const int y = blockIdx.x * blockDim.x + threadIdx.x;
  const int begin = blockIdx.y * SF_ENVELOPE_PIECE;
  const int end = sf_min (begin + SF_ENVELOPE_PIECE, args.band.width);
  SfEnvelopeSegment segment = { 0, SF_NO_OFFSET, begin };

  if (y >= args.band.height)
    return;

  const int grid_y = transform->top + y;
  int count = build_envelope (args, begin, end, y, segment);

  for (int x = end - 1; x >= begin; x--)
    {
      if (x < segment.start)
        segment = load_segment (args, begin, --count - 1, y);

      args.results[turned_index (args, x, y)] =
        transform->x_bits
          ? sf_encode_site (transform, x, grid_y, segment.column - x, segment.offset)
          : sf_float_bits (
              sf_cut_length (transform, transform->metric, segment.column - x, segment.offset));
    }
}

/* How a block sweeps some columns of a strip, through a band of 64 rows.
 *
 * Rows are a serial chain, so this is built for latency. A lane has a few columns in registers,
 * loads their pixels a chunk ahead, and gets those beside them from its neighbours by shuffles.
 *
 * What a warp lacks at its ends spoils one more column in each row. So warps overlap by the depth
 * of a chunk, and meet only between chunks. For the same reason the block has the ghost columns
 * that can reach its own within the band, and needs no other block. They end at the strip's walls.
 *
 *     |  64 ghosts  |       own columns       |  64 ghosts  |
 *       \           |                         |           /
 *            \      |       still right       |      /
 *                 \ |                         | /
 */
#pragma once

#include "seam/planes.cuh"

/* A block's shared memory. Chunks take turns with two buffers, so each needs one barrier. */
template <int COLUMNS> struct Exchange
{
  uint32_t paths[2][COLUMNS];
  uint32_t origins[2][COLUMNS];
  uint32_t mark_costs[SF_MARK_COUNT];
};

/* Constants, for which the compiler makes separate loops. */
struct Style
{
  bool traced; /* whether steps and drifts are stored */
  bool gradient;
  bool marked;
};

template <int N> struct Chunk
{
  uint32_t pixels[SF_CHUNK_ROWS][N];
  uint32_t marks[SF_CHUNK_ROWS][N]; /* in words, since packing bytes would wait for their loads */
};

/* A value of each of a lane's N columns, between those of the columns beside them. */
template <int N> struct Row
{
  uint32_t of[N + 2];
};

/* What a lane knows of its N columns. */
template <int N> struct Sweep
{
  int half;
  int x;      /* of the first, in the strip */
  int place;  /* and in the block */
  bool works; /* else its warp only takes part in barriers */
  uint32_t sideways_cost;

  uint32_t columns[N];
  uint32_t plain_costs[N]; /* of a pixel without marks; beyond the strip, that of a wall */
  bool inside[N];
  bool keeps[N]; /* this warp's result is the one that is still right after a chunk */
  bool owns[N];

  Row<N> before;
  uint32_t paths[N];
  uint32_t origins[N]; /* the place in the block at which each path has entered the band */
  Chunk<N> next;
};

/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define EACH_COLUMN(i) \
  SF_UNROLL            \
  for (int i = 0; i < N; i++)
/* NOLINTEND(bugprone-macro-parentheses) */

template <int N>
SF_INLINE Row<N>
with_neighbors (const uint32_t (&values)[N])
{
  Row<N> row;

  row.of[0] = __shfl_up_sync (SF_WHOLE_WARP, values[N - 1], 1);
  row.of[N + 1] = __shfl_down_sync (SF_WHOLE_WARP, values[0], 1);
  EACH_COLUMN (i)
    row.of[i + 1] = values[i];

  return row;
}

template <int N>
SF_INLINE SfTriple
triple_at (const Row<N> &row, int i)
{
  return { row.of[i], row.of[i + 1], row.of[i + 2] };
}

/* Rows beyond the half repeat its last. */
SF_INLINE size_t
row_start (const SfSeamKernelArgs &args, int half, int depth)
{
  const int last = sf_half_depth (half, args.height) - 1;

  return (size_t) sf_half_row (half, args.height, sf_min (depth, last)) * args.pitch;
}

/* Hides from nvcc how a pointer was made. It would make it anew for each load, in three
 * instructions where one will do. */
template <typename Element>
SF_INLINE const Element *
kept_whole (const Element *pointer)
{
#ifdef __CUDA_ARCH__
  asm ("" : "+l"(pointer));
#endif

  return pointer;
}

template <int N>
SF_INLINE void
load_chunk (const SfSeamKernelArgs &args, Sweep<N> &sweep, int depth, bool marked)
{
  const int rows_left = sf_max (sf_half_depth (sweep.half, args.height) - 1 - depth, 0);
  const int stride = sweep.half == 0 ? args.pitch : -args.pitch;
  const size_t start = row_start (args, sweep.half, depth);

  EACH_COLUMN (i)
    {
      const uint32_t *pixels = kept_whole (args.pixels + start + sweep.columns[i]);
      const uint8_t *marks = marked ? kept_whole (args.marks + start + sweep.columns[i]) : NULL;

      SF_UNROLL
      for (int row = 0; row < SF_CHUNK_ROWS; row++)
        {
          const int at = sf_min (row, rows_left) * stride;

          sweep.next.pixels[row][i] = __ldg (pixels + at);
          sweep.next.marks[row][i] = marked ? __ldg (marks + at) : 0;
        }
    }
}

/* Comes before a kernel's first sweep. */
template <int COLUMNS>
SF_INLINE void
share_mark_costs (const SfSeamKernelArgs &args, Exchange<COLUMNS> &shared)
{
  if (threadIdx.x < SF_MARK_COUNT)
    shared.mark_costs[threadIdx.x] = args.batch->costs.mark_cost[threadIdx.x];
}

/* Prepares the block for the columns `own` from the top of `band`. With their ghosts, they must not
 * be more than its warps have. */
template <int N>
SF_INLINE Sweep<N>
begin_sweep (const SfSeamKernelArgs &args, int index, const SfStrip &strip, int half, int band,
             SfRange own)
{
  const int first = sf_max (own.begin - SF_BAND_ROWS, -1);
  const int count = sf_min (own.end + SF_BAND_ROWS, strip.width + 1) - first;
  const int last_warp = sf_warps_for (count, N) - 1;
  const int warp = threadIdx.x / 32;
  const int in_warp = threadIdx.x % 32 * N;
  const int depth = band * SF_BAND_ROWS;
  Sweep<N> sweep = {};

  sweep.half = half;
  sweep.place = warp * SF_WARP_STRIDE (N) + in_warp;
  sweep.x = first + sweep.place;
  sweep.works = warp <= last_warp;

  if (sweep.works)
    {
      const uint32_t *row_before = args.pixels + row_start (args, half, sf_max (depth - 1, 0));
      uint32_t before[N];

      sweep.sideways_cost = args.batch->costs.sideways_cost;

      EACH_COLUMN (i)
        {
          const int x = sweep.x + i;

          sweep.columns[i] = columns_at (args, index, strip, x).center;
          sweep.inside[i] = x >= 0 && x < strip.width;
          sweep.plain_costs[i] = sweep.inside[i] ? args.batch->costs.mark_cost[SF_MARK_NONE]
                                                 : SF_WALL;
          sweep.keeps[i] = (warp == 0 || in_warp + i >= SF_CHUNK_ROWS)
                           && (warp == last_warp || in_warp + i < 32 * N - SF_CHUNK_ROWS);
          sweep.owns[i] = sweep.keeps[i] && x >= own.begin && x < own.end;
          sweep.paths[i] = !sweep.inside[i] ? SF_WALL
                           : band > 0       ? paths_of (args, half, band - 1)[sweep.columns[i]]
                                            : 0;
          before[i] = row_before[sweep.columns[i]];
        }

      load_chunk (args, sweep, depth, args.marks);
      sweep.before = with_neighbors (before);
    }

  /* Others may still be reading the last exchange of an earlier sweep. */
  __syncthreads ();

  return sweep;
}

/* Mends the ends of each warp from the warps beside it. */
template <int N, int COLUMNS>
SF_INLINE void
exchange (Exchange<COLUMNS> &shared, int buffer, Sweep<N> &sweep, Style style)
{
  EACH_COLUMN (i)
    if (sweep.keeps[i])
      {
        shared.paths[buffer][sweep.place + i] = sweep.paths[i];
        if (style.traced)
          shared.origins[buffer][sweep.place + i] = sweep.origins[i];
      }

  __syncthreads ();

  EACH_COLUMN (i)
    if (sweep.works && !sweep.keeps[i])
      {
        sweep.paths[i] = shared.paths[buffer][sweep.place + i];
        if (style.traced)
          sweep.origins[i] = shared.origins[buffer][sweep.place + i];
      }
}

/* Adds the steps into this row of the chunk to `steps`. */
template <int N>
SF_INLINE void
sweep_row (Sweep<N> &sweep, const Chunk<N> &chunk, int row, const uint32_t *mark_costs,
           uint32_t (&steps)[N], Style style)
{
  const Row<N> pixels = with_neighbors (chunk.pixels[row]);
  const Row<N> paths = with_neighbors (sweep.paths);
  const Row<N> origins = style.traced ? with_neighbors (sweep.origins) : Row<N>{};

  EACH_COLUMN (i)
    {
      const SfTriple here = triple_at (pixels, i);
      const SfArrival arrival = sf_arrival (triple_at (paths, i), triple_at (sweep.before, i), here,
                                            sweep.sideways_cost, style.gradient);
      const uint32_t cost = sf_pixel_cost (here, style.marked ? chunk.marks[row][i] : 0,
                                           style.marked ? mark_costs : &sweep.plain_costs[i]);
      const SfTriple origin = triple_at (origins, i);

      sweep.paths[i] =
        sf_path_cost (arrival.cost, style.marked && !sweep.inside[i] ? SF_WALL : cost);
      sweep.origins[i] = arrival.from < 0   ? origin.left
                         : arrival.from > 0 ? origin.right
                                            : origin.center;
      steps[i] |= (arrival.from + 1) << 2 * row;
    }

  sweep.before = pixels;
}

template <int N>
SF_INLINE void
sweep_chunk (const SfSeamKernelArgs &args, Sweep<N> &sweep, int depth, int rows,
             const uint32_t *mark_costs, Style style)
{
  const Chunk<N> chunk = sweep.next;
  uint32_t steps[N] = {};

  load_chunk (args, sweep, depth + SF_CHUNK_ROWS, style.marked);

  SF_UNROLL
  for (int row = 0; row < SF_CHUNK_ROWS; row++)
    if (row < rows)
      sweep_row (sweep, chunk, row, mark_costs, steps, style);

  EACH_COLUMN (i)
    if (style.traced && sweep.owns[i])
      steps_of (args, sweep.half, depth / SF_CHUNK_ROWS)[sweep.columns[i]] = steps[i];
}

template <int N, int COLUMNS>
SF_INLINE void
sweep_band_in_style (const SfSeamKernelArgs &args, Exchange<COLUMNS> &shared, Sweep<N> &sweep,
                     int band, Style style)
{
  const int end_depth = end_depth_of (args, sweep.half, band);

  EACH_COLUMN (i)
    sweep.origins[i] = sweep.place + i;

  for (int depth = band * SF_BAND_ROWS; depth < end_depth; depth += SF_CHUNK_ROWS)
    {
      if (COLUMNS > 32 * N && depth % SF_BAND_ROWS > 0)
        exchange (shared, depth / SF_CHUNK_ROWS % 2, sweep, style);

      /* Without a branch between them, the rows of a whole chunk can overlap. */
      if (sweep.works && depth + SF_CHUNK_ROWS <= end_depth)
        sweep_chunk (args, sweep, depth, SF_CHUNK_ROWS, shared.mark_costs, style);
      else if (sweep.works)
        sweep_chunk (args, sweep, depth, end_depth - depth, shared.mark_costs, style);
    }

  EACH_COLUMN (i)
    if (style.traced && sweep.owns[i])
      drifts_of (args, sweep.half, band)[sweep.columns[i]] =
        (int8_t) (sweep.origins[i] - (sweep.place + i));
}

/* Leaves the paths to the band's last row in `sweep`. A lone warp that spans its strip can go on
 * with the next band. If `traced`, it stores the steps and the drifts. */
template <int N, int COLUMNS>
SF_INLINE void
sweep_band (const SfSeamKernelArgs &args, Exchange<COLUMNS> &shared, Sweep<N> &sweep, int band,
            bool traced)
{
  const bool gradient = args.batch->costs.gradient;

  if (gradient && args.marks)
    sweep_band_in_style (args, shared, sweep, band, { traced, true, true });
  else if (gradient)
    sweep_band_in_style (args, shared, sweep, band, { traced, true, false });
  else if (args.marks)
    sweep_band_in_style (args, shared, sweep, band, { traced, false, true });
  else
    sweep_band_in_style (args, shared, sweep, band, { traced, false, false });
}

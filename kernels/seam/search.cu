/* What a turn of the seam search does once sweep.cu has found the paths:
 *
 *   join     each strip's cheapest seam, by reduction over its middle row
 *   choose   which strips give up their seam
 *   trace    those seams, all bands at once
 *   remove   them, a warp for each row
 *
 * The fast search launches each. The exact search has one strip, so one block takes its seam in a
 * single launch, and another launch closes the gap.
 */
#include "seam/planes.cuh"

enum
{
  /* Loads that a lane keeps in flight when it moves a row, or a strip's part of one. */
  ROW_ITEMS = 16,
  STRIP_ITEMS = 8,
};

SF_INLINE uint64_t
least_in_warp (uint64_t value)
{
  for (int distance = 16; distance > 0; distance /= 2)
    value = sf_min_rank (value, __shfl_xor_sync (SF_WHOLE_WARP, value, distance));

  return value;
}

/* Of the lanes before this one. */
SF_INLINE int
sum_before (int value)
{
  int sum = value;

  for (unsigned distance = 1; distance < 32; distance *= 2)
    {
      const int more = __shfl_up_sync (SF_WHOLE_WARP, sum, distance);

      sum += threadIdx.x >= distance ? more : 0;
    }

  return sum - value;
}

/* Every thread gets the rank of the strip's cheapest seam, after a barrier. */
SF_INLINE uint64_t
join_halves (const SfSeamKernelArgs &args, int index, const SfStrip &strip)
{
  __shared__ uint64_t warp_best[SF_JOIN_THREADS / 32];

  const uint32_t *upper = paths_of (args, 0, last_band_of (args, 0));
  const uint32_t *lower = paths_of (args, 1, last_band_of (args, 1));
  const int y = args.height / 2;
  uint64_t best = UINT64_MAX;

  for (int x = threadIdx.x; x < strip.width; x += SF_JOIN_THREADS)
    {
      const SfTriple columns = columns_at (args, index, strip, x);
      const uint8_t marks = args.marks ? args.marks[(size_t) y * args.pitch + columns.center] : 0;
      const uint32_t pixel_cost =
        sf_pixel_cost (pixels_at (args, columns, y), marks, args.batch->costs.mark_cost);

      best = sf_min_rank (
        best,
        sf_seam_rank (sf_seam_cost (upper[columns.center], lower[columns.center], pixel_cost), x));
    }

  best = least_in_warp (best);
  if (threadIdx.x % 32 == 0)
    warp_best[threadIdx.x / 32] = best;
  __syncthreads ();

  for (int warp = 0; warp < SF_JOIN_THREADS / 32; warp++)
    best = sf_min_rank (best, warp_best[warp]);

  return best;
}

/* Grid: (strips). */
SF_KERNEL (sf_seam_join, SfSeamKernelArgs, SF_JOIN_THREADS)
{
  const SfStrip strip = args.strips[blockIdx.x];

  if (strip.seam == SF_NO_SEAM)
    return;

  const uint64_t best = join_halves (args, blockIdx.x, strip);

  if (threadIdx.x == 0)
    sf_strip_set_best (&args.strips[blockIdx.x], best);
}

/* As sf_strips_choose(), but each lane of a warp has a run of the strips. */
SF_KERNEL (sf_seam_choose, SfSeamKernelArgs, 32)
{
  SfSeamBatch batch = *args.batch;
  const int run = sf_divide_up (batch.strip_count, 32);
  const int first = sf_min (threadIdx.x * run, batch.strip_count);
  const int count = sf_min (run, batch.strip_count - first);
  SfStrip *strips = args.strips + first;
  int offers = 0;
  int columns = 0;

  sf_batch_judge (&batch, (uint32_t) least_in_warp (sf_strips_cheapest (strips, count)),
                  !least_in_warp (!sf_strips_are_worn (strips, count)));

  for (int i = 0; i < count; i++)
    {
      offers += sf_strip_offers (&batch, &strips[i]);
      columns += strips[i].width + 1;
    }

  const int taken = sf_min (sum_before (offers), batch.quota - batch.found);

  batch.found += taken;
  sf_strips_deal (&batch, strips, count, sum_before (columns) - taken);

  if (threadIdx.x == 31)
    *args.batch = batch;
}

/* Writes the seam's rows in `band`, given its column `x` in the last of them. */
SF_INLINE void
trace_band (const SfSeamKernelArgs &args, const SfStrip &strip, int half, int band, int x)
{
  int32_t *seam = positions_of (args, strip);

  for (int depth = end_depth_of (args, half, band) - 1; depth >= band * SF_BAND_ROWS; depth--)
    {
      const int y = sf_half_row (half, args.height, depth);
      const int steps = steps_of (args, half, depth / SF_CHUNK_ROWS)[strip.start + x];

      if (half == 0 || y != args.height / 2)
        seam[y] = strip.offset + x;

      x += (steps >> 2 * (depth % SF_CHUNK_ROWS) & 3) - 1;
    }
}

/* SF_TRACE_THREADS threads hop from band to band together; then each traces one. */
SF_INLINE void
trace_half (const SfSeamKernelArgs &args, const SfStrip &strip, int half, int thread)
{
  int x = strip.best_x;

  if (half == 0 && thread == 0)
    args.seam_costs[strip.seam] = strip.best_cost;

  for (int last = last_band_of (args, half); last >= 0; last -= SF_TRACE_THREADS)
    {
      int my_x = 0;

      for (int band = last; band > last - SF_TRACE_THREADS && band >= 0; band--)
        {
          my_x = band == last - thread ? x : my_x;
          x += drifts_of (args, half, band)[strip.start + x];
        }

      if (last - thread >= 0)
        trace_band (args, strip, half, last - thread, my_x);
    }
}

/* Grid: (strips, halves). */
SF_KERNEL (sf_seam_trace, SfSeamKernelArgs, SF_TRACE_THREADS)
{
  const SfStrip strip = args.strips[blockIdx.x];

  if (strip.seam != SF_NO_SEAM)
    trace_half (args, strip, blockIdx.y, threadIdx.x);
}

/* The exact search closes a gap from the side that has fewer pixels to move. From the left, that
 * moves the strip's start. */
SF_INLINE bool
closes_from_left (const SfStrip &strip)
{
  return 2 * strip.best_x < strip.width;
}

/* Joins, chooses and traces. Each thread chooses in copies of its own, which saves a barrier. */
SF_KERNEL (sf_seam_take, SfSeamKernelArgs, SF_JOIN_THREADS)
{
  SfStrip strip = args.strips[0];
  SfSeamBatch batch = *args.batch;

  if (strip.seam == SF_NO_SEAM)
    return;

  batch.strip_count = 1; /* as a constant, so that the copies stay in registers */
  sf_strip_set_best (&strip, join_halves (args, 0, strip));
  sf_strips_choose (&batch, &strip);

  if (!batch.finished && threadIdx.x < 2 * SF_TRACE_THREADS)
    trace_half (args, strip, threadIdx.x / SF_TRACE_THREADS, threadIdx.x % SF_TRACE_THREADS);

  if (threadIdx.x == 0)
    {
      strip.start += !batch.finished && closes_from_left (strip);
      args.strips[0] = strip;
      *args.batch = batch;
    }
}

/* A warp copies `count` elements within a row. It walks in `direction`, 1 or -1, which must lead
 * from `to` towards `from`. */
template <int ITEMS, typename Element>
SF_INLINE void
shift (Element *to, const Element *from, int count, int direction)
{
  for (int start = 0; start < count; start += 32 * ITEMS)
    {
      const int first = start + threadIdx.x;
      Element items[ITEMS];

      SF_UNROLL
      for (int i = 0; i < ITEMS; i++)
        items[i] = first + 32 * i < count ? from[direction * (first + 32 * i)] : 0;

      __syncwarp ();

      SF_UNROLL
      for (int i = 0; i < ITEMS; i++)
        if (first + 32 * i < count)
          to[direction * (first + 32 * i)] = items[i];
    }
}

/* Takes the old column `x` out of a row, for the strip as sf_seam_take has left it. */
template <typename Element>
SF_INLINE void
close_gap (Element *row, const SfStrip &strip, int x)
{
  const bool from_left = closes_from_left (strip);
  const int direction = from_left ? -1 : 1;
  Element *gap = row + (strip.start - from_left + x);

  shift<ROW_ITEMS> (gap, gap + direction, from_left ? x : strip.width - x, direction);
}

/* What is kept for a chunk or a band loses the seam's column in its last row. Where the seam lies
 * elsewhere in the other rows, that is stale anyway. */
SF_INLINE void
close_kept_gap (const SfSeamKernelArgs &args, const SfStrip &strip, int line)
{
  const int half = line % 2;
  const int band = line / 2 % args.band_count;
  const int part = line / 2 / args.band_count; /* the band's chunks, its paths, and its drifts */
  const int chunk = band * SF_BAND_CHUNKS + sf_min (part, SF_BAND_CHUNKS - 1);
  const int end_depth = sf_min ((chunk + 1) * SF_CHUNK_ROWS, sf_half_depth (half, args.height));
  const int x = positions_of (args, strip)[sf_half_row (half, args.height, end_depth - 1)];

  if (band > last_band_of (args, half))
    return;

  if (part == SF_BAND_CHUNKS)
    close_gap (paths_of (args, half, band), strip, x);
  else if (part > SF_BAND_CHUNKS)
    close_gap (drifts_of (args, half, band), strip, x);
  else if (chunk * SF_CHUNK_ROWS < end_depth)
    close_gap (steps_of (args, half, chunk), strip, x);
}

/* Grid: (groups of lines; see sf_lines_to_close()). Block: (32, lines). */
SF_KERNEL (sf_seam_close, SfSeamKernelArgs, 32 * SF_SHIFT_ROWS)
{
  const SfStrip strip = args.strips[0];
  const int line = blockIdx.x * SF_SHIFT_ROWS + threadIdx.y;
  const int row = line - sf_kept_lines (&args);
  const int y = row % args.height;

  if (strip.seam == SF_NO_SEAM || line >= sf_lines_to_close (&args))
    return;

  if (row < 0)
    close_kept_gap (args, strip, line);
  else if (row < args.height)
    close_gap (args.pixels + (size_t) y * args.pitch, strip, positions_of (args, strip)[y]);
  else
    close_gap (args.marks + (size_t) y * args.pitch, strip, positions_of (args, strip)[y]);
}

/* Moves what will be a strip's columns from `x` on, and its right gutter, within row `y`. */
SF_INLINE void
shift_strip (const SfSeamKernelArgs &args, int index, int y, int to, int from, int x)
{
  const size_t row = (size_t) y * args.pitch;
  const int count = args.strips[index].width - x + (index < args.strip_count - 1);

  shift<STRIP_ITEMS> (args.pixels + row + to, args.pixels + row + from, count, 1);
  if (args.marks)
    shift<STRIP_ITEMS> (args.marks + row + to, args.marks + row + from, count, 1);
}

/* Grid: (groups of rows, strips). Block: (32, rows). */
SF_KERNEL (sf_seam_remove, SfSeamKernelArgs, 32 * SF_SHIFT_ROWS)
{
  const SfStrip strip = args.strips[blockIdx.y];
  const int y = blockIdx.x * SF_SHIFT_ROWS + threadIdx.y;

  if (strip.seam == SF_NO_SEAM || y >= args.height)
    return;

  const int x = positions_of (args, strip)[y] - strip.offset;

  shift_strip (args, blockIdx.y, y, strip.start + x, strip.start + x + 1, x);
}

/* Pushes the strips together again, before they are cut anew. Grid: (groups of rows). */
SF_KERNEL (sf_seam_pack, SfSeamKernelArgs, 32 * SF_SHIFT_ROWS)
{
  const int y = blockIdx.x * SF_SHIFT_ROWS + threadIdx.y;

  if (y >= args.height)
    return;

  for (int index = 1; index < args.strip_count; index++)
    shift_strip (args, index, y, args.strips[index].offset, args.strips[index].start, 0);
}

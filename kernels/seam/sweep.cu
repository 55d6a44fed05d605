/* Finds the cheapest path to each pixel, from the top and from the bottom at once.
 *
 * A strip of the fast search fits one warp, which sweeps all of it.
 *
 * The exact search keeps the paths to the last row of each band, and sweeps only the columns that a
 * seam has made stale: those beside it, and those below a path that has changed. One block for each
 * half follows the changes from band to band. That chain takes most of a turn, so it leaves the
 * steps to a second launch, which can do all bands at once.
 */
#include "seam/sweep.cuh"

/* Grid: (strips, halves). Block: a warp. */
SF_KERNEL (sf_seam_sweep, SfSeamKernelArgs, 32)
{
  constexpr int N = SF_STRIP_LANE;
  __shared__ Exchange<32 * N> shared;

  const SfStrip strip = args.strips[blockIdx.x];
  const int half = blockIdx.y;
  const int last_band = last_band_of (args, half);

  if (strip.seam == SF_NO_SEAM)
    return;

  share_mark_costs (args, shared);

  Sweep<N> sweep = begin_sweep<N> (args, blockIdx.x, strip, half, 0, { 0, strip.width });

  for (int band = 0; band <= last_band; band++)
    sweep_band (args, shared, sweep, band, true);

  EACH_COLUMN (i)
    if (sweep.owns[i])
      paths_of (args, half, last_band)[sweep.columns[i]] = sweep.paths[i];
}

SF_INLINE SfRange
changes_before (const SfSeamKernelArgs &args, int half, int band)
{
  return band > 0 ? args.changes[half * args.band_count + band - 1] : SfRange{ args.pitch, 0 };
}

/* The column that the last seam has left in a band's first row. */
SF_INLINE int
gap_in (const SfSeamKernelArgs &args, const SfStrip &strip, int half, int band)
{
  const int y = sf_half_row (half, args.height, band * SF_BAND_ROWS);

  return args.is_first_turn ? 0 : positions_of (args, strip)[y];
}

/* What is stale in a band's first row spreads by at most a column a row, and so does the seam. */
SF_INLINE SfRange
stale_columns (const SfSeamKernelArgs &args, const SfStrip &strip, int gap, SfRange changed)
{
  if (args.is_first_turn)
    return { 0, strip.width };

  const SfRange stale = sf_stale_paths (changed, gap, strip.width);

  return { sf_max (stale.begin - (SF_BAND_ROWS - 1), 0),
           sf_min (stale.end + (SF_BAND_ROWS - 1), strip.width) };
}

SF_INLINE SfRange
tile_at (SfRange columns, int x, int width)
{
  return { x, sf_min (x + width, columns.end) };
}

SF_INLINE SfRange
hull_of (SfRange a, SfRange b)
{
  return { sf_min (a.begin, b.begin), sf_max (a.end, b.end) };
}

/* Of all threads' ranges. A barrier must come between two calls. */
SF_INLINE SfRange
hull_in_block (SfRange range)
{
  __shared__ SfRange of_warps[SF_TILE_THREADS / 32];

  for (int distance = 16; distance > 0; distance /= 2)
    range = hull_of (range, { __shfl_xor_sync (SF_WHOLE_WARP, range.begin, distance),
                              __shfl_xor_sync (SF_WHOLE_WARP, range.end, distance) });

  if (threadIdx.x % 32 == 0)
    of_warps[threadIdx.x / 32] = range;
  __syncthreads ();

  for (unsigned warp = 0; warp < blockDim.x / 32; warp++)
    range = hull_of (range, of_warps[warp]);

  return range;
}

/* Brings a band's `paths` up to date, and returns which have changed. The whole block can read them
 * afterwards. */
SF_INLINE SfRange
update_paths (const SfSeamKernelArgs &args, Exchange<SF_TILE_SPAN (SF_PATHS_LANE)> &shared,
              const SfStrip &strip, int half, int band, SfRange stale)
{
  constexpr int N = SF_PATHS_LANE;
  uint32_t *paths = paths_of (args, half, band);
  SfRange changed = { args.pitch, 0 };

  for (int x = stale.begin; x < stale.end; x += SF_TILE_COLUMNS (N))
    {
      Sweep<N> sweep =
        begin_sweep<N> (args, 0, strip, half, band, tile_at (stale, x, SF_TILE_COLUMNS (N)));
      uint32_t old[N];

      EACH_COLUMN (i)
        old[i] = sweep.owns[i] && !args.is_first_turn ? paths[sweep.columns[i]] : UINT32_MAX;

      sweep_band (args, shared, sweep, band, false);

      EACH_COLUMN (i)
        if (sweep.owns[i] && sweep.paths[i] != old[i])
          {
            paths[sweep.columns[i]] = sweep.paths[i];
            changed = hull_of (changed, { sweep.x + i, sweep.x + i + 1 });
          }
    }

  return hull_in_block (changed);
}

/* Grid: (halves). Block: whole warps, for a tile or for the whole picture and its walls. */
SF_KERNEL (sf_seam_propagate, SfSeamKernelArgs, SF_TILE_THREADS)
{
  __shared__ Exchange<SF_TILE_SPAN (SF_PATHS_LANE)> shared;

  const SfStrip strip = args.strips[0];
  const int half = blockIdx.x;
  const int end_band = sf_min (args.end_band, last_band_of (args, half) + 1);

  if (strip.seam == SF_NO_SEAM || strip.width == 0 || args.first_band >= end_band)
    return;

  SfRange changed = changes_before (args, half, args.first_band);
  int gap = gap_in (args, strip, half, args.first_band);

  share_mark_costs (args, shared);

  for (int band = args.first_band; band < end_band; band++)
    {
      const SfRange stale = stale_columns (args, strip, gap, changed);

      /* Asked for a band ahead, so that the chain does not wait for it. */
      gap = gap_in (args, strip, half, sf_min (band + 1, end_band - 1));
      changed = update_paths (args, shared, strip, half, band, stale);
      if (threadIdx.x == 0)
        args.changes[half * args.band_count + band] = changed;
    }
}

/* Grid: (any number, which share out the tiles; bands of both halves). Block: as for the paths. */
SF_KERNEL (sf_seam_find_steps, SfSeamKernelArgs, SF_TILE_THREADS)
{
  constexpr int N = SF_STEPS_LANE;
  __shared__ Exchange<SF_TILE_SPAN (N)> shared;

  const SfStrip strip = args.strips[0];
  const int half = blockIdx.y % 2;
  const int band = blockIdx.y / 2;

  if (strip.seam == SF_NO_SEAM || strip.width == 0 || band > last_band_of (args, half))
    return;

  const SfRange stale = stale_columns (args, strip, gap_in (args, strip, half, band),
                                       changes_before (args, half, band));

  share_mark_costs (args, shared);

  for (int x = stale.begin + blockIdx.x * SF_TILE_COLUMNS (N); x < stale.end;
       x += gridDim.x * SF_TILE_COLUMNS (N))
    {
      Sweep<N> sweep =
        begin_sweep<N> (args, 0, strip, half, band, tile_at (stale, x, SF_TILE_COLUMNS (N)));

      sweep_band (args, shared, sweep, band, true);
    }
}

/* Resamples a strip of the target's rows. This is compiled once for each instruction set.
 *
 * It goes through the strip in runs of columns that are narrow enough for the first-level cache.
 * Within a run it filters the source's rows a bundle at a time, since they share their weights, and
 * keeps the last few bundles.
 */
#include "core/transfer-rows.h"
#include "resample/resampling.h"

enum
{
  STRIP = 64,
  RUN = 128,
  BUNDLE = 4, /* rows */
  BUNDLE_SAMPLES = 4 * BUNDLE,
  KEPT_BUNDLES = 2, /* which hold any cubic's taps */
  CACHE_LINE = 64,
  LONGEST_PREFETCH = 4 * RUN, /* pixels */
};

typedef struct
{
  int begin; /* in the target */
  int width;
  int source_begin;
  int source_width;
  bool only_moves;
} Run;

/* The colours of one column in the rows of a bundle. */
typedef union
{
  SfColor rows[BUNDLE];
  float samples[BUNDLE_SAMPLES];
} Column;

typedef struct
{
  _Alignas (CACHE_LINE) SfColor sums[RUN];
  SfColor filtered[KEPT_BUNDLES][BUNDLE][RUN];
  int bundles[KEPT_BUNDLES];
  _Alignas (CACHE_LINE) Column decoded[]; /* as many as the widest run reads */
} Scratch;

/* The longest run from `begin` on whose columns are all mixed, or all move together. */
static Run
run_from (const SfAxisFilter *filter, int begin)
{
  const SfTaps *taps = filter->taps + begin;
  Run run = { begin, 0, taps->first, 0, taps->count == 1 };
  int source_end = 0;

  for (; run.width < sf_min (RUN, filter->count - begin); run.width++, taps++)
    {
      if ((taps->count == 1) != run.only_moves
          || (run.only_moves && taps->first != run.source_begin + run.width))
        break;

      run.source_begin = sf_min (run.source_begin, taps->first);
      source_end = sf_max (source_end, taps->first + taps->count);
    }

  run.source_width = source_end - run.source_begin;

  return run;
}

/* The processor does not foresee the step from one row of a run to the next. */
SF_INLINE void
prefetch_run (const SfPlane *plane, int begin, int width, int y)
{
  const char *pixels = sf_plane_pixel (plane, begin, sf_min (y, plane->height - 1));

  for (int i = 0; i < sf_min (width, LONGEST_PREFETCH) * plane->pixel_size; i += CACHE_LINE)
    __builtin_prefetch (pixels + i);
}

static void
decode_run (const SfResampling *resampling, Run run, int y, SfColor *colors, int stride)
{
  const SfPlane *source = resampling->source;

  prefetch_run (source, run.source_begin, run.source_width, y + BUNDLE);
  SF_FOR_ENCODING (sf_decode_row, resampling->transfer,
                   sf_plane_pixel (source, run.source_begin, sf_min (y, source->height - 1)),
                   colors, stride, run.source_width);
}

static void
filter_along (SfAxisFilter filter, Run run, bool is_unbounded, const Column *decoded,
              SfColor filtered[restrict BUNDLE][RUN])
{
  for (int x = 0; x < run.width; x++)
    {
      const SfTaps taps = filter.taps[run.begin + x];
      const Column *columns = decoded + (taps.first - run.source_begin);
      const float *weights = filter.weights + taps.first_weight;
      Column sum;

      for (int k = 0; k < BUNDLE_SAMPLES; k++)
        sum.samples[k] = columns[0].samples[k] * weights[0];

      for (int i = 1; i < taps.count; i++)
        for (int k = 0; k < BUNDLE_SAMPLES; k++)
          sum.samples[k] += columns[i].samples[k] * weights[i];

      if (taps.near[0] >= 0)
        for (int k = 0; k < BUNDLE_SAMPLES; k++)
          sum.samples[k] = sf_between (sum.samples[k], columns[taps.near[0]].samples[k],
                                       columns[taps.near[1]].samples[k]);
      if (taps.near[0] >= 0 && is_unbounded)
        for (int row = 0; row < BUNDLE; row++)
          sum.rows[row] = sf_color_straight_between (sum.rows[row], columns[taps.near[0]].rows[row],
                                                     columns[taps.near[1]].rows[row]);

      SF_UNROLL
      for (int row = 0; row < BUNDLE; row++)
        filtered[row][x] = sum.rows[row];
    }
}

static void
filter_bundle (const SfResampling *resampling, Scratch *scratch, Run run, int bundle)
{
  SfColor (*filtered)[RUN] = scratch->filtered[bundle % KEPT_BUNDLES];

  scratch->bundles[bundle % KEPT_BUNDLES] = bundle;

  for (int row = 0; row < BUNDLE; row++)
    decode_run (resampling, run, bundle * BUNDLE + row,
                run.only_moves ? filtered[row] : &scratch->decoded->rows[row],
                run.only_moves ? 1 : BUNDLE);

  if (!run.only_moves)
    filter_along (resampling->filters[SF_AXIS_WIDTH], run,
                  sf_has_unbounded_colors (resampling->transfer->encoding), scratch->decoded,
                  filtered);
}

SF_INLINE const float *
filtered_row (const SfResampling *resampling, Scratch *scratch, Run run, int y)
{
  const int bundle = y / BUNDLE;

  if (scratch->bundles[bundle % KEPT_BUNDLES] != bundle)
    filter_bundle (resampling, scratch, run, bundle);

  return (const float *) scratch->filtered[bundle % KEPT_BUNDLES][y % BUNDLE];
}

static const float *
filter_down (const SfResampling *resampling, Scratch *scratch, Run run, const SfTaps *taps)
{
  static const float zeros[4 * RUN];
  const float *weights = resampling->filters[SF_AXIS_HEIGHT].weights + taps->first_weight;
  const int samples = 4 * run.width;
  float *sums = (float *) scratch->sums;

  if (taps->count == 1)
    return filtered_row (resampling, scratch, run, taps->first);

  /* Two taps at a time, which halves the stores. */
  for (int i = 0; i < taps->count; i += 2)
    {
      const bool is_pair = i + 1 < taps->count;
      const float *before = i == 0 ? zeros : sums;
      const float *upper = filtered_row (resampling, scratch, run, taps->first + i);
      const float *lower = filtered_row (resampling, scratch, run, taps->first + i + is_pair);
      const float upper_weight = weights[i];
      const float lower_weight = is_pair ? weights[i + 1] : 0;

      SF_VECTORIZE
      for (int k = 0; k < samples; k++)
        sums[k] = before[k] + upper[k] * upper_weight + lower[k] * lower_weight;
    }

  if (taps->near[0] >= 0)
    {
      const float *above = filtered_row (resampling, scratch, run, taps->first + taps->near[0]);
      const float *below = filtered_row (resampling, scratch, run, taps->first + taps->near[1]);

      SF_VECTORIZE
      for (int k = 0; k < samples; k++)
        sums[k] = sf_between (sums[k], above[k], below[k]);
      for (int x = 0; sf_has_unbounded_colors (resampling->transfer->encoding) && x < run.width;
           x++)
        scratch->sums[x] = sf_color_straight_between (scratch->sums[x],
                                                      ((const SfColor *) above)[x],
                                                      ((const SfColor *) below)[x]);
    }

  return sums;
}

static void
encode_run (const SfTransfer *transfer, const float *samples, void *pixels, int width)
{
  SF_FOR_ENCODING (sf_encode_row, transfer, (const SfColor *) samples, pixels, width);
}

static void
resample_run (const SfResampling *resampling, Scratch *scratch, Run run, int top)
{
  const SfPlane *target = resampling->target;

  memset (scratch->bundles, -1, sizeof scratch->bundles);

  for (int y = top; y < sf_min (top + STRIP, target->height); y++)
    {
      const SfTaps *taps = &resampling->filters[SF_AXIS_HEIGHT].taps[y];
      void *pixels = sf_plane_pixel (target, run.begin, y);

      prefetch_run (target, run.begin, run.width, y + 2);
      if (run.only_moves && taps->count == 1)
        memcpy (pixels, sf_plane_pixel (resampling->source, run.source_begin, taps->first),
                (size_t) run.width * target->pixel_size);
      else
        encode_run (resampling->transfer, filter_down (resampling, scratch, run, taps), pixels,
                    run.width);
    }
}

static void
resample_strip (const SfResampling *resampling, void *scratch, int top)
{
  const SfAxisFilter *filter = &resampling->filters[SF_AXIS_WIDTH];

  for (int begin = 0; begin < filter->count;)
    {
      const Run run = run_from (filter, begin);

      resample_run (resampling, scratch, run, top);
      begin += run.width;
    }
}

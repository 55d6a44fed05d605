/* The steps from a shape's coverage to its channels. */
#include "msdf/msdf.h"

#include "core/progress.h"
#include "core/sample.h"
#include "core/task.h"
#include "distance/contrast.h"
#include "distance/render.h"
#include "msdf/layout.h"
#include "msdf/operations.h"
#include "msdf/steps.h"

/* In texels. Corners are mitred as far out as the ramp shows, within these limits. */
static const double LEAST_REACH = 4;
static const double GREATEST_REACH = 10;

/* In texels. Levels of the 8-bit ramp that are coarser than this would spoil a deeper image. */
static const double COARSEST_STEP = 0.13;

/* In texels. Values that are nearer to the edge are rounded to such levels: at first, and at last.
 */
static const float FIRST_ROUNDED = 0.1f;
static const float LAST_ROUNDED = 0.6f;

enum
{
  ITERATIONS = 36,
  PIXELS_PER_THREAD = 1 << 15,
};

typedef struct
{
  SfPlane *field;
  const SfDistanceParams *params;
  const SfPlane *distances;
  const SfMsdfLayout *layout;
  int iterations;
  SfFieldSink sink;
} Channels;

static SfBins
import_bins (SfWork *work, const SfMsdfLayout *layout)
{
  const size_t arc_count = layout->starts[layout->bin_count] + 1;
  SfBins bins = { .across = layout->across, .reach = layout->reach };

  bins.arcs = sf_work_import (work, layout->arcs, arc_count * sizeof *bins.arcs);
  bins.starts = sf_work_import (work, layout->starts, (layout->bin_count + 1) * sizeof (int));

  return bins;
}

static void
iterate (SfWork *work, const SfFitArgs *args)
{
  SF_RUN (work, sf_sum_pulls, args);
  SF_RUN (work, sf_move_texel, args);
}

/* Rounding to 8 bits moves an edge more than anything else does. So the texels are rounded from the
 * edge outwards, and those across it make up for that. Their own rounding matters much less. */
static void
round_to_levels (SfWork *work, SfFitArgs *args, int iterations)
{
  for (int i = 0; i < iterations; i++)
    {
      const float way = (float) i / (float) iterations;

      if (args->step <= COARSEST_STEP)
        args->rounded = FIRST_ROUNDED + way * (LAST_ROUNDED - FIRST_ROUNDED);

      iterate (work, args);
    }
}

/* Half the samples are enough to find the way. */
static void
fit (SfWork *work, const Channels *channels, const SfChannelArgs *measured)
{
  const double range = 2 * channels->params->spread;
  const double black = -range * channels->params->edge_value;
  const int third = channels->iterations / 3;
  const size_t entries = (size_t) channels->layout->band_rows * SF_BAND_ROW;
  SfFitArgs args = {
    .grid = { .width = SF_BAND_ROW, .height = channels->layout->band_rows },
    .bins = measured->bins,
    .field_width = measured->field_width,
    .field = measured->texels,
    .low = (float) fmax (black, -SF_FARTHEST_TARGET),
    .high = (float) fmin (black + range, SF_FARTHEST_TARGET),
    .black = (float) black,
    .step = (float) (range / UINT8_MAX),
  };

  args.band = sf_work_import (work, channels->layout->band, entries * sizeof *args.band);
  args.texels = sf_work_alloc (work, entries, sizeof *args.texels);
  args.cells = sf_work_alloc (work, entries, sizeof *args.cells);

  SF_RUN (work, sf_start_fit, &args);
  SF_RUN (work, sf_measure_cell, &args);
  SF_RUN (work, sf_ease_cell, &args);

  for (int i = 0; i < 2 * third; i++)
    {
      args.sets = i < third ? SF_CELL_SIDE / 2 : SF_CELL_SIDE;
      iterate (work, &args);
    }

  round_to_levels (work, &args, third);
  SF_RUN (work, sf_finish_fit, &args);
}

static SfStatus
run_steps (SfJob *job, void *data)
{
  const Channels *channels = data;
  const SfPlane *distances = channels->distances;
  SfChannelArgs args = { .grid = { .width = channels->layout->across, .height = distances->height },
                         .field_width = distances->width };
  SfWork work;

  *channels->field = (SfPlane) { NULL, distances->width, distances->height, sizeof (SfMsdfTexel) };
  sf_work_begin (&work, job, 5 + 2 * channels->iterations);
  args.bins = import_bins (&work, channels->layout);
  args.distances = sf_work_import (&work, distances->pixels, sf_plane_bytes (distances));
  args.texels = sf_work_alloc (&work, sf_plane_area (distances), sizeof *args.texels);

  SF_RUN (&work, sf_measure_channels, &args);
  if (channels->layout->starts[channels->layout->bin_count] > 0)
    fit (&work, channels, &args);

  channels->sink.take (&work, args.texels, channels->params, channels->field);

  return sf_work_end (&work);
}

static SfStatus
find_outline (SfArcOutline *outline, const SfPlane *coverage, const SfDistanceParams *params,
              const SfJob *job)
{
  SfPlane shape;
  SfDomain domain = sf_domain_of (&shape, coverage, params);
  const bool is_padded = sf_grid_area (&domain.grid) > sf_plane_area (coverage);
  SF_AUTO_FREE uint16_t *padded = is_padded ? sf_domain_pad (&domain, coverage) : NULL;

  domain.grid.input = is_padded ? padded : coverage->pixels;

  return domain.grid.input ? sf_vectorize (outline, &domain, job) : SF_ERROR_MEMORY;
}

static SfStatus
lay_out (SfMsdfLayout *layout, const SfPlane *coverage, const SfDistanceParams *params,
         SfProgress *progress)
{
  const double shown = 2 * params->spread * fmax (params->edge_value, 1 - params->edge_value);
  const double reach = sf_clamp_double (shown + SF_MITRE_FADE, LEAST_REACH, GREATEST_REACH);
  SF_AUTO_ARC_OUTLINE outline = { 0 };

  SF_TRY (find_outline (&outline, coverage, params, sf_progress_until (progress, 0.2)));
  SF_TRY (sf_color_edges (&outline, sf_progress_until (progress, 0.25)));

  const SfJob *job = sf_progress_until (progress, 0.3);

  SF_TRY (sf_msdf_layout_band (layout, &outline, job));

  return sf_msdf_layout_bins (layout, &outline, (float) reach, job);
}

/* Both back ends start from the same outline, so any distances will do for it. */
static SfStatus
solve_probe (SfJob *job, uint64_t *digest)
{
  enum
  {
    WIDTH = 12,
    HEIGHT = 6
  };
  uint16_t values[WIDTH * HEIGHT];
  float zeros[WIDTH * HEIGHT] = { 0 };
  const SfPlane coverage = { values, WIDTH, HEIGHT, sizeof *values };
  const SfPlane distances = { zeros, WIDTH, HEIGHT, sizeof *zeros };
  const SfDistanceParams params = {
    .threshold = 0.5, .downscale = 1, .spread = 2, .edge_value = 0.5
  };
  SF_AUTO_PLANE field = { 0 };
  SF_AUTO_MSDF_LAYOUT layout = { 0 };
  SF_AUTO_PROGRESS progress;
  uint64_t seed = 1;

  sf_progress_begin (&progress, job);
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    values[i] = (uint16_t) sf_random (&seed);

  SF_TRY (lay_out (&layout, &coverage, &params, &progress));
  SF_TRY (run_steps (job, &(Channels) { &field, &params, &distances, &layout, 3,
                                        sf_keeping_sink (sizeof (SfMsdfTexel)) }));
  *digest = sf_digest (field.pixels, sf_plane_bytes (&field));

  return SF_OK;
}

static SfWorkload
workload (const Channels *channels)
{
  const SfMsdfLayout *layout = channels->layout;
  const double texels = (double) sf_plane_area (channels->distances);
  const double entries = (double) layout->band_rows * SF_BAND_ROW;
  const double copied = texels * (sizeof (float) + sizeof (SfMsdfTexel))
                        + entries * sizeof (SfBandEntry)
                        + (double) layout->starts[layout->bin_count] * sizeof (SfBinnedArc);

  return (SfWorkload) { SF_KIND_MSDF, entries,
                        .gpu_bytes = copied
                                     + entries * (sizeof (SfFitTexel) + sizeof (SfFitCell)) };
}

static SfStatus
make_channels (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params,
               SfFieldSink sink, SfJob *job)
{
  static SfProbe probe = { .solve = solve_probe };
  SfDistanceParams plain = *params;
  SF_AUTO_PLANE restored = { 0 };
  SF_AUTO_PLANE distances = { 0 };
  SF_AUTO_MSDF_LAYOUT layout = { 0 };
  Channels channels = { field, params, &distances, &layout, ITERATIONS, sink };
  SF_AUTO_PROGRESS progress;

  plain.render = SF_RENDER_DISTANCE;
  plain.side = SF_SIDE_SIGNED;
  plain.metric = SF_METRIC_EUCLIDEAN;
  plain.scale = SF_SCALE_SPREAD;
  plain.is_drawn_once = false; /* mitres fade into distances beyond those that the ramp shows */
  *field = (SfPlane) { 0 };

  sf_progress_begin (&progress, job);
  SF_TRY (sf_field_check_size (params, coverage->width, coverage->height));
  SF_TRY (sf_restore_contrast (coverage, params, &restored));
  if (restored.pixels)
    coverage = &restored;

  /* The outline comes first, since it may refuse the coverage. */
  SF_TRY (lay_out (&layout, coverage, &plain, &progress));
  SF_TRY (sf_field_compute (&distances, coverage, &plain, sf_progress_until (&progress, 0.55)));

  return sf_job_run (sf_progress_until (&progress, 1),
                     &(SfTask) { run_steps, &channels, workload (&channels), &probe });
}

/* A glyph takes a millisecond or two in some eighty steps, so threads would only wait for each
 * other. */
static SfStatus
measure (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params, SfFieldSink sink,
         SfJob *job)
{
  const int threads = job->threads;
  const size_t useful = sf_plane_area (coverage) / PIXELS_PER_THREAD;

  job->threads = (int) sf_clamp_double ((double) useful, 1, sf_job_threads (job));

  const SfStatus status = make_channels (field, coverage, params, sink, job);

  job->threads = threads;

  return status;
}

SfStatus
sf_msdf_compute (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params,
                 SfJob *job)
{
  return measure (field, coverage, params, sf_keeping_sink (sizeof (SfMsdfTexel)), job);
}

SfStatus
sf_msdf_draw (const SfPlane *coverage, const SfDistanceParams *params, SfPlane *picture, SfJob *job)
{
  return measure (picture, coverage, params, sf_drawing_sink (params), job);
}

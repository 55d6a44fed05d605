/* The steps from a shape's coverage to its field. */
#include "distance/field.h"

#include "core/memory.h"
#include "core/sample.h"
#include "distance/contrast.h"
#include "distance/domain.h"
#include "distance/operations.h"
#include "distance/steps.h"
#include "distance/transform.h"

static void *
new_plane (SfWork *work, const SfGrid *grid)
{
  return sf_work_alloc (work, sf_grid_area (grid), 4);
}

/* A transform, all but its output, whose set bits are the pixels from the threshold up. */
static SfTransformArgs
pack_coverage (SfWork *work, const SfDomain *domain)
{
  const SfPackArgs pack = {
    .grid = { .width = domain->grid.width, .height = sf_word_count (domain->grid.height) },
    .coverage = domain->grid.input,
    .pixel_rows = domain->grid.height,
    .threshold = domain->threshold,
    .words = sf_work_alloc (work, sf_words_in (&domain->grid), sizeof *pack.words),
  };

  SF_RUN (work, sf_pack_coverage, &pack);

  return (SfTransformArgs) { .grid = domain->grid,
                             .words = pack.words,
                             .metric = domain->params->metric,
                             .far = domain->horizon };
}

static uint32_t *
find_nearest_inside (SfWork *work, const SfDomain *domain)
{
  SfTransformArgs transform = pack_coverage (work, domain);

  transform.flip = domain->params->invert ? UINT16_MAX : 0;
  transform.far = SF_NO_OFFSET;
  transform.x_bits = sf_site_bits (domain->grid.width);
  transform.output = new_plane (work, &domain->grid);
  sf_transform (work, transform);

  return transform.output;
}

static float *
measure_side (SfWork *work, const SfDomain *domain, SfTransformArgs transform, SfSide side)
{
  /* The sites of one side are the pixels of the other. */
  transform.flip = (side == SF_SIDE_INSIDE) != domain->params->invert ? UINT16_MAX : 0;
  transform.output = new_plane (work, &domain->grid);
  sf_transform (work, transform);

  return (float *) transform.output;
}

static float *
measure_to_pixels (SfWork *work, const SfDomain *domain)
{
  const SfTransformArgs transform = pack_coverage (work, domain);

  if (sf_field_side_needed (domain->params) != SF_SIDE_SIGNED)
    return measure_side (work, domain, transform, domain->params->side);

  SfJoinSidesArgs sides = { .grid = domain->grid, .far = domain->far };

  sides.inside = measure_side (work, domain, transform, SF_SIDE_INSIDE);
  sides.outside = measure_side (work, domain, transform, SF_SIDE_OUTSIDE);
  SF_RUN (work, sf_join_sides, &sides);
  sf_work_release (work, sides.outside);

  return sides.inside;
}

static float *
measure (SfWork *work, const SfDomain *domain)
{
  const SfDistanceParams *params = domain->params;
  const SfPlane *field = domain->field;
  const bool one_sided = sf_field_side_needed (params) != SF_SIDE_SIGNED;
  float *distances = sf_field_has_pixel_edges (params) ? measure_to_pixels (work, domain)
                                                       : sf_measure_to_segments (work, domain);

  sf_work_release (work, domain->grid.input);

  if (!distances
      || (domain->ring == 0 && params->downscale == 1
          && (sf_field_has_pixel_edges (params) || !one_sided)))
    return distances;

  const float far = (float) (field->width + field->height);
  const SfShrinkArgs shrink = {
    .grid = { .width = field->width, .height = field->height },
    .source = distances + sf_grid_index (&domain->grid, domain->ring, domain->ring),
    .pitch = domain->grid.width,
    .width = domain->grid.width - 2 * domain->ring,
    .height = domain->grid.height - 2 * domain->ring,
    .step = domain->step,
    .gain = (float) (1 / params->downscale),
    .low = one_sided ? 0 : -far,
    .high = far,
    .output = sf_work_alloc (work, sf_plane_area (field), sizeof *distances),
  };

  SF_RUN (work, sf_shrink_field, &shrink);
  sf_work_release (work, distances);

  return shrink.output;
}

static bool
is_quick (const SfDistanceParams *params)
{
  return params->render == SF_RENDER_NEAREST_COLOR || sf_field_has_pixel_edges (params);
}

/* Each side of pixel edges takes a step for each band. Sub-pixel edges take one for each level of
 * their tree as well. */
static int
count_steps (const SfDomain *domain, const SfJob *job)
{
  const SfDistanceParams *params = domain->params;
  const int bands = sf_divide_up (domain->grid.height,
                                  sf_band_rows (&domain->grid, job->variant == SF_VARIANT_CUDA));
  const bool has_two_sides = params->render != SF_RENDER_NEAREST_COLOR
                             && sf_field_side_needed (params) == SF_SIDE_SIGNED;

  return is_quick (params) ? (has_two_sides ? 2 : 1) * bands + 4 : bands + 12;
}

/* The coverage and two planes. Beside them stand either the transform's three arrays of words and
 * its buffer for a band, or the nodes of a tree. */
static double
bytes_on_gpu (const SfGrid *grid)
{
  const double words = (2 + 4 + 4.0) * (double) sf_words_in (grid);
  const double band = 4.125 * (grid->width + 1) * sf_band_rows (grid, true);
  const double leaves = (double) sf_nodes_along (grid->width, 0) * sf_nodes_along (grid->height, 0);

  return (2 + 4 + 4.0) * grid->width * grid->height
         + fmax (words + band, 1.4 * leaves * sizeof (SfEdgeNode));
}

static void
keep_field (SfWork *work, void *field, const SfDistanceParams *params, SfPlane *result)
{
  (void) params;
  sf_work_export_frozen (work, field, result);
}

SfFieldSink
sf_keeping_sink (int pixel_size)
{
  return (SfFieldSink) { keep_field, pixel_size, 0 };
}

typedef struct
{
  SfDomain domain;
  SfFieldSink sink;
  SfPlane *result;
} Measuring;

static SfStatus
run_steps (SfJob *job, void *data)
{
  const Measuring *measuring = data;
  SfDomain domain = measuring->domain;
  SfWork work;

  sf_work_begin (&work, job, count_steps (&domain, job));
  domain.grid.input =
    sf_work_import (&work, domain.grid.input, sf_grid_area (&domain.grid) * sizeof (uint16_t));

  void *result = domain.params->render == SF_RENDER_NEAREST_COLOR
                   ? (void *) find_nearest_inside (&work, &domain)
                   : measure (&work, &domain);

  *measuring->result = *domain.field;
  measuring->sink.take (&work, result, domain.params, measuring->result);

  return sf_work_end (&work);
}

static SfStatus
solve_probe (SfJob *job, uint64_t *digest)
{
  enum
  {
    WIDTH = 40,
    HEIGHT = 6
  };
  uint16_t coverage[WIDTH * HEIGHT];
  SfPlane shape = { NULL, WIDTH, HEIGHT, sizeof (float) };
  SF_AUTO_PLANE field = { 0 };
  const SfDistanceParams params = { .threshold = 0.5, .downscale = 1 };
  SfDomain domain = { &params,
                      &shape,
                      { .width = WIDTH, .height = HEIGHT, .input = coverage },
                      .threshold = 60000,
                      .far = WIDTH + HEIGHT,
                      .horizon = WIDTH + HEIGHT };
  uint64_t seed = 1;

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    coverage[i] = (uint16_t) sf_random (&seed);

  SF_TRY (run_steps (job, &(Measuring) { domain, sf_keeping_sink (sizeof (float)), &field }));
  *digest = sf_digest (field.pixels, sf_plane_bytes (&field));

  return SF_OK;
}

SfProbe sf_distance_probe = { .solve = solve_probe };

SfStatus
sf_field_measure (SfPlane *result, const SfPlane *coverage, const SfDistanceParams *params,
                  SfFieldSink sink, SfJob *job)
{
  SfPlane shape;
  SF_AUTO_PLANE restored = { 0 };
  SF_AUTO_FREE uint16_t *padded = NULL;

  *result = (SfPlane) { 0 };
  SF_TRY (sf_field_check_size (params, coverage->width, coverage->height));
  if (params->render == SF_RENDER_GLOW)
    SF_TRY (sf_restore_contrast (coverage, params, &restored));
  if (restored.pixels)
    coverage = &restored;

  SfDomain domain = sf_domain_of (&shape, coverage, params);
  const size_t area = sf_grid_area (&domain.grid);

  if (area > sf_plane_area (coverage))
    {
      padded = sf_domain_pad (&domain, coverage);
      if (!padded)
        return SF_ERROR_MEMORY;
    }

  domain.grid.input = padded ? padded : coverage->pixels;

  const double pixels = (double) area;
  const double texels = (double) sf_plane_area (&shape);
  const SfWorkload workload = {
    is_quick (params) ? SF_KIND_PIXEL_FIELD : SF_KIND_SUBPIXEL_FIELD,
    pixels,
    .gpu_bytes = fmax (bytes_on_gpu (&domain.grid), (4 + sink.scratch + sink.pixel_size) * texels),
  };

  return sf_job_run (job, &(SfTask) { run_steps, &(Measuring) { domain, sink, result }, workload,
                                      &sf_distance_probe });
}

SfStatus
sf_field_compute (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params,
                  SfJob *job)
{
  return sf_field_measure (field, coverage, params, sf_keeping_sink (sizeof (float)), job);
}

#include "distance/steps.h"

static float
horizon_of (const SfDomain *domain)
{
  const SfDistanceParams *params = domain->params;
  const double shown = 2 * params->spread * fmax (params->edge_value, 1 - params->edge_value);
  const bool is_cut = params->is_drawn_once && params->render == SF_RENDER_DISTANCE
                      && params->scale == SF_SCALE_SPREAD && params->downscale == 1;

  return is_cut ? sf_min_float ((float) shown * 1.001f, domain->far) : domain->far;
}

float *
sf_measure_to_segments (SfWork *work, const SfDomain *domain)
{
  const SfDistanceParams *params = domain->params;
  const size_t area = sf_grid_area (&domain->grid);
  uint16_t *words = sf_work_alloc (work, sf_words_in (&domain->grid), sizeof *words);
  const SfSegmentArgs edge = {
    .grid = domain->grid,
    .segments = sf_work_alloc (work, area, sizeof *edge.segments),
    .threshold = domain->threshold,
    /* Only a threshold of one half asks for the shape's own edge. */
    .trusts_area = fabs (params->threshold - 0.5) < 0.005,
  };

  sf_find_edge (work, &edge, words);

  const SfRefineArgs refine = {
    .grid = domain->grid,
    .coverage = domain->grid.input,
    .segments = edge.segments,
    .distances = sf_work_alloc (work, area, sizeof *refine.distances),
    .x_bits = sf_site_bits (domain->grid.width),
    .threshold = domain->threshold,
    .sign = params->invert != (sf_field_side_needed (params) == SF_SIDE_OUTSIDE) ? -1 : 1,
    .far = domain->far,
    .horizon = horizon_of (domain),
  };

  sf_refine_field (work, refine, words);
  sf_work_release (work, edge.segments);
  sf_work_release (work, words);

  return refine.distances;
}

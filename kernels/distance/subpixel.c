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
  const SfSegmentArgs edge = {
    .grid = domain->grid,
    .threshold = domain->threshold,
    /* Only a threshold of one half asks for the shape's own edge. */
    .trusts_area = fabs (params->threshold - 0.5) < 0.005,
  };
  SfNearestArgs nearest = {
    .tree = sf_find_edge (work, &edge),
    .threshold = domain->threshold,
    .sign = params->invert != (sf_field_side_needed (params) == SF_SIDE_OUTSIDE) ? -1 : 1,
    .horizon = horizon_of (domain),
  };

  nearest.distances = sf_work_alloc (work, sf_grid_area (&domain->grid), sizeof (float));
  sf_find_nearest (work, &nearest);
  sf_work_release (work, nearest.tree.placements);
  sf_work_release (work, nearest.tree.segments);
  sf_work_release (work, nearest.tree.nodes);

  return nearest.distances;
}

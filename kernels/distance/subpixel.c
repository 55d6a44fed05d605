#include "distance/steps.h"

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
    .horizon = domain->horizon,
  };

  nearest.distances = sf_work_alloc (work, sf_grid_area (&domain->grid), sizeof (float));
  sf_find_nearest (work, &nearest);
  sf_work_release (work, nearest.tree.placements);
  sf_work_release (work, nearest.tree.segments);
  sf_work_release (work, nearest.tree.nodes);

  return nearest.distances;
}

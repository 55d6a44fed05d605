/* After the scan of the columns, the rows of the transform are independent. So it works in bands
 * and refines each at once: two planes and the coverage are the most that exist together. */
#include "distance/operations.h"
#include "distance/refine-tiles.h"
#include "distance/steps.h"
#include "distance/transform.h"

SfRefineBand *const sf_refine_tiles_portable = refine_by_tiles;

static void
refine_band (SfWork *work, const SfRefineArgs *args)
{
  if (sf_goes_by_pixels (work))
    sf_work_run (work, &sf_refine_operation, &args->band);
  else
    (*SF_FOR_CPU (work->job, sf_refine_tiles)) (work, args);
}

void
sf_refine_field (SfWork *work, SfRefineArgs refine, const uint16_t *words)
{
  const SfGrid *grid = &refine.grid;
  const int band_rows = sf_band_rows (grid, sf_work_on_gpu (work));
  SfTransformArgs transform = {
    .grid = *grid,
    .words = words,
    .x_bits = refine.x_bits,
    .horizon = refine.horizon < refine.far ? (int) refine.horizon + SF_REFINE_MARGIN : 0,
    .rows = band_rows + 2 * SF_REFINE_HALO,
  };

  refine.sites = transform.output =
    sf_work_alloc (work, sf_grid_index (grid, 0, transform.rows), sizeof *refine.sites);
  sf_transform_begin (work, &transform);

  for (refine.top = 0; refine.top < grid->height; refine.top += band_rows)
    {
      refine.band.width = grid->width;
      refine.band.height = sf_min (band_rows, grid->height - refine.top);
      transform.top = refine.top - SF_REFINE_HALO;
      transform.rows = refine.band.height + 2 * SF_REFINE_HALO;
      sf_transform_band (work, &transform);
      refine_band (work, &refine);
    }

  sf_transform_end (work, &transform);
  sf_work_release (work, refine.sites);
}

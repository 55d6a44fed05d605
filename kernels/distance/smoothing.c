#include "distance/operations.h"
#include "distance/steps.h"
#include "stencil/blur.h"

/* Below this, a Gaussian's outer taps are lost in a float's rounding. */
static const double LEAST_SIGMA = 0.1;

static float *
new_plane (SfWork *work, const SfGrid *grid)
{
  return sf_work_alloc (work, sf_grid_area (grid), sizeof (float));
}

const float *
sf_smooth (SfWork *work, SfGrid grid, double sigma)
{
  if (sigma < LEAST_SIGMA)
    return grid.input;

  const double first = fmin (sigma, floor (SF_BLUR_MAX_RADIUS / 3.0));
  float *blurred = new_plane (work, &grid);
  float *spare = sigma > first ? new_plane (work, &grid) : NULL;

  sf_blur (work, &grid, (float) first, blurred);

  for (double variance = first * first; variance < sigma * sigma;)
    {
      const int stride = (int) sqrt (variance);
      const double most = 0.5 * stride * stride;
      const double added = fmin (most, sigma * sigma - variance);
      SfWidenArgs widen = { grid, spare, stride, (float) (0.25 * added / most) };

      widen.grid.input = blurred;
      SF_RUN (work, sf_widen_blur, &widen);
      SF_SWAP (blurred, spare);
      variance += most;
    }

  return blurred;
}

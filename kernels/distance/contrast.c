#include "distance/contrast.h"

#include "core/transfer.h"

/* Fainter art is taken for dirt on an empty ground. */
static const double LEAST_CONTRAST = 0.1;

/* The share of a side's pixels that must lie amid others at its extreme. The peak of a blur or of a
 * hairline has hardly any, and the stems of small text have a fifth. */
static const double LEAST_PLATEAU = 0.05;

/* Coverage is spread evenly from 0 to 1 along a slanted edge, with this standard deviation. */
static const double COVERAGE_DEVIATION = 0.29;

typedef struct
{
  int low;
  int high;
} Levels;

static Levels
find_extremes (const SfPlane *coverage)
{
  const uint16_t *values = coverage->pixels;
  int low = UINT16_MAX;
  int high = 0;

#pragma omp simd reduction(min : low) reduction(max : high)
  for (size_t i = 0; i < sf_plane_area (coverage); i++)
    {
      low = sf_min (low, values[i]);
      high = sf_max (high, values[i]);
    }

  return (Levels) { low, high };
}

/* Whether the art rests at `level`, which is one of its extremes. */
static bool
is_plateau (const SfPlane *coverage, int level, int other)
{
  const int pitch = coverage->width;
  double on_side = 0;
  double amid = 0;

  for (int y = 1; y < coverage->height - 1; y++)
    for (int x = 1; x < coverage->width - 1; x++)
      {
        const uint16_t *pixel = sf_plane_pixel (coverage, x, y);

        on_side += sf_abs (*pixel - level) < sf_abs (*pixel - other);
        amid += *pixel == level && pixel[-1] == level && pixel[1] == level && pixel[-pitch] == level
                && pixel[pitch] == level;
      }

  return amid > LEAST_PLATEAU * on_side;
}

/* From a pixel's value to its share of the way between two levels. */
typedef struct
{
  double gamma;
  double low;
  double high;
} Ramp;

static Ramp
ramp_of (Levels levels, bool in_linear_light)
{
  const double gamma = in_linear_light ? SF_GAMMA_SRGB : 1;

  return (Ramp) { gamma, sf_gamma_to_linear (gamma, (double) levels.low / UINT16_MAX),
                  sf_gamma_to_linear (gamma, (double) levels.high / UINT16_MAX) };
}

static double
share_of (int value, Ramp ramp)
{
  return (sf_gamma_to_linear (ramp.gamma, (double) value / UINT16_MAX) - ramp.low)
         / (ramp.high - ramp.low);
}

/* Whether an edge runs through just this pixel of a row or a column. One along the grid, whose
 * pixels are all alike, counts only where it changes. */
static bool
samples_edge (const uint16_t *pixel, int across, int along, Levels levels)
{
  return sf_min (pixel[-across], pixel[across]) == levels.low
         && sf_max (pixel[-across], pixel[across]) == levels.high && *pixel != pixel[-along];
}

/* Read in the right way, an edge's pixels are half covered on average. Art that was flattened in
 * linear light, as GIMP does, seems to have 0.7. */
static bool
is_blended_in_linear_light (const SfPlane *coverage, Levels levels)
{
  const Ramp ramps[] = { ramp_of (levels, false), ramp_of (levels, true) };
  double excess[2] = { 0 };
  double count = 0;

  for (int y = 1; y < coverage->height - 1; y++)
    for (int x = 1; x < coverage->width - 1; x++)
      {
        const uint16_t *pixel = sf_plane_pixel (coverage, x, y);

        if (*pixel > levels.low && *pixel < levels.high
            && (samples_edge (pixel, 1, coverage->width, levels)
                || samples_edge (pixel, coverage->width, 1, levels)))
          {
            count++;
            for (int is_linear = 0; is_linear < 2; is_linear++)
              excess[is_linear] += share_of (*pixel, ramps[is_linear]) - 0.5;
          }
      }

  return excess[0] > 2 * fabs (excess[1]) && excess[0] > 4 * COVERAGE_DEVIATION * sqrt (count);
}

SfStatus
sf_restore_contrast (const SfPlane *coverage, const SfDistanceParams *params, SfPlane *restored)
{
  const Levels extremes = find_extremes (coverage);
  Levels levels = extremes;

  *restored = (SfPlane) { 0 };
  if (fabs (params->threshold - 0.5) >= 0.005
      || levels.high - levels.low < LEAST_CONTRAST * UINT16_MAX)
    return SF_OK;

  if (levels.low > 0 && !is_plateau (coverage, extremes.low, extremes.high))
    levels.low = 0;
  if (levels.high < UINT16_MAX && !is_plateau (coverage, extremes.high, extremes.low))
    levels.high = UINT16_MAX;

  const bool is_linear = is_blended_in_linear_light (coverage, levels);
  const Ramp ramp = ramp_of (levels, is_linear);

  if (!is_linear && levels.low == 0 && levels.high == UINT16_MAX)
    return SF_OK;

  SF_TRY (sf_plane_init (restored, coverage->width, coverage->height, coverage->pixel_size));
  for (size_t i = 0; i < sf_plane_area (coverage); i++)
    {
      const int value = ((const uint16_t *) coverage->pixels)[i];
      const double share = value == levels.low    ? 0
                           : value == levels.high ? 1
                                                  : share_of (value, ramp);

      ((uint16_t *) restored->pixels)[i] = (uint16_t) (share * UINT16_MAX + 0.5);
    }

  return SF_OK;
}

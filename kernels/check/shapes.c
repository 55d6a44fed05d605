#include "check/shapes.h"

#include "core/sample.h"

static float
cover (float depth)
{
  return sf_clamp_float (depth + 0.5f, 0, 1);
}

/* A disc or a tilted square in each cell of a grid, its size set by the cell's number. */
static uint16_t
figure_coverage (int x, int y, int cell)
{
  uint64_t seed = (uint64_t) (y / cell) << 32 | (uint32_t) (x / cell);
  const float radius = (float) sf_random_between (&seed, 1, 45) * (float) cell / 100;
  const float dx = (float) (x % cell) - 0.47f * (float) cell;
  const float dy = (float) (y % cell) - 0.52f * (float) cell;
  const float disc = cover (radius - sqrtf (dx * dx + dy * dy));
  const float square = cover (radius - fabsf (0.96f * dx + 0.28f * dy))
                       * cover (radius - fabsf (0.96f * dy - 0.28f * dx));

  return (uint16_t) (((x / cell + y / cell) % 2 ? square : disc) * UINT16_MAX);
}

SfStatus
sf_shape_draw (SfPlane *coverage, SfShape shape, int width, int height, uint64_t *seed)
{
  const int cell = sf_clamp (height / 2, 5, 100);

  SF_TRY (sf_plane_init (coverage, width, height, sizeof (uint16_t)));

  uint16_t *values = coverage->pixels;

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      *values++ = shape == SF_SHAPE_FIGURES ? figure_coverage (x, y, cell)
                  : shape == SF_SHAPE_NOISE ? (uint16_t) sf_random (seed)
                                            : (shape == SF_SHAPE_FULL) * UINT16_MAX;

  for (int dot = 0; shape == SF_SHAPE_DOTS && dot < 12; dot++)
    ((uint16_t *) coverage->pixels)[sf_random (seed) % sf_plane_area (coverage)] = UINT16_MAX;

  return SF_OK;
}

bool
sf_shape_write (FILE *file, SfShape shape, int side)
{
  SF_AUTO_PLANE coverage = { 0 };
  uint64_t seed = 1;

  if (sf_shape_draw (&coverage, shape, side, side, &seed) != SF_OK)
    return false;

  const uint16_t *values = coverage.pixels;

  fprintf (file, "P5 %d %d %d\n", side, side, UINT16_MAX);
  for (size_t i = 0; i < sf_plane_area (&coverage); i++)
    {
      putc (values[i] >> 8, file);
      putc (values[i] & 0xff, file);
    }

  return fflush (file) == 0 && !ferror (file);
}

/* Where a pixel holds the area that the shape covers, the sum along a row from a full pixel to an
 * empty one is exactly the place of the edge. Elsewhere the edge is where the threshold is crossed.
 */
#include "msdf/raster.h"

/* Within this of 0 or 1, a pixel counts as empty or full. */
static const float SPECKLE = 0.01f;

/* A stroke of one pixel that straddles two leaves each with this much, at least. */
static const int THIN_INK = 0.45 * UINT16_MAX;

/* How far off a point may be, in pixels. The first is what common rasterisers achieve. */
static const float EXACT_SLACK = 0.035f;
static const float THIN_SLACK = 0.12f;
static const float CROSSING_SLACK = 0.25f; /* at a full step, and less as the art gets softer */

enum
{
  LONGEST_RAMP = 4 /* pixels, on each side of a crack */
};

typedef enum
{
  RAMP_LEVELS_OFF, /* at a corner, or in soft or translucent art */
  RAMP_TURNS_BACK, /* in a thin stroke or gap */
  RAMP_ENDS,
} Ramp;

SfInkGrid
sf_raster_of (const SfDomain *domain)
{
  const SfDistanceParams *params = domain->params;
  const bool is_binary = params->edges == SF_EDGES_PIXEL;

  return (SfInkGrid) {
    .grid = domain->grid,
    .flip = params->invert ? UINT16_MAX : 0,
    .threshold = params->invert ? UINT16_MAX + 1 - domain->threshold : domain->threshold,
    .is_binary = is_binary,
    .tells_area = is_binary || fabs (params->threshold - 0.5) < 0.005,
  };
}

static float
share_at (const SfInkGrid *raster, int x, int y)
{
  return (float) sf_raster_ink (raster, x, y) * (1.0f / UINT16_MAX);
}

/* Whether the pixel and the next along (dx, dy) share a stroke, or with `ground` 1 a gap. */
static bool
is_straddled (const SfInkGrid *raster, int x, int y, int dx, int dy, float ground)
{
  return fabsf (share_at (raster, x - dx, y - dy) - ground) < SPECKLE
         && fabsf (share_at (raster, x + 2 * dx, y + 2 * dy) - ground) < SPECKLE
         && fabsf (share_at (raster, x + dx, y + dy) - ground) * UINT16_MAX >= (float) THIN_INK;
}

void
sf_raster_classify (const SfInkGrid *raster, int y, uint8_t *restrict inside)
{
  const uint16_t *row = (const uint16_t *) raster->grid.input + sf_grid_index (&raster->grid, 0, y);
  const uint16_t threshold = (uint16_t) raster->threshold;
  const uint16_t flip = raster->flip;
  const int width = raster->grid.width;

  for (int x = 0; x < width; x++)
    inside[x] = (uint16_t) (row[x] ^ flip) >= threshold;

  for (int x = 0; x < width && raster->tells_area && !raster->is_binary; x++)
    {
      if (row[x] < THIN_INK || row[x] > UINT16_MAX - THIN_INK)
        continue;

      const float ground = inside[x];

      inside[x] ^= is_straddled (raster, x, y, 1, 0, ground)
                   || is_straddled (raster, x, y, -1, 0, ground)
                   || is_straddled (raster, x, y, 0, 1, ground)
                   || is_straddled (raster, x, y, 0, -1, ground);
    }
}

static int
ink_over_half (const SfInkGrid *raster, int left, int top, int side)
{
  int sum = 0;

  for (int i = 0; i < side * side; i++)
    sum += 2 * sf_raster_ink (raster, left + i % side, top + i / side)
           - (raster->tells_area ? UINT16_MAX : 2 * raster->threshold - 1);

  return sum;
}

/* Without anti-aliasing the four are tied. Then the rarer side is a line, and stays whole. */
bool
sf_raster_joins (const SfInkGrid *raster, int x, int y)
{
  const int excess = ink_over_half (raster, x, y, 2);

  return excess != 0 ? excess > 0 : ink_over_half (raster, x - 1, y - 1, 4) <= 0;
}

/* Sums what the pixels on one side of a crack lack of being full, or with `goal` 0 empty. */
static Ramp
climb (const SfInkGrid *raster, int x, int y, int dx, int dy, float goal, float *lack)
{
  float before = fabsf (goal - share_at (raster, x - dx, y - dy));
  float here = fabsf (goal - share_at (raster, x, y));

  *lack = here;
  for (int step = 1; step <= LONGEST_RAMP; step++)
    {
      if (here < SPECKLE)
        return RAMP_ENDS;

      const float next = fabsf (goal - share_at (raster, x + step * dx, y + step * dy));

      if (next >= SPECKLE && next > here - 2 * SPECKLE)
        {
          const float beyond = share_at (raster, x + (step + 1) * dx, y + (step + 1) * dy);

          /* What the peak lacks is on the side of its weaker neighbour. */
          *lack -= here * (1.001f - before) / (2.002f - before - next);

          return step <= 2 && fabsf (goal - beyond) > 0.9f ? RAMP_TURNS_BACK : RAMP_LEVELS_OFF;
        }

      *lack += next;
      before = here;
      here = next;
    }

  return RAMP_LEVELS_OFF;
}

static bool
runs_across (const SfInkGrid *raster, SfCrack crack, float drop)
{
  int slope = 0;

  for (int i = 0; i < 2; i++)
    {
      const int x = crack.x + i * crack.out_x;
      const int y = crack.y + i * crack.out_y;

      slope += sf_raster_ink (raster, x + crack.out_y, y + crack.out_x)
               - sf_raster_ink (raster, x - crack.out_y, y - crack.out_x);
    }

  return (float) sf_abs (slope) > 4 * UINT16_MAX * drop;
}

bool
sf_raster_locate (const SfInkGrid *raster, SfCrack crack, SfEdgePoint *point)
{
  const int dx = crack.out_x;
  const int dy = crack.out_y;
  const float inner = share_at (raster, crack.x, crack.y);
  const float drop = inner - share_at (raster, crack.x + dx, crack.y + dy);
  const float threshold = raster->tells_area ? 0.5f : (float) raster->threshold / UINT16_MAX;
  float missing;
  float spilt;
  const Ramp inwards = climb (raster, crack.x, crack.y, -dx, -dy, 1, &missing);
  const Ramp outwards = climb (raster, crack.x + dx, crack.y + dy, dx, dy, 0, &spilt);
  const Ramp worse = raster->tells_area ? sf_min (inwards, outwards) : RAMP_LEVELS_OFF;
  float way = 0.5f - missing + spilt;

  point->heading = (uint8_t) (dx != 0 ? 1 - dx : 2 - dy);
  point->is_exact = worse == RAMP_ENDS;
  point->slack = point->is_exact ? EXACT_SLACK : THIN_SLACK;

  if (worse == RAMP_LEVELS_OFF)
    {
      const float slope = sf_max_float (drop, 1e-4f);

      way = sf_clamp_float ((inner - threshold) / slope, 0.01f, 0.99f);
      point->slack = EXACT_SLACK + CROSSING_SLACK * drop * drop
                     + sf_min_float (0.5f / UINT8_MAX / slope, 0.5f);
    }

  point->place = crack.x + (double) way * dx + (crack.y + (double) way * dy) * I;

  return point->is_exact || !runs_across (raster, crack, drop);
}

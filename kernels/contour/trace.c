/* Follows the cracks around what is covered, and puts a point on each. */
#include "contour/outline.h"
#include "core/crack.h"
#include "core/list.h"

typedef struct
{
  const SfPlane *coverage;
  SF_LIST (SfVector) points;
  SF_LIST (int) starts;
  uint8_t *seen; /* a bit for the crack on the left of each pixel, those of the rim included */
} Tracer;

void
sf_outline_clear (SfOutline *outline)
{
  sf_free (outline->points);
  sf_free (outline->starts);
  *outline = (SfOutline) { 0 };
}

/* A rim of one pixel repeats the border, and beyond that nothing is covered. */
static uint16_t
coverage_at (const SfPlane *coverage, int x, int y)
{
  if (x < -1 || y < -1 || x > coverage->width || y > coverage->height)
    return 0;

  return *(const uint16_t *) sf_plane_pixel (coverage, sf_clamp (x, 0, coverage->width - 1),
                                             sf_clamp (y, 0, coverage->height - 1));
}

/* Returns whether it was seen before. */
static bool
see_crack (Tracer *tracer, int x, int y)
{
  const size_t bit = (size_t) (y + 1) * (tracer->coverage->width + 2) + (x + 1);
  const bool seen = tracer->seen[bit / 8] >> bit % 8 & 1;

  tracer->seen[bit / 8] |= 1 << bit % 8;

  return seen;
}

/* Starts at the crack on the left of a covered pixel. Pixels that touch at a corner stay apart. */
static SfStatus
walk (Tracer *tracer, int x, int y)
{
  const SfPlane *coverage = tracer->coverage;
  SfCrack crack = { x, y, -1, 0 };

  do
    {
      const float inner = coverage_at (coverage, crack.x, crack.y);
      const float outer = coverage_at (coverage, crack.x + crack.out_x, crack.y + crack.out_y);
      const float share = (inner - UINT16_MAX / 2.0f) / (inner - outer);
      const SfCrack ahead = sf_crack_ahead (crack);
      const bool goes_on = sf_is_covered (coverage_at (coverage, ahead.x, ahead.y));
      const uint16_t across = coverage_at (coverage, ahead.x + crack.out_x, ahead.y + crack.out_y);

      SF_TRY_APPEND (&tracer->points, (SfVector) { crack.x + 0.5f + share * crack.out_x,
                                                   crack.y + 0.5f + share * crack.out_y });
      crack = sf_crack_next (crack, goes_on, goes_on && sf_is_covered (across));
    }
  while (crack.out_x != -1 || !see_crack (tracer, crack.x, crack.y));

  SF_TRY_APPEND (&tracer->starts, tracer->points.count);

  return SF_OK;
}

static SfStatus
trace_row (Tracer *tracer, int y)
{
  enum
  {
    RUN = 64
  };
  const int width = tracer->coverage->width;
  const uint16_t *row = sf_plane_row (tracer->coverage, y);

  if (sf_is_covered (row[0]) && !see_crack (tracer, -1, y))
    SF_TRY (walk (tracer, -1, y));

  for (int left = 1; left < width; left += RUN)
    {
      const int right = sf_min (left + RUN, width);
      uint16_t entered = 0;

      /* Most runs have no crack, and this finds that out in a few vector instructions. */
      for (int x = left; x < right; x++)
        entered |= row[x] & ~row[x - 1];

      for (int x = left; x < right && sf_is_covered (entered); x++)
        if (sf_is_covered (row[x] & ~row[x - 1]) && !see_crack (tracer, x, y))
          SF_TRY (walk (tracer, x, y));
    }

  return SF_OK;
}

static SfStatus
trace (Tracer *tracer)
{
  SF_TRY (SF_RESERVE (&tracer->points, 1));
  SF_TRY_APPEND (&tracer->starts, 0);
  for (int y = 0; y < tracer->coverage->height; y++)
    SF_TRY (trace_row (tracer, y));

  return SF_OK;
}

SfStatus
sf_outline_trace (SfOutline *outline, const SfPlane *coverage)
{
  SF_AUTO_FREE uint8_t *seen =
    sf_alloc_zeroed ((size_t) (coverage->width + 2) * (coverage->height + 2) / 8 + 1, 1);
  Tracer tracer = { .coverage = coverage, .seen = seen };
  const SfStatus status = seen ? trace (&tracer) : SF_ERROR_MEMORY;

  *outline = (SfOutline) { tracer.points.items, tracer.starts.items, tracer.starts.count - 1 };
  if (status != SF_OK)
    sf_outline_clear (outline);

  return status;
}

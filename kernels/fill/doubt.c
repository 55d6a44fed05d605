/* A fill is mostly poor where its pieces do not meet the rim. The limits were chosen on 40
 * model-labelled removals from photographs of COCO. */
#include "core/rgba.h"
#include "fill/solver.h"

/* The mean step at the rim may be this many times the mean step within the pieces there, plus what
 * the eye overlooks. Steps are of all channels together. */
static const double MOST_RATIO = 1.12;
static const double OVERLOOKED = 10;

/* A speck is never worth a warning. */
static const int SHORTEST_RIM = 120;

typedef struct
{
  int known;
  int64_t grain;
  int64_t steps;
} Rim;

static int
difference (const SfPlane *guide, int a, int b)
{
  const uint8_t *pixels = guide->pixels;

  return (int) sf_pixel_difference (sf_weigh_by_alpha (pixels + 4 * (size_t) a),
                                    sf_weigh_by_alpha (pixels + 4 * (size_t) b));
}

/* Measures the steps from a known pixel to the pieces next to it. */
static void
measure_pixel (Rim *rim, const SfFillPart *part, const SfPlane *guide, int index)
{
  const SfCoord pixel = sf_hole_tile_spot (&part->tiles, index);

  for (int way = 0; way < 4; way++)
    {
      const SfCoord step = sf_step_towards (way);
      const int origin = sf_part_origin (part, sf_coord_add (pixel, step));
      const int beside = origin - step.y * part->width - step.x;

      if (origin < 0)
        continue;

      rim->known++;
      rim->grain += difference (guide, origin, beside);
      rim->steps += difference (guide, beside, sf_part_number (part, pixel));
    }
}

bool
sf_fill_doubt_part (const SfFillPart *part, const SfPlane *guide)
{
  Rim rim = { 0 };

  if (part->rim.pixels || part->is_thin)
    return false;

  for (int i = 0; i < part->tiles.count * SF_TILE_AREA; i++)
    if (((const int *) part->origins.pixels)[i] == SF_ORIGIN_KNOWN)
      measure_pixel (&rim, part, guide, i);

  return rim.known >= SHORTEST_RIM
         && (double) rim.steps > MOST_RATIO * ((double) rim.grain + OVERLOOKED * rim.known);
}

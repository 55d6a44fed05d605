/* Patches are only shifted, by whole pixels, so they leave steps in a slanted line and cannot
 * follow a bend. Next to a line, each origin that lies at the wrong distance from it is therefore
 * exchanged for one nearby that lies at the right one. */
#include "fill/solver.h"

enum
{
  REACH = 12, /* along the line, in pixels */
};

/* In pixels across: what may stay, and what a step of one pixel along the line is worth. */
static const float TOLERANCE = 0.5f;
static const float MOVE_COST = 0.02f;

/* An origin this many breadths from a line may bring the line with it. */
static const float SPREAD = 3;

/* The pixels around an origin are read too. */
static bool
is_usable (const SfFillLayout *layout, SfCoord pixel)
{
  for (int i = 0; i < 9; i++)
    if (sf_layout_role (layout, 0, sf_coord (pixel.x + i % 3 - 1, pixel.y + i / 3 - 1))
        != SF_FILL_MATERIAL)
      return false;

  return true;
}

/* Moves `origin` to the best pixel at a distance from the line, near a place along it. The search
 * goes outwards until the move alone costs too much. Of equals, the one furthest back wins. */
static bool
look_near (const SfFillLayout *layout, const SfFillLine *line, float along, float across,
           SfCoord *origin)
{
  float least = INFINITY;

  for (int step = 0; step >= -REACH && MOVE_COST * (float) sf_abs (step) <= least;
       step = step < 0 ? -step : -step - 1)
    {
      const SfCoord pixel = sf_pixel_under (sf_line_point (line, along + (float) step, across));
      const float cost = fabsf (sf_line_across (line, sf_center_of (pixel)) - across)
                         + MOVE_COST * (float) sf_abs (step);

      if ((step < 0 ? cost <= least : cost < least) && sf_line_is_seen (line, along + (float) step)
          && is_usable (layout, pixel))
        {
          *origin = pixel;
          least = cost;
        }
    }

  return least < INFINITY;
}

static SfCoord
straighten (const SfFillLayout *layout, const SfFillLines *lines, SfCoord pixel, SfCoord origin)
{
  const SfVector point = sf_center_of (pixel);
  const SfFillLine *line = sf_nearest_line (lines, point, NULL);

  if (!line)
    return origin;

  const float wanted = sf_line_across (line, point);
  const float across = sf_line_across (line, sf_center_of (origin));
  const float along = sf_line_along (line, sf_center_of (origin));
  const bool is_seen = sf_line_is_seen (line, along);

  if (fabsf (wanted) > SPREAD * line->breadth
      || (fabsf (wanted) > line->breadth && (fabsf (across) > line->breadth || !is_seen))
      || (is_seen && fabsf (across - wanted) < TOLERANCE))
    return origin;
  if (is_seen && look_near (layout, line, along, wanted, &origin))
    return origin;

  /* The search has found no piece of the line, so the nearer of its visible parts is repeated. */
  const float own = sf_line_along (line, point);

  for (int i = 0; i < 2; i++)
    {
      const bool is_after = (own > 0) != (i > 0);
      const float length = (is_after ? line->seen_to : -line->seen_from) - line->hidden;
      const float place = line->hidden + fmodf (fabsf (own), sf_max_float (length, 1));

      if (length > SF_PATCH_SIDE
          && look_near (layout, line, is_after ? place : -place, wanted, &origin))
        break;
    }

  return origin;
}

void
sf_fill_straighten (SfFillPart *part, const SfFillLayout *layout, const SfFillLines *lines,
                    const SfJob *job)
{
  int *origins = part->origins.pixels;

#pragma omp parallel for num_threads(sf_job_threads(job)) schedule(dynamic, 16 * SF_TILE_AREA)
  for (int i = 0; i < part->tiles.count * SF_TILE_AREA; i++)
    if (origins[i] >= 0)
      origins[i] =
        sf_part_number (part, straighten (layout, lines, sf_hole_tile_spot (&part->tiles, i),
                                          sf_part_pixel (part, origins[i])));
}

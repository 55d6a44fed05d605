/* Tries every shift on a sample of the pixels around the hole. On a photograph nearly all fail
 * within the first few. */
#include "fill/lattice.h"

#include "core/rgba.h"
#include "core/sample.h"

enum
{
  LONGEST_PERIOD = 256,
  SURROUNDINGS = 64, /* pixels from the hole */
  MOST_SAMPLES = 2048,
  FEWEST_SAMPLES = 128,
  GRACE = 24, /* a shift may be this many samples ahead of its allowance */

  /* A period fits this much better than a shift by one pixel does. */
  STRICTNESS = 8,
};

typedef struct
{
  const SfPlane *guide;
  const SfFillLayout *layout;
  SfCoord reach; /* of the shifts */
  int count;
  SfCoord spots[MOST_SAMPLES];
  uint32_t colors[MOST_SAMPLES];
} Samples;

SF_INLINE bool
look_up (const Samples *samples, SfCoord spot, uint32_t *color)
{
  const SfFillLayout *layout = samples->layout;
  const SfBox window = layout->window;

  if (!sf_layout_is_known (layout, 0, spot))
    return false;

  *color =
    sf_weigh_by_alpha (sf_plane_pixel (samples->guide, window.left + spot.x, window.top + spot.y));

  return true;
}

static void
take_samples (Samples *samples)
{
  const SfHoleTiles *tiles = &samples->layout->levels[0].tiles;
  uint64_t state = 0;

  for (int i = 0; i < 16 * MOST_SAMPLES && samples->count < MOST_SAMPLES; i++)
    {
      SfCoord spot = tiles->corners[sf_random_between (&state, 0, tiles->count - 1)];

      spot.x += sf_random_between (&state, -SURROUNDINGS, SURROUNDINGS + SF_TILE_SIDE);
      spot.y += sf_random_between (&state, -SURROUNDINGS, SURROUNDINGS + SF_TILE_SIDE);
      if (look_up (samples, spot, &samples->colors[samples->count]))
        samples->spots[samples->count++] = spot;
    }
}

/* The mean squared difference from the pixels a shift away, to either side. Infinite if too few of
 * those are known, or as soon as it looks like passing `limit`. */
static float
misfit (const Samples *samples, SfCoord shift, float limit)
{
  float sum = 0;
  int count = 0;

  for (int i = 0; i < samples->count; i++)
    {
      const SfCoord spot = samples->spots[i];
      uint32_t color;

      if (!look_up (samples, sf_coord_add (spot, shift), &color)
          && !look_up (samples, sf_coord (spot.x - shift.x, spot.y - shift.y), &color))
        continue;

      sum += sf_square ((float) sf_pixel_difference (color, samples->colors[i]));
      if (sum > limit * (float) (++count + GRACE))
        return INFINITY;
    }

  return count >= sf_max (FEWEST_SAMPLES, samples->count / 4) ? sum / (float) count : INFINITY;
}

/* Shifts are numbered over half the plane, row by row, from (1, 0) on. */
static SfCoord
nth_shift (const Samples *samples, int number)
{
  const int across = 2 * samples->reach.x + 1;
  const int place = number + samples->reach.x + 1;

  return sf_coord (place % across - samples->reach.x, place / across);
}

static int
shift_count (const Samples *samples)
{
  return (2 * samples->reach.x + 1) * samples->reach.y + samples->reach.x;
}

/* The shortest shift that fits within the limit and is not parallel to `other`, which may be 0. */
static SfCoord
shortest_period (const Samples *samples, float limit, SfCoord other)
{
  SfCoord best = { 0, 0 };
  int least = INT32_MAX;

  for (int i = 0; i < shift_count (samples); i++)
    {
      const SfCoord shift = nth_shift (samples, i);
      const int length = shift.x * shift.x + shift.y * shift.y;

      if (length < least
          && (sf_coord_cross (shift, other) || sf_coord_equal (other, sf_coord (0, 0)))
          && misfit (samples, shift, limit) <= limit)
        {
          best = shift;
          least = length;
        }
    }

  return best;
}

SfLattice
sf_lattice_find (const SfPlane *guide, const SfFillLayout *layout)
{
  const SfLattice none = { { 0, 0 }, { 0, 0 } };
  Samples samples = { .guide = guide,
                      .layout = layout,
                      .reach = { sf_min (LONGEST_PERIOD, layout->window.width / 2),
                                 sf_min (LONGEST_PERIOD, layout->window.height / 2) } };

  take_samples (&samples);

  const float limit = sf_max_float (misfit (&samples, sf_coord (1, 0), INFINITY),
                                    misfit (&samples, sf_coord (0, 1), INFINITY))
                      / STRICTNESS;
  float least = limit;

  if (isinf (limit))
    return none;

  for (int i = 0; i < shift_count (&samples) && least > 0; i++)
    least = sf_min_float (least, misfit (&samples, nth_shift (&samples, i), least));

  if (least == limit)
    return none;

  const float near_least = sf_min_float (limit, 2 * least);
  const SfCoord first = shortest_period (&samples, near_least, none.first);
  const SfCoord second = shortest_period (&samples, near_least, first);

  return sf_coord_cross (first, second) ? (SfLattice) { first, second } : none;
}

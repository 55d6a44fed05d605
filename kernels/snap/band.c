#include "snap/band.h"

#include "core/flood.h"
#include "core/memory.h"

enum
{
  SPECK_PIXELS = 9
};

/* The share of a small region's depth, or a small hole's, that its outline may move. */
static const float FREE_SHARE = 0.7f;

/* Counts the pixels, and if there is room for them also fills it and `numbers`. */
static void
collect (SfBand *band, const SfPlane *distances, int *numbers)
{
  const SfTiles *tiles = band->tiles;

  band->count = 0;

  for (int top = 0; top < tiles->height; top += SF_BAND_TILE)
    for (int left = 0; left < tiles->width; left += SF_BAND_TILE)
      {
        if (sf_tiles_index (tiles, left, top) < 0)
          continue;

        for (int y = top; y < sf_min (top + SF_BAND_TILE, tiles->height); y++)
          for (int x = left; x < sf_min (left + SF_BAND_TILE, tiles->width); x++)
            {
              const ptrdiff_t index = sf_tiles_index (tiles, x, y);
              const float depth = *(const float *) sf_tiles_middle (tiles, distances, x, y)
                                  / (float) tiles->scale;
              const bool belongs = fabsf (depth) < band->reach + SF_BAND_MARGIN;

              numbers[index] = belongs ? band->count++ : -1;
              if (belongs && band->pixels)
                band->pixels[numbers[index]] = (SfBandPixel) {
                  .x = x,
                  .y = y,
                  .depth = depth,
                  .color = tiles->colors[index],
                  .flow = ((const float *) tiles->flow.pixels)[index],
                  .is_inside = depth > 0,
                };
            }
      }
}

static void
join_neighbors (SfBand *band, const int *numbers)
{
  static const int steps[SF_DIRECTIONS][2] = { { 1, 0 },  { 1, 1 },   { 0, 1 },  { -1, 1 },
                                               { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 } };

  for (int i = 0; i < band->count; i++)
    {
      band->nodes[i] = (SfNode) { 0 };

      for (int direction = 0; direction < SF_DIRECTIONS; direction++)
        {
          const ptrdiff_t index = sf_tiles_index (band->tiles,
                                                  band->pixels[i].x + steps[direction][0],
                                                  band->pixels[i].y + steps[direction][1]);

          band->nodes[i].neighbors[direction] = index >= 0 && numbers[index] >= 0 ? numbers[index]
                                                                                  : i;
        }
    }
}

static void
offer_four (SfFlood *flood, const void *band, size_t pixel)
{
  for (int direction = 0; direction < SF_DIRECTIONS; direction += 2)
    sf_flood_offer (flood, pixel, ((const SfBand *) band)->nodes[pixel].neighbors[direction]);
}

static void
offer_eight (SfFlood *flood, const void *band, size_t pixel)
{
  for (int direction = 0; direction < SF_DIRECTIONS; direction++)
    sf_flood_offer (flood, pixel, ((const SfBand *) band)->nodes[pixel].neighbors[direction]);
}

typedef struct
{
  const SfBand *band;
  bool *marks; /* what a flood has reached */
} Marker;

static bool
mark_same_side (void *data, size_t from, size_t to)
{
  const Marker *marker = data;
  const SfBandPixel *pixels = marker->band->pixels;
  const bool joins = !marker->marks[to] && pixels[to].is_inside == pixels[from].is_inside;

  marker->marks[to] |= joins;

  return joins;
}

/* Called for each connected component of either side. */
typedef void ComponentFunc (SfBand *band, const size_t *members, int count);

static SfStatus
for_each_component (SfBand *band, ComponentFunc *visit)
{
  SF_AUTO_FREE size_t *members = sf_alloc (band->count, sizeof *members);
  SF_AUTO_FREE bool *marks = sf_alloc_zeroed (band->count, sizeof *marks);

  if (!members || !marks)
    return SF_ERROR_MEMORY;

  for (int first = 0; first < band->count; first++)
    if (!marks[first])
      {
        SfFlood flood = { members, 0, mark_same_side, &(Marker) { band, marks } };

        sf_flood_offer (&flood, first, first);
        sf_flood (&flood, band, offer_four, INT_MAX);
        visit (band, members, (int) flood.count);
      }

  return SF_OK;
}

static void
fix_core (SfBand *band, const size_t *members, int count)
{
  float deepest = 0;

  for (int i = 0; i < count; i++)
    deepest = sf_max_float (deepest, fabsf (band->pixels[members[i]].depth));

  /* The outline runs half a pixel beyond the last pixel that changes sides. */
  const bool is_small = deepest < band->reach + SF_BAND_MARGIN - 1;
  const float limit = sf_min_float (band->reach - 0.5f, is_small ? FREE_SHARE * deepest : deepest);

  for (int i = 0; i < count; i++)
    band->pixels[members[i]].is_fixed = fabsf (band->pixels[members[i]].depth) > limit;
}

/* Specks, as the magic wand leaves them, get no core, and so vanish. */
static void
fix_core_unless_speck (SfBand *band, const size_t *members, int count)
{
  if (count >= SPECK_PIXELS)
    fix_core (band, members, count);
}

static bool
has_both_cores (const SfBand *band)
{
  bool found[2] = { false, false };

  for (int i = 0; i < band->count; i++)
    found[band->pixels[i].is_inside] |= band->pixels[i].is_fixed;

  return found[0] && found[1];
}

static void
drop_if_island (SfBand *band, const size_t *members, int count)
{
  for (int i = 0; i < count; i++)
    if (band->pixels[members[i]].is_fixed)
      return;

  for (int i = 0; i < count; i++)
    band->pixels[members[i]].is_inside ^= true;
}

SfStatus
sf_band_drop_islands (SfBand *band)
{
  return for_each_component (band, drop_if_island);
}

static bool
has_changed (const SfBandPixel *pixel)
{
  return pixel->is_inside != (pixel->depth > 0);
}

/* Whether a pixel that has changed sides lies at the new outline, which includes the picture's
 * bounds. */
static bool
is_at_outline (const SfBand *band, int index)
{
  for (int direction = 0; direction < SF_DIRECTIONS; direction += 2)
    {
      const int neighbor = band->nodes[index].neighbors[direction];

      if (neighbor == index || band->pixels[neighbor].is_inside != band->pixels[index].is_inside)
        return true;
    }

  return false;
}

static bool
mark_changed (void *data, size_t from, size_t to)
{
  const Marker *marker = data;
  const bool joins = !marker->marks[to] && has_changed (&marker->band->pixels[to]);

  (void) from;
  marker->marks[to] |= joins;

  return joins;
}

/* Marks the changed pixels that are at most `steps` from a marked one, by way of changed ones. */
static void
spread_marks (const SfBand *band, bool *marks, int steps, size_t *queue)
{
  SfFlood flood = { queue, 0, mark_changed, &(Marker) { band, marks } };

  for (int i = 0; i < band->count; i++)
    if (marks[i])
      queue[flood.count++] = i;

  sf_flood (&flood, band, offer_eight, steps);
}

SfStatus
sf_band_restore_limbs (SfBand *band)
{
  const int steps = (int) (1.5f * band->reach);
  SF_AUTO_FREE size_t *queue = sf_alloc (band->count, sizeof *queue);
  SF_AUTO_FREE bool *marks = sf_alloc (band->count, sizeof *marks);

  if (!queue || !marks)
    return SF_ERROR_MEMORY;

  for (int i = 0; i < band->count; i++)
    marks[i] = has_changed (&band->pixels[i]) && is_at_outline (band, i);
  spread_marks (band, marks, steps, queue);

  /* Changed pixels that this has not reached are restored, with those that connect them to the
   * outline. */
  for (int i = 0; i < band->count; i++)
    marks[i] = has_changed (&band->pixels[i]) && !marks[i];
  spread_marks (band, marks, steps + 2, queue);

  for (int i = 0; i < band->count; i++)
    band->pixels[i].is_inside ^= marks[i] && !band->pixels[i].is_fixed;

  return sf_band_drop_islands (band);
}

SfStatus
sf_band_init (SfBand *band, const SfTiles *tiles, const SfPlane *distances, float reach)
{
  SF_AUTO_FREE int *numbers = sf_alloc (sf_plane_area (&tiles->flow), sizeof *numbers);

  *band = (SfBand) { .tiles = tiles, .reach = reach / (float) tiles->scale };
  if (!numbers)
    return SF_ERROR_MEMORY;

  collect (band, distances, numbers);
  band->pixels = sf_alloc (band->count, sizeof *band->pixels);
  band->nodes = sf_alloc (band->count, sizeof *band->nodes);
  if (!band->pixels || !band->nodes)
    return SF_ERROR_MEMORY;

  collect (band, distances, numbers);
  join_neighbors (band, numbers);
  SF_TRY (for_each_component (band, fix_core_unless_speck));

  return has_both_cores (band) ? SF_OK : for_each_component (band, fix_core);
}

void
sf_band_clear (SfBand *band)
{
  sf_free (band->pixels);
  sf_free (band->nodes);
  *band = (SfBand) { 0 };
}

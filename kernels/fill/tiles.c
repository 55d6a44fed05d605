#include "fill/tiles.h"

#include "core/memory.h"

SfStatus
sf_hole_tiles_init (SfHoleTiles *tiles, int width, int height)
{
  *tiles = (SfHoleTiles) { .across = sf_divide_up (width, SF_TILE_SIDE),
                           .down = sf_divide_up (height, SF_TILE_SIDE) };

  const size_t area = (size_t) tiles->across * tiles->down;

  tiles->slots = sf_alloc (area, sizeof *tiles->slots);
  if (!tiles->slots)
    return SF_ERROR_MEMORY;

  memset (tiles->slots, -1, area * sizeof *tiles->slots);

  return SF_OK;
}

SfStatus
sf_hole_tiles_number (SfHoleTiles *tiles)
{
  const int area = tiles->across * tiles->down;

  for (int i = 0; i < area; i++)
    if (tiles->slots[i] == 0)
      tiles->slots[i] = tiles->count++;

  tiles->corners = sf_alloc (tiles->count, sizeof *tiles->corners);
  if (!tiles->corners)
    return SF_ERROR_MEMORY;

  for (int i = 0; i < area; i++)
    if (tiles->slots[i] >= 0)
      tiles->corners[tiles->slots[i]] =
        (SfCoord) { i % tiles->across * SF_TILE_SIDE, i / tiles->across * SF_TILE_SIDE };

  return SF_OK;
}

SfStatus
sf_hole_tiles_copy (SfHoleTiles *copy, const SfHoleTiles *tiles)
{
  SF_TRY (sf_hole_tiles_init (copy, tiles->across * SF_TILE_SIDE, tiles->down * SF_TILE_SIDE));
  for (int i = 0; i < tiles->count; i++)
    sf_hole_tiles_keep (copy, tiles->corners[i].x, tiles->corners[i].y);

  return sf_hole_tiles_number (copy);
}

void
sf_hole_tiles_clear (SfHoleTiles *tiles)
{
  sf_free (tiles->slots);
  sf_free (tiles->corners);
  *tiles = (SfHoleTiles) { 0 };
}

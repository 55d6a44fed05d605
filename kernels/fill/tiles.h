/* The square tiles of a plane that are in or near a hole. Whatever is kept for each pixel of a hole
 * is kept by tile, so that a ring around a panorama costs no more than a lump of its area.
 * Shared by C and CUDA. */
#pragma once

#include "core/coord.h"

enum
{
  SF_TILE_SHIFT = 4,
  SF_TILE_SIDE = 1 << SF_TILE_SHIFT,
  SF_TILE_AREA = SF_TILE_SIDE * SF_TILE_SIDE,
};

typedef struct
{
  int across;
  int down;
  int count;        /* of those that are kept */
  int *slots;       /* for each tile of the plane, its number among those; or -1 */
  SfCoord *corners; /* the top left pixel of each of those */
} SfHoleTiles;

/* The number of the tile that holds a pixel, which may be anywhere; or -1. */
SF_INLINE int
sf_hole_tile_at (const SfHoleTiles *tiles, int x, int y)
{
  const unsigned column = (unsigned) x >> SF_TILE_SHIFT;
  const unsigned row = (unsigned) y >> SF_TILE_SHIFT;

  return column < (unsigned) tiles->across && row < (unsigned) tiles->down
           ? tiles->slots[row * tiles->across + column]
           : -1;
}

/* Where a pixel's value is kept; negative if it is not. */
SF_INLINE int
sf_hole_tile_index (const SfHoleTiles *tiles, int x, int y)
{
  return sf_hole_tile_at (tiles, x, y) * SF_TILE_AREA + (y & (SF_TILE_SIDE - 1)) * SF_TILE_SIDE
         + (x & (SF_TILE_SIDE - 1));
}

/* The opposite. */
SF_INLINE SfCoord
sf_hole_tile_spot (const SfHoleTiles *tiles, unsigned index)
{
  const SfCoord corner = tiles->corners[index / SF_TILE_AREA];

  return sf_coord (corner.x + (int) (index % SF_TILE_SIDE),
                   corner.y + (int) (index % SF_TILE_AREA / SF_TILE_SIDE));
}

#ifndef __CUDACC__
#include "core/status.h"

/* Starts with no tile kept. Clear the tiles even after a failure. */
SfStatus sf_hole_tiles_init (SfHoleTiles *tiles, int width, int height);

/* Asks for the tile that holds a pixel of the plane to be kept. */
SF_INLINE void
sf_hole_tiles_keep (SfHoleTiles *tiles, int x, int y)
{
  tiles->slots[(y >> SF_TILE_SHIFT) * tiles->across + (x >> SF_TILE_SHIFT)] = 0;
}

/* Numbers those that were asked for, row by row. */
SfStatus sf_hole_tiles_number (SfHoleTiles *tiles);

/* Of tiles that are numbered. */
SfStatus sf_hole_tiles_copy (SfHoleTiles *copy, const SfHoleTiles *tiles);

void sf_hole_tiles_clear (SfHoleTiles *tiles);
#endif

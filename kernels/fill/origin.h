/* What a pixel is to a fill, and what a solved fill is. Shared by C and CUDA. */
#pragma once

#include "fill/tiles.h"

typedef enum
{
  SF_FILL_MATERIAL, /* known, and may be copied */
  SF_FILL_CONTEXT,  /* known, so the fill must fit it, but never copied */
  SF_FILL_ABSENT,   /* like what lies beyond the frame: neither looked at nor changed */
  SF_FILL_HOLE,

  /* Something in front, which is neither copied nor continued. Its outline may be rough, so the
   * fill is blended with it where the two are alike. */
  SF_FILL_OBJECT,
} SfFillRole;

/* In a hole, a pixel's origin is the number of a pixel of the guide. Elsewhere it is one of
 * these. */
enum
{
  SF_ORIGIN_KNOWN = -1,
  SF_ORIGIN_ABSENT = -2,
  SF_ORIGIN_OBJECT = -3,
};

#ifndef __CUDACC__
#include "core/plane.h"

enum
{
  SF_MOST_PARTS = 32
};

/* Holes that lie close together, and are solved apart from all others. */
typedef struct
{
  int width;    /* of the guide */
  SfBox bounds; /* of its holes. No other part's are in there */

  SfBox window;
  SfHoleTiles tiles; /* of the window: they hold the holes, and the pixels next to those */
  SfPlane origins;   /* a row for each tile */
  int coarseness;    /* how many pixels wide one of the coarsest level is */
  bool is_thin;      /* if not, the pixels next to an origin are material too, or in the `rim` */
  bool has_objects;  /* among the origins */

  /* Empty, or a row of the window's pixels that a smooth surface of this degree runs through. */
  SfPlane rim;
  int rim_breadth;
  int degree;
} SfFillPart;

struct SfFill
{
  bool is_draft;
  bool is_doubtful;
  int count;
  SfFillPart parts[SF_MOST_PARTS];
};

/* Of a pixel of the window, which may be anywhere. */
SF_INLINE int
sf_part_origin (const SfFillPart *part, SfCoord pixel)
{
  const int index = sf_hole_tile_index (&part->tiles, pixel.x, pixel.y);

  return index < 0 ? SF_ORIGIN_ABSENT : ((const int *) part->origins.pixels)[index];
}

/* To one of a pixel's four neighbours. */
SF_INLINE SfCoord
sf_step_towards (int way)
{
  return way < 2 ? sf_coord (2 * way - 1, 0) : sf_coord (0, 2 * way - 5);
}

/* The number in the guide of a pixel of the window. */
SF_INLINE int
sf_part_number (const SfFillPart *part, SfCoord pixel)
{
  return (part->window.top + pixel.y) * part->width + part->window.left + pixel.x;
}

/* The opposite. */
SF_INLINE SfCoord
sf_part_pixel (const SfFillPart *part, int number)
{
  return sf_coord (number % part->width - part->window.left,
                   number / part->width - part->window.top);
}
#endif

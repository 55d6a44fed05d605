/* Tells which nodes or segments can be nearest to a pixel of a square, for 16 squares at once.
 *
 * Each square has a rival: a point of the edge that is near its centre. The pixels that are nearer
 * to the rival than to some other piece of the edge form a convex set. So if all the square's
 * corners are, that piece is no pixel's nearest.
 *
 * Tapas Kanungo and others, "An Efficient k-Means Clustering Algorithm: Analysis and
 * Implementation", 2002, filter points in this way.
 */
#pragma once

#include "distance/nearest.h"

enum
{
  PARTS = SF_TREE_CHILDREN
};

/* Two vectors, which stay in registers once they are unrolled. */
#define EACH_PART(part) \
  SF_VECTORIZE          \
  _Pragma ("GCC unroll 2") for (int (part) = 0; (part) < PARTS; (part)++)

/* The 4 x 4 squares of a tile, one to each lane, in fine units. */
typedef struct
{
  _Alignas (64) int x[PARTS]; /* of the centre */
  int y[PARTS];
  float rival_x[PARTS]; /* from there */
  float rival_y[PARTS];
  float rival_square[PARTS];
  float margin[PARTS];  /* by which a loser must lose, because of rounding */
  float horizon[PARTS]; /* the greatest square that matters; negative beyond the grid */
  float radius;         /* from the centre to the outermost pixels, along an axis */
} Parts;

/* Each part has the size of a node of that level, and `tile` is the place of their parent. */
SF_INLINE void
place_parts (Parts *parts, const SfNearestArgs *args, int level, SfCoord tile)
{
  const SfGrid *grid = &args->tree.grid;
  const int side = sf_node_side (level);

  parts->radius = (float) ((side - 1) * SF_SEGMENT_UNIT);

  const float horizon = sf_square (sqrtf (sf_horizon_square (args)) + 1.42f * parts->radius);

  EACH_PART (i)
    {
      const SfCoord place = sf_child_place (tile, i);

      parts->x[i] = (2 * place.x + 1) * side * SF_SEGMENT_UNIT;
      parts->y[i] = (2 * place.y + 1) * side * SF_SEGMENT_UNIT;
      parts->rival_x[i] = parts->rival_y[i] = 0;
      parts->rival_square[i] = INFINITY;
      parts->horizon[i] =
        sf_min (grid->width - place.x * side, grid->height - place.y * side) > 0 ? horizon : -1;
    }
}

SF_INLINE void
offer_rival (Parts *parts, int i, SfVector way)
{
  const float square = sf_dot (way, way);
  const bool is_nearer = square < parts->rival_square[i];

  parts->rival_x[i] = is_nearer ? way.x : parts->rival_x[i];
  parts->rival_y[i] = is_nearer ? way.y : parts->rival_y[i];
  parts->rival_square[i] = sf_min_float (square, parts->rival_square[i]);
}

/* The loser and the rival are each rounded twice: here, and at a pixel. */
SF_INLINE void
find_margins (Parts *parts)
{
  EACH_PART (i)
    parts->margin[i] = 4 * SF_SQUARE_ERROR
                       * sf_square (sqrtf (parts->rival_square[i]) + 3 * parts->radius);
}

SF_INLINE float
square_to_interval (float position, float low, float high)
{
  return sf_square (position - sf_clamp_float (position, low, high));
}

/* Along one axis: by how much an interval's square exceeds the rival's, on the side of the part
 * where that is least. */
SF_INLINE float
least_excess (float radius, float rival, float low, float high)
{
  return sf_min_float (square_to_interval (radius, low, high) - sf_square (radius - rival),
                       square_to_interval (-radius, low, high) - sf_square (radius + rival));
}

SF_INLINE int
box_may_win (const Parts *parts, int i, SfCoord low, SfCoord high)
{
  const float left = (float) (low.x - parts->x[i]);
  const float right = (float) (high.x - parts->x[i]);
  const float top = (float) (low.y - parts->y[i]);
  const float bottom = (float) (high.y - parts->y[i]);
  const float excess = least_excess (parts->radius, parts->rival_x[i], left, right)
                       + least_excess (parts->radius, parts->rival_y[i], top, bottom);
  const float square = square_to_interval (0, left, right) + square_to_interval (0, top, bottom);

  return (excess <= parts->margin[i]) & (square <= parts->horizon[i]);
}

/* `square` is the chord's from the centre. At a corner, a point gains at most twice the radius for
 * each unit that it lies from the rival along an axis. `extent` is how much further that way the
 * chord's ends can lie than its middle. */
SF_INLINE int
chord_may_win (const Parts *parts, int i, SfCoord middle, float extent, float square)
{
  const float apart = fabsf ((float) (middle.x - parts->x[i]) - parts->rival_x[i])
                      + fabsf ((float) (middle.y - parts->y[i]) - parts->rival_y[i]) + extent;

  return square
         <= sf_min_float (parts->rival_square[i] + parts->margin[i] + 2 * parts->radius * apart,
                          parts->horizon[i]);
}

/* A pixel's distance to the nearest segment of the edge. Shared by C and CUDA.
 *
 * The result is the least sf_square_to() of all the segments. A minimum does not depend on the
 * order, so any search gives the same bytes, provided that it leaves out only segments that lose by
 * more than rounding can make up. search-patch.h and search-tiles.h are two such searches.
 */
#pragma once

#include "distance/tree.h"

/* More than the rounding of sf_square_to(), as a share of the square of the way to the middle. */
#define SF_SQUARE_ERROR 1e-6f

typedef struct
{
  SfEdgeTree tree; /* its grid's input is the coverage */
  float *distances;
  int threshold; /* the first coverage that is inside */
  float sign;    /* of the inside */
  float horizon; /* greater distances are cut to it */
} SfNearestArgs;

/* The axes of a chord. */
typedef struct
{
  SfVector along; /* a unit vector */
  float half_length;
} SfAxes;

SF_INLINE SfAxes
sf_axes_of (SfChord chord)
{
  const SfVector half = { (float) chord.half.x, (float) chord.half.y };
  const float length = sqrtf (sf_dot (half, half));
  const SfAxes axes = { { half.x / length, half.y / length }, length };

  return axes;
}

/* Where a pixel lies along a chord and across it is the sum of one term for its column and one for
 * its row. Each takes the way from the chord's middle to the pixel. */
typedef struct
{
  float low; /* the pixel lies beside the chord if its row's term along it is between these */
  float high;
  float across;
} SfColumnTerm;

typedef struct
{
  float along;
  float across;
} SfRowTerm;

SF_INLINE SfColumnTerm
sf_column_term (SfAxes axes, int dx)
{
  const float along = (float) dx * axes.along.x;
  const SfColumnTerm term = { -axes.half_length - along, axes.half_length - along,
                              (float) dx * axes.along.y };

  return term;
}

SF_INLINE SfRowTerm
sf_row_term (SfAxes axes, int dy)
{
  const SfRowTerm term = { (float) dy * axes.along.y, (float) dy * axes.along.x };

  return term;
}

/* The square of the distance. */
SF_INLINE float
sf_square_to (SfColumnTerm column, SfRowTerm row)
{
  return sf_square (row.along - sf_clamp_float (row.along, column.low, column.high))
         + sf_square (row.across - column.across);
}

SF_INLINE int
sf_fine_center (int pixel)
{
  return pixel * SF_FINE_PIXEL + SF_SEGMENT_UNIT;
}

/* What a search starts from: a square that lies safely beyond the horizon. */
SF_INLINE float
sf_horizon_square (const SfNearestArgs *args)
{
  return sf_square ((1.001f * args->horizon + 1) * SF_FINE_PIXEL);
}

/* The reciprocal happens to be so precise that whole and half pixels come out exactly. */
SF_INLINE void
sf_store_distance (const SfNearestArgs *args, int x, int y, float square)
{
  const size_t index = sf_grid_index (&args->tree.grid, x, y);
  const float distance = sf_min_float (sqrtf (square) * (1.0f / SF_FINE_PIXEL), args->horizon);
  const bool is_inside = ((const uint16_t *) args->tree.grid.input)[index] >= args->threshold;

  args->distances[index] = (is_inside ? args->sign : -args->sign) * distance;
}

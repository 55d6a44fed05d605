/* Restores the tips of corners. Shared by C and CUDA.
 *
 * Near a corner, the pixels that give a segment its direction see both edges, so it comes out askew
 * or is missing. Three pixels away the segments are true. Two of those, one of each edge, are drawn
 * on until they meet. If that wedge covers the pixel and its neighbours as the art does, the pixel
 * takes its segment from the wedge.
 *
 *       . . . . . . .
 *       .           .
 *       .     /\    .      the ring around a pixel,
 *       .    /  \   .      and the wedge of its segments a and b
 *       .   /    \  .
 *       .  /      \ .
 *       . a . . . .b.
 */
#pragma once

#include "distance/segments.h"

#define SF_CORNER_RING 3
#define SF_RING_PLACES (8 * SF_CORNER_RING)

/* How far a wedge's coverage may be off the art's. A corner rounded by a radius of one pixel lacks
 * twice as much. */
#define SF_CORNER_MISFIT 0.1f

typedef struct
{
  SfGrid grid; /* of the segments as they were found */
  const uint16_t *coverage;
  uint32_t *segments;
} SfCornerArgs;

/* Positions are in pixels from the centre of the window. */
typedef struct
{
  SfVector start;
  SfVector run;
} SfPiece;

typedef struct
{
  SfVector tip;
  SfVector first; /* the directions of its arms */
  SfVector second;
} SfWedge;

typedef struct
{
  float from;
  float to;
} SfPortion;

/* The places of the ring take its four sides in turn. */
SF_INLINE int
sf_ring_x (int place)
{
  const int out = place & 2 ? SF_CORNER_RING : place / 4 - SF_CORNER_RING;

  return place & 1 ? out : -out;
}

SF_INLINE int
sf_ring_y (int place)
{
  return place & 2 ? -sf_ring_x (place ^ 2) : sf_ring_x (place ^ 2);
}

/* A segment on the ring. Longer ones rank higher, and one without a length below SF_RANK_UNIT. */
typedef struct
{
  int rank; /* its squared length in units of SF_RANK_UNIT, plus its place */
  uint32_t segment;
} SfRanked;

#define SF_RANK_UNIT 32

/* The longest segment that turns from `other` by 30 degrees or more, as all do from SF_NO_SEGMENT.
 */
SF_INLINE SfRanked
sf_longest_on_ring (SfWindow window, uint32_t other)
{
  const int other_x = sf_segment_run (other, 0);
  const int other_y = sf_segment_run (other, 1);
  SfRanked best = { 0, SF_NO_SEGMENT };

#ifdef __CUDACC__
#pragma unroll 4 /* or the whole ring stays in registers */
#else
  SF_UNROLL
#endif
  for (int place = 0; place < SF_RING_PLACES; place++)
    {
      const uint32_t segment = SF_AT (uint32_t, window, sf_ring_x (place), sf_ring_y (place));
      const int x = sf_segment_run (segment, 0);
      const int y = sf_segment_run (segment, 1);
      const int turns = 7 * sf_abs (x * other_y - y * other_x)
                        >= 4 * sf_abs (x * other_x + y * other_y);
      const int rank = -turns & ((x * x + y * y) * SF_RANK_UNIT + place);

      best.segment = rank > best.rank ? segment : best.segment;
      best.rank = sf_max (rank, best.rank);
    }

  return best;
}

SF_INLINE SfPiece
sf_ring_piece (SfRanked ranked)
{
  const uint32_t segment = ranked.segment;
  const int place = ranked.rank & (SF_RANK_UNIT - 1);
  const float unit = 1.0f / SF_SEGMENT_UNIT;
  const SfPiece piece = {
    { (float) sf_ring_x (place) - 0.5f + unit * (float) sf_segment_start (segment, 0),
      (float) sf_ring_y (place) - 0.5f + unit * (float) sf_segment_start (segment, 1) },
    { unit * (float) sf_segment_run (segment, 0), unit * (float) sf_segment_run (segment, 1) },
  };

  return piece;
}

/* Of parallel pieces, the result means nothing. */
SF_INLINE SfWedge
sf_wedge_of (SfPiece a, SfPiece b)
{
  const float share = sf_cross (sf_step (b.start, -1, a.start), b.run) / sf_cross (a.run, b.run);
  const SfVector tip = sf_step (a.start, share, a.run);
  const SfWedge wedge = { tip, sf_step (sf_step (a.start, 0.5f, a.run), -1, tip),
                          sf_step (sf_step (b.start, 0.5f, b.run), -1, tip) };

  return wedge;
}

/* The part of an interval where `value + t * rate` is not negative. */
SF_INLINE SfPortion
sf_narrow (SfPortion interval, float value, float rate)
{
  const int falls = rate < -1e-6f;
  const float zero = -value / (falls ? rate : sf_max_float (rate, 1e-6f));

  interval.to = sf_min_float (interval.to, falls ? zero : INFINITY);
  interval.from = sf_max_float (interval.from, falls ? -INFINITY : zero);

  return interval;
}

/* Within the pixel at (dx, dy): the sum of the signed triangles from the tip to those parts of the
 * pixel's sides that lie between the arms. */
SF_INLINE float
sf_wedge_area (SfWedge wedge, int dx, int dy)
{
  const float turn = sf_cross (wedge.first, wedge.second) > 0 ? 1.0f : -1.0f;
  SfVector ray = { (float) dx - 0.5f - wedge.tip.x, (float) dy - 0.5f - wedge.tip.y };
  float area = 0;

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    {
      const SfVector side = { (float) ((i == 0) - (i == 2)), (float) ((i == 1) - (i == 3)) };
      SfPortion part = { 0, 1 };

      part =
        sf_narrow (part, turn * sf_cross (wedge.first, ray), turn * sf_cross (wedge.first, side));
      part =
        sf_narrow (part, turn * sf_cross (ray, wedge.second), turn * sf_cross (side, wedge.second));
      area += sf_max_float (part.to - part.from, 0) * sf_cross (ray, side) / 2;
      ray = sf_step (ray, 1, side);
    }

  return area;
}

enum
{
  SF_FITS_SHAPE = 1,
  SF_FITS_NOTCH = 2, /* in the shape */
};

/* In which of those ways the wedge covers a pixel as the art does. */
SF_INLINE int
sf_wedge_fit (SfWedge wedge, int dx, int dy, float coverage)
{
  const float area = sf_wedge_area (wedge, dx, dy);

  return (fabsf (area - coverage) < SF_CORNER_MISFIT) * SF_FITS_SHAPE
         | (fabsf (1 - area - coverage) < SF_CORNER_MISFIT) * SF_FITS_NOTCH;
}

/* Along an axis, from a pixel to one of the eight around it. */
SF_INLINE int
sf_neighbor_offset (int neighbor, int axis)
{
  const int place = neighbor + (neighbor > 3);

  return (axis ? place / 3 : place % 3) - 1;
}

/* The pixel itself comes first, and rules out most. Its neighbours then fill a vector. */
SF_INLINE bool
sf_wedge_fits (const SfCornerArgs *args, SfWedge wedge, int x, int y)
{
  int fit = sf_wedge_fit (wedge, 0, 0,
                          (float) args->coverage[sf_grid_index (&args->grid, x, y)] / UINT16_MAX);
  float around[8];

  if (!fit)
    return false;

  SF_UNROLL
  for (int i = 0; i < 8; i++)
    around[i] = args->coverage[sf_border_index (&args->grid, x + sf_neighbor_offset (i, 0),
                                                y + sf_neighbor_offset (i, 1))];

  for (int i = 0; i < 8; i++)
    fit &= sf_wedge_fit (wedge, sf_neighbor_offset (i, 0), sf_neighbor_offset (i, 1),
                         around[i] / UINT16_MAX);

  return fit;
}

/* The part of an arm within the pixel. */
SF_INLINE SfPiece
sf_clip_arm (SfVector tip, SfVector arm)
{
  SfPortion part = { 0, 1 };

  part = sf_narrow (sf_narrow (part, 0.5f + tip.x, arm.x), 0.5f - tip.x, -arm.x);
  part = sf_narrow (sf_narrow (part, 0.5f + tip.y, arm.y), 0.5f - tip.y, -arm.y);

  const float length = sf_max_float (part.to - part.from, 0);
  const SfPiece piece = { sf_step (tip, part.from, arm), { length * arm.x, length * arm.y } };

  return piece;
}

SF_INLINE bool
sf_is_point (SfPiece piece)
{
  return sf_dot (piece.run, piece.run) < sf_square (SF_SHORTEST_SEGMENT);
}

/* How near a piece comes to the pixel's centre, squared; 1 for a mere point. */
SF_INLINE float
sf_piece_gap (SfPiece piece)
{
  if (sf_is_point (piece))
    return 1;

  const float foot = -sf_dot (piece.start, piece.run) / sf_dot (piece.run, piece.run);
  const SfVector nearest = sf_step (piece.start, sf_clamp_float (foot, 0, 1), piece.run);

  return sf_dot (nearest, nearest);
}

SF_INLINE uint32_t
sf_pack_piece (SfPiece piece)
{
  const SfVector end = sf_step (piece.start, 1, piece.run);

  return sf_is_point (piece)
           ? SF_NO_SEGMENT
           : sf_segment_byte (piece.start.x) | sf_segment_byte (piece.start.y) << 8
               | sf_segment_byte (end.x) << 16 | sf_segment_byte (end.y) << 24;
}

/* Whether two segments of the ring meet near the pixel, and in which wedge. */
SF_INLINE int
sf_find_wedge (SfWindow window, SfWedge *wedge)
{
  const SfRanked a = sf_longest_on_ring (window, SF_NO_SEGMENT);
  const SfRanked b = sf_longest_on_ring (window, a.segment);

  *wedge = sf_wedge_of (sf_ring_piece (a), sf_ring_piece (b));

  return (b.rank >= SF_RANK_UNIT)
         & (sf_dot (wedge->tip, wedge->tip) <= sf_square (SF_CORNER_RING - 1));
}

SF_INLINE uint32_t
sf_segment_from_wedge (const SfCornerArgs *args, SfWedge wedge, uint32_t found, int x, int y)
{
  if (!sf_wedge_fits (args, wedge, x, y))
    return found;

  /* A pixel holds only one arm, but the tip is an end of either. */
  const SfPiece first = sf_clip_arm (wedge.tip, wedge.first);
  const SfPiece second = sf_clip_arm (wedge.tip, wedge.second);

  return sf_pack_piece (sf_piece_gap (first) < sf_piece_gap (second) ? first : second);
}

/* A pixel with a segment, or a partial one beside it. SF_NO_SEGMENT has every bit set. But a
 * segment that repeats on both sides is not askew: it is part of an upright or a level edge. */
SF_INLINE int
sf_may_hold_corner (SfWindow window, uint16_t coverage)
{
  const uint32_t own = SF_AT (uint32_t, window, 0, 0);
  const uint32_t left = SF_AT (uint32_t, window, -1, 0);
  const uint32_t right = SF_AT (uint32_t, window, 1, 0);
  const uint32_t above = SF_AT (uint32_t, window, 0, -1);
  const uint32_t below = SF_AT (uint32_t, window, 0, 1);
  const int repeats = ((left == own) & (right == own)) | ((above == own) & (below == own));
  const int is_beside = (left & right & above & below) != SF_NO_SEGMENT;

  return ((own != SF_NO_SEGMENT) & !repeats)
         | ((own == SF_NO_SEGMENT) & is_beside & (coverage > 0) & (coverage < UINT16_MAX));
}

SF_INLINE void
sf_sharpen_corner (const SfCornerArgs *args, SfWindow window, int x, int y)
{
  const size_t index = sf_grid_index (&args->grid, x, y);
  const uint32_t found = SF_AT (uint32_t, window, 0, 0);
  SfWedge wedge;

  args->segments[index] = sf_may_hold_corner (window, args->coverage[index])
                              && sf_find_wedge (window, &wedge)
                            ? sf_segment_from_wedge (args, wedge, found, x, y)
                            : found;
}

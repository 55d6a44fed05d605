/* From a pixel's nearest site to its nearest point of the edge. Shared by C and CUDA.
 *
 * The transform compares the centres of the pixels that the edge runs through, which may be half a
 * pixel off it. So another edge may be nearer, if its sites serve a pixel nearby. And at a distance
 * d, the site may lie some sqrt(d) along the edge from the nearest point; strides that shrink walk
 * the most promising edge towards that.
 *
 * These are the parts of that walk. refine-pixel.h puts them together for one pixel, and
 * refine-tiles.h for many at a time.
 *
 * The walk can miss the nearest segment: on a page of text, by more than 0.01 px at one pixel
 * in 22.
 */
#pragma once

#include "core/coord.h"
#include "distance/segments.h"
#include "distance/sites.h"

/* How far beyond the horizon sites matter: they lie off the edge, and the neighbours' are tried
 * too. */
#define SF_REFINE_MARGIN 4

/* Up to this distance, one stride is enough. */
#define SF_REFINE_NEAR 22.0f

#define SF_NO_SQUARE 1e30f

/* A pixel starts from the best of its own site and those of four pixels this far off. */
#define SF_REFINE_HALO 2
#define SF_REFINE_STARTS 5

/* A move along the edge tries this many pixels. */
#define SF_REFINE_TRIES 3

/* The two strides, as shares of sf_walk_length(). */
#define SF_FIRST_STRIDE 0.6f
#define SF_SECOND_STRIDE 0.25f

typedef struct
{
  SfGrid band; /* the rows to refine */
  int top;
  SfGrid grid;
  const uint32_t *sites; /* of the band, with SF_REFINE_HALO more rows above it and below */
  const uint16_t *coverage;
  const uint32_t *segments;
  float *distances;
  int x_bits;
  int threshold; /* the first coverage that is inside */
  float sign;    /* of the inside */
  float far;
  float horizon; /* at most `far`: greater distances are cut to it */
} SfRefineArgs;

/* A pixel's segment, with all that does not depend on where it is seen from. */
typedef struct
{
  SfCoord place;
  SfCoord start; /* in the units of a segment's bytes, from the grid's corner */
  SfVector run;
  float divisor; /* of the foot of a perpendicular */
  float absence; /* SF_NO_SQUARE if the pixel has no segment, else 0 */
} SfSite;

/* The nearest segment so far. */
typedef struct
{
  float square; /* of its distance */
  SfCoord place;
  SfVector onwards; /* from its nearest point to that of its line */
} SfNearest;

/* The grid's sides where it wraps, else 0. */
typedef struct
{
  int x;
  int y;
} SfPeriod;

SF_INLINE SfPeriod
sf_period_of (const SfGrid *grid)
{
  const SfPeriod period = { (grid->border_x == SF_BORDER_WRAP) * grid->width,
                            (grid->border_y == SF_BORDER_WRAP) * grid->height };

  return period;
}

/* A position, or its copy one period off if that is nearer to `other`. */
SF_INLINE int
sf_copy_near (int position, int other, int period)
{
  const int twice = 2 * (other - position);

  return position + (twice > period ? period : 0) - (twice < -period ? period : 0);
}

SF_INLINE SfCoord
sf_place_within (const SfGrid *grid, SfPeriod period, int x, int y)
{
  const SfCoord place = { sf_clamp (sf_wrap_once (x, period.x), 0, grid->width - 1),
                          sf_clamp (sf_wrap_once (y, period.y), 0, grid->height - 1) };

  return place;
}

/* The reverse of sf_encode_site(). */
SF_INLINE SfCoord
sf_decode_site (const SfRefineArgs *args, SfPeriod period, uint32_t code)
{
  return sf_place_within (&args->grid, period, (int) (code & ((1u << args->x_bits) - 1)),
                          (int) (code >> args->x_bits));
}

SF_INLINE uint32_t
sf_place_index (const SfGrid *grid, SfCoord place)
{
  return (uint32_t) (place.y * grid->width + place.x);
}

/* Whether a pixel whose site is there lies beyond the horizon. A segment stays within its site. */
SF_INLINE int
sf_is_beyond_horizon (const SfRefineArgs *args, SfPeriod period, int x, int y, SfCoord site)
{
  const SfVector way = { (float) (site.x - sf_copy_near (x, site.x, period.x)),
                         (float) (site.y - sf_copy_near (y, site.y, period.y)) };

  return sf_dot (way, way) >= sf_square (args->horizon + 0.75f);
}

SF_INLINE SfSite
sf_site_of (SfCoord place, uint32_t segment)
{
  const SfVector run = { (float) sf_segment_run (segment, 0), (float) sf_segment_run (segment, 1) };
  const SfSite site = {
    place,
    { place.x * SF_SEGMENT_UNIT + sf_segment_start (segment, 0),
      place.y * SF_SEGMENT_UNIT + sf_segment_start (segment, 1) },
    run,
    -1e-3f - sf_dot (run, run),
    /* A product, since a choice here would keep GCC from vectorising. */
    (float) (segment == SF_NO_SEGMENT) * SF_NO_SQUARE,
  };

  return site;
}

/* Field by field, which vectorises. */
SF_INLINE SfNearest
sf_nearest_if (int condition, SfNearest a, SfNearest b)
{
  const SfNearest result = {
    condition ? a.square : b.square,
    { condition ? a.place.x : b.place.x, condition ? a.place.y : b.place.y },
    { condition ? a.onwards.x : b.onwards.x, condition ? a.onwards.y : b.onwards.y },
  };

  return result;
}

SF_INLINE SfCoord
sf_center_of (int x, int y)
{
  const SfCoord center = { x * SF_SEGMENT_UNIT + SF_SEGMENT_MIDDLE,
                           y * SF_SEGMENT_UNIT + SF_SEGMENT_MIDDLE };

  return center;
}

/* From the centre of a pixel, the short way round. */
SF_INLINE SfNearest
sf_measure_site (SfPeriod period, SfCoord center, SfSite site)
{
  const SfCoord to = sf_center_of (site.place.x, site.place.y);
  const SfVector start = {
    (float) (site.start.x - sf_copy_near (center.x, to.x, period.x * SF_SEGMENT_UNIT)),
    (float) (site.start.y - sf_copy_near (center.y, to.y, period.y * SF_SEGMENT_UNIT)),
  };
  const float foot = sf_dot (start, site.run) / site.divisor;
  const float share = sf_clamp_float (foot, 0, 1);
  const SfVector gap = sf_step (start, share, site.run);
  const float beyond = foot - share;
  const SfNearest measured = { sf_dot (gap, gap) + site.absence,
                               site.place,
                               { beyond * site.run.x, beyond * site.run.y } };

  return measured;
}

SF_INLINE SfNearest
sf_nearer (SfNearest tried, SfNearest nearest)
{
  return sf_nearest_if (tried.square < nearest.square, tried, nearest);
}

/* On a smooth edge, no site is sqrt(3 d) away from the nearest point. */
SF_INLINE int
sf_is_at_tip (SfNearest nearest)
{
  return sf_square (sf_dot (nearest.onwards, nearest.onwards))
         > sf_square (3 * SF_SEGMENT_UNIT) * nearest.square;
}

/* The square that a walk from a segment should end with. */
SF_INLINE float
sf_promise (SfNearest start)
{
  return start.square - (sf_is_at_tip (start) ? 0 : sf_dot (start.onwards, start.onwards));
}

/* From a pixel to the one whose site is its start number `i`. */
SF_INLINE SfCoord
sf_start_offset (int i)
{
  const SfCoord offset = { SF_REFINE_HALO * ((i == 1) - (i == 2)),
                           SF_REFINE_HALO * ((i == 3) - (i == 4)) };

  return offset;
}

/* The most promising of the sites. `*least` becomes the least square of any. */
SF_INLINE SfNearest
sf_choose_start (SfPeriod period, SfCoord center, const SfSite sites[SF_REFINE_STARTS],
                 float *least)
{
  SfNearest nearest = { SF_NO_SQUARE, { 0, 0 }, { 0, 0 } };
  float best_promise = SF_NO_SQUARE;

  *least = SF_NO_SQUARE;

  SF_UNROLL
  for (int i = 0; i < SF_REFINE_STARTS; i++)
    {
      const SfNearest start = sf_measure_site (period, center, sites[i]);
      const float promise = sf_promise (start);

      nearest = sf_nearest_if (promise < best_promise, start, nearest);
      best_promise = sf_min_float (promise, best_promise);
      *least = sf_min_float (start.square, *least);
    }

  return nearest;
}

/* About how far along the edge the nearest point may lie from a start: the root of the distance. */
SF_INLINE float
sf_walk_length (const SfRefineArgs *args, float square)
{
  return sqrtf (sf_min_float (sqrtf (square) / SF_SEGMENT_UNIT, args->far));
}

SF_INLINE int
sf_needs_second_stride (float walk_length)
{
  return walk_length > sqrtf (SF_REFINE_NEAR);
}

/* The pixels that a move tries. */
typedef struct
{
  SfCoord places[SF_REFINE_TRIES];
} SfMove;

/* To three pixels side by side, `stride` further along; at a tip, to the very next ones. */
SF_INLINE SfMove
sf_stride_along_edge (const SfGrid *grid, SfPeriod period, SfNearest from, float stride)
{
  const float size_x = fabsf (from.onwards.x);
  const float size_y = fabsf (from.onwards.y);
  const int level = size_x >= size_y;
  const float length = sf_is_at_tip (from) ? 1 : (float) (int) (stride + 1);
  const float scale = length / (sf_max_float (size_x, size_y) + 1e-20f);
  const int x = from.place.x + (int) (from.onwards.x * scale + 4096.5f) - 4096;
  const int y = from.place.y + (int) (from.onwards.y * scale + 4096.5f) - 4096;
  const SfMove move = { { sf_place_within (grid, period, x - (level ^ 1), y - level),
                          sf_place_within (grid, period, x, y),
                          sf_place_within (grid, period, x + (level ^ 1), y + level) } };

  return move;
}

/* To the three pixels that the edge may enter next. */
SF_INLINE SfMove
sf_step_along_edge (const SfGrid *grid, SfPeriod period, SfNearest from)
{
  const SfCoord next = sf_place_within (grid, period, from.place.x + (from.onwards.x < 0 ? -1 : 1),
                                        from.place.y + (from.onwards.y < 0 ? -1 : 1));
  const SfMove move = { { { next.x, from.place.y }, { from.place.x, next.y }, next } };

  return move;
}

SF_INLINE void
sf_store_distance (const SfRefineArgs *args, int x, int y, float square)
{
  const size_t index = sf_grid_index (&args->grid, x, y);
  const float distance = sf_min_float (sqrtf (square) / SF_SEGMENT_UNIT, args->horizon);

  args->distances[index] = args->coverage[index] >= args->threshold ? args->sign * distance
                                                                    : -args->sign * distance;
}

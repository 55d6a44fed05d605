/* Points along an edge, in order, with the shape on their right. */
#pragma once

#include <complex.h>

#include "core/inline.h"
#include "core/list.h"

/* x + iy, with y running down. A float could not place an edge on a long side. */
typedef double complex SfComplex;

typedef struct
{
  SfComplex place; /* in source pixels, the first of which has its centre at 0 */
  float slack;     /* how far off the true edge it may be */
  uint8_t heading; /* of the border between the two pixels that gave it, in quarter turns */
  bool is_exact;   /* the pixels across the edge run from full to empty, and so tell its place */
} SfEdgePoint;

typedef SF_LIST (SfEdgePoint) SfEdgePoints;

typedef struct
{
  SfEdgePoints points;
  bool is_closed; /* else it runs from border to border */
  bool is_hard;   /* without anti-aliasing */
  SfComplex lap;  /* what one round adds: 0, unless the chain runs around a tile */
} SfChain;

/* Any index of a closed chain will do. */
SF_INLINE const SfEdgePoint *
sf_chain_point (const SfChain *chain, int index)
{
  const int count = chain->points.count;

  return &chain->points
            .items[index >= 0 && index < count ? index : (index % count + count) % count];
}

SF_INLINE SfComplex
sf_chain_place (const SfChain *chain, int index)
{
  const int count = chain->points.count;
  const int laps = index >= 0 && index < count ? 0
                                               : (index < 0 ? index + 1 - count : index) / count;

  return chain->points.items[index - laps * count].place + (double) laps * chain->lap;
}

SF_INLINE double
sf_place_dot (SfComplex a, SfComplex b)
{
  return creal (a) * creal (b) + cimag (a) * cimag (b);
}

/* Positive if `b` points to the right of `a`. */
SF_INLINE double
sf_place_cross (SfComplex a, SfComplex b)
{
  return creal (a) * cimag (b) - cimag (a) * creal (b);
}

SF_INLINE double
sf_place_length (SfComplex step)
{
  return sqrt (sf_place_dot (step, step));
}

/* 0 stays 0. */
SF_INLINE SfComplex
sf_place_unit (SfComplex step)
{
  return step * (1 / (sf_place_length (step) + 1e-30));
}

/* In radians, positive to the right. */
SF_INLINE double
sf_place_turn (SfComplex from, SfComplex to)
{
  return atan2 (sf_place_cross (from, to), sf_place_dot (from, to));
}

/* Where two lines meet. Not finite if they are parallel. */
SF_INLINE SfComplex
sf_lines_meet (SfComplex a, SfComplex along_a, SfComplex b, SfComplex along_b)
{
  return a + along_a * (sf_place_cross (b - a, along_b) / sf_place_cross (along_a, along_b));
}

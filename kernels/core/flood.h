/* A breadth-first flood fill, over the pixels of a plane or the nodes of any graph. */
#pragma once

#include <limits.h>

#include "core/plane.h"

typedef struct
{
  size_t *members; /* the seeds, and then what has been reached; it has room for all */
  size_t count;

  /* Whether `to`, a neighbour of the member `from`, joins. It must say so at most once of each. */
  bool (*admit) (void *data, size_t from, size_t to);
  void *data;
} SfFlood;

SF_INLINE void
sf_flood_offer (SfFlood *flood, size_t from, size_t to)
{
  if (flood->admit (flood->data, from, to))
    flood->members[flood->count++] = to;
}

/* Calls sf_flood_offer() for each neighbour of a member. */
typedef void SfOfferFunc (SfFlood *flood, const void *graph, size_t member);

/* Spreads from the seeds, by at most so many steps. */
SF_INLINE void
sf_flood (SfFlood *flood, const void *graph, SfOfferFunc *offer, int steps)
{
  for (size_t done = 0; steps > 0 && done < flood->count; steps--)
    for (const size_t end = flood->count; done < end; done++)
      offer (flood, graph, flood->members[done]);
}

static inline void
sf_offer_pixels_around (SfFlood *flood, const void *graph, size_t pixel)
{
  const SfPlane *plane = graph;
  const int x = (int) (pixel % plane->width);
  const int y = (int) (pixel / plane->width);

  for (int row = sf_max (y - 1, 0); row <= sf_min (y + 1, plane->height - 1); row++)
    for (int column = sf_max (x - 1, 0); column <= sf_min (x + 1, plane->width - 1); column++)
      sf_flood_offer (flood, pixel, (size_t) row * plane->width + column);
}

/* Spreads as far as it can over a plane, in which a pixel has eight neighbours. */
SF_INLINE void
sf_flood_plane (SfFlood *flood, const SfPlane *plane)
{
  sf_flood (flood, plane, sf_offer_pixels_around, INT_MAX);
}

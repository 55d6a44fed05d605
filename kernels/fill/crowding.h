/* How often each part of the material is used. Shared by C and CUDA.
 *
 * Left alone, the search finds the one strip that continues itself best, and repeats it across the
 * hole. So a source costs more where many nodes have theirs already, as in Alexandre Kaspar, Boris
 * Neubert, Dani Lischinski, Mark Pauly and Johannes Kopf, "Self Tuning Texture Optimization", 2015.
 */
#pragma once

#include "fill/level.h"

enum
{
  SF_CROWD_SIDE = 4,                               /* of the squares in which sources are counted */
  SF_ONE_COPY = SF_CROWD_SIDE * SF_CROWD_SIDE / 4, /* the count of a square that is used once */

  /* Chosen as synthesis.c says. More would tear a horizon that has little material. */
  SF_COPY_COST = 40, /* in 256ths, for each further copy */
  SF_MOST_COPIES = 16,
};

typedef struct
{
  uint32_t *counts; /* NULL where they are not kept */
  int across;
} SfCrowds;

SF_INLINE uint32_t *
sf_crowd_at (const SfCrowds *crowds, SfCoord source)
{
  return &crowds->counts[source.y / SF_CROWD_SIDE * crowds->across + source.x / SF_CROWD_SIDE];
}

/* The factor on a source's cost, in 256ths. */
SF_INLINE int
sf_crowding (const SfCrowds *crowds, SfCoord source)
{
  const int count = crowds->counts ? (int) *sf_crowd_at (crowds, source) : 0;

  return 256
         + sf_clamp (count - SF_ONE_COPY, 0, SF_MOST_COPIES * SF_ONE_COPY) * SF_COPY_COST
             / SF_ONE_COPY;
}

typedef struct
{
  SfGrid grid;
  SfFillLevel level;
  SfCrowds crowds;
} SfFillCountArgs;

/* Unlike other bodies it writes to shared places, but a sum of integers is the same in any order. A
 * node that has not searched yet does not count. */
SF_INLINE void
sf_fill_count (const SfFillCountArgs *args, int x, int y)
{
  const SfFillLevel *level = &args->level;
  const int node = y * SF_LIST_WIDTH + x;
  SfCoord spot;

  if (!sf_find_target (level, node, &spot) || level->matches[node].trust == 0)
    return;

  uint32_t *count = sf_crowd_at (&args->crowds, sf_coord_add (spot, level->matches[node].offset));

#ifdef __CUDACC__
  atomicAdd (count, 1u);
#else
  __atomic_fetch_add (count, 1u, __ATOMIC_RELAXED);
#endif
}

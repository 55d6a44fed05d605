/* Strictly repeating patterns, such as tiles or a halftone.
 *
 * A patch cannot tell where in a large plain cell it lies, so the search leaves such a pattern a
 * pixel out here and there. If the surroundings of the hole repeat in two directions, the offsets
 * are therefore rounded to whole periods. Shared by C and CUDA.
 */
#pragma once

#include "fill/level.h"

/* Two periods; both are 0 if there is no such pattern. */
typedef struct
{
  SfCoord first;
  SfCoord second;
} SfLattice;

/* The nearest offset of whole periods that leads to a source; if none is near, the given one. */
SF_INLINE SfCoord
sf_lattice_round (SfLattice lattice, const SfFillLevel *level, SfCoord spot, SfCoord offset)
{
  const float cell = (float) sf_coord_cross (lattice.first, lattice.second);
  const int firsts = (int) floorf ((float) sf_coord_cross (offset, lattice.second) / cell + 0.5f);
  const int seconds = (int) floorf ((float) sf_coord_cross (lattice.first, offset) / cell + 0.5f);
  SfCoord best = offset;
  int least = INT32_MAX;

  for (int i = firsts - 2; i <= firsts + 2; i++)
    for (int j = seconds - 2; j <= seconds + 2; j++)
      {
        const SfCoord whole = sf_coord (i * lattice.first.x + j * lattice.second.x,
                                        i * lattice.first.y + j * lattice.second.y);
        const int distance = sf_abs (whole.x - offset.x) + sf_abs (whole.y - offset.y);

        if (distance < least && sf_level_has (level, sf_coord_add (spot, whole), SF_STATE_SOURCE))
          {
            best = whole;
            least = distance;
          }
      }

  return best;
}

#ifndef __CUDACC__
#include "fill/layout.h"

SfLattice sf_lattice_find (const SfPlane *guide, const SfFillLayout *layout);
#endif

/* The best warp of a crop to the target's shape, and what it costs, in the unit of crop.h. */
#pragma once

#include "reframe/framing.h"
#include "warp/scene-mesh.h"

typedef struct
{
  double cost;
  unsigned warnings; /* a set of SfWarning */
} SfStrain;

/* Leaves the warp in the scales of a mesh with about so many cells. The crop is by SfAxis. */
SfStrain sf_strain_minimize (SfSceneMesh *laid, const SfReframeTask *task, const SfInterval *crop,
                             int cell_count);

/* What any warp with this stretch costs at least. */
double sf_strain_floor (const SfReframeTask *task, double stretch);

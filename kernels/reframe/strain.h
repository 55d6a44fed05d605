/* The best warp of a crop to another shape, and what it costs, in the unit of crop.h. */
#pragma once

#include "warp/scene-mesh.h"

typedef struct
{
  SfRect crop;
  double stretch;  /* the mean scale of the width over that of the height */
  double rigidity; /* from 0 to 1 */
  int cell_count;  /* about so many make the mesh */
} SfWarpTask;

typedef struct
{
  double cost;
  unsigned warnings; /* a set of SfWarning */
} SfStrain;

/* Leaves the warp in the mesh's scales. */
SfStrain sf_strain_minimize (SfSceneMesh *laid, const SfScene *scene, const SfWarpTask *task);

/* What any warp with this stretch costs at least. */
double sf_strain_floor (double stretch);

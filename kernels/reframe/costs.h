/* What a crop or a warp costs, and what is wrong with it. The unit of a cost is the loss of all of
 * a picture's attention. */
#pragma once

#include "core/warning.h"
#include "reframe/framing.h"
#include "scene/scene.h"
#include "warp/scene-mesh.h"

/* It may stop counting once it has reached `bound`. */
double sf_crop_cost (const SfReframeTask *task, const SfRect *crop, double bound);

/* The interest of what the picture showed whole, and the crop shows in part. */
double sf_crop_clipping (const SfScene *scene, const SfRect *crop);

/* What a retoucher would object to in a crop, as a set of SfWarning. Head and shoulders, or less of
 * the scenery, are no flaws. */
unsigned sf_crop_warnings (const SfScene *scene, const SfRect *crop);

typedef struct
{
  double cost;
  unsigned warnings; /* a set of SfWarning */
} SfStrain;

/* Finds the best warp of a crop to the target's shape, and leaves it in the scales of a mesh with
 * about so many cells. The crop is by SfAxis. */
SfStrain sf_strain_minimize (SfSceneMesh *laid, const SfReframeTask *task, const SfInterval *crop,
                             int cell_count);

/* What any warp with this stretch costs at least. */
double sf_strain_floor (const SfReframeTask *task, double stretch);

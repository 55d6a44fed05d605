/* Solves both axes of a warp together, where solving each alone has strained the subject. */
#pragma once

#include "scene/scene.h"
#include "warp/spans.h"

/* Where the profiles of a warp strain figures or the subject, solves both axes together so that
 * those are scaled evenly. Otherwise it leaves the profiles as they are. `fixed` has, by SfAxis,
 * NULL or whether each column must keep its scale. Returns a set of SfWarning. */
unsigned sf_warp_solve_joint (SfProfile *profiles, const bool *const *fixed, const SfScene *scene,
                              double rigidity);

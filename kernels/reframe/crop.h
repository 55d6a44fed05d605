/* What a crop costs. The unit is about the loss of all of a picture's figures. */
#pragma once

#include "scene/scene.h"

/* It may stop counting once it has reached `bound`. */
double sf_crop_cost (const SfScene *scene, const SfRect *crop, double bound);

/* A set of SfWarning. */
unsigned sf_crop_warnings (const SfScene *scene, const SfRect *crop);

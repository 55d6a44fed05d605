/* What a crop costs. The unit is the loss of all of a picture's attention. */
#pragma once

#include "reframe/framing.h"

/* It may stop counting once it has reached `bound`. */
double sf_crop_cost (const SfReframeTask *task, const SfRect *crop, double bound);

/* The interest of what the picture showed whole, and the crop shows in part. */
double sf_crop_clipping (const SfScene *scene, const SfRect *crop);

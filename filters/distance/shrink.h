/* Downscales the art in step with its field. Nothing here calls GIMP. */
#pragma once

#include "distance/distance.h"
#include "filters/common/colors.h"

/* In place. The art has its padding already. */
SfStatus sf_shrink_art (SfPlane *art, const Babl *format, const SfDistanceParams *params,
                        const SfJob *job);

/* Puts the samples of a rendering in the channels of a pixel format. Nothing here calls GIMP. */
#pragma once

#include "filters/distance/paint-settings.h"

/* The samples that the engine should make for the format. */
SfQuantizer sf_quantizer_for (const SfPaint *paint);

/* `pixels` hold the art, unless the channel is grey. */
void sf_place_samples (SfPlane *pixels, const SfPlane *samples, const SfDistanceParams *params,
                       const SfPaint *paint, const SfJob *job);

/* From a picture to what a model takes. */
#pragma once

#include "core/plane.h"

/* Stretches 8-bit RGBA to fill two planes of one size. `input` gets three floats a pixel, from 0 to
 * 255, and `opacities` one, from 0 to 1. */
SfStatus sf_scale_for_model (const SfPlane *picture, SfPlane *input, SfPlane *opacities,
                             const SfJob *job);

/* The blurred extension of an indexed layer, whose pixels the map cannot mix. */
#pragma once

#include <babl/babl.h>

#include "retarget/retarget.h"

/* Blurs the colours of `source`, and dithers them to its palette in the added area of `result`.
 * `footprint` has a byte for each pixel of that, which is 0 in the added area. */
SfStatus sf_blur_indexed (const SfMap *map, const SfPlane *source, const Babl *format,
                          const SfPlane *footprint, SfPlane *result, SfJob *job);

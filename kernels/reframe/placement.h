/* Where a crop of a given size is best placed. */
#pragma once

#include "reframe/framing.h"

/* Finds the `crop` within `room` that costs least, and returns that cost; or infinity if none costs
 * less than `bound`. The arrays are by SfAxis. */
double sf_place_crop (SfInterval *crop, const SfReframeTask *task, const SfInterval *room,
                      const int *size, double bound);

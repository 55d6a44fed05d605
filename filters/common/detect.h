/* Has the model look at a filter's guide. */
#pragma once

#include <babl/babl.h>

#include "saliency/detections.h"

/* `guide` is in `format`. The last few answers are kept, so a dialog's previews and a batch's
 * shapes of one photograph share one run of the network. Threads may call at the same time. */
SfStatus sf_detect_cached (const SfPlane *guide, const Babl *format, SfDetections *detections,
                           const SfJob *job);

/* Has the model look at a filter's guide. Nothing here calls GIMP. */
#pragma once

#include <babl/babl.h>

#include "saliency/detections.h"

/* `guide` is in `format`. The last answer is kept for the life of the process, so a dialog's
 * previews and a batch's shapes of one photograph share one run of the network. One thread may call
 * at a time. */
SfStatus sf_detect_cached (const SfPlane *guide, const Babl *format, SfDetections *detections,
                           const SfJob *job);

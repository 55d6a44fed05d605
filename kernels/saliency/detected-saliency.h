/* Saliency from what the network has found. */
#pragma once

#include "saliency/detections.h"
#include "saliency/thumbnail.h"

/* Gives the thumbnail its figures, and a saliency that is the highest of subject, figure, face and
 * text. Both are 0 where the user has hinted at background. */
SfStatus sf_take_detected_saliency (SfThumbnail *thumbnail, const SfDetections *detections);

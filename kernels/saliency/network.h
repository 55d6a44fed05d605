/* Finds what detections.h lists, with a frozen DINOv2-small and small heads of our own.
 *
 * Maxime Oquab et al., "DINOv2: Learning Robust Visual Features without Supervision", 2023.
 *
 * The network runs on the CPU under every back end, and one machine gives the same bytes for any
 * number of threads.
 */
#pragma once

#include "inference/session.h"
#include "saliency/detections.h"

/* Makes `detections`, all of one size, for 8-bit sRGB with straight alpha, of any size.
 * Nothing is found where the picture is transparent. `network` is a session of SF_MODEL_SUBJECTS.
 * After a failure the planes are empty. */
SfStatus sf_network_detect (SfSession *network, const SfPlane *picture, SfDetections *detections,
                            const SfJob *job);

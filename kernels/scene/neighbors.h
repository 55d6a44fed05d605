/* Keeps the objects that the network has found out of a fill. The detections span `picture`, and
 * the roles cover `window` of it. */
#pragma once

#include "saliency/detections.h"

/* A fill does not copy from where a figure is more probable than this. It is low, since a stray
 * hand costs more than some lost material. */
#define SF_FAINTEST_FIGURE 0.15f

/* Takes objects out of the material, so that they are neither copied nor continued. One that a hole
 * lies on stays, as a face does under a blemish; and all do if there is hardly anything else. */
SfStatus sf_fill_spare_objects (SfPlane *roles, SfBox window, SfBox picture,
                                const SfDetections *detections, const SfJob *job);

/* Makes the detections forget what the holes have removed, but not what they lie on. */
SfStatus sf_fill_erase_detections (SfDetections *detections, const SfPlane *roles, SfBox window,
                                   SfBox picture, const SfJob *job);

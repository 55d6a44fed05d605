/* Framings that add canvas. They scale evenly, so nothing in the picture changes its shape. */
#pragma once

#include "reframe/framing.h"

/* Frames a picture by extension and even scaling, and if it may, by cutting off some of a
 * plain border. False if the sides that it needs cannot be extended. */
bool sf_extend_whole (SfFraming *framing, const SfReframeTask *task);

/* Places a crop, evenly scaled, as large as it fits. Both are by SfAxis. False likewise. */
bool sf_extend_crop (SfInterval *place, const SfInterval *crop, const SfReframeTask *task);

/* The same, whatever the sides are. */
void sf_fit_crop (SfInterval *place, const SfInterval *crop, const SfReframeTask *task);

/* What lies between the plain borders, and what is protected. */
SfInterval sf_content_of (const SfReframeTask *task, SfAxis axis);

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

/* Puts what stands on a plain ground in the middle, as large as the task's margin lets it be. False
 * if there is no margin, or no such ground. */
bool sf_center_product (SfFraming *framing, const SfReframeTask *task);

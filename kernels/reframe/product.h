/* The framing of a shop's catalogue: the product in the middle, with a margin around it. */
#pragma once

#include "reframe/framing.h"

/* Makes the product as large as the task's margin lets it be. False if there is no margin, or
 * nothing that stands on a plain or smooth ground. */
bool sf_center_product (SfFraming *framing, const SfReframeTask *task);

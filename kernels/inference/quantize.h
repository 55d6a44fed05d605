/* Rounds weights to 8 bits, in which a processor multiplies up to four times as fast. */
#pragma once

#include "core/plane.h"

/* Writes the transpose of a matrix of floats to `levels`, where a level stands for its multiple of
 * the row's entry in `scales`. The width must be even, and the height a multiple of 4.
 *
 * An x86 processor without VNNI multiplies two neighbouring levels by unsigned bytes, and saturates
 * their sum at 16 bits. So the scales keep each such pair's sum within 128, and every processor's
 * products are exact. The usual remedy, 7 bits for each, would round more coarsely. */
SfStatus sf_quantize (const SfPlane *matrix, int8_t *levels, float *scales);

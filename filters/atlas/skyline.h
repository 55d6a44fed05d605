/* Rectangles in a bin. The tallest go first, each as near the top as it can.
 *
 * This is the bottom-left skyline of Jukka Jylänki, "A Thousand Ways to Pack the Bin: A Practical
 * Approach to Two-Dimensional Rectangle Bin Packing", 2010. */
#pragma once

#include <glib.h>

#include "core/plane.h"

/* Sets the left and the top of each of `boxes`, which are sorted from the tallest down. The left is
 * -1 if the bin has no room for it. Returns the part of the bin that is used. */
SfBox sf_skyline_pack (SfBox *boxes, guint count, int width, int height);

/* Rectangles in a bin. The tallest go first, each as near the top as it can.
 *
 * This is the bottom-left skyline of Jukka Jylänki, "A Thousand Ways to Pack the Bin: A Practical
 * Approach to Two-Dimensional Rectangle Bin Packing", 2010. */
#pragma once

#include <glib.h>

#include "core/plane.h"

typedef struct
{
  SfBox box;
  int group;
  void *item; /* the caller's */
} SfPackedBox;

/* Sets the left and the top of each box, in their order. The left is -1 if the bin has no room for
 * it, or for another of the run that has its group. Only the first group is ever divided. Returns
 * the part of the bin that is used. */
SfBox sf_skyline_pack (SfPackedBox *boxes, guint count, int width, int height);

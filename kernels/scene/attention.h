/* Where a viewer looks. A frame is worth the attention that it holds, so one with nothing in it is
 * the worst, however little it cuts.
 *
 * Bongwon Suh, Haibin Ling, Benjamin B. Bederson and David W. Jacobs, "Automatic Thumbnail Cropping
 * and its Effectiveness", 2003.
 */
#pragma once

#include "scene/cells.h"

/* Gives the cells their `interest` and `attention`. `aspect` is the picture's width over its
 * height. */
void sf_attention_find (const SfCellGrid *grid, double aspect);

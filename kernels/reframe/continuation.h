/* Framings that add new content: which edges a fill can continue unseen, and how far. */
#pragma once

#include "reframe/framing.h"

/* What it costs to make up a crop's change of shape with new content, in the unit of costs.h. It is
 * infinite where that would show, unless the task insists. `crop` is by SfAxis. */
double sf_continuation_cost (const SfReframeTask *task, const SfInterval *crop);

/* Places the framing's crop, evenly scaled, as large as it fits, with new content beside it. */
void sf_continue_crop (SfFraming *framing, const SfReframeTask *task);

/* As sf_extend_whole(), with new content wherever the border is not plain. */
void sf_continue_whole (SfFraming *framing, const SfReframeTask *task);

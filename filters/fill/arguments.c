#include "filters/fill/fill.h"

#define SF_SETTINGS SfFillSettings

const SfArgument sf_fill_arguments[] = {
  { "target", N_ ("_Fill"),
    N_ ("What to fill: the selection, or all that is not opaque, such as the corners of a rotated "
        "picture"),
    SF_CHOICE (target, "selection", { "selection", N_ ("Selection") },
               { "transparency", N_ ("Transparency") }) },
  { "source-mask", N_ ("Source mask"), N_ ("Take material only from where this mask is bright"),
    SF_DRAWABLE (source_mask) },
  { "grow", N_ ("_Grow"),
    N_ ("Widen the hole by this many pixels first, so that no halo of the object stays"),
    SF_INTEGER (grow, 0, 200, 2), .slider_end = 32, .step = SF_STEP_ANALYSE },
  { "variation", N_ ("_Variation"),
    N_ ("Another number gives another result, and the same number the same"),
    SF_INTEGER (variation, 0, 9999, 0), .slider_end = 20, .step = SF_STEP_ANALYSE },
  { "output", N_ ("O_utput"), N_ ("Where the result goes. A new layer holds only the fill"),
    SF_CHOICE (output, "replace", { "replace", N_ ("This layer") },
               { "new-layer", N_ ("New layer") }),
    .step = SF_STEP_RENDER, .flags = SF_ARGUMENT_GIMP_ONLY },
  SF_BACKEND_ARGUMENT,
  { "mask", N_ ("Hole mask"), N_ ("Fill where this mask is bright, in place of the selection"),
    SF_DRAWABLE (mask), .applies = "target {selection}" },
  { "straight-mask", N_ ("Line mask"),
    N_ ("Continue the straight lines that are bright in this mask through the hole"),
    SF_DRAWABLE (straight_mask) },
  { "sample-merged", N_ ("Sample merged"),
    N_ ("Take material from all that shows, and put the fill on this layer, which may be empty"),
    SF_FLAG (sample_merged, false), .flags = SF_ARGUMENT_GIMP_ONLY },
  { NULL },
};

#include "filters/select/select.h"

#define SF_SETTINGS SfSnapSettings

const SfArgument sf_snap_arguments[] = {
  { "reach", N_ ("Re_ach"),
    N_ ("How far the outline may move, in pixels. 0 chooses by the picture's size. Raise it if "
        "your selection is very loose"),
    SF_REAL (params.reach, 0, 1000, 0), .slider_end = 128, .applies = "start {selection}",
    .step = SF_STEP_ANALYSE },
  { "smoothness", N_ ("Smooth_ness"),
    N_ ("Low values keep every detail of the outline. High values round it off"),
    SF_REAL (params.smoothness, 0, 100, SF_SNAP_USUAL_SMOOTHNESS), .step = SF_STEP_RENDER },
  { "track", N_ ("_Track through the layers above"),
    N_ ("Treat the layers above as the frames of an animation, follow the object through them, and "
        "save a channel for each"),
    SF_FLAG (track, false), .step = SF_STEP_RENDER },
  { "output", N_ ("O_utput"),
    N_ ("What to make. A cut-out is a new layer, whose soft pixels have lost the old background's "
        "color. That, a mask and a path leave the selection as it is"),
    SF_CHOICE (output, "selection", { "selection", N_ ("Selection") }, { "path", N_ ("Path") },
               { "field", N_ ("Selection and edge pull layer") },
               { "layer-mask", N_ ("Layer mask") }, { "cut-out", N_ ("Cut-out") }),
    .step = SF_STEP_RENDER },
  SF_BACKEND_ARGUMENT,
  { "start", N_ ("Start _with"),
    N_ (
      "What to snap: your rough selection, the picture's subject, or an object that you point at"),
    SF_CHOICE (start, "selection", { "selection", N_ ("Selection") }, { "subject", N_ ("Subject") },
               { "object", N_ ("Object") }) },
  { "include", N_ ("Points on the object"),
    N_ ("Pixels of the image, as in \"120,80 300,95\". Without any, the object is what the "
        "selection roughly surrounds"),
    SF_TEXT (include) },
  { "exclude", N_ ("Points off the object"), N_ ("Pixels of the image, written in the same way"),
    SF_TEXT (exclude) },
  { "edge", N_ ("_Edge"),
    N_ ("A soft edge finds hair, fur and blur by itself, and leaves crisp edges crisp"),
    SF_CHOICE (edge, "hard", { "hard", N_ ("Hard") }, { "soft", N_ ("Soft") }),
    .applies = "output {selection, field, layer-mask, cut-out}", .step = SF_STEP_RENDER },
  { "refine-mask", N_ ("Refine mask"),
    N_ ("Where this mask is bright, find out how much of each pixel belongs to the object"),
    SF_DRAWABLE (refine_mask) },
  { NULL },
};

const SfArgument sf_subject_arguments[] = { SF_BACKEND_ARGUMENT, { NULL } };

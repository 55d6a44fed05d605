/* The arguments of Content-Aware Resize. */
#pragma once

#include "filters/common/arguments.h"
#include "retarget/retarget.h"

/* Their order is part of a stored format: see parasite.c. */
typedef enum
{
  SF_MASK_PROTECT,
  SF_MASK_REMOVE,
  SF_MASK_STRAIGHT,
  SF_MASK_COUNT,
} SfMask;

typedef enum
{
  SF_DETECTOR_AUTO, /* the model, if it is installed */
  SF_DETECTOR_MODEL,
  SF_DETECTOR_COLOR,
} SfDetector;

typedef struct
{
  int width; /* 0 keeps the side */
  int height;
  SfRetargetParams params;
  void *masks[SF_MASK_COUNT]; /* GimpDrawable, or NULL */
  SfMark selection;
  bool all_layers;
  SfOutput output;
  bool seam_map;
  bool keep_masks;
  SfBackend backend;
  SfDetector detector;
  SfAnchor anchor;
  int source_width; /* of the picture that the dialog's size was chosen for; 0 before the first */
  int source_height;
  double focus[2]; /* by SfAxis, in shares of the source; negative for none */
  int variation;
  double margin;     /* in percent; negative for none */
  int source_digest; /* of the picture that the focus and the variation are for; or 0 */
} SfResizeSettings;

extern const SfArgument sf_resize_arguments[];

/* A call of Content-Aware Resize. */
#pragma once

#include "plugin/common/call.h"
#include "filters/resize/cache.h"
#include "ui/resize/scene.h"

/* The new pixels of one drawable. A group has none, and nor has an overlay. */
typedef struct
{
  GimpDrawable *source;
  SfPlane pixels;
  GeglRectangle bounds; /* from the area's corner */
  gboolean adds_alpha;
} SfResizedLayer;

typedef struct
{
  SfCall call;
  GimpLayer *layer;

  /* What was read. */
  GeglRectangle area;         /* that is resized: the layer, or with all layers the canvas */
  GeglRectangle layer_bounds; /* when it was read */
  SfPlane pixels;             /* the layer's, over the area */
  guint64 fingerprint;        /* of those; not for scripts */
  guint64 guide_fingerprint;  /* likewise, of the picture that guides */
  GPtrArray *overlays;        /* layers: see overlays.h */
  SfResizeScene scene;
  int painting_version; /* that the request's marks hold */

  SfResizeRequest request;
  SfResizeCache cache;

  /* What was computed. */
  SfMap *map;
  SfBox kept; /* the part of the area that the result shows */
  GArray *resized_layers;
  GArray *placed; /* an SfBox for each overlay */
  SfPlane seam_colors;
  SfStatus model_status; /* why the model was wanted but not used, or SF_OK */
} SfResizeCall;

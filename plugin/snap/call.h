/* A call of Snap Selection to Edges. Boxes are in the image's coordinates. */
#pragma once

#include "plugin/common/call.h"
#include "filters/select/cache.h"
#include "ui/snap/scene.h"

/* The result for one drawable. */
typedef struct
{
  GimpDrawable *drawable;
  SfBox box;
  SfPlane coverage;
  SfOutline curves; /* if a path is wanted */
} SfSnapShape;

typedef struct
{
  SfCall call;
  gboolean is_select_subject;
  SfSnapScene scene;
  SfSnapRequest request;
  SfSnapCache cache;

  /* What was computed. */
  GArray *shapes;
  GString *losses; /* a line for each frame in which a region was lost */
} SfSnapCall;

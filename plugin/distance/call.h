/* A call of Distance Field. */
#pragma once

#include "plugin/common/call.h"
#include "filters/distance/cache.h"
#include "ui/distance/scene.h"

typedef struct
{
  SfCall call;

  /* What was read. */
  GeglRectangle bounds; /* of the drawable */
  const Babl *format;
  bool had_selection;
  SfSource source;   /* where the shape came from; never automatic */
  bool equals_alpha; /* the coverage does, as after Alpha to Selection */
  SfDistanceScene scene;

  SfDistanceRequest request;
  SfDistanceCache cache;

  /* What was computed. */
  SfPlane result;
  const Babl *result_format;
  SfPlane selection;    /* to be put back, if it is the shape */
  GimpImage *new_image; /* until it has its layer */
} SfDistanceCall;

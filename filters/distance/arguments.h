/* The arguments of Distance Field, for the procedure and the live filter. */
#pragma once

#include "filters/common/arguments.h"
#include "filters/distance/paint-settings.h"

typedef enum
{
  SF_SOURCE_AUTO,
  SF_SOURCE_ALPHA,
  SF_SOURCE_LUMINANCE,
  SF_SOURCE_SELECTION,
} SfSource;

typedef enum
{
  SF_PRECISION_SAME,
  SF_PRECISION_U8,
  SF_PRECISION_U16,
  SF_PRECISION_FLOAT,
} SfPrecision;

typedef struct
{
  SfSource source;
  SfDistanceParams params;
  SfPaint paint; /* without the art, and the format of the result */
  SfOutput output;
  SfPrecision precision;
  SfBackend backend;
} SfDistanceSettings;

extern const SfArgument sf_distance_arguments[];

/* The live filter's work: from buffer to buffer, by the same steps as the procedure. */
#pragma once

#include "filters/distance/distance.h"
#include "plugin/common/settings.h"

/* What the operation makes of one input. */
typedef struct
{
  SfDistanceSettings settings; /* with an effect's reach in the padding */
  const Babl *art_format;
  const Babl *format; /* of the result */
  GeglRectangle input;
  GeglRectangle output;
  SfStatus status; /* whether the result is within the limits */
} SfLivePlan;

/* `format` is the input's, or NULL. */
SfLivePlan sf_live_plan (GObject *arguments, const Babl *format, const GeglRectangle *input);

/* Fills `plan->output`. After a failure, nothing is written. */
SfStatus sf_live_render (const SfLivePlan *plan, GeglBuffer *input, GeglBuffer *output);

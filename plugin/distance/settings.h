/* What follows from the arguments of Distance Field. Nothing here calls GIMP. */
#pragma once

#include <gegl.h>

#include "filters/distance/arguments.h"

/* From a procedure's config or an operation, for art of the format. */
SfDistanceSettings sf_distance_settings (GObject *source, const Babl *format);

/* Whether the shape is the layer's alpha or its luminance, where it is not the selection. */
SfSource sf_distance_layer_source (const SfDistanceSettings *settings, bool has_transparency);

/* Completes the settings, once it is known where the shape comes from, and whether its coverage
 * equals the layer's alpha. */
void sf_distance_adapt (SfDistanceSettings *settings, SfSource source, bool equals_alpha);

/* What the result asks of the layer that takes it, once the settings have their art. */
bool sf_distance_needs_rgb (const SfDistanceSettings *settings);
bool sf_distance_needs_alpha (const SfDistanceSettings *settings);

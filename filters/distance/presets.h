/* Settings of Distance Field for common jobs. Nothing here calls GIMP. */
#pragma once

#include "filters/common/presets.h"

extern const SfPreset sf_distance_presets[];

/* What says where the shape is, and where the result goes, stays. The rest of a procedure's
 * `config` becomes the preset's, or the default. */
void sf_distance_preset_apply (const SfPreset *preset, gpointer config);

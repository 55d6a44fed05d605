/* An atlas of an image's layers. */
#pragma once

#include <libgimp/gimp.h>

#include "batch/atlas/atlas.h"

/* Adds each visible layer, as it shows within its own bounds. The image is not changed. A line for
 * each sprite that a person should check is added to `warnings`. */
gboolean sf_atlas_add_layers (SfAtlas *atlas, GimpImage *image, GString *warnings, GError **error);

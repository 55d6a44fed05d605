/* Between a filter's settings and the properties of a procedure's config or of a GEGL operation. */
#pragma once

#include <gegl.h>

#include "filters/common/arguments.h"
#include "filters/common/colors.h"

SfSwatch sf_swatch_of (GeglColor *color);

/* Fills the field of each argument in the table. One that `source` lacks gets its default number.
 * Drawables are borrowed from `source`. */
void sf_settings_read (const SfArgument *table, GObject *source, void *settings);

/* Sets the config's properties to the settings, wherever those differ from the settings `before`.
 */
void sf_settings_write (const SfArgument *table, GObject *config, const void *before,
                        const void *settings);

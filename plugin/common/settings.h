/* From the properties of a procedure's config, or of a GEGL operation, to a filter's settings. */
#pragma once

#include <gegl.h>

#include "filters/common/arguments.h"

/* Fills the field of each argument in the table. One that `source` lacks gets its default number.
 * Colours come in the colour space of `format`, and drawables are borrowed from `source`. */
void sf_settings_read (const SfArgument *table, GObject *source, const Babl *format,
                       void *settings);

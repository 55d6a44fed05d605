/* Whether a command line asks for a font, and for which of its characters. */
#pragma once

#include "batch/items.h"

gboolean sf_is_font_file (const char *path);

/* The preset of a font for which none is given. NULL for icons. */
const char *sf_font_preset (const SfOptions *options);

/* The paths that were given to --chars-from. */
char **sf_chars_files (const SfOptions *options);

/* Sets the atlas's characters, from --chars and --chars-from together. */
gboolean sf_take_chars (SfOptions *options, GError **error);

/* Whether the inputs, an array of SfBatchItem, are one font or none, as the options expect. */
gboolean sf_check_font_inputs (const SfOptions *options, const GArray *items, GError **error);

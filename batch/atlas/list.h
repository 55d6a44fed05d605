/* From the files and folders that were named to the icons of an atlas. Nothing here calls GIMP. */
#pragma once

#include "batch/folders.h"

/* Returns an array of SfBatchItem, or NULL if the atlas must not be written. An item's name is that
 * of its sprite, and its output is the sheet. Earlier sheets and their indices are no icons. */
GArray *sf_atlas_list (const SfOptions *options, char **paths, GError **error);

/* Says that there is no atlas, as some icons have failed. Returns FALSE. */
gboolean sf_fail_incomplete (GError **error);

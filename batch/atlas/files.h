/* An atlas of files, for the command and for plug-in-seamfield-batch. */
#pragma once

#include "batch/atlas/atlas.h"
#include "batch/batch.h"
#include "batch/folders.h"

SfAtlas *sf_atlas_of_batch (const SfBatch *batch, GError **error);

/* Adds the icon of an item from sf_atlas_list(), and notes there how that went. An item without a
 * name has the atlas written instead. */
void sf_atlas_process (SfAtlas *atlas, SfBatchItem *item);

/* All in one go. Collects the paths of the two results, and of the files that should be checked. */
gboolean sf_atlas_run_batch (SfBatch *batch, char **files, GStrvBuilder *outputs,
                             GStrvBuilder *doubtful, GError **error);

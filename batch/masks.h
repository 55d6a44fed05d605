/* The mask files of a batch. */
#pragma once

#include "batch/batch.h"

/* Loads the masks of the input of that relative `name`, at the size of its `image`, and makes them
 * the filter's arguments. `documents` takes them, and must outlive the filter's run. `folder` is as
 * for sf_document_load(). */
gboolean sf_set_masks (const SfBatch *batch, const char *name, GimpImage *image, const char *folder,
                       GPtrArray *documents, GError **error);

/* Calls the filter of a batch for one image. */
#pragma once

#include "batch/batch.h"
#include "batch/folders.h"

/* Runs the batch's filter on what an image shows, for the item's shape. A resize keeps the layers,
 * which are frames if the image `is_animation`. Returns the image that holds the result, which may
 * be a new one. Sets the item's error, or its doubt unless an earlier page has. */
GimpImage *sf_batch_filter (const SfBatch *batch, SfBatchItem *item, GimpImage *image,
                            gboolean is_animation);

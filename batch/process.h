/* The work of a batch for one result. */
#pragma once

#include "batch/batch.h"
#include "batch/folders.h"

/* Loads, filters and saves one result, and notes in the item how that went. It writes the whole
 * output, or nothing. Of a result that is kept it only makes the thumbnails. */
void sf_batch_process (SfBatch *batch, SfBatchItem *item);

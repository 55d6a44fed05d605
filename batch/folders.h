/* From the files and folders that were named to the inputs of a batch. Nothing here calls GIMP. */
#pragma once

#include "batch/options.h"

/* One result, or an input that can have none. The results of one input follow each other. */
typedef struct
{
  char *input;
  char *name;  /* the input's path within the folder that was named, or else its last part */
  guint shape; /* its index among the options' */
  char *output;
  guint later; /* how many results are still to be made after this one */
  gboolean skipped;
  gboolean is_kept; /* it is skipped because an earlier run has written it */
  GError *error;    /* why it has not worked, or must not be tried */

  /* Each of these may be NULL. */
  char *doubt;         /* what a person should check in the result */
  char *advice;        /* on the model, which concerns the whole batch */
  char *thumbnails[2]; /* of the input and of the result, as PNG in Base64 */
} SfBatchItem;

void sf_batch_item_clear (SfBatchItem *item);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfBatchItem, sf_batch_item_clear)

/* Returns an array of SfBatchItem, one for each input and without outputs. A file in a folder is
 * skipped if it is no picture. Hidden files, contact sheets, and the batch's own masks and results
 * are not listed at all. */
GArray *sf_gather_inputs (const SfOptions *options, char **paths);

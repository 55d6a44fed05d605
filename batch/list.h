/* Where each file of a batch goes, and which ones must not go there. Nothing here calls GIMP. */
#pragma once

#include "batch/folders.h"

/* Returns an array of SfBatchItem, one for each input and shape. */
GArray *sf_batch_list (const SfOptions *options, char **paths);

/* Whether GIMP has anything to do for it. A result that is kept still goes on the contact sheet. */
gboolean sf_needs_work (const SfOptions *options, const SfBatchItem *item);

/* Whether it has failed just as the one before it, for the same input, and so need not be named. */
gboolean sf_repeats_failure (const GArray *list, guint index);

/* A heading and a line for each result that has a doubt; NULL if none has. */
char *sf_describe_doubts (const GArray *list);

/* Whether a result may take the place of a file that exists. If not, sets `error`, unless the
 * options say to skip it. */
gboolean sf_may_replace (const SfOptions *options, const char *output, GError **error);

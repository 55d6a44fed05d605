/* The list of a batch: its inputs, where the result of each goes, and how that has gone. */
#pragma once

#include "batch/options.h"
#include "batch/staging.h"

/* One result, or an input that can have none. The results of one input follow each other. */
typedef struct
{
  char *input;
  char *name;  /* the input's path within the folder that was named, or else its last part */
  guint shape; /* its index among the options' */
  char *output;
  gboolean skipped;
  gboolean is_kept; /* it is skipped because an earlier run has written it */
  GError *error;    /* why it has not worked, or must not be tried */

  int width; /* of the result, once it is made */
  int height;
  SfBox crop;  /* the part of the upright input that it shows */
  int sprites; /* of an atlas */

  /* Each of these may be NULL. The first three have a line for each entry. */
  char *warning;       /* what a person should check in the picture */
  char *notes;         /* what the file has lost, or gained */
  char *codes;         /* the fixed names of both kinds */
  char *advice;        /* on the model, which concerns the whole batch */
  char *thumbnails[2]; /* of the input and of the result; see sf_thumbnail_of() */

  SfStagingDir *staging; /* from when the result is begun until it is published */
} SfBatchItem;

void sf_batch_item_clear (SfBatchItem *item);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfBatchItem, sf_batch_item_clear)

GArray *sf_batch_items_new (void);

/* Adds a line to `lines`, which is the item's warning or its notes, and `code` to its codes. */
void sf_batch_item_add (SfBatchItem *item, char **lines, const char *code, const char *text);

/* Returns an array of SfBatchItem, one for each input and without outputs. A file in a folder is
 * skipped if it is no picture. Hidden files, contact sheets, and the batch's own masks and results
 * are not listed at all. */
GArray *sf_gather_inputs (const SfOptions *options, char **paths);

/* The same with one for each input and shape, and with outputs. */
GArray *sf_batch_list (const SfOptions *options, char **paths);

/* Whether there is anything to do for it. A result that is kept still goes on the contact sheet. */
gboolean sf_needs_work (const SfOptions *options, const SfBatchItem *item);

/* Whether a result may take the place of a file that exists. If not, sets `error`, unless the
 * options say to skip it. */
gboolean sf_may_replace (const SfOptions *options, const char *output, GError **error);

/* The journal tells which files a command has already replaced with --in-place, until that command
 * has once run to its end without a failure. It lies in the user's folder for state. */
gboolean sf_journal_note (const SfOptions *options, const char *output, GBytes *result,
                          GError **error);
gboolean sf_journal_has (const SfOptions *options, const char *output, GBytes *file);
void sf_journal_forget (const SfOptions *options, const char *output);

/* The contact sheet of a batch: a row for each input, on as many pages as that takes. Nothing here
 * calls GIMP. */
#pragma once

#include "batch/folders.h"

typedef struct
{
  const SfOptions *options;
  GPtrArray *rows; /* of the page that is not yet written; see sf_draw_contact_page() */
  int pages;       /* that are done */
  GError *error;   /* the first failure to write one */
} SfContactSheet;

/* Fails if a page would replace a file that it must not. If the options ask for no sheet, this and
 * the rest do nothing. */
gboolean sf_contact_sheet_begin (SfContactSheet *sheet, const SfOptions *options,
                                 const GArray *list, GError **error);

/* Call it for each item that is done. Its thumbnails are freed once its page is written. */
void sf_contact_sheet_add (SfContactSheet *sheet, SfBatchItem *item);

/* Writes the last page, and fails if any could not be written. */
gboolean sf_contact_sheet_finish (SfContactSheet *sheet, GError **error);

void sf_contact_sheet_clear (SfContactSheet *sheet);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfContactSheet, sf_contact_sheet_clear)

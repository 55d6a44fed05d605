/* The contact sheet of a batch: a row for each input, on as many pages as that takes. */
#pragma once

#include "batch/formats/page.h"
#include "batch/items.h"

#define SF_ROWS_PER_PAGE 20

/* Whether an item is the first of a row. */
gboolean sf_starts_contact_row (const SfBatchItem *item);

/* Fails if a page would replace a file that it must not. */
gboolean sf_check_contact_sheet (const SfOptions *options, const GArray *items, GError **error);

/* Each of the `rows` points to an input's first item. Its other shapes follow that. Pages count
 * from 0. */
gboolean sf_write_contact_page (const SfOptions *options, const GPtrArray *rows, int page,
                                GError **error);
SfPage *sf_draw_contact_page (const SfOptions *options, const GPtrArray *rows, GError **error);

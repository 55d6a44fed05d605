/* What a page of a contact sheet looks like. Nothing here calls GIMP. */
#pragma once

#include <gdk-pixbuf/gdk-pixbuf.h>

#include "batch/folders.h"

/* No thumbnail is larger. */
#define SF_THUMBNAIL_WIDTH 400
#define SF_THUMBNAIL_HEIGHT 260

/* Each of the `rows` points to an input's first SfBatchItem. Its other shapes follow that. */
GdkPixbuf *sf_draw_contact_page (const SfOptions *options, const GPtrArray *rows);

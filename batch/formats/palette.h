/* Palettes for pages that have none. */
#pragma once

#include "batch/formats/page.h"

/* Makes indices with alpha, and leaves an entry free if any pixel is transparent. `is_exact` tells
 * whether every colour has found its place. */
gboolean sf_page_make_indexed (SfPage *page, gboolean *is_exact, GError **error);

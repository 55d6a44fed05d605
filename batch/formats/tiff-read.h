/* Reading TIFF. */
#pragma once

#include <tiffio.h>

#include "batch/formats/codec.h"

/* As TIFFOpen(), but nothing is printed. */
TIFF *sf_tiff_open (const char *path, const char *mode);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)

/* See SfCodec. */
gboolean sf_tiff_inspect (const char *path, SfContents *contents, GError **error);
gboolean sf_tiff_keep_pages (const char *copy, const SfContents *contents, int first, int count,
                             GError **error);

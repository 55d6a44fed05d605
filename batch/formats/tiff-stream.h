/* Lets libtiff read and write in memory. */
#pragma once

#include <glib.h>
#include <tiffio.h>

typedef struct
{
  GBytes *input; /* one of these two */
  GString *output;
  guint64 position;
} SfTiffStream;

/* As TIFFOpen(), but nothing is printed. */
TIFF *sf_tiff_open (SfTiffStream *stream, const char *mode);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)

/* Lets libtiff read and write in memory. */
#pragma once

#include <glib.h>
#include <tiffio.h>

#include "batch/formats/cursor.h"

typedef struct
{
  GBytes *input; /* one of these two */
  GString *output;
  guint64 position;
} SfTiffStream;

/* As TIFFOpen(), but nothing is printed. */
TIFF *sf_tiff_open (SfTiffStream *stream, const char *mode);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (TIFF, TIFFClose)

/* What follows the last byte that a directory of the file points at. */
SfCursor sf_tiff_trailer (TIFF *tiff, GBytes *file);

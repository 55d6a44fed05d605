/* What a batch asks of GIMP, when it runs there. Only the main thread may call these. */
#pragma once

#include "batch/formats/format.h"
#include "filters/resize/resize.h"

typedef struct
{
  /* Adds the pages that a document shows. */
  SfReader *load;

  /* Resizes all layers and channels. It gives `result` the image, and a page of what that shows.
   * The mapping only tells of it, and has no map. */
  gboolean (*resize_layers) (const SfDocument *document, const SfResizeSettings *settings,
                             const SfSwatch *background, SfDocument *result,
                             SfResizeMapping *mapping, GError **error);

  /* Writes `image`, or without one the pages. It succeeds only if the file, read back, holds the
   * same; the colours of transparent pixels count if `hidden_too`. */
  gboolean (*export) (const SfFormat *format, const SfExport *export, GObject *image,
                      gboolean hidden_too, const char *path, GError **error);
} SfGimpServices;

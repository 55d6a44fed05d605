/* A file of a batch, as images in GIMP. */
#pragma once

#include "batch/formats/format.h"

typedef struct
{
  const char *path;
  const SfFormat *format;
  SfContents contents;

  /* One for each page. The frames of an animation are the layers of one image, and fill it. */
  GPtrArray *images;

  /* As the first image had them when it was loaded. */
  GimpColorProfile *profile; /* or NULL */
  GimpPrecision precision;
  char *comment;    /* or NULL */
  int jpeg_quality; /* or 0 */
} SfDocument;

/* Loads a whole file, upright, or fails. `folder` takes the copies that this may need. */
SfDocument *sf_document_load (const char *path, const char *folder, GError **error);

/* One with images of its own, that shares the `path`. */
SfDocument *sf_document_copy (const SfDocument *document);

void sf_document_free (SfDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfDocument, sf_document_free)

/* Gives each layer of its only image an image of its own. */
void sf_document_split (SfDocument *document);

/* Whether its image is made of layers, masks or channels that belong together. */
gboolean sf_document_is_layered (const SfDocument *document);

/* Runs GIMP's loader, and no more. */
GimpImage *sf_load_image (const SfFormat *format, const char *path, GError **error);

/* The Exif, XMP and IPTC that a result takes over from its input. Nothing is added. */
#pragma once

#include "batch/formats/exiv2.h"
#include "plugin/batch/document.h"

/* For a result of the size of `layer`. NULL if there is none. */
GExiv2Metadata *sf_metadata_for_result (const SfDocument *document, GimpLayer *layer);

/* The document's comment, or NULL if GIMP has only copied it out of the metadata. `metadata` may be
 * NULL. */
const char *sf_metadata_own_comment (const SfDocument *document, GExiv2Metadata *metadata);

/* Takes from an image what GIMP would write into a file. */
void sf_metadata_strip (GimpImage *image);

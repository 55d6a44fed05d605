/* GIMP's part in a batch: the formats that only it reads and writes, and images with layers. */
#pragma once

#include <libgimp/gimp.h>

#include "batch/services.h"

/* These are the members of SfGimpServices. */
SfReader sf_gimp_load;
gboolean sf_gimp_resize_layers (const SfDocument *document, const SfResizeSettings *settings,
                                const SfSwatch *background, SfDocument *result,
                                SfResizeMapping *mapping, GError **error);
gboolean sf_gimp_export (const SfFormat *format, const SfExport *export, GObject *image,
                         gboolean hidden_too, const char *path, GError **error);

/* Runs a loader of GIMP's, and no more. If that is NULL, it goes by the file's name. A copy
 * that the loader needs goes into `folder`, or into GIMP's temporary one if that is NULL. */
GimpImage *sf_load_image (const char *loader, const char *path, const char *folder, GError **error);

/* pages.c: between pages and images that no one else sees. */

/* Such an image is deleted when a variable of this type leaves its scope. */
typedef GimpImage SfScratchImage;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfScratchImage, gimp_image_delete)

/* The document takes the image. */
void sf_document_take_image (SfDocument *document, GimpImage *image);

/* Whether a layer on its own shows just its pixels. */
gboolean sf_layer_is_plain (GimpLayer *layer);

/* The layer whose pixels are just what the image shows, as with a JPEG or a PNG; else NULL. */
GimpLayer *sf_plain_layer (GimpImage *image);

SfPage *sf_page_of_layer (GimpLayer *layer, GError **error);

/* Of what the image shows. */
SfPage *sf_page_of_image (GimpImage *image, GError **error);

/* A new image with a layer for each page, from the lowest up. */
GimpImage *sf_image_of_pages (SfPage **pages, guint count);

/* metadata.c: between the metadata of a batch and GIMP's. */

/* Fills in what an image has of it. */
gboolean sf_metadata_of_image (GimpImage *image, SfMetadata *metadata, GError **error);

/* Replaces the image's. `folder` takes a file for a moment. */
gboolean sf_image_set_metadata (GimpImage *image, const SfMetadata *metadata, const char *folder,
                                GError **error);

/* Whether a parasite is neither metadata nor a setting of GIMP's, and so may be someone's work. */
gboolean sf_is_foreign_parasite (const char *name);

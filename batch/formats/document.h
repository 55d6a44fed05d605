/* The formats that a batch reads and writes with their own libraries.
 *
 * GIMP's loaders show a part of a damaged file as if it were the whole, and pass over what GIMP has
 * no place for. So a codec inspects the file first. GIMP's exporters do not notice a full disk, add
 * dates and paths, and cannot be told to keep everything. So a codec writes the result. */
#pragma once

#include <glib/gi18n.h>
#include <libgimp/gimp.h>

#include "filters/common/fail.h"

/* What a file holds, beyond what GIMP's loader tells. */
typedef struct
{
  int pages;      /* pictures that have nothing to do with each other; 0 counts as one */
  GArray *delays; /* of each frame in milliseconds, as int; NULL unless it is an animation */
  int plays;      /* how often the animation is shown; 0 for ever */
  int bits;       /* of a sample, if GIMP loads it with more; else 0 */

  gboolean is_lossless;      /* in a format that offers the choice */
  gboolean is_hdr;           /* its curve is PQ or HLG, which GIMP does not know */
  gboolean is_cmyk;          /* GIMP makes RGB of it */
  gboolean has_placed_pages; /* they are really layers, each at its own place */
  gboolean has_thumbnails;   /* among its pages, which GIMP would load as well */
  gboolean lacks_profile;    /* if the image has one, GIMP has made it up */
  gboolean lacks_resolution;

  GVariant *notes; /* whatever the codec wants to find again; or NULL */
} SfContents;

/* What is to be written. */
typedef struct
{
  GPtrArray *layers; /* the picture, or each page or frame */
  const SfContents *input;
  GVariant *notes;       /* the input's, if this codec has taken them */
  gboolean keeps_colors; /* the samples mean what they meant in the input */
  gboolean strips;       /* the notes' metadata is to be left out */
  int bits;              /* of a sample, at most */
  int quality;           /* from 1 to 100; 0 for lossless */

  /* Each of these may be NULL. */
  const char *comment;
  GExiv2Metadata *metadata;
} SfExport;

typedef struct
{
  /* Reads the file to its end, and fails if it is damaged or cannot be loaded faithfully. */
  gboolean (*inspect) (const char *path, SfContents *contents, GError **error);
  gboolean (*write) (const SfExport *export, const char *path, GError **error);

  /* The rest may be NULL. */

  /* Takes the place of GIMP's loader. */
  GimpImage *(*load) (const char *path, GError **error);
  /* Corrects the only layer that GIMP's loader has made. */
  gboolean (*mend) (const char *path, const SfContents *contents, GimpLayer *layer, GError **error);
  /* Removes from a copy of the file all pictures but `count` pages. */
  gboolean (*keep_pages) (const char *copy, const SfContents *contents, int first, int count,
                          GError **error);
} SfCodec;

extern const SfCodec sf_avif_codec;
extern const SfCodec sf_gif_codec;
extern const SfCodec sf_heic_codec;
extern const SfCodec sf_jpeg_codec;
extern const SfCodec sf_jxl_codec;
extern const SfCodec sf_png_codec;
extern const SfCodec sf_tiff_codec;
extern const SfCodec sf_webp_codec;

void sf_contents_clear (SfContents *contents);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfContents, sf_contents_clear)

/* A file's bytes, without a copy. */
GBytes *sf_map_file (const char *path, GError **error);

/* Some programs leave the profile of RGB in a file that they convert to CMYK. */
gboolean sf_is_cmyk_profile (const void *bytes, gsize size);

/* Each of these returns NULL if the export has none. */
GBytes *sf_export_exif (const SfExport *export);
GBytes *sf_export_xmp (const SfExport *export);

/* In milliseconds. */
int sf_export_delay (const SfExport *export, guint frame);

/* In pixels per inch. Returns FALSE if the input has stated none. */
gboolean sf_export_resolution (const SfExport *export, GimpLayer *layer, double *x, double *y);

/* These return FALSE. `detail` is a library's own text, or NULL. */
gboolean sf_fail_damaged (const char *detail, GError **error);
gboolean sf_fail_animated (GError **error);
gboolean sf_fail_unknown_inks (GError **error);
gboolean sf_fail_to_encode (const char *detail, GError **error);

/* A file of a batch, once it has been read, and what is to be written of it. */
#pragma once

#include <gio/gio.h>

#include "batch/formats/cursor.h"
#include "batch/formats/page.h"
#include "batch/metadata/metadata.h"
#include "filters/common/fail.h"

typedef struct SfFormat SfFormat;

/* What the caller of a reader has a say in. Each function may be NULL. */
typedef struct
{
  /* The least share of its width and height that an upright picture of that size may be read at. */
  double (*least_scale) (int width, int height, void *data);
  /* Waits until there is room for the work on a page of so many bytes. */
  void (*admit) (double bytes, void *data);
  void *data;
  int threads;
} SfReading;

typedef struct
{
  const char *path;
  GBytes *file;
  const SfFormat *format;
  SfReading reading;

  GPtrArray *pages; /* of SfPage; each frame of an animation shows all that is on the screen */
  gboolean is_animation;
  int plays; /* how often the animation is shown; 0 for ever */
  int width; /* of the upright first page, which may have been read at a reduced size */
  int height;
  gboolean is_reduced;
  gboolean is_turned;

  int bits;             /* of a sample, if the pages hold it in more; else 0 */
  int jpeg_quality;     /* or 0 */
  gboolean is_lossless; /* in a format that offers the choice */
  gboolean was_cmyk;

  /* A reader keeps the parts that it knows, and names every other part here. */
  SfMetadata metadata;
  GPtrArray *left_out;

  /* If GIMP has read it: the image, which the first page shows; and what it holds beyond that. */
  GObject *image;
  GDestroyNotify delete_image;
  GPtrArray *beyond_picture; /* the names of those parts; or NULL */
  GPtrArray *beyond_gimp;    /* of the parts of its layers that GIMP has no place for; or NULL */
  int promised_layers;       /* by its header */
  gboolean has_composite;    /* it stores what its layers show, as their own program drew it */
  gboolean is_premultiplied; /* and GIMP takes it for straight */
} SfDocument;

SfDocument *sf_document_new (void);
void sf_document_free (SfDocument *document);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfDocument, sf_document_free)

static inline SfPage *
sf_page_at (const GPtrArray *pages, guint index)
{
  return pages->pdata[index];
}

/* What a writer gets. The pages are its own to change, and have a depth that its format holds. */
typedef struct
{
  GPtrArray *pages;
  const SfMetadata *metadata;
  const SfDocument *input; /* or NULL */
  gboolean is_unchanged;   /* the input is of this format, and has just these pixels */
  int bits;                /* of a sample, at most */
  int quality;             /* from 1 to 100; 0 for lossless */
  gboolean matches_input;  /* the quality of the input, of this format, is wanted instead */
  gboolean strips;         /* so an image of GIMP's loses its parasites too */
  int threads;
} SfExport;

/* A reader takes the document's `file` to its end, and fails if that is damaged. */
typedef gboolean SfReader (SfDocument *document, GError **error);
typedef gboolean SfWriter (const SfExport *export, GString *file, GError **error);

SfReader sf_gif_read, sf_heif_read, sf_jpeg_read, sf_jxl_read, sf_png_read, sf_svg_read;
SfReader sf_tiff_read, sf_webp_read;
SfWriter sf_avif_write, sf_gif_write, sf_heic_write, sf_jpeg_write, sf_jxl_write, sf_png_write;
SfWriter sf_tiff_write, sf_webp_write;

/* An animated PNG, which sf_png_read() refuses, since it could not be written again. Any other file
 * states no frames. */
guint32 sf_apng_count_frames (GBytes *file);
SfReader sf_apng_read;

/* For the formats that GIMP loads, which makes up what a file that was cut short lacks, and passes
 * over what it has no place for. These add no page. */
SfReader sf_bmp_inspect, sf_exr_inspect, sf_ico_inspect, sf_pam_inspect, sf_pcx_inspect;
SfReader sf_pfm_inspect, sf_pnm_inspect, sf_psd_inspect, sf_qoi_inspect, sf_sgi_inspect;
SfReader sf_tga_inspect, sf_xcf_inspect;

/* A PSD's colour profile, which may be empty; and a copy of the file with another, or with none. */
SfCursor sf_psd_profile (GBytes *file);
GBytes *sf_psd_with_profile (GBytes *file, SfCursor profile);

/* Whether a TIFF's pages are really layers, each at its own place. */
gboolean sf_tiff_has_layers (GBytes *file);

/* The rest is for the readers and writers. */

/* Adds a page whose pixels are not yet set. Returns NULL if that is past a limit. */
SfPage *sf_document_add_page (SfDocument *document, gint64 width, gint64 height, SfSample sample,
                              int channels, GError **error);

/* Turns the pages from `first` on upright, which have an orientation of Exif. */
gboolean sf_document_turn (SfDocument *document, guint first, int orientation, GError **error);

/* Names what follows the end of the picture, unless that is padding. */
void sf_document_note_trailer (SfDocument *document, SfCursor trailer);

/* Makes RGB of a page whose four channels are the amounts of ink. */
gboolean sf_document_convert_inks (SfDocument *document, SfPage *page, const void *profile,
                                   gsize size, GError **error);

/* These return FALSE. `detail` is a library's own text, or NULL. */
gboolean sf_fail_damaged (const char *detail, GError **error);
gboolean sf_fail_animated (GError **error);
gboolean sf_fail_unknown_inks (GError **error);
gboolean sf_fail_to_encode (const char *detail, GError **error);

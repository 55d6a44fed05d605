/* JPEG, by libjpeg. */
#include <math.h>
#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

#include "batch/formats/document.h"

/* What the segments start with. */
#define EXIF_NAME "Exif\0\0"
#define XMP_NAME "http://ns.adobe.com/xap/1.0/\0"
#define EXTENSION_NAME "http://ns.adobe.com/xmp/extension/\0"
#define RESOURCES_NAME "Photoshop 3.0\0"

enum
{
  APP1 = JPEG_APP0 + 1,
  APP13 = JPEG_APP0 + 13,
  LONGEST_SEGMENT = 65533,
  DUCKY_QUALITY_SIZE = 10,
  DIGEST_LENGTH = 32, /* of an extension of XMP, which its whole length and an offset follow */
};

typedef struct
{
  struct jpeg_error_mgr manager;
  jmp_buf escape;
  char message[JMSG_LENGTH_MAX];
} Errors;

static void
jump_with_message (j_common_ptr jpeg)
{
  Errors *errors = (Errors *) jpeg->err;

  errors->manager.format_message (jpeg, errors->message);
  longjmp (errors->escape, 1);
}

/* The library only warns when it makes up pixels. */
static void
judge_warning (j_common_ptr jpeg, G_GNUC_UNUSED int level)
{
  const int code = jpeg->err->msg_code;

  if (code == JWRN_JPEG_EOF || code == JWRN_HIT_MARKER || code == JWRN_MUST_RESYNC
      || code == JWRN_HUFF_BAD_CODE)
    jump_with_message (jpeg);
}

static struct jpeg_error_mgr *
catch_errors (Errors *errors)
{
  jpeg_std_error (&errors->manager);
  errors->manager.error_exit = jump_with_message;
  errors->manager.emit_message = judge_warning;

  return &errors->manager;
}

static void
extend (GBytes **bytes, SfCursor more)
{
  GByteArray *array = *bytes ? g_bytes_unref_to_array (*bytes) : g_byte_array_new ();

  *bytes = g_byte_array_free_to_bytes (g_byte_array_append (array, more.next, (guint) more.left));
}

/* These say how the pixels are stored, or hold a thumbnail, or point past the end of the file.
 * Photoshop's "Ducky" may have a caption and a copyright after its quality. */
static gboolean
is_about_storage (SfCursor data)
{
  if (SF_CURSOR_SKIP (&data, "Ducky"))
    return data.left <= DUCKY_QUALITY_SIZE;

  return SF_CURSOR_SKIP (&data, "JFIF\0") || SF_CURSOR_SKIP (&data, "JFXX\0")
         || SF_CURSOR_SKIP (&data, "ICC_PROFILE\0") || SF_CURSOR_SKIP (&data, "Adobe")
         || SF_CURSOR_SKIP (&data, "MPF\0") || SF_CURSOR_SKIP (&data, "AROT\0")
         || SF_CURSOR_SKIP (&data, "urn:iso:std:iso:ts:21496");
}

/* Null bytes may pad a text, but not interrupt it. */
static gboolean
is_text (SfCursor data)
{
  while (data.left > 0 && data.next[data.left - 1] == 0)
    data.left--;

  return data.left == 0 || !memchr (data.next, 0, data.left);
}

static void
take_segment (SfMetadata *metadata, int marker, SfCursor data)
{
  if (marker == JPEG_COM && !is_text (data))
    sf_leave_out (&metadata->left_out, _ ("the comment"));
  else if (marker == JPEG_COM)
    {
      g_autofree char *earlier = metadata->comment;
      g_autofree char *text = g_strndup ((const char *) data.next, data.left);

      metadata->comment = earlier ? g_strjoin ("\n", earlier, text, NULL) : g_strdup (text);
    }
  else if (marker == APP1 && !metadata->exif && SF_CURSOR_SKIP (&data, EXIF_NAME))
    metadata->exif = sf_cursor_bytes (data);
  else if (marker == APP1 && SF_CURSOR_SKIP (&data, XMP_NAME))
    extend (&metadata->xmp, data);
  else if (marker == APP13 && SF_CURSOR_SKIP (&data, RESOURCES_NAME))
    extend (&metadata->resources, data);
  else if (!SF_CURSOR_SKIP (&data, EXTENSION_NAME) && !is_about_storage (data))
    {
      g_autofree char *name = g_strdup_printf (_ ("a segment APP%d"), marker - JPEG_APP0);

      sf_leave_out (&metadata->left_out, name);
    }
}

static SfCursor
cursor_of_segment (jpeg_saved_marker_ptr segment)
{
  return (SfCursor) { segment->data, .left = segment->data_length };
}

/* Its pieces may come in any order. */
static void
take_xmp_extension (jpeg_saved_marker_ptr segments, SfMetadata *metadata)
{
  for (guint64 done = 0, before = 1; done != before;)
    {
      before = done;
      for (jpeg_saved_marker_ptr segment = segments; segment; segment = segment->next)
        {
          SfCursor data = cursor_of_segment (segment);

          if (SF_CURSOR_SKIP (&data, EXTENSION_NAME)
              && sf_cursor_number_at (data, DIGEST_LENGTH + 4, 4) == done)
            {
              data = sf_cursor_at (data, DIGEST_LENGTH + 8);
              extend (&metadata->xmp, data);
              done += data.left;
            }
        }
    }
}

/* The setting of libjpeg whose table for brightness has the same sum. */
static int
estimate_quality (const JQUANT_TBL *table)
{
  const double standard_sum = 3688; /* of table K.1 in ITU-T T.81, which is quality 50 */
  double sum = 0;

  for (int i = 0; table && i < DCTSIZE2; i++)
    sum += table->quantval[i];

  return !table                ? 0
         : sum <= DCTSIZE2     ? 100
         : sum <= standard_sum ? (int) lround (100 - 50 * sum / standard_sum)
                               : (int) lround (50 * standard_sum / sum);
}

static void
read_header (struct jpeg_decompress_struct *jpeg, GBytes *file)
{
  jpeg_create_decompress (jpeg);
  jpeg_mem_src (jpeg, g_bytes_get_data (file, NULL), g_bytes_get_size (file));
  jpeg_save_markers (jpeg, JPEG_COM, LONGEST_SEGMENT);
  for (int marker = JPEG_APP0; marker < JPEG_APP0 + 16; marker++)
    jpeg_save_markers (jpeg, marker, LONGEST_SEGMENT);
  jpeg_read_header (jpeg, TRUE);
}

/* The library can decode at so many eighths of the size. At one or two it averages pixels, and so
 * does the filter where it shrinks by more than a quarter. Both together would soften the result,
 * unless far more pixels are left than it needs. */
static unsigned
choose_eighths (double least)
{
  unsigned eighths = (unsigned) CLAMP (ceil (8 * least), 1, 8);

  while (eighths <= 2 && eighths > 8 * least * 1.25 && eighths < 8 * least * 3)
    eighths++;

  return eighths <= 6 ? eighths : 8;
}

static void
choose_scale (struct jpeg_decompress_struct *jpeg, SfDocument *document)
{
  const SfReading *reading = &document->reading;
  const gboolean swaps = sf_exif_orientation (document->metadata.exif) >= 5;

  document->width = (int) (swaps ? jpeg->image_height : jpeg->image_width);
  document->height = (int) (swaps ? jpeg->image_width : jpeg->image_height);

  const double least = reading->least_scale
                         ? reading->least_scale (document->width, document->height, reading->data)
                         : 1;

  jpeg->scale_num = choose_eighths (least);
  jpeg->scale_denom = 8;
  document->is_reduced = jpeg->scale_num < 8;
  jpeg_calc_output_dimensions (jpeg);
}

/* The stored numbers say how much each ink leaves uncovered. Without a profile, browsers multiply
 * them. */
static gboolean
convert_inks (SfDocument *document, SfPage *page, const void *profile, gsize size, GError **error)
{
  guint8 (*pixels)[4] = page->pixels.pixels;
  SfColors inks = { 0 };
  const gboolean has_profile = sf_colors_take_profile (&inks, profile, size, 4);

  sf_colors_clear (&inks);
  for (size_t i = 0; i < sf_plane_area (&page->pixels); i++)
    for (int ink = 0; ink < 4; ink++)
      pixels[i][ink] = has_profile ? 255 - pixels[i][ink]
                                   : (pixels[i][ink] * pixels[i][3] + 127) / 255;

  document->was_cmyk = TRUE;

  return has_profile ? sf_document_convert_inks (document, page, profile, size, error)
                     : sf_page_convert (page, SF_SAMPLE_U8, 3, error);
}

static gboolean
describe_page (struct jpeg_decompress_struct *jpeg, SfDocument *document, SfPage *page,
               GError **error)
{
  static const double adobe_rgb[] = { 0.3127, 0.3290, 0.64, 0.33, 0.21, 0.71, 0.15, 0.06 };
  static const double inch_by_unit[] = { 0, 1, 2.54 };
  const double inch = jpeg->density_unit <= 2 ? inch_by_unit[jpeg->density_unit] : 0;
  JOCTET *profile = NULL;
  unsigned size = 0;
  gboolean fine = TRUE;

  page->resolution[0] = jpeg->X_density * inch;
  page->resolution[1] = jpeg->Y_density * inch;
  jpeg_read_icc_profile (jpeg, &profile, &size);

  if (page->channels == 4)
    fine = convert_inks (document, page, profile, size, error);
  else if (!sf_colors_take_profile (&page->colors, profile, size, page->channels)
           && page->channels == 3 && sf_exif_says_adobe_rgb (document->metadata.exif))
    sf_colors_take_gamma (&page->colors, adobe_rgb, 563 / 256.0, 3);
  free (profile);

  return fine;
}

static gboolean
decode (struct jpeg_decompress_struct *jpeg, SfDocument *document, GError **error)
{
  if (setjmp (((Errors *) jpeg->err)->escape))
    return sf_fail_damaged (((Errors *) jpeg->err)->message, error);

  read_header (jpeg, document->file);
  for (jpeg_saved_marker_ptr segment = jpeg->marker_list; segment; segment = segment->next)
    take_segment (&document->metadata, segment->marker, cursor_of_segment (segment));
  take_xmp_extension (jpeg->marker_list, &document->metadata);
  document->jpeg_quality = estimate_quality (jpeg->quant_tbl_ptrs[0]);
  choose_scale (jpeg, document);

  if (jpeg->out_color_space == JCS_UNKNOWN)
    return sf_fail_damaged (NULL, error);

  SfPage *page = sf_document_add_page (document, jpeg->output_width, jpeg->output_height,
                                       SF_SAMPLE_U8, jpeg->output_components, error);

  if (!page)
    return FALSE;

  jpeg_start_decompress (jpeg);
  while (jpeg->output_scanline < jpeg->output_height)
    jpeg_read_scanlines (jpeg,
                         &(JSAMPROW) { sf_plane_row (&page->pixels, (int) jpeg->output_scanline) },
                         1);
  if (!describe_page (jpeg, document, page, error))
    return FALSE;

  jpeg_finish_decompress (jpeg);
  sf_document_note_trailer (document, (SfCursor) { jpeg->src->next_input_byte,
                                                   .left = jpeg->src->bytes_in_buffer });

  return sf_document_turn (document, 0, sf_exif_orientation (document->metadata.exif), error);
}

gboolean
sf_jpeg_read (SfDocument *document, GError **error)
{
  Errors errors = { 0 };
  struct jpeg_decompress_struct jpeg = { .err = catch_errors (&errors) };
  const gboolean fine = decode (&jpeg, document, error);

  jpeg_destroy_decompress (&jpeg);

  return fine;
}

/* Adds as many segments as the contents take, each after a copy of the `name`. With `numbers`, each
 * also tells the whole length and its own offset. */
static void
add_segments (GString *file, int marker, SfCursor name, GBytes *contents, gboolean numbers)
{
  const gsize header = name.left + (numbers ? 8 : 0);
  const gsize total = contents ? g_bytes_get_size (contents) : 0;

  for (gsize done = 0, size; done < total; done += size)
    {
      size = MIN (total - done, LONGEST_SEGMENT - header);
      sf_append_big_endian (file, 0xff00 | marker, 2);
      sf_append_big_endian (file, 2 + header + size, 2);
      g_string_append_len (file, (const char *) name.next, (gssize) name.left);
      sf_append_big_endian (file, (guint64) total << 32 | done, numbers ? 8 : 0);
      g_string_append_len (file, (const char *) g_bytes_get_data (contents, NULL) + done,
                           (gssize) size);
    }
}

#define NAME(literal) ((SfCursor) { (const guint8 *) (literal), .left = sizeof (literal) - 1 })

static void
add_xmp (GString *file, GBytes *xmp)
{
  const gsize limit = LONGEST_SEGMENT - NAME (XMP_NAME).left;
  g_autoptr (GBytes) standard = NULL;
  g_autoptr (GBytes) extension = NULL;

  if (xmp && g_bytes_get_size (xmp) > limit)
    sf_xmp_divide (xmp, limit, &standard, &extension);

  add_segments (file, APP1, NAME (XMP_NAME), standard ? standard : xmp, FALSE);
  if (!extension)
    return;

  g_autofree char *digest = g_compute_checksum_for_bytes (G_CHECKSUM_MD5, extension);
  g_autoptr (GString) name = g_string_new_len (EXTENSION_NAME, sizeof EXTENSION_NAME - 1);

  for (const char *digit = digest; *digit; digit++)
    g_string_append_c (name, g_ascii_toupper (*digit));
  add_segments (file, APP1, (SfCursor) { (guint8 *) name->str, .left = name->len }, extension,
                TRUE);
}

/* The metadata goes after the start marker and the library's JFIF segment, if there is one. */
static void
add_with_metadata (GString *file, SfCursor encoded, const SfMetadata *metadata)
{
  const gboolean has_jfif = sf_cursor_number_at (encoded, 2, 2) == (0xff00 | JPEG_APP0);
  const SfCursor start =
    sf_cursor_take (&encoded, has_jfif ? 4 + sf_cursor_number_at (encoded, 4, 2) : 2);
  g_autoptr (GBytes) resources = sf_resources_with_iptc (metadata);
  g_autoptr (GBytes) comment =
    metadata->comment ? g_bytes_new_static (metadata->comment, strlen (metadata->comment)) : NULL;

  g_string_append_len (file, (const char *) start.next, (gssize) start.left);
  add_segments (file, APP1, NAME (EXIF_NAME), metadata->exif, FALSE);
  add_xmp (file, metadata->xmp);
  add_segments (file, APP13, NAME (RESOURCES_NAME), resources, FALSE);
  add_segments (file, JPEG_COM, NAME (""), comment, FALSE);
  g_string_append_len (file, (const char *) encoded.next, (gssize) encoded.left);
}

/* The colour keeps its full resolution, as in GIMP's export dialog. A progressive file would be a
 * twentieth smaller, but takes several times as long to write. */
static void
set_parameters (struct jpeg_compress_struct *jpeg, const SfPage *page, int quality)
{
  jpeg->image_width = page->pixels.width;
  jpeg->image_height = page->pixels.height;
  jpeg->input_components = page->channels;
  jpeg->in_color_space = page->channels == 3 ? JCS_RGB : JCS_GRAYSCALE;
  jpeg_set_defaults (jpeg);
  jpeg_set_quality (jpeg, quality, TRUE);
  jpeg->comp_info[0].h_samp_factor = 1;
  jpeg->comp_info[0].v_samp_factor = 1;

  if (page->resolution[0] > 0 && page->resolution[1] > 0)
    {
      jpeg->density_unit = 1; /* per inch */
      jpeg->X_density = CLAMP (lround (page->resolution[0]), 1, G_MAXUINT16);
      jpeg->Y_density = CLAMP (lround (page->resolution[1]), 1, G_MAXUINT16);
    }
}

/* Pixels that have not changed are copied as the coefficients that they were stored as. */
static gboolean
encode (struct jpeg_compress_struct *jpeg, struct jpeg_decompress_struct *original,
        const SfExport *export, unsigned char **bytes, unsigned long *size)
{
  const SfPage *page = sf_page_at (export->pages, 0);

  if (setjmp (((Errors *) jpeg->err)->escape))
    return FALSE;

  jpeg_create_compress (jpeg);
  jpeg_mem_dest (jpeg, bytes, size);
  if (export->is_unchanged)
    {
      read_header (original, export->input->file);
      jpeg_copy_critical_parameters (original, jpeg);
      jpeg->optimize_coding = TRUE;
      jpeg_write_coefficients (jpeg, jpeg_read_coefficients (original));
    }
  else
    {
      set_parameters (jpeg, page, export->quality);
      jpeg->optimize_coding = TRUE;
      jpeg_start_compress (jpeg, TRUE);
    }

  if (page->colors.profile)
    jpeg_write_icc_profile (jpeg, g_bytes_get_data (page->colors.profile, NULL),
                            (unsigned) g_bytes_get_size (page->colors.profile));
  for (int y = 0; !export->is_unchanged && y < page->pixels.height; y++)
    jpeg_write_scanlines (jpeg, &(JSAMPROW) { sf_plane_row (&page->pixels, y) }, 1);
  jpeg_finish_compress (jpeg);

  return TRUE;
}

gboolean
sf_jpeg_write (const SfExport *export, GString *file, GError **error)
{
  SfPage *page = sf_page_at (export->pages, 0);
  Errors errors = { 0 };
  struct jpeg_compress_struct jpeg = { .err = catch_errors (&errors) };
  struct jpeg_decompress_struct original = { .err = jpeg.err };
  unsigned char *bytes = NULL;
  unsigned long size = 0;

  if (!sf_page_convert (page, SF_SAMPLE_U8, sf_page_is_gray (page) ? 1 : 3, error))
    return FALSE;

  const gboolean encoded = encode (&jpeg, &original, export, &bytes, &size);

  jpeg_destroy_compress (&jpeg);
  jpeg_destroy_decompress (&original);

  /* After a failure, `bytes` may point to a buffer that the library has outgrown and freed. */
  if (!encoded)
    return sf_fail_to_encode (errors.message, error);

  add_with_metadata (file, (SfCursor) { bytes, .left = size }, export->metadata);
  free (bytes);

  return TRUE;
}

/* Writing PNG, by libpng. */
#include <math.h>
#include <png.h>

#include "batch/formats/document.h"

#define METRES_PER_INCH 0.0254

static void
jump_with_message (png_struct *png, const char *message)
{
  *(char **) png_get_error_ptr (png) = g_strdup (message);
  png_longjmp (png, 1);
}

static void
ignore_warning (G_GNUC_UNUSED png_struct *png, G_GNUC_UNUSED const char *message)
{
}

static void
append_bytes (png_struct *png, png_byte *bytes, size_t size)
{
  g_string_append_len (png_get_io_ptr (png), (const char *) bytes, (gssize) size);
}

static void
flush_nothing (G_GNUC_UNUSED png_struct *png)
{
}

static void
set_header (png_struct *png, png_info *info, const SfPage *page, int clear)
{
  int type = (page->channels >= 3 ? PNG_COLOR_MASK_COLOR : 0)
             | (sf_page_has_alpha (page) ? PNG_COLOR_MASK_ALPHA : 0);
  int bits = sf_page_bits (page);
  png_byte alphas[256];

  if (page->sample == SF_SAMPLE_INDEX)
    for (type = PNG_COLOR_TYPE_PALETTE, bits = 1; 1 << bits < page->palette_size;)
      bits *= 2;

  png_set_IHDR (png, info, page->pixels.width, page->pixels.height, bits, type, PNG_INTERLACE_NONE,
                PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);

  /* Trying every filter on each row would take half as long again, and save at most a tenth of the
   * file. */
  png_set_filter (png, 0, page->sample == SF_SAMPLE_INDEX ? PNG_FILTER_NONE : PNG_FILTER_UP);

  if (page->sample == SF_SAMPLE_INDEX)
    png_set_PLTE (png, info, (const png_color *) page->palette, page->palette_size);
  if (clear >= 0)
    {
      memset (alphas, 255, sizeof alphas);
      alphas[clear] = 0;
      png_set_tRNS (png, info, alphas, clear + 1, NULL);
    }
  if (page->resolution[0] > 0 && page->resolution[1] > 0)
    png_set_pHYs (png, info, lround (page->resolution[0] / METRES_PER_INCH),
                  lround (page->resolution[1] / METRES_PER_INCH), PNG_RESOLUTION_METER);
}

/* It is iTXt if it has a language, which may be empty. */
static void
set_text (png_struct *png, png_info *info, const char *key, const char *text, const char *language,
          const char *translated_key)
{
  const gboolean is_long = strlen (text) > 1024 && !g_str_has_prefix (key, "XML:");
  const int utf8 = is_long ? PNG_ITXT_COMPRESSION_zTXt : PNG_ITXT_COMPRESSION_NONE;
  const int latin1 = is_long ? PNG_TEXT_COMPRESSION_zTXt : PNG_TEXT_COMPRESSION_NONE;

  png_set_text (png, info,
                &(png_text) { language ? utf8 : latin1, (char *) key, (char *) text,
                              .lang = (char *) language, .lang_key = (char *) translated_key },
                1);
}

/* As ImageMagick, Exiv2 and ExifTool have it. */
static char *
encode_raw_profile (const char *name, SfCursor bytes)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "\n%s\n%8" G_GSIZE_FORMAT, name, bytes.left);
  for (gsize i = 0; i < bytes.left; i++)
    g_string_append_printf (text, i % 36 ? "%02x" : "\n%02x", bytes.next[i]);

  return g_string_free (g_string_append_c (text, '\n'), FALSE);
}

static void
set_texts (png_struct *png, png_info *info, const SfMetadata *metadata)
{
  g_autoptr (GBytes) resources = sf_resources_with_iptc (metadata);
  g_autofree char *iptc = resources ? encode_raw_profile ("iptc", sf_cursor_of (resources)) : NULL;
  g_autofree char *xmp = metadata->xmp ? g_strndup (g_bytes_get_data (metadata->xmp, NULL),
                                                    g_bytes_get_size (metadata->xmp))
                                       : NULL;

  if (metadata->comment)
    set_text (png, info, "Comment", metadata->comment,
              g_utf8_validate (metadata->comment, -1, NULL) ? "" : NULL, "");
  if (xmp)
    set_text (png, info, "XML:com.adobe.xmp", xmp, "", "");
  if (iptc)
    set_text (png, info, "Raw profile type iptc", iptc, NULL, NULL);

  for (guint i = 0; metadata->png_texts && i < metadata->png_texts->len; i++)
    {
      char **entry = metadata->png_texts->pdata[i];

      set_text (png, info, entry[0], entry[1], entry[2], entry[2] ? entry[3] : NULL);
    }
}

static void
write_chunk (png_struct *png, const char *name, GBytes *data)
{
  if (data)
    png_write_chunk (png, (const png_byte *) name, g_bytes_get_data (data, NULL),
                     g_bytes_get_size (data));
}

static void
write_chunks (png_struct *png, GBytes *chunks)
{
  for (SfCursor rest = chunks ? sf_cursor_of (chunks) : (SfCursor) { 0 }; rest.left > 0;)
    {
      const gsize size = sf_cursor_number (&rest, 4);
      const SfCursor chunk = sf_cursor_take (&rest, 4 + size);

      png_write_chunk (png, chunk.next, chunk.next + 4, size);
    }
}

/* Few programs read cICP, so a profile that says the same goes with it. */
static void
write_up_to_palette (png_struct *png, png_info *info, const SfColors *colors)
{
  GBytes *profile = colors->stated || colors->png_chunks ? colors->stated : colors->profile;
  const png_byte codes[] = { colors->primaries, colors->transfer, 0, 1 }; /* RGB, in full range */

  if (profile)
    png_set_iCCP (png, info, "ICC profile", PNG_COMPRESSION_TYPE_BASE,
                  g_bytes_get_data (profile, NULL), (png_uint_32) g_bytes_get_size (profile));
  png_write_info_before_PLTE (png, info);

  if (colors->primaries
      && (colors->profile || colors->stated || colors->png_chunks || colors->needs_codes))
    png_write_chunk (png, (const png_byte *) "cICP", codes, sizeof codes);
  write_chunks (png, colors->png_chunks);
  write_chunk (png, "mDCV", colors->mastering_display);
  write_chunk (png, "cLLI", colors->light_level);
}

static gboolean
encode (png_struct *png, png_info *info, const SfPage *page, int clear, const SfMetadata *metadata)
{
  if (setjmp (png_jmpbuf (png)))
    return FALSE;

  png_set_benign_errors (png, TRUE);
  png_set_option (png, PNG_SKIP_sRGB_CHECK_PROFILE, PNG_OPTION_ON);
  set_header (png, info, page, clear);
  set_texts (png, info, metadata);
  write_up_to_palette (png, info, &page->colors);
  png_write_info (png, info);
  write_chunk (png, "eXIf", metadata->exif);
  write_chunks (png, metadata->png_chunks);

  png_set_packing (png);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);
  for (int y = 0; y < page->pixels.height; y++)
    png_write_row (png, sf_plane_row (&page->pixels, y));
  png_write_end (png, NULL);

  return TRUE;
}

gboolean
sf_png_write (const SfExport *export, GString *file, GError **error)
{
  SfPage *page = sf_page_at (export->pages, 0);
  const int clear = sf_page_fold_alpha (page);
  g_autofree char *message = NULL;

  if (page->sample == SF_SAMPLE_INDEX && sf_page_has_alpha (page)
      && !sf_page_convert (page, SF_SAMPLE_U8, 4, error))
    return FALSE;

  png_struct *png =
    png_create_write_struct (PNG_LIBPNG_VER_STRING, &message, jump_with_message, ignore_warning);
  png_info *info = png_create_info_struct (png);

  png_set_write_fn (png, file, append_bytes, flush_nothing);

  const gboolean encoded = encode (png, info, page, clear, export->metadata);

  png_destroy_write_struct (&png, &info);

  return encoded || sf_fail_to_encode (message, error);
}

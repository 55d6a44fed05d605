/* Reading PNG, by libpng. See the W3C's "Portable Network Graphics Specification", third edition.
 */
#include <math.h>
#include <png.h>

#include "batch/formats/document.h"

#define METRES_PER_INCH 0.0254

typedef struct
{
  SfDocument *document;
  SfCursor rest;
  char *message;
} Reader;

static void
jump_with_message (png_struct *png, const char *message)
{
  ((Reader *) png_get_error_ptr (png))->message = g_strdup (message);
  png_longjmp (png, 1);
}

static void
ignore_warning (G_GNUC_UNUSED png_struct *png, G_GNUC_UNUSED const char *message)
{
}

static void
read_bytes (png_struct *png, png_byte *bytes, size_t size)
{
  const SfCursor part = sf_cursor_take (&((Reader *) png_get_io_ptr (png))->rest, size);

  if (part.has_overrun)
    png_error (png, _ ("it ends too early"));
  if (size > 0)
    memcpy (bytes, part.next, size);
}

/* A palette stays one if its alpha is no more than one transparent entry. Returns that entry, or
 * -1 if there is none, or 256 if the pixels must become RGBA. */
static int
find_clear_entry (png_struct *png, png_info *info)
{
  png_byte *alphas = NULL;
  int count = 0;
  int clear = -1;

  png_get_tRNS (png, info, &alphas, &count, NULL);
  for (int i = 0; alphas && i < count; i++)
    if (alphas[i] < 255)
      clear = alphas[i] == 0 && clear < 0 ? i : 256;

  return clear;
}

static void
take_palette (png_struct *png, png_info *info, int clear, SfPage *page)
{
  png_color *palette = NULL;

  png_get_PLTE (png, info, &palette, &page->palette_size);
  memcpy (page->palette, palette, page->palette_size * sizeof *palette);

  /* The indices have been read into the first half of each row. */
  for (int y = 0; clear >= 0 && y < page->pixels.height; y++)
    {
      guint8 *row = sf_plane_row (&page->pixels, y);

      for (gsize x = page->pixels.width; x-- > 0;)
        {
          row[2 * x + 1] = row[x] == clear ? 0 : 255;
          row[2 * x] = row[x];
        }
    }
}

static gboolean
read_pixels (png_struct *png, png_info *info, SfDocument *document, GError **error)
{
  const int clear = find_clear_entry (png, info);
  const gboolean is_indexed = png_get_color_type (png, info) == PNG_COLOR_TYPE_PALETTE
                              && clear < 256;

  (is_indexed ? png_set_packing : png_set_expand) (png);
  if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
    png_set_swap (png);

  int passes = png_set_interlace_handling (png);

  png_read_update_info (png, info);

  const SfSample whole = png_get_bit_depth (png, info) == 16 ? SF_SAMPLE_U16 : SF_SAMPLE_U8;
  SfPage *page =
    sf_document_add_page (document, png_get_image_width (png, info),
                          png_get_image_height (png, info), is_indexed ? SF_SAMPLE_INDEX : whole,
                          png_get_channels (png, info) + (is_indexed && clear >= 0), error);

  for (; page && passes > 0; passes--)
    for (int y = 0; y < page->pixels.height; y++)
      png_read_row (png, sf_plane_row (&page->pixels, y), NULL);
  if (page && is_indexed)
    take_palette (png, info, clear, page);

  return page != NULL;
}

static gboolean
decode (png_struct *png, png_info *info, Reader *reader, GError **error)
{
  static const png_byte parsed[] = "iCCP\0pHYs\0tEXt\0zTXt\0iTXt";

  if (setjmp (png_jmpbuf (png)))
    return sf_fail_damaged (reader->message, error);

  png_set_benign_errors (png, TRUE);
  png_set_chunk_cache_max (png, 0);
  png_set_chunk_malloc_max (png, 256 << 20);
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_ALWAYS, NULL, -1);
  png_set_keep_unknown_chunks (png, PNG_HANDLE_CHUNK_AS_DEFAULT, parsed, sizeof parsed / 5);
  png_read_info (png, info);
  if (!read_pixels (png, info, reader->document, error))
    return FALSE;
  png_read_end (png, info);

  return TRUE;
}

/* ImageMagick's way: a name and a length on a line each, and then hexadecimal digits. */
static GBytes *
decode_raw_profile (const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text + strspn (text, "\n"), "\n", 3);
  GString *bytes = g_string_new (NULL);
  int high = -1;

  for (const char *digit = g_strv_length (lines) == 3 ? lines[2] : ""; *digit; digit++)
    if (g_ascii_isxdigit (*digit) && high < 0)
      high = g_ascii_xdigit_value (*digit);
    else if (g_ascii_isxdigit (*digit))
      {
        g_string_append_c (bytes, (char) (high << 4 | g_ascii_xdigit_value (*digit)));
        high = -1;
      }

  if (bytes->len >= 6 && memcmp (bytes->str, "Exif\0\0", 6) == 0)
    g_string_erase (bytes, 0, 6);

  return g_string_free_to_bytes (bytes);
}

/* Returns whether it was one that has a place of its own. A second of a kind is a stale copy. */
static gboolean
take_raw_profile (SfMetadata *metadata, const char *kind, const char *text)
{
  g_autoptr (GBytes) bytes = decode_raw_profile (text);
  SfCursor start = sf_cursor_of (bytes);
  GBytes **place = g_str_equal (kind, "exif") || g_str_equal (kind, "APP1") ? &metadata->exif
                   : g_str_equal (kind, "xmp")                              ? &metadata->xmp
                   : SF_CURSOR_SKIP (&start, "8BIM")                        ? &metadata->resources
                   : g_str_equal (kind, "iptc")                             ? &metadata->iptc
                                                                            : NULL;

  if (place && !*place)
    *place = g_steal_pointer (&bytes);

  return place != NULL;
}

static void
take_text (SfMetadata *metadata, const png_text *text)
{
  static const char raw_profile[] = "Raw profile type ";
  const gboolean is_utf8 = text->compression >= PNG_ITXT_COMPRESSION_NONE;

  if (g_str_has_prefix (text->key, raw_profile)
      && take_raw_profile (metadata, text->key + strlen (raw_profile), text->text))
    return;

  if (g_str_equal (text->key, "XML:com.adobe.xmp") && !metadata->xmp)
    metadata->xmp = g_bytes_new (text->text, strlen (text->text));
  else if (g_str_equal (text->key, "Comment") && !metadata->comment)
    metadata->comment = is_utf8
                          ? g_strdup (text->text)
                          : g_convert (text->text, -1, "UTF-8", "ISO-8859-1", NULL, NULL, NULL);
  else if (!g_str_equal (text->key, "XML:com.adobe.xmp"))
    {
      if (!metadata->png_texts)
        metadata->png_texts = g_ptr_array_new_with_free_func ((GDestroyNotify) g_strfreev);
      g_ptr_array_add (metadata->png_texts,
                       g_strdupv ((char *[]) { text->key, text->text, is_utf8 ? text->lang : NULL,
                                               text->lang_key, NULL }));
    }
}

static void
append_chunk (GBytes **chunks, const char *name, SfCursor data)
{
  GString *longer = g_string_new (NULL);

  sf_append_bytes (longer, *chunks);
  sf_append_big_endian (longer, data.left, 4);
  g_string_append_len (g_string_append (longer, name), (const char *) data.next,
                       (gssize) data.left);
  g_bytes_unref (*chunks);
  *chunks = g_string_free_to_bytes (longer);
}

/* Returns whether there is one of that name. */
static gboolean
find_chunk (png_struct *png, png_info *info, const char *name, SfCursor *data)
{
  png_unknown_chunk *chunks = NULL;
  const int count = png_get_unknown_chunks (png, info, &chunks);

  for (int i = 0; i < count; i++)
    if (g_str_equal ((const char *) chunks[i].name, name))
      {
        *data = (SfCursor) { chunks[i].data, .left = chunks[i].size };
        return TRUE;
      }

  return FALSE;
}

/* Many programs state the gamma and the primaries of sRGB, and mean sRGB. */
static void
take_gamma (png_struct *png, png_info *info, SfColors *colors, int colorants)
{
  static const double srgb[] = { 0.3127, 0.3290, 0.64, 0.33, 0.30, 0.60, 0.15, 0.06 };
  SfCursor data;
  const double stated =
    find_chunk (png, info, "gAMA", &data) ? (double) sf_cursor_number (&data, 4) / 1e5 : 0;
  const double gamma =
    stated < 0.01 || stated > 100 || fabs (stated - 0.45455) < 0.005 ? 0 : 1 / stated;
  gboolean has_own_primaries = FALSE;
  double xy[8];

  if (find_chunk (png, info, "cHRM", &data) && data.left == 32)
    for (int i = 0; i < 8; i++)
      {
        xy[i] = (double) sf_cursor_number (&data, 4) / 1e5;
        has_own_primaries |= fabs (xy[i] - srgb[i]) > 0.002;
      }

  if (gamma || has_own_primaries)
    sf_colors_take_gamma (colors, has_own_primaries ? xy : NULL, gamma, colorants);
}

/* Of the chunks that describe the colours, the first of cICP, iCCP, sRGB and gAMA counts. */
static gboolean
take_colors (png_struct *png, png_info *info, SfPage *page, GError **error)
{
  const int colorants = sf_page_is_gray (page) ? 1 : 3;
  png_byte *profile = NULL;
  png_uint_32 size = 0;
  SfCursor data;

  png_get_iCCP (png, info, &(char *) { NULL }, &(int) { 0 }, &profile, &size);
  if (!sf_colors_take_profile (&page->colors, profile, size, colorants)
      && !find_chunk (png, info, "sRGB", &data))
    take_gamma (png, info, &page->colors, colorants);

  if (!find_chunk (png, info, "cICP", &data) || data.left != 4)
    return TRUE;

  sf_colors_take_codes (&page->colors, data.next[0], data.next[1], colorants);

  return data.next[3] == 1
         || sf_fail (error,
                     _ ("Its values have the narrow range of video. Convert them to the full "
                        "range first."));
}

static gboolean
take_chunk (SfDocument *document, SfColors *colors, const char *name, SfCursor data, GError **error)
{
  SfMetadata *metadata = &document->metadata;

  if (g_str_equal (name, "acTL") && sf_cursor_number_at (data, 0, 4) > 1)
    return sf_fail_animated (error);

  if (strstr ("gAMA cHRM sRGB", name))
    append_chunk (&colors->png_chunks, name, data);
  else if (strstr ("cLLI cLLi", name) && data.left == 8 && !colors->light_level)
    colors->light_level = sf_cursor_bytes (data);
  else if (strstr ("mDCV mDCv", name) && data.left == 24 && !colors->mastering_display)
    colors->mastering_display = sf_cursor_bytes (data);
  else if (g_str_equal (name, "eXIf"))
    {
      SF_CURSOR_SKIP (&data, "Exif\0\0");
      g_bytes_unref (metadata->exif);
      metadata->exif = sf_cursor_bytes (data);
    }
  else if (strstr ("cICP acTL fcTL bKGD hIST sBIT sPLT tIME iDOT oFFs vpAg caNv orNT", name))
    return TRUE; /* These are about the old pixels and their place. */
  else if (g_ascii_islower (name[3]) && data.left <= SF_HARMLESS_SIZE && !sf_holds_picture (data))
    append_chunk (&metadata->png_chunks, name, data); /* The letter says that it may be copied. */
  else
    {
      g_autofree char *part = g_strdup_printf (_ ("a chunk %s"), name);

      sf_leave_out (&metadata->left_out, part);
    }

  return TRUE;
}

static gboolean
describe (png_struct *png, png_info *info, SfDocument *document, GError **error)
{
  SfPage *page = sf_page_at (document->pages, 0);
  png_unknown_chunk *chunks = NULL;
  png_text *texts = NULL;
  const int chunk_count = png_get_unknown_chunks (png, info, &chunks);
  const int text_count = png_get_text (png, info, &texts, NULL);

  page->resolution[0] = png_get_x_pixels_per_meter (png, info) * METRES_PER_INCH;
  page->resolution[1] = png_get_y_pixels_per_meter (png, info) * METRES_PER_INCH;
  for (int i = 0; i < text_count; i++)
    take_text (&document->metadata, &texts[i]);
  for (int i = 0; i < chunk_count; i++)
    if (!take_chunk (document, &page->colors, (const char *) chunks[i].name,
                     (SfCursor) { chunks[i].data, .left = chunks[i].size }, error))
      return FALSE;

  return take_colors (png, info, page, error)
         && sf_document_turn (document, 0, sf_exif_orientation (document->metadata.exif), error);
}

gboolean
sf_png_read (SfDocument *document, GError **error)
{
  Reader reader = { document, .rest = sf_cursor_of (document->file) };
  png_struct *png =
    png_create_read_struct (PNG_LIBPNG_VER_STRING, &reader, jump_with_message, ignore_warning);
  png_info *info = png_create_info_struct (png);

  png_set_read_fn (png, &reader, read_bytes);

  const gboolean fine = decode (png, info, &reader, error) && describe (png, info, document, error);

  sf_document_note_trailer (document, reader.rest);
  png_destroy_read_struct (&png, &info, NULL);
  g_free (reader.message);

  return fine;
}

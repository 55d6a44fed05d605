/* Writing TIFF, by libtiff. */
#include "batch/formats/document.h"
#include "batch/formats/tiff-stream.h"

enum
{
  ROWS_PER_STRIP = 128,
  ENTRY_SIZE = 12, /* in a directory */
};

/* A page that was scanned in black and white stays at one bit. Returns the index of white, or -1
 * for any other page. */
static int
white_of_bilevel (const SfPage *page)
{
  static const guint8 levels[3][3] = { { 0, 0, 0 }, { 255, 255, 255 }, { 0, 0, 0 } };

  for (int i = 0; i < 2 && page->sample == SF_SAMPLE_INDEX && page->palette_size == 2; i++)
    if (memcmp (page->palette, levels[i], 2 * sizeof levels[0]) == 0)
      return 1 - i;

  return -1;
}

static void
pack_bits (guint8 *row, int width)
{
  for (int x = 0; x < width; x += 8)
    {
      int byte = 0;

      for (int bit = 0; bit < 8; bit++)
        byte = byte << 1 | (x + bit < width && row[x + bit]);
      row[x / 8] = byte;
    }
}

static void
set_palette (TIFF *tiff, const SfPage *page)
{
  const int white = white_of_bilevel (page);
  guint16 map[3][256];

  if (white >= 0)
    {
      TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 1);
      TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC,
                    white ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_MINISWHITE);
      return;
    }

  for (int i = 0; i < 3 * 256; i++)
    map[i / 256][i % 256] = 257 * page->palette[i % 256][i / 256];

  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE);
  TIFFSetField (tiff, TIFFTAG_COLORMAP, map[0], map[1], map[2]);
}

static void
set_bytes (TIFF *tiff, guint32 tag, GBytes *bytes)
{
  if (bytes)
    TIFFSetField (tiff, tag, (guint32) g_bytes_get_size (bytes), g_bytes_get_data (bytes, NULL));
}

static void
set_layout (TIFF *tiff, const SfPage *page)
{
  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, page->pixels.width);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, page->pixels.height);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 8 * sf_sample_size (page->sample));
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, page->channels);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC,
                page->channels >= 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, ROWS_PER_STRIP);

  if (page->sample == SF_SAMPLE_INDEX)
    set_palette (tiff, page);
  else if (page->sample >= SF_SAMPLE_HALF)
    TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
  else
    TIFFSetField (tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);

  if (sf_page_has_alpha (page))
    TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, &(guint16) { EXTRASAMPLE_UNASSALPHA });
}

static void
set_description (TIFF *tiff, const SfPage *page)
{
  GVariantIter texts;
  const char *text;
  guint32 tag;

  set_bytes (tiff, TIFFTAG_ICCPROFILE, page->colors.profile);
  if (page->resolution[0] > 0 && page->resolution[1] > 0)
    {
      TIFFSetField (tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
      TIFFSetField (tiff, TIFFTAG_XRESOLUTION, page->resolution[0]);
      TIFFSetField (tiff, TIFFTAG_YRESOLUTION, page->resolution[1]);
    }

  if (page->tiff_texts)
    for (g_variant_iter_init (&texts, page->tiff_texts);
         g_variant_iter_next (&texts, "{u^&ay}", &tag, &text);)
      TIFFSetField (tiff, tag, text);
}

static gboolean
write_page (TIFF *tiff, SfPage *page, GError **error)
{
  gboolean fine = TRUE;

  /* A TIFF palette has no transparency. */
  if (page->sample == SF_SAMPLE_INDEX && sf_page_has_alpha (page)
      && !sf_page_convert (page, SF_SAMPLE_U8, 4, error))
    return FALSE;

  set_layout (tiff, page);
  set_description (tiff, page);

  for (int y = 0; fine && y < page->pixels.height; y++)
    {
      if (white_of_bilevel (page) >= 0)
        pack_bits (sf_plane_row (&page->pixels, y), page->pixels.width);
      fine = TIFFWriteScanline (tiff, sf_plane_row (&page->pixels, y), y, 0) > 0;
    }

  return (fine && TIFFWriteDirectory (tiff)) || sf_fail_to_encode ("libtiff", error);
}

static gboolean
write_pages (const SfExport *export, const char *mode, GString *file, GError **error)
{
  const SfMetadata *metadata = export->metadata;
  SfTiffStream stream = { .output = file };
  g_autoptr (TIFF) tiff = sf_tiff_open (&stream, mode);

  if (!tiff)
    return sf_fail_to_encode ("libtiff", error);

  if (metadata->comment)
    TIFFSetField (tiff, TIFFTAG_IMAGEDESCRIPTION, metadata->comment);
  set_bytes (tiff, TIFFTAG_XMLPACKET, metadata->xmp);
  set_bytes (tiff, TIFFTAG_RICHTIFFIPTC, metadata->iptc);
  set_bytes (tiff, TIFFTAG_PHOTOSHOP, metadata->resources);

  for (guint i = 0; i < export->pages->len; i++)
    if (!write_page (tiff, sf_page_at (export->pages, i), error))
      return FALSE;

  return TRUE;
}

/* Puts a new first directory at the end of the file, with the entries of Exif's and of the first
 * page's, in the order of their tags. */
static void
merge_directories (GString *file, SfCursor of_exif)
{
  SfCursor of_page =
    sf_exif_first_directory ((SfCursor) { (guint8 *) file->str, .left = file->len });
  const char *link_to_next = (const char *) of_page.next + of_page.left;
  g_autoptr (GString) entries = g_string_new (NULL);

  while (of_exif.left > 0 || of_page.left > 0)
    {
      const guint64 exif_tag = of_exif.left ? sf_cursor_number_at (of_exif, 0, 2) : G_MAXUINT;
      const guint64 page_tag = of_page.left ? sf_cursor_number_at (of_page, 0, 2) : G_MAXUINT;
      const SfCursor entry =
        sf_cursor_take (exif_tag <= page_tag ? &of_exif : &of_page, ENTRY_SIZE);

      sf_cursor_take (&of_page, exif_tag == page_tag ? ENTRY_SIZE : 0);
      g_string_append_len (entries, (const char *) entry.next, ENTRY_SIZE);
    }

  const guint16 count = GUINT16_TO_LE (entries->len / ENTRY_SIZE);
  const guint32 offset = GUINT32_TO_LE (file->len + file->len % 2);

  g_string_append_len (entries, link_to_next, 4);
  g_string_append_len (file, "", (gssize) (file->len % 2));
  g_string_append_len (file, (const char *) &count, sizeof count);
  g_string_append_len (file, entries->str, (gssize) entries->len);
  memcpy (file->str + 4, &offset, sizeof offset);
}

/* Exif is itself the start of a TIFF file. The pages are appended to it, so its offsets hold. */
gboolean
sf_tiff_write (const SfExport *export, GString *file, GError **error)
{
  GBytes *exif = export->metadata->exif;
  double bytes = 0;

  for (guint i = 0; i < export->pages->len; i++)
    bytes += (double) sf_plane_bytes (&sf_page_at (export->pages, i)->pixels);

  /* It may outgrow the 32-bit offsets of the classic format, which are those of Exif. */
  if (bytes > 4e9 && exif)
    return sf_fail (error, _ ("A TIFF of more than 4 GB cannot hold its Exif. Use --strip."));
  if (!exif)
    return write_pages (export, bytes > 4e9 ? "wl8" : "wl", file, error);

  sf_append_bytes (file, exif);
  memset (file->str + 4, 0, 4);
  if (!write_pages (export, "a", file, error))
    return FALSE;

  merge_directories (file, sf_exif_first_directory (sf_cursor_of (exif)));

  return TRUE;
}

/* Reading TIFF, by libtiff. */
#include <math.h>

#include "batch/formats/document.h"
#include "batch/formats/tiff-stream.h"

/* How a page's samples are stored. */
typedef struct
{
  guint32 width;
  guint32 height;
  int photometric;
  int bits;
  int format;
  int samples;   /* of a pixel */
  int colorants; /* the first of them */
  int alpha;     /* the kind of the next, as in ExtraSamples */
} Layout;

/* Of a tag that holds one 16-bit number. */
static int
short_field (TIFF *tiff, guint32 tag)
{
  guint16 value = 0;

  TIFFGetFieldDefaulted (tiff, tag, &value);

  return value;
}

static double
real_field (TIFF *tiff, guint32 tag)
{
  float value = 0;

  TIFFGetField (tiff, tag, &value);

  return value;
}

static gboolean
is_thumbnail (TIFF *tiff)
{
  guint32 type = 0;

  TIFFGetField (tiff, TIFFTAG_SUBFILETYPE, &type);

  return TIFFCurrentDirectory (tiff) > 0
         && ((type & FILETYPE_REDUCEDIMAGE)
             || (!type && TIFFCurrentDirectory (tiff) == 1
                 && short_field (tiff, TIFFTAG_COMPRESSION) == COMPRESSION_OJPEG));
}

/* No `colorants` means a colour model that only the library's own conversion knows. */
static Layout
layout_of (TIFF *tiff)
{
  static const int colorants[] = {
    [PHOTOMETRIC_MINISWHITE] = 1, [PHOTOMETRIC_MINISBLACK] = 1, [PHOTOMETRIC_RGB] = 3,
    [PHOTOMETRIC_PALETTE] = 1,    [PHOTOMETRIC_MASK] = 1,       [PHOTOMETRIC_SEPARATED] = 4
  };
  Layout layout = { .photometric = short_field (tiff, TIFFTAG_PHOTOMETRIC),
                    .bits = short_field (tiff, TIFFTAG_BITSPERSAMPLE),
                    .format = short_field (tiff, TIFFTAG_SAMPLEFORMAT),
                    .samples = short_field (tiff, TIFFTAG_SAMPLESPERPIXEL) };
  guint16 extras = 0;
  guint16 *kinds = NULL;

  if (layout.photometric == PHOTOMETRIC_YCBCR
      && short_field (tiff, TIFFTAG_COMPRESSION) == COMPRESSION_JPEG
      && short_field (tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_CONTIG
      && TIFFSetField (tiff, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB))
    layout.photometric = PHOTOMETRIC_RGB;

  TIFFGetField (tiff, TIFFTAG_IMAGEWIDTH, &layout.width);
  TIFFGetField (tiff, TIFFTAG_IMAGELENGTH, &layout.height);
  TIFFGetField (tiff, TIFFTAG_EXTRASAMPLES, &extras, &kinds);
  layout.colorants = layout.photometric < SF_COUNT_OF (colorants) ? colorants[layout.photometric]
                                                                  : 0;
  layout.alpha = extras > 0 && layout.samples > layout.colorants ? kinds[0] : 0;

  return layout;
}

/* A palette holds what is only black and white too, so that no filter mixes greys into it. */
static gboolean
choose_sample (const Layout *layout, SfSample *sample)
{
  const int bits = layout->bits;

  if (layout->format == SAMPLEFORMAT_IEEEFP)
    *sample = bits == 16 ? SF_SAMPLE_HALF : bits == 32 ? SF_SAMPLE_FLOAT : SF_SAMPLE_DOUBLE;
  else if (layout->photometric == PHOTOMETRIC_PALETTE || (bits == 1 && layout->samples == 1))
    *sample = SF_SAMPLE_INDEX;
  else
    *sample = bits <= 8 ? SF_SAMPLE_U8 : bits <= 16 ? SF_SAMPLE_U16 : SF_SAMPLE_U32;

  return layout->samples >= layout->colorants && bits > 0
         && (bits == 8 * sf_sample_size (*sample)
             || (*sample <= SF_SAMPLE_U16 && bits < 8 * sf_sample_size (*sample)))
         && (*sample != SF_SAMPLE_INDEX || !layout->alpha || bits == 8)
         && (layout->format <= SAMPLEFORMAT_VOID)
         && (*sample < SF_SAMPLE_HALF || layout->photometric == PHOTOMETRIC_MINISBLACK
             || layout->photometric == PHOTOMETRIC_RGB);
}

/* Samples that do not fill their bytes follow each other with the highest bit first. */
static void
copy_sample (const guint8 *row, gsize index, int bits, SfSample sample, guint8 *target)
{
  guint32 value = 0;

  if (bits % 8 == 0)
    {
      memcpy (target, row + index * (bits / 8), bits / 8);
      return;
    }

  for (gsize bit = index * bits; bit < (index + 1) * bits; bit++)
    value = value << 1 | (row[bit / 8] >> (7 - bit % 8) & 1);

  if (sample == SF_SAMPLE_U16)
    *(guint16 *) target = (value * G_MAXUINT16 + (1U << bits) / 2) / ((1U << bits) - 1);
  else
    *target = sample == SF_SAMPLE_INDEX ? value : value * 255 / ((1U << bits) - 1);
}

/* A row of a strip or tile holds `count` samples of each pixel, from the `first` on. */
static void
copy_row (const guint8 *row, int first, int count, int bits, const SfPage *page, SfBox place)
{
  const int size = sf_sample_size (page->sample);
  guint8 *target = sf_plane_pixel (&page->pixels, place.left, place.top);

  if (count == page->channels && first == 0 && bits == 8 * size)
    memcpy (target, row, (gsize) place.width * page->pixels.pixel_size);
  else
    for (gsize x = 0; x < (gsize) place.width; x++)
      for (int i = 0; i < MIN (count, page->channels - first); i++)
        copy_sample (row, x * count + i, bits, page->sample,
                     target + (x * page->channels + first + i) * size);
}

static gboolean
read_blocks (TIFF *tiff, const Layout *layout, const SfPage *page, GError **error)
{
  const gboolean is_tiled = TIFFIsTiled (tiff);
  const gboolean is_planar = short_field (tiff, TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
  const int count = is_planar ? 1 : layout->samples;
  const gsize stride = is_tiled ? TIFFTileRowSize (tiff) : TIFFScanlineSize (tiff);
  const gsize size = is_tiled ? TIFFTileSize (tiff) : TIFFStripSize (tiff);
  guint32 across = layout->width;
  guint32 down = 0;

  TIFFGetField (tiff, TIFFTAG_TILEWIDTH, &across);
  TIFFGetFieldDefaulted (tiff, is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &down);
  if (!sf_check_memory ((double) size, error))
    return FALSE;

  g_autofree guint8 *block = g_try_malloc (size);
  gboolean fine = block && across && down && 8.0 * stride >= (double) across * count * layout->bits;

  for (int plane = 0; fine && plane < (is_planar ? page->channels : 1); plane++)
    for (guint64 top = 0; fine && top < layout->height; top += down)
      for (guint64 left = 0; fine && left < layout->width; left += across)
        {
          const int rows = (int) MIN (down, layout->height - top);
          const tmsize_t got =
            is_tiled ? TIFFReadTile (tiff, block, left, top, 0, plane)
                     : TIFFReadEncodedStrip (tiff, TIFFComputeStrip (tiff, top, plane), block, -1);

          fine = got >= (tmsize_t) (rows * stride);
          for (int y = 0; fine && y < rows; y++)
            copy_row (block + y * stride, plane, count, layout->bits, page,
                      (SfBox) { (int) left, (int) top + y, (int) MIN (across, layout->width - left),
                                1 });
        }

  return fine || sf_fail_damaged (NULL, error);
}

static void
take_palette (TIFF *tiff, const Layout *layout, SfPage *page)
{
  guint16 *map[3] = { NULL };
  int highest = 0;

  page->palette_size = 1 << layout->bits;
  if (!TIFFGetField (tiff, TIFFTAG_COLORMAP, &map[0], &map[1], &map[2]))
    {
      memset (page->palette[layout->photometric != PHOTOMETRIC_MINISWHITE], 255, 3);
      return;
    }

  /* Some old programs wrote entries of 8 bits. */
  for (int i = 0; i < 3 * page->palette_size; i++)
    highest = MAX (highest, map[i % 3][i / 3]);
  for (int i = 0; i < 3 * page->palette_size; i++)
    page->palette[i / 3][i % 3] = map[i % 3][i / 3] >> (highest > 255 ? 8 : 0);
}

/* Makes 0 mean black, in whole numbers that are inverted or have a sign. */
static void
normalize (const Layout *layout, SfPage *page)
{
  const gboolean inverts = layout->photometric == PHOTOMETRIC_MINISWHITE;
  const gboolean has_sign = layout->format == SAMPLEFORMAT_INT;
  const int size = sf_sample_size (page->sample);
  const int highest_byte = G_BYTE_ORDER == G_LITTLE_ENDIAN ? size - 1 : 0;
  guint8 *bytes = page->pixels.pixels;

  for (size_t i = 0; (inverts || has_sign) && i < sf_plane_bytes (&page->pixels); i++)
    bytes[i] ^= (inverts && (int) (i % page->pixels.pixel_size) < size ? 0xff : 0)
                ^ (has_sign && (int) (i % size) == highest_byte ? 0x80 : 0);
}

static gboolean
read_samples (TIFF *tiff, const Layout *layout, SfDocument *document, GError **error)
{
  const gboolean is_cmyk = layout->colorants == 4;
  const int channels = layout->colorants + (layout->alpha && !is_cmyk);
  SfSample sample;

  if (!choose_sample (layout, &sample) || (is_cmyk && layout->alpha))
    return sf_fail (error, _ ("Seamfield cannot read this kind of TIFF. Convert it to RGB first."));

  SfPage *page =
    sf_document_add_page (document, layout->width, layout->height, sample, channels, error);

  if (!page || !read_blocks (tiff, layout, page, error))
    return FALSE;

  if (layout->samples > channels)
    sf_leave_out (&document->left_out, _ ("further channels"));
  if (layout->format == SAMPLEFORMAT_INT)
    sf_leave_out (&document->left_out, _ ("the sign of its values"));
  if (sample == SF_SAMPLE_INDEX)
    take_palette (tiff, layout, page);
  else
    normalize (layout, page);

  /* The alpha of a palette is all or nothing. */
  return (sample != SF_SAMPLE_INDEX || channels == 1
          || sf_page_convert (page, SF_SAMPLE_U8, 4, error))
         && (is_cmyk || layout->alpha != EXTRASAMPLE_ASSOCALPHA
             || sf_page_unpremultiply (page, error));
}

/* The library turns the picture unless it is asked for the orientation that the file has. */
static gboolean
read_converted (TIFF *tiff, const Layout *layout, SfDocument *document, GError **error)
{
  char complaint[1024];

  if (!TIFFRGBAImageOK (tiff, complaint))
    return sf_fail (error, _ ("Seamfield cannot read this kind of TIFF. Convert it to RGB first."));

  SfPage *page =
    sf_document_add_page (document, layout->width, layout->height, SF_SAMPLE_U8, 4, error);

  if (!page)
    return FALSE;
  if (!TIFFReadRGBAImageOriented (tiff, layout->width, layout->height, page->pixels.pixels,
                                  short_field (tiff, TIFFTAG_ORIENTATION), TRUE))
    return sf_fail_damaged (NULL, error);

  for (size_t i = 0; i < sf_plane_area (&page->pixels); i++)
    ((guint32 *) page->pixels.pixels)[i] = GUINT32_TO_LE (((guint32 *) page->pixels.pixels)[i]);
  if (layout->photometric != PHOTOMETRIC_YCBCR)
    sf_leave_out (&document->left_out, _ ("its Lab or logarithmic colours"));

  return sf_page_convert (page, SF_SAMPLE_U8, 3, error);
}

/* Of a tag that holds a count and so many bytes; or NULL. */
static GBytes *
bytes_field (TIFF *tiff, guint32 tag)
{
  guint32 size = 0;
  void *bytes = NULL;

  return TIFFGetField (tiff, tag, &size, &bytes) ? g_bytes_new (bytes, size) : NULL;
}

/* Exiv2 reads the first directory. Of the others, the texts are kept. */
static void
take_texts (TIFF *tiff, SfPage *page, SfMetadata *metadata)
{
  g_auto (GVariantBuilder) texts = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("a{uay}"));
  g_autoptr (GBytes) xmp = bytes_field (tiff, TIFFTAG_XMLPACKET);

  for (int i = 0; i < TIFFGetTagListCount (tiff); i++)
    {
      const guint32 tag = TIFFGetTagListEntry (tiff, i);
      const TIFFField *field = TIFFFieldWithTag (tiff, tag);
      char *text = NULL;

      if (TIFFFieldDataType (field) == TIFF_ASCII && !TIFFFieldPassCount (field)
          && TIFFGetField (tiff, tag, &text)
          && !sf_holds_picture ((SfCursor) { (guint8 *) text, .left = strlen (text) }))
        g_variant_builder_add (&texts, "{u^ay}", tag, text);
      else if (tag != TIFFTAG_ICCPROFILE && tag != TIFFTAG_WHITEPOINT
               && tag != TIFFTAG_PRIMARYCHROMATICITIES && tag != TIFFTAG_YCBCRCOEFFICIENTS
               && !(tag == TIFFTAG_XMLPACKET && xmp && metadata->xmp
                    && g_bytes_equal (xmp, metadata->xmp)))
        sf_leave_out (&metadata->left_out, _ ("the Exif, GPS or XMP of further pages"));
    }

  page->tiff_texts = g_variant_ref_sink (g_variant_builder_end (&texts));
}

static void
take_metadata (TIFF *tiff, SfDocument *document, SfPage *page)
{
  SfMetadata *metadata = &document->metadata;
  guint16 count = 0;

  if (TIFFGetField (tiff, TIFFTAG_SUBIFD, &count, &(toff_t *) { NULL }) && count > 0)
    sf_leave_out (&document->left_out, _ ("a second picture"));
  for (int i = 0; i < TIFFGetTagListCount (tiff); i++)
    if (TIFFGetTagListEntry (tiff, i) == TIFFTAG_IMAGESOURCEDATA)
      sf_leave_out (&document->left_out, _ ("layers"));

  if (document->pages->len == 1)
    {
      metadata->exif = TIFFIsBigTIFF (tiff) ? NULL : g_bytes_ref (document->file);
      metadata->xmp = bytes_field (tiff, TIFFTAG_XMLPACKET);
      metadata->iptc = bytes_field (tiff, TIFFTAG_RICHTIFFIPTC);
      metadata->resources = bytes_field (tiff, TIFFTAG_PHOTOSHOP);
    }
  if (document->pages->len > 1 || !metadata->exif)
    take_texts (tiff, page, metadata);
}

static void
take_place (TIFF *tiff, SfPage *page)
{
  const double x = real_field (tiff, TIFFTAG_XPOSITION) * real_field (tiff, TIFFTAG_XRESOLUTION);
  const double y = real_field (tiff, TIFFTAG_YPOSITION) * real_field (tiff, TIFFTAG_YRESOLUTION);
  const char *name = "";

  TIFFGetField (tiff, TIFFTAG_PAGENAME, &name);
  g_strlcpy (page->name, name, sizeof page->name);
  page->position[0] = (int) lround (fmin (fmax (x, 0), SF_MAX_SIDE));
  page->position[1] = (int) lround (fmin (fmax (y, 0), SF_MAX_SIDE));
}

static gboolean
read_page (TIFF *tiff, SfDocument *document, GError **error)
{
  const Layout layout = layout_of (tiff);
  const int unit = short_field (tiff, TIFFTAG_RESOLUTIONUNIT);
  const double inch = unit == RESUNIT_CENTIMETER ? 2.54 : unit == RESUNIT_INCH;
  guint32 size = 0;
  void *profile = NULL;

  if (!(layout.colorants ? read_samples : read_converted) (tiff, &layout, document, error))
    return FALSE;

  SfPage *page = sf_page_at (document->pages, document->pages->len - 1);

  TIFFGetField (tiff, TIFFTAG_ICCPROFILE, &size, &profile);
  if (layout.colorants != 4)
    sf_colors_take_profile (&page->colors, profile, size, sf_page_is_gray (page) ? 1 : 3);
  else if (!sf_document_convert_inks (document, page, profile, size, error))
    return FALSE;

  page->resolution[0] = real_field (tiff, TIFFTAG_XRESOLUTION) * inch;
  page->resolution[1] = real_field (tiff, TIFFTAG_YRESOLUTION) * inch;
  take_place (tiff, page);
  take_metadata (tiff, document, page);

  return sf_document_turn (document, document->pages->len - 1,
                           short_field (tiff, TIFFTAG_ORIENTATION), error);
}

gboolean
sf_tiff_read (SfDocument *document, GError **error)
{
  SfTiffStream stream = { .input = document->file };
  g_autoptr (TIFF) tiff = sf_tiff_open (&stream, "rm");

  if (tiff)
    sf_document_note_trailer (document, sf_tiff_trailer (tiff, document->file));

  for (gboolean found = tiff != NULL; found; found = TIFFReadDirectory (tiff))
    {
      if (!is_thumbnail (tiff) && !read_page (tiff, document, error))
        return FALSE;
      if (TIFFLastDirectory (tiff))
        return TRUE;
    }

  return sf_fail_damaged (NULL, error);
}

gboolean
sf_tiff_has_layers (GBytes *file)
{
  SfTiffStream stream = { .input = file };
  g_autoptr (TIFF) tiff = sf_tiff_open (&stream, "rm");
  gboolean is_placed = FALSE;
  int pages = 0;

  for (gboolean found = tiff != NULL; found; found = TIFFReadDirectory (tiff))
    {
      pages += !is_thumbnail (tiff);
      is_placed |= real_field (tiff, TIFFTAG_XPOSITION) > 0
                   || real_field (tiff, TIFFTAG_YPOSITION) > 0;
    }

  return is_placed && pages > 1;
}

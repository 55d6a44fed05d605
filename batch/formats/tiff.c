/* TIFF, by libtiff. */
#include <errno.h>

#include "batch/formats/exiv2.h"
#include "batch/formats/raster.h"
#include "batch/formats/tiff-read.h"

/* A page that was scanned in black and white stays at one bit. Returns the index of white, or -1
 * for any other page. */
static int
white_of_bilevel (const SfRaster *raster)
{
  static const guint8 levels[3][3] = { { 0, 0, 0 }, { 255, 255, 255 }, { 0, 0, 0 } };

  for (int i = 0; i < 2 && raster->palette_size == 2; i++)
    if (memcmp (raster->palette, levels[i], 2 * sizeof levels[0]) == 0)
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
set_palette (TIFF *tiff, const SfRaster *raster)
{
  const int white = white_of_bilevel (raster);
  guint16 map[3][256];

  if (white >= 0)
    {
      TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, 1);
      TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC,
                    white ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_MINISWHITE);
      return;
    }

  for (int i = 0; i < 3 * 256; i++)
    map[i / 256][i % 256] = 257 * raster->palette[i % 256][i / 256];

  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_PALETTE);
  TIFFSetField (tiff, TIFFTAG_COLORMAP, map[0], map[1], map[2]);
}

static void
set_layout (TIFF *tiff, const SfRaster *raster)
{
  TIFFSetField (tiff, TIFFTAG_IMAGEWIDTH, raster->plane.width);
  TIFFSetField (tiff, TIFFTAG_IMAGELENGTH, raster->plane.height);
  TIFFSetField (tiff, TIFFTAG_BITSPERSAMPLE, raster->bits);
  TIFFSetField (tiff, TIFFTAG_SAMPLESPERPIXEL, raster->colors + raster->has_alpha);
  TIFFSetField (tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
  TIFFSetField (tiff, TIFFTAG_PHOTOMETRIC,
                raster->colors == 3 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
  TIFFSetField (tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE);
  TIFFSetField (tiff, TIFFTAG_ROWSPERSTRIP, gimp_tile_height ());

  if (raster->palette_size)
    set_palette (tiff, raster);
  else if (raster->is_float)
    TIFFSetField (tiff, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_IEEEFP);
  else
    TIFFSetField (tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);

  if (raster->has_alpha)
    TIFFSetField (tiff, TIFFTAG_EXTRASAMPLES, 1, &(guint16) { EXTRASAMPLE_UNASSALPHA });
  if (raster->profile)
    TIFFSetField (tiff, TIFFTAG_ICCPROFILE, (guint32) g_bytes_get_size (raster->profile),
                  g_bytes_get_data (raster->profile, NULL));
}

static void
set_place (TIFF *tiff, const SfExport *export, GimpLayer *layer)
{
  double x;
  double y;
  int left;
  int top;

  if (!sf_export_resolution (export, layer, &x, &y) && !export->input->has_placed_pages)
    return;

  TIFFSetField (tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH);
  TIFFSetField (tiff, TIFFTAG_XRESOLUTION, x);
  TIFFSetField (tiff, TIFFTAG_YRESOLUTION, y);

  if (gimp_drawable_get_offsets (GIMP_DRAWABLE (layer), &left, &top) && (left > 0 || top > 0))
    {
      g_autofree char *name = gimp_item_get_name (GIMP_ITEM (layer));

      TIFFSetField (tiff, TIFFTAG_XPOSITION, MAX (left, 0) / x);
      TIFFSetField (tiff, TIFFTAG_YPOSITION, MAX (top, 0) / y);
      TIFFSetField (tiff, TIFFTAG_PAGENAME, name);
    }
}

/* Exiv2 adds all metadata later, but not to a file of several pages. That has only these. */
static void
set_texts (TIFF *tiff, const SfExport *export)
{
  static const struct
  {
    guint32 tag;
    const char *key;
  } texts[] = { { TIFFTAG_ARTIST, "Exif.Image.Artist" },
                { TIFFTAG_COPYRIGHT, "Exif.Image.Copyright" },
                { TIFFTAG_DATETIME, "Exif.Image.DateTime" },
                { TIFFTAG_IMAGEDESCRIPTION, "Exif.Image.ImageDescription" },
                { TIFFTAG_MAKE, "Exif.Image.Make" },
                { TIFFTAG_MODEL, "Exif.Image.Model" } };
  g_autoptr (GBytes) xmp = sf_export_xmp (export);

  if (export->comment)
    TIFFSetField (tiff, TIFFTAG_IMAGEDESCRIPTION, export->comment);
  if (xmp)
    TIFFSetField (tiff, TIFFTAG_XMLPACKET, (guint32) g_bytes_get_size (xmp),
                  g_bytes_get_data (xmp, NULL));

  for (size_t i = 0; export->metadata && i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *text = gexiv2_metadata_get_tag_string (export->metadata, texts[i].key, NULL);

      if (text)
        TIFFSetField (tiff, texts[i].tag, text);
    }
}

static gboolean
write_page (TIFF *tiff, const SfExport *export, GimpLayer *layer, GError **error)
{
  /* A TIFF palette has no transparency. */
  const SfLayout layout = gimp_drawable_has_alpha (GIMP_DRAWABLE (layer)) ? SF_LAYOUT_AS_IT_IS
                                                                          : SF_LAYOUT_PALETTE;
  g_auto (SfRaster) raster = { 0 };
  gboolean fine = TRUE;

  if (!sf_raster_read (export, layer, layout, export->bits, &raster, error))
    return FALSE;

  set_layout (tiff, &raster);
  set_place (tiff, export, layer);

  for (int y = 0; fine && y < raster.plane.height; y++)
    {
      if (white_of_bilevel (&raster) >= 0)
        pack_bits (sf_plane_row (&raster.plane, y), raster.plane.width);
      fine = TIFFWriteScanline (tiff, sf_plane_row (&raster.plane, y), y, 0) > 0;
    }

  return (fine && TIFFWriteDirectory (tiff)) || sf_fail_to_encode (g_strerror (errno), error);
}

/* Whether it may outgrow the 32-bit offsets of the classic format. */
static gboolean
is_big (const SfExport *export)
{
  double bytes = 0;

  for (guint i = 0; i < export->layers->len; i++)
    bytes += (double) gimp_drawable_get_width (export->layers->pdata[i])
             * gimp_drawable_get_height (export->layers->pdata[i])
             * gimp_drawable_get_bpp (export->layers->pdata[i]);

  return bytes > 4e9;
}

static gboolean
write_file (const SfExport *export, const char *path, GError **error)
{
  g_autoptr (TIFF) tiff = sf_tiff_open (path, is_big (export) ? "w8" : "w");

  if (!tiff)
    return sf_fail_to_encode (g_strerror (errno), error);

  set_texts (tiff, export);
  for (guint i = 0; i < export->layers->len; i++)
    if (!write_page (tiff, export, export->layers->pdata[i], error))
      return FALSE;

  return TRUE;
}

const SfCodec sf_tiff_codec = { .inspect = sf_tiff_inspect,
                                .write = write_file,
                                .keep_pages = sf_tiff_keep_pages };

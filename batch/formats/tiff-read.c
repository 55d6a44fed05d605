/* The notes are the numbers of the directories that are pages. */
#include "batch/formats/tiff-read.h"

TIFF *
sf_tiff_open (const char *path, const char *mode)
{
  TIFFSetErrorHandler (NULL);
  TIFFSetWarningHandler (NULL);

  return TIFFOpen (path, mode);
}

/* Of a tag that holds one 16-bit number. */
static int
short_field (TIFF *tiff, guint32 tag)
{
  guint16 value = 0;

  TIFFGetFieldDefaulted (tiff, tag, &value);

  return value;
}

static gboolean
is_positive (TIFF *tiff, guint32 tag)
{
  float value = 0;

  return TIFFGetField (tiff, tag, &value) && value > 0;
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

static gboolean
pixels_are_whole (TIFF *tiff)
{
  const gboolean tiled = TIFFIsTiled (tiff);
  const guint32 count = tiled ? TIFFNumberOfTiles (tiff) : TIFFNumberOfStrips (tiff);
  g_autofree void *piece = g_try_malloc (tiled ? TIFFTileSize (tiff) : TIFFStripSize (tiff));

  for (guint32 i = 0; piece && i < count; i++)
    if ((tiled ? TIFFReadEncodedTile : TIFFReadEncodedStrip) (tiff, i, piece, -1) < 0)
      return FALSE;

  return piece != NULL;
}

static gboolean
inspect_page (TIFF *tiff, SfContents *contents, GError **error)
{
  const int bits = short_field (tiff, TIFFTAG_BITSPERSAMPLE);
  const gboolean is_cmyk = short_field (tiff, TIFFTAG_PHOTOMETRIC) == PHOTOMETRIC_SEPARATED;
  guint32 size = 0;
  void *profile = NULL;
  const gboolean has_profile = TIFFGetField (tiff, TIFFTAG_ICCPROFILE, &size, &profile);

  if (is_cmyk && !sf_is_cmyk_profile (profile, size))
    return sf_fail_unknown_inks (error);
  if (bits > 8 && bits != 16 && bits != 32 && bits != 64)
    return sf_fail (error, _ ("GIMP would cut its %d bits per channel to 8."), bits);

  contents->is_cmyk |= is_cmyk;
  contents->lacks_profile &= !has_profile;
  contents->lacks_resolution &= !is_positive (tiff, TIFFTAG_XRESOLUTION)
                                || short_field (tiff, TIFFTAG_RESOLUTIONUNIT) == RESUNIT_NONE;
  contents->has_placed_pages |= is_positive (tiff, TIFFTAG_XPOSITION)
                                || is_positive (tiff, TIFFTAG_YPOSITION);

  return pixels_are_whole (tiff) || sf_fail_damaged (NULL, error);
}

gboolean
sf_tiff_inspect (const char *path, SfContents *contents, GError **error)
{
  g_autoptr (TIFF) tiff = sf_tiff_open (path, "r");
  g_auto (GVariantBuilder) pages = G_VARIANT_BUILDER_INIT (G_VARIANT_TYPE ("au"));

  contents->lacks_profile = TRUE;
  contents->lacks_resolution = TRUE;

  for (gboolean found = tiff != NULL; found; found = TIFFReadDirectory (tiff))
    {
      if (is_thumbnail (tiff))
        contents->has_thumbnails = TRUE;
      else
        {
          if (!inspect_page (tiff, contents, error))
            return FALSE;

          g_variant_builder_add (&pages, "u", (guint32) TIFFCurrentDirectory (tiff));
          contents->pages++;
        }

      if (TIFFLastDirectory (tiff))
        {
          contents->notes = g_variant_ref_sink (g_variant_builder_end (&pages));
          return TRUE;
        }
    }

  return sf_fail_damaged (NULL, error);
}

/* GIMP's loader leaves out pages of another type than the first, and gives all one depth. */
gboolean
sf_tiff_keep_pages (const char *copy, const SfContents *contents, int first, int count,
                    GError **error)
{
  g_autoptr (TIFF) tiff = sf_tiff_open (copy, "r+");
  const guint32 directories = tiff ? TIFFNumberOfDirectories (tiff) : 0;
  gsize total;
  const guint32 *pages = g_variant_get_fixed_array (contents->notes, &total, sizeof *pages);
  int kept = 0;
  gboolean fine = tiff != NULL;

  for (guint32 i = 0; fine && i < directories; i++)
    if (kept < count && i == pages[first + kept])
      kept++;
    else
      fine = TIFFUnlinkDirectory (tiff, kept + 1); /* which counts from 1 */

  return fine || sf_fail_damaged (NULL, error);
}

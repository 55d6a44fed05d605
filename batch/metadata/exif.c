/* Exif, by Exiv2, which knows the layout of most makers' notes. */
#include <glib/gi18n.h>

#include "batch/metadata/exiv2.h"
#include "batch/metadata/metadata.h"

static const SfFieldRule rules[] = {
  /* Pictures of the input, and further directories, which are pictures too. */
  { .pattern = "Preview|Thumbnail|^Exif\\.(Image\\d|Sub|MpfInfo)" },
  /* How the pixels were stored, and what has a place of its own in the result. */
  { .pattern =
      "^Exif\\.Image\\.(BitsPerSample|ColorMap|Compression|ExtraSamples|FillOrder|Ink|NumberOfInks|"
      "Image(Length|Width|Resources|SourceData)|0x935c|InterColorProfile|IPTCNAA|JPEG|"
      "S?M(ax|in)SampleValue|NewSubfileType|SubfileType|PageNumber|PhotometricInterpretation|"
      "PlanarConfiguration|Predictor|ReferenceBlackWhite|RowsPerStrip|SampleFormat|"
      "SamplesPerPixel|Strip|SubIFDs|T[46]Options|Tile|XMLPacket|YCbCr(Coefficients|SubSampling)"
      ")" },
  { "^Exif\\.(Photo|Image)\\.Subject(Area|Location)", .is_position = TRUE },
  { "^Exif\\.Image\\.0x(830e|8482|85d8)", TRUE, N_ ("its place on a map") },
  { .pattern = "^Exif\\.(?!Image|Photo|GPSInfo|Iop).*Face" },
  { "^Exif\\.(?!Image|Photo|GPSInfo|Iop).*(AF(Info|[XY]Pos|Area[^M]|Point)|Focus(Pixel|Point|Loc))",
    .is_position = TRUE },
  { NULL },
};

/* In a TIFF file these are no Exif either, but part of the picture. */
static const SfFieldRule tiff_rules[] = {
  { .pattern = "^Exif\\.Image\\.(Orientation|ResolutionUnit|[XY]Resolution|[XY]Position)" },
  { NULL },
};

static gboolean
has_tag (GExiv2Metadata *metadata, const char *tag)
{
  return gexiv2_metadata_has_tag (metadata, tag, NULL);
}

/* A note that Exiv2 has taken apart is put together again from the tags that are kept. Of the
 * others, only Apple's is known to hold no picture, and no offset into the file. */
static gboolean
keeps_maker_note (GExiv2Metadata *metadata, SfCursor note, SfMetadata *result)
{
  if (has_tag (metadata, "Exif.MakerNote.Offset"))
    return FALSE;
  if (!sf_holds_picture (note)
      && (note.left <= SF_HARMLESS_SIZE || SF_CURSOR_SKIP (&note, "Apple iOS\0")))
    return TRUE;

  sf_leave_out (&result->left_out, _ ("the camera's maker note"));

  return FALSE;
}

static gboolean
is_kept (GExiv2Metadata *metadata, const char *tag, SfGeometry geometry, SfMetadata *result)
{
  if (sf_rules_remove (rules, tag, geometry, result))
    return FALSE;

  g_autoptr (GBytes) raw = gexiv2_metadata_get_tag_raw (metadata, tag, NULL);
  const SfCursor value = raw ? sf_cursor_of (raw) : (SfCursor) { 0 };

  if (g_str_equal (tag, "Exif.Photo.MakerNote"))
    return keeps_maker_note (metadata, value, result);
  if (value.left <= SF_HARMLESS_SIZE || (!strstr (tag, ".0x") && !sf_holds_picture (value)))
    return TRUE;

  /* A maker's large, nameless blocks serve the development of raw data, or are previews. */
  if (g_regex_match_simple ("^Exif\\.(Image|Photo|GPSInfo|Iop)\\.", tag, G_REGEX_RAW, 0))
    sf_leave_out (&result->left_out, tag);

  return FALSE;
}

/* Exiv2 makes Exif fit a segment of JPEG by dropping the largest tags, and does not tell. */
static void
encode (GExiv2Metadata *metadata, SfMetadata *result)
{
  g_auto (GStrv) tags = gexiv2_metadata_get_exif_tags (metadata);
  g_autoptr (GPtrArray) large = g_ptr_array_new ();

  for (char **tag = tags; *tag; tag++)
    {
      g_autoptr (GBytes) raw = gexiv2_metadata_get_tag_raw (metadata, *tag, NULL);

      if (raw && g_bytes_get_size (raw) > SF_HARMLESS_SIZE)
        g_ptr_array_add (large, *tag);
    }

  result->exif = gexiv2_metadata_get_exif_data (metadata, GEXIV2_BYTE_ORDER_LITTLE, NULL);
  for (guint i = 0; i < large->len; i++)
    if (!result->exif || !has_tag (metadata, large->pdata[i]))
      sf_leave_out (&result->left_out, large->pdata[i]);
}

static void
update_number (GExiv2Metadata *metadata, const char *tag, int number)
{
  g_autofree char *text = g_strdup_printf ("%d", number);

  if (has_tag (metadata, tag))
    gexiv2_metadata_set_tag_string (metadata, tag, text, NULL);
}

void
sf_exif_screen (GBytes *exif, SfGeometry geometry, SfMetadata *result)
{
  /* Exiv2 has a global parser for the XMP that a TIFF directory may hold. */
  static GMutex mutex;
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&mutex);
  g_autoptr (GExiv2Metadata) metadata = gexiv2_metadata_new ();

  gexiv2_log_set_level (GEXIV2_LOG_LEVEL_MUTE);
  if (g_bytes_get_size (exif) < 8
      || !gexiv2_metadata_from_app1_segment (metadata, g_bytes_get_data (exif, NULL),
                                             (glong) MIN (g_bytes_get_size (exif), G_MAXLONG),
                                             NULL))
    {
      sf_leave_out (&result->left_out, _ ("Exif that cannot be read"));
      return;
    }

  g_auto (GStrv) tags = gexiv2_metadata_get_exif_tags (metadata);
  const gboolean is_tiff = has_tag (metadata, "Exif.Image.StripOffsets")
                           || has_tag (metadata, "Exif.Image.TileOffsets");

  for (char **tag = tags; *tag; tag++)
    if (!is_kept (metadata, *tag, geometry, result)
        || (is_tiff && sf_rules_remove (tiff_rules, *tag, geometry, result)))
      gexiv2_metadata_clear_tag (metadata, *tag, NULL);

  update_number (metadata, "Exif.Image.Orientation", GEXIV2_ORIENTATION_NORMAL);
  update_number (metadata, "Exif.Photo.PixelXDimension", geometry.width);
  update_number (metadata, "Exif.Photo.PixelYDimension", geometry.height);

  if (gexiv2_metadata_has_exif (metadata))
    encode (metadata, result);
}

static SfCursor
with_byte_order (SfCursor file)
{
  file.is_little_endian = file.left > 0 && *file.next == 'I';

  return file;
}

static SfCursor
directory_at (SfCursor file, guint64 offset)
{
  SfCursor directory = sf_cursor_at (with_byte_order (file), offset ? offset : G_MAXSIZE);

  return sf_cursor_take (&directory, 12 * sf_cursor_number (&directory, 2));
}

SfCursor
sf_exif_first_directory (SfCursor file)
{
  return directory_at (file, sf_cursor_number_at (with_byte_order (file), 4, 4));
}

/* The four bytes that hold a tag's value. These few are needed before the pixels are read. */
static SfCursor
find_value (SfCursor entries, guint tag)
{
  while (entries.left > 0 && sf_cursor_number_at (entries, 0, 2) != tag)
    sf_cursor_take (&entries, 12);

  return sf_cursor_at (entries, 8);
}

enum
{
  TAG_INTEROPERABILITY_INDEX = 1,
  TAG_ORIENTATION = 0x112,
  TAG_EXIF = 0x8769,
  TAG_COLOR_SPACE = 0xa001,
  TAG_INTEROPERABILITY = 0xa005,
};

int
sf_exif_orientation (GBytes *exif)
{
  const SfCursor file = exif ? sf_cursor_of (exif) : (SfCursor) { 0 };
  const guint64 value =
    sf_cursor_number_at (find_value (sf_exif_first_directory (file), TAG_ORIENTATION), 0, 2);

  return value <= 8 ? (int) value : 0;
}

static SfCursor
subdirectory (SfCursor file, SfCursor entries, guint tag)
{
  return directory_at (file, sf_cursor_number_at (find_value (entries, tag), 0, 4));
}

/* The camera makers' DCF says so by the index R03. Some write a colour space of 2 instead. */
gboolean
sf_exif_says_adobe_rgb (GBytes *exif)
{
  const SfCursor file = exif ? sf_cursor_of (exif) : (SfCursor) { 0 };
  const SfCursor photo = subdirectory (file, sf_exif_first_directory (file), TAG_EXIF);
  SfCursor index =
    find_value (subdirectory (file, photo, TAG_INTEROPERABILITY), TAG_INTEROPERABILITY_INDEX);

  return sf_cursor_number_at (find_value (photo, TAG_COLOR_SPACE), 0, 2) == 2
         || SF_CURSOR_SKIP (&index, "R03");
}

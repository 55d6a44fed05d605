#include "batch/metadata.h"

/* clang-format off */

/* How the input's pixels were stored, and other pictures of it, which would show what was removed.
 * Each is the start of a tag's name. */
static const char *const stale[] = {
  "Exif.Image.BitsPerSample", "Exif.Image.ColorMap", "Exif.Image.Compression",
  "Exif.Image.ExtraSamples", "Exif.Image.FillOrder", "Exif.Image.ImageLength",
  "Exif.Image.ImageResources", "Exif.Image.ImageSourceData", "Exif.Image.0x935c",
  "Exif.Image.ImageWidth", "Exif.Image.Ink", "Exif.Image.InterColorProfile", "Exif.Image.IPTCNAA",
  "Exif.Image.JPEG", "Exif.Image.MaxSampleValue", "Exif.Image.MinSampleValue",
  "Exif.Image.NewSubfileType", "Exif.Image.PageNumber", "Exif.Image.PhotometricInterpretation",
  "Exif.Image.PlanarConfiguration", "Exif.Image.Predictor", "Exif.Image.ReferenceBlackWhite",
  "Exif.Image.RowsPerStrip", "Exif.Image.SampleFormat", "Exif.Image.SamplesPerPixel",
  "Exif.Image.SM", "Exif.Image.Strip", "Exif.Image.Sub", "Exif.Image.T4Options",
  "Exif.Image.T6Options", "Exif.Image.Tile", "Exif.Image.XMLPacket", "Exif.Image.YCbCrCoefficients",
  "Exif.Image.YCbCrSubSampling", "Exif.Image2.", "Exif.Image3.", "Exif.Sub", "Exif.Thumbnail.",
  "Exif.Pentax.Preview", "Exif.PentaxDng.Preview", "Xmp.xmp.Thumbnails", "Xmp.Container.",
  "Xmp.GContainer.", "Xmp.GCamera.", "Xmp.GDepth.", "Xmp.GImage.", "Xmp.hdrgm.", NULL
};

/* In a TIFF file these are no Exif either, but part of the picture. */
static const char *const stale_in_tiff[] = {
  "Exif.Image.Orientation", "Exif.Image.ResolutionUnit", "Exif.Image.XResolution",
  "Exif.Image.YResolution", NULL
};

/* clang-format on */

static void
remove_tags (GExiv2Metadata *metadata, char **(*list) (GExiv2Metadata *), const char *const *starts)
{
  g_auto (GStrv) tags = list (metadata);

  for (char **tag = tags; *tag; tag++)
    for (const char *const *start = starts; *start; start++)
      if (g_str_has_prefix (*tag, *start))
        gexiv2_metadata_clear_tag (metadata, *tag, NULL);
}

static gboolean
has_tag (GExiv2Metadata *metadata, const char *tag)
{
  return metadata && gexiv2_metadata_has_tag (metadata, tag, NULL);
}

static void
update_tags (GExiv2Metadata *metadata, int width, int height)
{
  const struct
  {
    const char *tag;
    int value;
  } updates[] = {
    { "Exif.Image.Orientation", GEXIV2_ORIENTATION_NORMAL },
    { "Xmp.tiff.Orientation", GEXIV2_ORIENTATION_NORMAL },
    { "Exif.Photo.PixelXDimension", width },
    { "Exif.Photo.PixelYDimension", height },
    { "Xmp.exif.PixelXDimension", width },
    { "Xmp.exif.PixelYDimension", height },
    { "Xmp.tiff.ImageWidth", width },
    { "Xmp.tiff.ImageLength", height },
  };

  for (size_t i = 0; i < G_N_ELEMENTS (updates); i++)
    if (has_tag (metadata, updates[i].tag))
      {
        g_autofree char *text = g_strdup_printf ("%d", updates[i].value);

        gexiv2_metadata_set_tag_string (metadata, updates[i].tag, text, NULL);
      }
}

/* Not the image's, since GIMP adds to that, and loses the structure of XMP. */
static GExiv2Metadata *
read_metadata (const SfDocument *document)
{
  if (document->format == sf_format_by_name (".xcf"))
    return (GExiv2Metadata *) gimp_image_get_metadata (document->images->pdata[0]);

  g_autoptr (GFile) file = g_file_new_for_path (document->path);

  return (GExiv2Metadata *) gimp_metadata_load_from_file (file, NULL);
}

GExiv2Metadata *
sf_metadata_for_result (const SfDocument *document, GimpLayer *layer)
{
  g_autoptr (GExiv2Metadata) metadata = read_metadata (document);

  if (!metadata)
    return NULL;

  gexiv2_metadata_erase_exif_thumbnail (metadata, NULL);
  remove_tags (metadata, gexiv2_metadata_get_exif_tags, stale);
  remove_tags (metadata, gexiv2_metadata_get_xmp_tags, stale);
  if (document->format->codec == &sf_tiff_codec)
    remove_tags (metadata, gexiv2_metadata_get_exif_tags, stale_in_tiff);

  update_tags (metadata, gimp_drawable_get_width (GIMP_DRAWABLE (layer)),
               gimp_drawable_get_height (GIMP_DRAWABLE (layer)));

  return gexiv2_metadata_has_exif (metadata) || gexiv2_metadata_has_xmp (metadata)
             || gexiv2_metadata_has_iptc (metadata)
           ? g_steal_pointer (&metadata)
           : NULL;
}

const char *
sf_metadata_own_comment (const SfDocument *document, GExiv2Metadata *metadata)
{
  return has_tag (metadata, "Exif.Photo.UserComment")
             || has_tag (metadata, "Exif.Image.ImageDescription")
           ? NULL
           : document->comment;
}

void
sf_metadata_strip (GimpImage *image)
{
  g_autoptr (GObject) nothing = G_OBJECT (gimp_metadata_new ());
  g_auto (GStrv) parasites = gimp_image_get_parasite_list (image);

  gimp_image_set_metadata (image, GIMP_METADATA (nothing));

  for (char **name = parasites; *name; name++)
    if (!g_str_has_prefix (*name, "icc-profile") && !g_str_has_prefix (*name, "seamfield"))
      gimp_image_detach_parasite (image, *name);
}

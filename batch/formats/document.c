#include "batch/formats/codec.h"

#include "batch/formats/exiv2.h"

void
sf_contents_clear (SfContents *contents)
{
  g_clear_pointer (&contents->delays, g_array_unref);
  g_clear_pointer (&contents->notes, g_variant_unref);
}

GBytes *
sf_map_file (const char *path, GError **error)
{
  g_autoptr (GMappedFile) file = g_mapped_file_new (path, FALSE, error);

  return file ? g_mapped_file_get_bytes (file) : NULL;
}

gboolean
sf_is_cmyk_profile (const void *bytes, gsize size)
{
  g_autoptr (GimpColorProfile) profile =
    size ? gimp_color_profile_new_from_icc_profile (bytes, size, NULL) : NULL;

  return profile && gimp_color_profile_is_cmyk (profile);
}

GBytes *
sf_export_exif (const SfExport *export)
{
  return export->metadata && gexiv2_metadata_has_exif (export->metadata)
           ? gexiv2_metadata_get_exif_data (export->metadata, GEXIV2_BYTE_ORDER_LITTLE, NULL)
           : NULL;
}

GBytes *
sf_export_xmp (const SfExport *export)
{
  char *packet =
    export->metadata && gexiv2_metadata_has_xmp (export->metadata)
      ? gexiv2_metadata_generate_xmp_packet (export->metadata,
                                             GEXIV2_USE_COMPACT_FORMAT | GEXIV2_READ_ONLY_PACKET, 0,
                                             NULL)
      : NULL;

  return packet ? g_bytes_new_take (packet, strlen (packet)) : NULL;
}

int
sf_export_delay (const SfExport *export, guint frame)
{
  const GArray *delays = export->input->delays;

  /* A map of the seams is one frame more than the input had. */
  return delays ? g_array_index (delays, int, MIN (frame, delays->len - 1)) : 0;
}

gboolean
sf_export_resolution (const SfExport *export, GimpLayer *layer, double *x, double *y)
{
  return gimp_image_get_resolution (gimp_item_get_image (GIMP_ITEM (layer)), x, y)
         && !export->input->lacks_resolution;
}

gboolean
sf_fail_damaged (const char *detail, GError **error)
{
  return detail ? sf_fail (error, _ ("The file is incomplete or damaged: %s"), detail)
                : sf_fail (error, _ ("The file is incomplete or damaged."));
}

gboolean
sf_fail_animated (GError **error)
{
  return sf_fail (error, _ ("This file holds several frames or pictures, and all but one would be "
                            "lost. Convert it to WebP or GIF, or to separate files, first."));
}

gboolean
sf_fail_unknown_inks (GError **error)
{
  return sf_fail (error, _ ("This file is CMYK without a colour profile, so its colours are "
                            "unknown. Give it a profile, or convert it to RGB, first."));
}

gboolean
sf_fail_to_encode (const char *detail, GError **error)
{
  return sf_fail (error, _ ("The encoder has failed: %s"), detail ? detail : "?");
}

/* GIMP's metadata has no door for bytes, only for files. So a PNG of one pixel carries it. */
#include <glib/gstdio.h>

#include "batch/staging.h"
#include "plugin/batch/services.h"

static gboolean
write_carrier (const SfMetadata *metadata, const char *path, GError **error)
{
  SfPage page = { { &(guint8) { 0 }, 1, 1, 1 }, SF_SAMPLE_U8, .channels = 1 };
  g_autoptr (GPtrArray) pages = g_ptr_array_new ();
  g_autoptr (GString) file = g_string_new (NULL);

  g_ptr_array_add (pages, &page);

  return sf_png_write (&(SfExport) { pages, .metadata = metadata }, file, error)
         && sf_write_bytes (path, file->str, file->len, error);
}

static gboolean
read_carrier (const char *path, SfMetadata *metadata, GError **error)
{
  g_autoptr (SfDocument) carrier = sf_document_open (path, error);

  if (!carrier || !sf_png_read (carrier, error))
    return FALSE;

  SF_SWAP (*metadata, carrier->metadata);

  return TRUE;
}

static gboolean
take_tags (GExiv2Metadata *tags, SfMetadata *metadata, GError **error)
{
  g_autofree char *path = NULL;
  const int file = g_file_open_tmp ("seamfield-XXXXXX.png", &path, error);
  const gboolean is_taken = file >= 0 && g_close (file, error)
                            && write_carrier (&(SfMetadata) { 0 }, path, error)
                            && gexiv2_metadata_save_file (tags, path, error)
                            && read_carrier (path, metadata, error);

  if (path)
    g_unlink (path);

  return is_taken;
}

gboolean
sf_metadata_of_image (GimpImage *image, SfMetadata *metadata, GError **error)
{
  g_autoptr (GExiv2Metadata) tags = (GExiv2Metadata *) gimp_image_get_metadata (image);

  if (tags && !take_tags (tags, metadata, error))
    return FALSE;

  GimpParasite *comment = gimp_image_get_parasite (image, "gimp-comment");
  guint32 size = 0;
  const char *text = comment ? gimp_parasite_get_data (comment, &size) : NULL;

  g_free (metadata->comment);
  metadata->comment = g_strndup (text, size);
  g_clear_pointer (&comment, gimp_parasite_free);

  return TRUE;
}

gboolean
sf_is_foreign_parasite (const char *name)
{
  return !g_regex_match_simple (
    "^(gimp-|icc-|image-simulation|jpeg-|tiff-|gamma$|(exif|iptc)-data$)", name, G_REGEX_RAW, 0);
}

/* Loaders leave copies of a file's metadata in parasites. Other plug-ins keep their work there. */
static void
set_parasites (GimpImage *image, const char *comment)
{
  static const char *const copies[] = { "gimp-comment", "gimp-metadata",  "exif-data",
                                        "iptc-data",    "jpeg-exif-data", NULL };

  for (const char *const *name = copies; *name; name++)
    gimp_image_detach_parasite (image, *name);

  if (comment && g_utf8_validate (comment, -1, NULL))
    {
      GimpParasite *parasite =
        gimp_parasite_new ("gimp-comment", GIMP_PARASITE_PERSISTENT, strlen (comment) + 1, comment);

      gimp_image_attach_parasite (image, parasite);
      gimp_parasite_free (parasite);
    }
}

gboolean
sf_image_set_metadata (GimpImage *image, const SfMetadata *metadata, const char *folder,
                       GError **error)
{
  g_autoptr (GFile) file = g_file_new_build_filename (folder, ".metadata.png", NULL);
  const char *path = g_file_peek_path (file);
  const gboolean has_tags = metadata->exif || metadata->xmp || metadata->iptc;
  g_autoptr (GObject) tags = G_OBJECT (!has_tags ? gimp_metadata_new ()
                                       : write_carrier (metadata, path, error)
                                         ? gimp_metadata_load_from_file (file, error)
                                         : NULL);

  g_unlink (path);
  set_parasites (image, metadata->comment);

  return tags && gimp_image_set_metadata (image, GIMP_METADATA (tags));
}

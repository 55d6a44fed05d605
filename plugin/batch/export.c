#include "plugin/batch/exporter.h"

#include <math.h>

#include "batch/formats/headers.h"
#include "batch/metadata.h"
#include "plugin/batch/layers.h"

/* Returns a new image with all of the layers. */
static GimpImage *
stack (GPtrArray *layers)
{
  GimpImage *image = sf_image_of_layer (layers->pdata[0]);

  if (gimp_image_get_base_type (image) != GIMP_RGB)
    gimp_image_convert_rgb (image);
  for (guint i = 1; i < layers->len; i++)
    gimp_image_insert_layer (image, gimp_layer_new_from_drawable (layers->pdata[i], image), NULL,
                             0);
  gimp_image_resize_to_layers (image);

  return image;
}

static gboolean
takes (GimpProcedureConfig *config, const char *setting)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (config), setting) != NULL;
}

static gboolean
run_exporter (const SfFormat *format, GimpImage *image, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);
  GimpProcedure *exporter =
    format->exporter ? gimp_pdb_lookup_procedure (gimp_get_pdb (), format->exporter) : NULL;

  if (!exporter)
    return gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, file, NULL);

  g_autoptr (GimpProcedureConfig) config = gimp_procedure_create_config (exporter);
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  g_object_set (config, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image, "file", file, NULL);

  if (takes (config, "include-color-profile"))
    g_object_set (config, "include-color-profile", profile != NULL, "include-thumbnail", FALSE,
                  "include-exif", FALSE, "include-iptc", FALSE, "include-xmp", FALSE, NULL);
  if (takes (config, "rgb-format") && gimp_drawable_has_alpha (GIMP_DRAWABLE (layers[0])))
    {
      /* BMP has transparency only in RGB. */
      if (gimp_image_get_base_type (image) != GIMP_RGB
          && sf_layer_survey (layers[0]).is_transparent)
        gimp_image_convert_rgb (image);
      g_object_set (config, "rgb-format", "rgba-8888", NULL);
    }

  gimp_value_array_unref (gimp_procedure_run_config (exporter, config));

  return gimp_pdb_get_last_status (gimp_get_pdb ()) == GIMP_PDB_SUCCESS;
}

static void
reverse_layers (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);

  for (int i = 0; layers[i]; i++)
    gimp_image_reorder_item (image, GIMP_ITEM (layers[i]), NULL, 0);
}

static const char *
suggest (const SfTarget *target, GimpImage *image, int bits)
{
  if (sf_plain_layer (image))
    return bits <= 16 ? "png" : "tif";

  return target->format->holds & SF_HOLDS_LAYERS ? "xcf" : "tif";
}

static gboolean
read_back (const SfTarget *target, int bits, GimpImage *image, const char *path, GError **error)
{
  /* Three quarters of a step. Floats are stored as halves, or with a shared exponent. */
  const double tolerance = bits <= 16 ? 0.75 / (exp2 (bits) - 1) : 1 / 128.0;
  GimpImage *written = sf_load_image (target->format, path, NULL);

  if (!written)
    return sf_fail (error,
                    _ ("GIMP cannot read back what it has written, so that cannot be checked."));

  const gboolean hidden_too = sf_target_needs_hidden_colors (target);
  gboolean agrees = sf_images_agree (image, written, tolerance, hidden_too);

  /* GIMP 3.2 writes the sizes of an icon in the opposite order, which means nothing. */
  if (!agrees && target->format->check_header == sf_check_ico_header)
    {
      reverse_layers (written);
      agrees = sf_images_agree (image, written, tolerance, hidden_too);
    }

  gimp_image_delete (written);

  return agrees
         || sf_fail (error,
                     _ ("GIMP changes the picture when it writes this format. Use --format %s."),
                     suggest (target, image, bits));
}

gboolean
sf_export_with_gimp (const SfTarget *target, const SfExport *export, const char *path,
                     GError **error)
{
  g_autoptr (GPtrArray) made = sf_image_array_new ();
  GimpImage *image = gimp_item_get_image (export->layers->pdata[0]);

  if (image != gimp_item_get_image (export->layers->pdata[export->layers->len - 1]))
    g_ptr_array_add (made, image = stack (export->layers));
  if (export->strips)
    sf_metadata_strip (image);

  if (!run_exporter (target->format, image, path))
    return sf_fail (error, _ ("GIMP cannot write this format (%s). Use --format %s."),
                    gimp_pdb_get_last_error (gimp_get_pdb ()),
                    suggest (target, image, export->bits));

  /* A document comes back as a page at another size, if at all. */
  return (target->format->traits & SF_FORMAT_DOCUMENT)
         || read_back (target, export->bits, image, path, error);
}

/* The formats that only GIMP writes. */
#include <math.h>

#include "batch/staging.h"
#include "plugin/batch/services.h"
#include "plugin/common/images.h"
#include "plugin/common/pixels.h"

/* Beyond white, the tolerance grows with the pixel's brightest channel. */
static gboolean
pixels_agree (const float *pixel, const float *other, double tolerance, gboolean hidden_too)
{
  const float scale =
    fmaxf (fmaxf (1, fabsf (pixel[0])), fmaxf (fabsf (pixel[1]), fabsf (pixel[2])));

  for (int channel = hidden_too || pixel[3] > 0 ? 0 : 3; channel < 4; channel++)
    if (fabsf (pixel[channel] - other[channel]) > tolerance * scale)
      return FALSE;

  return TRUE;
}

/* Each format blends a group in its own way, and most merge a filter into its layer. */
static gboolean
layers_agree (GimpDrawable *layer, GimpDrawable *other, double tolerance, gboolean hidden_too)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (layer);

  if (GIMP_IS_GROUP_LAYER (layer) || (filters && filters[0]))
    return TRUE;

  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (layer);
  g_autoptr (GeglBuffer) other_buffer = gimp_drawable_get_buffer (other);
  const gboolean is_float = sf_image_is_float (gimp_item_get_image (GIMP_ITEM (other)));
  const Babl *format = sf_format_in_space_of (gimp_drawable_get_format (other),
                                              is_float ? "RGBA float" : "R'G'B'A float");
  gboolean agree = TRUE;

  if (!gegl_rectangle_equal (gegl_buffer_get_extent (buffer),
                             gegl_buffer_get_extent (other_buffer)))
    return FALSE;

  GeglBufferIterator *tiles =
    gegl_buffer_iterator_new (buffer, NULL, 0, format, GEGL_ACCESS_READ, GEGL_ABYSS_NONE, 2);

  gegl_buffer_iterator_add (tiles, other_buffer, NULL, 0, format, GEGL_ACCESS_READ,
                            GEGL_ABYSS_NONE);
  while (gegl_buffer_iterator_next (tiles))
    for (gsize i = 0; agree && i < (gsize) tiles->length; i++)
      agree = pixels_agree ((float *) tiles->items[0].data + 4 * i,
                            (float *) tiles->items[1].data + 4 * i, tolerance, hidden_too);

  return agree;
}

/* Whether their layers have, one by one, the same size, and samples that differ by at most a
 * `tolerance`, which is a share of white. */
static gboolean
images_agree (GimpImage *image, GimpImage *other, gboolean is_reversed, double tolerance,
              gboolean hidden_too)
{
  g_autofree GimpDrawable **layers = (GimpDrawable **) gimp_image_get_layers (image);
  g_autofree GimpDrawable **others = (GimpDrawable **) gimp_image_get_layers (other);
  const gsize count = gimp_core_object_array_get_length ((GObject **) layers);
  gboolean agree = count == gimp_core_object_array_get_length ((GObject **) others);

  for (gsize i = 0; agree && i < count; i++)
    agree =
      layers_agree (layers[i], others[is_reversed ? count - 1 - i : i], tolerance, hidden_too);

  return agree;
}

/* These formats state no primaries. */
static void
make_linear (GimpImage *image)
{
  g_autoptr (GimpColorProfile) linear = gimp_image_get_base_type (image) == GIMP_GRAY
                                          ? gimp_color_profile_new_d65_gray_linear ()
                                          : gimp_color_profile_new_rgb_srgb_linear ();

  if (gimp_image_get_base_type (image) == GIMP_INDEXED)
    gimp_image_convert_rgb (image);
  gimp_image_convert_precision (image, GIMP_PRECISION_FLOAT_LINEAR);
  gimp_image_convert_color_profile (image, linear,
                                    GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, FALSE);
}

/* The exporter of OpenEXR multiplies the colours by alpha, as it should, but the loader does not
 * undo that. This makes the image what will come back. */
static void
premultiply (GimpImage *image)
{
  GimpDrawable *layer = GIMP_DRAWABLE (sf_plain_layer (image));
  const Babl *own = gimp_drawable_get_format (layer);
  const char *encoding = gimp_drawable_is_gray (layer) ? "YaA float" : "RaGaBaA float";
  const GeglRectangle bounds = sf_image_bounds (image);
  SF_AUTO_PLANE pixels = { 0 };

  if (babl_format_has_alpha (own)
      && sf_read_pixels_as (layer, &bounds, sf_format_in_space_of (own, encoding), &pixels,
                            &(SfJob) { 0 })
           == SF_OK)
    sf_write_pixels (layer, 0, 0, &pixels, own);
}

static void
strip_parasites (GimpImage *image)
{
  g_auto (GStrv) names = gimp_image_get_parasite_list (image);

  for (char **name = names; *name; name++)
    if (!g_str_has_prefix (*name, "icc-profile") && !g_str_has_prefix (*name, "seamfield"))
      gimp_image_detach_parasite (image, *name);
}

static gboolean
takes (GimpProcedureConfig *config, const char *setting)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (config), setting) != NULL;
}

static gboolean
run_exporter (const SfFormat *format, const SfPage *first, GimpImage *image, const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);
  GimpProcedure *exporter =
    format->exporter ? gimp_pdb_lookup_procedure (gimp_get_pdb (), format->exporter) : NULL;

  if (!exporter)
    return gimp_file_save (GIMP_RUN_NONINTERACTIVE, image, file, NULL);

  g_autoptr (GimpProcedureConfig) config = gimp_procedure_create_config (exporter);

  g_object_set (config, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image, "file", file, NULL);

  if (takes (config, "include-color-profile"))
    g_object_set (config, "include-color-profile", profile != NULL, "include-thumbnail", FALSE,
                  "include-exif", FALSE, "include-iptc", FALSE, "include-xmp", FALSE, NULL);
  if (takes (config, "rgb-format") && sf_page_has_alpha (first))
    {
      /* BMP has transparency only in RGB. */
      if (gimp_image_get_base_type (image) != GIMP_RGB && sf_page_survey (first).is_transparent)
        gimp_image_convert_rgb (image);
      g_object_set (config, "rgb-format", "rgba-8888", NULL);
    }

  gimp_value_array_unref (gimp_procedure_run_config (exporter, config));

  return gimp_pdb_get_last_status (gimp_get_pdb ()) == GIMP_PDB_SUCCESS;
}

static const char *
suggest (const SfFormat *format, GimpImage *image, int bits)
{
  if (sf_plain_layer (image))
    return bits <= 16 ? "png" : "tif";

  return format->holds & SF_HOLDS_LAYERS ? "xcf" : "tif";
}

static gboolean
read_back (const SfFormat *format, int bits, GimpImage *image, gboolean hidden_too,
           const char *path, GError **error)
{
  /* Three quarters of a step. Floats are stored as halves, or with a shared exponent. */
  const double tolerance = bits <= 16 ? 0.75 / (exp2 (bits) - 1) : 1 / 128.0;
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (SfScratchImage) written = sf_load_image (format->loader, path, folder, NULL);

  if (!written)
    return sf_fail (error,
                    _ ("GIMP cannot read back what it has written, so that cannot be checked."));

  /* GIMP 3.2 writes the sizes of an icon in the opposite order, which means nothing. */
  return images_agree (image, written, FALSE, tolerance, hidden_too)
         || (format->inspect == sf_ico_inspect
             && images_agree (image, written, TRUE, tolerance, hidden_too))
         || sf_fail (error,
                     _ ("GIMP changes the picture when it writes this format. Use --format %s."),
                     suggest (format, image, bits));
}

/* The exporter of PSD would convert the numbers to sRGB, and still name the image's profile. So it
 * is told that they are sRGB. Returns the true profile, or NULL. */
static GimpColorProfile *
withhold_profile (GimpImage *image)
{
  GimpColorProfile *own = gimp_image_get_color_profile (image);
  g_autoptr (GimpColorProfile) srgb = gimp_image_get_base_type (image) == GIMP_GRAY
                                        ? gimp_color_profile_new_d65_gray_srgb_trc ()
                                        : gimp_color_profile_new_rgb_srgb ();

  if (own)
    gimp_image_set_color_profile (image, srgb);

  return own;
}

/* Into the image, and into the file that it was written to. */
static gboolean
restore_profile (GimpImage *image, GimpColorProfile *profile, const char *path, GError **error)
{
  SfCursor icc = { 0 };
  char *contents;
  gsize size;

  gimp_image_set_color_profile (image, profile);
  icc.next = gimp_color_profile_get_icc_profile (profile, &icc.left);
  if (!g_file_get_contents (path, &contents, &size, error))
    return FALSE;

  g_autoptr (GBytes) bare = g_bytes_new_take (contents, size);
  g_autoptr (GBytes) file = sf_psd_with_profile (bare, icc);

  return sf_write_bytes (path, g_bytes_get_data (file, NULL), g_bytes_get_size (file), error);
}

/* The exporter of PSD would add GIMP's name and the date to the metadata. */
static gboolean
add_metadata_to_psd (GimpImage *image, const SfMetadata *metadata, const char *path, GError **error)
{
  g_autoptr (GExiv2Metadata) tags = (GExiv2Metadata *) gimp_image_get_metadata (image);

  return !(metadata->exif || metadata->xmp || metadata->iptc)
         || gexiv2_metadata_save_file (tags, path, error);
}

gboolean
sf_gimp_export (const SfFormat *format, const SfExport *export, GObject *layered,
                gboolean hidden_too, const char *path, GError **error)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (SfScratchImage) made =
    layered ? NULL : sf_image_of_pages ((SfPage **) export->pages->pdata, export->pages->len);
  GimpImage *image = layered ? GIMP_IMAGE (layered) : made;
  g_autoptr (GimpColorProfile) withheld =
    format->inspect == sf_psd_inspect ? withhold_profile (image) : NULL;
  const SfMetadata none = { 0 };

  if (format->traits & SF_FORMAT_LINEAR)
    make_linear (image);
  if (export->strips)
    strip_parasites (image);
  if (!sf_image_set_metadata (
        image, format->holds & (SF_HOLDS_EXIF | SF_HOLDS_COMMENT) ? export->metadata : &none,
        folder, error))
    return FALSE;
  if (!run_exporter (format, sf_page_at (export->pages, 0), image, path))
    return sf_fail (error, _ ("GIMP cannot write this format (%s). Use --format %s."),
                    gimp_pdb_get_last_error (gimp_get_pdb ()),
                    suggest (format, image, export->bits));
  if (withheld && !restore_profile (image, withheld, path, error))
    return FALSE;

  if (format->inspect == sf_exr_inspect)
    premultiply (image);

  /* A document comes back as a page at another size, if at all. */
  return ((format->traits & SF_FORMAT_DOCUMENT)
          || read_back (format, export->bits, image, hidden_too, path, error))
         && (format->inspect != sf_psd_inspect
             || add_metadata_to_psd (image, export->metadata, path, error));
}

#include "batch/formats/raster.h"

#include "filters/common/colors.h"
#include "plugin/batch/layers.h"
#include "plugin/common/images.h"

void
sf_raster_clear (SfRaster *raster)
{
  sf_plane_clear (&raster->plane);
  g_clear_pointer (&raster->profile, g_bytes_unref);
}

/* An entry that no opaque pixel uses: if it can be, the one that the transparent pixels have. */
static int
find_clear_index (const SfPlane *plane, gboolean *is_needed)
{
  const guint8 (*pixels)[2] = plane->pixels;
  gboolean is_used[257] = { FALSE };
  int index = -1;

  for (size_t i = 0; i < sf_plane_area (plane); i++)
    if (pixels[i][1] >= 128)
      is_used[pixels[i][0]] = TRUE;
    else
      index = pixels[i][0];

  *is_needed = index >= 0;
  if (*is_needed && is_used[index])
    for (index = 0; is_used[index];)
      index++;

  return index < 256 ? index : -1;
}

/* Turns indices with alpha into indices alone, if the palette has room. */
static gboolean
fold_alpha (SfRaster *raster)
{
  guint8 *bytes = raster->plane.pixels;
  gboolean is_needed;

  raster->clear_index = find_clear_index (&raster->plane, &is_needed);
  if (is_needed && raster->clear_index < 0)
    return FALSE;

  for (size_t i = 0; i < sf_plane_area (&raster->plane); i++)
    bytes[i] = bytes[2 * i + 1] >= 128 ? bytes[2 * i] : raster->clear_index;

  raster->plane.pixel_size = 1;
  raster->palette_size = MAX (raster->palette_size, raster->clear_index + 1);

  return TRUE;
}

/* Leaves the plane empty if the palette cannot hold the layer. */
static gboolean
read_indices (GimpLayer *layer, const Babl *format, SfRaster *raster, GError **error)
{
  GimpPalette *palette = gimp_image_get_palette (gimp_item_get_image (GIMP_ITEM (layer)));
  g_autofree guint8 *colors =
    gimp_palette_get_colormap (palette, sf_format_in_space_of (format, "R'G'B' u8"),
                               &raster->palette_size, NULL);

  raster->palette_size = MIN (raster->palette_size, 256);
  memcpy (raster->palette, colors, raster->palette_size * sizeof raster->palette[0]);
  raster->colors = 1;
  raster->bits = 8;

  if (!sf_layer_read (layer, format, &raster->plane, error))
    return FALSE;

  if (raster->plane.pixel_size == 2 && !fold_alpha (raster))
    {
      sf_plane_clear (&raster->plane);
      raster->palette_size = 0;
    }

  return TRUE;
}

static gboolean
read_samples (GimpLayer *layer, SfLayout layout, const char *type, gboolean linear,
              SfRaster *raster, GError **error)
{
  static const char *const models[2][2] = { { "R'G'B'", "RGB" }, { "Y'", "Y" } };
  GimpDrawable *drawable = GIMP_DRAWABLE (layer);
  const gboolean gray = layout != SF_LAYOUT_RGBA && gimp_drawable_is_gray (drawable);

  raster->colors = gray ? 1 : 3;
  raster->has_alpha = layout == SF_LAYOUT_RGBA
                      || (layout != SF_LAYOUT_OPAQUE && gimp_drawable_has_alpha (drawable));
  raster->is_float = *type != 'u';

  g_autofree char *encoding =
    g_strdup_printf ("%s%s %s", models[gray][linear], raster->has_alpha ? "A" : "", type);
  const Babl *format = sf_format_in_space_of (gimp_drawable_get_format (drawable), encoding);

  raster->bits = 8 * babl_format_get_bytes_per_pixel (format)
                 / babl_format_get_n_components (format);

  return sf_layer_read (layer, format, &raster->plane, error);
}

/* A profile that GIMP has just made bears the time of day, which would change with every run. */
static GBytes *
profile_bytes (GimpColorProfile *profile, gboolean is_made_up)
{
  enum
  {
    DATE_OFFSET = 24 /* in the header of ICC.1: six numbers of 16 bits, from year to second */
  };
  static const guint8 date[12] = { 2000 >> 8, 2000 & 0xff, 0, 1, 0, 1 };
  gsize size;
  const guint8 *original = gimp_color_profile_get_icc_profile (profile, &size);
  guint8 *bytes = g_memdup2 (original, size);

  if (is_made_up)
    memcpy (bytes + DATE_OFFSET, date, sizeof date);

  return g_bytes_new_take (bytes, size);
}

static gboolean
is_srgb (GimpColorProfile *profile)
{
  g_autoptr (GimpColorProfile) rgb = gimp_color_profile_new_rgb_srgb ();
  g_autoptr (GimpColorProfile) gray = gimp_color_profile_new_d65_gray_srgb_trc ();

  return gimp_color_profile_is_equal (profile, rgb) || gimp_color_profile_is_equal (profile, gray);
}

static const char *
choose_type (GimpImage *image, const Babl *format, int bits)
{
  if (bits <= 8 || sf_image_bits (image) == 8)
    return "u8";
  if (sf_image_bits (image) <= bits)
    return babl_get_name (babl_format_get_type (format, 0));

  return bits <= 16 ? "u16" : "float";
}

gboolean
sf_raster_read (const SfExport *export, GimpLayer *layer, SfLayout layout, int bits,
                SfRaster *raster, GError **error)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (layer));
  const Babl *format = gimp_drawable_get_format (GIMP_DRAWABLE (layer));
  g_autoptr (GimpColorProfile) stated = gimp_image_get_color_profile (image);
  g_autoptr (GimpColorProfile) profile = gimp_image_get_effective_color_profile (image);
  const gboolean is_made_up = !stated || export->input->lacks_profile || !export->keeps_colors;

  /* Linear light that is cut to 8 bits would show bands, so it becomes sRGB. */
  const gboolean becomes_srgb = !stated && bits <= 8 && sf_image_bits (image) > 8;
  const gboolean linear = !becomes_srgb && sf_format_is_linear (format)
                          && gimp_color_profile_is_linear (profile);

  *raster = (SfRaster) { .clear_index = -1 };
  if (!becomes_srgb && !(is_made_up && is_srgb (profile)))
    raster->profile = profile_bytes (profile, is_made_up);

  if (layout == SF_LAYOUT_PALETTE && babl_format_is_palette (format)
      && !read_indices (layer, format, raster, error))
    return FALSE;

  return raster->plane.pixels
         || read_samples (layer, layout, choose_type (image, format, bits), linear, raster, error);
}

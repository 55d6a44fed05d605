#include "plugin/batch/services.h"
#include "plugin/common/edit.h"

static void
delete_image (gpointer image)
{
  gimp_image_delete (image);
}

void
sf_document_take_image (SfDocument *document, GimpImage *image)
{
  document->image = G_OBJECT (image);
  document->delete_image = delete_image;
}

gboolean
sf_layer_is_plain (GimpLayer *layer)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (GIMP_DRAWABLE (layer));

  return !GIMP_IS_GROUP_LAYER (layer) && gimp_layer_get_opacity (layer) == 100
         && !gimp_layer_get_mask (layer) && !(filters && filters[0]);
}

GimpLayer *
sf_plain_layer (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  GimpLayer *layer = layers[0];

  if (!layer || layers[1] || !gimp_item_get_visible (GIMP_ITEM (layer))
      || !sf_layer_is_plain (layer))
    return NULL;

  const GeglRectangle canvas = sf_image_bounds (image);
  const GeglRectangle bounds = sf_drawable_bounds (GIMP_DRAWABLE (layer));

  return gegl_rectangle_equal (&canvas, &bounds) ? layer : NULL;
}

/* Returns the format in which the layer's numbers mean what the page's colours then say. */
static const Babl *
take_colors (GimpImage *image, const Babl *own, SfPage *page)
{
  g_autoptr (GimpColorProfile) profile = gimp_image_get_color_profile (image);
  const int colorants = gimp_image_get_base_type (image) == GIMP_GRAY ? 1 : 3;
  gsize size = 0;
  const guint8 *bytes = profile ? gimp_color_profile_get_icc_profile (profile, &size) : NULL;

  sf_colors_take_profile (&page->colors, bytes, size, colorants);
  if (babl_format_is_palette (own))
    return own;
  if (!profile && sf_format_is_linear (own))
    {
      sf_colors_take_gamma (&page->colors, NULL, 1, colorants);
      return own;
    }

  return sf_format_in_space_of (own, babl_format_get_encoding (sf_page_format (page)));
}

SfPage *
sf_page_of_layer (GimpLayer *layer, GError **error)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (layer));
  const Babl *own = gimp_drawable_get_format (GIMP_DRAWABLE (layer));
  const GeglRectangle bounds = sf_drawable_bounds (GIMP_DRAWABLE (layer));
  g_autoptr (SfPage) page = sf_page_new_like (&(SfPage) {
    .sample = sf_encoding_of (own, false).sample, .channels = babl_format_get_n_components (own) });
  const Babl *format = take_colors (image, own, page);
  g_autofree char *name = gimp_item_get_name (GIMP_ITEM (layer));
  SfJob job = { 0 };

  g_strlcpy (page->name, name ? name : "", sizeof page->name);
  gimp_image_get_resolution (image, &page->resolution[0], &page->resolution[1]);
  if (page->sample == SF_SAMPLE_INDEX)
    {
      g_autofree guint8 *colors =
        gimp_palette_get_colormap (gimp_image_get_palette (image),
                                   sf_format_in_space_of (own, "R'G'B' u8"), &page->palette_size,
                                   NULL);

      page->palette_size = MIN (page->palette_size, 256);
      memcpy (page->palette, colors, page->palette_size * sizeof page->palette[0]);
    }

  return sf_succeeded (format == own
                         ? sf_read_pixels (GIMP_DRAWABLE (layer), &bounds, &page->pixels)
                         : sf_read_pixels_as (GIMP_DRAWABLE (layer), &bounds, format, &page->pixels,
                                              &job),
                       &job, error)
           ? g_steal_pointer (&page)
           : NULL;
}

SfPage *
sf_page_of_image (GimpImage *image, GError **error)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  gboolean shows_any = FALSE;

  if (sf_plain_layer (image))
    return sf_page_of_layer (layers[0], error);

  for (int i = 0; layers[i]; i++)
    shows_any |= gimp_item_get_visible (GIMP_ITEM (layers[i]));
  if (!shows_any)
    {
      sf_fail (error, _ ("The image has no visible layer."));
      return NULL;
    }

  g_autoptr (SfScratchImage) copy = sf_scratch_image_new (image);

  /* Masks and opacity make colours that a palette lacks. */
  if (gimp_image_get_base_type (copy) == GIMP_INDEXED)
    gimp_image_convert_rgb (copy);

  GimpLayer *visible = gimp_layer_new_from_visible (copy, copy, NULL);

  gimp_image_insert_layer (copy, visible, NULL, 0);

  g_autoptr (SfPage) page = sf_page_of_layer (visible, error);

  return page
             && (sf_page_survey (page).is_transparent
                 || sf_page_convert (page, page->sample, page->channels - 1, error))
           ? g_steal_pointer (&page)
           : NULL;
}

/* Several pages go into one image as RGB, in the precision of the deepest. */
static GimpImage *
image_for (SfPage **pages, guint count)
{
  static const GimpPrecision precisions[] = { [SF_SAMPLE_INDEX] = GIMP_PRECISION_U8_NON_LINEAR,
                                              [SF_SAMPLE_U8] = GIMP_PRECISION_U8_NON_LINEAR,
                                              [SF_SAMPLE_U16] = GIMP_PRECISION_U16_NON_LINEAR,
                                              [SF_SAMPLE_U32] = GIMP_PRECISION_U32_NON_LINEAR,
                                              [SF_SAMPLE_HALF] = GIMP_PRECISION_HALF_NON_LINEAR,
                                              [SF_SAMPLE_FLOAT] = GIMP_PRECISION_FLOAT_NON_LINEAR,
                                              [SF_SAMPLE_DOUBLE] =
                                                GIMP_PRECISION_DOUBLE_NON_LINEAR };
  const SfPage *first = pages[0];
  const GimpImageBaseType type = count > 1 || first->channels >= 3 ? GIMP_RGB
                                 : sf_page_is_gray (first)         ? GIMP_GRAY
                                                                   : GIMP_INDEXED;
  SfSample sample = SF_SAMPLE_U8;

  for (guint i = 0; i < count; i++)
    sample = MAX (sample, pages[i]->sample);

  GimpImage *image = gimp_image_new_with_precision (first->pixels.width, first->pixels.height, type,
                                                    precisions[sample]);
  const SfCursor icc = first->colors.profile ? sf_cursor_of (first->colors.profile)
                                             : (SfCursor) { 0 };
  g_autoptr (GimpColorProfile) profile =
    icc.left && (type == GIMP_GRAY) == sf_page_is_gray (first)
      ? gimp_color_profile_new_from_icc_profile (icc.next, icc.left, NULL)
      : NULL;

  gimp_image_undo_disable (image);
  if (profile)
    gimp_image_set_color_profile (image, profile);
  if (first->resolution[0] > 0 && first->resolution[1] > 0)
    gimp_image_set_resolution (image, first->resolution[0], first->resolution[1]);

  return image;
}

GimpImage *
sf_image_of_pages (SfPage **pages, guint count)
{
  GimpImage *image = image_for (pages, count);

  for (guint i = 0; i < count; i++)
    {
      const SfPage *page = pages[i];

      /* GIMP's animation filters read these names. */
      g_autofree char *name = page->delay
                                ? g_strdup_printf ("%u (%dms) (replace)", i + 1, page->delay)
                                : g_utf8_make_valid (*page->name ? page->name : "Seamfield", -1);
      GimpLayer *layer =
        sf_layer_new (image, name, GEGL_RECTANGLE (0, 0, page->pixels.width, page->pixels.height),
                      sf_page_has_alpha (page));
      GimpDrawable *drawable = GIMP_DRAWABLE (layer);

      gimp_image_insert_layer (image, layer, NULL, 0);
      if (gimp_drawable_is_indexed (drawable))
        gimp_palette_set_colormap (
          gimp_image_get_palette (image),
          sf_format_in_space_of (gimp_drawable_get_format (drawable), "R'G'B' u8"),
          (guint8 *) page->palette, page->palette_size * sizeof page->palette[0]);

      /* One page has the image's own encoding, whether or not babl knows its profile. */
      sf_write_pixels (drawable, 0, 0, &page->pixels,
                       count == 1 ? gimp_drawable_get_format (drawable) : sf_page_format (page));
      gimp_layer_set_offsets (layer, page->position[0], page->position[1]);
    }

  gimp_image_resize_to_layers (image);

  return image;
}

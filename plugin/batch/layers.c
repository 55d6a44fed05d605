#include "plugin/batch/layers.h"

#include <math.h>

#include "filters/common/fail.h"
#include "plugin/common/edit.h"

enum
{
  PALETTE_SIZE = 256
};

gboolean
sf_layer_read (GimpLayer *layer, const Babl *format, SfPlane *plane, GError **error)
{
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));

  if (!sf_allocate_plane (plane, gegl_buffer_get_width (buffer), gegl_buffer_get_height (buffer),
                          babl_format_get_bytes_per_pixel (format), error))
    return FALSE;

  gegl_buffer_get (buffer, NULL, 1, format, plane->pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);

  return TRUE;
}

void
sf_layer_fill_from (GimpLayer *layer, const SfPlane *pixels, const Babl *format)
{
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));

  gegl_buffer_set (buffer, NULL, 0, format, pixels->pixels, GEGL_AUTO_ROWSTRIDE);
}

static GeglBufferIterator *
iterate (GeglBuffer *buffer, const Babl *format, int buffers)
{
  return gegl_buffer_iterator_new (buffer, NULL, 0, format, GEGL_ACCESS_READ, GEGL_ABYSS_NONE,
                                   buffers);
}

static gboolean
is_float (GimpLayer *layer)
{
  return sf_image_is_float (gimp_item_get_image (GIMP_ITEM (layer)));
}

static const Babl *
float_format (GimpLayer *layer, gboolean linear)
{
  return sf_format_in_space_of (gimp_drawable_get_format (GIMP_DRAWABLE (layer)),
                                linear ? "RGBA float" : "R'G'B'A float");
}

SfSurvey
sf_layer_survey (GimpLayer *layer)
{
  const float rounding = 1e-4F;
  SfSurvey survey = { 0 };

  if (!gimp_drawable_has_alpha (GIMP_DRAWABLE (layer)) && !is_float (layer))
    return survey;

  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
  GeglBufferIterator *tiles = iterate (buffer, float_format (layer, FALSE), 1);

  while (gegl_buffer_iterator_next (tiles))
    for (int i = 0; i < tiles->length; i++)
      {
        const float *pixel = (float *) tiles->items[0].data + 4 * i;

        survey.is_transparent |= pixel[3] < 1 - rounding;
        survey.is_translucent |= pixel[3] < 1 - rounding && pixel[3] > rounding;
        for (int channel = 0; channel < 3; channel++)
          survey.is_out_of_range |= fabsf (pixel[channel] - 0.5F) > 0.5F + rounding;
      }

  return survey;
}

gboolean
sf_layer_is_colorful (GimpLayer *layer)
{
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
  g_autoptr (GHashTable) colors = g_hash_table_new (NULL, NULL);
  GeglBufferIterator *tiles = iterate (buffer, babl_format ("R'aG'aB'aA u8"), 1);

  while (gegl_buffer_iterator_next (tiles))
    for (int i = 0; i < tiles->length && g_hash_table_size (colors) <= PALETTE_SIZE; i++)
      g_hash_table_add (colors, GUINT_TO_POINTER (((guint32 *) tiles->items[0].data)[i]));

  return g_hash_table_size (colors) > PALETTE_SIZE;
}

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

static gboolean
layers_agree (GimpLayer *layer, GimpLayer *other, double tolerance, gboolean hidden_too)
{
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (layer));
  g_autoptr (GeglBuffer) other_buffer = gimp_drawable_get_buffer (GIMP_DRAWABLE (other));
  const Babl *format = float_format (other, is_float (other));
  gboolean agree = TRUE;

  if (!gegl_rectangle_equal (gegl_buffer_get_extent (buffer),
                             gegl_buffer_get_extent (other_buffer)))
    return FALSE;

  GeglBufferIterator *tiles = iterate (buffer, format, 2);

  gegl_buffer_iterator_add (tiles, other_buffer, NULL, 0, format, GEGL_ACCESS_READ,
                            GEGL_ABYSS_NONE);
  while (gegl_buffer_iterator_next (tiles))
    for (int i = 0; agree && i < tiles->length; i++)
      agree = pixels_agree ((float *) tiles->items[0].data + 4 * i,
                            (float *) tiles->items[1].data + 4 * i, tolerance, hidden_too);

  return agree;
}

static gboolean
has_filters (GimpLayer *layer)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (GIMP_DRAWABLE (layer));

  return filters && filters[0];
}

gboolean
sf_images_agree (GimpImage *image, GimpImage *other, double tolerance, gboolean hidden_too)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  g_autofree GimpLayer **others = gimp_image_get_layers (other);
  int i = 0;

  /* Each format blends a group in its own way, and most merge a filter into its layer. */
  for (; layers[i] && others[i]; i++)
    if (!GIMP_IS_GROUP_LAYER (layers[i]) && !has_filters (layers[i])
        && !layers_agree (layers[i], others[i], tolerance, hidden_too))
      return FALSE;

  return !layers[i] && !others[i];
}

GimpLayer *
sf_plain_layer (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  g_autofree GimpChannel **channels = gimp_image_get_channels (image);
  GimpLayer *layer = layers[0];

  if (!layer || layers[1] || channels[0] || GIMP_IS_GROUP_LAYER (layer)
      || !gimp_item_get_visible (GIMP_ITEM (layer)) || gimp_layer_get_opacity (layer) < 100
      || gimp_layer_get_mask (layer) || has_filters (layer))
    return NULL;

  const GeglRectangle canvas = sf_image_bounds (image);
  const GeglRectangle bounds = sf_drawable_bounds (GIMP_DRAWABLE (layer));

  return gegl_rectangle_equal (&canvas, &bounds) ? layer : NULL;
}

GimpLayer *
sf_flatten (GimpImage *image, GError **error)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  GimpLayer *layer = sf_plain_layer (image);
  gboolean shows_any = FALSE;

  if (layer)
    return layer;

  for (int i = 0; layers[i]; i++)
    shows_any |= gimp_item_get_visible (GIMP_ITEM (layers[i]));
  if (!shows_any)
    {
      sf_fail (error, _ ("The image has no visible layer."));
      return NULL;
    }

  /* Masks and opacity make colours that a palette lacks. */
  if (gimp_image_get_base_type (image) == GIMP_INDEXED)
    gimp_image_convert_rgb (image);

  g_autofree GimpChannel **channels = gimp_image_get_channels (image);

  layer = gimp_layer_new_from_visible (image, image, "Seamfield");
  gimp_image_insert_layer (image, layer, NULL, 0);
  for (int i = 0; layers[i]; i++)
    gimp_image_remove_layer (image, layers[i]);
  for (int i = 0; channels[i]; i++)
    gimp_image_remove_channel (image, channels[i]);

  if (!sf_layer_survey (layer).is_transparent)
    gimp_layer_flatten (layer);

  return layer;
}

GimpImage *
sf_image_of_layer (GimpLayer *layer)
{
  GimpImage *model = gimp_item_get_image (GIMP_ITEM (layer));
  const GeglRectangle bounds = sf_drawable_bounds (GIMP_DRAWABLE (layer));
  GimpImage *image = sf_image_new_like (model, bounds.width, bounds.height,
                                        gimp_image_get_base_type (model),
                                        gimp_image_get_precision (model));

  gimp_image_undo_disable (image);

  GimpLayer *copy = gimp_layer_new_from_drawable (GIMP_DRAWABLE (layer), image);

  /* This brings it to the corner even if its position is locked. */
  gimp_image_insert_layer (image, copy, NULL, 0);
  gimp_image_resize_to_layers (image);

  return image;
}

GimpLayer *
sf_add_only_layer (GimpImage *image, gboolean has_alpha)
{
  const GeglRectangle canvas = sf_image_bounds (image);
  GimpLayer *layer = sf_layer_new (image, "Seamfield", &canvas, has_alpha);

  gimp_image_undo_disable (image);
  gimp_image_insert_layer (image, layer, NULL, 0);

  return layer;
}

GPtrArray *
sf_layers_upwards (GimpImage *image)
{
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  GPtrArray *upwards = g_ptr_array_new ();

  for (int i = 0; layers[i]; i++)
    g_ptr_array_insert (upwards, 0, layers[i]);

  return upwards;
}

static void
delete_image (gpointer image)
{
  gimp_image_delete (image);
}

GPtrArray *
sf_image_array_new (void)
{
  return g_ptr_array_new_with_free_func (delete_image);
}

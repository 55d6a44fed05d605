/* GIMP tells a plug-in nothing of a filter's mask. But that mask is placed on the canvas, so a copy
 * of the layer that is made beside the canvas renders differently if there is one. */
#include "plugin/common/images.h"
#include "plugin/common/pixels.h"

static GimpLayer *
copy_plainly (GimpLayer *layer, GimpImage *scratch)
{
  GimpLayer *copy = sf_copy_into_group (layer, scratch);

  gimp_item_set_lock_visibility (GIMP_ITEM (copy), FALSE);
  gimp_item_set_lock_position (GIMP_ITEM (copy), FALSE);
  gimp_item_set_visible (GIMP_ITEM (copy), TRUE);
  gimp_layer_set_mode (copy, GIMP_LAYER_MODE_NORMAL);
  gimp_layer_set_opacity (copy, 100);

  return copy;
}

static guint64
digest_rendering (GimpLayer *copy)
{
  const GeglRectangle bounds = sf_drawable_bounds (GIMP_DRAWABLE (copy));
  guint64 digest = 0;

  sf_digest_drawable (GIMP_DRAWABLE (gimp_item_get_parent (GIMP_ITEM (copy))), &bounds, &digest);

  return digest;
}

static gboolean
renders_differently_elsewhere (GimpLayer *layer)
{
  const GeglRectangle bounds = sf_drawable_bounds (GIMP_DRAWABLE (layer));
  const int tile = (int) gimp_tile_height ();
  GimpImage *scratch = sf_scratch_image_new (gimp_item_get_image (GIMP_ITEM (layer)));
  GimpLayer *copy = copy_plainly (layer, scratch);
  const guint64 in_place = digest_rendering (copy);

  gimp_layer_set_offsets (copy, bounds.x, -bounds.height - tile);

  const guint64 elsewhere = digest_rendering (copy_plainly (copy, scratch));

  gimp_image_delete (scratch);

  return in_place != elsewhere;
}

gboolean
sf_layer_has_limited_filter (GimpLayer *layer)
{
  g_autofree GimpDrawableFilter **filters = gimp_drawable_get_filters (GIMP_DRAWABLE (layer));
  g_autoptr (GString) key = g_string_new (NULL);

  for (int i = 0; filters && filters[i]; i++)
    if (gimp_drawable_filter_get_visible (filters[i]))
      g_string_append_printf (key, "filter %d ", gimp_drawable_filter_get_id (filters[i]));

  if (key->len == 0)
    return FALSE;

  /* A dialog asks at each change, so the layer keeps the answer for these filters. It is stored
   * plus one, since NULL means none. */
  if (!g_object_get_data (G_OBJECT (layer), key->str))
    g_object_set_data (G_OBJECT (layer), key->str,
                       GINT_TO_POINTER (1 + renders_differently_elsewhere (layer)));

  return GPOINTER_TO_INT (g_object_get_data (G_OBJECT (layer), key->str)) - 1;
}

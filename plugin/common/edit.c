#include "plugin/common/edit.h"

#include <gmodule.h>

#include "filters/common/fail.h"

static gboolean
check_unlocked (GimpItem *item, gboolean moves, GError **error)
{
  for (; item; item = gimp_item_get_parent (item))
    {
      g_autofree char *name = gimp_item_get_name (item);

      if (gimp_item_get_lock_content (item))
        return sf_fail (error, _ ("The pixels of \"%s\" are locked."), name);
      if (moves && gimp_item_get_lock_position (item))
        return sf_fail (error, _ ("The position and size of \"%s\" are locked."), name);
    }

  return TRUE;
}

/* By name, so that a plug-in that was built for GIMP 3.0 works in 3.2. */
static gboolean
call_libgimp (const char *name, GimpItem *item)
{
  GModule *self = g_module_open (NULL, 0);
  gboolean (*function) (GimpItem *item);
  const gboolean result = g_module_symbol (self, name, (gpointer *) &function) && function (item);

  g_module_close (self);

  return result;
}

/* GIMP 3.2's vector and link layers ignore what we write until they are rasterized. */
static gboolean
draws_itself (GimpItem *item)
{
  return GIMP_IS_LAYER (item) && G_OBJECT_TYPE (item) != GIMP_TYPE_LAYER
         && !GIMP_IS_TEXT_LAYER (item) && !GIMP_IS_GROUP_LAYER (item)
         && !call_libgimp ("gimp_rasterizable_is_rasterized", item);
}

gboolean
sf_check_filters_follow (GimpItem *item, GError **error)
{
  if (!GIMP_IS_LAYER (item) || !sf_layer_has_limited_filter (GIMP_LAYER (item)))
    return TRUE;

  g_autofree char *name = gimp_item_get_name (item);

  return sf_fail (error,
                  _ ("A filter on \"%s\" is limited to a selection, and would not move with the "
                     "picture. Merge or hide that filter first."),
                  name);
}

gboolean
sf_check_writable (GimpItem *item, gboolean moves, GError **error)
{
  if (draws_itself (item))
    {
      g_autofree char *name = gimp_item_get_name (item);

      return sf_fail (
        error,
        _ ("\"%s\" is not made of pixels. Rasterize it first, or output to a new layer or image."),
        name);
    }

  return check_unlocked (item, moves, error) && (!moves || sf_check_filters_follow (item, error));
}

/* GIMP's copy of the pixels comes out of the same memory as ours. */
gboolean
sf_check_memory_to_write (double bytes, double working, GError **error)
{
  return sf_check_memory (bytes + MAX (working, bytes + SF_TILE_CACHE_BYTES), error);
}

GimpLayer *
sf_layer_of (GimpDrawable *drawable)
{
  if (GIMP_IS_LAYER_MASK (drawable))
    return gimp_layer_from_mask (GIMP_LAYER_MASK (drawable));

  return GIMP_IS_LAYER (drawable) ? GIMP_LAYER (drawable) : NULL;
}

gboolean
sf_check_room_above (GimpDrawable *drawable, GError **error)
{
  GimpItem *layer = GIMP_ITEM (sf_layer_of (drawable));

  return !layer || check_unlocked (gimp_item_get_parent (layer), TRUE, error);
}

void
sf_item_unlock (GimpItem *item)
{
  gimp_item_set_lock_content (item, FALSE);
  gimp_item_set_lock_position (item, FALSE);
  if (draws_itself (item))
    call_libgimp ("gimp_rasterizable_rasterize", item);
}

void
sf_insert_above (GimpLayer *layer, GimpDrawable *drawable)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (drawable));
  GimpItem *below = GIMP_ITEM (sf_layer_of (drawable));

  gimp_image_insert_layer (image, layer, below ? GIMP_LAYER (gimp_item_get_parent (below)) : NULL,
                           below ? gimp_image_get_item_position (image, below) : 0);
}

/* The lock of a group holds for its members. */
static GList *
lift_alpha_locks (GimpDrawable *drawable)
{
  GList *locked = NULL;

  for (GimpItem *item = GIMP_ITEM (drawable); GIMP_IS_LAYER (item);
       item = gimp_item_get_parent (item))
    if (gimp_layer_get_lock_alpha (GIMP_LAYER (item)))
      {
        gimp_layer_set_lock_alpha (GIMP_LAYER (item), FALSE);
        locked = g_list_prepend (locked, item);
      }

  return locked;
}

/* Returns those that were inactive, as bits by GimpChannelType. */
static unsigned
activate_components (GimpImage *image)
{
  static const unsigned colors[] = {
    [GIMP_RGB] = 1 << GIMP_CHANNEL_RED | 1 << GIMP_CHANNEL_GREEN | 1 << GIMP_CHANNEL_BLUE,
    [GIMP_GRAY] = 1 << GIMP_CHANNEL_GRAY,
    [GIMP_INDEXED] = 1 << GIMP_CHANNEL_INDEXED,
  };
  const unsigned present = colors[gimp_image_get_base_type (image)] | 1 << GIMP_CHANNEL_ALPHA;
  unsigned inactive = 0;

  for (GimpChannelType component = 0; component <= GIMP_CHANNEL_ALPHA; component++)
    if (present & 1 << component && !gimp_image_get_component_active (image, component))
      {
        gimp_image_set_component_active (image, component, TRUE);
        inactive |= 1 << component;
      }

  return inactive;
}

void
sf_replace_pixels (GimpDrawable *drawable, const SfPlane *pixels, const Babl *format)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (drawable));
  const GeglRectangle bounds = sf_drawable_bounds (drawable);
  g_autoptr (GList) locked = lift_alpha_locks (drawable);
  const unsigned inactive = activate_components (image);

  sf_merge_pixels (drawable, bounds.x, bounds.y, pixels, format);

  for (GList *layer = locked; layer; layer = layer->next)
    gimp_layer_set_lock_alpha (layer->data, TRUE);
  for (GimpChannelType component = 0; component <= GIMP_CHANNEL_ALPHA; component++)
    if (inactive & 1 << component)
      gimp_image_set_component_active (image, component, FALSE);
}

void
sf_edit_begin (GimpImage *image, gboolean is_new)
{
  if (is_new)
    gimp_image_undo_disable (image);
  else
    gimp_image_undo_group_start (image);
}

void
sf_edit_end (GimpImage *image, gboolean is_new)
{
  if (is_new)
    gimp_image_undo_enable (image);
  else
    gimp_image_undo_group_end (image);
}

GimpLayer *
sf_layer_new (GimpImage *image, const char *name, const GeglRectangle *bounds, gboolean has_alpha)
{
  static const GimpImageType types[][2] = {
    [GIMP_RGB] = { GIMP_RGB_IMAGE, GIMP_RGBA_IMAGE },
    [GIMP_GRAY] = { GIMP_GRAY_IMAGE, GIMP_GRAYA_IMAGE },
    [GIMP_INDEXED] = { GIMP_INDEXED_IMAGE, GIMP_INDEXEDA_IMAGE },
  };
  GimpLayer *layer = gimp_layer_new (image, name, bounds->width, bounds->height,
                                     types[gimp_image_get_base_type (image)][has_alpha], 100,
                                     gimp_image_get_default_new_layer_mode (image));

  gimp_layer_set_offsets (layer, bounds->x, bounds->y);

  return layer;
}

const Babl *
sf_layer_format (GimpImage *image, gboolean has_alpha)
{
  GimpLayer *sample = sf_layer_new (image, "", &(GeglRectangle) { 0, 0, 1, 1 }, has_alpha);
  const Babl *format = gimp_drawable_get_format (GIMP_DRAWABLE (sample));

  gimp_item_delete (GIMP_ITEM (sample));

  return format;
}

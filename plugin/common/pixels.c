#include "plugin/common/pixels.h"

#include <string.h>

#include "filters/common/colors.h"
#include "filters/common/digest.h"
#include "plugin/common/images.h"

GeglRectangle
sf_drawable_bounds (GimpDrawable *drawable)
{
  GeglRectangle bounds = { 0, 0, gimp_drawable_get_width (drawable),
                           gimp_drawable_get_height (drawable) };

  gimp_drawable_get_offsets (drawable, &bounds.x, &bounds.y);

  return bounds;
}

GeglRectangle
sf_image_bounds (GimpImage *image)
{
  return (GeglRectangle) { 0, 0, gimp_image_get_width (image), gimp_image_get_height (image) };
}

GeglRectangle
sf_selection_bounds (GimpImage *image)
{
  gboolean is_selected;
  int left;
  int top;
  int right;
  int bottom;

  gimp_selection_bounds (image, &is_selected, &left, &top, &right, &bottom);

  return is_selected ? (GeglRectangle) { left, top, right - left, bottom - top }
                     : (GeglRectangle) { 0 };
}

static void
add_layer (GPtrArray *drawables, GimpItem *layer)
{
  g_autofree GimpItem **members = GIMP_IS_GROUP_LAYER (layer) ? gimp_item_get_children (layer)
                                                              : NULL;
  GimpLayerMask *mask = gimp_layer_get_mask (GIMP_LAYER (layer));

  for (int i = 0; members && members[i]; i++)
    add_layer (drawables, members[i]);

  g_ptr_array_add (drawables, layer);
  if (mask)
    g_ptr_array_add (drawables, mask);
}

GPtrArray *
sf_list_layer (GimpLayer *layer)
{
  GPtrArray *drawables = g_ptr_array_new ();

  add_layer (drawables, GIMP_ITEM (layer));

  return drawables;
}

GPtrArray *
sf_list_drawables (GimpImage *image)
{
  GPtrArray *drawables = g_ptr_array_new ();
  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  g_autofree GimpChannel **channels = gimp_image_get_channels (image);

  for (int i = 0; layers[i]; i++)
    add_layer (drawables, GIMP_ITEM (layers[i]));
  for (int i = 0; channels[i]; i++)
    g_ptr_array_add (drawables, channels[i]);
  g_ptr_array_add (drawables, gimp_image_get_selection (image));

  return drawables;
}

typedef enum
{
  READ,
  WRITE,
  WRITE_SHADOW
} Direction;

/* Copies where the drawable and a plane at (x, y) overlap: GIMP kills a plug-in that asks for a
 * tile outside. A request is one row of tiles, because GEGL counts its bytes in an int. */
static void
transfer (GimpDrawable *drawable, GeglRectangle bounds, Direction direction, const SfPlane *plane,
          int x, int y, const Babl *format)
{
  const int stride = plane->width * plane->pixel_size;
  const int rows = (int) gimp_tile_height ();
  g_autoptr (GeglBuffer) buffer = direction == WRITE_SHADOW
                                    ? gimp_drawable_get_shadow_buffer (drawable)
                                    : gimp_drawable_get_buffer (drawable);
  const GeglRectangle placed = { x - bounds.x, y - bounds.y, plane->width, plane->height };

  g_object_set (gegl_config (), "tile-cache-size", (guint64) SF_TILE_CACHE_BYTES, NULL);

  for (int top = 0; top < bounds.height; top += rows)
    {
      GeglRectangle strip = { 0, top, bounds.width, MIN (rows, bounds.height - top) };

      if (!gegl_rectangle_intersect (&strip, &strip, &placed))
        continue;

      void *corner = sf_plane_pixel (plane, strip.x - placed.x, strip.y - placed.y);

      if (direction == READ)
        gegl_buffer_get (buffer, &strip, 1.0, format, corner, stride, GEGL_ABYSS_NONE);
      else
        gegl_buffer_set (buffer, &strip, 0, format, corner, stride);
    }

  if (direction == READ)
    return;

  gegl_buffer_flush (buffer);
  if (direction == WRITE_SHADOW)
    gimp_drawable_merge_shadow (drawable, TRUE);
  gimp_drawable_update (drawable, 0, 0, bounds.width, bounds.height);
}

/* GIMP 3.0 kills a plug-in that reads a group in which a live filter reaches beyond its layer, so a
 * copy is merged and read. An indexed image would refuse that copy, because a group is RGB. */
static void
read_group (GimpDrawable *group, const GeglRectangle *area, const Babl *format,
            const SfPlane *pixels)
{
  GimpImage *image = gimp_item_get_image (GIMP_ITEM (group));
  GimpImage *scratch = sf_scratch_image_new (image);
  g_autoptr (GPtrArray) originals = sf_list_drawables (image);
  g_autoptr (GPtrArray) duplicates = sf_list_drawables (scratch);
  guint index;

  if (gimp_image_get_base_type (image) == GIMP_INDEXED
      && g_ptr_array_find (originals, group, &index))
    {
      gimp_image_convert_rgb (scratch);
      group = duplicates->pdata[index];
    }

  GimpLayer *copy = gimp_layer_new_from_drawable (group, scratch);

  gimp_image_insert_layer (scratch, copy, NULL, 0);
  gimp_item_set_lock_content (GIMP_ITEM (copy), FALSE);

  GimpDrawable *merged = GIMP_DRAWABLE (gimp_group_layer_merge (GIMP_GROUP_LAYER (copy)));

  transfer (merged, sf_drawable_bounds (merged), READ, pixels, area->x, area->y, format);
  gimp_image_delete (scratch);
}

SfStatus
sf_read_pixels (GimpDrawable *drawable, const GeglRectangle *area, SfPlane *pixels)
{
  const GeglRectangle bounds = sf_drawable_bounds (drawable);
  const Babl *format = gimp_drawable_get_format (drawable);

  SF_TRY (
    sf_plane_init (pixels, area->width, area->height, babl_format_get_bytes_per_pixel (format)));
  if (!gegl_rectangle_contains (&bounds, area))
    memset (pixels->pixels, 0, sf_plane_bytes (pixels));

  if (GIMP_IS_GROUP_LAYER (drawable))
    read_group (drawable, area, format, pixels);
  else
    transfer (drawable, bounds, READ, pixels, area->x, area->y, format);

  return SF_OK;
}

SfStatus
sf_read_strips (GimpDrawable *drawable, const GeglRectangle *area, const Babl *format,
                SfPlane *pixels, guint64 *digest, const SfJob *job)
{
  /* A group is rendered anew for each reading. */
  const int rows = GIMP_IS_GROUP_LAYER (drawable) ? area->height : 4 * (int) gimp_tile_height ();

  if (pixels)
    SF_TRY (
      sf_plane_init (pixels, area->width, area->height, babl_format_get_bytes_per_pixel (format)));

  for (int top = 0; top < area->height; top += rows)
    {
      const GeglRectangle strip = { area->x, area->y + top, area->width,
                                    MIN (rows, area->height - top) };
      SF_AUTO_PLANE own = { 0 };

      SF_TRY (sf_read_pixels (drawable, &strip, &own));
      if (digest)
        *digest = sf_digest_plane (*digest, &own);
      if (pixels)
        sf_convert_rows (&own, gimp_drawable_get_format (drawable), format, pixels, top, job);
    }

  return SF_OK;
}

SfStatus
sf_read_pixels_as (GimpDrawable *drawable, const GeglRectangle *area, const Babl *format,
                   SfPlane *pixels, const SfJob *job)
{
  return sf_read_strips (drawable, area, format, pixels, NULL, job);
}

SfStatus
sf_digest_drawable (GimpDrawable *drawable, const GeglRectangle *area, guint64 *digest)
{
  *digest = 0;

  return sf_read_strips (drawable, area, NULL, NULL, digest, NULL);
}

void
sf_write_pixels (GimpDrawable *drawable, int x, int y, const SfPlane *pixels, const Babl *format)
{
  transfer (drawable, sf_drawable_bounds (drawable), WRITE, pixels, x, y, format);
}

void
sf_merge_pixels (GimpDrawable *drawable, int x, int y, const SfPlane *pixels, const Babl *format)
{
  transfer (drawable, sf_drawable_bounds (drawable), WRITE_SHADOW, pixels, x, y, format);
}

SfPixmap
sf_pixmap_for (GimpDrawable *drawable)
{
  return (SfPixmap) { .format = gimp_drawable_get_format (drawable),
                      .is_channel = !GIMP_IS_LAYER (drawable) };
}

#include "batch/thumbnail.h"

#include "batch/contact-page.h"
#include "plugin/batch/layers.h"

/* GEGL shrinks a buffer in its own format, and would average a palette's indices. */
static GeglBuffer *
colors_of (GimpDrawable *drawable)
{
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (drawable);

  if (!gimp_drawable_is_indexed (drawable))
    return g_steal_pointer (&buffer);

  GeglBuffer *colors =
    gegl_buffer_new (gegl_buffer_get_extent (buffer), babl_format ("R'G'B'A u8"));

  gegl_buffer_copy (buffer, NULL, GEGL_ABYSS_NONE, colors, NULL);

  return colors;
}

static GdkPixbuf *
shrink (GimpLayer *layer)
{
  g_autoptr (GeglBuffer) buffer = colors_of (GIMP_DRAWABLE (layer));
  const double width = gegl_buffer_get_width (buffer);
  const double height = gegl_buffer_get_height (buffer);
  const double scale = MIN (SF_THUMBNAIL_WIDTH / width, SF_THUMBNAIL_HEIGHT / height);
  const GeglRectangle area = { 0, 0, MAX ((int) (width * scale + 0.5), 1),
                               MAX ((int) (height * scale + 0.5), 1) };
  GdkPixbuf *pixbuf = gdk_pixbuf_new (GDK_COLORSPACE_RGB, TRUE, 8, area.width, area.height);

  gegl_buffer_get (buffer, &area, scale, babl_format ("R'G'B'A u8"), gdk_pixbuf_get_pixels (pixbuf),
                   gdk_pixbuf_get_rowstride (pixbuf), GEGL_ABYSS_CLAMP);

  return pixbuf;
}

char *
sf_thumbnail_of (const SfDocument *document)
{
  GimpImage *image = document->images->pdata[0];
  g_autoptr (GPtrArray) layers = sf_layers_upwards (image);
  const gboolean is_plain = document->contents.delays || sf_plain_layer (image);
  GimpLayer *layer = is_plain ? layers->pdata[0] : gimp_layer_new_from_visible (image, image, NULL);
  g_autoptr (GdkPixbuf) pixbuf = shrink (layer);
  g_autofree char *png = NULL;
  gsize size;

  if (!is_plain)
    gimp_item_delete (GIMP_ITEM (layer));

  return gdk_pixbuf_save_to_buffer (pixbuf, &png, &size, "png", NULL, "compression", "1", NULL)
           ? g_base64_encode ((guchar *) png, size)
           : NULL;
}

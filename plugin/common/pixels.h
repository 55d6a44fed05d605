/* Between drawables and planes. Rectangles are in the image's coordinates. */
#pragma once

#include <libgimp/gimp.h>

#include "filters/common/pixmap.h"

/* All that reading or writing holds on to. GEGL would keep a copy of the whole drawable, and end
 * the process half-way if there were no room for that. */
#define SF_TILE_CACHE_BYTES (16 << 20)

static inline GeglRectangle
sf_rectangle_of (SfBox box)
{
  return (GeglRectangle) { box.left, box.top, box.width, box.height };
}

static inline SfBox
sf_box_of (GeglRectangle rectangle)
{
  return (SfBox) { rectangle.x, rectangle.y, rectangle.width, rectangle.height };
}

/* A rectangle as it lies in another. */
static inline SfBox
sf_box_in (GeglRectangle rectangle, GeglRectangle outer)
{
  return (SfBox) { rectangle.x - outer.x, rectangle.y - outer.y, rectangle.width,
                   rectangle.height };
}

GeglRectangle sf_drawable_bounds (GimpDrawable *drawable);
GeglRectangle sf_image_bounds (GimpImage *image);

/* Empty if nothing is selected. */
GeglRectangle sf_selection_bounds (GimpImage *image);

/* A layer with its members and their masks. A mask comes after its layer, and a group's after its
 * members, who decide its size. */
GPtrArray *sf_list_layer (GimpLayer *layer);

/* The same for all layers, and then the channels and the selection. An image and its duplicate give
 * the same order. */
GPtrArray *sf_list_drawables (GimpImage *image);

/* In the drawable's own format. What lies outside the drawable is zero. */
SfStatus sf_read_pixels (GimpDrawable *drawable, const GeglRectangle *area, SfPlane *pixels);

/* The same, converted to `format`. */
SfStatus sf_read_pixels_as (GimpDrawable *drawable, const GeglRectangle *area, const Babl *format,
                            SfPlane *pixels, const SfJob *job);

/* The same, and continues a digest with the drawable's own pixels, of which it never holds more
 * than a strip. The pixels or the digest may be NULL. */
SfStatus sf_read_strips (GimpDrawable *drawable, const GeglRectangle *area, const Babl *format,
                         SfPlane *pixels, guint64 *digest, const SfJob *job);

/* The digest of what sf_read_pixels() would give, with little memory. */
SfStatus sf_digest_drawable (GimpDrawable *drawable, const GeglRectangle *area, guint64 *digest);

/* Writes past the undo system, the selection and the locks; see sf_layer_reshape(). */
void sf_write_pixels (GimpDrawable *drawable, int x, int y, const SfPlane *pixels,
                      const Babl *format);

/* Writes as a filter does: undoably, and obeying the selection and the locks. The pixels must cover
 * all of the drawable that is selected. */
void sf_merge_pixels (GimpDrawable *drawable, int x, int y, const SfPlane *pixels,
                      const Babl *format);

/* An empty pixmap that describes the drawable's pixels. */
SfPixmap sf_pixmap_for (GimpDrawable *drawable);

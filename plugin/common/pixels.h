/* Between drawables and planes. Rectangles are in the image's coordinates. */
#pragma once

#include <libgimp/gimp.h>

#include "filters/common/colors.h"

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

/* The digest of what sf_read_pixels() would give, with little memory. */
SfStatus sf_digest_drawable (GimpDrawable *drawable, const GeglRectangle *area, guint64 *digest);

/* Writes past the undo system, the selection and the locks; see sf_layer_reshape(). */
void sf_write_pixels (GimpDrawable *drawable, int x, int y, const SfPlane *pixels,
                      const Babl *format);

/* Writes as a filter does: undoably, and obeying the selection and the locks. The pixels must cover
 * all of the drawable that is selected. */
void sf_merge_pixels (GimpDrawable *drawable, int x, int y, const SfPlane *pixels,
                      const Babl *format);

/* GIMP's background colour, as one pixel of a format. */
void sf_background_pixel (const Babl *format, void *pixel);

/* The format of a drawable's 16-bit coverage: a layer's perceptual brightness, and a channel's own
 * values, whatever its curve is called. */
const Babl *sf_coverage_format (GimpDrawable *drawable);

/* Converts a drawable's `pixels` to that. */
SfStatus sf_brightness_of (GimpDrawable *drawable, const SfPlane *pixels, SfPlane *brightness,
                           const SfJob *job);

/* What a mask covers: its alpha if any pixel is transparent, and else its brightness. */
SfStatus sf_coverage_of (GimpDrawable *mask, const SfPlane *pixels, SfPlane *coverage,
                         bool *is_alpha, const SfJob *job);

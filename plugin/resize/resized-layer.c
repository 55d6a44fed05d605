#include "plugin/resize/resized-layer.h"

#include <string.h>

#include "plugin/common/caller.h"
#include "plugin/common/edit.h"
#include "filters/resize/indexed-blur.h"

static gboolean
covers_area (const SfResizeCall *resize, GimpDrawable *drawable)
{
  const GeglRectangle bounds = sf_drawable_bounds (drawable);

  return gegl_rectangle_contains (&bounds, &resize->area);
}

/* The picture's layers and their masks are all filled from the same places, so they still fit
 * together. A selection, a channel or a caption would only be scattered. When reframing, captions
 * are overlays, and a smaller layer that comes here is retouching. */
static const SfMap *
map_for (const SfResizeCall *resize, GimpDrawable *drawable)
{
  GimpDrawable *layer = GIMP_DRAWABLE (sf_layer_of (drawable));
  const gboolean is_picture = layer
                              && (layer == GIMP_DRAWABLE (resize->layer)
                                  || covers_area (resize, layer)
                                  || resize->request.settings.params.method == SF_METHOD_REFRAME);

  return is_picture ? resize->map : sf_map_unfilled (resize->map);
}

/* A byte for each output pixel: whether it comes from within the layer. */
static SfStatus
map_footprint (const SfResizeCall *resize, GimpDrawable *layer, SfPlane *footprint)
{
  const GeglRectangle bounds = sf_drawable_bounds (layer);
  const GeglRectangle *area = &resize->area;
  SF_AUTO_PLANE inside = { 0 };

  SF_TRY (sf_plane_init (&inside, bounds.width, bounds.height, 1));
  memset (inside.pixels, 1, sf_plane_bytes (&inside));
  SF_TRY (sf_plane_crop_in_place (&inside, area->x - bounds.x, area->y - bounds.y, area->width,
                                  area->height));

  return sf_map_apply (map_for (resize, layer), &inside, footprint, &resize->call.job);
}

static GeglRectangle
bounds_of_footprint (const SfPlane *footprint)
{
  GeglRectangle bounds = { 0 };

  for (int y = 0; y < footprint->height; y++)
    {
      const uint8_t *row = sf_plane_row (footprint, y);
      const uint8_t *first = memchr (row, 1, footprint->width);
      const uint8_t *end = row + footprint->width;

      while (first && !end[-1])
        end--;
      if (first)
        gegl_rectangle_bounding_box (
          &bounds, &bounds, &(GeglRectangle) { (int) (first - row), y, (int) (end - first), 1 });
    }

  return bounds.width > 0 ? bounds : (GeglRectangle) { 0, 0, 1, 1 };
}

static SfStatus
append_alpha (SfPlane *pixels, const Babl *format, const SfPlane *footprint)
{
  const int alpha_size = pixels->pixel_size / babl_format_get_n_components (format);
  const float levels[2] = { 0, 1 };
  uint8_t alphas[2 * sizeof (double)];
  SF_AUTO_PLANE result = { 0 };

  babl_process (babl_fish (babl_format_n (babl_type ("float"), 1),
                           babl_format_n (babl_format_get_type (format, 0), 1)),
                levels, alphas, 2);
  SF_TRY (sf_plane_init (&result, pixels->width, pixels->height, pixels->pixel_size + alpha_size));

  for (int y = 0; y < result.height; y++)
    for (int x = 0; x < result.width; x++)
      {
        uint8_t *pixel = sf_plane_pixel (&result, x, y);
        const size_t level = *(uint8_t *) sf_plane_pixel (footprint, x, y);

        memcpy (pixel, sf_plane_pixel (pixels, x, y), pixels->pixel_size);
        memcpy (pixel + pixels->pixel_size, alphas + level * alpha_size, alpha_size);
      }

  SF_SWAP (*pixels, result);

  return SF_OK;
}

/* The edges that were repeated for mixing must not show. */
static void
clear_alpha_outside (SfPlane *pixels, const Babl *format, const SfPlane *footprint)
{
  const int alpha_size = pixels->pixel_size / babl_format_get_n_components (format);

  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      if (!*(uint8_t *) sf_plane_pixel (footprint, x, y))
        memset ((uint8_t *) sf_plane_pixel (pixels, x + 1, y) - alpha_size, 0, alpha_size);
}

static gboolean
is_ragged (const SfPlane *footprint, const GeglRectangle *bounds)
{
  for (int y = bounds->y; y < bounds->y + bounds->height; y++)
    if (memchr (sf_plane_pixel (footprint, bounds->x, y), 0, bounds->width))
      return TRUE;

  return FALSE;
}

/* The new area gets the background colour in the call's layer and in opaque ones, and their masks
 * show it. A layer that lacks the alpha for a transparent one gains it. */
static SfStatus
finish_extension (SfResizeCall *resize, const SfPlane *source, SfResizedLayer *resized)
{
  const SfExtension extension = sf_map_extension (resize->map);
  GimpDrawable *layer = GIMP_DRAWABLE (sf_layer_of (resized->source));
  const Babl *format = gimp_drawable_get_format (resized->source);
  _Alignas (16) double pixel[4];
  SF_AUTO_PLANE footprint = { 0 };

  if (!layer || !covers_area (resize, layer))
    return SF_OK;

  if (extension == SF_EXTENSION_BLUR && babl_format_is_palette (format))
    {
      SF_TRY (map_footprint (resize, layer, &footprint));

      return sf_blur_indexed (resize->map, source, format, &footprint, &resized->pixels,
                              &resize->call.job);
    }

  if (extension == SF_EXTENSION_COLOR
      && (layer == GIMP_DRAWABLE (resize->layer) || !gimp_drawable_has_alpha (layer)
          || GIMP_IS_GROUP_LAYER (layer) || sf_layers_are_frames (resize->call.procedure)))
    {
      if (layer == resized->source)
        sf_background_pixel (format, pixel);
      else
        babl_process (babl_fish (sf_format_in_space_of (format, "Y float"), format), &(float) { 1 },
                      pixel, 1);
      sf_map_paint_extension (resize->map, &resized->pixels, pixel);
    }

  resized->adds_alpha = extension == SF_EXTENSION_TRANSPARENT && layer == resized->source
                        && !gimp_drawable_has_alpha (layer);
  if (!resized->adds_alpha)
    return SF_OK;

  SF_TRY (map_footprint (resize, layer, &footprint));

  return append_alpha (&resized->pixels, format, &footprint);
}

/* A layer that covers only part of the area gets new bounds, and from seams ragged edges. */
static SfStatus
fit_partial_layer (const SfResizeCall *resize, GimpDrawable *layer, SfResizedLayer *resized)
{
  const Babl *format = gimp_drawable_get_format (layer);
  SF_AUTO_PLANE footprint = { 0 };

  SF_TRY (map_footprint (resize, layer, &footprint));
  resized->bounds = bounds_of_footprint (&footprint);
  if (!is_ragged (&footprint, &resized->bounds))
    return SF_OK;

  resized->adds_alpha = !gimp_drawable_has_alpha (layer);
  if (resized->adds_alpha)
    return append_alpha (&resized->pixels, format, &footprint);

  clear_alpha_outside (&resized->pixels, format, &footprint);

  return SF_OK;
}

/* Repeats a drawable's outermost pixels over the rest of the area, or mixing would darken them. */
static void
repeat_edges (SfPlane *pixels, GimpDrawable *drawable, const GeglRectangle *area)
{
  GeglRectangle inside = sf_drawable_bounds (drawable);

  if (gegl_rectangle_contains (&inside, area) || !gegl_rectangle_intersect (&inside, &inside, area))
    return;

  const int left = inside.x - area->x;
  const int top = inside.y - area->y;

  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      memmove (sf_plane_pixel (pixels, x, y),
               sf_plane_pixel (pixels, CLAMP (x, left, left + inside.width - 1),
                               CLAMP (y, top, top + inside.height - 1)),
               pixels->pixel_size);
}

SfStatus
sf_resized_layer_compute (SfResizeCall *resize, SfResizedLayer *resized)
{
  GimpDrawable *drawable = resized->source;
  SF_AUTO_PLANE source = { 0 };

  if (drawable == GIMP_DRAWABLE (resize->layer))
    SF_SWAP (source, resize->pixels);
  if (GIMP_IS_GROUP_LAYER (drawable))
    return SF_OK;
  if (!source.pixels)
    SF_TRY (sf_inputs_read (&resize->call.inputs, drawable, &resize->area, &source));

  const SfEncoding encoding =
    sf_encoding_of (gimp_drawable_get_format (drawable), GIMP_IS_LAYER (drawable));

  if (sf_map_mixes (resize->map))
    repeat_edges (&source, drawable, &resize->area);

  SF_TRY (sf_map_render (map_for (resize, drawable), &source, &encoding, &resized->pixels,
                         &resize->call.job));
  resized->bounds = (GeglRectangle) { 0, 0, resized->pixels.width, resized->pixels.height };

  SF_TRY (GIMP_IS_LAYER (drawable) && !covers_area (resize, drawable)
            ? fit_partial_layer (resize, drawable, resized)
            : finish_extension (resize, &source, resized));

  return sf_plane_crop_in_place (&resized->pixels, resized->bounds.x, resized->bounds.y,
                                 resized->bounds.width, resized->bounds.height);
}

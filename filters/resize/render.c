/* Carries one layer, mask or channel through a map. */
#include "core/box.h"
#include "core/sample.h"
#include "filters/resize/resize.h"

static bool
covers_source (const SfResizeLayer *layer)
{
  const SfBox box = layer->box;

  return box.left <= 0 && box.left + box.width >= layer->pixmap.pixels.width && box.top <= 0
         && box.top + box.height >= layer->pixmap.pixels.height;
}

/* Makes a byte for each pixel of the result: whether it comes from within the layer. */
static SfStatus
map_footprint (const SfMap *map, const SfResizeLayer *layer, SfPlane *footprint, const SfJob *job)
{
  const SfPlane *source = &layer->pixmap.pixels;
  SF_AUTO_PLANE inside = { 0 };

  SF_TRY (sf_plane_init (&inside, layer->box.width, layer->box.height, 1));
  memset (inside.pixels, 1, sf_plane_bytes (&inside));
  SF_TRY (sf_plane_crop_in_place (&inside, -layer->box.left, -layer->box.top, source->width,
                                  source->height));

  return sf_map_apply (map, &inside, footprint, job);
}

static SfBox
bounds_of_footprint (const SfPlane *footprint)
{
  SfBox bounds = { 0 };

  for (int y = 0; y < footprint->height; y++)
    {
      const uint8_t *row = sf_plane_row (footprint, y);
      const uint8_t *first = memchr (row, 1, footprint->width);
      const uint8_t *end = row + footprint->width;

      while (first && !end[-1])
        end--;
      if (first)
        bounds = sf_box_unite (bounds, (SfBox) { (int) (first - row), y, (int) (end - first), 1 });
    }

  return bounds.width > 0 ? bounds : (SfBox) { 0, 0, 1, 1 };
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

static bool
is_ragged (const SfPlane *footprint, SfBox bounds)
{
  for (int y = bounds.top; y < bounds.top + bounds.height; y++)
    if (memchr (sf_plane_pixel (footprint, bounds.left, y), 0, bounds.width))
      return true;

  return false;
}

/* The dither is an ordered one, since diffused errors would flicker in an animation. It spans 16
 * levels, about as far as the colours of a photograph's palette lie apart. */
static void
dither (SfPlane *rgba)
{
  for (int y = 0; y < rgba->height; y++)
    for (int x = 0; x < rgba->width; x++)
      {
        uint8_t *pixel = sf_plane_pixel (rgba, x, y);

        for (int channel = 0; channel < 3; channel++)
          pixel[channel] = (uint8_t) sf_clamp (pixel[channel] + sf_dither_rank (x, y) - 8, 0, 255);
      }
}

/* The map cannot mix indices. So their colours are blurred, and dithered to the palette in the area
 * that was added, where `footprint` is 0. */
static SfStatus
blur_indexed (const SfMap *map, const SfPixmap *source, const SfPlane *footprint, SfPlane *result,
              SfJob *job)
{
  const Babl *rgba = sf_format_rgba (source->format);
  const SfEncoding encoding = sf_encoding_of (rgba, true);
  SF_AUTO_PLANE colors = { 0 };
  SF_AUTO_PLANE blurred = { 0 };
  SF_AUTO_PLANE indices = { 0 };

  SF_TRY (sf_pixmap_to_rgba (source, &colors, job));
  SF_TRY (sf_map_render (map, &colors, &encoding, &blurred, job));
  dither (&blurred);
  SF_TRY (sf_convert_pixels (&blurred, rgba, source->format, &indices, job));

  for (int y = 0; y < result->height; y++)
    for (int x = 0; x < result->width; x++)
      if (!*(uint8_t *) sf_plane_pixel (footprint, x, y))
        memcpy (sf_plane_pixel (result, x, y), sf_plane_pixel (&indices, x, y), result->pixel_size);

  return SF_OK;
}

/* Does what the map leaves to its caller in the area that was added. */
static SfStatus
finish_extension (const SfMap *map, const SfResizeLayer *layer, SfPlane *pixels, SfJob *job)
{
  const SfExtension extension = sf_map_extension (map);
  const Babl *format = layer->pixmap.format;
  const bool blurs = extension == SF_EXTENSION_BLUR && babl_format_is_palette (format);
  const bool adds_alpha = extension == SF_EXTENSION_TRANSPARENT && !layer->pixmap.is_channel
                          && !babl_format_has_alpha (format);
  _Alignas (16) double pixel[4];
  SF_AUTO_PLANE footprint = { 0 };

  if (extension == SF_EXTENSION_COLOR && layer->background)
    {
      sf_swatch_convert (layer->background, format, pixel);
      sf_map_paint_extension (map, pixels, pixel);
    }

  if (!blurs && !adds_alpha)
    return SF_OK;

  SF_TRY (map_footprint (map, layer, &footprint, job));

  return blurs ? blur_indexed (map, &layer->pixmap, &footprint, pixels, job)
               : append_alpha (pixels, format, &footprint);
}

/* A layer that covers only part of the source gets new bounds, and from seams ragged edges. */
static SfStatus
fit_partial_layer (const SfMap *map, const SfResizeLayer *layer, SfPlane *pixels, SfBox *box,
                   const SfJob *job)
{
  const Babl *format = layer->pixmap.format;
  SF_AUTO_PLANE footprint = { 0 };

  SF_TRY (map_footprint (map, layer, &footprint, job));
  *box = bounds_of_footprint (&footprint);

  if (is_ragged (&footprint, *box) && babl_format_has_alpha (format))
    clear_alpha_outside (pixels, format, &footprint);
  else if (is_ragged (&footprint, *box))
    SF_TRY (append_alpha (pixels, format, &footprint));

  return sf_plane_crop_in_place (pixels, box->left, box->top, box->width, box->height);
}

/* Repeats a layer's outermost pixels over the rest of the source, or mixing would darken them. */
static void
repeat_edges (const SfPlane *pixels, SfBox box)
{
  const int left = MAX (box.left, 0);
  const int top = MAX (box.top, 0);
  const int right = MIN (box.left + box.width, pixels->width) - 1;
  const int bottom = MIN (box.top + box.height, pixels->height) - 1;

  for (int y = 0; y < pixels->height && left <= right && top <= bottom; y++)
    for (int x = 0; x < pixels->width; x++)
      memmove (sf_plane_pixel (pixels, x, y),
               sf_plane_pixel (pixels, CLAMP (x, left, right), CLAMP (y, top, bottom)),
               pixels->pixel_size);
}

SfStatus
sf_resize_render (const SfMap *map, const SfResizeLayer *layer, SfPlane *pixels, SfBox *box,
                  SfJob *job)
{
  const SfPixmap *source = &layer->pixmap;
  const SfEncoding encoding = sf_encoding_of (source->format, !source->is_channel);

  if (sf_map_mixes (map) && !covers_source (layer))
    repeat_edges (&source->pixels, layer->box);

  SF_TRY (sf_map_render (map, &source->pixels, &encoding, pixels, job));
  *box = sf_plane_box (pixels);
  if (covers_source (layer))
    return finish_extension (map, layer, pixels, job);

  return source->is_channel ? SF_OK : fit_partial_layer (map, layer, pixels, box, job);
}

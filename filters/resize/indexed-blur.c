#include "filters/resize/indexed-blur.h"

#include "core/sample.h"
#include "filters/common/colors.h"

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

SfStatus
sf_blur_indexed (const SfMap *map, const SfPlane *source, const Babl *format,
                 const SfPlane *footprint, SfPlane *result, SfJob *job)
{
  const Babl *rgba = sf_format_rgba (format);
  const SfEncoding encoding = sf_encoding_of (rgba, true);
  SF_AUTO_PLANE colors = { 0 };
  SF_AUTO_PLANE blurred = { 0 };
  SF_AUTO_PLANE indices = { 0 };

  SF_TRY (sf_convert_pixels (source, format, rgba, &colors, job));
  SF_TRY (sf_map_render (map, &colors, &encoding, &blurred, job));
  dither (&blurred);
  SF_TRY (sf_convert_pixels (&blurred, rgba, format, &indices, job));

  for (int y = 0; y < result->height; y++)
    for (int x = 0; x < result->width; x++)
      if (!*(uint8_t *) sf_plane_pixel (footprint, x, y))
        memcpy (sf_plane_pixel (result, x, y), sf_plane_pixel (&indices, x, y), result->pixel_size);

  return SF_OK;
}

/* The pixels of a sheet. */
#include "filters/atlas/atlas.h"

SfIconPixel
sf_sheet_ground (const SfDistanceParams *params)
{
  const guint16 half = 1 << 15;
  const guint16 full = UINT16_MAX;

  if (params->render == SF_RENDER_NORMAL_MAP)
    return (SfIconPixel) { { half, half, full }, full };
  if (params->render == SF_RENDER_DIRECTION)
    return (SfIconPixel) { { half, half, half }, full };

  return (SfIconPixel) { { 0 }, 0 };
}

/* One format serves all sheets, so that one shader does. */
static const Babl *
format_of (const SfSpriteSet *set)
{
  static const char *const encodings[2][2] = { { "R'G'B' u8", "R'G'B'A u8" },
                                               { "R'G'B' u16", "R'G'B'A u16" } };
  bool is_deep = false;
  bool has_alpha = false;

  for (guint i = 0; i < set->sprites->len; i++)
    {
      const SfPixmap *art = &sf_sprite_at (set, i)->art;

      is_deep |= art->pixels.pixels
                 && art->pixels.pixel_size > babl_format_get_n_components (art->format);
      has_alpha |= art->pixels.pixels && babl_format_has_alpha (art->format);
    }

  return babl_format (encodings[is_deep][has_alpha]);
}

static void
fill (const SfPixmap *canvas, SfIconPixel color)
{
  const SfPlane *pixels = &canvas->pixels;
  SfSwatch swatch = { .format = babl_format (SF_ICON_PIXEL_ENCODING) };
  _Alignas (16) guint8 pixel[sizeof color];

  memcpy (swatch.pixel, &color, sizeof color);
  sf_swatch_convert (&swatch, canvas->format, pixel);
  for (int x = 0; x < pixels->width; x++)
    memcpy (sf_plane_pixel (pixels, x, 0), pixel, pixels->pixel_size);
  for (int y = 1; y < pixels->height; y++)
    memcpy (sf_plane_row (pixels, y), pixels->pixels, (size_t) pixels->width * pixels->pixel_size);
}

static int
nearest_inside (int position, int side, gboolean wraps)
{
  return wraps ? (position % side + side) % side : CLAMP (position, 0, side - 1);
}

/* The extrusion holds what a sampler would find beyond the sprite if that were a texture alone. */
static SfStatus
paste (const SfPixmap *canvas, const SfSprite *sprite, int extrude, SfBorderRule border)
{
  SF_AUTO_PLANE pixels = { 0 };

  SF_TRY (sf_convert_pixels (&sprite->art.pixels, sprite->art.format, canvas->format, &pixels,
                             &(SfJob) { .threads = 1 }));

  for (int y = -extrude; y < pixels.height + extrude; y++)
    {
      const int row = nearest_inside (y, pixels.height, SF_BORDER_RULE_WRAPS_Y (border));

      for (int x = -extrude, run; x < pixels.width + extrude; x += run)
        {
          const int column = nearest_inside (x, pixels.width, SF_BORDER_RULE_WRAPS_X (border));

          run = x == 0 ? pixels.width : 1;
          memcpy (sf_plane_pixel (&canvas->pixels, sprite->x + x, sprite->y + y),
                  sf_plane_pixel (&pixels, column, row), (size_t) run * pixels.pixel_size);
        }
    }

  return SF_OK;
}

gboolean
sf_compose_sheet (const SfSpriteSet *set, int sheet, const SfAtlasRecipe *recipe, SfPixmap *pixels,
                  GError **error)
{
  const SfDistanceParams *params = &recipe->distance.params;
  const SfBox box = sf_sheet_box (set, sheet);

  pixels->format = format_of (set);
  if (!sf_allocate_plane (&pixels->pixels, box.width, box.height,
                          babl_format_get_bytes_per_pixel (pixels->format), error))
    return FALSE;

  fill (pixels, sf_sheet_ground (params));
  for (guint i = 0; i < set->sprites->len; i++)
    {
      const SfSprite *sprite = sf_sprite_at (set, i);

      if (sprite->sheet == sheet && sprite->art.pixels.pixels
          && !sf_succeeded (paste (pixels, sprite, recipe->sheet.extrude, params->border), NULL,
                            error))
        return FALSE;
    }

  return TRUE;
}

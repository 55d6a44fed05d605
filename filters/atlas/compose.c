/* The pixels of a sheet. */
#include "filters/atlas/atlas.h"

typedef struct
{
  guint16 samples[4];
} Pixel;

/* What lies between the sprites means "nothing": no colour, far outside, or no slope. */
static Pixel
ground_of (const SfDistanceParams *params)
{
  const guint16 half = 1 << 15;
  const guint16 full = UINT16_MAX;

  if (params->render == SF_RENDER_NORMAL_MAP)
    return (Pixel) { { half, half, full, full } };
  if (params->render == SF_RENDER_DIRECTION)
    return (Pixel) { { half, half, half, full } };

  return (Pixel) { { 0 } };
}

static int
nearest_inside (int position, int side, gboolean wraps)
{
  return wraps ? (position % side + side) % side : CLAMP (position, 0, side - 1);
}

/* The extrusion holds what a sampler would find beyond the sprite if that were a texture alone. */
static void
paste (const SfPlane *canvas, const SfSprite *sprite, int extrude, SfBorderRule border)
{
  const SfPlane *pixels = &sprite->pixels;

  for (int y = -extrude; y < pixels->height + extrude; y++)
    {
      const Pixel *from =
        sf_plane_row (pixels, nearest_inside (y, pixels->height, SF_BORDER_RULE_WRAPS_Y (border)));
      Pixel *to = sf_plane_pixel (canvas, sprite->x, sprite->y + y);

      for (int x = -extrude; x < pixels->width + extrude; x++)
        to[x] = from[nearest_inside (x, pixels->width, SF_BORDER_RULE_WRAPS_X (border))];
    }
}

gboolean
sf_compose_sheet (const SfSpriteSheet *sheet, const SfAtlasRecipe *recipe, SfPixmap *pixels,
                  GError **error)
{
  static const char *const encodings[2][2] = { { "R'G'B' u8", "R'G'B'A u8" },
                                               { "R'G'B' u16", "R'G'B'A u16" } };
  const SfDistanceParams *params = &recipe->distance.params;
  const Pixel ground = ground_of (params);
  SF_AUTO_PLANE canvas = { 0 };
  gboolean is_deep = FALSE;
  gboolean has_alpha = FALSE;

  if (!sf_allocate_plane (&canvas, sheet->width, sheet->height, sizeof (Pixel), error))
    return FALSE;

  for (size_t i = 0; i < sf_plane_area (&canvas); i++)
    ((Pixel *) canvas.pixels)[i] = ground;

  for (guint i = 0; i < sheet->sprites->len; i++)
    {
      const SfSprite *sprite = &g_array_index (sheet->sprites, SfSprite, i);

      paste (&canvas, sprite, recipe->sheet.extrude, params->border);
      is_deep |= sprite->is_deep;
      has_alpha |= sprite->has_alpha;
    }

  pixels->format = babl_format (encodings[is_deep][has_alpha]);

  return sf_succeeded (sf_convert_pixels (&canvas, babl_format ("R'G'B'A u16"), pixels->format,
                                          &pixels->pixels, &(SfJob) { 0 }),
                       NULL, error);
}

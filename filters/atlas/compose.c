#include "plugin/atlas/compose.h"

#include "batch/atlas/outputs.h"
#include "batch/formats/codec.h"
#include "filters/common/fail.h"
#include "plugin/batch/layers.h"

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

/* No profile is stated, so that no browser converts a field. */
static gboolean
write_png (const SfPlane *canvas, gboolean is_deep, gboolean has_alpha, const char *path,
           GError **error)
{
  GimpImage *image = gimp_image_new_with_precision (canvas->width, canvas->height, GIMP_RGB,
                                                    is_deep ? GIMP_PRECISION_U16_NON_LINEAR
                                                            : GIMP_PRECISION_U8_NON_LINEAR);
  g_autoptr (GPtrArray) layers = g_ptr_array_new ();
  const SfExport export = { .layers = layers,
                            .input =
                              &(SfContents) { .lacks_profile = TRUE, .lacks_resolution = TRUE },
                            .bits = 16,
                            .comment = SF_ATLAS_MARK };

  g_ptr_array_add (layers, sf_add_only_layer (image, has_alpha));
  sf_layer_fill_from (layers->pdata[0], canvas, babl_format ("R'G'B'A u16"));

  const gboolean is_written = sf_png_codec.write (&export, path, error);

  gimp_image_delete (image);

  return is_written;
}

gboolean
sf_compose_sheet (const SfSpriteSheet *sheet, int extrude, const SfDistanceParams *params,
                  const char *path, GError **error)
{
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

      paste (&canvas, sprite, extrude, params->border);
      is_deep |= sprite->is_deep;
      has_alpha |= sprite->has_alpha;
    }

  return write_png (&canvas, is_deep, has_alpha, path, error);
}

/* Icons that have fewer pixels than their sprites. */
#include "filters/atlas/atlas.h"

enum
{
  REACH = 2 /* of a cubic, in pixels */
};

gboolean
sf_sprite_check_size (const SfAtlasRecipe *recipe, double width, double height, GError **error)
{
  const SfDistanceParams *params = &recipe->distance.params;
  const double scale = sf_sprite_scale (recipe);

  width = params->cell_width ? fmin (width, params->cell_width) : width;
  height = params->cell_height ? fmin (height, params->cell_height) : height;

  return fmax (width, height) * scale <= recipe->sheet.max_size + SF_LENGTH_SLACK
         || sf_fail (error,
                     _ ("Its sprite would have %.0f × %.0f pixels, but the greatest size is %d. "
                        "Raise that, or the downscale."),
                     width * scale, height * scale, recipe->sheet.max_size);
}

/* Repeats each pixel `factor` times, and the whole as tiles for a `margin` around it. */
static SfStatus
repeat (SfPlane *pixels, int factor, int margin)
{
  SF_AUTO_PLANE large = { 0 };

  SF_TRY (sf_plane_init (&large, (pixels->width + 2 * margin) * factor,
                         (pixels->height + 2 * margin) * factor, pixels->pixel_size));

  for (int y = 0; y < large.height; y++)
    for (int x = 0; x < large.width; x++)
      memcpy (sf_plane_pixel (&large, x, y),
              sf_plane_pixel (pixels, (x / factor + margin * (pixels->width - 1)) % pixels->width,
                              (y / factor + margin * (pixels->height - 1)) % pixels->height),
              large.pixel_size);

  SF_SWAP (*pixels, large);

  return SF_OK;
}

/* Mixing in linear light would move the edge of a shape that is taken from brightness. So the
 * samples are mixed as the plain numbers of a channel. */
static SfStatus
interpolate (SfPixmap *art, int factor, int margin, SfJob *job)
{
  const int width = art->pixels.width * factor;
  const int height = art->pixels.height * factor;

  SF_TRY (repeat (&art->pixels, 1, margin));
  art->is_channel = true;
  SF_TRY (sf_pixmap_scale (art, art->pixels.width * factor, art->pixels.height * factor, job));
  art->is_channel = false;

  return sf_plane_crop_in_place (&art->pixels, margin * factor, margin * factor, width, height);
}

gboolean
sf_icon_enlarge (SfIcon *icon, const SfAtlasRecipe *recipe, SfJob *job, GError **error)
{
  const SfDistanceParams params = sf_distance_params (&recipe->distance, SF_SOURCE_ALPHA);
  SfPixmap *art = &icon->art;

  if (icon->enlargement)
    return TRUE;
  if (!sf_sprite_check_size (recipe, art->pixels.width, art->pixels.height, error))
    return FALSE;

  icon->enlargement = sf_round_up (sf_sprite_scale (recipe));

  return icon->enlargement == 1
         || sf_succeeded (params.edges == SF_EDGES_PIXEL
                            ? repeat (&art->pixels, icon->enlargement, 0)
                            : interpolate (art, icon->enlargement,
                                           params.border == SF_BORDER_RULE_WRAP ? REACH : 0, job),
                          job, error);
}

/* A game draws nothing where a sprite was trimmed, so only what means nothing may go. */
#include "filters/atlas/atlas.h"

/* Half a step of 8 bits, by which a flat normal misses the middle. */
#define FLAT_TOLERANCE 128

static bool
is_blank (const SfIconPixel *pixel, bool has_alpha, const SfDistanceSettings *distance)
{
  const SfIconPixel ground = sf_sheet_ground (&distance->params);
  const int tolerance = ground.alpha ? FLAT_TOLERANCE : 0;
  int like_ground = 0;

  if (sf_sprites_are_pictures (distance) || sf_distance_channel (distance) == SF_CHANNEL_ALPHA)
    return pixel->alpha == 0;
  if (has_alpha && pixel->alpha != ground.alpha)
    return false;

  for (int channel = 0; channel < 3; channel++)
    like_ground += abs (pixel->color[channel] - ground.color[channel]) <= tolerance;

  /* A shader takes the median of an MSDF's channels, one of which may reach far out. */
  return like_ground >= (SF_RENDER_IS_MULTI_CHANNEL (distance->params.render) ? 2 : 3);
}

/* The pixels to cut off at the start and at the end of each axis. */
typedef struct
{
  int start[2];
  int end[2];
} Margins;

static SfStatus
find_margins (const SfPixmap *art, const SfDistanceSettings *distance, Margins *margins,
              const SfJob *job)
{
  const bool has_alpha = babl_format_has_alpha (art->format);
  SF_AUTO_PLANE pixels = { 0 };

  SF_TRY (sf_convert_pixels (&art->pixels, art->format, babl_format (SF_ICON_PIXEL_ENCODING),
                             &pixels, job));
  *margins = (Margins) { { pixels.width, pixels.height }, { pixels.width, pixels.height } };

  for (int y = 0; y < pixels.height; y++)
    for (int x = 0; x < pixels.width; x++)
      if (!is_blank (sf_plane_pixel (&pixels, x, y), has_alpha, distance))
        *margins = (Margins) { { MIN (margins->start[0], x), MIN (margins->start[1], y) },
                               { MIN (margins->end[0], pixels.width - 1 - x),
                                 MIN (margins->end[1], pixels.height - 1 - y) } };

  return SF_OK;
}

SfStatus
sf_sprite_trim (SfSprite *sprite, const SfAtlasRecipe *recipe, const SfJob *job)
{
  const SfBorderRule border = recipe->distance.params.border;
  const bool wraps[] = { SF_BORDER_RULE_WRAPS_X (border), SF_BORDER_RULE_WRAPS_Y (border) };
  int sides[] = { sprite->art.pixels.width, sprite->art.pixels.height };
  Margins margins;

  SF_TRY (find_margins (&sprite->art, &recipe->distance, &margins, job));

  for (int axis = 0; axis < 2; axis++)
    {
      int *start = &margins.start[axis];
      int *end = &margins.end[axis];

      /* A tile keeps its period. MapLibre records no margins, and centres an icon on its point. A
       * blank sprite keeps a pixel, since engines refuse a frame without any. */
      if (wraps[axis])
        *start = *end = 0;
      else if (recipe->sheet.index == SF_INDEX_MAPLIBRE)
        *start = *end = MIN (MIN (*start, *end), (sides[axis] - 1) / 2);
      else if (*start == sides[axis])
        *start = 0, *end = sides[axis] - 1;

      sides[axis] -= *start + *end;
    }

  sprite->source.left -= margins.start[0];
  sprite->source.top -= margins.start[1];

  return sf_plane_crop_in_place (&sprite->art.pixels, margins.start[0], margins.start[1], sides[0],
                                 sides[1]);
}

#include "check/fur.h"

#include "core/rgba.h"
#include "core/sample.h"

/* Pixels along the outline for each hair. */
static const float HAIR_SPACING = 5;

static float
disc_coverage (float x, float y, float radius)
{
  return sf_clamp_float (radius + 0.5f - sqrtf (x * x + y * y), 0, 1);
}

/* A hair leaves the ball at each whole number of this place along the outline. */
static float
fur_coverage (float x, float y, float radius, float length)
{
  const float distance = sqrtf (x * x + y * y);
  const float place = y / (distance + 1e-3f) * radius / HAIR_SPACING + 1e4f;
  uint64_t hair = (uint64_t) (place + 0.5f);
  const float across = fabsf (place - (float) hair) * HAIR_SPACING;
  const float tip = radius * (1 + length * (float) sf_random_between (&hair, 30, 100) / 100);

  return x < -0.3f * distance && distance < tip ? sf_clamp_float (1.1f - across, 0, 0.8f) : 0;
}

/* Light is mixed, as in a camera. */
static uint32_t
mix (uint32_t ground, float alpha, uint64_t *seed)
{
  uint32_t pixel = 0xff000000;

  for (int c = 0; c < 3; c++)
    {
      const float light = alpha * sf_square ((float) sf_channel (SF_FUR_COLOR, c))
                          + (1 - alpha) * sf_square ((float) sf_channel (ground, c));

      pixel |= (uint32_t) ((int) (sqrtf (light) + 0.5f) + sf_random_between (seed, -1, 1)) << 8 * c;
    }

  return pixel;
}

SfStatus
sf_fur_ball_draw (SfFurBall *ball, int width, int height, float length, uint64_t seed)
{
  const float radius = 0.3f * (float) sf_min (width, height);

  SF_TRY (sf_plane_init (&ball->picture, width, height, sizeof (uint32_t)));
  SF_TRY (sf_plane_init (&ball->alpha, width, height, sizeof (uint16_t)));
  SF_TRY (sf_plane_init (&ball->selection, width, height, sizeof (uint16_t)));

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        const float dx = (float) (2 * x + 1 - width) / 2;
        const float dy = (float) (2 * y + 1 - height) / 2;
        const float disc = disc_coverage (dx, dy, radius);
        const float alpha = length > 0 ? sf_max_float (disc, fur_coverage (dx, dy, radius, length))
                                       : disc;
        const uint32_t ground = 0xc08020 + 60 * x / width + (80 * y / height << 8);

        *(uint32_t *) sf_plane_pixel (&ball->picture, x, y) = mix (ground, alpha, &seed);
        *(uint16_t *) sf_plane_pixel (&ball->alpha, x, y) = (uint16_t) (UINT16_MAX * alpha);
        *(uint16_t *) sf_plane_pixel (&ball->selection, x, y) = (uint16_t) (UINT16_MAX * disc);
      }

  return SF_OK;
}

void
sf_fur_ball_clear (SfFurBall *ball)
{
  sf_plane_clear (&ball->picture);
  sf_plane_clear (&ball->alpha);
  sf_plane_clear (&ball->selection);
}

#include "saliency/flat-art.h"

/* In levels of the channel that differs most. */
enum
{
  NOISE = 10, /* that JPEG leaves in a flat colour */
  PALE = 64,
};

static const double PLAIN_BORDER = 0.9; /* the share of it that has the ground's colour */

/* Shadows, highlights and texture make a photograph. Art has pixels like theirs only along its
 * edges: at most this many for each pixel of edge. */
static const double SHADED_DEPTH = 2;

/* Hidden colours do not count. */
static int
difference (const uint8_t a[4], const uint8_t b[4])
{
  int most = sf_abs (a[3] - b[3]);

  for (int channel = 0; channel < 3; channel++)
    most = sf_max (most, sf_abs (a[channel] * a[3] - b[channel] * b[3]) / 255);

  return most;
}

static const uint8_t *
pixel_near (const SfPlane *picture, int x, int y)
{
  return sf_plane_pixel (picture, sf_clamp (x, 0, picture->width - 1),
                         sf_clamp (y, 0, picture->height - 1));
}

static bool
is_ground (const SfPlane *picture, const uint8_t *color)
{
  int count = 0;

  for (int x = 0; x < picture->width; x++)
    count += (difference (pixel_near (picture, x, 0), color) <= NOISE)
             + (difference (pixel_near (picture, x, picture->height), color) <= NOISE);
  for (int y = 0; y < picture->height; y++)
    count += (difference (pixel_near (picture, 0, y), color) <= NOISE)
             + (difference (pixel_near (picture, picture->width, y), color) <= NOISE);

  return count >= PLAIN_BORDER * 2 * (picture->width + picture->height);
}

static bool
is_flat (const SfPlane *picture, const uint8_t *ground)
{
  size_t edge = 0;
  size_t shaded = 0;

  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      {
        const uint8_t *pixel = sf_plane_pixel (picture, x, y);
        const uint8_t *next = pixel_near (picture, x + 1, y + 1);
        const int ink = difference (pixel, ground);

        edge += (ink > PALE) != (difference (next, ground) > PALE);
        shaded += ink > NOISE && (ink <= PALE || difference (pixel, next) > NOISE);
      }

  return edge > 0 && (double) shaded <= SHADED_DEPTH * (double) edge;
}

/* An anti-aliased pixel counts from half the strength of the ink beside it. */
static bool
is_ink (const SfPlane *picture, const uint8_t *ground, int x, int y)
{
  const int ink = difference (sf_plane_pixel (picture, x, y), ground);
  int strongest = PALE;

  for (int step = 0; step < 9 && 2 * ink > strongest; step++)
    strongest =
      sf_max (strongest,
              difference (pixel_near (picture, x + step % 3 - 1, y + step / 3 - 1), ground));

  return 2 * ink > strongest;
}

SfStatus
sf_flat_art_select (const SfPlane *picture, SfPlane *selection)
{
  const uint8_t *ground = picture->pixels;

  *selection = (SfPlane) { 0 };
  if (!is_ground (picture, ground) || !is_flat (picture, ground))
    return SF_OK;

  SF_TRY (sf_plane_init (selection, picture->width, picture->height, sizeof (uint16_t)));

  for (int y = 0; y < picture->height; y++)
    for (int x = 0; x < picture->width; x++)
      *(uint16_t *) sf_plane_pixel (selection, x, y) = is_ink (picture, ground, x, y) ? UINT16_MAX
                                                                                      : 0;

  return SF_OK;
}

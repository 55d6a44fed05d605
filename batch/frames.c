#include "batch/steps.h"

enum
{
  /* A smaller difference in a channel is dithering or the noise of compression. Set by eye. */
  LEAST_CHANGE = 32,
  /* If more of the rows and of the columns change, in percent, the whole scene moves. */
  MOST_OF_SUBJECT = 90,
};

typedef guint8 Pixel[4];

/* The greatest in any channel, where transparent pixels have no colour. */
static int
difference (const Pixel pixel, const Pixel other)
{
  int most = abs (pixel[3] - other[3]);

  for (int channel = 0; channel < 3; channel++)
    most = MAX (most, abs (pixel[channel] * pixel[3] - other[channel] * other[3]) / 255);

  return most;
}

/* The median of each channel, which is the background's unless the subject fills the picture. */
static void
find_background (const SfPlane *frame, Pixel background)
{
  const Pixel *pixels = frame->pixels;

  for (int channel = 0; channel < 4; channel++)
    {
      size_t counts[256] = { 0 };
      size_t below = 0;

      for (size_t i = 0; i < sf_plane_area (frame); i++)
        counts[pixels[i][channel]]++;
      for (background[channel] = 0;
           (below += counts[background[channel]]) * 2 < sf_plane_area (frame);)
        background[channel]++;
    }
}

static void
expose (const SfPlane *frame, const Pixel background, SfPlane *exposure, SfPlane *motion)
{
  const Pixel *pixels = frame->pixels;
  Pixel *shown = exposure->pixels;

  for (size_t i = 0; i < sf_plane_area (frame); i++)
    {
      if (difference (pixels[i], shown[i]) >= LEAST_CHANGE)
        ((guint8 *) motion->pixels)[i] = 255;
      if (difference (pixels[i], background) > difference (shown[i], background))
        memcpy (shown[i], pixels[i], sizeof (Pixel));
    }
}

/* Whether something moves before a background that stays. */
static gboolean
is_subject (const SfPlane *motion)
{
  g_autofree bool *columns = g_new0 (bool, motion->width);
  int taken[2] = { 0, 0 };

  for (int y = 0; y < motion->height; y++)
    {
      const guint8 *row = sf_plane_row (motion, y);

      taken[1] += memchr (row, 255, motion->width) != NULL;
      for (int x = 0; x < motion->width; x++)
        {
          taken[0] += row[x] && !columns[x];
          columns[x] |= row[x];
        }
    }

  return taken[0] > 0
         && (100 * taken[0] <= MOST_OF_SUBJECT * motion->width
             || 100 * taken[1] <= MOST_OF_SUBJECT * motion->height);
}

SfStatus
sf_frames_expose (const GPtrArray *frames, SfPixmap *exposure, SfPixmap *motion, const SfJob *job)
{
  const SfPixmap first = sf_page_pixmap (sf_page_at (frames, 0));
  Pixel background;

  *exposure = (SfPixmap) { .format = sf_format_rgba (first.format) };
  *motion = (SfPixmap) { .format = babl_format ("Y u8"), .is_channel = true };
  SF_TRY (sf_pixmap_to_rgba (&first, &exposure->pixels, job));
  SF_TRY (sf_plane_init_zeroed (&motion->pixels, first.pixels.width, first.pixels.height, 1));
  find_background (&exposure->pixels, background);

  for (guint i = 1; i < frames->len; i++)
    {
      const SfPixmap frame = sf_page_pixmap (sf_page_at (frames, i));
      SF_AUTO_PLANE rgba = { 0 };

      SF_TRY (sf_pixmap_to_rgba (&frame, &rgba, job));
      expose (&rgba, background, &exposure->pixels, &motion->pixels);
    }

  if (!is_subject (&motion->pixels))
    sf_pixmap_clear (motion);

  return SF_OK;
}

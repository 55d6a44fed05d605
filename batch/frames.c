#include "batch/frames.h"

#include "filters/common/fail.h"
#include "plugin/batch/layers.h"
#include "plugin/common/edit.h"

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
read_frame (GimpDrawable *layer, const Babl *format, SfPlane *frame)
{
  g_autoptr (GeglBuffer) buffer = gimp_drawable_get_buffer (layer);

  gegl_buffer_get (buffer, NULL, 1, format, frame->pixels, GEGL_AUTO_ROWSTRIDE, GEGL_ABYSS_NONE);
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

GimpLayer *
sf_frames_expose (GimpImage *image, gboolean protects, GError **error)
{
  const GeglRectangle canvas = sf_image_bounds (image);
  g_autoptr (GPtrArray) layers = sf_layers_upwards (image);
  const Babl *format = sf_format_rgba (gimp_drawable_get_format (layers->pdata[0]));
  SF_AUTO_PLANE frame = { 0 };
  SF_AUTO_PLANE exposure = { 0 };
  SF_AUTO_PLANE motion = { 0 };
  Pixel background;

  if (!sf_allocate_plane (&frame, canvas.width, canvas.height, sizeof (Pixel), error)
      || !sf_allocate_plane (&exposure, canvas.width, canvas.height, sizeof (Pixel), error)
      || !sf_allocate_plane (&motion, canvas.width, canvas.height, 1, error))
    return NULL;

  memset (motion.pixels, 0, sf_plane_bytes (&motion));
  read_frame (layers->pdata[0], format, &exposure);
  find_background (&exposure, background);

  for (guint i = 1; i < layers->len; i++)
    {
      read_frame (layers->pdata[i], format, &frame);
      expose (&frame, background, &exposure, &motion);
    }

  if (protects && is_subject (&motion))
    sf_write_pixels (GIMP_DRAWABLE (gimp_image_get_selection (image)), 0, 0, &motion,
                     babl_format ("Y u8"));

  GimpLayer *layer = sf_layer_new (image, "Seamfield", &canvas, TRUE);

  sf_layer_fill_from (layer, &exposure, format);

  return layer;
}

/* The pictures of a contact sheet. */
#include <math.h>

#include "batch/steps.h"

enum
{
  CHECK = 8, /* the side of the squares that show through */
  LIGHT_CHECK = 0xcc,
  DARK_CHECK = 0x99,
};

char *
sf_thumbnail_of (const SfDocument *document, SfJob *job)
{
  const SfPage *page = sf_page_at (document->pages, 0);
  const double scale = fmin ((double) SF_THUMBNAIL_WIDTH / page->pixels.width,
                             (double) SF_THUMBNAIL_HEIGHT / page->pixels.height);
  const int width = MAX ((int) lround (page->pixels.width * scale), 1);
  const int height = MAX ((int) lround (page->pixels.height * scale), 1);
  const SfPixmap whole = sf_page_pixmap (page);
  g_auto (SfPixmap) rgba = { .format = sf_format_rgba (whole.format) };
  SF_AUTO_PLANE small = { 0 };

  if (sf_pixmap_to_rgba (&whole, &rgba.pixels, job) != SF_OK
      || sf_pixmap_scale (&rgba, width, height, job) != SF_OK
      || sf_convert_pixels (&rgba.pixels, rgba.format, babl_format ("R'G'B'A u8"), &small, job)
           != SF_OK)
    return NULL;

  guint8 *rgb = small.pixels;

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        const guint8 *pixel = sf_plane_pixel (&small, x, y);
        const int ground = (x / CHECK + y / CHECK) % 2 ? DARK_CHECK : LIGHT_CHECK;
        const int alpha = pixel[3];

        for (int channel = 0; channel < 3; channel++)
          *rgb++ = (pixel[channel] * alpha + ground * (255 - alpha)) / 255;
      }

  g_autofree char *text = g_base64_encode (small.pixels, 3 * sf_plane_area (&small));

  return g_strdup_printf ("%d %d %s", width, height, text);
}

#include "batch/formats/svg.h"

#include <math.h>

enum
{
  CSS_PIXELS_PER_INCH = 96,
  CSS_PIXELS_PER_EM = 16,
  LONGEST_SIDE = 32767, /* that cairo can draw */
};

/* A browser's size of font, where librsvg has 12 pixels. */
static const char browser_style[] = ":root:not([font-size]) { font-size: 16px }";

/* 0 for a percentage, which is also what librsvg gives for a length that is not stated. */
static double
pixels_of (RsvgLength length)
{
  static const double units[] = {
    [RSVG_UNIT_PX] = 1,
    [RSVG_UNIT_EM] = CSS_PIXELS_PER_EM,
    [RSVG_UNIT_EX] = CSS_PIXELS_PER_EM / 2.0,
    [RSVG_UNIT_IN] = CSS_PIXELS_PER_INCH,
    [RSVG_UNIT_CM] = CSS_PIXELS_PER_INCH / 2.54,
    [RSVG_UNIT_MM] = CSS_PIXELS_PER_INCH / 25.4,
    [RSVG_UNIT_PT] = CSS_PIXELS_PER_INCH / 72.0,
    [RSVG_UNIT_PC] = CSS_PIXELS_PER_INCH / 6.0,
  };

  return length.unit < G_N_ELEMENTS (units) ? length.length * units[length.unit] : 0;
}

/* The viewBox, scaled to the one side that is stated, if any. */
static gboolean
measure_view_box (RsvgHandle *svg, RsvgRectangle *box)
{
  RsvgLength width;
  RsvgLength height;
  gboolean has_box;

  rsvg_handle_get_intrinsic_dimensions (svg, NULL, &width, NULL, &height, &has_box, box);
  if (!has_box || box->width <= 0 || box->height <= 0)
    return FALSE;

  const double scale = fmax (pixels_of (width) / box->width, pixels_of (height) / box->height);

  if (scale > 0)
    *box = (RsvgRectangle) { .width = box->width * scale, .height = box->height * scale };

  return TRUE;
}

static gboolean
measure_svg (RsvgHandle *svg, RsvgRectangle *size, GError **error)
{
  const gboolean has_size =
    rsvg_handle_get_intrinsic_size_in_pixels (svg, &size->width, &size->height)
    || measure_view_box (svg, size);

  size->x = size->y = 0;

  return (has_size && size->width > 0 && size->height > 0)
         || sf_fail (error, _ ("It states no size. Give it a width and a height, or a viewBox."));
}

RsvgHandle *
sf_svg_open (const SfDocument *document, RsvgRectangle *size, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (document->path);
  g_autoptr (GInputStream) stream = g_memory_input_stream_new_from_bytes (document->file);
  g_autoptr (SfSvg) svg =
    rsvg_handle_new_from_stream_sync (stream, file, RSVG_HANDLE_FLAGS_NONE, NULL, error);

  if (!svg)
    return NULL;

  rsvg_handle_set_dpi (svg, CSS_PIXELS_PER_INCH);

  return rsvg_handle_set_stylesheet (svg, (const guint8 *) browser_style, strlen (browser_style),
                                     error)
             && measure_svg (svg, size, error)
           ? g_steal_pointer (&svg)
           : NULL;
}

/* Cairo's pixels are words of alpha, red, green and blue, with the colours multiplied by alpha. */
static void
make_straight (SfPlane *pixels)
{
  for (size_t i = 0; i < sf_plane_area (pixels); i++)
    {
      const guint32 word = ((guint32 *) pixels->pixels)[i];
      const guint32 alpha = word >> 24;
      guint8 *pixel = (guint8 *) pixels->pixels + 4 * i;

      for (int channel = 0; alpha && channel < 3; channel++)
        pixel[channel] = ((word >> (16 - 8 * channel) & 0xff) * 255 + alpha / 2) / alpha;
      pixel[3] = alpha;
    }
}

SfPage *
sf_svg_draw (SfDocument *document, RsvgHandle *svg, const RsvgRectangle *size, double zoom,
             const double sides[2], GError **error)
{
  if (!(fmax (sides[0], sides[1]) <= LONGEST_SIDE))
    {
      sf_fail (error, _ ("It states a size of %.0f × %.0f pixels, but a side must have 1 to %d."),
               sides[0], sides[1], LONGEST_SIDE);
      return NULL;
    }

  SfPage *page =
    sf_document_add_page (document, (int) sides[0], (int) sides[1], SF_SAMPLE_U8, 4, error);

  if (!page)
    return NULL;

  cairo_surface_t *surface = cairo_image_surface_create_for_data (
    memset (page->pixels.pixels, 0, sf_plane_bytes (&page->pixels)), CAIRO_FORMAT_ARGB32,
    page->pixels.width, page->pixels.height, 4 * page->pixels.width);
  cairo_t *cairo = cairo_create (surface);

  cairo_scale (cairo, zoom, zoom);

  const gboolean is_drawn = rsvg_handle_render_document (svg, cairo, size, error);

  cairo_destroy (cairo);
  cairo_surface_destroy (surface);
  make_straight (&page->pixels);

  return is_drawn ? page : NULL;
}

gboolean
sf_svg_read (SfDocument *document, GError **error)
{
  RsvgRectangle size = { 0 };
  g_autoptr (SfSvg) svg = sf_svg_open (document, &size, error);
  const double sides[] = { fmax (round (size.width), 1), fmax (round (size.height), 1) };

  return svg && sf_svg_draw (document, svg, &size, 1, sides, error);
}

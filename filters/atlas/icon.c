#include "plugin/atlas/icon.h"

#include <librsvg/rsvg.h>
#include <math.h>

#include "filters/common/fail.h"
#include "plugin/batch/document.h"
#include "plugin/batch/layers.h"
#include "plugin/common/edit.h"

enum
{
  /* SVG gets this many pixels for each of its sprite's, along a side: what the presets for glyphs
   * ask of their source. A drawing that would be longer than AMPLE_SIDE gets fewer. */
  OVERSAMPLING = 4,
  AMPLE_SIDE = 4096,

  CSS_PIXELS_PER_INCH = 96,
  CSS_PIXELS_PER_EM = 16,
};

/* A browser's size of font, where librsvg has 12 pixels. */
static const char browser_style[] = ":root:not([font-size]) { font-size: 16px }";

/* What a length may exceed a whole number by, from rounding in its unit or in a quotient. */
#define SLACK 1e-3

static int
round_up (double length)
{
  return (int) fmax (ceil (length - SLACK), 1);
}

void
sf_icon_clear (SfIcon *icon)
{
  if (icon->image)
    gimp_image_delete (g_steal_pointer (&icon->image));
}

gboolean
sf_icon_of_image (SfIcon *icon, GimpImage *image, GError **error)
{
  *icon = (SfIcon) { image, sf_flatten (image, error), .enlargement = 1 };

  return icon->layer != NULL;
}

/* This comes before any large allocation. */
static gboolean
check_size (double width, double height, SfIconUse use, GError **error)
{
  return fmax (width, height) * use.scale <= use.max_size + SLACK
         || sf_fail (error,
                     _ ("Its sprite would have %.0f × %.0f pixels, but the greatest size is %d. "
                        "Raise that, or the downscale."),
                     width * use.scale, height * use.scale, use.max_size);
}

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

static gboolean
paint_svg (RsvgHandle *svg, const RsvgRectangle *size, double zoom, SfPlane *pixels, GError **error)
{
  cairo_surface_t *surface =
    cairo_image_surface_create_for_data (memset (pixels->pixels, 0, sf_plane_bytes (pixels)),
                                         CAIRO_FORMAT_ARGB32, pixels->width, pixels->height,
                                         pixels->width * pixels->pixel_size);
  cairo_t *cairo = cairo_create (surface);

  cairo_scale (cairo, zoom, zoom);

  const gboolean is_drawn = rsvg_handle_render_document (svg, cairo, size, error);

  cairo_destroy (cairo);
  cairo_surface_destroy (surface);

  return is_drawn;
}

static gboolean
draw_svg (SfIcon *icon, RsvgHandle *svg, SfIconUse use, GError **error)
{
  SF_AUTO_PLANE pixels = { 0 };
  RsvgRectangle size = { 0 };

  rsvg_handle_set_dpi (svg, CSS_PIXELS_PER_INCH);
  if (!rsvg_handle_set_stylesheet (svg, (const guint8 *) browser_style, strlen (browser_style),
                                   error)
      || !measure_svg (svg, &size, error))
    return FALSE;

  const double width = size.width * use.svg_zoom;
  const double height = size.height * use.svg_zoom;
  const double ample = floor (AMPLE_SIDE / fmax (width, height));
  const int enlargement = round_up (fmax (fmin (OVERSAMPLING * use.scale, ample), use.scale));

  if (!check_size (width, height, use, error)
      || !sf_allocate_plane (&pixels, round_up (width) * enlargement,
                             round_up (height) * enlargement, sizeof (guint32), error)
      || !paint_svg (svg, &size, use.svg_zoom * enlargement, &pixels, error))
    return FALSE;

  GimpImage *image = gimp_image_new (pixels.width, pixels.height, GIMP_RGB);

  *icon = (SfIcon) { image, sf_add_only_layer (image, TRUE), enlargement, .is_drawn = TRUE };
  icon->spare_columns = pixels.width - (int) fmax (width * enlargement + SLACK, 1);
  icon->spare_rows = pixels.height - (int) fmax (height * enlargement + SLACK, 1);
  sf_layer_fill_from (icon->layer, &pixels, babl_format ("cairo-ARGB32"));

  return TRUE;
}

/* GIMP's loader starts a process for each file, and tells a size only by drawing at it. */
static gboolean
load_svg (SfIcon *icon, const char *path, SfIconUse use, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GObject) svg =
    G_OBJECT (rsvg_handle_new_from_gfile_sync (file, RSVG_HANDLE_FLAGS_NONE, NULL, error));

  return svg && draw_svg (icon, RSVG_HANDLE (svg), use, error);
}

gboolean
sf_icon_load (SfIcon *icon, const char *path, const char *folder, SfIconUse use, GError **error)
{
  if (g_strcmp0 (sf_format_of_file (path)->name, "SVG") == 0)
    return load_svg (icon, path, use, error);

  g_autoptr (SfDocument) document = sf_document_load (path, folder, error);

  if (!document)
    return FALSE;
  if (document->images->len > 1 || document->contents.delays)
    return sf_fail (error, _ ("It has several frames, pages or sizes, and a sprite has one."));

  return sf_icon_of_image (icon, g_ptr_array_steal_index (document->images, 0), error);
}

/* GIMP would mix in linear light, which moves the edge of a shape that is taken from brightness. So
 * the samples are handed to GEGL as if they were linear already. */
static void
interpolate (const SfPlane *small, const SfPlane *large, GeglSamplerType interpolation,
             GeglAbyssPolicy border)
{
  const Babl *format = babl_format ("RaGaBaA float");
  const double step = (double) small->width / large->width;
  g_autoptr (GeglBuffer) buffer =
    gegl_buffer_linear_new_from_data (small->pixels, format,
                                      GEGL_RECTANGLE (0, 0, small->width, small->height),
                                      GEGL_AUTO_ROWSTRIDE, NULL, NULL);
  GeglSampler *sampler = gegl_buffer_sampler_new (buffer, format, interpolation);

  for (int y = 0; y < large->height; y++)
    for (int x = 0; x < large->width; x++)
      gegl_sampler_get (sampler, (x + 0.5) * step, (y + 0.5) * step, NULL,
                        sf_plane_pixel (large, x, y), border);

  g_object_unref (sampler);
}

gboolean
sf_icon_enlarge (SfIcon *icon, SfIconUse use, GeglSamplerType interpolation, GeglAbyssPolicy border,
                 GError **error)
{
  const int factor = round_up (use.scale);
  GimpDrawable *drawable = GIMP_DRAWABLE (icon->layer);
  const GeglRectangle bounds = sf_drawable_bounds (drawable);

  if (icon->is_drawn)
    return TRUE;
  if (!check_size (bounds.width, bounds.height, use, error))
    return FALSE;
  if (factor == 1)
    return TRUE;

  const Babl *format =
    sf_format_in_space_of (gimp_drawable_get_format (drawable), "R'aG'aB'aA float");
  SF_AUTO_PLANE small = { 0 };
  SF_AUTO_PLANE large = { 0 };

  if (!sf_layer_read (icon->layer, format, &small, error)
      || !sf_allocate_plane (&large, small.width * factor, small.height * factor, small.pixel_size,
                             error))
    return FALSE;

  interpolate (&small, &large, interpolation, border);

  GimpImage *image = sf_image_new_like (icon->image, large.width, large.height,
                                        gimp_drawable_is_gray (drawable) ? GIMP_GRAY : GIMP_RGB,
                                        gimp_image_get_precision (icon->image));
  GimpLayer *layer = sf_add_only_layer (image, gimp_drawable_has_alpha (drawable));

  sf_layer_fill_from (layer, &large, format);
  sf_icon_clear (icon);
  *icon = (SfIcon) { image, layer, .enlargement = factor };

  return TRUE;
}

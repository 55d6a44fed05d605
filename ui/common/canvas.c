#include "ui/common/canvas.h"

#include <glib/gi18n.h>

enum
{
  MARGIN = 20, /* around a fitted picture, so that its edges can be gripped */
  CHECK = 8,
  NUDGE = 40, /* of the wheel and the arrow keys */
};

static SfPoint
area_size (const SfCanvas *canvas)
{
  return (SfPoint) { gtk_widget_get_allocated_width (canvas->area),
                     gtk_widget_get_allocated_height (canvas->area) };
}

double
sf_canvas_scale (const SfCanvas *canvas)
{
  const SfPoint area = area_size (canvas);

  if (canvas->zoom > 0)
    return canvas->zoom / gtk_widget_get_scale_factor (canvas->area);

  return MAX (MIN ((area.x - 2 * MARGIN) / canvas->room.x, (area.y - 2 * MARGIN) / canvas->room.y),
              1e-5);
}

/* The picture's corner falls on a whole pixel, so that 1:1 is sharp. */
SfPoint
sf_canvas_to_widget (const SfCanvas *canvas, double x, double y)
{
  const SfPoint area = area_size (canvas);
  const double scale = sf_canvas_scale (canvas);

  return (SfPoint) {
    round (area.x / 2 - canvas->focus.x * canvas->size.x * scale) + x * scale,
    round (area.y / 2 - canvas->focus.y * canvas->size.y * scale) + y * scale,
  };
}

SfPoint
sf_canvas_to_picture (const SfCanvas *canvas, double x, double y)
{
  const SfPoint corner = sf_canvas_to_widget (canvas, 0, 0);
  const double scale = sf_canvas_scale (canvas);

  return (SfPoint) { (x - corner.x) / scale, (y - corner.y) / scale };
}

void
sf_canvas_set_size (SfCanvas *canvas, SfPoint size, SfPoint room)
{
  canvas->size = size;
  canvas->room = room;
  gtk_widget_queue_draw (canvas->area);
}

void
sf_canvas_set_zoom (SfCanvas *canvas, double zoom)
{
  canvas->zoom = zoom;
  if (zoom == 0)
    canvas->focus = (SfPoint) { 0.5, 0.5 };

  gtk_widget_queue_draw (canvas->area);
}

void
sf_canvas_zoom_by (SfCanvas *canvas, double factor)
{
  const double zoom = factor * sf_canvas_scale (canvas)
                      * gtk_widget_get_scale_factor (canvas->area);

  sf_canvas_set_zoom (canvas, CLAMP (zoom, 1e-4, 64));
}

void
sf_canvas_pin (SfCanvas *canvas, int axis, gboolean at_end, double place)
{
  const SfPoint area = area_size (canvas);
  const double from_middle = ((axis ? area.y : area.x) / 2 - place) / sf_canvas_scale (canvas);

  *(axis ? &canvas->focus.y : &canvas->focus.x) =
    at_end + from_middle / (axis ? canvas->size.y : canvas->size.x);
}

void
sf_canvas_set_cursor (SfCanvas *canvas, const char *name)
{
  g_autoptr (GdkCursor) cursor =
    gdk_cursor_new_from_name (gtk_widget_get_display (canvas->area), name);

  gdk_window_set_cursor (gtk_widget_get_window (canvas->area), cursor);
}

/* Moves the picture by the widget's units. */
static void
pan (SfCanvas *canvas, double dx, double dy)
{
  const double scale = sf_canvas_scale (canvas);

  if (canvas->zoom == 0)
    return;

  canvas->focus.x = CLAMP (canvas->focus.x - dx / scale / canvas->size.x, 0, 1);
  canvas->focus.y = CLAMP (canvas->focus.y - dy / scale / canvas->size.y, 0, 1);
  gtk_widget_queue_draw (canvas->area);
}

/* In place, from RGBA to cairo's opaque words. The checks stay with the picture. */
static void
lay_on_checks (SfPlane *pixels, int left, int top, int check)
{
  for (int y = 0; y < pixels->height; y++)
    for (int x = 0; x < pixels->width; x++)
      {
        guint8 *rgba = sf_plane_pixel (pixels, x, y);
        const int ground = rgba[3] == 255
                             ? 0
                             : (255 - rgba[3])
                                 * (((left + x) / check + (top + y) / check) % 2 ? 0x66 : 0x99);
        guint32 word = 0;

        for (int channel = 0; channel < 3; channel++)
          word = word << 8 | (rgba[channel] * rgba[3] + ground) / 255;

        memcpy (rgba, &word, sizeof word);
      }
}

void
sf_canvas_paint (const SfCanvas *canvas, cairo_t *cairo, const SfCanvasPicture *picture)
{
  const int density = gtk_widget_get_scale_factor (canvas->area);
  const SfPoint corner = picture->corner;
  const SfPoint end = { corner.x + picture->sides.x, corner.y + picture->sides.y };
  SF_AUTO_PLANE pixels = { 0 };
  GdkRectangle clip;

  gdk_cairo_get_clip_rectangle (cairo, &clip);

  const int left = (int) MAX (corner.x, clip.x);
  const int top = (int) MAX (corner.y, clip.y);
  const int width = (int) ceil ((MIN (end.x, clip.x + clip.width) - left) * density - 0.5);
  const int height = (int) ceil ((MIN (end.y, clip.y + clip.height) - top) * density - 0.5);
  const SfScreenView view = { .sample = picture->sample,
                              .data = picture->data,
                              .left = (left - corner.x) / picture->scale,
                              .top = (top - corner.y) / picture->scale,
                              .step = 1 / (picture->scale * density),
                              .quick = picture->quick };

  if (sf_plane_init (&pixels, width, height, 4) != SF_OK)
    return;

  sf_screen_fill (&view, &pixels);
  if (canvas->transform)
    gimp_color_transform_process_pixels (canvas->transform, babl_format ("R'G'B'A u8"),
                                         pixels.pixels, babl_format ("R'G'B'A u8"), pixels.pixels,
                                         sf_plane_area (&pixels));
  lay_on_checks (&pixels, (int) (left - corner.x) * density, (int) (top - corner.y) * density,
                 CHECK * density);

  cairo_surface_t *surface = cairo_image_surface_create_for_data (pixels.pixels, CAIRO_FORMAT_RGB24,
                                                                  width, height, 4 * width);

  cairo_surface_set_device_scale (surface, density, density);
  cairo_set_source_surface (cairo, surface, left, top);
  cairo_paint (cairo);
  cairo_surface_finish (surface);
  cairo_surface_destroy (surface);
}

/* A moving outline uncovers a few narrow strips, but the box around them may be most of the area.
 */
static void
paint_uncovered (const SfCanvas *canvas, cairo_t *cairo, const SfCanvasPicture *picture)
{
  cairo_rectangle_list_t *list = cairo_copy_clip_rectangle_list (cairo);

  if (list->status != CAIRO_STATUS_SUCCESS)
    sf_canvas_paint (canvas, cairo, picture);

  for (int i = 0; i < list->num_rectangles; i++)
    {
      const cairo_rectangle_t *strip = &list->rectangles[i];

      cairo_save (cairo);
      cairo_rectangle (cairo, strip->x, strip->y, strip->width, strip->height);
      cairo_clip (cairo);
      sf_canvas_paint (canvas, cairo, picture);
      cairo_restore (cairo);
    }

  cairo_rectangle_list_destroy (list);
}

static gboolean
draw (GtkWidget *area, cairo_t *cairo, SfCanvas *canvas)
{
  const double scale = sf_canvas_scale (canvas);
  const SfCanvasPicture picture = { .sample = canvas->sample,
                                    .data = canvas->data,
                                    .corner = sf_canvas_to_widget (canvas, 0, 0),
                                    .sides = { canvas->size.x * scale, canvas->size.y * scale },
                                    .scale = scale,
                                    .quick = canvas->quick };

  canvas->step = (float) (1 / (scale * gtk_widget_get_scale_factor (area)));
  cairo_set_source_rgba (cairo, 0, 0, 0, 0.2);
  cairo_paint (cairo);
  paint_uncovered (canvas, cairo, &picture);

  return FALSE;
}

/* Which monitor it is on is known only now. */
static void
find_transform (GtkWidget *area, SfCanvas *canvas)
{
  g_autoptr (GimpColorConfig) config = gimp_get_color_configuration ();
  const Babl *format = babl_format ("R'G'B'A u8");

  g_clear_object (&canvas->transform);
  canvas->transform =
    gimp_widget_get_color_transform (area, config, canvas->profile, format, format, NULL,
                                     GIMP_COLOR_RENDERING_INTENT_RELATIVE_COLORIMETRIC, FALSE);
}

static gboolean
press (GtkWidget *area, const GdkEventButton *event, SfCanvas *canvas)
{
  gtk_widget_grab_focus (area);
  canvas->panning = event->type == GDK_BUTTON_PRESS;
  canvas->grip = (SfPoint) { event->x, event->y };

  return TRUE;
}

static gboolean
move (G_GNUC_UNUSED GtkWidget *area, const GdkEventMotion *event, SfCanvas *canvas)
{
  canvas->panning &= (event->state & (GDK_BUTTON1_MASK | GDK_BUTTON2_MASK)) != 0;
  if (canvas->panning)
    pan (canvas, event->x - canvas->grip.x, event->y - canvas->grip.y);

  canvas->grip = (SfPoint) { event->x, event->y };

  return FALSE;
}

static gboolean
scroll (G_GNUC_UNUSED GtkWidget *area, const GdkEventScroll *event, SfCanvas *canvas)
{
  const gboolean smooth = event->direction == GDK_SCROLL_SMOOTH;
  const double dx = smooth ? event->delta_x
                           : (event->direction == GDK_SCROLL_RIGHT)
                               - (event->direction == GDK_SCROLL_LEFT);
  const double dy = smooth
                      ? event->delta_y
                      : (event->direction == GDK_SCROLL_DOWN) - (event->direction == GDK_SCROLL_UP);

  if (event->state & GDK_CONTROL_MASK)
    {
      const SfPoint held = sf_canvas_to_picture (canvas, event->x, event->y);

      sf_canvas_zoom_by (canvas, pow (2, -dy / 3));

      const SfPoint moved = sf_canvas_to_widget (canvas, held.x, held.y);

      pan (canvas, event->x - moved.x, event->y - moved.y);
    }
  else if (event->state & GDK_SHIFT_MASK)
    pan (canvas, -NUDGE * dy, 0);
  else
    pan (canvas, -NUDGE * dx, -NUDGE * dy);

  return TRUE;
}

static gboolean
type (G_GNUC_UNUSED GtkWidget *area, const GdkEventKey *event, SfCanvas *canvas)
{
  const guint key = event->keyval;

  if (key == GDK_KEY_plus || key == GDK_KEY_minus)
    sf_canvas_zoom_by (canvas, key == GDK_KEY_plus ? G_SQRT2 : 1 / G_SQRT2);
  else if (key == GDK_KEY_0 || key == GDK_KEY_1)
    sf_canvas_set_zoom (canvas, key == GDK_KEY_1);
  else if (key >= GDK_KEY_Left && key <= GDK_KEY_Down)
    pan (canvas, NUDGE * ((key == GDK_KEY_Left) - (key == GDK_KEY_Right)),
         NUDGE * ((key == GDK_KEY_Up) - (key == GDK_KEY_Down)));
  else
    return FALSE;

  return TRUE;
}

static void
free_canvas (gpointer data)
{
  SfCanvas *canvas = data;

  g_clear_object (&canvas->transform);
  g_object_unref (canvas->profile);
  g_free (canvas);
}

SfCanvas *
sf_canvas_new (SfSampleFunc sample, gconstpointer data, GimpColorProfile *profile)
{
  SfCanvas *canvas = g_new (SfCanvas, 1);
  GtkWidget *area = gtk_drawing_area_new ();

  *canvas = (SfCanvas) {
    .area = area,
    .sample = sample,
    .data = data,
    .room = { 1, 1 },
    .focus = { 0.5, 0.5 },
    .profile = profile ? g_object_ref (profile) : gimp_color_profile_new_rgb_srgb (),
  };
  g_object_set_data_full (G_OBJECT (area), "canvas", canvas, free_canvas);
  g_object_set (area, "expand", TRUE, "can-focus", TRUE, "width-request", 420, "height-request",
                300, NULL);
  atk_object_set_name (gtk_widget_get_accessible (area), _ ("Preview"));
  gtk_widget_add_events (area, GDK_BUTTON_PRESS_MASK | GDK_BUTTON_RELEASE_MASK
                                 | GDK_POINTER_MOTION_MASK | GDK_LEAVE_NOTIFY_MASK | GDK_SCROLL_MASK
                                 | GDK_SMOOTH_SCROLL_MASK);

  g_signal_connect (area, "draw", G_CALLBACK (draw), canvas);
  g_signal_connect (area, "map", G_CALLBACK (find_transform), canvas);
  g_signal_connect (area, "scroll-event", G_CALLBACK (scroll), canvas);
  g_signal_connect (area, "key-press-event", G_CALLBACK (type), canvas);
  g_signal_connect_after (area, "button-press-event", G_CALLBACK (press), canvas);
  g_signal_connect (area, "motion-notify-event", G_CALLBACK (move), canvas);

  return canvas;
}

/* Leaves out the points that are too close together on the screen to matter. */
void
sf_add_outline (cairo_t *cairo, const SfOutline *outline, SfPoint corner, double scale)
{
  for (int index = 0; index < outline->count; index++)
    {
      const SfContour contour = sf_outline_contour (outline, index);
      const int stride = (int) CLAMP (1 / scale, 1, contour.count / 4.0);

      cairo_new_sub_path (cairo);
      for (int i = 0; i < contour.count; i += stride)
        cairo_line_to (cairo, corner.x + scale * contour.points[i].x,
                       corner.y + scale * contour.points[i].y);
      cairo_close_path (cairo);
    }
}

void
sf_pen_stroke (cairo_t *cairo, const SfPen *pen)
{
  GdkRGBA color;

  cairo_set_line_join (cairo, CAIRO_LINE_JOIN_BEVEL);
  cairo_set_dash (cairo, NULL, 0, 0);
  cairo_set_source_rgba (cairo, 0, 0, 0, 0.5);
  cairo_set_line_width (cairo, pen->width + 1.5);
  cairo_stroke_preserve (cairo);

  gdk_rgba_parse (&color, pen->color);
  gdk_cairo_set_source_rgba (cairo, &color);
  cairo_set_dash (cairo, &pen->dash, pen->dash > 0, 0);
  cairo_set_line_width (cairo, pen->width);
  cairo_stroke (cairo);
}

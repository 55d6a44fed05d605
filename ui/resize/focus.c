/* The focus: a click on the picture sets it, and a marker shows it. */
#include "ui/resize/editor.h"

enum
{
  RADIUS = 11, /* of the marker */
  SLACK = 4,   /* how far the pointer may slip in a click */
};

static gboolean
applies (const SfResizeEditor *editor)
{
  return editor->scene->picture && editor->scene->settings->params.method == SF_METHOD_REFRAME;
}

/* Finds where the result shows a point of the source. A frame keeps the order of the columns and
 * of the rows, so each axis can be bisected. A point that is cut off comes out at the edge. */
static SfPoint
find_in_result (const SfResizePreview *result, SfPoint point)
{
  const SfMap *map = sf_map_unfilled (result->mapping.map);
  SfRect range = sf_resize_place (result);

  while (MAX (sf_rect_side (&range, 0), sf_rect_side (&range, 1)) > 0.1)
    {
      const double middles[2] = { sf_rect_middle (&range, 0), sf_rect_middle (&range, 1) };
      float x = (float) middles[0];
      float y = (float) middles[1];

      sf_resize_locate (result, map, &x, &y);
      (x < point.x ? range.begin : range.end)[0] = middles[0];
      (y < point.y ? range.begin : range.end)[1] = middles[1];
    }

  return (SfPoint) { range.begin[0], range.begin[1] };
}

/* In the widget. */
static gboolean
find_marker (const SfResizeEditor *editor, SfPoint *marker)
{
  const SfResizeScene *scene = editor->scene;
  const SfResizePreview *result = sf_resize_editor_result (editor);

  if (!applies (editor) || scene->settings->focus[0] < 0 || scene->settings->focus[1] < 0)
    return FALSE;

  SfPoint point = { scene->settings->focus[0] * scene->picture->width,
                    scene->settings->focus[1] * scene->picture->height };

  if (result)
    point = find_in_result (result, point);
  *marker = sf_canvas_to_widget (editor->dialog.canvas, point.x, point.y);

  return TRUE;
}

/* The point of the source that the canvas shows under the pointer. An added area shows none. */
static gboolean
find_in_source (const SfResizeEditor *editor, SfPoint pointer, float *x, float *y)
{
  const SfResizePreview *result = sf_resize_editor_result (editor);
  const SfPoint point = sf_canvas_to_picture (editor->dialog.canvas, pointer.x, pointer.y);
  const SfRect shown = result ? sf_resize_place (result)
                              : sf_rect_of_box (sf_plane_box (editor->scene->picture));

  *x = (float) point.x;
  *y = (float) point.y;

  return point.x >= shown.begin[0] && point.x < shown.end[0] && point.y >= shown.begin[1]
         && point.y < shown.end[1]
         && (!result || sf_resize_locate (result, sf_map_unfilled (result->mapping.map), x, y));
}

/* It takes the place of whatever framing was chosen before. */
static void
set_focus (SfResizeEditor *editor, double x, double y)
{
  editor->scene->crop = (SfBox) { 0 };
  g_object_set (editor->dialog.host->config, "focus-x", x, "focus-y", y, "variation", 0, NULL);
  sf_resize_editor_drop_drawn_anchor (editor);
}

void
sf_focus_clear (SfResizeEditor *editor)
{
  set_focus (editor, -1, -1);
}

static void
click (SfResizeEditor *editor, SfPoint pointer)
{
  const SfPlane *picture = editor->scene->picture;
  SfPoint marker;
  float x;
  float y;

  if (find_marker (editor, &marker) && hypot (pointer.x - marker.x, pointer.y - marker.y) <= RADIUS)
    sf_focus_clear (editor);
  else if (find_in_source (editor, pointer, &x, &y))
    set_focus (editor, sf_clamp_double ((double) x / picture->width, 0, 1),
               sf_clamp_double ((double) y / picture->height, 0, 1));
}

/* The second half of a double click does not count: the picture has moved under it. */
static gboolean
press (G_GNUC_UNUSED GtkWidget *area, const GdkEventButton *event, SfResizeEditor *editor)
{
  editor->click = (SfDrag) { .is_on = event->type == GDK_BUTTON_PRESS
                                      && event->button == GDK_BUTTON_PRIMARY
                                      && editor->brush.mark == SF_NO_BRUSH,
                             .start = { event->x, event->y } };

  return FALSE;
}

static gboolean
move (G_GNUC_UNUSED GtkWidget *area, const GdkEventMotion *event, SfResizeEditor *editor)
{
  const SfPoint start = editor->click.start;

  editor->click.is_on &= hypot (event->x - start.x, event->y - start.y) <= SLACK;

  return FALSE;
}

static gboolean
release (G_GNUC_UNUSED GtkWidget *area, G_GNUC_UNUSED const GdkEventButton *event,
         SfResizeEditor *editor)
{
  const SfDrag *crop = &editor->crop_drag;
  const gboolean holds_edge = editor->edge_drag.is_on
                              || (crop->is_on && (crop->grips[0] || crop->grips[1]));

  if (editor->click.is_on && !holds_edge && applies (editor) && !editor->dialog.is_held)
    click (editor, editor->click.start);
  editor->click.is_on = FALSE;

  return FALSE;
}

/* A ring with four ticks, as in a camera's viewfinder. */
static gboolean
draw (G_GNUC_UNUSED GtkWidget *area, cairo_t *cairo, const SfResizeEditor *editor)
{
  SfPoint marker;

  if (!find_marker (editor, &marker))
    return FALSE;

  cairo_new_path (cairo);
  cairo_arc (cairo, marker.x, marker.y, RADIUS, 0, 2 * G_PI);
  for (int tick = 0; tick < 4; tick++)
    {
      const SfPoint way = { cos (tick * G_PI_2), sin (tick * G_PI_2) };

      cairo_move_to (cairo, marker.x + (RADIUS - 5) * way.x, marker.y + (RADIUS - 5) * way.y);
      cairo_rel_line_to (cairo, 10 * way.x, 10 * way.y);
    }
  sf_pen_stroke (cairo, &(SfPen) { "yellow", 2, 0 });

  return FALSE;
}

void
sf_focus_connect (SfResizeEditor *editor)
{
  GtkWidget *area = editor->dialog.canvas->area;

  g_signal_connect (area, "button-press-event", G_CALLBACK (press), editor);
  g_signal_connect (area, "button-release-event", G_CALLBACK (release), editor);
  g_signal_connect (area, "motion-notify-event", G_CALLBACK (move), editor);
  g_signal_connect_after (area, "draw", G_CALLBACK (draw), editor);
}

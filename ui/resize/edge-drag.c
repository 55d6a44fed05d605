/* Resizing by dragging the picture's edges. The opposite edge stays put, and so does that side of a
 * reframed picture. */
#include "ui/resize/editor.h"

#include "ui/common/handles.h"

static gboolean
is_active (const SfResizeEditor *editor)
{
  return editor->brush.mark == SF_NO_BRUSH && editor->scene->picture && !editor->dialog.is_held
         && !sf_resize_editor_shows_crop (editor);
}

/* The size that is asked for, in the widget. The preview may not have caught up with it yet. */
static SfScreenBox
outline_of (const SfResizeEditor *editor)
{
  const SfCanvas *canvas = editor->dialog.canvas;
  const SfPoint middle = sf_canvas_to_widget (canvas, canvas->size.x / 2, canvas->size.y / 2);
  const double middles[2] = { middle.x, middle.y };
  const int sides[2] = { editor->scene->settings->width, editor->scene->settings->height };
  SfScreenBox outline;

  for (int axis = 0; axis < 2; axis++)
    {
      const int grip = editor->edge_drag.is_on ? editor->edge_drag.grips[axis] : 0;
      const double half = sides[axis] * sf_canvas_scale (canvas) / 2;
      const double center = grip ? editor->fixed_edges[axis] + grip * half : middles[axis];

      outline.begin[axis] = center - half;
      outline.end[axis] = center + half;
    }

  return outline;
}

void
sf_edge_drag_pin (SfResizeEditor *editor)
{
  SfCanvas *canvas = editor->dialog.canvas;
  const int *grips = editor->edge_drag.grips;

  for (int axis = 0; axis < 2 && editor->edge_drag.is_on && sf_resize_editor_result (editor);
       axis++)
    if (grips[axis])
      sf_canvas_pin (canvas, axis, grips[axis] < 0, editor->fixed_edges[axis]);
}

static gboolean
press (GtkWidget *area, const GdkEventButton *event, SfResizeEditor *editor)
{
  SfDrag *drag = &editor->edge_drag;

  if (event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY || !is_active (editor))
    return drag->is_on;

  const SfScreenBox outline = outline_of (editor);

  drag->start = (SfPoint) { event->x, event->y };
  drag->box = (SfBox) { 0, 0, editor->scene->settings->width, editor->scene->settings->height };
  drag->is_on = sf_screen_box_grip (&outline, drag->start, drag->grips);
  for (int axis = 0; axis < 2; axis++)
    editor->fixed_edges[axis] = drag->grips[axis] > 0 ? outline.begin[axis] : outline.end[axis];
  gtk_widget_grab_focus (area);

  return drag->is_on;
}

/* At a corner, the side that has changed more decides the anchor. */
static void
follow (SfResizeEditor *editor, SfPoint pointer)
{
  static const char *const anchors[2][2] = { { "right", "left" }, { "bottom", "top" } };
  const SfDrag *drag = &editor->edge_drag;
  const double scale = sf_canvas_scale (editor->dialog.canvas);
  const double changes[2] = { drag->grips[0] * (pointer.x - drag->start.x) / scale,
                              drag->grips[1] * (pointer.y - drag->start.y) / scale };
  const int sides[2] = { drag->box.width, drag->box.height };
  const SfAxis main = fabs (changes[1]) * sides[0] > fabs (changes[0]) * sides[1]
                      || !drag->grips[0];
  GimpProcedureConfig *config = editor->dialog.host->config;

  for (int axis = 0; axis < 2; axis++)
    if (drag->grips[axis])
      g_object_set (config, axis == SF_AXIS_WIDTH ? "width" : "height",
                    sf_clamp ((int) lround (sides[axis] + changes[axis]), 1, SF_MAX_SIDE), NULL);

  editor->anchor_is_drawn = editor->scene->settings->params.method == SF_METHOD_REFRAME;
  if (editor->anchor_is_drawn)
    g_object_set (config, "anchor", anchors[main][drag->grips[main] > 0], NULL);
}

static gboolean
move (G_GNUC_UNUSED GtkWidget *area, const GdkEventMotion *event, SfResizeEditor *editor)
{
  const SfPoint pointer = { event->x, event->y };

  if (editor->edge_drag.is_on)
    follow (editor, pointer);
  else if (is_active (editor))
    {
      const SfScreenBox outline = outline_of (editor);
      int grips[2];

      sf_screen_box_grip (&outline, pointer, grips);
      sf_canvas_set_cursor (editor->dialog.canvas, sf_grip_cursor (grips));
    }

  return FALSE;
}

static gboolean
release (G_GNUC_UNUSED GtkWidget *area, const GdkEventButton *event, SfResizeEditor *editor)
{
  SfCanvas *canvas = editor->dialog.canvas;

  if (event->button != GDK_BUTTON_PRIMARY || !editor->edge_drag.is_on)
    return FALSE;

  /* A fitted picture goes back to the middle. */
  editor->edge_drag.is_on = FALSE;
  sf_canvas_set_zoom (canvas, canvas->zoom);
  sf_dialog_show (&editor->dialog);

  return TRUE;
}

static gboolean
draw (G_GNUC_UNUSED GtkWidget *area, cairo_t *cairo, const SfResizeEditor *editor)
{
  const SfScreenBox outline = outline_of (editor);

  if (is_active (editor))
    sf_screen_box_draw_handles (&outline, cairo);

  return FALSE;
}

void
sf_edge_drag_connect (SfResizeEditor *editor)
{
  GtkWidget *area = editor->dialog.canvas->area;

  g_signal_connect (area, "button-press-event", G_CALLBACK (press), editor);
  g_signal_connect (area, "button-release-event", G_CALLBACK (release), editor);
  g_signal_connect (area, "motion-notify-event", G_CALLBACK (move), editor);
  g_signal_connect (area, "draw", G_CALLBACK (draw), editor);
}

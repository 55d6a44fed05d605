/* The crop of a reframed picture, which is shown on the original and can be dragged there. */
#include "ui/resize/editor.h"

#include "ui/common/handles.h"

enum
{
  SMALLEST_SIDE = 8
};

static gboolean
is_active (const SfResizeEditor *editor)
{
  return editor->brush.mark == SF_NO_BRUSH && !editor->dialog.is_held
         && sf_resize_editor_shows_crop (editor);
}

/* The user's own crop, or else the one that was chosen. */
static SfBox
crop_of (const SfResizeEditor *editor)
{
  const SfResizePreview *preview = (const SfResizePreview *) editor->dialog.preview;
  const SfBox kept = preview->mapping.crop;
  const int factor = preview->map_reduction;

  return editor->scene->crop.width > 0 ? editor->scene->crop
                                       : (SfBox) { kept.left * factor, kept.top * factor,
                                                   kept.width * factor, kept.height * factor };
}

static SfScreenBox
outline_of (const SfResizeEditor *editor)
{
  const SfBox crop = crop_of (editor);
  const SfPoint begin = sf_canvas_to_widget (editor->dialog.canvas, crop.left, crop.top);
  const SfPoint end =
    sf_canvas_to_widget (editor->dialog.canvas, crop.left + crop.width, crop.top + crop.height);

  return (SfScreenBox) { { begin.x, begin.y }, { end.x, end.y } };
}

/* Whether the pointer is on the crop. Its edges scale it, and its inside moves it. */
static gboolean
find_grips (const SfResizeEditor *editor, SfPoint pointer, int grips[2])
{
  const SfScreenBox outline = outline_of (editor);

  return sf_screen_box_grip (&outline, pointer, grips)
         || (pointer.x > outline.begin[0] && pointer.x < outline.end[0]
             && pointer.y > outline.begin[1] && pointer.y < outline.end[1]);
}

static gboolean
press (GtkWidget *area, const GdkEventButton *event, SfResizeEditor *editor)
{
  SfDrag *drag = &editor->crop_drag;

  if (event->type != GDK_BUTTON_PRESS || event->button != GDK_BUTTON_PRIMARY || !is_active (editor))
    return drag->is_on;

  drag->start = (SfPoint) { event->x, event->y };
  drag->box = crop_of (editor);
  drag->is_on = find_grips (editor, drag->start, drag->grips);
  gtk_widget_grab_focus (area);

  return drag->is_on;
}

static void
set_crop (SfResizeEditor *editor, SfBox crop)
{
  editor->scene->crop = crop;
  sf_dialog_refresh (&editor->dialog);
}

/* The crop keeps its shape, and stays within the picture. */
static void
follow (SfResizeEditor *editor, SfPoint pointer)
{
  const SfDrag *drag = &editor->crop_drag;
  const double scale = sf_canvas_scale (editor->dialog.canvas);
  const double moves[2] = { (pointer.x - drag->start.x) / scale,
                            (pointer.y - drag->start.y) / scale };
  const double limits[2] = { editor->scene->picture->width, editor->scene->picture->height };
  const int gripped = abs (drag->grips[0]) + abs (drag->grips[1]);
  int begins[2] = { drag->box.left, drag->box.top };
  int sides[2] = { drag->box.width, drag->box.height };
  double factor = 1
                  + (drag->grips[0] * moves[0] / sides[0] + drag->grips[1] * moves[1] / sides[1])
                      / MAX (gripped, 1);

  factor = MAX (factor, (double) SMALLEST_SIDE / MIN (sides[0], sides[1]));
  factor = MIN (factor, MIN (limits[0] / sides[0], limits[1] / sides[1]));

  for (int axis = 0; axis < 2; axis++)
    {
      const int side = MAX ((int) lround (sides[axis] * factor), 1);
      const double shift = gripped ? (sides[axis] - side) * (1 - drag->grips[axis]) / 2.0
                                   : moves[axis];

      begins[axis] = sf_clamp ((int) lround (begins[axis] + shift), 0, (int) limits[axis] - side);
      sides[axis] = side;
    }

  set_crop (editor, (SfBox) { begins[0], begins[1], sides[0], sides[1] });
}

static gboolean
move (G_GNUC_UNUSED GtkWidget *area, const GdkEventMotion *event, SfResizeEditor *editor)
{
  const SfPoint pointer = { event->x, event->y };
  int grips[2];

  if (is_active (editor) && editor->crop_drag.is_on)
    follow (editor, pointer);
  else if (is_active (editor))
    sf_canvas_set_cursor (editor->dialog.canvas,
                          find_grips (editor, pointer, grips) && !grips[0] && !grips[1]
                            ? "move"
                            : sf_grip_cursor (grips));

  return FALSE;
}

static gboolean
release (G_GNUC_UNUSED GtkWidget *area, const GdkEventButton *event, SfResizeEditor *editor)
{
  editor->crop_drag.is_on &= event->button != GDK_BUTTON_PRIMARY;

  return FALSE;
}

/* What is cut off is dimmed. */
static gboolean
draw (G_GNUC_UNUSED GtkWidget *area, cairo_t *cairo, const SfResizeEditor *editor)
{
  if (!sf_resize_editor_shows_crop (editor))
    return FALSE;

  const SfCanvas *canvas = editor->dialog.canvas;
  const SfScreenBox crop = outline_of (editor);
  const SfPoint corner = sf_canvas_to_widget (canvas, 0, 0);
  const double scale = sf_canvas_scale (canvas);

  cairo_rectangle (cairo, corner.x, corner.y, canvas->size.x * scale, canvas->size.y * scale);
  cairo_rectangle (cairo, crop.begin[0], crop.begin[1], crop.end[0] - crop.begin[0],
                   crop.end[1] - crop.begin[1]);
  cairo_set_fill_rule (cairo, CAIRO_FILL_RULE_EVEN_ODD);
  cairo_set_source_rgba (cairo, 0, 0, 0, 0.55);
  cairo_fill (cairo);

  cairo_rectangle (cairo, crop.begin[0], crop.begin[1], crop.end[0] - crop.begin[0],
                   crop.end[1] - crop.begin[1]);
  sf_pen_stroke (cairo, &(SfPen) { "white", 1, 0 });
  if (is_active (editor))
    sf_screen_box_draw_handles (&crop, cairo);

  return FALSE;
}

void
sf_crop_drag_drop (SfResizeEditor *editor)
{
  set_crop (editor, (SfBox) { 0 });
}

void
sf_crop_drag_connect (SfResizeEditor *editor)
{
  GtkWidget *area = editor->dialog.canvas->area;
  GimpProcedureConfig *config = editor->dialog.host->config;

  /* A crop is drawn for one shape. */
  g_signal_connect_swapped (config, "notify::width", G_CALLBACK (sf_crop_drag_drop), editor);
  g_signal_connect_swapped (config, "notify::height", G_CALLBACK (sf_crop_drag_drop), editor);

  g_signal_connect (area, "button-press-event", G_CALLBACK (press), editor);
  g_signal_connect (area, "button-release-event", G_CALLBACK (release), editor);
  g_signal_connect (area, "motion-notify-event", G_CALLBACK (move), editor);
  g_signal_connect (area, "draw", G_CALLBACK (draw), editor);
}

#include "ui/common/brush.h"

enum
{
  AWAY = -100000,
  REST_MILLISECONDS = 2000, /* after which the user counts as having finished */
};

static void
update_buttons (const SfBrush *brush)
{
  gtk_widget_set_sensitive (brush->undo_button, sf_painting_can_undo (brush->painting));
  gtk_widget_set_sensitive (brush->redo_button, sf_painting_can_redo (brush->painting));
  gtk_widget_set_sensitive (brush->clear_button,
                            brush->painting->marks.pixels
                              || sf_painting_current_pick (brush->painting, SF_NO_BRUSH));
}

static void
stop_waiting (SfBrush *brush)
{
  g_clear_handle_id (&brush->wait_source, g_source_remove);
}

void
sf_brush_clear (SfBrush *brush)
{
  stop_waiting (brush);
  g_clear_pointer (&brush->picker, sf_picker_free);
}

void
sf_brush_update (SfBrush *brush)
{
  const SfBox area = brush->painting->area;

  if (area.width > 0 && gtk_adjustment_get_value (brush->size) == 0)
    gtk_adjustment_set_value (brush->size, round (MAX (area.width, area.height) / 20.0) + 1);

  /* The preview has all strokes now. */
  stop_waiting (brush);
  update_buttons (brush);
}

static void
finish (gpointer data)
{
  SfBrush *brush = data;

  brush->wait_source = 0;
  sf_dialog_refresh (brush->dialog);
}

static void
wait_anew (SfBrush *brush)
{
  stop_waiting (brush);
  brush->wait_source = g_timeout_add_once (REST_MILLISECONDS, finish, brush);
}

static void
paint (SfBrush *brush, gboolean starts)
{
  const SfPoint point =
    sf_canvas_to_picture (brush->dialog->canvas, brush->pointer.x, brush->pointer.y);
  float x = (float) point.x;
  float y = (float) point.y;
  int mark = brush->mark;

  if (!brush->aim || brush->aim (brush->dialog->editor, &x, &y, &mark))
    sf_painting_dab (brush->painting, starts, x, y,
                     (float) gtk_adjustment_get_value (brush->size) / 2, mark);
}

static double
radius_on_screen (const SfBrush *brush)
{
  return gtk_adjustment_get_value (brush->size) / 2 * sf_canvas_scale (brush->dialog->canvas);
}

/* Redraws just the brush's way, since a whole canvas takes a while. */
static void
move_pointer (SfBrush *brush, double x, double y)
{
  const double reach = radius_on_screen (brush) + 3;
  const SfPoint from = brush->pointer;

  if (brush->paints)
    gtk_widget_queue_draw_area (brush->dialog->canvas->area, (int) (MIN (from.x, x) - reach),
                                (int) (MIN (from.y, y) - reach),
                                (int) (fabs (x - from.x) + 2 * reach + 1),
                                (int) (fabs (y - from.y) + 2 * reach + 1));
  brush->pointer = (SfPoint) { x, y };
}

static gboolean
press (GtkWidget *area, const GdkEventButton *event, SfBrush *brush)
{
  if (!brush->paints || event->button != GDK_BUTTON_PRIMARY || brush->painting->area.width == 0
      || brush->dialog->is_held)
    return FALSE;

  if (event->type == GDK_BUTTON_PRESS)
    {
      gtk_widget_grab_focus (area);
      stop_waiting (brush);
      move_pointer (brush, event->x, event->y);
      brush->is_down = TRUE;
      paint (brush, TRUE);
    }

  return TRUE;
}

static gboolean
move (G_GNUC_UNUSED GtkWidget *area, const GdkEventMotion *event, SfBrush *brush)
{
  move_pointer (brush, event->x, event->y);
  if (brush->paints)
    sf_canvas_set_cursor (brush->dialog->canvas, "crosshair");

  if (brush->is_down)
    paint (brush, FALSE);
  else if (brush->wait_source)
    wait_anew (brush);

  return FALSE;
}

static void
end_stroke (SfBrush *brush)
{
  update_buttons (brush);
  gtk_widget_queue_draw (brush->dialog->canvas->area);
  if (brush->waits && !brush->dialog->accepting)
    wait_anew (brush);
  else
    sf_dialog_refresh (brush->dialog);
}

static void
take_pick (gpointer data, gboolean is_settled)
{
  SfBrush *brush = data;

  stop_waiting (brush);
  update_buttons (brush);
  if (is_settled)
    end_stroke (brush);
  else if (brush->dialog->is_refused)
    sf_dialog_refresh (brush->dialog);
}

static gboolean
release (G_GNUC_UNUSED GtkWidget *area, const GdkEventButton *event, SfBrush *brush)
{
  if (event->button != GDK_BUTTON_PRIMARY || !brush->is_down)
    return FALSE;

  brush->is_down = FALSE;
  end_stroke (brush);

  return TRUE;
}

static gboolean
leave (G_GNUC_UNUSED GtkWidget *area, const GdkEventCrossing *event, SfBrush *brush)
{
  if (brush->is_down)
    return FALSE;

  /* A stroke that ends beside the canvas leaves it too, but the user may not be done. */
  move_pointer (brush, AWAY, AWAY);
  if (brush->wait_source && event->mode == GDK_CROSSING_NORMAL)
    sf_dialog_refresh (brush->dialog);

  return FALSE;
}

static gboolean
draw (G_GNUC_UNUSED GtkWidget *area, cairo_t *cairo, const SfBrush *brush)
{
  if (brush->paints)
    {
      cairo_arc (cairo, brush->pointer.x, brush->pointer.y, radius_on_screen (brush), 0, 2 * G_PI);
      sf_pen_stroke (cairo, &(SfPen) { "white", 1, 0 });
    }

  return FALSE;
}

/* On the window, so that the keys work wherever the focus is. */
static gboolean
type (G_GNUC_UNUSED GtkWidget *window, const GdkEventKey *event, SfBrush *brush)
{
  const double size = gtk_adjustment_get_value (brush->size);
  const double step = MAX (round (size / 8), 1);

  if (event->keyval != GDK_KEY_bracketleft && event->keyval != GDK_KEY_bracketright)
    return FALSE;

  gtk_adjustment_set_value (brush->size, event->keyval == GDK_KEY_bracketright
                                           ? size + step
                                           : MAX (size - step, 1));
  gtk_widget_queue_draw (brush->dialog->canvas->area);

  return TRUE;
}

static void
switch_tool (SfBrush *brush)
{
  const SfBrushTool *tool = g_object_get_data (G_OBJECT (brush->tool), "tool");
  const gboolean has_modes = tool->picks && tool->mark != SF_NO_BRUSH;
  const gboolean picks = has_modes
                           ? gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (brush->object_mode))
                           : tool->picks && gtk_widget_get_sensitive (brush->tool);

  brush->mark = tool->mark;
  brush->waits = tool->waits;
  brush->paints = tool->mark != SF_NO_BRUSH && !picks;
  gtk_widget_set_visible (brush->modes, has_modes);
  gtk_widget_set_sensitive (brush->slider, !picks);
  sf_picker_switch (brush->picker, picks, tool->mark);
  gtk_widget_queue_draw (brush->dialog->canvas->area);
}

static void
take_tool (GtkToggleButton *button, SfBrush *brush)
{
  if (!gtk_toggle_button_get_active (button))
    return;

  brush->tool = GTK_WIDGET (button);
  switch_tool (brush);
}

static GtkWidget *
add_choice (GtkWidget *row, GtkWidget *group, const char *label, const char *help)
{
  GtkWidget *button =
    gtk_radio_button_new_with_mnemonic_from_widget (GTK_RADIO_BUTTON (group), label);

  gtk_toggle_button_set_mode (GTK_TOGGLE_BUTTON (button), FALSE);
  gtk_widget_set_tooltip_text (button, help);
  sf_button_row_add (row, button);

  return button;
}

static GtkWidget *
modes_new (SfBrush *brush)
{
  GtkWidget *row = sf_button_row_new ();
  GtkWidget *paint_mode = add_choice (row, NULL, _ ("Brush"), _ ("Paint the area"));

  brush->object_mode =
    add_choice (row, paint_mode, _ ("Object"), _ ("Click an object, in place of painting over it"));
  g_signal_connect_swapped (brush->object_mode, "toggled", G_CALLBACK (switch_tool), brush);
  gtk_widget_show_all (row);
  gtk_widget_set_no_show_all (row, TRUE);

  return row;
}

static GtkWidget *
tools_new (SfBrush *brush, const SfBrushTool *tools)
{
  GtkWidget *row = sf_button_row_new ();
  GtkWidget *button = NULL;

  for (const SfBrushTool *tool = tools; tool->label; tool++)
    {
      button = add_choice (row, button, tool->label, tool->help);
      g_object_set_data_full (G_OBJECT (button), "tool", g_memdup2 (tool, sizeof *tool), g_free);
      g_signal_connect (button, "toggled", G_CALLBACK (take_tool), brush);
      g_signal_connect_swapped (button, "toggled", G_CALLBACK (sf_dialog_show), brush->dialog);
      brush->tool = brush->tool ? brush->tool : button;
    }

  return row;
}

static GtkWidget *
find_tool (const SfBrush *brush, int mark)
{
  g_autoptr (GList) buttons = gtk_container_get_children (GTK_CONTAINER (brush->tools));

  for (GList *button = buttons; button; button = button->next)
    if (((const SfBrushTool *) g_object_get_data (button->data, "tool"))->mark == mark)
      return button->data;

  g_return_val_if_reached (NULL);
}

void
sf_brush_choose_tool (SfBrush *brush, int mark)
{
  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (find_tool (brush, mark)), TRUE);
}

void
sf_brush_enable_tool (SfBrush *brush, int mark, gboolean enabled)
{
  gtk_widget_set_sensitive (find_tool (brush, mark), enabled);
  switch_tool (brush);
}

static SfStatus
clear_painting (SfPainting *painting)
{
  return sf_painting_replace (painting, &(SfPlane) { 0 });
}

static void
edit_painting (GtkWidget *button, SfBrush *brush)
{
  (button == brush->undo_button   ? sf_painting_undo
   : button == brush->redo_button ? sf_painting_redo
                                  : clear_painting) (brush->painting);
  sf_dialog_refresh (brush->dialog);
}

static GtkWidget *
add_button (SfBrush *brush, const char *icon, const char *name)
{
  GtkWidget *button = sf_icon_button_new (icon, name);

  g_signal_connect (button, "clicked", G_CALLBACK (edit_painting), brush);
  gtk_box_pack_end (GTK_BOX (brush->row), button, FALSE, FALSE, 0);

  return button;
}

static void
fill_row (SfBrush *brush)
{
  GtkWidget *size = brush->slider = gimp_spin_scale_new (brush->size, _ ("Brush size"), 0);
  g_autoptr (GtkAccelGroup) keys = gtk_accel_group_new ();

  gimp_spin_scale_set_gamma (GIMP_SPIN_SCALE (size), 2.5);
  sf_slider_fade_when_disabled (size);
  gtk_widget_set_hexpand (size, TRUE);
  gtk_widget_set_tooltip_text (size, _ ("The keys [ and ] make the brush smaller and larger"));
  sf_widget_set_name (size, _ ("Brush size"));
  gtk_container_add (GTK_CONTAINER (brush->row), size);

  brush->clear_button = add_button (brush, GIMP_ICON_EDIT_CLEAR, _ ("Clear the painting"));
  brush->redo_button = add_button (brush, GIMP_ICON_EDIT_REDO, _ ("Redo the stroke"));
  brush->undo_button = add_button (brush, GIMP_ICON_EDIT_UNDO, _ ("Undo the last stroke"));

  gtk_window_add_accel_group (GTK_WINDOW (brush->dialog->window), keys);
  gtk_widget_add_accelerator (brush->undo_button, "clicked", keys, GDK_KEY_z, GDK_CONTROL_MASK, 0);
  gtk_widget_add_accelerator (brush->redo_button, "clicked", keys, GDK_KEY_y, GDK_CONTROL_MASK, 0);
  gtk_widget_add_accelerator (brush->redo_button, "clicked", keys, GDK_KEY_z,
                              GDK_CONTROL_MASK | GDK_SHIFT_MASK, 0);
}

void
sf_brush_add_button (SfBrush *brush, GtkWidget *button)
{
  g_object_bind_property (brush->clear_button, "sensitive", button, "sensitive",
                          G_BINDING_SYNC_CREATE);
  gtk_container_add (GTK_CONTAINER (brush->row), button);
}

void
sf_brush_build (SfBrush *brush, SfControls controls, const SfBrushTool *tools)
{
  GtkWidget *area = brush->dialog->canvas->area;

  brush->pointer = (SfPoint) { AWAY, AWAY };
  brush->size = gtk_adjustment_new (0, 0, 2000, 1, 10, 0);
  brush->picker = sf_picker_new (
    &(SfPickerOwner) { brush->dialog, brush->painting, brush->aim, take_pick, brush });
  brush->tools = sf_controls_add (controls, tools_new (brush, tools));
  brush->modes = sf_controls_add (controls, modes_new (brush));
  brush->row = sf_controls_add (controls, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2));
  sf_controls_add (controls, sf_picker_panel (brush->picker));
  fill_row (brush);
  switch_tool (brush);
  update_buttons (brush);

  g_signal_connect (area, "button-press-event", G_CALLBACK (press), brush);
  g_signal_connect (area, "button-release-event", G_CALLBACK (release), brush);
  g_signal_connect (area, "motion-notify-event", G_CALLBACK (move), brush);
  g_signal_connect (area, "leave-notify-event", G_CALLBACK (leave), brush);
  g_signal_connect (area, "draw", G_CALLBACK (draw), brush);
  g_signal_connect (brush->dialog->window, "key-press-event", G_CALLBACK (type), brush);
}

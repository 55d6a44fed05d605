/* The object tool's answers to the pointer and the keys. */
#include "filters/common/request.h"
#include "ui/common/picker-private.h"

enum
{
  BOX_PROBES = 32, /* along each side */
};

static void
add_pick (SfPicker *picker, SfPick start)
{
  start.mark = start.lasso ? SF_NO_BRUSH : picker->mark;
  picker->hovered_step = 0;
  sf_objects_clear (&picker->hovered);
  picker->failure = sf_painting_add_pick (picker->owner.painting, sf_pick_new (&start));
  sf_picker_work (picker);
  sf_picker_redraw (picker);
  picker->owner.changed (picker->owner.data, FALSE);
}

/* A selection is made of all objects. In a painting each is a stroke of its own, so that a fill
 * stays as it is when the next object is clicked. */
static void
add_gesture (SfPicker *picker, SfGesture gesture)
{
  SfPick *current = sf_picker_current (picker);
  const gboolean goes_on =
    current
    && (picker->mark == SF_NO_BRUSH || sf_objects_are_amended (&current->objects, &gesture));
  SfPick *base = goes_on ? current : NULL;

  add_pick (picker, (SfPick) { .previous = base, .base = base, .gesture = gesture });
}

static void
click (SfPicker *picker, gboolean takes_away)
{
  SfGesture gesture = { .kind = takes_away ? SF_CUE_EXCLUDE : SF_CUE_INCLUDE,
                        .step = takes_away ? 0 : picker->hovered_step };

  if (picker->sight.status == SF_OK && sf_picker_locate (picker, picker->pointer, &gesture.place)
      && (!takes_away || sf_picker_current (picker)))
    add_gesture (picker, gesture);
}

/* The box may reach beyond the picture, and the canvas may show that warped. */
static void
finish_box (SfPicker *picker)
{
  const SfCanvas *canvas = picker->owner.dialog->canvas;
  const SfPoint first = sf_canvas_to_widget (canvas, 0.5, 0.5);
  const SfPoint last = sf_canvas_to_widget (canvas, canvas->size.x - 0.5, canvas->size.y - 0.5);
  const SfPoint span = { picker->pointer.x - picker->grip.x, picker->pointer.y - picker->grip.y };
  SfGesture box = { SF_CUE_BOX_START, { INFINITY, INFINITY }, { 0, 0 }, 0 };
  SfVector place;

  for (int row = 0; row <= BOX_PROBES; row++)
    for (int column = 0; column <= BOX_PROBES; column++)
      {
        const SfPoint probe = {
          sf_clamp_double (picker->grip.x + span.x * column / BOX_PROBES, first.x, last.x),
          sf_clamp_double (picker->grip.y + span.y * row / BOX_PROBES, first.y, last.y),
        };

        if (!sf_picker_locate (picker, probe, &place))
          continue;

        box.place = (SfVector) { MIN (box.place.x, place.x), MIN (box.place.y, place.y) };
        box.end = (SfVector) { MAX (box.end.x, place.x), MAX (box.end.y, place.y) };
      }

  if (box.end.x - box.place.x >= 2 && box.end.y - box.place.y >= 2)
    add_gesture (picker, box);
}

static gboolean
press (GtkWidget *area, const GdkEventButton *event, SfPicker *picker)
{
  if (!picker->is_on || event->button == GDK_BUTTON_MIDDLE || picker->owner.dialog->is_held)
    return FALSE;

  if (event->type == GDK_BUTTON_PRESS)
    {
      gtk_widget_grab_focus (area);
      picker->is_down = TRUE;
      picker->grip = picker->pointer = (SfPoint) { event->x, event->y };
    }

  return TRUE;
}

static gboolean
release (GtkWidget *area, const GdkEventButton *event, SfPicker *picker)
{
  const gboolean takes_away = event->button != GDK_BUTTON_PRIMARY
                              || event->state & GDK_CONTROL_MASK;

  if (!picker->is_down)
    return FALSE;

  picker->pointer = (SfPoint) { event->x, event->y };
  if (!sf_picker_is_dragging (picker))
    click (picker, takes_away);
  else if (!takes_away)
    finish_box (picker);

  picker->is_down = FALSE;
  gtk_widget_queue_draw (area);

  return TRUE;
}

static gboolean
move (GtkWidget *area, const GdkEventMotion *event, SfPicker *picker)
{
  if (!picker->is_on)
    return FALSE;

  picker->is_inside = TRUE;
  picker->pointer = (SfPoint) { event->x, event->y };
  sf_canvas_set_cursor (picker->owner.dialog->canvas, "crosshair");
  if (picker->is_down)
    gtk_widget_queue_draw (area);
  sf_picker_hover (picker);

  return FALSE;
}

static gboolean
leave (G_GNUC_UNUSED GtkWidget *area, G_GNUC_UNUSED const GdkEventCrossing *event, SfPicker *picker)
{
  picker->is_inside = FALSE;
  picker->hovered_step = 0;
  sf_picker_hover (picker);

  return FALSE;
}

/* Steps what is outlined under the pointer, or else the last gesture. */
static gboolean
type (G_GNUC_UNUSED GtkWidget *window, const GdkEventKey *event, SfPicker *picker)
{
  const int step = (event->keyval == GDK_KEY_bracketright) - (event->keyval == GDK_KEY_bracketleft);
  SfPick *current = sf_picker_current (picker);

  if (!picker->is_on || !step)
    return FALSE;

  if (picker->hovered.count > 0
      && !(current && picker->pointer.x == picker->grip.x && picker->pointer.y == picker->grip.y))
    {
      picker->hovered_step += step;
      sf_picker_hover (picker);
    }
  else if (current && !current->lasso && picker->sight.segmenter)
    {
      SfPick stepped = { .previous = current, .base = current->base, .gesture = current->gesture };

      stepped.gesture.step += step;
      add_pick (picker, stepped);
    }

  return TRUE;
}

static void
use_model (gpointer picker)
{
  sf_picker_look_anew (picker);
  sf_picker_work (picker);
}

SfPicker *
sf_picker_new (const SfPickerOwner *owner)
{
  SfPicker *picker = g_new (SfPicker, 1);
  GtkWidget *area = owner->dialog->canvas->area;

  *picker = (SfPicker) { .owner = *owner };
  sf_picker_build_view (picker, use_model);
  g_signal_connect (area, "button-press-event", G_CALLBACK (press), picker);
  g_signal_connect (area, "button-release-event", G_CALLBACK (release), picker);
  g_signal_connect (area, "motion-notify-event", G_CALLBACK (move), picker);
  g_signal_connect (area, "leave-notify-event", G_CALLBACK (leave), picker);
  g_signal_connect (owner->dialog->window, "key-press-event", G_CALLBACK (type), picker);

  return picker;
}

GtkWidget *
sf_picker_panel (const SfPicker *picker)
{
  return picker->panel;
}

void
sf_picker_switch (SfPicker *picker, gboolean is_on, int mark)
{
  picker->is_on = is_on;
  picker->mark = mark;
  sf_picker_work (picker);
  sf_picker_hover (picker);
}

void
sf_picker_update (SfPicker *picker, SfPlane *picture, SfPlane *lasso)
{
  if (picture != picker->sight.picture)
    {
      sf_picker_look_anew (picker);
      sf_shared_plane_clear (&picker->sight.picture);
      picker->sight.picture = sf_shared_plane_acquire (picture);
      if (picture && lasso)
        add_pick (picker, (SfPick) { .previous = sf_painting_current_pick (picker->owner.painting,
                                                                           SF_NO_BRUSH),
                                     .lasso = lasso });
    }

  sf_picker_work (picker);
  sf_picker_hover (picker);
}

void
sf_picker_free (SfPicker *picker)
{
  g_clear_handle_id (&picker->hover_source, g_source_remove);
  sf_picker_look_anew (picker);
  sf_shared_plane_clear (&picker->sight.picture);
  sf_objects_clear (&picker->hovered);
  sf_outline_clear (&picker->outline);
  g_free (picker);
}

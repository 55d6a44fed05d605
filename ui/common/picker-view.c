/* What the object tool shows: outlines on the canvas, and a panel among the controls.
 *
 * The canvas may show the picture cropped or warped, and only the way back from there is known. So
 * an outline is traced on the canvas, from the masks under a grid of its points. */
#include "filters/common/model.h"
#include "ui/common/picker-private.h"

/* In the widget's units. */
enum
{
  GRID_STEP = 3,
  TILE = 32,
  LEAST_DRAG = 6,
};

static const SfPen HOVERED = { "#30e0ff", 1.5, 0 };
static const SfPen PENDING = { "#ffe000", 1.5, 4 };
static const SfPen BOX = { "#ffffff", 1, 4 };

gboolean
sf_picker_locate (const SfPicker *picker, SfPoint point, SfVector *place)
{
  const SfDialog *dialog = picker->owner.dialog;
  const SfPlane *picture = picker->sight.picture;
  const SfPoint shown = sf_canvas_to_picture (dialog->canvas, point.x, point.y);
  int mark = picker->mark;

  *place = (SfVector) { (float) shown.x, (float) shown.y };

  return picture && shown.x >= 0 && shown.x < dialog->canvas->size.x && shown.y >= 0
         && shown.y < dialog->canvas->size.y
         && (!picker->owner.aim || picker->owner.aim (dialog->editor, &place->x, &place->y, &mark))
         && place->x >= 0 && place->x < picture->width && place->y >= 0
         && place->y < picture->height;
}

SfPick *
sf_picker_current (const SfPicker *picker)
{
  return sf_painting_current_pick (picker->owner.painting, picker->mark);
}

gboolean
sf_picker_is_dragging (const SfPicker *picker)
{
  return picker->is_down
         && hypot (picker->pointer.x - picker->grip.x, picker->pointer.y - picker->grip.y)
              > LEAST_DRAG;
}

/* The object under the pointer, or else those that are still being settled. */
static SfObjects
outlined (const SfPicker *picker)
{
  const SfPick *current = sf_picker_current (picker);

  if (picker->hovered.count > 0)
    return (SfObjects) { picker->hovered.items + picker->hovered.latest, 1, 0 };

  return current && !current->is_settled ? current->objects : (SfObjects) { 0 };
}

static uint16_t
coverage_at (const SfPicker *picker, const SfObjects *objects, SfPoint point)
{
  float share = 0;
  SfVector place;

  if (sf_picker_locate (picker, point, &place))
    for (int i = 0; i < objects->count; i++)
      share = MAX (share, sf_ramp_float (sf_logit_at (sf_object_mask (&objects->items[i]), place),
                                         -16, 16));

  return (uint16_t) (share * UINT16_MAX);
}

static void
trace (SfPicker *picker)
{
  GtkWidget *area = picker->owner.dialog->canvas->area;
  const SfObjects objects = outlined (picker);
  SF_AUTO_PLANE grid = { 0 };

  sf_outline_clear (&picker->outline);
  if (objects.count == 0
      || sf_plane_init (&grid, gtk_widget_get_allocated_width (area) / GRID_STEP + 1,
                        gtk_widget_get_allocated_height (area) / GRID_STEP + 1, sizeof (uint16_t))
           != SF_OK)
    return;

  for (int y = 0; y < grid.height; y++)
    for (int x = 0; x < grid.width; x++)
      *(uint16_t *) sf_plane_pixel (&grid, x, y) =
        coverage_at (picker, &objects, (SfPoint) { (x + 0.5) * GRID_STEP, (y + 0.5) * GRID_STEP });

  sf_outline_trace (&picker->outline, &grid);
}

/* A whole canvas takes too long to follow the pointer. */
static void
queue_tiles (const SfPicker *picker)
{
  const SfOutline *outline = &picker->outline;
  const int pad = 2 * GRID_STEP;
  cairo_region_t *region = cairo_region_create ();

  for (int i = 0; outline->count > 0 && i < outline->starts[outline->count]; i++)
    {
      const int x = (int) (outline->points[i].x * GRID_STEP);
      const int y = (int) (outline->points[i].y * GRID_STEP);
      const int left = (x - pad) / TILE * TILE;
      const int top = (y - pad) / TILE * TILE;

      cairo_region_union_rectangle (region, &(cairo_rectangle_int_t) {
                                              left, top, (x + pad) / TILE * TILE + TILE - left,
                                              (y + pad) / TILE * TILE + TILE - top });
    }

  gtk_widget_queue_draw_region (picker->owner.dialog->canvas->area, region);
  cairo_region_destroy (region);
}

void
sf_picker_redraw (SfPicker *picker)
{
  queue_tiles (picker);
  trace (picker);
  queue_tiles (picker);
}

/* What a click would do. That is too quick to be worth a thread. */
static SfStatus
try_click (SfPicker *picker, SfVector place)
{
  const SfPick *current = sf_picker_current (picker);
  const SfGesture click = { .kind = SF_CUE_INCLUDE, .place = place, .step = picker->hovered_step };

  if (current && sf_objects_cover (&current->objects, place))
    return SF_OK;

  SF_TRY (current ? sf_objects_copy (&picker->hovered, &current->objects) : SF_OK);

  return sf_objects_point (&picker->hovered, picker->sight.segmenter, &click, &(SfJob) { 0 });
}

static gboolean
find_hovered (gpointer data)
{
  SfPicker *picker = data;
  const gboolean is_aiming = picker->is_on && picker->is_inside && !sf_picker_is_dragging (picker);
  SfVector place;

  picker->hover_source = 0;
  sf_objects_clear (&picker->hovered);
  if (is_aiming && picker->sight.segmenter && sf_picker_locate (picker, picker->pointer, &place)
      && try_click (picker, place) != SF_OK)
    sf_objects_clear (&picker->hovered);

  sf_picker_redraw (picker);

  return G_SOURCE_REMOVE;
}

void
sf_picker_hover (SfPicker *picker)
{
  if (!picker->hover_source)
    picker->hover_source = g_idle_add (find_hovered, picker);
}

/* Whatever moves the picture on the canvas has all of that redrawn. */
static gboolean
is_drawing_all (GtkWidget *area, cairo_t *cairo)
{
  GdkRectangle clip;

  return gdk_cairo_get_clip_rectangle (cairo, &clip)
         && clip.width >= gtk_widget_get_allocated_width (area)
         && clip.height >= gtk_widget_get_allocated_height (area);
}

static gboolean
draw (GtkWidget *area, cairo_t *cairo, SfPicker *picker)
{
  if (is_drawing_all (area, cairo))
    trace (picker);

  sf_add_outline (cairo, &picker->outline, (SfPoint) { 0, 0 }, GRID_STEP);
  sf_pen_stroke (cairo, picker->hovered.count > 0 ? &HOVERED : &PENDING);

  if (sf_picker_is_dragging (picker))
    {
      cairo_rectangle (cairo, picker->grip.x, picker->grip.y, picker->pointer.x - picker->grip.x,
                       picker->pointer.y - picker->grip.y);
      sf_pen_stroke (cairo, &BOX);
    }

  return FALSE;
}

/* The button is remedy enough for missing weights. */
static char *
advise (const SfPicker *picker)
{
  const SfStatus lack = picker->sight.status;

  if (picker->failure != SF_OK)
    return sf_model_explain_lack (SF_MODEL_OBJECTS, picker->failure);
  if (lack == SF_OK)
    return g_strdup (_ ("Click an object, or drag a box around it. Ctrl+click takes away. The keys "
                        "[ and ] step from a part to the whole."));

  g_autofree char *reason =
    sf_model_needs_weights (lack) ? NULL : sf_model_explain_lack (SF_MODEL_OBJECTS, lack);

  return g_strjoin (" ",
                    _ ("Clicks need a model of their own. Without it, drag a tight box around "
                       "the object."),
                    reason, NULL);
}

void
sf_picker_show_state (SfPicker *picker)
{
  g_autofree char *advice = advise (picker);

  gtk_label_set_text (picker->advice, advice);
  gtk_progress_bar_set_text (picker->bar, picker->sight.srgb ? _ ("Finding the object's edge")
                                                             : _ ("Looking at the picture"));
  gtk_widget_set_opacity (GTK_WIDGET (picker->bar), picker->task != NULL);
  gtk_widget_set_visible (picker->download, sf_model_needs_weights (picker->sight.status));
  gtk_widget_set_visible (picker->panel, picker->is_on);
}

void
sf_picker_build_view (SfPicker *picker, void (*use_model) (gpointer picker))
{
  picker->panel = g_object_new (GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "spacing", 4,
                                "no-show-all", TRUE, NULL);
  picker->advice = g_object_new (GTK_TYPE_LABEL, "wrap", TRUE, "max-width-chars", 30, "xalign", 0.0,
                                 "visible", TRUE, NULL);
  picker->bar = g_object_new (GTK_TYPE_PROGRESS_BAR, "show-text", TRUE, "pulse-step", 0.03,
                              "visible", TRUE, NULL);
  picker->download = sf_model_button_new (SF_MODEL_OBJECTS, use_model, picker);
  gtk_widget_hide (picker->download);
  gtk_container_add (GTK_CONTAINER (picker->panel), GTK_WIDGET (picker->advice));
  gtk_container_add (GTK_CONTAINER (picker->panel), picker->download);
  gtk_container_add (GTK_CONTAINER (picker->panel), GTK_WIDGET (picker->bar));
  g_signal_connect_after (picker->owner.dialog->canvas->area, "draw", G_CALLBACK (draw), picker);
}

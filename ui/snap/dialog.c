#include "ui/common/brush.h"
#include "ui/snap/scene.h"

static const SfPen BEFORE = { "#ffffff", 1, 4 };
static const SfPen AFTER = { "#ffe000", 1.5, 0 };

typedef struct
{
  SfDialog dialog;
  SfSnapScene *scene;
  SfBrush brush;
  GtkWidget *tools;
  GtkWidget *model_button;
} Editor;

/* The preview, unless only the original is shown, or no object is picked. */
static const SfSnapPreview *
result_of (const Editor *editor)
{
  const SfSnapRequest *request = editor->dialog.host->request;

  return editor->dialog.shows_original || !editor->scene->picture
             || (request->settings.start == SF_START_OBJECT && !request->picked)
           ? NULL
           : (const SfSnapPreview *) editor->dialog.preview;
}

/* What is not selected is dimmed. */
static guint32
sample (gconstpointer data, float x, float y)
{
  const Editor *editor = data;
  const SfSnapPreview *result = result_of (editor);
  const SfPlane *picture = editor->scene->picture;
  const guint32 color = picture ? *(const guint32 *) sf_reduced_pixel (picture, 1, x, y) : 0;

  if (!result)
    return color;

  const guint32 dimmed = sf_rgba_mix (color, SF_RGBA (48, 48, 48, 255));
  const int column = (int) x - result->selection.box.left;
  const int row = (int) y - result->selection.box.top;

  if (column < 0 || row < 0 || column >= result->selection.box.width
      || row >= result->selection.box.height)
    return dimmed;

  const guint32 flow = editor->scene->shows_flow && result->flow.pixels
                         ? *(const guint32 *) sf_plane_pixel (&result->flow, column, row)
                         : 0;

  if (flow)
    return flow;

  return sf_is_covered (
           *(const uint16_t *) sf_plane_pixel (&result->selection.coverage, column, row))
           ? color
           : dimmed;
}

static void
draw_outline (cairo_t *cairo, const SfCanvas *canvas, const SfOutline *outline, int left, int top,
              const SfPen *pen)
{
  sf_add_outline (cairo, outline, sf_canvas_to_widget (canvas, left, top),
                  sf_canvas_scale (canvas));
  sf_pen_stroke (cairo, pen);
}

static gboolean
draw_outlines (G_GNUC_UNUSED GtkWidget *area, cairo_t *cairo, const Editor *editor)
{
  const SfCanvas *canvas = editor->dialog.canvas;
  const SfSnapPreview *result = result_of (editor);

  draw_outline (cairo, canvas, &editor->scene->outline, 0, 0, &BEFORE);
  if (result)
    draw_outline (cairo, canvas, &result->outline, result->selection.box.left,
                  result->selection.box.top, &AFTER);

  return FALSE;
}

static void
show (gpointer data)
{
  const Editor *editor = data;
  const SfPlane *picture = editor->scene->picture;
  const SfPoint size = picture ? (SfPoint) { picture->width, picture->height } : (SfPoint) { 1, 1 };

  sf_canvas_set_size (editor->dialog.canvas, size, size);
}

static gboolean
draw_swatch (GtkWidget *swatch, cairo_t *cairo, const SfPen *pen)
{
  cairo_move_to (cairo, 0, floor (gtk_widget_get_allocated_height (swatch) / 2.0) + 0.5);
  cairo_rel_line_to (cairo, gtk_widget_get_allocated_width (swatch), 0);
  sf_pen_stroke (cairo, pen);

  return FALSE;
}

static void
add_legend (GtkContainer *toolbar, const SfPen *pen, const char *text)
{
  GtkWidget *swatch =
    g_object_new (GTK_TYPE_DRAWING_AREA, "width-request", 20, "margin-start", 12, NULL);

  g_signal_connect (swatch, "draw", G_CALLBACK (draw_swatch), (gpointer) pen);
  gtk_container_add (toolbar, swatch);
  gtk_container_add (toolbar, gtk_label_new (text));
}

static void
fill_toolbar (Editor *editor)
{
  GtkContainer *toolbar = GTK_CONTAINER (editor->dialog.toolbar);

  sf_dialog_add_switch (&editor->dialog, &editor->scene->shows_flow, sf_dialog_refresh,
                        _ ("Ed_ge pull"), _ ("Show the field that draws the outline to the edges"));
  add_legend (toolbar, &BEFORE, _ ("Before"));
  add_legend (toolbar, &AFTER, _ ("After"));
}

/* The model is offered only while it would be used. */
static void
update (gpointer data)
{
  Editor *editor = data;
  const SfSnapRequest *request = editor->dialog.host->request;
  const gboolean picks = request->settings.start == SF_START_OBJECT;

  gtk_widget_set_visible (editor->model_button, request->settings.start == SF_START_SUBJECT);
  gtk_widget_set_visible (editor->tools, picks);
  sf_brush_enable_tool (&editor->brush, SF_NO_BRUSH, picks);
  sf_picker_update (editor->brush.picker, request->picture, picks ? request->selection : NULL);
  sf_brush_update (&editor->brush);
}

static void
refresh (gpointer editor)
{
  sf_dialog_refresh (&((Editor *) editor)->dialog);
}

static void
add_tools (Editor *editor, SfControls controls)
{
  const SfBrushTool tools[] = {
    { SF_NO_BRUSH, _ ("Object"), _ ("Click what you want to select"), .picks = TRUE },
    { 0 },
  };

  controls.box = editor->tools =
    sf_controls_add (controls, gtk_box_new (GTK_ORIENTATION_VERTICAL, 4));
  editor->brush = (SfBrush) { .dialog = &editor->dialog, .painting = &editor->scene->painting };
  sf_brush_build (&editor->brush, controls, tools);
}

static void
add_controls (Editor *editor)
{
  const SfControls controls = editor->dialog.controls;
  const SfControls outline = sf_controls_add_section (controls, _ ("Outline"));
  const SfControls result = sf_controls_add_section (controls, _ ("Result"));

  editor->model_button = sf_model_button_new (SF_MODEL_SUBJECTS, refresh, editor);
  sf_controls_add_arguments (outline, "start", NULL);
  sf_controls_add (outline, editor->model_button);
  add_tools (editor, outline);
  sf_controls_add_arguments (outline, "reach", "smoothness", NULL);
  sf_controls_add_arguments (result, "output", "track", NULL);
  g_object_bind_property (
    controls.config, "track",
    sf_controls_add_hint (result,
                          _ ("The preview shows the first frame. Each frame will get a channel.")),
    "visible", G_BINDING_SYNC_CREATE);
  sf_controls_add_arguments (sf_controls_add_advanced (controls), "backend", NULL);
}

gboolean
sf_snap_dialog_run (const SfHost *host, SfSnapScene *scene)
{
  static const SfEditorClass class = { update, show, sample, &sf_snap_previewer };
  Editor editor = { .scene = scene };
  const SfSnapRequest *request = host->request;

  sf_dialog_init (&editor.dialog, host,
                  request->settings.start == SF_START_OBJECT ? _ ("Select Object")
                                                             : _ ("Snap Selection to Edges"),
                  &class, &editor);
  fill_toolbar (&editor);
  add_controls (&editor);
  g_signal_connect (editor.dialog.canvas->area, "draw", G_CALLBACK (draw_outlines), &editor);

  const gboolean accepted = sf_dialog_run (&editor.dialog);

  sf_brush_clear (&editor.brush);

  return accepted;
}

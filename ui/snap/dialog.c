#include "filters/common/digest.h"
#include "matte/matte.h"
#include "ui/snap/view.h"

static const SfPen BEFORE = { "#ffffff", 1, 4 };
static const SfPen AFTER = { "#ffe000", 1.5, 0 };

typedef struct
{
  SfDialog dialog;
  SfSnapScene *scene;
  SfSnapView view;
  SfBrush brush;
  GtkWidget *mask_chooser;
  gboolean picks; /* the start is an object */
  GtkWidget *model_button;
  int lasso_reading; /* of the scene, when the selection was last looked at */
  guint64 lasso_digest;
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

static guint32
sample (gconstpointer editor, float x, float y)
{
  return sf_snap_view_sample (&((const Editor *) editor)->view, result_of (editor), x, y);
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

  if (editor->view.backdrop != SF_BACKDROP_PICTURE)
    return FALSE;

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
  sf_snap_view_build (&editor->view);
  add_legend (toolbar, &BEFORE, _ ("Before"));
  add_legend (toolbar, &AFTER, _ ("After"));
}

/* The selection, unless it has been a pick before: it would take the place of the clicks since. */
static SfPlane *
new_lasso (Editor *editor)
{
  const SfSnapRequest *request = editor->dialog.host->request;
  const guint64 before = editor->lasso_digest;

  if (!request->selection || editor->lasso_reading == editor->scene->readings)
    return NULL;

  editor->lasso_reading = editor->scene->readings;
  editor->lasso_digest = sf_digest_plane (1, request->selection);

  return editor->lasso_digest != before ? request->selection : NULL;
}

/* The model is offered only while it would be used. */
static void
update (gpointer data)
{
  Editor *editor = data;
  const SfSnapRequest *request = editor->dialog.host->request;
  const gboolean picks = request->settings.start == SF_START_OBJECT;

  gtk_widget_set_visible (editor->model_button, request->settings.start == SF_START_SUBJECT);
  sf_picker_update (editor->brush.picker, picks ? request->picture : NULL,
                    picks ? new_lasso (editor) : NULL);
  if (picks != editor->picks || (!picks && editor->brush.mark == SF_NO_BRUSH))
    sf_brush_choose_tool (&editor->brush, picks ? SF_NO_BRUSH : SF_MATTE_REFINE);
  editor->picks = picks;
  sf_brush_enable_tool (&editor->brush, SF_NO_BRUSH, picks);
  sf_brush_update (&editor->brush);
  if (editor->scene->picture)
    sf_mask_chooser_update (editor->mask_chooser, editor->dialog.host->image,
                            editor->scene->readings);
}

static void
refresh (gpointer editor)
{
  sf_dialog_refresh (&((Editor *) editor)->dialog);
}

static void
add_brush (Editor *editor, SfControls controls)
{
  const SfBrushTool tools[] = {
    { SF_NO_BRUSH, _ ("Object"), _ ("Click what you want to select"), .picks = TRUE },
    { SF_MATTE_REFINE, _ ("Refine"),
      _ ("Paint over hair, fur or blur, to part it from the background"), .waits = FALSE },
    { SF_MATTE_ADD, _ ("Add"), _ ("Paint what should be selected"), .waits = FALSE },
    { SF_MATTE_SUBTRACT, _ ("Subtract"), _ ("Paint what should not be selected"), .waits = FALSE },
    { SF_MARK_NONE, _ ("Erase"), _ ("Erase what you have painted"), .waits = FALSE },
    { 0 },
  };

  editor->brush = (SfBrush) { .dialog = &editor->dialog, .painting = &editor->scene->painting };
  sf_brush_build (&editor->brush, controls, tools);
}

static void
add_controls (Editor *editor)
{
  const SfControls controls = editor->dialog.controls;
  const SfControls outline = sf_controls_add_section (controls, _ ("Outline"));
  const SfControls tools = sf_controls_add_section (controls, _ ("On the preview"));
  const SfControls result = sf_controls_add_section (controls, _ ("Result"));
  const SfControls advanced = sf_controls_add_advanced (controls);

  editor->model_button = sf_model_button_new (SF_MODEL_SUBJECTS, refresh, editor);
  sf_controls_add_arguments (outline, "start", NULL);
  sf_controls_add (outline, editor->model_button);
  sf_controls_add_arguments (outline, "reach", "smoothness", "edge", NULL);
  add_brush (editor, tools);
  sf_controls_add_arguments (result, "output", "track", NULL);
  g_object_bind_property (
    controls.config, "track",
    sf_controls_add_hint (result,
                          _ ("The preview shows the first frame. Each frame will get a channel.")),
    "visible", G_BINDING_SYNC_CREATE);
  editor->mask_chooser = sf_controls_add_mask_chooser (advanced, "refine-mask");
  sf_controls_add_arguments (advanced, "backend", NULL);
}

gboolean
sf_snap_dialog_run (const SfHost *host, SfSnapScene *scene)
{
  static const SfEditorClass class = { update, show, sample, &sf_snap_previewer };
  Editor editor = { .scene = scene,
                    .view = { .dialog = &editor.dialog, .scene = scene, .brush = &editor.brush } };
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

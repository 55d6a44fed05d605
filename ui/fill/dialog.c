/* A retouching brush. The painting is the history: each of its strokes is one of the filter's, and
 * so are choosing, retrying and discarding a fill, which lets undo take them back. */
#include "ui/common/dialog.h"

#include "ui/common/brush.h"
#include "ui/fill/scene.h"

#define HOLE_TINT SF_RGBA (255, 30, 30, 255)
#define SOURCE_TINT SF_RGBA (0, 200, 255, 255)
#define LINE_TINT SF_RGBA (255, 220, 0, 255)

typedef struct
{
  SfDialog dialog;
  SfFillScene *scene;
  SfBrush brush;
  GtkWidget *retry_button;
  GtkWidget *discard_button;
  GtkWidget *mask_choosers[3];
  gboolean shows_hole;
  gboolean shows_guides;
} Editor;

static const SfFillPreview *
result_of (const Editor *editor)
{
  return editor->scene->can_fill ? (const SfFillPreview *) editor->dialog.preview : NULL;
}

static gboolean
is_awaited (const Editor *editor, const SfFillStroke *stroke)
{
  const SfFillPreview *preview = (const SfFillPreview *) editor->dialog.preview;

  return !preview || stroke->serial > preview->newest;
}

/* A hole that still waits for its fill is always tinted. */
static guint32
tint_masks (const Editor *editor, guint32 color, int x, int y)
{
  const GArray *masks = editor->scene->masks;

  for (guint i = 0; masks && i < masks->len; i++)
    {
      const SfFillStroke *mask = &g_array_index (masks, SfFillStroke, i);

      if ((mask->kind == SF_STROKE_HOLE ? is_awaited (editor, mask) : editor->shows_guides)
          && sf_fill_stroke_covers (mask, x, y))
        return sf_rgba_mix (color, mask->kind == SF_STROKE_HOLE          ? HOLE_TINT
                                   : mask->kind == SF_STROKE_SOURCE_MASK ? SOURCE_TINT
                                                                         : LINE_TINT);
    }

  return color;
}

static guint32
sample (gconstpointer data, float point_x, float point_y)
{
  const Editor *editor = data;
  const SfPlane *picture = editor->scene->picture;

  if (!picture)
    return 0;

  const int x = sf_clamp ((int) point_x, 0, picture->width - 1);
  const int y = sf_clamp ((int) point_y, 0, picture->height - 1);
  const guint32 *fill = result_of (editor) ? sf_fill_preview_color (result_of (editor), x, y)
                                           : NULL;
  const guint32 *color = fill && !editor->dialog.shows_original ? fill
                                                                : sf_plane_pixel (picture, x, y);

  if (fill)
    return editor->shows_hole ? sf_rgba_mix (*color, HOLE_TINT) : *color;

  return tint_masks (editor, *color, x, y);
}

static void
draw_path (const Editor *editor, cairo_t *cairo, const SfPaintedStroke *path, guint32 tint)
{
  const SfCanvas *canvas = editor->dialog.canvas;
  const guint8 *channels = (const guint8 *) &tint;

  for (guint i = path->first; i < path->end; i++)
    {
      const SfVector point = sf_painting_point (&editor->scene->painting, i);
      const SfPoint place = sf_canvas_to_widget (canvas, point.x, point.y);

      if (i == path->first)
        cairo_move_to (cairo, place.x, place.y);
      cairo_line_to (cairo, place.x, place.y);
    }

  cairo_set_source_rgba (cairo, channels[0] / 255.0, channels[1] / 255.0, channels[2] / 255.0,
                         channels[3] / 255.0);
  cairo_set_line_width (cairo, 2 * path->radius * sf_canvas_scale (canvas));
  cairo_stroke (cairo);
}

/* Guides are shown until the user turns to another fill. */
static guint
first_guide (const SfPainting *painting)
{
  guint first = 0;

  for (SfPaintedStroke path = { 0 }; sf_painting_next_stroke (painting, &path);)
    if (path.mark == SF_STROKE_REMOVE || path.mark == SF_STROKE_CHOOSE
        || path.mark == SF_STROKE_DISCARD)
      first = path.first;

  return first;
}

static void
draw_strokes (const Editor *editor, cairo_t *cairo)
{
  const SfFillScene *scene = editor->scene;
  const guint first = editor->shows_guides ? first_guide (&scene->painting) : G_MAXUINT;
  guint number = 0;

  for (SfPaintedStroke path = { 0 }; sf_painting_next_stroke (&scene->painting, &path); number++)
    {
      const gboolean is_new =
        !scene->gestures || number >= scene->gestures->len
        || is_awaited (editor, &g_array_index (scene->gestures, SfFillGesture, number).stroke);

      if (path.mark == SF_STROKE_REMOVE && is_new)
        draw_path (editor, cairo, &path, HOLE_TINT);
      else if (path.mark == SF_STROKE_ERASE && (is_new || path.first >= first))
        draw_path (editor, cairo, &path, is_new && scene->can_fill ? G_MAXUINT32 : 0);
      else if ((path.mark == SF_STROKE_SOURCE || path.mark == SF_STROKE_LINE)
               && (is_new || path.first >= first))
        draw_path (editor, cairo, &path, path.mark == SF_STROKE_LINE ? LINE_TINT : SOURCE_TINT);
    }
}

static void
frame_current (const Editor *editor, cairo_t *cairo)
{
  const SfCanvas *canvas = editor->dialog.canvas;
  const SfBox box = result_of (editor)->current;
  const SfPoint corner = sf_canvas_to_widget (canvas, box.left, box.top);

  cairo_rectangle (cairo, corner.x, corner.y, box.width * sf_canvas_scale (canvas),
                   box.height * sf_canvas_scale (canvas));
  sf_pen_stroke (cairo, &(SfPen) { "white", 1, 4 });
}

static gboolean
draw (G_GNUC_UNUSED GtkWidget *area, cairo_t *cairo, const Editor *editor)
{
  const SfCanvas *canvas = editor->dialog.canvas;
  const SfPoint corner = sf_canvas_to_widget (canvas, 0, 0);

  cairo_push_group (cairo);
  cairo_rectangle (cairo, corner.x, corner.y, canvas->size.x * sf_canvas_scale (canvas),
                   canvas->size.y * sf_canvas_scale (canvas));
  cairo_clip (cairo);
  cairo_set_operator (cairo, CAIRO_OPERATOR_SOURCE);
  cairo_set_line_cap (cairo, CAIRO_LINE_CAP_ROUND);
  cairo_set_line_join (cairo, CAIRO_LINE_JOIN_ROUND);
  draw_strokes (editor, cairo);
  cairo_pop_group_to_source (cairo);
  cairo_paint_with_alpha (cairo, 0.5);

  if (editor->brush.mark == SF_NO_BRUSH && result_of (editor))
    frame_current (editor, cairo);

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

static void
update (gpointer data)
{
  Editor *editor = data;

  sf_picker_update (editor->brush.picker, editor->scene->picture, NULL);
  sf_brush_update (&editor->brush);
  gtk_widget_set_sensitive (editor->retry_button, editor->scene->can_fill);
  gtk_widget_set_sensitive (editor->discard_button, editor->scene->can_fill);
  if (!editor->scene->picture)
    return;

  for (int i = 0; i < SF_COUNT_OF (editor->mask_choosers); i++)
    sf_mask_chooser_update (editor->mask_choosers[i], editor->dialog.host->image,
                            editor->scene->readings);
}

/* A dot of no size paints nothing. */
static void
record (Editor *editor, SfFillStrokeKind kind, SfPoint point)
{
  sf_painting_dab (&editor->scene->painting, TRUE, (float) point.x, (float) point.y, 0, (int) kind);
  sf_dialog_refresh (&editor->dialog);
}

static gboolean
choose (G_GNUC_UNUSED GtkWidget *area, const GdkEventButton *event, Editor *editor)
{
  const SfPoint point = sf_canvas_to_picture (editor->dialog.canvas, event->x, event->y);

  if (editor->brush.mark != SF_NO_BRUSH || event->button != GDK_BUTTON_PRIMARY
      || event->type != GDK_BUTTON_PRESS || !result_of (editor) || point.x < 0 || point.y < 0
      || !sf_fill_preview_color (result_of (editor), (int) point.x, (int) point.y))
    return FALSE;

  record (editor, SF_STROKE_CHOOSE, point);

  return TRUE;
}

/* The selection's variation is an argument, so that a script can repeat it. */
static void
try_another (Editor *editor)
{
  const SfFillRequest *request = editor->dialog.host->request;
  const SfFillStroke *current = request->strokes ? sf_fill_strokes_current (request->strokes)
                                                 : NULL;
  const int count = (int) sf_arguments_find (sf_fill_arguments, "variation")->most + 1;
  int variation;

  g_object_get (editor->dialog.host->config, "variation", &variation, NULL);
  if (current && current->kind == SF_STROKE_HOLE)
    g_object_set (editor->dialog.host->config, "variation", (variation + 1) % count, NULL);
  else
    record (editor, SF_STROKE_RETRY, (SfPoint) { 0, 0 });
}

static void
discard (Editor *editor)
{
  record (editor, SF_STROKE_DISCARD, (SfPoint) { 0, 0 });
}

static GtkWidget *
add_button (Editor *editor, SfControls row, const char *label, const char *help,
            void (*act) (Editor *editor))
{
  GtkWidget *button = sf_controls_add (row, gtk_button_new_with_mnemonic (label));

  g_object_set (button, "tooltip-text", help, "hexpand", TRUE, NULL);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (act), editor);

  return button;
}

static void
add_brush (Editor *editor, SfControls controls)
{
  const SfBrushTool tools[] = {
    { SF_STROKE_REMOVE, _ ("R_emove"),
      .help = _ ("Paint over what should disappear, or draw a circle around it"), .picks = TRUE },
    { SF_STROKE_SOURCE, _ ("Source"),
      .help = _ ("Paint where the material of the current fill may come from") },
    { SF_STROKE_LINE, _ ("Line"),
      .help = _ ("Paint along a straight line that should go on through a fill") },
    { SF_STROKE_ERASE, _ ("Er_ase"), .help = _ ("Erase what you have painted") },
    { SF_NO_BRUSH, _ ("Choose"), .help = _ ("Click an earlier fill to make it the current one") },
    { 0 },
  };
  GtkWidget *area = editor->dialog.canvas->area;

  g_signal_connect (area, "draw", G_CALLBACK (draw), editor);
  g_signal_connect (area, "button-press-event", G_CALLBACK (choose), editor);
  editor->brush = (SfBrush) { .dialog = &editor->dialog, .painting = &editor->scene->painting };
  sf_brush_build (&editor->brush, controls, tools);

  const SfControls row = sf_controls_add_row (controls);

  editor->retry_button = add_button (editor, row, _ ("_Try another"),
                                     _ ("Make the current fill again, from other material"),
                                     try_another);
  editor->discard_button = add_button (editor, row, _ ("Discard"),
                                       _ ("Take the current fill back, and keep the others"),
                                       discard);
}

static void
add_controls (Editor *editor)
{
  const SfControls controls = editor->dialog.controls;
  const SfControls hole = sf_controls_add_section (controls, _ ("What to remove"));
  const SfControls tools = sf_controls_add_section (controls, _ ("On the preview"));
  const SfControls result = sf_controls_add_section (controls, _ ("Result"));
  const SfControls advanced = sf_controls_add_advanced (controls);

  sf_controls_add_arguments (hole, "target", "grow", NULL);
  add_brush (editor, tools);
  sf_controls_add_arguments (result, "sample-merged", "output", NULL);
  sf_controls_add_arguments (advanced, "variation", NULL);
  editor->mask_choosers[0] = sf_controls_add_mask_chooser (advanced, "mask");
  editor->mask_choosers[1] = sf_controls_add_mask_chooser (advanced, "source-mask");
  editor->mask_choosers[2] = sf_controls_add_mask_chooser (advanced, "straight-mask");
  sf_controls_add_arguments (advanced, "backend", NULL);
}

gboolean
sf_fill_dialog_run (const SfHost *host, SfFillScene *scene)
{
  static const SfEditorClass class = { update, show, sample, &sf_fill_previewer };
  Editor editor = { .scene = scene, .shows_guides = TRUE };

  sf_dialog_init (&editor.dialog, host, _ ("Content-Aware Fill"), &class, &editor);
  sf_dialog_add_switch (&editor.dialog, &editor.shows_hole, sf_dialog_show, _ ("Show fills"),
                        _ ("Show what was filled, in red"));
  sf_dialog_add_switch (&editor.dialog, &editor.shows_guides, sf_dialog_show, _ ("Show guides"),
                        _ ("Show the source in blue, and lines in yellow"));
  add_controls (&editor);

  const gboolean accepted = sf_dialog_run (&editor.dialog);

  sf_brush_clear (&editor.brush);

  return accepted;
}

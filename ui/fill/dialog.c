#include "ui/common/dialog.h"
#include "ui/common/brush.h"
#include "ui/fill/scene.h"

#define HOLE_TINT SF_RGBA (255, 30, 30, 255)
#define SOURCE_TINT SF_RGBA (0, 200, 255, 255)

typedef struct
{
  SfDialog dialog;
  SfFillScene *scene;
  SfBrush brush;
  GtkWidget *mask_choosers[2];
  gboolean shows_hole;
  gboolean shows_source;
} Editor;

static gboolean
covers (const SfMaskPart *part, int x, int y)
{
  x -= part->box.left;
  y -= part->box.top;

  return x >= 0 && y >= 0 && x < part->coverage.width && y < part->coverage.height
         && *(const uint16_t *) sf_plane_pixel (&part->coverage, x, y) > 0;
}

/* A hole that still waits for its fill is always tinted, or a stroke could not be seen. */
static guint32
sample (gconstpointer data, float point_x, float point_y)
{
  const Editor *editor = data;
  const SfFillScene *scene = editor->scene;
  const SfFillPreview *result = scene->can_fill ? (SfFillPreview *) editor->dialog.preview : NULL;

  if (!scene->picture.pixels)
    return 0;

  const int x = sf_clamp ((int) point_x, 0, scene->picture.width - 1);
  const int y = sf_clamp ((int) point_y, 0, scene->picture.height - 1);
  const SfPlane *marks = &scene->painting.marks;
  const int mark = marks->pixels ? *(const uint8_t *) sf_reduced_pixel (marks, 1, point_x, point_y)
                                 : SF_MARK_NONE;
  const gboolean is_filled = result && covers (&result->hole, x, y);
  const guint32 *color =
    is_filled && !editor->dialog.shows_original
      ? sf_plane_pixel (&result->colors, x - result->hole.box.left, y - result->hole.box.top)
      : sf_plane_pixel (&scene->picture, x, y);

  if (is_filled)
    return editor->shows_hole ? sf_rgba_mix (*color, HOLE_TINT) : *color;
  if (mark & SF_MARK_HOLE || covers (&scene->hole, x, y))
    return sf_rgba_mix (*color, HOLE_TINT);

  return editor->shows_source && (mark & SF_MARK_SOURCE || covers (&scene->source, x, y))
           ? sf_rgba_mix (*color, SOURCE_TINT)
           : *color;
}

static void
show (gpointer data)
{
  const Editor *editor = data;
  const SfPlane *picture = &editor->scene->picture;
  const SfPoint size = { MAX (picture->width, 1), MAX (picture->height, 1) };

  sf_canvas_set_size (editor->dialog.canvas, size, size);
}

static void
update (gpointer data)
{
  Editor *editor = data;

  sf_brush_update (&editor->brush);
  if (!editor->scene->picture.pixels)
    return;

  for (int i = 0; i < SF_COUNT_OF (editor->mask_choosers); i++)
    sf_mask_chooser_update (editor->mask_choosers[i], editor->dialog.host->image,
                            editor->scene->readings);
}

static void
fill_toolbar (Editor *editor)
{
  sf_dialog_add_switch (&editor->dialog, &editor->shows_hole, sf_dialog_show, _ ("Show hole"),
                        _ ("Show what was filled, in red"));
  sf_dialog_add_switch (&editor->dialog, &editor->shows_source, sf_dialog_show, _ ("Show source"),
                        _ ("Show where material may come from, in blue"));
}

static void
try_another (GObject *config)
{
  const GParamSpecInt *range =
    G_PARAM_SPEC_INT (g_object_class_find_property (G_OBJECT_GET_CLASS (config), "variation"));
  int variation;

  g_object_get (config, "variation", &variation, NULL);
  g_object_set (config, "variation", (variation + 1) % (range->maximum + 1), NULL);
}

static void
add_brush (Editor *editor, SfControls controls)
{
  const SfBrushTool tools[] = {
    { SF_MARK_HOLE, _ ("R_emove"),
      _ ("Paint over what should disappear. It goes when you pause, or leave the preview"),
      .waits = TRUE },
    { SF_MARK_SOURCE, _ ("Source"),
      _ ("Paint where material may come from. Without this, it comes from around the hole"),
      .waits = FALSE },
    { SF_MARK_NONE, _ ("Er_ase"), _ ("Erase what you have painted"), .waits = FALSE },
    { 0 },
  };

  editor->brush = (SfBrush) { .dialog = &editor->dialog, .painting = &editor->scene->painting };
  sf_brush_build (&editor->brush, controls, tools);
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
  g_signal_connect_swapped (sf_controls_add (result,
                                             gtk_button_new_with_mnemonic (_ ("_Try another"))),
                            "clicked", G_CALLBACK (try_another), controls.config);
  sf_controls_add_arguments (result, "variation", "output", NULL);
  editor->mask_choosers[0] = sf_controls_add_mask_chooser (advanced, "mask");
  editor->mask_choosers[1] = sf_controls_add_mask_chooser (advanced, "source-mask");
  sf_controls_add_arguments (advanced, "backend", NULL);
}

gboolean
sf_fill_dialog_run (const SfHost *host, SfFillScene *scene)
{
  static const SfEditorClass class = { update, show, sample, &sf_fill_previewer };
  Editor editor = { .scene = scene, .shows_source = TRUE };

  sf_dialog_init (&editor.dialog, host, _ ("Content-Aware Fill"), &class, &editor);
  fill_toolbar (&editor);
  add_controls (&editor);

  const gboolean accepted = sf_dialog_run (&editor.dialog);

  sf_brush_clear (&editor.brush);

  return accepted;
}

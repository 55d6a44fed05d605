#include "ui/common/dialog.h"
#include "ui/resize/editor.h"
#include "ui/resize/scene.h"

static void
update (gpointer data)
{
  SfResizeEditor *editor = data;
  const SfResizeScene *scene = editor->scene;

  sf_picker_update (editor->brush.picker, scene->picture, NULL);
  sf_brush_update (&editor->brush);
  sf_brush_enable_tool (&editor->brush, SF_HINT_STRAIGHT,
                        scene->settings->params.method != SF_METHOD_SEAMS);
  sf_margin_control_update (editor);
  if (!scene->picture)
    return;

  sf_size_controls_update (editor);
  for (int i = 0; i < SF_COUNT_OF (editor->mask_choosers); i++)
    sf_mask_chooser_update (editor->mask_choosers[i], editor->dialog.host->image, scene->readings);
}

static void
show (gpointer data)
{
  SfResizeEditor *editor = data;
  const SfResizePreview *preview = (const SfResizePreview *) editor->dialog.preview;

  gtk_label_set_text (GTK_LABEL (editor->advice),
                      preview && preview->advice ? preview->advice : "");
  gtk_widget_set_visible (editor->advice, preview && preview->advice);
  sf_resize_views_show (editor);
  sf_framings_show (editor);
  sf_edge_drag_pin (editor);
}

/* The eraser wipes off what is shown. */
static gboolean
aim (gpointer data, float *x, float *y, int *mark)
{
  const SfResizeEditor *editor = data;
  const SfResizePreview *result = sf_resize_editor_result (editor);

  if (*mark == SF_MARK_NONE && editor->shows_subject)
    *mark = SF_HINT_BACKGROUND;

  /* A stroke over a filled hole is meant for what was there, not for the material. */
  return editor->scene->picture
         && (!result || sf_resize_locate (result, sf_map_unfilled (result->mapping.map), x, y));
}

static void
add_tools (SfResizeEditor *editor, SfControls controls)
{
  const SfBrushTool tools[] = {
    { SF_NO_BRUSH, _ ("Dra_g"),
      _ ("Drag an edge of the picture to resize it. With Original on, drag the crop"),
      .waits = FALSE },
    { SF_MARK_PROTECT, _ ("_Protect"), _ ("Paint over what must keep its shape"), .picks = TRUE },
    { SF_MARK_REMOVE, _ ("Re_move"),
      _ ("Paint over what should disappear. It goes when you pause, or leave the preview"),
      .waits = TRUE, .picks = TRUE },
    { SF_HINT_STRAIGHT, _ ("Straight"), _ ("Paint along a line that must not bend"),
      .waits = FALSE },
    { SF_MARK_NONE, _ ("Er_ase"),
      _ ("Erase what you have painted. While Subject is on, this also erases what was wrongly "
         "taken for the subject"),
      .picks = TRUE },
    { 0 },
  };

  editor->brush =
    (SfBrush) { .dialog = &editor->dialog, .painting = &editor->scene->painting, .aim = aim };
  sf_brush_build (&editor->brush, controls, tools);

  GtkWidget *snap =
    g_object_new (GTK_TYPE_BUTTON, "label", _ ("Snap to edges"), "tooltip-text",
                  _ ("Fit the painted Protect and Remove areas to the objects under them"), NULL);

  g_signal_connect_swapped (snap, "clicked", G_CALLBACK (sf_resize_snap_painting), editor);
  sf_brush_add_button (&editor->brush, snap);

  sf_focus_connect (editor);
  sf_edge_drag_connect (editor);
  sf_crop_drag_connect (editor);
}

static void
use_model (gpointer data)
{
  SfResizeEditor *editor = data;

  editor->scene->model_installs++;
  sf_dialog_refresh (&editor->dialog);
}

static void
add_method (SfResizeEditor *editor, SfControls controls)
{
  sf_controls_add_arguments (controls, "method", NULL);
  sf_controls_add_arguments (sf_controls_add_row (controls), "allow-crop", "allow-warp",
                             "allow-extend", NULL);
  sf_controls_add_arguments (controls, "extend-with", NULL);
  sf_margin_control_build (editor, controls);
  sf_controls_add (controls, sf_model_button_new (SF_MODEL_SUBJECTS, use_model, editor));
  editor->advice = sf_controls_add_hint (controls, NULL);
}

static void
add_controls (SfResizeEditor *editor)
{
  static const char *const masks[] = { "protect-mask", "remove-mask", "straight-mask" };
  const SfControls controls = editor->dialog.controls;
  const SfControls size = sf_controls_add_section (controls, _ ("Size"));
  const SfControls tools = sf_controls_add_section (controls, _ ("On the preview"));
  const SfControls result = sf_controls_add_section (controls, _ ("Result"));
  const SfControls advanced = sf_controls_add_advanced (controls);

  sf_size_controls_build (editor, size);
  add_method (editor, size);
  add_tools (editor, tools);
  sf_controls_add_arguments (sf_controls_add_row (result), "output", "all-layers", NULL);
  sf_controls_add_arguments (advanced, "anchor", "removal", "restore-size", "protect-subject",
                             "detector", "amount", "rigidity", NULL);
  for (int i = 0; i < SF_COUNT_OF (masks); i++)
    editor->mask_choosers[i] = sf_controls_add_mask_chooser (advanced, masks[i]);
  sf_controls_add_arguments (advanced, "selection", "keep-masks", "seam-search", "energy",
                             "seam-map", "backend", NULL);
}

gboolean
sf_resize_dialog_run (const SfHost *host, SfResizeScene *scene)
{
  static const SfEditorClass class = { update, show, sf_resize_views_sample, &sf_resize_previewer };
  g_autoptr (GCancellable) closing = g_cancellable_new ();
  SfResizeEditor editor = { .scene = scene, .closing = closing };

  sf_dialog_init (&editor.dialog, host, _ ("Content-Aware Resize"), &class, &editor);
  sf_resize_views_build (&editor);
  sf_framings_build (&editor);
  add_controls (&editor);

  const gboolean accepted = sf_dialog_run (&editor.dialog);

  g_cancellable_cancel (closing);
  sf_brush_clear (&editor.brush);
  g_clear_pointer (&editor.framings, g_array_unref);

  return accepted;
}

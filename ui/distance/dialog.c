#include "ui/distance/editor.h"
#include "ui/distance/scene.h"

static void
update (gpointer data)
{
  SfDistanceEditor *editor = data;

  gtk_widget_set_visible (editor->export_hint,
                          editor->scene->settings->params.render == SF_RENDER_NEAREST_COLOR
                            || editor->scene->settings->params.render == SF_RENDER_MTSDF);
  sf_distance_views_update (editor);
}

static void
add_controls (SfDistanceEditor *editor, const SfPresetList *presets)
{
  const SfControls controls = editor->dialog.controls;

  sf_controls_add (controls, sf_preset_chooser_new (presets, controls.config));
  sf_controls_add_arguments (controls, "render", NULL);
  editor->export_hint = sf_controls_add_hint (
    controls, _ ("Export to PNG with \"Save color values from transparent pixels\" on."));
  sf_controls_add_arguments (controls, "source", "invert", "defringe", NULL);
  sf_controls_add_arguments (sf_controls_add_section (controls, _ ("Distance")), "spread",
                             "channel", NULL);

  const SfControls effect = sf_controls_add_section (controls, _ ("Outline, glow and bevel"));
  const SfControls result = sf_controls_add_section (controls, _ ("Result"));

  sf_controls_add_arguments (effect, "effect-width", "outline-color", NULL);
  sf_controls_add_while_it_applies (effect, "offset-x");
  sf_controls_add_while_it_applies (effect, "offset-y");
  sf_controls_add_while_it_applies (effect, "bevel-depth");
  sf_controls_add_while_it_applies (effect, "smoothing");
  sf_controls_add_arguments (result, "padding", "downscale", "output", NULL);
  sf_controls_add_while_it_applies (result, "precision");
  sf_controls_add_arguments (sf_controls_add_advanced (controls), "cell-width", "cell-height",
                             "border", "threshold", "edges", "metric", "field", "scale",
                             "edge-value", "outline-position", "bevel-profile", "normal-green",
                             "backend", NULL);
}

gboolean
sf_distance_dialog_run (const SfHost *host, const SfDistanceScene *scene,
                        const SfPresetList *presets)
{
  static const SfEditorClass class = { update, sf_distance_views_show, sf_distance_views_sample,
                                       &sf_distance_previewer };
  SfDistanceEditor editor = { .scene = scene };

  sf_dialog_init (&editor.dialog, host, _ ("Distance Field"), &class, &editor);
  sf_distance_views_build (&editor);
  add_controls (&editor, presets);

  return sf_dialog_run (&editor.dialog);
}

#include "ui/atlas/editor.h"

/* The end of a path is the file's name. */
static void
show_end (GtkWidget *entry)
{
  if (!gtk_widget_has_focus (entry))
    gtk_editable_set_position (GTK_EDITABLE (entry), -1);
}

static void
keep_end_in_view (GtkWidget *part, G_GNUC_UNUSED gpointer data)
{
  if (!GTK_IS_ENTRY (part))
    return;

  g_signal_connect (part, "changed", G_CALLBACK (show_end), NULL);
  show_end (part);
}

/* It goes under the preview, since paths are long. */
static void
add_file_row (const SfDialog *dialog)
{
  GimpProcedureDialog *window = dialog->controls.dialog;
  GtkWidget *chooser = gimp_procedure_dialog_get_widget (window, "file", G_TYPE_NONE);
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 12, NULL);

  gtk_container_foreach (GTK_CONTAINER (chooser), keep_end_in_view, NULL);
  gtk_box_pack_start (GTK_BOX (row), chooser, TRUE, TRUE, 0);
  gtk_container_add (GTK_CONTAINER (row),
                     gimp_procedure_dialog_get_widget (window, "overwrite", G_TYPE_NONE));
  gtk_container_add (GTK_CONTAINER (gtk_widget_get_parent (dialog->status_bar.box)), row);
}

static void
add_controls (SfAtlasEditor *editor)
{
  static const char *const usual[] = { "spread", "effect-width", "outline-color", "padding",
                                       "downscale" };
  const SfControls controls = editor->dialog.controls;
  GtkWidget *content = sf_atlas_add_content_controls (editor);
  const SfControls sprites = sf_controls_add_section (controls, _ ("Sprites"));
  const SfControls sheet = sf_controls_add_section (controls, _ ("Sheet"));
  const SfControls flags = sf_controls_add_row (sheet);

  editor->presets =
    sf_controls_add (sprites, sf_preset_chooser_new (editor->scene->presets, controls.config));
  sf_controls_add_arguments (sprites, "render", NULL);
  for (int i = 0; i < SF_COUNT_OF (usual); i++)
    sf_controls_add_while_it_applies (sprites, usual[i]);

  sf_controls_add_arguments (flags, "trim", "power-of-two", NULL);
  sf_controls_add_arguments (sheet, "index", "pixel-ratio", "max-size", NULL);
  sf_controls_add_arguments (sf_controls_add_advanced (controls), "extrude", "letter-spacing",
                             "cell-width", "cell-height", "source", "threshold", "invert", "edges",
                             "metric", "field", "scale", "edge-value", "border", "outline-position",
                             "offset-x", "offset-y", "smoothing", "bevel-profile", "bevel-depth",
                             "normal-green", "channel", "defringe", "precision", "backend", NULL);

  if (!editor->scene->has_image)
    gtk_combo_box_set_active_id (GTK_COMBO_BOX (content), "font");
}

static void
show_error (GtkWidget *parent, const GError *error)
{
  GtkWidget *alert = gtk_message_dialog_new (GTK_WINDOW (parent), GTK_DIALOG_MODAL,
                                             GTK_MESSAGE_ERROR, GTK_BUTTONS_CLOSE, "%s",
                                             error->message);

  g_signal_connect (alert, "response", G_CALLBACK (gtk_widget_destroy), NULL);
  gtk_widget_show (alert);
}

static void
export_on_ok (GtkWidget *window, int response, const SfAtlasEditor *editor)
{
  g_autoptr (GError) error = NULL;

  if (response != GTK_RESPONSE_OK || editor->scene->export (editor->dialog.host->call, &error))
    return;

  g_signal_stop_emission_by_name (window, "response");
  show_error (window, error);
}

gboolean
sf_atlas_dialog_run (const SfHost *host, const SfAtlasScene *scene)
{
  const SfEditorClass class = { NULL, sf_atlas_view_show, sf_atlas_view_sample, scene->previewer };
  SfAtlasEditor editor = { .scene = scene };

  sf_dialog_init (&editor.dialog, host, _ ("Export Sprite Sheet"), &class, &editor);
  gimp_procedure_dialog_set_ok_label (editor.dialog.controls.dialog, _ ("_Export"));
  g_signal_connect (editor.dialog.window, "response", G_CALLBACK (export_on_ok), &editor);
  add_file_row (&editor.dialog);
  sf_atlas_view_build (&editor);
  add_controls (&editor);

  const gboolean is_exported = sf_dialog_run (&editor.dialog);

  sf_plane_clear (&editor.text);

  return is_exported;
}

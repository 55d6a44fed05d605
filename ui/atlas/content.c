/* The controls that say what a sheet is made from: layers, or an installed font. */
#include "ui/atlas/editor.h"

static void
choose_preset (const SfAtlasEditor *editor, const char *name)
{
  sf_preset_chooser_choose (editor->presets, (int) (sf_preset_find (sf_distance_presets, name)
                                                    - sf_distance_presets));
}

/* What suits outlines does not suit painted art, so the preset changes with the user's choice. It
 * stays if the menu only follows the settings, as when saved ones are loaded. */
static void
take_content (GtkComboBox *menu, const SfAtlasEditor *editor)
{
  GimpProcedureConfig *config = editor->dialog.controls.config;
  const char *chosen = gtk_combo_box_get_active_id (menu);
  g_autofree char *before = NULL;

  g_object_get (config, "content", &before, NULL);
  if (g_str_equal (chosen, before))
    return;

  g_object_set (config, "content", chosen, NULL);
  if (g_str_equal (chosen, "font"))
    choose_preset (editor, SF_FONT_PRESET);
  else if (g_str_equal (chosen, "letters") || g_str_equal (before, "font"))
    choose_preset (editor, SF_PAINTED_FONT_PRESET);
}

/* Puts a widget in a row like those of libgimpui, under its argument's label. */
static GtkWidget *
add_labelled (SfControls controls, GParamSpec *argument, GtkWidget *widget)
{
  GtkWidget *label =
    g_object_new (GTK_TYPE_LABEL, "label", g_param_spec_get_nick (argument), "xalign", 0.0, NULL);
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 4);

  gtk_size_group_add_widget (controls.labels, label);
  gtk_box_pack_start (GTK_BOX (row), label, FALSE, FALSE, 0);
  gtk_box_pack_start (GTK_BOX (row), widget, TRUE, TRUE, 0);
  sf_widget_set_name (widget, g_param_spec_get_nick (argument));
  sf_controls_add_for (controls, argument->name, row);

  return row;
}

static GParamSpec *
argument_of (SfControls controls, const char *name)
{
  return g_object_class_find_property (G_OBJECT_GET_CLASS (controls.config), name);
}

static GtkWidget *
add_content_menu (SfAtlasEditor *editor)
{
  const SfControls controls = editor->dialog.controls;
  GParamSpec *argument = argument_of (controls, "content");
  GimpChoice *choice = gimp_param_spec_choice_get_choice (argument);
  GtkWidget *menu = gtk_combo_box_text_new ();

  for (const GList *nick = gimp_choice_list_nicks (choice); nick; nick = nick->next)
    gtk_combo_box_text_append (GTK_COMBO_BOX_TEXT (menu), nick->data,
                               gimp_choice_get_label (choice, nick->data));

  g_object_bind_property (controls.config, "content", menu, "active-id", G_BINDING_SYNC_CREATE);
  g_signal_connect (menu, "changed", G_CALLBACK (take_content), editor);
  add_labelled (controls, argument, menu);

  return menu;
}

static void
take_font (GimpProcedureConfig *config, GimpResource *font)
{
  g_autofree char *name = gimp_resource_get_name (font);

  g_object_set (config, "font", name, NULL);
}

/* The chooser has GIMP load its fonts into this process, so it waits until one is wanted. */
static void
show_font (GtkBox *place, G_GNUC_UNUSED GParamSpec *changed, GimpProcedureConfig *config)
{
  GimpResourceChooser *chooser = g_object_get_data (G_OBJECT (place), "chooser");
  g_autofree char *content = NULL;
  g_autofree char *name = NULL;

  g_object_get (config, "content", &content, "font", &name, NULL);
  if (!g_str_equal (content, "font"))
    return;

  const gboolean is_named = name && *name;
  GimpFont *named = is_named ? gimp_font_get_by_name (name) : NULL;
  GimpFont *font = named ? named : gimp_context_get_font ();

  /* The name is saved, so that Repeat does not follow the text tool's font. */
  if (font && !is_named)
    take_font (config, GIMP_RESOURCE (font));
  else if (font && !chooser)
    {
      chooser = GIMP_RESOURCE_CHOOSER (gimp_font_chooser_new (_ ("Font"), NULL, font));
      g_object_set_data (G_OBJECT (place), "chooser", chooser);
      g_signal_connect_swapped (chooser, "resource-set", G_CALLBACK (take_font), config);
      gtk_box_pack_start (place, GTK_WIDGET (chooser), TRUE, TRUE, 0);
      gtk_widget_show (GTK_WIDGET (chooser));
    }
  else if (font && GIMP_RESOURCE (font) != gimp_resource_chooser_get_resource (chooser))
    gimp_resource_chooser_set_resource (chooser, GIMP_RESOURCE (font));
}

static void
add_font_chooser (SfControls controls)
{
  GtkWidget *place = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);

  sf_widget_show_while_enabled (add_labelled (controls, argument_of (controls, "font"), place));
  g_signal_connect_object (controls.config, "notify::content", G_CALLBACK (show_font), place,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (controls.config, "notify::font", G_CALLBACK (show_font), place,
                           G_CONNECT_SWAPPED);
  show_font (GTK_BOX (place), NULL, controls.config);
}

static void
add_entry (SfControls controls, const char *name, const char *placeholder)
{
  sf_controls_add_while_it_applies (controls, name);

  GtkWidget *row = gimp_procedure_dialog_get_widget (controls.dialog, name, G_TYPE_NONE);

  gtk_entry_set_placeholder_text (GTK_ENTRY (gimp_label_entry_get_entry (GIMP_LABEL_ENTRY (row))),
                                  placeholder);
}

GtkWidget *
sf_atlas_add_content_controls (SfAtlasEditor *editor)
{
  const SfControls controls = editor->dialog.controls;
  GtkWidget *menu = add_content_menu (editor);

  add_font_chooser (controls);
  sf_controls_add_while_it_applies (controls, "merge-groups");
  sf_controls_add_while_it_applies (controls, "em-size");
  add_entry (controls, "chars", _ ("All usual ones"));
  add_entry (controls, "axis", _ ("As in wght=700"));

  return menu;
}

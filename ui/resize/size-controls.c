/* The resize dialog's width, height and shapes. */
#include "ui/resize/editor.h"

static const int aspects[][2] = { { 1, 1 }, { 4, 5 }, { 3, 2 }, { 16, 9 }, { 9, 16 } };

static const struct
{
  int width;
  int height;
  const char *use;
} common_sizes[] = {
  { 1080, 1080, N_ ("square post") },    { 1080, 1350, N_ ("upright post") },
  { 1080, 1920, N_ ("story") },          { 1200, 630, N_ ("link preview") },
  { 1280, 720, N_ ("video thumbnail") }, { 1500, 500, N_ ("banner") },
  { 1920, 1080, N_ ("Full HD") },        { 3840, 2160, N_ ("4K") },
};

/* A size has a shape if rounding one side would make it so. */
static void
light_if_chosen (GtkWidget *button, gpointer data)
{
  const SfResizeScene *scene = data;
  const int *aspect = g_object_get_data (G_OBJECT (button), "aspect");
  const int error = abs (scene->settings->width * aspect[1] - scene->settings->height * aspect[0]);

  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (button),
                                2 * error <= MAX (aspect[0], aspect[1]));
}

void
sf_size_controls_update (SfResizeEditor *editor)
{
  const SfResizeScene *scene = editor->scene;
  const int sides[2] = { scene->settings->width, scene->settings->height };

  editor->is_setting_widgets = TRUE;

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      gimp_size_entry_set_size (editor->size_entry, axis, 0, sf_plane_side (scene->picture, axis));
      if (lround (gimp_size_entry_get_refval (editor->size_entry, axis)) != sides[axis])
        gimp_size_entry_set_refval (editor->size_entry, axis, sides[axis]);
    }

  gtk_container_foreach (GTK_CONTAINER (editor->shape_buttons), light_if_chosen, editor->scene);
  editor->is_setting_widgets = FALSE;
}

/* An unchanged side is stored as 0, so that Repeat leaves it alone in any picture. */
static void
set_size (SfResizeEditor *editor, long width, long height)
{
  const SfBox area = editor->scene->painting.area;
  GimpProcedureConfig *config = editor->dialog.host->config;

  g_object_set (config, "width", width == area.width ? 0 : (int) MAX (width, 1), "height",
                height == area.height ? 0 : (int) MAX (height, 1), NULL);
  sf_resize_editor_drop_drawn_anchor (editor);
}

static void
take_typed_size (GimpSizeEntry *entry, SfResizeEditor *editor)
{
  if (!editor->is_setting_widgets)
    set_size (editor, lround (gimp_size_entry_get_refval (entry, SF_AXIS_WIDTH)),
              lround (gimp_size_entry_get_refval (entry, SF_AXIS_HEIGHT)));
}

/* The largest size of that shape within the source. */
static void
set_shape (SfResizeEditor *editor, double width, double height)
{
  const SfBox area = editor->scene->painting.area;
  const double unit = MIN (area.width / width, area.height / height);

  set_size (editor, lround (unit * width), lround (unit * height));
}

static void
take_aspect (GtkWidget *button, SfResizeEditor *editor)
{
  const int *aspect = g_object_get_data (G_OBJECT (button), "aspect");

  if (!editor->is_setting_widgets)
    set_shape (editor, aspect[0], aspect[1]);
}

/* Such as "7:5", "7x5" or "1,4". While it is being typed, it may be none yet. */
static void
take_typed_ratio (GtkEntry *entry, SfResizeEditor *editor)
{
  g_autofree char *text = g_strdelimit (g_strdup (gtk_entry_get_text (entry)), ",", '.');
  g_auto (GStrv) parts = g_regex_split_simple ("[:/xX×]", text, 0, 0);
  const double width = parts[0] ? g_ascii_strtod (parts[0], NULL) : 0;
  const double height = parts[0] && parts[1] ? g_ascii_strtod (parts[1], NULL) : 1;

  if (width > 0 && height > 0 && isnormal (width / height))
    set_shape (editor, width, height);
}

/* The list only sets a size, and then shows its title again. */
static void
take_common_size (GtkComboBox *list, SfResizeEditor *editor)
{
  const int chosen = gtk_combo_box_get_active (list) - 1;

  if (chosen >= 0)
    set_size (editor, common_sizes[chosen].width, common_sizes[chosen].height);
  gtk_combo_box_set_active (list, 0);
}

static GtkWidget *
other_sizes_new (SfResizeEditor *editor)
{
  GtkWidget *row = g_object_new (GTK_TYPE_BOX, "spacing", 4, NULL);
  GtkWidget *list = g_object_new (GTK_TYPE_COMBO_BOX_TEXT, "hexpand", TRUE, NULL);
  GtkWidget *ratio = g_object_new (GTK_TYPE_ENTRY, "width-chars", 11, "placeholder-text",
                                   _ ("Other ratio"), "tooltip-text",
                                   _ ("Type any shape, such as 7:5 or 2.39"), NULL);

  gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), _ ("Common sizes"));
  for (int i = 0; i < SF_COUNT_OF (common_sizes); i++)
    {
      g_autofree char *label = g_strdup_printf ("%d × %d, %s", common_sizes[i].width,
                                                common_sizes[i].height, _ (common_sizes[i].use));

      gtk_combo_box_text_append_text (GTK_COMBO_BOX_TEXT (list), label);
    }

  gtk_combo_box_set_active (GTK_COMBO_BOX (list), 0);
  sf_widget_set_name (list, _ ("Common sizes"));
  sf_widget_set_name (ratio, _ ("Other ratio"));
  g_signal_connect (list, "changed", G_CALLBACK (take_common_size), editor);
  g_signal_connect (ratio, "changed", G_CALLBACK (take_typed_ratio), editor);
  gtk_container_add (GTK_CONTAINER (row), ratio);
  gtk_container_add (GTK_CONTAINER (row), list);

  return row;
}

static void
add_size_entry (SfResizeEditor *editor, SfControls controls)
{
  const char *const labels[2] = { _ ("_Width"), _ ("H_eight") };
  GtkWidget *entry = gimp_size_entry_new (2, gimp_unit_pixel (), "%a", TRUE, TRUE, FALSE, 7,
                                          GIMP_SIZE_ENTRY_UPDATE_SIZE);
  double resolutions[2];

  editor->size_entry = GIMP_SIZE_ENTRY (entry);
  gimp_image_get_resolution (editor->dialog.host->image, &resolutions[0], &resolutions[1]);

  for (int axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      GtkWidget *field = gimp_size_entry_get_help_widget (editor->size_entry, axis);
      GtkWidget *label =
        gimp_size_entry_attach_label (editor->size_entry, labels[axis], 0, 1 + axis, 0);

      gimp_size_entry_set_resolution (editor->size_entry, axis, resolutions[axis], FALSE);
      gimp_size_entry_set_refval_boundaries (editor->size_entry, axis, 1, SF_MAX_SIDE);
      gtk_label_set_mnemonic_widget (GTK_LABEL (label), field);
      gtk_widget_set_hexpand (field, TRUE);
      sf_widget_set_name (field, labels[axis]);
    }

  gtk_grid_set_column_spacing (GTK_GRID (entry), 4);
  sf_widget_set_name (gimp_size_entry_get_unit_combo (editor->size_entry), _ ("Unit"));
  g_signal_connect (entry, "value-changed", G_CALLBACK (take_typed_size), editor);
  sf_controls_add (controls, entry);
}

void
sf_size_controls_build (SfResizeEditor *editor, SfControls controls)
{
  editor->shape_buttons = sf_button_row_new ();
  for (int i = 0; i < SF_COUNT_OF (aspects); i++)
    {
      g_autofree char *label = g_strdup_printf ("%d:%d", aspects[i][0], aspects[i][1]);
      GtkWidget *button = gtk_toggle_button_new_with_label (label);

      gtk_widget_set_tooltip_text (
        button, _ ("Make the picture narrower or lower, until it has this shape"));
      g_object_set_data (G_OBJECT (button), "aspect", (gpointer) aspects[i]);
      g_signal_connect (button, "clicked", G_CALLBACK (take_aspect), editor);
      sf_button_row_add (editor->shape_buttons, button);
    }

  add_size_entry (editor, controls);
  sf_controls_add (controls, editor->shape_buttons);
  sf_controls_add (controls, other_sizes_new (editor));
}

/* A check box and a slider for the margin, whose argument says "none" with a negative number. */
#include "ui/resize/editor.h"

/* In percent. The slider starts here. */
static const double USUAL_MARGIN = 10;

void
sf_margin_control_update (SfResizeEditor *editor)
{
  const double margin = editor->scene->settings->margin;

  editor->is_setting_widgets = TRUE;
  gtk_toggle_button_set_active (editor->margin_switch, margin >= 0);
  if (margin >= 0)
    gtk_spin_button_set_value (editor->margin_slider, margin);
  editor->is_setting_widgets = FALSE;

  gtk_widget_set_sensitive (GTK_WIDGET (editor->margin_slider), margin >= 0);
}

static void
take_margin (SfResizeEditor *editor)
{
  if (!editor->is_setting_widgets)
    g_object_set (editor->dialog.host->config, "margin",
                  gtk_toggle_button_get_active (editor->margin_switch)
                    ? gtk_spin_button_get_value (editor->margin_slider)
                    : -1.0,
                  NULL);
}

void
sf_margin_control_build (SfResizeEditor *editor, SfControls controls)
{
  const GParamSpecDouble *argument =
    G_PARAM_SPEC_DOUBLE (gimp_procedure_find_argument (editor->dialog.host->procedure, "margin"));
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 6);
  GtkWidget *check = gtk_check_button_new_with_label (_ ("Centre the product"));
  GtkWidget *slider =
    gimp_spin_scale_new (gtk_adjustment_new (USUAL_MARGIN, 0, argument->maximum, 1, 5, 0),
                         _ ("Margin in %"), 0);

  editor->margin_switch = GTK_TOGGLE_BUTTON (check);
  editor->margin_slider = GTK_SPIN_BUTTON (slider);
  sf_widget_set_name (slider, _ ("Margin"));
  sf_slider_fade_when_disabled (slider);
  gtk_container_add (GTK_CONTAINER (row), check);
  gtk_box_pack_start (GTK_BOX (row), slider, TRUE, TRUE, 0);
  g_signal_connect_swapped (check, "toggled", G_CALLBACK (take_margin), editor);
  g_signal_connect_swapped (slider, "value-changed", G_CALLBACK (take_margin), editor);

  sf_controls_add_for (controls, "margin", row);
  gtk_widget_set_tooltip_text (
    row, _ ("Centre a product on its plain ground, with this much of the result free around it"));
}

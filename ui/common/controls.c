#include "ui/common/controls.h"

typedef struct
{
  const char *applies;
  double slider_end;
} Description;

#define DESCRIPTION g_quark_from_static_string ("seamfield-description")

static GParamSpec *
find_argument (GimpProcedure *procedure, const char *name)
{
  GParamSpec *argument = gimp_procedure_find_argument (procedure, name);

  return argument ? argument : gimp_procedure_find_aux_argument (procedure, name);
}

void
sf_controls_describe (GimpProcedure *procedure, const char *name, const char *applies,
                      double slider_end)
{
  const Description description = { applies, slider_end };

  g_param_spec_set_qdata_full (find_argument (procedure, name), DESCRIPTION,
                               g_memdup2 (&description, sizeof description), g_free);
}

/* A term is "flag" or "choice {nick, nick}". */
static gboolean
term_holds (const char *term, GimpProcedureConfig *config)
{
  g_auto (GStrv) words = g_strsplit_set (term, " {,}", -1);
  g_auto (GValue) value = G_VALUE_INIT;

  g_object_get_property (G_OBJECT (config), words[0], &value);

  return words[1] ? g_strv_contains ((const char **) words + 1, g_value_get_string (&value))
                  : g_value_get_boolean (&value);
}

/* Terms are joined by " & ", and "! " negates one. */
static gboolean
all_hold (const char *expression, GimpProcedureConfig *config)
{
  g_auto (GStrv) terms = g_strsplit (expression, " & ", -1);
  gboolean holds = TRUE;

  for (char **term = terms; *term; term++)
    holds &= **term == '!' ? !term_holds (*term + 2, config) : term_holds (*term, config);

  return holds;
}

/* GIMP's themes do not grey out a slider. */
static void
fade_if_disabled (GtkWidget *slider)
{
  gtk_widget_set_opacity (slider, gtk_widget_is_sensitive (slider) ? 1 : 0.45);
}

void
sf_slider_fade_when_disabled (GtkWidget *slider)
{
  g_signal_connect (slider, "state-flags-changed", G_CALLBACK (fade_if_disabled), NULL);
}

static void
update_sensitivity (GtkWidget *widget, G_GNUC_UNUSED GParamSpec *changed,
                    GimpProcedureConfig *config)
{
  g_auto (GStrv) cases = g_strsplit (g_object_get_data (G_OBJECT (widget), "applies"), " | ", -1);
  gboolean applies = FALSE;

  for (char **each = cases; *each; each++)
    applies |= all_hold (*each, config);

  gtk_widget_set_sensitive (widget, applies);
}

void
sf_widget_set_name (GtkWidget *widget, const char *name)
{
  g_autofree char *plain = gimp_strip_uline (name);

  atk_object_set_name (gtk_widget_get_accessible (widget), plain);
}

GtkWidget *
sf_button_row_new (void)
{
  GtkWidget *box = g_object_new (GTK_TYPE_BOX, "homogeneous", TRUE, NULL);

  gtk_style_context_add_class (gtk_widget_get_style_context (box), GTK_STYLE_CLASS_LINKED);

  return box;
}

void
sf_widget_add_css (GtkWidget *widget, const char *css)
{
  g_autoptr (GtkCssProvider) style = gtk_css_provider_new ();

  gtk_css_provider_load_from_data (style, css, -1, NULL);
  gtk_style_context_add_provider (gtk_widget_get_style_context (widget), GTK_STYLE_PROVIDER (style),
                                  GTK_STYLE_PROVIDER_PRIORITY_USER);
}

void
sf_button_row_add (GtkWidget *row, GtkWidget *button)
{
  sf_widget_add_css (button, ":checked:not(:disabled) { background: " SF_LIT_COLOR "; }");
  sf_widget_add_css (gtk_bin_get_child (GTK_BIN (button)),
                     ":checked:not(:disabled) > label { color: white; }");
  gtk_container_add (GTK_CONTAINER (row), button);
}

GtkWidget *
sf_icon_button_new (const char *icon, const char *name)
{
  GtkWidget *button = gtk_button_new_from_icon_name (icon, GTK_ICON_SIZE_BUTTON);

  gtk_button_set_relief (GTK_BUTTON (button), GTK_RELIEF_NONE);
  gtk_widget_set_tooltip_text (button, name);
  sf_widget_set_name (button, name);

  return button;
}

SfControls
sf_controls_new (GimpProcedureDialog *dialog, GimpProcedureConfig *config)
{
  const SfControls controls = { dialog, config, gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL),
                                gtk_box_new (GTK_ORIENTATION_VERTICAL, 4) };

  g_object_set_data_full (G_OBJECT (controls.box), "labels", controls.labels, g_object_unref);

  return controls;
}

GtkWidget *
sf_controls_add (SfControls controls, GtkWidget *widget)
{
  GtkWidget *label = GIMP_IS_LABELED (widget) ? gimp_labeled_get_label (GIMP_LABELED (widget))
                                              : NULL;

  if (label)
    {
      gtk_size_group_add_widget (controls.labels, label);
      sf_widget_set_name (gtk_label_get_mnemonic_widget (GTK_LABEL (label)),
                          gtk_label_get_label (GTK_LABEL (label)));
    }

  gtk_container_add (GTK_CONTAINER (controls.box), widget);

  return widget;
}

SfControls
sf_controls_add_row (SfControls controls)
{
  controls.box = sf_controls_add (controls, gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 12));

  return controls;
}

static SfControls
add_column (SfControls controls, GtkWidget *container)
{
  gtk_widget_set_margin_top (sf_controls_add (controls, container), 4);
  controls.box = gtk_box_new (GTK_ORIENTATION_VERTICAL, 4);
  gtk_container_add (GTK_CONTAINER (container), controls.box);

  return controls;
}

SfControls
sf_controls_add_section (SfControls controls, const char *heading)
{
  return add_column (controls, gimp_frame_new (heading));
}

SfControls
sf_controls_add_advanced (SfControls controls)
{
  const SfControls advanced =
    add_column (controls, gtk_expander_new_with_mnemonic (_ ("Ad_vanced")));

  gtk_widget_set_margin_top (advanced.box, 6);

  return advanced;
}

GtkWidget *
sf_controls_add_hint (SfControls controls, const char *text)
{
  return sf_controls_add (controls, g_object_new (GTK_TYPE_LABEL, "label", text, "wrap", TRUE,
                                                  "max-width-chars", 30, "xalign", 0.0,
                                                  "no-show-all", TRUE, NULL));
}

void
sf_controls_add_for (SfControls controls, const char *name, GtkWidget *widget)
{
  GParamSpec *argument =
    find_argument (gimp_procedure_config_get_procedure (controls.config), name);
  const Description *description = g_param_spec_get_qdata (argument, DESCRIPTION);
  double least;

  sf_controls_add (controls, widget);
  gimp_help_set_help_data (widget, g_param_spec_get_blurb (argument), NULL);

  if (GIMP_IS_SPIN_SCALE (widget))
    {
      sf_widget_set_name (widget, g_param_spec_get_nick (argument));
      sf_slider_fade_when_disabled (widget);
    }

  /* Any value may still be typed. */
  if (description->slider_end > 0)
    {
      gtk_spin_button_get_range (GTK_SPIN_BUTTON (widget), &least, NULL);
      gimp_spin_scale_set_scale_limits (GIMP_SPIN_SCALE (widget),
                                        MAX (least, -description->slider_end),
                                        description->slider_end);
    }

  if (description->applies)
    {
      g_object_set_data (G_OBJECT (widget), "applies", (gpointer) description->applies);
      g_signal_connect_object (controls.config, "notify", G_CALLBACK (update_sensitivity), widget,
                               G_CONNECT_SWAPPED);
      update_sensitivity (widget, NULL, controls.config);
    }
}

/* Left to itself, GIMP 3.2 gives a short choice radio buttons, for which the column has no room. */
static GType
widget_type_for (GParamSpec *argument)
{
  if (GIMP_IS_PARAM_SPEC_CHOICE (argument))
    return GTK_TYPE_COMBO_BOX;

  return G_IS_PARAM_SPEC_INT (argument) || G_IS_PARAM_SPEC_DOUBLE (argument) ? GIMP_TYPE_SPIN_SCALE
                                                                             : G_TYPE_NONE;
}

void
sf_controls_add_arguments (SfControls controls, ...)
{
  va_list names;

  va_start (names, controls);

  for (const char *name; (name = va_arg (names, const char *));)
    {
      GParamSpec *argument =
        find_argument (gimp_procedure_config_get_procedure (controls.config), name);

      sf_controls_add_for (controls, name,
                           gimp_procedure_dialog_get_widget (controls.dialog, name,
                                                             widget_type_for (argument)));
    }

  va_end (names);
}

void
sf_widget_show_while_enabled (GtkWidget *widget)
{
  gtk_widget_show_all (widget);
  gtk_widget_set_no_show_all (widget, TRUE);
  g_object_bind_property (widget, "sensitive", widget, "visible", G_BINDING_SYNC_CREATE);
}

void
sf_controls_add_while_it_applies (SfControls controls, const char *name)
{
  sf_controls_add_arguments (controls, name, NULL);
  sf_widget_show_while_enabled (
    gimp_procedure_dialog_get_widget (controls.dialog, name, G_TYPE_NONE));
}

/* A column of controls. An argument's widget is libgimpui's own, with the label, range and tooltip
 * of its declaration, and is disabled while the argument has no effect. */
#pragma once

#include <glib/gi18n.h>
#include <libgimp/gimp.h>
#include <libgimp/gimpui.h>

/* What an argument's declaration says beyond its GParamSpec. `applies` is a property expression
 * of GIMP, or NULL, and `slider_end` may be 0. */
void sf_controls_describe (GimpProcedure *procedure, const char *name, const char *applies,
                           double slider_end);

typedef struct
{
  GimpProcedureDialog *dialog;
  GimpProcedureConfig *config;
  GtkSizeGroup *labels;
  GtkWidget *box;
} SfControls;

SfControls sf_controls_new (GimpProcedureDialog *dialog, GimpProcedureConfig *config);

/* These add a column under a heading, or in a closed "Advanced" section, and return it. */
SfControls sf_controls_add_section (SfControls controls, const char *heading);
SfControls sf_controls_add_advanced (SfControls controls);

/* Adds a row whose controls stand side by side, and returns it. */
SfControls sf_controls_add_row (SfControls controls);

/* Adds a widget as a row, and returns it. */
GtkWidget *sf_controls_add (SfControls controls, GtkWidget *widget);

/* Adds a sentence that is hidden at first. */
GtkWidget *sf_controls_add_hint (SfControls controls, const char *text);

/* Adds a row for each argument named, up to a NULL. */
void sf_controls_add_arguments (SfControls controls, ...) G_GNUC_NULL_TERMINATED;

/* For an argument that few results use. Greyed out, it would push others off a small screen. */
void sf_controls_add_while_it_applies (SfControls controls, const char *name);
void sf_widget_show_while_enabled (GtkWidget *widget);

/* Adds a widget of our own for an argument. */
void sf_controls_add_for (SfControls controls, const char *name, GtkWidget *widget);

/* Marks what is chosen. GIMP's themes only darken a pressed button a little. */
#define SF_LIT_COLOR "#2f6fc0"

/* A box in which buttons are joined, and equally wide. */
GtkWidget *sf_button_row_new (void);

/* Adds a toggle button to it, which is lit while it is on. */
void sf_button_row_add (GtkWidget *row, GtkWidget *button);

GtkWidget *sf_icon_button_new (const char *icon, const char *name);

void sf_slider_fade_when_disabled (GtkWidget *slider);

/* Overrules the theme for the widget alone, and not for its children. */
void sf_widget_add_css (GtkWidget *widget, const char *css);

/* Names a widget for screen readers. The name may hold a mnemonic. */
void sf_widget_set_name (GtkWidget *widget, const char *name);

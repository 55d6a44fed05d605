#include "ui/distance/preset-chooser.h"

enum
{
  NO_PRESET = -1
};

typedef struct
{
  const SfPresetList *presets;
  GimpProcedureConfig *config;
  int preset;         /* the last that was chosen */
  int preset_padding; /* what that has set */
} State;

/* The chooser names a preset only until one of the filter's settings is changed. */
static void
forget_preset (GObject *chooser, GParamSpec *changed)
{
  const State *state = g_object_get_data (chooser, "state");

  if (state->presets->is_setting (changed->name))
    gimp_int_combo_box_set_active (GIMP_INT_COMBO_BOX (chooser), NO_PRESET);
}

static int
padding_of (GimpProcedureConfig *config)
{
  int padding;

  g_object_get (config, "padding", &padding, NULL);

  return padding;
}

static void
take_preset (GimpIntComboBox *chooser, State *state)
{
  GimpProcedureConfig *config = state->config;
  int chosen;

  if (!gimp_int_combo_box_get_active (chooser, &chosen) || chosen == NO_PRESET)
    return;

  g_signal_handlers_block_by_func (config, forget_preset, chooser);
  state->preset = NO_PRESET;
  state->presets->apply (chosen, config);
  state->preset = chosen;
  state->preset_padding = padding_of (config);
  g_signal_handlers_unblock_by_func (config, forget_preset, chooser);
}

/* The last preset's padding follows the other settings, until the user sets another. */
static void
keep_margin (GimpProcedureConfig *config, GParamSpec *changed, GObject *chooser)
{
  State *state = g_object_get_data (chooser, "state");

  if (state->preset == NO_PRESET || g_str_equal (changed->name, "padding")
      || padding_of (config) != state->preset_padding)
    return;

  state->presets->rescale (state->preset, config);
  state->preset_padding = padding_of (config);
}

GtkWidget *
sf_preset_chooser_new (const SfPresetList *presets, GimpProcedureConfig *config)
{
  State *state = g_memdup2 (&(State) { presets, config, .preset = NO_PRESET }, sizeof *state);
  GtkWidget *chooser = gimp_int_combo_box_new (_ ("Custom"), NO_PRESET, NULL);

  for (int i = 0; presets->label (i); i++)
    gimp_int_combo_box_append (GIMP_INT_COMBO_BOX (chooser), GIMP_INT_STORE_VALUE, i,
                               GIMP_INT_STORE_LABEL, presets->label (i), -1);

  gimp_int_combo_box_set_active (GIMP_INT_COMBO_BOX (chooser), NO_PRESET);
  gtk_widget_set_hexpand (chooser, TRUE);
  g_object_set_data_full (G_OBJECT (chooser), "state", state, g_free);
  g_signal_connect (chooser, "changed", G_CALLBACK (take_preset), state);
  g_signal_connect_object (config, "notify", G_CALLBACK (keep_margin), chooser, 0);
  g_signal_connect_object (config, "notify", G_CALLBACK (forget_preset), chooser,
                           G_CONNECT_SWAPPED);

  return gimp_label_int_widget_new (_ ("_Preset"), chooser);
}

void
sf_preset_chooser_choose (GtkWidget *row, int index)
{
  GtkWidget *chooser = gimp_label_int_widget_get_widget (GIMP_LABEL_INT_WIDGET (row));

  gimp_int_combo_box_set_active (GIMP_INT_COMBO_BOX (chooser), index);
}

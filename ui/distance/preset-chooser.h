/* A menu of Distance Field's presets. */
#pragma once

#include "ui/common/controls.h"

typedef struct
{
  const char *(*label) (int index); /* translated; NULL after the last */
  void (*apply) (int index, GimpProcedureConfig *config);
  void (*rescale) (int index, GimpProcedureConfig *config); /* its padding, to the settings */
  gboolean (*is_setting) (const char *argument);            /* of Distance Field */
} SfPresetList;

/* Returns a labelled row. `presets` must outlive it. */
GtkWidget *sf_preset_chooser_new (const SfPresetList *presets, GimpProcedureConfig *config);

/* Chooses a preset in such a row, as the user would. */
void sf_preset_chooser_choose (GtkWidget *row, int index);

/* Settings of a filter for a common job. */
#pragma once

#include <glib-object.h>

typedef struct
{
  const char *argument; /* NULL ends the list */
  double number;
  const char *option; /* of a choice, or a colour as in CSS */
  const char *times;  /* an earlier, real argument that multiplies the number; rounded up */
  struct
  {
    const char *choice;
    const char *option;
  } unless; /* with `times`: while this is chosen, the number is 0 */
} SfPresetValue;

typedef struct
{
  const char *name;  /* on the command line; NULL ends the array */
  const char *label; /* untranslated */
  SfPresetValue values[8];
} SfPreset;

/* NULL if there is none of that name. */
const SfPreset *sf_preset_find (const SfPreset *presets, const char *name);

/* Sets the arguments that the preset names, and leaves the others. */
void sf_preset_apply (const SfPreset *preset, GObject *config);

/* Sets only those that are a multiple of another argument, for when that has changed. */
void sf_preset_rescale (const SfPreset *preset, GObject *config);

#include "filters/common/presets.h"

#include <math.h>

static double
number_of (const SfPresetValue *value, GObject *config)
{
  double factor;
  g_autofree char *chosen = NULL;

  if (!value->times)
    return value->number;

  g_object_get (config, value->times, &factor, NULL);
  if (value->unless.choice)
    g_object_get (config, value->unless.choice, &chosen, NULL);

  return chosen && g_str_equal (chosen, value->unless.option) ? 0 : ceil (value->number * factor);
}

static void
set_value (const SfPresetValue *value, GObject *config)
{
  const GType type =
    g_object_class_find_property (G_OBJECT_GET_CLASS (config), value->argument)->value_type;
  g_auto (GValue) converted = G_VALUE_INIT;

  /* A GeglColor, though the command does not link GEGL. */
  if (G_TYPE_IS_OBJECT (type))
    g_value_take_object (g_value_init (&converted, type),
                         g_object_new (type, "string", value->option, NULL));
  else if (value->option)
    g_value_set_string (g_value_init (&converted, G_TYPE_STRING), value->option);
  else
    g_value_set_double (g_value_init (&converted, G_TYPE_DOUBLE), number_of (value, config));

  g_object_set_property (config, value->argument, &converted);
}

const SfPreset *
sf_preset_find (const SfPreset *presets, const char *name)
{
  for (const SfPreset *preset = presets; preset->name; preset++)
    if (g_str_equal (name, preset->name))
      return preset;

  return NULL;
}

void
sf_preset_apply (const SfPreset *preset, GObject *config)
{
  for (const SfPresetValue *value = preset->values; value->argument; value++)
    set_value (value, config);
}

void
sf_preset_rescale (const SfPreset *preset, GObject *config)
{
  for (const SfPresetValue *value = preset->values; value->argument; value++)
    if (value->times)
      set_value (value, config);
}

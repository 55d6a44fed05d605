#include "plugin/common/settings.h"

SfSwatch
sf_swatch_of (GeglColor *color)
{
  SfSwatch swatch = { .format = color ? gegl_color_get_format (color) : NULL };

  if (color)
    gegl_color_get_pixel (color, swatch.format, swatch.pixel);

  return swatch;
}

/* A procedure's choice holds a nick, and an operation's an enum. */
static double
number_of (const SfArgument *argument, const GValue *value)
{
  g_auto (GValue) number = G_VALUE_INIT;

  if (!G_IS_VALUE (value))
    return argument->default_number;
  if (G_VALUE_HOLDS_STRING (value))
    return MAX (sf_argument_find_option (argument, g_value_get_string (value)), 0);
  if (G_VALUE_HOLDS_DOUBLE (value))
    return g_value_get_double (value);

  g_value_transform (value, g_value_init (&number, G_TYPE_INT));

  return g_value_get_int (&number);
}

void
sf_settings_read (const SfArgument *table, GObject *source, void *settings)
{
  for (const SfArgument *argument = table; argument->name; argument++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      if (g_object_class_find_property (G_OBJECT_GET_CLASS (source), argument->name))
        g_object_get_property (source, argument->name, &value);

      if (argument->kind == SF_ARGUMENT_COLOR)
        G_STRUCT_MEMBER (SfSwatch, settings, argument->offset) =
          sf_swatch_of (g_value_get_object (&value));
      else if (argument->kind == SF_ARGUMENT_DRAWABLE)
        G_STRUCT_MEMBER (void *, settings, argument->offset) =
          G_IS_VALUE (&value) ? g_value_get_object (&value) : NULL;
      else if (argument->kind == SF_ARGUMENT_TEXT)
        G_STRUCT_MEMBER (const char *, settings, argument->offset) =
          G_IS_VALUE (&value) ? sf_intern_text (g_value_get_string (&value)) : NULL;
      else
        sf_argument_set (argument, settings, number_of (argument, &value));
    }
}

static void
get_value (const SfArgument *argument, const void *settings, GValue *value)
{
  if (argument->kind == SF_ARGUMENT_COLOR)
    {
      const SfSwatch *swatch = G_STRUCT_MEMBER_P (settings, argument->offset);
      GeglColor *color = gegl_color_new (NULL);

      gegl_color_set_pixel (color, swatch->format, swatch->pixel);
      g_value_take_object (g_value_init (value, GEGL_TYPE_COLOR), color);
    }
  else if (argument->kind == SF_ARGUMENT_CHOICE)
    g_value_set_string (g_value_init (value, G_TYPE_STRING),
                        argument->options[(int) sf_argument_get (argument, settings)].nick);
  else if (argument->kind == SF_ARGUMENT_REAL)
    g_value_set_double (g_value_init (value, G_TYPE_DOUBLE), sf_argument_get (argument, settings));
  else
    g_value_set_int (g_value_init (value, G_TYPE_INT), (int) sf_argument_get (argument, settings));
}

void
sf_settings_write (const SfArgument *table, GObject *config, const void *before,
                   const void *settings)
{
  for (const SfArgument *argument = table; argument->name; argument++)
    if (memcmp (G_STRUCT_MEMBER_P (before, argument->offset),
                G_STRUCT_MEMBER_P (settings, argument->offset), argument->size)
        != 0)
      {
        g_auto (GValue) value = G_VALUE_INIT;

        get_value (argument, settings, &value);
        g_object_set_property (config, argument->name, &value);
      }
}

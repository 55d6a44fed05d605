#include "plugin/common/settings.h"

#include "filters/common/colors.h"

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

static void
store (const SfArgument *argument, const GValue *value, const Babl *format, void *field)
{
  switch (argument->kind)
    {
    case SF_ARGUMENT_CHOICE:
    case SF_ARGUMENT_INTEGER:
      *(int *) field = (int) number_of (argument, value);
      break;
    case SF_ARGUMENT_FLAG:
      *(bool *) field = number_of (argument, value) != 0;
      break;
    case SF_ARGUMENT_REAL:
      *(double *) field = number_of (argument, value);
      break;
    case SF_ARGUMENT_COLOR:
      if (g_value_get_object (value))
        gegl_color_get_pixel (g_value_get_object (value),
                              sf_format_in_space_of (format, "RGBA float"), field);
      break;
    case SF_ARGUMENT_DRAWABLE:
      *(void **) field = g_value_get_object (value);
      break;
    }
}

void
sf_settings_read (const SfArgument *table, GObject *source, const Babl *format, void *settings)
{
  for (const SfArgument *argument = table; argument->name; argument++)
    {
      g_auto (GValue) value = G_VALUE_INIT;

      if (g_object_class_find_property (G_OBJECT_GET_CLASS (source), argument->name))
        g_object_get_property (source, argument->name, &value);
      store (argument, &value, format, (char *) settings + argument->offset);
    }
}

/* Settings from text. The live filter does without this file, and so without Pango. */
#include <math.h>

#include "filters/common/arguments.h"
#include "filters/common/colors.h"

/* NAN if the text is no value of the argument. */
static double
number_of (const SfArgument *argument, const char *text)
{
  if (argument->kind == SF_ARGUMENT_FLAG)
    return g_str_equal (text, "true") ? 1 : g_str_equal (text, "false") ? 0 : NAN;
  if (argument->kind == SF_ARGUMENT_CHOICE)
    {
      const int option = sf_argument_find_option (argument, text);

      return option >= 0 ? (double) option : NAN;
    }

  char *end;
  const double number = g_ascii_strtod (text, &end);
  const bool is_of_kind = argument->kind == SF_ARGUMENT_REAL
                          || (argument->kind == SF_ARGUMENT_INTEGER && number == floor (number));

  return *text && !*end && is_of_kind && number >= argument->least && number <= argument->most
           ? number
           : NAN;
}

bool
sf_argument_parse (const SfArgument *argument, void *settings, const char *text)
{
  if (argument->kind == SF_ARGUMENT_COLOR)
    return sf_swatch_parse (G_STRUCT_MEMBER_P (settings, argument->offset), text);
  if (argument->kind == SF_ARGUMENT_TEXT)
    {
      G_STRUCT_MEMBER (const char *, settings, argument->offset) = sf_intern_text (text);
      return true;
    }

  const double number = number_of (argument, text);

  if (!isnan (number))
    sf_argument_set (argument, settings, number);

  return !isnan (number);
}

void
sf_argument_reset (const SfArgument *argument, void *settings)
{
  if (argument->default_text)
    sf_argument_parse (argument, settings, argument->default_text);
  else if (argument->kind == SF_ARGUMENT_DRAWABLE || argument->kind == SF_ARGUMENT_TEXT)
    G_STRUCT_MEMBER (void *, settings, argument->offset) = NULL;
  else
    sf_argument_set (argument, settings, argument->default_number);
}

void
sf_settings_init (const SfArgument *table, void *settings)
{
  for (const SfArgument *argument = table; argument->name; argument++)
    sf_argument_reset (argument, settings);
}

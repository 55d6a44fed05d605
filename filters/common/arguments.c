#include "filters/common/arguments.h"

#include <string.h>

const SfArgument *
sf_arguments_find (const SfArgument *table, const char *name)
{
  for (const SfArgument *argument = table; argument->name; argument++)
    if (g_str_equal (argument->name, name))
      return argument;

  return NULL;
}

int
sf_argument_find_option (const SfArgument *choice, const char *nick)
{
  for (int i = 0; choice->options[i].nick; i++)
    if (g_strcmp0 (choice->options[i].nick, nick) == 0)
      return i;

  return -1;
}

const char *
sf_intern_text (const char *text)
{
  return text && text[strspn (text, " \t\r\n")] ? g_intern_string (text) : NULL;
}

bool
sf_arguments_agree (const SfArgument *table, const void *settings, const void *other,
                    SfFilterStep step)
{
  for (const SfArgument *argument = table; argument->name; argument++)
    if (argument->step <= step
        && memcmp ((const char *) settings + argument->offset,
                   (const char *) other + argument->offset, argument->size)
             != 0)
      return false;

  return true;
}

double
sf_argument_get (const SfArgument *argument, const void *settings)
{
  if (argument->kind == SF_ARGUMENT_REAL)
    return G_STRUCT_MEMBER (double, settings, argument->offset);

  return argument->kind == SF_ARGUMENT_FLAG ? G_STRUCT_MEMBER (bool, settings, argument->offset)
                                            : G_STRUCT_MEMBER (int, settings, argument->offset);
}

void
sf_argument_set (const SfArgument *argument, void *settings, double number)
{
  if (argument->kind == SF_ARGUMENT_REAL)
    G_STRUCT_MEMBER (double, settings, argument->offset) = number;
  else if (argument->kind == SF_ARGUMENT_FLAG)
    G_STRUCT_MEMBER (bool, settings, argument->offset) = number != 0;
  else
    G_STRUCT_MEMBER (int, settings, argument->offset) = (int) number;
}

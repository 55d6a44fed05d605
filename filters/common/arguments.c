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

bool
sf_arguments_agree (const SfArgument *table, const void *settings, const void *other, SfStep step)
{
  for (const SfArgument *argument = table; argument->name; argument++)
    if (argument->step <= step
        && memcmp ((const char *) settings + argument->offset,
                   (const char *) other + argument->offset, argument->size)
             != 0)
      return false;

  return true;
}

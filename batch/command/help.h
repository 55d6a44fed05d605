/* The command's help. */
#pragma once

#include "batch/verbs.h"

enum
{
  SF_EXIT_USAGE = 2 /* the status when the command line is wrong */
};

/* Of one verb, or of the command if that is NULL. */
void sf_print_help (const SfVerb *verb);

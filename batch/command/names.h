/* The inputs that the command was given. */
#pragma once

#include "batch/options.h"

/* The files and folders that the command line names, and those of its list or standard input. */
char **sf_collect_names (const SfOptions *options, GError **error);

/* Checks the options' values, and turns them into those of the filter's arguments. Nothing here
 * calls GIMP. */
#pragma once

#include "batch/options.h"

/* Takes the options' values, if they are valid and fit together. */
gboolean sf_options_check (SfOptions *options, GError **error);

/* seamfield model: installs the model, tells of it, or removes it. */
#pragma once

#include <glib.h>

/* The verb that manages the model, and needs no GIMP. `words` start with the verb. Returns the exit
 * status, and may set `error`. */
int sf_run_model_verb (char **words, GError **error);

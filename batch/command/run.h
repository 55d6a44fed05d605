/* The command's run over its inputs, with progress and reports. */
#pragma once

#include "batch/options.h"

/* Hands the files one by one to a GIMP, and reports on each. `words` are those that `options` were
 * parsed from, with the verb. Returns whether all were written or skipped, and sets `error` only if
 * it cannot go on. */
gboolean sf_run_batch (const SfOptions *options, char **words, char **paths, GError **error);

/* The same for the verb atlas, which writes nothing if any icon fails. */
gboolean sf_run_atlas (const SfOptions *options, char **words, char **paths, GError **error);

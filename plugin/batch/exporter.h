/* Writing with GIMP's exporters, for the formats that have no codec. */
#pragma once

#include "batch/target.h"

/* Several `layers` in different images are stacked in one. Succeeds only if the file, read back,
 * holds the same. */
gboolean sf_export_with_gimp (const SfTarget *target, const SfExport *export, const char *path,
                              GError **error);

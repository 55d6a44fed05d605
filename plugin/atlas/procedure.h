/* plug-in-seamfield-atlas. */
#pragma once

#include <libgimp/gimp.h>

#include "filters/atlas/arguments.h"

GimpProcedure *sf_atlas_procedure_new (GimpPlugIn *plug_in, const char *name);

/* plug-in-seamfield-atlas. */
#pragma once

#include <libgimp/gimp.h>

#define SF_ATLAS_PROCEDURE "plug-in-seamfield-atlas"

GimpProcedure *sf_atlas_procedure_new (GimpPlugIn *plug_in, const char *name);

/* plug-in-seamfield-batch, and the procedure that does the same for the command. */
#pragma once

#include <libgimp/gimp.h>

#include "batch/protocol.h"

GimpProcedure *sf_batch_procedure_new (GimpPlugIn *plug_in, const char *name);
GimpProcedure *sf_command_procedure_new (GimpPlugIn *plug_in, const char *name);

/* A filter as a procedure of GIMP. */
#pragma once

#include "filters/common/fail.h"
#include "plugin/common/call.h"

/* A procedure in the menus that takes exactly one drawable. */
GimpProcedure *sf_filter_procedure_new (GimpPlugIn *plug_in, const SfFilter *filter);

void sf_set_attribution (GimpProcedure *procedure);
void sf_procedure_add_argument (GimpProcedure *procedure, const SfArgument *argument);

/* Adds the result that says what a person should check. */
void sf_procedure_add_warning (GimpProcedure *procedure);

/* The values of a run that has failed, or without an error, that the user has cancelled. Takes the
 * error. */
GimpValueArray *sf_return_failure (GimpProcedure *procedure, GError *error);

/* Saves a result of a batch. */
#pragma once

#include "batch/staging.h"
#include "batch/target.h"

/* Writes the document in the draft, and makes that the result if it is whole and faithful. */
gboolean sf_save (const SfTarget *target, SfDocument *document, const SfDraft *draft,
                  GError **error);

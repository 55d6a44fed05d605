/* The engines' outcomes, for people in their language and for programs by a fixed name. */
#pragma once

#include "core/job.h"
#include "core/warning.h"

char *sf_describe_status (SfStatus status, const SfJob *job);

/* A translated sentence for each SfWarning of the set, or NULL if the set is empty. */
char *sf_describe_warnings (unsigned warnings);

/* The name of one warning, such as "face-cut". Programs read it, so it never changes. */
const char *sf_warning_nick (SfWarning warning);

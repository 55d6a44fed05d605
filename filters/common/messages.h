/* The engines' outcomes in the user's language. No GTK here. */
#pragma once

#include "core/job.h"

char *sf_describe_status (SfStatus status, const SfJob *job);

/* A sentence for each SfWarning of the set, or NULL if it is empty. */
char *sf_describe_warnings (unsigned warnings);

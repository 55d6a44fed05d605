/* Errors that are only a message for the user. */
#pragma once

#include <glib.h>

/* Sets `error` and returns FALSE. */
gboolean sf_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

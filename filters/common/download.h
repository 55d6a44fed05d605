/* Fetches a file over HTTP or HTTPS. */
#pragma once

#include <glib.h>

/* Takes the next bytes, or stops the download by failing. While none come, it is called with none
 * about once a second. */
typedef gboolean (*SfReceiveFunc) (const void *bytes, size_t count, void *data, GError **error);

gboolean sf_download (const char *address, SfReceiveFunc receive, void *data, GError **error);

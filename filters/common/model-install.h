/* Puts the weights into sf_model_home(), whole and with the right checksum or not at all. Only the
 * user's own command or click may lead here. */
#pragma once

#include <gio/gio.h>

#include "core/job.h"

/* Copies them from `folder`, or downloads them if that is NULL: from the model hub, or from the
 * mirror that HF_ENDPOINT names. If `progress` returns false, fails with G_IO_ERROR_CANCELLED. */
gboolean sf_model_install (const char *folder, SfProgressFunc progress, void *data, GError **error);

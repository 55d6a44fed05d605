/* Puts a model's file into sf_model_home(), whole and with the right checksum or not at all. Only
 * the user's own command or click may lead here. */
#pragma once

#include <gio/gio.h>

#include "inference/models.h"

/* Hears how many bytes have come, and how many seconds are left of a pause before the hub is asked
 * again. Returning false makes the installation fail with G_IO_ERROR_CANCELLED. */
typedef bool (*SfInstallFunc) (size_t bytes, int pause, void *data);

/* Copies the file from `folder`, or downloads it if that is NULL: from the model hub, or from the
 * mirror that HF_ENDPOINT names. A download goes on where the last one stopped. */
gboolean sf_model_install (SfModelId id, const char *folder, SfInstallFunc listener, void *data,
                           GError **error);

/* Where an unfinished download is kept. */
char *sf_model_part_path (SfModelId id);

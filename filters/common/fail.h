/* Turns limits and failures into errors that are only a message for the user. */
#pragma once

#include <glib/gi18n.h>

#include "core/plane.h"

/* Sets `error` and returns FALSE. */
gboolean sf_fail (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* Whether `status` is SF_OK. If not, sets `error`, unless the job was cancelled. */
gboolean sf_succeeded (SfStatus status, const SfJob *job, GError **error);

/* Whether that many more bytes are at hand. If not, sets `error`. */
gboolean sf_check_memory (double bytes, GError **error);

/* As sf_plane_init(), but an error says how much memory is missing. */
gboolean sf_allocate_plane (SfPlane *plane, int width, int height, int pixel_size, GError **error);

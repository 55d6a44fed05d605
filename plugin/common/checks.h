/* Turns limits and failures into errors and messages for the user. */
#pragma once

#include <glib/gi18n.h>

#include "core/plane.h"
#include "filters/common/fail.h"

/* Whether that many more bytes are at hand. If not, sets `error`. */
gboolean sf_check_memory (double bytes, GError **error);

/* As sf_plane_init(), but an error says how much memory is missing. */
gboolean sf_allocate_plane (SfPlane *plane, int width, int height, int pixel_size, GError **error);

/* Tells the user that colour had to serve for lack of a model, and how to do better. */
void sf_tell_of_missing_model (SfStatus model_status);

/* Tells the user that a dialog's strokes are gone, as the layer's size has changed. */
void sf_tell_of_lost_painting (void);

/* Whether `status` is SF_OK. If not, sets `error`, unless the job was cancelled. */
gboolean sf_succeeded (SfStatus status, const SfJob *job, GError **error);

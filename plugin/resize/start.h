/* The settings that the resize dialog starts with, where those differ from the last ones. */
#pragma once

#include <libgimp/gimp.h>

/* Call it once, as the dialog opens on a picture of this size. A size that was chosen for another
 * picture becomes the largest one of its shape. */
void sf_resize_adapt_size (GimpProcedureConfig *config, int width, int height);

/* Call it at every change, to note the size of the picture that the settings are for. */
void sf_resize_note_source (GimpProcedureConfig *config, int width, int height);

/* Notes the picture itself, which only its pixels tell from the next one of the same camera. A
 * focus and a variation that were chosen for another are dropped. Returns whether it was another.
 */
gboolean sf_resize_note_picture (GimpProcedureConfig *config, guint64 fingerprint);

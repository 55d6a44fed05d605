/* One map serves all frames of an animation, so it must be made from what any of them shows. */
#pragma once

#include <libgimp/gimp.h>

/* Makes a multiple exposure of the image's layers, as a new layer that is not inserted. Each pixel
 * is that of the frame in which it stands out most.
 *
 * If `protects`, what moves is selected, unless that is the whole scene. */
GimpLayer *sf_frames_expose (GimpImage *image, gboolean protects, GError **error);

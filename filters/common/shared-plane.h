/* Planes that the main thread and a worker hold at once. No one changes them, and new pixels get a
 * new plane, so a cache that holds one can tell by its address whether it is still current.
 * They are frozen, so a GPU keeps its copies of them between previews. */
#pragma once

#include <glib.h>

#include "core/plane.h"

/* Takes the pixels, if there are any, and leaves `plane` empty. */
SfPlane *sf_shared_plane_take (SfPlane *plane);

/* Takes the pixels back, to be changed, from a plane that has no other reader. */
SfPlane sf_shared_plane_steal (SfPlane *shared);

/* NULL stays NULL. */
SfPlane *sf_shared_plane_acquire (SfPlane *shared);

/* Lets go of the plane, if there is one, and sets the variable to NULL. */
void sf_shared_plane_clear (SfPlane **shared);

/* Keeps the middle pixel of each square. */
SfStatus sf_plane_subsample (const SfPlane *source, int reduction, SfPlane *target);

/* A request holds all that a filter's result is made from: its settings and its planes. A dialog
 * hands copies of it to a worker thread, and a cache keeps the one that it was filled for.
 *
 * The planes are shared. No one changes them, and new pixels get a new plane, so their addresses
 * tell whether a cache is still current. They are frozen, so a GPU keeps its copies of them. */
#pragma once

#include "core/plane.h"
#include "filters/common/arguments.h"

/* Describes one filter's struct of a request, by the offsets of its members. */
typedef struct
{
  size_t size;
  const SfArgument *arguments;
  size_t settings;
  size_t planes[5]; /* of each shared `SfPlane *`, and 0 for the rest */
  size_t array;     /* of a shared `GArray *`, or 0 */
} SfRequestType;

/* The first member of each such struct. The functions below take the whole struct. */
typedef const SfRequestType *SfRequestHeader;

/* The copy shares the planes. */
gpointer sf_request_copy (gconstpointer request);
void sf_request_free (gpointer request);

/* Lets go of the planes, and keeps the settings. */
void sf_request_release (gpointer request);

/* Whether what was computed for `made_for`, which may be NULL, serves `request` up to `step`. */
bool sf_request_serves (gconstpointer made_for, gconstpointer request, SfFilterStep step);

/* Makes a shared plane of the pixels, if there are any, and leaves `plane` empty. */
SfPlane *sf_shared_plane_take (SfPlane *plane);

/* Takes the pixels back, to be changed, from a plane that has no other reader. */
SfPlane sf_shared_plane_steal (SfPlane *shared);

/* NULL stays NULL. */
SfPlane *sf_shared_plane_acquire (SfPlane *shared);

/* Lets go of the plane, if there is one, and sets the variable to NULL. */
void sf_shared_plane_clear (SfPlane **shared);

/* Makes a smaller copy for a draft, which keeps the middle pixel of each square. */
SfStatus sf_plane_subsample (const SfPlane *source, int reduction, SfPlane *target);

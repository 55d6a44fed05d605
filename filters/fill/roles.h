/* What each pixel is to a fill: hole, material, or only context. This is private to the folder. */
#pragma once

#include "core/plane.h"

/* Makes a plane of SfFillRole from two of 16-bit coverage. Any touch of `hole` counts, and `source`
 * from one half up. Without a source, all else is material. */
SfStatus sf_roles_assign (SfPlane *roles, const SfPlane *hole, const SfPlane *source);

/* Keeps people, animals and vehicles from being copied, given the network's plane of them. They
 * stay material if the hole lies on one, as a blemish does, or if there is hardly any other. If
 * only specks of the hole do, their surroundings stay material. */
SfStatus sf_roles_spare_figures (SfPlane *roles, const SfPlane *hole, const SfPlane *figure,
                                 const SfJob *job);

/* Lettering, logos and drawings on a ground of one colour. Their subject is all that is not the
 * ground, which the network, having learnt from photographs, would fill in or take parts of. */
#pragma once

#include "core/plane.h"

/* Makes 16-bit coverage of the ink in 8-bit RGBA. It stays empty if the picture is not such art. */
SfStatus sf_flat_art_select (const SfPlane *picture, SfPlane *selection);

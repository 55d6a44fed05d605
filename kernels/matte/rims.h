/* Lists the known pixels that touch unknown ones. */
#pragma once

#include "matte/pair-steps.h"
#include "matte/pyramid.h"

/* Makes a row of SfRimSample for the background, and one for the object. A side that touches no
 * unknown pixel gets an empty plane. Clear both even after a failure. */
SfStatus sf_rims_list (const SfMatteLayout *layout, SfPlane rims[2]);

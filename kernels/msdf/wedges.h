/* Corners in anti-aliased art, which the pixels have rounded off. */
#pragma once

#include "msdf/corner.h"
#include "msdf/raster.h"

/* Whether an edge ends in a corner after point `before`. */
bool sf_find_wedge (const SfChain *chain, const SfInkGrid *raster, int before, SfChainCorner *best);

/* Finds the corners of a chain. */
#pragma once

#include "msdf/corner.h"
#include "msdf/raster.h"

typedef SF_LIST (SfChainCorner) SfChainCorners;

/* Replaces what `corners` holds. They come in order, with at least one point between any two. */
SfStatus sf_chain_find_corners (const SfChain *chain, const SfInkGrid *raster,
                                SfChainCorners *corners, SfMeter *meter);

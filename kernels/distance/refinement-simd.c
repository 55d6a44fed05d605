#include "distance/refine-tiles.h"
#include "distance/steps.h"

SfRefineBand *const sf_refine_tiles_simd = refine_by_tiles;

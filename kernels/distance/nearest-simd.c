#include "distance/nearest-tiles.h"
#include "distance/steps.h"

SfFindNearest *const sf_nearest_tiles_simd = search_by_tiles;

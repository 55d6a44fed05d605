#include "distance/search-tiles.h"
#include "distance/steps.h"

SfFindNearest *const sf_search_tiles_simd = search_by_tiles;

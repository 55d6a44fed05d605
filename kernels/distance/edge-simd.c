#include "distance/edge-tiles.h"
#include "distance/steps.h"

SfFindEdge *const sf_edge_tiles_simd = find_by_tiles;

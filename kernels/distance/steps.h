/* The steps of a field that work in the stencil layer's workspace. */
#pragma once

#include "distance/domain.h"
#include "distance/nearest.h"
#include "stencil/workspace.h"

/* Finds the segments of a shape's edge, as segments.h and corners.h describe, and builds the tree
 * over them. The tree is packed unless sf_goes_by_pixels(). */
SfEdgeTree sf_find_edge (SfWork *work, const SfSegmentArgs *args);

/* Gives a tree its segments and its leaves. */
typedef void SfFindEdge (SfWork *work, const SfSegmentArgs *args, SfEdgeTree *tree);

extern SfFindEdge *const sf_edge_tiles_portable;
extern SfFindEdge *const sf_edge_tiles_simd;

/* Fills `args->distances`, as nearest.h describes. */
typedef void SfFindNearest (SfWork *work, const SfNearestArgs *args);

extern SfFindNearest sf_find_nearest;

extern SfFindNearest *const sf_search_tiles_portable;
extern SfFindNearest *const sf_search_tiles_simd;

/* Takes both steps, and returns a signed distance for each pixel of the domain. It leaves no other
 * buffer behind. */
float *sf_measure_to_segments (SfWork *work, const SfDomain *domain);

/* A Gaussian blur of any width, in a number of passes that grows with its logarithm.
 *
 * The stencil's blur starts it. What is blurred already can be sampled sparsely, so each later pass
 * has only three taps along an axis, one standard deviation apart: the "a trous" scheme.
 *
 * Returns a buffer with the grid's input, of floats, blurred. For a `sigma` of nearly 0, that is
 * the input itself. */
const float *sf_smooth (SfWork *work, SfGrid grid, double sigma);

/* The steps of a field that work in the stencil layer's workspace. */
#pragma once

#include "distance/domain.h"
#include "distance/refine.h"
#include "distance/segments.h"
#include "stencil/workspace.h"

/* Finds the segments of a shape's edge, as segments.h and corners.h describe. It fills
 * `args->segments`, and sets the bit in `words` of each pixel that has one. */
typedef void SfFindEdge (SfWork *work, const SfSegmentArgs *args, uint16_t *words);

extern SfFindEdge sf_find_edge;

extern SfFindEdge *const sf_edge_tiles_portable;
extern SfFindEdge *const sf_edge_tiles_simd;

/* Fills `refine.distances` with each pixel's distance to the segments, as refine.h describes.
 * `words` tell which pixels have a segment. It chooses the bands and finds their sites itself, so
 * that those never take up a plane. */
void sf_refine_field (SfWork *work, SfRefineArgs refine, const uint16_t *words);

typedef void SfRefineBand (SfWork *work, const SfRefineArgs *args);

extern SfRefineBand *const sf_refine_tiles_portable;
extern SfRefineBand *const sf_refine_tiles_simd;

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

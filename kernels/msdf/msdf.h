/* Multi-channel distance fields from a raster. A shader samples three channels bilinearly and takes
 * their median, which keeps corners sharp at any enlargement.
 *
 * The coverage is traced to an outline of arcs, whose edges are coloured (steps.h).
 * Each channel gets the pseudo-distance to its edges (measure-steps.h). The texels near the outline
 * are then fitted, so that the shader draws it more exactly, and what it adds stays even
 * (fit-steps.h).
 *
 * Viktor Chlumský, "Shape Decomposition for Multi-channel Distance Fields", 2015, for the median,
 * the colours and the pseudo-distances.
 */
#pragma once

#include "distance/distance.h"
#include "msdf/texel.h"

/* From 16-bit `coverage`, makes a plane of SfMsdfTexel of the size that sf_field_compute() gives.
 *
 * The field is always signed and Euclidean. It is made for the ramp `edge_value + distance / (2 *
 * spread)`, and has to be computed again if that changes.
 *
 * Fails at once with SF_ERROR_NOISE on more than a patch of noise. */
SfStatus sf_msdf_compute (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params,
                          SfJob *job);

/* The same and sf_field_render() in one, so that only the picture leaves a GPU. */
SfStatus sf_msdf_draw (const SfPlane *coverage, const SfDistanceParams *params, SfPlane *picture,
                       SfJob *job);

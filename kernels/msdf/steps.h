/* The steps that lead from coverage to coloured arcs, in their order. */
#pragma once

#include "distance/domain.h"
#include "msdf/arcs.h"
#include "msdf/corner.h"
#include "msdf/raster.h"

typedef SfStatus (*SfChainFunc) (SfChain *chain, void *data);

/* Follows the edges of a shape, and hands each chain to `take`. Where the raster wraps, a chain
 * goes on beyond its bounds. The meter counts rows. SF_ERROR_NOISE if there is too much edge. */
SfStatus sf_trace_chains (const SfInkGrid *raster, SfChainFunc take, void *data, SfMeter *meter);

/* Whether an edge of anti-aliased art ends, after point `before`, in a corner that the pixels have
 * rounded off. */
bool sf_find_wedge (const SfChain *chain, const SfInkGrid *raster, int before, SfChainCorner *best);

/* Sets the slack of each point of a hard chain: half a pixel, but none along a level side. */
void sf_stairs_set_slack (SfChain *chain);

/* Whether an edge of a hard chain ends in a corner after point `before`. */
bool sf_stairs_find_corner (const SfChain *chain, int before, SfChainCorner *corner);

typedef SF_LIST (SfChainCorner) SfChainCorners;

/* Replaces what `corners` holds by the chain's corners. They come in order, with at least one point
 * between any two. */
SfStatus sf_chain_find_corners (const SfChain *chain, const SfInkGrid *raster,
                                SfChainCorners *corners, SfMeter *meter);

typedef struct
{
  SfComplex moves;
  double weight;
} SfSmoothingSum;

/* Scratch, which serves any number of runs. */
typedef SF_LIST (SfSmoothingSum) SfSmoothingSums;

/* Takes the noise out of a run of points that has no corner. No point moves by more than its slack.
 */
SfStatus sf_smooth_points (SfEdgePoint *points, int count, SfSmoothingSums *sums);

/* Takes all those steps, and adds the outline of the domain's input, without colours, to an empty
 * one. */
SfStatus sf_vectorize (SfArcOutline *outline, const SfDomain *domain, const SfJob *job);

/* Chooses the two channels that hold each edge. */
SfStatus sf_color_edges (SfArcOutline *outline, const SfJob *job);

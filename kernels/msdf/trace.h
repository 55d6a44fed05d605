/* Follows the edges of a shape. */
#pragma once

#include "core/job.h"
#include "msdf/raster.h"

typedef SfStatus (*SfChainFunc) (SfChain *chain, void *data);

/* Hands each chain to `take`. Where the raster wraps, a chain goes on beyond its bounds. The meter
 * counts rows. */
SfStatus sf_trace_chains (const SfInkGrid *raster, SfChainFunc take, void *data, SfMeter *meter);

/* This folder's operations. See stencil/define-cpu.h. */
#pragma once

#include "msdf/fit-steps.h"
#include "msdf/target-steps.h"

#define SF_MSDF_OPERATIONS(POINT)            \
  POINT (sf_measure_channels, SfChannelArgs) \
  POINT (sf_start_fit, SfFitArgs)            \
  POINT (sf_measure_cell, SfFitArgs)         \
  POINT (sf_ease_cell, SfFitArgs)            \
  POINT (sf_sum_pulls, SfFitArgs)            \
  POINT (sf_move_texel, SfFitArgs)           \
  POINT (sf_finish_fit, SfFitArgs)

#ifndef __CUDACC__
#include "stencil/workspace.h"

SF_MSDF_OPERATIONS (SF_DECLARE_POINT)
#endif

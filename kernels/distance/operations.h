/* This folder's operations. See stencil/define-cpu.h. */
#pragma once

#include "distance/composite.h"
#include "distance/corners.h"
#include "distance/effects.h"
#include "distance/field-steps.h"
#include "distance/quantize.h"
#include "distance/renderings.h"
#include "distance/search-patch.h"
#include "distance/segments.h"
#include "distance/smoothing-steps.h"

/* clang-format off */
#define SF_DISTANCE_OPERATIONS(POINT, STENCIL)              \
  POINT (sf_pack_coverage, SfPackArgs)                      \
  POINT (sf_join_sides, SfJoinSidesArgs)                    \
  POINT (sf_shrink_field, SfShrinkArgs)                     \
  STENCIL (sf_find_segment, SfSegmentArgs, uint16_t, 2, 2)  \
  STENCIL (sf_sharpen_corner, SfCornerArgs, uint32_t, 3, 3) \
  POINT (sf_bound_leaf, SfLevelArgs)                        \
  POINT (sf_bound_branch, SfLevelArgs)                      \
  POINT (sf_search_patch, SfPatchArgs)                      \
  POINT (sf_widen_blur, SfWidenArgs)                        \
  POINT (sf_store_u8, SfQuantizeArgs)                       \
  POINT (sf_store_u16, SfQuantizeArgs)                      \
  POINT (sf_store_u32, SfQuantizeArgs)                      \
  POINT (sf_store_half, SfQuantizeArgs)                     \
  POINT (sf_store_float, SfQuantizeArgs)                    \
  POINT (sf_store_double, SfQuantizeArgs)                   \
  POINT (sf_store_steps, SfQuantizeArgs)                    \
  POINT (sf_fold_rows, SfFoldArgs)                          \
  POINT (sf_shift_field, SfShiftArgs)                       \
  POINT (sf_draw_outline, SfRenderArgs)                     \
  POINT (sf_draw_glow, SfGlowArgs)                          \
  POINT (sf_composite, SfCompositeArgs)                     \
  POINT (sf_draw_bevel, SfRenderArgs)                       \
  POINT (sf_draw_depth, SfRenderArgs)                       \
  STENCIL (sf_draw_direction, SfRenderArgs, float, 1, 1)    \
  STENCIL (sf_draw_normal, SfRenderArgs, float, 1, 1)       \
  STENCIL (sf_draw_smooth_normal, SfRenderArgs, float, 1, 1)
/* clang-format on */

#ifndef __CUDACC__
#include "stencil/workspace.h"

SF_DISTANCE_OPERATIONS (SF_DECLARE_POINT, SF_DECLARE_STENCIL)

/* Whether sub-pixel edges are measured by the operations above: on the GPU, and in the standard
 * that the others are held to. Otherwise edge-tiles.h and search-tiles.h give the same bytes
 * sooner. */
SF_INLINE bool
sf_goes_by_pixels (const SfWork *work)
{
  return sf_work_on_gpu (work) || work->job->backend == SF_BACKEND_PORTABLE;
}
#endif

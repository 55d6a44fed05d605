/* This folder's operations. See stencil/define-cpu.h. */
#pragma once

#include "matte/color-steps.h"
#include "matte/laplacian-steps.h"
#include "matte/pair-steps.h"

#define SF_MATTE_OPERATIONS(SPAN)                          \
  SPAN (sf_matte_inherit, SfMatteInheritArgs)              \
  SPAN (sf_matte_search, SfMatteSearchArgs)                \
  SPAN (sf_matte_window, SfMatteWindowArgs)                \
  SPAN (sf_matte_link, SfMatteLinkArgs)                    \
  SPAN (sf_matte_relax, SfMatteRelaxArgs)                  \
  SPAN (sf_matte_finish, SfMatteFinishArgs)                \
  SPAN (sf_matte_inherit_colors, SfMatteInheritColorsArgs) \
  SPAN (sf_matte_unmix, SfMatteUnmixArgs)                  \
  SPAN (sf_matte_finish_colors, SfMatteFinishColorsArgs)

#ifndef __CUDACC__
#include "stencil/workspace.h"

SF_MATTE_OPERATIONS (SF_DECLARE_POINT)

#define SF_MATTE_RUN(work, name, args) sf_work_run (work, &name##_operation, &(args)->level.grid)
#endif

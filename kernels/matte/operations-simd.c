#include "matte/operations.h"
#include "stencil/define-cpu.h"

SF_MATTE_OPERATIONS (SF_DEFINE_SIMD_SPAN)

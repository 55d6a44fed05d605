/* A thread for each pixel; see stencil/define-cuda.cuh. */
#include "matte/operations.h"
#include "stencil/define-cuda.cuh"

SF_MATTE_OPERATIONS (SF_DEFINE_CUDA_SPAN)

#include "matte/operations.h"

#include "stencil/define-cpu.h"

SF_CUDA_MODULE (module, sf_matte_operations_fatbin);

SF_MATTE_OPERATIONS (SF_DEFINE_SPAN)

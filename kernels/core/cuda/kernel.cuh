/* What every .cu file starts with. */
#pragma once

#include "core/inline.h"

/* Opens a kernel that takes one struct, `args`, and has at most `threads` threads in a block.
 * Asking for just one block at a time leaves it enough registers to need no stack.
 * The simulated driver of the tests brings its own definition. */
#ifndef SF_KERNEL
#define SF_KERNEL(name, Arguments, threads) \
  extern "C" __global__ void __launch_bounds__ (threads, 1) name (const Arguments args)
#endif

#define SF_WHOLE_WARP 0xffffffffu

/* Every lane of a whole warp gets the result. From sm_80 on, it is one instruction. */
SF_INLINE int
sf_sum_in_warp (int value)
{
#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 800
  value = __reduce_add_sync (SF_WHOLE_WARP, value);
#else
  for (int distance = 16; distance > 0; distance /= 2)
    value += __shfl_xor_sync (SF_WHOLE_WARP, value, distance);
#endif

  return value;
}

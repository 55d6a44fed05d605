// Lets the host's C++ compiler build a .cu file. Included before it, by a compiler flag.
#pragma once

#include <cmath>
#include <cstdint>
#include <cstring>

#include "simulator.hpp"

#define __CUDACC__
#define __device__
#define __forceinline__ inline __attribute__ ((always_inline, unused))

// One block runs at a time, so statics will do. The race checker finds them by their section;
// AddressSanitizer guards them only outside one.
#ifdef __SANITIZE_THREAD__
#define __shared__ static __attribute__ ((section ("sim_shared")))
#else
#define __shared__ static
#endif

#define SF_KERNEL(name, Arguments, threads)                                        \
  static void name (const Arguments args);                                         \
  static const bool name##_is_known = sim::add_kernel (                            \
    { #name, sizeof (Arguments), threads,                                          \
      [] (const void *args) { name (*static_cast<const Arguments *> (args)); } }); \
  static void name (const Arguments args)

#define threadIdx (sim::place.thread)
#define blockIdx (sim::place.block)
#define blockDim (sim::place.block_shape)
#define gridDim (sim::place.grid_shape)

#define __ldg(address) (*(address))

#define __syncthreads() sim::meet_block (__LINE__)
#define __syncwarp() sim::meet_warp (__LINE__, 0, sim::lane ())

namespace sim
{
static inline unsigned
lane ()
{
  return clock.thread % 32;
}

// A lane whose source lies beyond the warp keeps its own value.
template <typename Value>
static Value
shuffle (int line, unsigned mask, Value value, unsigned source)
{
  uint64_t bits = 0;

  if (mask != UINT32_MAX)
    refuse ("a shuffle of less than a whole warp");

  memcpy (&bits, &value, sizeof value);
  bits = meet_warp (line, bits, source < 32 ? source : lane ());
  memcpy (&value, &bits, sizeof value);

  return value;
}
}

#define __shfl_xor_sync(mask, value, by) sim::shuffle (__LINE__, mask, value, sim::lane () ^ (by))
#define __shfl_up_sync(mask, value, by) sim::shuffle (__LINE__, mask, value, sim::lane () - (by))
#define __shfl_down_sync(mask, value, by) sim::shuffle (__LINE__, mask, value, sim::lane () + (by))

__attribute__ ((no_sanitize ("thread", "address", "undefined"))) static inline unsigned
__vsadu4 (unsigned a, unsigned b)
{
  unsigned sum = 0;

  for (; a || b; a >>= 8, b >>= 8)
    sum += __builtin_abs (int (a & 0xff) - int (b & 0xff));

  return sum;
}

// Fibers take turns, so this is atomic. The race checker must not take it for a plain write.
__attribute__ ((no_sanitize ("thread"))) static inline void
atomicAdd (unsigned *sum, unsigned value)
{
  *sum += value;
}

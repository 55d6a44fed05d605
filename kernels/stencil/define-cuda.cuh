/* Maps bodies to the GPU. A block has one tile of the grid, and a thread one pixel of it. For a
 * stencil, the block first stages its tile and the halo around it in shared memory, which is the
 * only place where borders are looked at.
 *
 *     +------------------+
 *     | halo             |
 *     |   +----------+   |
 *     |   |   tile   |   |
 *     |   +----------+   |
 *     +------------------+
 */
#pragma once

#include "core/cuda/kernel.cuh"
#include "stencil/grid.h"

struct SfCorner
{
  int x;
  int y;
};

/* Of this block's tile; see sf_grid_tiles(). */
SF_INLINE SfCorner
sf_tile_corner (const SfGrid &grid, int tile_width, int tile_height)
{
  const int across = sf_divide_up (grid.width, tile_width);

  return { (int) blockIdx.x % across * tile_width, (int) blockIdx.x / across * tile_height };
}

/* The whole block copies a rectangle of the grid's input, which may reach past its borders. */
template <typename Element>
SF_INLINE void
sf_stage (const SfGrid &grid, Element *tile, int left, int top, int width, int height)
{
  for (int y = threadIdx.y; y < height; y += blockDim.y)
    for (int x = threadIdx.x; x < width; x += blockDim.x)
      tile[y * width + x] = SF_BORDER_READ (Element, &grid, left + x, top + y);

  __syncthreads ();
}

#define SF_DEFINE_CUDA_POINT(name, Args)                                                         \
  SF_KERNEL (name##_kernel, Args, SF_BLOCK_THREADS)                                              \
  {                                                                                              \
    const SfCorner corner = sf_tile_corner (args.grid, SF_BLOCK_WIDTH (0), SF_BLOCK_HEIGHT (0)); \
    const int x = corner.x + threadIdx.x;                                                        \
    const int y = corner.y + threadIdx.y;                                                        \
                                                                                                 \
    if (x < args.grid.width && y < args.grid.height)                                             \
      name (&args, x, y);                                                                        \
  }

#define SF_DEFINE_CUDA_SPAN(name, Args)                  \
  SF_KERNEL (name##_kernel, Args, SF_BLOCK_THREADS)      \
  {                                                      \
    const int y = blockIdx.x * blockDim.y + threadIdx.y; \
                                                         \
    if (y < ((const SfGrid *) &args)->height)            \
      name (&args, threadIdx.x, y);                      \
  }

#define SF_DEFINE_CUDA_STENCIL(name, Args, Element, radius_x, radius_y)                           \
  SF_KERNEL (name##_kernel, Args, SF_BLOCK_THREADS)                                               \
  {                                                                                               \
    constexpr int pitch = SF_BLOCK_WIDTH (radius_y) + 2 * (radius_x);                             \
    constexpr int rows = SF_BLOCK_HEIGHT (radius_y) + 2 * (radius_y);                             \
    __shared__ Element tile[rows * pitch];                                                        \
                                                                                                  \
    const SfCorner corner =                                                                       \
      sf_tile_corner (args.grid, SF_BLOCK_WIDTH (radius_y), SF_BLOCK_HEIGHT (radius_y));          \
    const int x = corner.x + threadIdx.x;                                                         \
    const int y = corner.y + threadIdx.y;                                                         \
    const Element *center = &tile[(threadIdx.y + (radius_y)) * pitch + threadIdx.x + (radius_x)]; \
                                                                                                  \
    sf_stage (args.grid, tile, corner.x - (radius_x), corner.y - (radius_y), pitch, rows);        \
    if (x < args.grid.width && y < args.grid.height)                                              \
      name (&args, sf_window (center, pitch), x, y);                                              \
  }

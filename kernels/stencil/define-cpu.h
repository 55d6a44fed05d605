/* Maps bodies to the CPU: vectorised rows, which workspace.c shares among threads in strips.
 *
 * A folder lists its operations once, as
 *
 *     #define LIST(POINT, STENCIL) \
 *       POINT (name, Args) \
 *       STENCIL (name, Args, Element, radius in x, radius in y)
 *
 * and expands that list in three files of a few lines: one for portable C, one for AVX2 or NEON,
 * and one for CUDA (see define-cuda.cuh).
 */
#pragma once

#include "stencil/workspace.h"

#define SF_POINT_ROW(function, name, Args)    \
  void function (const void *opaque, int y)   \
  {                                           \
    const Args args = *(const Args *) opaque; \
                                              \
    SF_VECTORIZE                              \
    for (int x = 0; x < args.grid.width; x++) \
      name (&args, x, y);                     \
  }

#define SF_SPAN_ROW(function, name, Args)   \
  void function (const void *opaque, int y) \
  {                                         \
    SF_VECTORIZE                            \
    for (int x = 0; x < SF_SPAN_WIDTH; x++) \
      name ((const Args *) opaque, x, y);   \
  }

#define SF_PATCH_WIDTH 64

/* The interior is read in place, without a check. Near a border the pixels are first copied, under
 * the border's rule, to a patch. */
#define SF_STENCIL_ROW(function, name, Args, Element, radius_x, radius_y)                    \
  void function (const void *opaque, int y)                                                  \
  {                                                                                          \
    const Args args = *(const Args *) opaque;                                                \
    const Element *input = args.grid.input;                                                  \
    const int width = args.grid.width;                                                       \
    const bool inner_row = y >= (radius_y) && y < args.grid.height - (radius_y);             \
    const int patch_pitch = SF_PATCH_WIDTH + 2 * (radius_x);                                 \
    Element patch[(2 * (radius_y) + 1) * (SF_PATCH_WIDTH + 2 * (radius_x))];                 \
                                                                                             \
    for (int begin = 0, end; begin < width; begin = end)                                     \
      {                                                                                      \
        const size_t index = sf_grid_index (&args.grid, begin, y);                           \
        const bool inner = inner_row && begin >= (radius_x) && begin < width - (radius_x);   \
        const Element *first = inner ? input + index                                         \
                                     : patch + (radius_y) * patch_pitch + (radius_x);        \
        const ptrdiff_t pitch = inner ? width : patch_pitch;                                 \
                                                                                             \
        end = inner ? width - (radius_x)                                                     \
                    : sf_min (begin + (inner_row ? (radius_x) : SF_PATCH_WIDTH), width);     \
                                                                                             \
        for (int row = 0; !inner && row <= 2 * (radius_y); row++)                            \
          for (int column = 0; column < end - begin + 2 * (radius_x); column++)              \
            patch[row * patch_pitch + column] = SF_BORDER_READ (Element, &args.grid,         \
                                                                begin + column - (radius_x), \
                                                                y + row - (radius_y));       \
                                                                                             \
        SF_VECTORIZE                                                                         \
        for (int x = 0; x < end - begin; x++)                                                \
          name (&args, sf_window (first + x, pitch), begin + x, y);                          \
      }                                                                                      \
  }

#define SF_DEFINE_SIMD_POINT(name, ...) SF_POINT_ROW (name##_simd, name, __VA_ARGS__)
#define SF_DEFINE_SIMD_SPAN(name, ...) SF_SPAN_ROW (name##_simd, name, __VA_ARGS__)
#define SF_DEFINE_SIMD_STENCIL(name, ...) SF_STENCIL_ROW (name##_simd, name, __VA_ARGS__)

#ifdef HAVE_SIMD
#define SF_SIMD_ROW(name) name##_simd
#else
#define SF_SIMD_ROW(name) NULL
#endif

/* The file that uses these has an SfCudaModule named `module`. */
#define SF_DEFINE_OPERATION(name, Args, block_width)                                      \
  void name##_simd (const void *args, int y);                                             \
  const SfOperation name##_operation = {                                                  \
    #name "_kernel",    sizeof (Args), name##_portable,                                   \
    SF_SIMD_ROW (name), &module,       { block_width, SF_BLOCK_THREADS / (block_width) }, \
  };

#define SF_DEFINE_POINT(name, Args)                 \
  static SF_POINT_ROW (name##_portable, name, Args) \
    SF_DEFINE_OPERATION (name, Args, SF_BLOCK_WIDTH (0))

#define SF_DEFINE_SPAN(name, Args) \
  static SF_SPAN_ROW (name##_portable, name, Args) SF_DEFINE_OPERATION (name, Args, SF_SPAN_WIDTH)

#define SF_DEFINE_STENCIL(name, Args, Element, radius_x, radius_y)                 \
  static SF_STENCIL_ROW (name##_portable, name, Args, Element, radius_x, radius_y) \
    SF_DEFINE_OPERATION (name, Args, SF_BLOCK_WIDTH (radius_y))

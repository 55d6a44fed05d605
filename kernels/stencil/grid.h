/* What the body of an operation sees. Shared by C and CUDA.
 *
 * An operation is a body that runs once for each pixel of a grid, in any order, and writes only its
 * own pixel's results. Its arguments are one struct whose first member is the SfGrid `grid`.
 *
 *   point     void NAME (const Args *args, int x, int y)
 *   stencil   void NAME (const Args *args, SfWindow window, int x, int y)
 *   span      as a point, on a grid that is SF_SPAN_WIDTH wide: a list of short pieces of rows
 *
 * A stencil reads the grid's input through a window on its footprint, and knows nothing of
 * borders. Other planes that no body writes, it may read anywhere. Bodies avoid branches and
 * conditional loads, so that the compiler can vectorise them.
 */
#pragma once

#include "core/inline.h"

typedef enum
{
  SF_BORDER_CLAMP, /* a a | a b c */
  SF_BORDER_WRAP,  /* b c | a b c */
} SfBorder;

typedef struct
{
  int width;
  int height;

  /* For stencils alone. */
  const void *input;
  SfBorder border_x;
  SfBorder border_y;
} SfGrid;

typedef struct
{
  const void *center;
  ptrdiff_t pitch; /* elements from a pixel to the one below it */
  ptrdiff_t step;  /* and to the one on its right */
} SfWindow;

SF_INLINE SfWindow
sf_window (const void *center, ptrdiff_t pitch)
{
  const SfWindow window = { center, pitch, 1 };

  return window;
}

#define SF_AT(Element, window, dx, dy) \
  (((const Element *) (window).center)[(dy) * (window).pitch + (dx) * (window).step])

SF_INLINE size_t
sf_grid_index (const SfGrid *grid, int x, int y)
{
  return (size_t) y * grid->width + x;
}

SF_INLINE size_t
sf_grid_area (const SfGrid *grid)
{
  return (size_t) grid->width * grid->height;
}

/* Whether the grid has a pixel there, or wraps. */
SF_INLINE bool
sf_grid_reaches (const SfGrid *grid, int x, int y)
{
  return (grid->border_x == SF_BORDER_WRAP || (x >= 0 && x < grid->width))
         && (grid->border_y == SF_BORDER_WRAP || (y >= 0 && y < grid->height));
}

/* The position within the grid that stands in for any other. */
SF_INLINE int
sf_border_position (int position, int size, SfBorder border)
{
  if (position >= 0 && position < size)
    return position;

  return border == SF_BORDER_CLAMP ? sf_clamp (position, 0, size - 1)
                                   : (position % size + size) % size;
}

SF_INLINE size_t
sf_border_index (const SfGrid *grid, int x, int y)
{
  return sf_grid_index (grid, sf_border_position (x, grid->width, grid->border_x),
                        sf_border_position (y, grid->height, grid->border_y));
}

/* The grid's input at any position. */
#define SF_BORDER_READ(Element, grid, x, y) \
  (((const Element *) (grid)->input)[sf_border_index (grid, x, y)])

#define SF_SPAN_WIDTH 16

/* A block of the GPU has 256 threads. The taller a footprint, the taller the block, to keep the
 * halo a small share of the tile. */
#define SF_BLOCK_THREADS 256
#define SF_BLOCK_HEIGHT(radius_y) ((radius_y) == 0 ? 2 : (radius_y) <= 2 ? 8 : 16)
#define SF_BLOCK_WIDTH(radius_y) (SF_BLOCK_THREADS / SF_BLOCK_HEIGHT (radius_y))

/* The pixels in and around the unknown part of a matte, packed so that the work on them grows with
 * the edge and not with the area. Shared by C and CUDA.
 *
 * A row of the picture is cut into spans, and those within two pixels of an unknown one are kept,
 * in the order of reading. What is left or right of a pixel is thus beside it in memory too, and
 * only the rows above and below are looked up, once for each span. An operation's grid has a row
 * for each span. At the fringe, where a neighbour is not kept, some other pixel stands in for it:
 * no unknown pixel's result depends on that.
 */
#pragma once

#include "core/rgba.h"
#include "stencil/grid.h"

enum
{
  SF_SPAN_REACH = 2,
  SF_MATTE_MAX_LEVELS = 8,
};

typedef struct
{
  int left;
  int top;
  int rows[2 * SF_SPAN_REACH + 1]; /* the first pixels of the spans above, of this, and below */
  int parent;                      /* the pixel that covers its first, in the next coarser level */
} SfSpan;

/* One level of a pyramid. Every operation's arguments begin with it. */
typedef struct
{
  SfGrid grid;
  int width; /* of the picture at this level */
  int height;
  int shift; /* how often that was halved */
  const SfSpan *spans;
  const uint32_t *pixels; /* 8-bit RGB, and the trimap's byte */
} SfMatteLevel;

/* A colour in linear light. */
typedef struct
{
  float channels[3];
} SfLight;

SF_INLINE bool
sf_trimap_is_unknown (int value)
{
  return (unsigned) (value - 1) < 254;
}

SF_INLINE bool
sf_matte_is_unknown (uint32_t pixel)
{
  return sf_trimap_is_unknown (sf_channel (pixel, 3));
}

/* The trimap's byte, from 0 to 1. */
SF_INLINE float
sf_matte_given (uint32_t pixel)
{
  return (float) sf_channel (pixel, 3) / 255;
}

/* Noise is about even in stored values, so in light its variance grows with the light, plus this.
 */
#define SF_DARKEST_LIGHT 0.008f

/* Hair and background mix in linear light. A square is near enough to the usual curves. */
SF_INLINE SfLight
sf_light_of (uint32_t pixel)
{
  SfLight light;

  SF_UNROLL
  for (int c = 0; c < 3; c++)
    light.channels[c] = sf_square ((float) sf_channel (pixel, c) * (1.0f / 255));

  return light;
}

/* The opposite, with 0 in the fourth byte. */
SF_INLINE uint32_t
sf_light_to_pixel (SfLight light)
{
  uint32_t pixel = 0;

  SF_UNROLL
  for (int c = 0; c < 3; c++)
    pixel |= (uint32_t) (int) (255 * sqrtf (sf_clamp_float (light.channels[c], 0, 1)) + 0.5f)
             << 8 * c;

  return pixel;
}

/* The index of a neighbour of a span's pixel. */
SF_INLINE ptrdiff_t
sf_span_index (const SfMatteLevel *level, int x, int span, int dx, int dy)
{
  return (ptrdiff_t) level->spans[span].rows[SF_SPAN_REACH + dy] + x + dx;
}

/* Whether that neighbour is at least `margin` pixels inside the picture. */
SF_INLINE bool
sf_span_is_inside (const SfMatteLevel *level, int x, int span, int dx, int dy, int margin)
{
  const int column = level->spans[span].left + x + dx;
  const int row = level->spans[span].top + dy;

  return (column >= margin) & (column < level->width - margin) & (row >= margin)
         & (row < level->height - margin);
}

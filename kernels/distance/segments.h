/* Finds the piece of the edge that runs through a pixel. Shared by C and CUDA.
 *
 * The piece is straight: a normal, and a distance from the pixel's centre. Where the art is crisp,
 * a pixel's value is the area that the shape covers, and that fixes the distance exactly. Where it
 * is soft, or has no anti-aliasing, the edge lies where the threshold is crossed between two
 * pixels.
 */
#pragma once

#include "stencil/filters.h"

/* A segment is four bytes: x and y of both ends, from 0 to SF_SEGMENT_UNIT across the pixel. */
#define SF_SEGMENT_MIDDLE 127
#define SF_SEGMENT_UNIT (2 * SF_SEGMENT_MIDDLE)
#define SF_NO_SEGMENT UINT32_MAX

/* A mere point would have no direction, and its neighbours end there anyway. */
#define SF_SHORTEST_SEGMENT 0.04f

/* Within this of 0 or 1, a pixel counts as empty or full. That hides speckles. */
#define SF_SPECKLE 0.01f
#define SF_SPECKLE_STEPS 656 /* the first 16-bit value above that */

#define SF_SEGMENT_RADIUS 2 /* of the window */

typedef struct
{
  SfGrid grid; /* of 16-bit coverage */
  uint32_t *segments;
  int threshold;    /* the first coverage that is inside */
  bool trusts_area; /* of a partial pixel. Otherwise only crossings of the threshold count. */
} SfSegmentArgs;

typedef struct
{
  SfVector normal; /* a unit vector that points inside */
  float depth;     /* how far inside the pixel's centre is */
} SfLine;

/* `axis` is 0 for x, 1 for y. */
SF_INLINE int
sf_segment_start (uint32_t segment, int axis)
{
  return (int) (segment >> 8 * axis & 0xff);
}

/* From its start to its end. SF_NO_SEGMENT has no length. */
SF_INLINE int
sf_segment_run (uint32_t segment, int axis)
{
  return sf_segment_start (segment >> 16, axis) - sf_segment_start (segment, axis);
}

SF_INLINE float
sf_coverage_at (SfWindow window, int dx, int dy)
{
  return (float) SF_AT (uint16_t, window, dx, dy) * (1.0f / UINT16_MAX);
}

/* The coverage, or with `sign` -1 what it leaves free. */
SF_INLINE float
sf_ink_at (SfWindow window, int dx, int dy, float sign)
{
  return sign > 0 ? sf_coverage_at (window, dx, dy) : 1 - sf_coverage_at (window, dx, dy);
}

/* 0 for an empty or a full pixel, 0.5 for one half covered. */
SF_INLINE float
sf_partiality (float coverage)
{
  return sf_min_float (coverage, 1 - coverage);
}

/* Whether the pixel is part of a stroke, or with `sign` -1 of a gap, that is a pixel or so wide
 * along (dx, dy). It may straddle two pixels, and reach the threshold in neither. */
SF_INLINE int
sf_is_thin (SfWindow window, int dx, int dy, float sign)
{
  float ink[5];

  SF_UNROLL
  for (int i = 0; i < 5; i++)
    ink[i] = sf_ink_at (window, (i - 2) * dx, (i - 2) * dy, sign);

  return (sf_max_float (sf_min_float (ink[0], ink[1]), sf_min_float (ink[3], ink[4])) < SF_SPECKLE)
         & (ink[1] + ink[2] + ink[3] > 0.9f);
}

SF_INLINE int
sf_is_crisp (SfWindow window)
{
  float low = 1;
  float high = 0;

  SF_UNROLL
  for (int i = 0; i < 9; i++)
    {
      low = sf_min_float (low, sf_coverage_at (window, i % 3 - 1, i / 3 - 1));
      high = sf_max_float (high, sf_coverage_at (window, i % 3 - 1, i / 3 - 1));
    }

  return (high - low > 1 - 2 * SF_SPECKLE) | sf_is_thin (window, 1, 0, 1)
         | sf_is_thin (window, 0, 1, 1) | sf_is_thin (window, 1, 0, -1)
         | sf_is_thin (window, 0, 1, -1);
}

/* For an edge that (dx, dy) crosses: a sum of five pixels gives its height in a line, and three
 * lines give its slope. A line that does not run from empty to full is past a corner, or holds a
 * second edge, and does not count. */
SF_INLINE float
sf_slope_from_sums (SfWindow window, int dx, int dy, float fallback)
{
  float heights[3];
  float weights[3];

  SF_UNROLL
  for (int line = 0; line < 3; line++)
    {
      const int x = (line - 1) * dy;
      const int y = (line - 1) * dx;
      const float first = sf_coverage_at (window, x - 2 * dx, y - 2 * dy);
      const float last = sf_coverage_at (window, x + 2 * dx, y + 2 * dy);

      heights[line] = first + sf_coverage_at (window, x - dx, y - dy)
                      + sf_coverage_at (window, x, y) + sf_coverage_at (window, x + dx, y + dy)
                      + last;
      weights[line] = fabsf (last - first) > 0.97f ? 1.0f : 0.0f;
    }

  const float sides = weights[1] * (weights[0] + weights[2]);
  const float rise = weights[0] * (heights[1] - heights[0])
                     + weights[2] * (heights[2] - heights[1]);

  return sides > 0 ? rise * (1.5f - 0.5f * sides) : fallback;
}

SF_INLINE SfVector
sf_edge_normal (SfWindow window)
{
  /* The tiny extra gives a direction even to the middle of a thin line. */
  const float x = SF_SLOPE (uint16_t, window, 1, 0) + 0.01f;
  const float y = SF_SLOPE (uint16_t, window, 0, 1);
  const int upright = fabsf (x) >= fabsf (y);
  const float major = upright ? x : y;
  const float slope = (upright ? y : x) / fabsf (major);
  const float upright_slope = sf_slope_from_sums (window, 1, 0, slope);
  const float level_slope = sf_slope_from_sums (window, 0, 1, slope);
  const float minor = upright ? upright_slope : level_slope;
  const float scale = 1 / sqrtf (1 + minor * minor);
  const float along = major < 0 ? -scale : scale;
  const SfVector normal = { upright ? along : minor * scale, upright ? minor * scale : along };

  return normal;
}

/* The line that cuts off the covered area: a triangle at a corner, else a trapezium. */
SF_INLINE float
sf_depth_from_area (float coverage, SfVector normal)
{
  const float major = sf_max_float (fabsf (normal.x), fabsf (normal.y));
  const float minor = sf_min_float (fabsf (normal.x), fabsf (normal.y));
  const float area = sf_partiality (coverage);
  const float triangle = (major + minor) / 2 - sqrtf (fabsf (2 * major * minor * area));
  const float depth = 2 * major * area < minor ? triangle : (0.5f - area) * major;

  return coverage < 0.5f ? -depth : depth;
}

/* The line through the nearest crossing of the threshold on the way to a neighbour; one far off if
 * there is none. Neighbours that are more partial than the limit are left out, as they get a line
 * of their own. */
SF_INLINE SfLine
sf_line_from_crossing (SfWindow window, float threshold, SfVector normal, float partiality_limit)
{
  const float own = sf_coverage_at (window, 0, 0);
  const float sign = own > threshold ? 1.0f : -1.0f;
  float nearest = 4;
  SfVector inwards = { 1, 0 };

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    {
      const int dx = (i == 0) - (i == 1);
      const int dy = (i == 2) - (i == 3);
      const float other = sf_coverage_at (window, dx, dy);
      const float way = (own - threshold) / sf_max_float (sign * (own - other), 1e-9f) * sign;
      const int nearer = (way <= 1) & (way < nearest) & (sf_partiality (other) < partiality_limit);

      nearest = nearer ? way : nearest;
      inwards.x = nearer ? -sign * (float) dx : inwards.x;
      inwards.y = nearer ? -sign * (float) dy : inwards.y;
    }

  /* On a ridge the gradient says little; then the edge runs square to the crossing. */
  const float agreement = sf_dot (normal, inwards);
  const int trusted = agreement > 0.5f;
  const SfLine line = { { trusted ? normal.x : inwards.x, trusted ? normal.y : inwards.y },
                        sign * nearest * (trusted ? agreement : 1) };

  return line;
}

SF_INLINE uint32_t
sf_segment_byte (float position)
{
  return (uint32_t) (int) ((sf_clamp_float (position, -0.5f, 0.5f) + 0.5f) * SF_SEGMENT_UNIT
                           + 0.5f);
}

/* The part of a line within the pixel; one on the pixel's very border counts. */
SF_INLINE uint32_t
sf_clip_line (SfLine line)
{
  const int upright = fabsf (line.normal.x) >= fabsf (line.normal.y);
  const float major = upright ? line.normal.x : line.normal.y;
  const float middle = -line.depth / major;
  const float raw_slope = -(upright ? line.normal.y : line.normal.x) / major;
  const float slope = fabsf (raw_slope) < 1e-4f ? 1e-4f : raw_slope;
  const float a = (-0.502f - middle) / slope;
  const float b = (0.502f - middle) / slope;
  const float from = sf_max_float (sf_min_float (a, b), -0.5f);
  const float to = sf_min_float (sf_max_float (a, b), 0.5f);
  const uint32_t along = sf_segment_byte (from) | sf_segment_byte (to) << 16;
  const uint32_t across = sf_segment_byte (middle + slope * from)
                          | sf_segment_byte (middle + slope * to) << 16;
  const uint32_t segment = upright ? across | along << 8 : along | across << 8;

  return to - from > SF_SHORTEST_SEGMENT ? segment : SF_NO_SEGMENT;
}

SF_INLINE uint32_t
sf_segment_in (const SfSegmentArgs *args, SfWindow window)
{
  const float threshold = ((float) args->threshold - 0.5f) / UINT16_MAX;
  const float least_partiality = args->trusts_area ? SF_SPECKLE : 1;
  const float coverage = sf_coverage_at (window, 0, 0);
  const int partial = sf_partiality (coverage) >= least_partiality;
  const int by_area = partial & sf_is_crisp (window);
  const SfVector normal = sf_edge_normal (window);
  const float depth = sf_depth_from_area (coverage, normal);
  const SfLine crossing =
    sf_line_from_crossing (window, threshold, normal, partial ? 1 : least_partiality);
  const SfLine line = { { by_area ? normal.x : crossing.normal.x,
                          by_area ? normal.y : crossing.normal.y },
                        by_area ? depth : crossing.depth };

  return sf_clip_line (line);
}

SF_INLINE bool
sf_is_partial (const SfSegmentArgs *args, uint16_t coverage)
{
  const uint16_t partial_values = args->trusts_area ? UINT16_MAX + 1 - 2 * SF_SPECKLE_STEPS : 0;

  return (uint16_t) (coverage - SF_SPECKLE_STEPS) < partial_values;
}

/* A partial pixel, or one with a neighbour across the threshold that is not partial either. No
 * other gets a segment, and this is far cheaper to tell. */
SF_INLINE bool
sf_may_hold_segment (const SfSegmentArgs *args, SfWindow window)
{
  const uint16_t threshold = (uint16_t) args->threshold;
  const uint16_t own = SF_AT (uint16_t, window, 0, 0);
  bool may = sf_is_partial (args, own);

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    {
      const uint16_t other = SF_AT (uint16_t, window, (i == 0) - (i == 1), (i == 2) - (i == 3));

      may |= ((other >= threshold) != (own >= threshold)) & !sf_is_partial (args, other);
    }

  return may;
}

SF_INLINE void
sf_find_segment (const SfSegmentArgs *args, SfWindow window, int x, int y)
{
  args->segments[sf_grid_index (&args->grid, x, y)] =
    sf_may_hold_segment (args, window) ? sf_segment_in (args, window) : SF_NO_SEGMENT;
}

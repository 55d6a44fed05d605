/* A line that runs through a hole, straight or on a circle. Shared by C and CUDA.
 *
 * A place is given by how far along the line it lies from the middle, and how far across. The
 * search wants a source to lie as far across as its target, which keeps the line straight.
 * Coordinates are a level's, and a pixel's centre is at 0.5.
 */
#pragma once

#include "core/coord.h"
#include "core/vector.h"

enum
{
  SF_MOST_LINES = 24,
  SF_LINE_SLACK = 4, /* how far beyond its hidden part a line still counts */
};

typedef struct
{
  SfVector middle;
  SfVector normal;
  float bend; /* the curvature, towards the normal */

  float hidden;    /* it is to be drawn this far along, both ways */
  float seen_from; /* between these, it shows wherever the picture does */
  float seen_to;
  float breadth; /* of the strip to either side that must be exact */
} SfFillLine;

typedef struct
{
  int count;
  SfFillLine lines[SF_MOST_LINES];
} SfFillLines;

SF_INLINE SfVector
sf_line_tangent (const SfFillLine *line)
{
  const SfVector tangent = { line->normal.y, -line->normal.x };

  return tangent;
}

SF_INLINE float
sf_line_along (const SfFillLine *line, SfVector point)
{
  return sf_dot (sf_step (point, -1, line->middle), sf_line_tangent (line));
}

/* Exact on the line, and close enough near it. */
SF_INLINE float
sf_line_across (const SfFillLine *line, SfVector point)
{
  const SfVector step = sf_step (point, -1, line->middle);

  return sf_dot (step, line->normal) - 0.5f * line->bend * sf_dot (step, step);
}

/* The direction in which `across` grows at a point. */
SF_INLINE SfVector
sf_line_normal_at (const SfFillLine *line, SfVector point)
{
  return sf_step (line->normal, -line->bend, sf_step (point, -1, line->middle));
}

SF_INLINE SfVector
sf_line_point (const SfFillLine *line, float along, float across)
{
  const float sine = line->bend * along;
  const float rise = sine * along / (1 + sqrtf (sf_max_float (1 - sine * sine, 0)));
  const SfVector point =
    sf_step (sf_step (line->middle, along, sf_line_tangent (line)), rise, line->normal);

  return sf_step (point, across, sf_line_normal_at (line, point));
}

SF_INLINE bool
sf_line_is_seen (const SfFillLine *line, float along)
{
  return along >= line->seen_from && along <= line->seen_to;
}

SF_INLINE SfFillLine
sf_line_scale (SfFillLine line, float factor)
{
  line.middle.x *= factor;
  line.middle.y *= factor;
  line.bend /= factor;
  line.hidden *= factor;
  line.seen_from *= factor;
  line.seen_to *= factor;
  line.breadth *= factor;

  return line;
}

/* The top left corner of a pixel, which is the centre of the patch that it names. */
SF_INLINE SfVector
sf_corner_of (SfCoord pixel)
{
  const SfVector corner = { (float) pixel.x, (float) pixel.y };

  return corner;
}

SF_INLINE SfVector
sf_center_of (SfCoord pixel)
{
  const SfVector center = { (float) pixel.x + 0.5f, (float) pixel.y + 0.5f };

  return center;
}

SF_INLINE SfCoord
sf_nearest_corner (SfVector point)
{
  return sf_coord ((int) floorf (point.x + 0.5f), (int) floorf (point.y + 0.5f));
}

SF_INLINE SfCoord
sf_pixel_under (SfVector point)
{
  return sf_coord ((int) floorf (point.x), (int) floorf (point.y));
}

/* The nearest line, other than `except`, whose hidden part passes a point; or NULL. */
SF_INLINE const SfFillLine *
sf_nearest_line (const SfFillLines *lines, SfVector point, const SfFillLine *except)
{
  const SfFillLine *nearest = NULL;
  float least = INFINITY;

  for (const SfFillLine *line = lines->lines; line < lines->lines + lines->count; line++)
    {
      const float distance = fabsf (sf_line_across (line, point));

      if (distance < least && line != except
          && fabsf (sf_line_along (line, point)) < line->hidden + SF_LINE_SLACK
          && sf_dot (sf_line_normal_at (line, point), line->normal) > 0)
        {
          nearest = line;
          least = distance;
        }
    }

  return nearest;
}

/* Bars come as a pair, about equally deep, and the picture starts along all of their inner edges.
 * That tells them from a night sky, and from the ground around a product on black.
 */
#include "reframe/bars.h"

/* In 8-bit levels. Video's black is 16, and JPEG rings beside an edge. */
enum
{
  BRIGHTEST_BAR = 20, /* for the mean of a line */
  BRIGHTEST_RINGING = 64,
  DARKEST_PICTURE = 28,
  SAMPLES = 512, /* of a line, at most */
  SOFTNESS = 2,  /* lines over which a scaled bar fades into the picture */
};

static const double THINNEST = 0.015; /* as a share of the side */
static const double UNEVENNESS = 0.25;
static const double LEAST_LIT = 0.4; /* the share of the picture's first line that is not black */

typedef struct
{
  bool is_black;
  double lit; /* the share of it that is not */
} Line;

static Line
measure_line (const SfPlane *guide, SfAxis axis, int position)
{
  const int length = sf_plane_side (guide, sf_other_axis (axis));
  const int count = sf_min (length, SAMPLES);
  int sum = 0;
  int brightest = 0;
  int lit = 0;

  for (int i = 0; i < count; i++)
    {
      const uint8_t *pixel = sf_plane_line_pixel (guide, axis, i * length / count, position);
      const int level = pixel[3] < 255 ? 255 : sf_max (pixel[0], sf_max (pixel[1], pixel[2]));

      sum += level;
      brightest = sf_max (brightest, level);
      lit += level >= DARKEST_PICTURE;
    }

  return (Line) { sum <= BRIGHTEST_BAR * count && brightest <= BRIGHTEST_RINGING,
                  (double) lit / count };
}

/* How many lines from one end are a bar; 0 if they are none. */
static int
depth_of_bar (const SfPlane *guide, SfAxis axis, int end)
{
  const int side = sf_plane_side (guide, axis);
  const int first = end ? side - 1 : 0;
  const int step = end ? -1 : 1;
  int depth = 0;

  while (depth + SOFTNESS < side / 2 && measure_line (guide, axis, first + step * depth).is_black)
    depth++;

  return depth >= THINNEST * side && depth + SOFTNESS < side / 2
             && measure_line (guide, axis, first + step * (depth + SOFTNESS)).lit >= LEAST_LIT
           ? depth
           : 0;
}

SfBox
sf_bars_find_picture (const SfPlane *guide)
{
  int depths[2][2];

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      const int before = depth_of_bar (guide, axis, 0);
      const int after = before > 0 ? depth_of_bar (guide, axis, 1) : 0;
      const bool is_pair = sf_abs (before - after) <= UNEVENNESS * sf_max (before, after);

      depths[axis][0] = is_pair * before;
      depths[axis][1] = is_pair * after;
    }

  /* Black on all four sides is a ground, or a frame that someone has chosen. */
  if (depths[0][0] > 0 && depths[1][0] > 0)
    return sf_plane_box (guide);

  return (SfBox) { depths[0][0], depths[1][0], guide->width - depths[0][0] - depths[0][1],
                   guide->height - depths[1][0] - depths[1][1] };
}

/* Bars come as a pair, about equally deep and flat, and the picture starts along all of their inner
 * edges. That tells them from a night sky, and from the ground around a product on black. A
 * station's logo goes with its bar, but a band with a caption is no bar.
 */
#include "reframe/bars.h"

enum
{
  BRIGHTEST_BAR = 24, /* in 8-bit levels. Video's black is 16 */
  NOISE = 3,
  SAMPLES = 512, /* of a line, at most */
  RINGING = 16,  /* lines before an edge, in which JPEG may have disturbed a bar */
  SOFTNESS = 2,  /* lines over which a scaled bar fades into the picture */
};

static const double THINNEST = 0.015; /* as a share of the side */
static const double UNEVENNESS = 0.25;

/* The shares of a line that have the bar's level: in the bar, and where the picture starts. */
static const double LEAST_IN_BAR = 0.85;
static const double MOST_IN_PICTURE = 0.6;

/* A side of the guide, whose lines are counted from the outside. */
typedef struct
{
  const SfPlane *guide;
  SfAxis axis;
  int end;
  int level; /* of its first pixel */
} Side;

typedef struct
{
  double flat; /* the share that has the side's level */
  double mean;
} Line;

static int
level_at (const Side *side, int depth, int along)
{
  const int position = side->end ? sf_plane_side (side->guide, side->axis) - 1 - depth : depth;
  const uint8_t *pixel = sf_plane_line_pixel (side->guide, side->axis, along, position);

  return pixel[3] < 255 ? 255 : sf_max (pixel[0], sf_max (pixel[1], pixel[2]));
}

static Line
measure_line (const Side *side, int depth)
{
  const int length = sf_plane_side (side->guide, sf_other_axis (side->axis));
  const int count = sf_min (length, SAMPLES);
  Line line = { 0 };

  for (int i = 0; i < count; i++)
    {
      const int level = level_at (side, depth, i * length / count);

      line.flat += (double) (sf_abs (level - side->level) <= NOISE) / count;
      line.mean += (double) level / count;
    }

  return line;
}

/* How many lines are black, up to `limit`. */
static int
black_depth (const Side *side, int limit)
{
  int depth = 0;

  while (side->level <= BRIGHTEST_BAR && depth < limit
         && measure_line (side, depth).flat >= LEAST_IN_BAR)
    depth++;

  return depth;
}

/* Where the picture starts behind so many black lines; 0 if it has no straight edge there, or if
 * the black comes back behind a line of text. */
static int
find_edge (const Side *side, int black, int limit)
{
  double steepest = 0;
  int edge = 0;

  for (int depth = black; black > 0 && depth <= sf_min (black + RINGING, limit); depth++)
    {
      const double step = measure_line (side, depth).mean - measure_line (side, depth - 1).mean;

      if (step > steepest)
        {
          steepest = step;
          edge = depth;
        }
    }

  for (int depth = edge + SOFTNESS; edge > 0 && depth < sf_min (edge + limit / 3, limit); depth++)
    if (measure_line (side, depth).flat
        > (depth == edge + SOFTNESS ? MOST_IN_PICTURE : LEAST_IN_BAR))
      return 0;

  return edge < limit - SOFTNESS ? edge : 0;
}

/* In a dark scene one edge may not show. That bar is then as deep as the other. */
static void
find_pair (const SfPlane *guide, SfAxis axis, int depths[2])
{
  const int length = sf_plane_side (guide, axis);
  int blacks[2];
  int edges[2];

  for (int end = 0; end < 2; end++)
    {
      Side side = { guide, axis, end, 0 };

      side.level = level_at (&side, 0, 0);
      blacks[end] = black_depth (&side, (length - 1) / 2);
      edges[end] = find_edge (&side, blacks[end], (length - 1) / 2);
    }

  for (int end = 0; end < 2; end++)
    depths[end] = edges[end] ? edges[end]
                             : edges[!end] * (blacks[end] + RINGING / 2 >= edges[!end]);

  if (sf_min (blacks[0], blacks[1]) == 0 || sf_min (depths[0], depths[1]) < THINNEST * length
      || sf_abs (depths[0] - depths[1]) > UNEVENNESS * sf_max (depths[0], depths[1]))
    depths[0] = depths[1] = 0;
}

SfBox
sf_bars_find_picture (const SfPlane *guide)
{
  int depths[2][2];

  find_pair (guide, SF_AXIS_WIDTH, depths[0]);
  find_pair (guide, SF_AXIS_HEIGHT, depths[1]);

  /* Black on all four sides is a ground, or a frame that someone has chosen. */
  if (depths[0][0] > 0 && depths[1][0] > 0)
    return sf_plane_box (guide);

  return (SfBox) { depths[0][0], depths[1][0], guide->width - depths[0][0] - depths[0][1],
                   guide->height - depths[1][0] - depths[1][1] };
}

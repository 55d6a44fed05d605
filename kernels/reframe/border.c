/* A side is plain if its outermost line differs from its median only by noise. The border reaches
 * inwards until a line differs by clearly more than that one. A product that was trimmed touches
 * opposite sides; those are plain too, if the corners show what lay around it. A keyline, which is
 * a thin line drawn around a photograph, is not.
 */
#include "reframe/border.h"

/* In 8-bit levels. JPEG's ringing on white stays below the first. A step of more than the second
 * shows where a flat colour meets a gradient. */
enum
{
  MAX_NOISE = 12,
  MAX_DRIFT = 2,
  RUN = 24, /* the fewest pixels over which noise averages out */
};

static const double WIDEST_MOUNT = 0.1; /* as a share of the side */
static const double TRIMMED_SHARE = 0.75;
static const double THICKEST_KEYLINE = 0.02; /* as a share of the side */

typedef struct
{
  const uint8_t *first;
  size_t step; /* in bytes */
  int length;
} Line;

static Line
line_at (const SfPlane *guide, SfAxis axis, int position)
{
  if (axis == SF_AXIS_WIDTH)
    return (Line) { sf_plane_pixel (guide, position, 0), (size_t) 4 * guide->width, guide->height };

  return (Line) { sf_plane_row (guide, position), 4, guide->width };
}

static uint8_t
median_of (Line line, int channel)
{
  int counts[256] = { 0 };
  int level = 0;

  for (int i = 0; i < line.length; i++)
    counts[line.first[i * line.step + channel]]++;

  for (int below = counts[0]; 2 * below <= line.length; below += counts[level])
    level++;

  return level;
}

static int
difference_at (Line line, int index, const uint8_t color[4])
{
  int difference = 0;

  for (int channel = 0; channel < 4; channel++)
    difference =
      sf_max (difference, sf_abs (line.first[index * line.step + channel] - color[channel]));

  return difference;
}

static int
noise_of (Line line, const uint8_t color[4])
{
  int noise = 0;

  for (int i = 0; i < line.length; i++)
    noise = sf_max (noise, difference_at (line, i, color));

  return noise;
}

static bool
drifts (Line line, const uint8_t color[4])
{
  const int run = sf_min (sf_max (line.length / 16, RUN), line.length);

  for (int start = 0; start < line.length; start += run)
    for (int channel = 0; channel < 4; channel++)
      {
        const int first = sf_min (start, line.length - run);
        int sum = 0;

        for (int i = first; i < first + run; i++)
          sum += line.first[i * line.step + channel] - color[channel];

        if (sf_abs (sum) > MAX_DRIFT * run)
          return true;
      }

  return false;
}

static double
share_within (Line line, const uint8_t color[4], int tolerance)
{
  int alike = 0;

  for (int i = 0; i < line.length; i++)
    alike += difference_at (line, i, color) <= tolerance;

  return (double) alike / line.length;
}

/* Whether the side's colour gives way to the picture just behind `depth`, along much of its length.
 */
static bool
gives_way (const SfPlane *guide, SfAxis axis, int end, int depth, const uint8_t color[4])
{
  const int side = sf_plane_side (guide, axis);
  const int inset = depth + (int) (THICKEST_KEYLINE * side);

  return share_within (line_at (guide, axis, end ? side - 1 - inset : inset), color, MAX_NOISE)
         < 0.5;
}

static bool
is_thin (const SfPlane *guide, SfAxis axis, int end, const uint8_t color[4])
{
  return color[3] > 0 && gives_way (guide, axis, end, 0, color);
}

/* If it is white, it may be all that is left of the ground around a box. */
static bool
is_keyline (const SfPlane *guide, SfAxis axis, int end, const uint8_t color[4])
{
  return is_thin (guide, axis, end, color)
         && sf_min (color[0], sf_min (color[1], color[2])) < 255 - MAX_NOISE;
}

static void
measure_side (SfPlainBorder *border, const SfPlane *guide, SfAxis axis, int end)
{
  const int side = sf_plane_side (guide, axis);
  const Line outermost = line_at (guide, axis, end ? side - 1 : 0);
  int *depth = &border->sides[axis][end].depth;
  int *typical = border->sides[axis][end].typical;
  uint8_t color[4];

  for (int channel = 0; channel < 4; channel++)
    color[channel] = median_of (outermost, channel);

  const int noise = noise_of (outermost, color);

  if (noise > MAX_NOISE || drifts (outermost, color) || is_keyline (guide, axis, end, color))
    return;

  border->sides[axis][end].is_plain = true;
  typical[axis] = end ? side - 1 : 0;
  for (int i = 1; i < outermost.length; i++)
    if (difference_at (outermost, i, color) < difference_at (outermost, typical[!axis], color))
      typical[!axis] = i;

  while (*depth < side
         && noise_of (line_at (guide, axis, end ? side - 1 - *depth : *depth), color)
              <= noise * 3 / 2 + MAX_DRIFT)
    ++*depth;
}

/* Whether the corners are transparent, or the sides nearly all of one colour. */
static bool
is_trimmed (const SfPlane *guide)
{
  const uint8_t *color = guide->pixels;

  for (int side = 0; side < 4; side++)
    {
      const Line line = line_at (guide, side / 2, side % 2 * (sf_plane_side (guide, side / 2) - 1));

      if (difference_at (line, line.length - 1, color) > MAX_DRIFT
          || (color[3] > 0 && share_within (line, color, 2 * MAX_DRIFT) < TRIMMED_SHARE)
          || is_keyline (guide, side / 2, side % 2, color))
        return false;
    }

  return true;
}

/* One side of the picture may be a white sky. */
static bool
is_mount (const SfPlainBorder *border, const SfPlane *guide)
{
  int straight = 0;

  for (int side = 0; side < 4; side++)
    {
      const SfBorderSide *own = &border->sides[side / 2][side % 2];

      if (!own->is_plain || own->depth > WIDEST_MOUNT * sf_plane_side (guide, side / 2))
        return false;

      straight += gives_way (guide, side / 2, side % 2, own->depth,
                             sf_plane_pixel (guide, own->typical[0], own->typical[1]));
    }

  return straight >= 3;
}

void
sf_border_find (SfPlainBorder *border, const SfPlane *guide, SfBox unbarred)
{
  *border = (SfPlainBorder) { 0 };
  if (unbarred.width < guide->width || unbarred.height < guide->height)
    return;

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    for (int end = 0; end < 2; end++)
      measure_side (border, guide, axis, end);

  for (int axis = 0; axis < 2; axis++)
    {
      SfBorderSide *ends = border->sides[axis];

      if (!ends[0].is_plain && !ends[1].is_plain && is_trimmed (guide))
        ends[0].is_plain = ends[1].is_plain = true;
    }

  border->is_mount = is_mount (border, guide);

  /* Around no box, a thin white side is a keyline after all. */
  for (int side = 0; side < 4 && !sf_is_on_plain_ground (border); side++)
    {
      SfBorderSide *own = &border->sides[side / 2][side % 2];

      if (own->is_plain
          && is_thin (guide, side / 2, side % 2,
                      sf_plane_pixel (guide, own->typical[0], own->typical[1])))
        *own = (SfBorderSide) { 0 };
    }
}

/* Overlapping windows of points are each fitted with a line or a circle. Every fit that stays
 * within the points' slack draws them towards itself, and the longer it is, the more it counts. So
 * a stem comes out straight along its whole length, and a tight curve keeps its shape.
 */
#include "msdf/steps.h"

enum
{
  SHORTEST_WINDOW = 6,
  LONGEST_WINDOW = 768,
};

/* A fit is straight if it bulges by less than this share of the slack. */
static const double STRAIGHT = 0.6;

/* The line or circle v = a + b u + c (u² + v²), where u + iv is measured along a chord. */
typedef struct
{
  SfComplex origin;
  SfComplex direction;
  double a;
  double b;
  double c;
} Circle;

static SfComplex
in_frame (const Circle *circle, SfComplex place)
{
  const SfComplex step = place - circle->origin;

  return sf_place_dot (circle->direction, step) + sf_place_cross (circle->direction, step) * I;
}

/* By weighted least squares. Not finite if the points do not determine one. */
static Circle
fit_circle (const SfEdgePoint *points, int count)
{
  const SfComplex chord = points[count - 1].place - points[0].place;
  Circle circle = { .origin = points[0].place + chord / 2.0, .direction = sf_place_unit (chord) };
  double total = 0;
  double u = 0, v = 0, r = 0, uu = 0, uv = 0, ur = 0, rr = 0, rv = 0;

  for (int i = 0; i < count; i++)
    {
      const SfComplex at = in_frame (&circle, points[i].place);
      const double weight = 1 / sf_square (points[i].slack);
      const double square = sf_place_dot (at, at);

      total += weight;
      u += weight * creal (at);
      v += weight * cimag (at);
      r += weight * square;
      uu += weight * creal (at) * creal (at);
      uv += weight * creal (at) * cimag (at);
      ur += weight * creal (at) * square;
      rr += weight * square * square;
      rv += weight * square * cimag (at);
    }

  uu -= u * u / total;
  uv -= u * v / total;
  ur -= u * r / total;
  rr -= r * r / total;
  rv -= r * v / total;

  circle.c = (uu * rv - ur * uv) / (uu * rr - ur * ur);
  if (fabs (circle.c) * sf_place_dot (chord, chord) / 4 < STRAIGHT * sqrt (count / total))
    circle.c = 0;

  circle.b = (uv - circle.c * ur) / uu;
  circle.a = (v - circle.b * u - circle.c * r) / total;

  return circle;
}

/* From a place near the circle onto it. */
static SfComplex
move_onto (const Circle *circle, SfComplex place)
{
  const SfComplex at = in_frame (circle, place);
  const SfComplex slope = circle->b - I + 2 * circle->c * at;
  const double excess = circle->a + circle->b * creal (at) + circle->c * sf_place_dot (at, at)
                        - cimag (at);

  return slope * circle->direction * (-excess / sf_place_dot (slope, slope));
}

/* A window's say fades towards its ends, but for those that end the run. */
static bool
fit_window (const SfEdgePoint *points, int count, bool is_first, bool is_last, SfSmoothingSum *sums)
{
  const Circle circle = fit_circle (points, count);
  SfComplex moves[LONGEST_WINDOW];

  for (int i = 0; i < count; i++)
    {
      moves[i] = move_onto (&circle, points[i].place);
      if (!(sf_place_dot (moves[i], moves[i]) <= sf_square (points[i].slack)))
        return false;
    }

  for (int i = 0; i < count; i++)
    {
      const double depth =
        sf_min (is_first ? count : 2 * i + 1, is_last ? count : 2 * (count - i) - 1);
      const double weight = depth * depth * count;

      sums[i].moves += weight * moves[i];
      sums[i].weight += weight;
    }

  return true;
}

/* Returns whether any of them fits. */
static bool
fit_windows (const SfEdgePoint *points, int count, int length, SfSmoothingSum *sums)
{
  const int steps = sf_divide_up (count - length, length / 2);
  bool fits = false;

  for (int step = 0; step <= steps; step++)
    {
      const int first = (int) ((int64_t) step * (count - length) / sf_max (steps, 1));

      fits |= fit_window (points + first, length, step == 0, step == steps, sums + first);
    }

  return fits;
}

SfStatus
sf_smooth_points (SfEdgePoint *points, int count, SfSmoothingSums *sums)
{
  if (count < 3)
    return SF_OK;

  SF_TRY (SF_RESERVE (sums, count));
  for (int i = 0; i < count; i++)
    sums->items[i] = (SfSmoothingSum) { 0, 1 };

  for (int length = SHORTEST_WINDOW; length <= LONGEST_WINDOW; length *= 2)
    if (!fit_windows (points, count, sf_min (length, count), sums->items) || length >= count)
      break;

  for (int i = 0; i < count; i++)
    points[i].place += sums->items[i].moves / sums->items[i].weight;

  return SF_OK;
}

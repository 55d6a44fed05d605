/* Two short arms of the chain are drawn on until they meet. That is a corner if the wedge covers
 * the pixels around its tip as the art does. Arms that run back side by side are tried with a
 * square cap too, since the end of a thin stroke is too short to have points of its own.
 *
 * The limits were chosen on glyphs and icons at 1 to 16 times their field's size.
 */
#include "msdf/steps.h"

/* In radians. Bilinear sampling draws a milder corner well enough. */
static const double LEAST_TURN = 0.3;
static const double LEAST_TURN_AT_CURVE = 0.9;
static const double LEAST_TURN_AT_CAP = 2.6;
static const double STRAIGHT = 0.12; /* the most that a straight arm turns at a point */

/* Arms that both bend at this share of the rate of the turn between them are one curve. */
static const double ROUND_RATE = 0.2;

/* How far a wedge's coverage may be off a pixel's. */
static const double CLOSE_MISFIT = 0.06; /* at a curve, and at a cap */
static const double MISFIT = 0.12;
static const double BLURRED_MISFIT = 0.25; /* if the ink is there, only spread out */
static const double LOST_INK = 0.2;        /* what a corner with a radius of one pixel lacks */

/* In pixels. */
static const double FARTHEST_IN_GAP = 0.7;
static const double FARTHEST_BEHIND = 0.1; /* of a tip, from the end of its arm */
static const double NARROWEST_CAP = 0.7;
static const double WIDEST_CAP = 3;

enum
{
  LONGEST_GAP = 12,   /* points; both sides of a sharp tip are too thin to be exact */
  FEWEST_POINTS = 13, /* of a ring with corners; a smaller one is taken for a dot */
  SAMPLES = 4,        /* along each side of a pixel */
};

/* What lies on the right of all its sides; or of any, if it is a notch. */
typedef struct
{
  SfArm sides[3];
  int count;
  float sign; /* -1 for a notch */
} Wedge;

typedef struct
{
  double worst;
  double excess; /* of the wedge's ink over the art's */
} Misfit;

/* `side` is -1 for the arm that arrives, and 1 for the one that leaves. */
static SfComplex
step_at (const SfChain *chain, int index, int side)
{
  return (double) side * (sf_chain_place (chain, index + side) - sf_chain_place (chain, index));
}

static SfArm
arm_at (const SfChain *chain, int index, int side)
{
  const SfComplex near = step_at (chain, index, side);
  const SfComplex far = step_at (chain, index + side, side);
  const double bend = side * sf_place_turn (near, far);

  return (SfArm) { sf_chain_place (chain, index),
                   sf_place_unit (fabs (bend) < STRAIGHT ? near + far : near), bend };
}

static double
cover_pixel (const Wedge *wedge, SfComplex center)
{
  float covers[SAMPLES * SAMPLES];
  float sum = 0;

  for (int i = 0; i < SAMPLES * SAMPLES; i++)
    covers[i] = 0.5f;

  for (const SfArm *side = wedge->sides; side < wedge->sides + wedge->count; side++)
    {
      const float depth = SAMPLES * (float) sf_place_cross (side->direction, center - side->end);
      const float across = (float) -cimag (side->direction);
      const float down = (float) creal (side->direction);

      for (int i = 0; i < SAMPLES * SAMPLES; i++)
        {
          const int x = 2 * (i % SAMPLES) - (SAMPLES - 1);
          const int y = 2 * (i / SAMPLES) - (SAMPLES - 1);

          covers[i] =
            sf_clamp_float (wedge->sign * (depth + (across * x + down * y) / 2), -0.5f, covers[i]);
        }
    }

  for (int i = 0; i < SAMPLES * SAMPLES; i++)
    sum += covers[i];

  return 0.5 + wedge->sign * sum / (SAMPLES * SAMPLES);
}

/* Over the nine pixels around a place, or until one is off by `enough`. */
static Misfit
compare (const SfInkGrid *raster, const Wedge *wedge, SfComplex place, double enough)
{
  const int center_x = (int) floor (creal (place) + 0.5);
  const int center_y = (int) floor (cimag (place) + 0.5);
  Misfit misfit = { 0, 0 };

  for (int i = 0; i < 9 && misfit.worst < enough; i++)
    {
      const int x = center_x + (i + 1) % 3 - 1;
      const int y = center_y + (i / 3 + 1) % 3 - 1;
      const double excess = cover_pixel (wedge, x + (double) y * I)
                            - (double) sf_raster_ink (raster, x, y) / UINT16_MAX;

      misfit.worst = fmax (misfit.worst, fabs (excess));
      misfit.excess += excess;
    }

  return misfit;
}

/* Whether the arms lead to the corner's tips, and not away from them. */
static bool
lies_ahead (const SfChainCorner *corner, SfArm arriving, SfArm leaving)
{
  const double ahead = sf_place_dot (corner->tip - arriving.end, arriving.direction);
  const double behind = sf_place_dot (leaving.end - corner->tip - corner->cap, leaving.direction);

  return ahead > -FARTHEST_BEHIND && behind > -FARTHEST_BEHIND && ahead + behind < 2 * LONGEST_GAP;
}

/* Whether the chain goes on bending on both sides of the gap. */
static bool
is_round (SfArm arriving, SfArm leaving, double turn)
{
  const double rate = turn / (sf_place_length (leaving.end - arriving.end) + 1);

  return fmin (arriving.bend / rate, leaving.bend / rate) > ROUND_RATE
         || fmin (fabs (arriving.bend), fabs (leaving.bend)) > 2 * STRAIGHT;
}

/* These two give the corner its tip and its misfit, if it is one. */
static bool
test_tip (const SfInkGrid *raster, SfArm arriving, SfArm leaving, SfChainCorner *corner)
{
  const double turn = sf_place_turn (arriving.direction, leaving.direction);
  const bool is_straight = fmax (fabs (arriving.bend), fabs (leaving.bend)) < STRAIGHT;
  const Wedge wedge = { { arriving, leaving }, 2, turn > 0 ? 1 : -1 };

  corner->tip = sf_arms_meet (arriving, leaving);
  if (fabs (turn) < (is_straight ? LEAST_TURN : LEAST_TURN_AT_CURVE)
      || !lies_ahead (corner, arriving, leaving) || is_round (arriving, leaving, turn))
    return false;

  const Misfit misfit =
    compare (raster, &wedge, corner->tip, is_straight ? BLURRED_MISFIT : CLOSE_MISFIT);

  corner->misfit = misfit.worst + fmin (fabs (arriving.bend), STRAIGHT) / 4
                   + fmin (fabs (leaving.bend), STRAIGHT) / 4;

  return misfit.worst < (!is_straight                      ? CLOSE_MISFIT
                         : fabs (misfit.excess) < LOST_INK ? BLURRED_MISFIT
                                                           : MISFIT);
}

/* The cap starts at `middle`, and moves to where it leaves as much ink as the art has. */
static bool
test_cap (const SfInkGrid *raster, SfArm arriving, SfArm leaving, SfComplex middle,
          SfChainCorner *corner)
{
  const SfComplex onwards = sf_place_unit (arriving.direction - leaving.direction);
  const double width = sf_place_cross (onwards, leaving.end - arriving.end);
  const float sign = width > 0 ? 1 : -1;
  Wedge wedge = { { arriving, leaving, { middle, sign * onwards * I, 0 } }, 3, sign };
  SfArm *cap = &wedge.sides[2];

  if (sf_place_dot (arriving.direction, leaving.direction) > cos (LEAST_TURN_AT_CAP)
      || fabs (width) < NARROWEST_CAP || fabs (width) > WIDEST_CAP)
    return false;

  cap->end -= onwards * (compare (raster, &wedge, middle, 1).excess / width);
  corner->tip = sf_arms_meet (arriving, *cap);
  corner->cap = sf_arms_meet (leaving, *cap) - corner->tip;
  if (!lies_ahead (corner, arriving, leaving)
      || sf_place_dot (corner->cap, cap->direction) < NARROWEST_CAP)
    return false;

  corner->misfit = compare (raster, &wedge, corner->tip + corner->cap / 2.0, CLOSE_MISFIT).worst;

  return corner->misfit < CLOSE_MISFIT;
}

/* Whether the points that a corner replaces lie along its arms. */
static bool
hugs_gap (const SfChain *chain, const SfChainCorner *corner, SfArm arriving, SfArm leaving)
{
  for (int i = corner->before + 1; i < corner->after; i++)
    {
      const SfComplex place = sf_chain_place (chain, i);
      const double off = fmin (fabs (sf_place_cross (arriving.direction, place - arriving.end)),
                               fabs (sf_place_cross (leaving.direction, place - leaving.end)));

      if (off > FARTHEST_IN_GAP + sf_place_length (corner->cap) / 2)
        return false;
    }

  return true;
}

static void
try_gap (const SfChain *chain, const SfInkGrid *raster, int before, int after, SfChainCorner *best)
{
  if (!sf_place_veers (step_at (chain, before, -1), step_at (chain, after, 1), LEAST_TURN))
    return;

  const SfArm arriving = arm_at (chain, before, -1);
  const SfArm leaving = arm_at (chain, after, 1);
  const SfComplex middle = sf_chain_place (chain, (before + after) / 2);
  SfChainCorner corner = { .before = before, .after = after, .arm = 1 };

  if (test_tip (raster, arriving, leaving, &corner) && corner.misfit < best->misfit
      && hugs_gap (chain, &corner, arriving, leaving))
    *best = corner;

  if (test_cap (raster, arriving, leaving, middle, &corner) && corner.misfit < best->misfit
      && hugs_gap (chain, &corner, arriving, leaving))
    *best = corner;
}

/* The gap may hold two exact points: those of the rows that the tip or the cap is in. */
bool
sf_find_wedge (const SfChain *chain, const SfInkGrid *raster, int before, SfChainCorner *best)
{
  if (chain->is_closed && chain->points.count < FEWEST_POINTS)
    return false;

  best->misfit = INFINITY;

  for (int after = before + 1, exact = 0;
       after <= before + LONGEST_GAP && exact <= 2 && sf_chain_spans (chain, before - 1, after + 1);
       exact += sf_chain_point (chain, after++)->is_exact)
    try_gap (chain, raster, before, after, best);

  return best->misfit < INFINITY;
}

/* A hard chain has a point on every crack, and a run is a row of cracks with one heading. In a
 * slanted or round edge, every other run is a single step.
 */
#include "msdf/steps.h"

/* In pixels. The first is a half, and a little for what a fit is off. */
static const float STAIR_SLACK = 0.6f;
static const float SIDE_SLACK = 0.04f;
static const double FARTHEST_TIP = 1.6; /* from the chain */

static const double LEAST_TURN = 0.8; /* radians; the steps of a line alone may look like less */

enum
{
  /* The top of a circle is about 5 times as long as the treads beside it, or less. */
  SIDE_RATIO = 7,
  LONGEST_TREAD = 64,
  SHORTEST_LINE = 4,
  THIRD = 3, /* points, whose mean is one place of an arm */
  ARM = 4 * THIRD,
};

/* In quarter turns to the right, from a point's crack to the next: 0, 1 or 3. */
static int
quarters_after (const SfChain *chain, int index)
{
  return (sf_chain_point (chain, index + 1)->heading - sf_chain_point (chain, index)->heading) & 3;
}

/* From point `first` on, towards `side`, up to `most`. */
static int
run_length (const SfChain *chain, int first, int side, int most)
{
  const int heading = sf_chain_point (chain, first)->heading;
  int length = 0;

  while (length < most && sf_chain_spans (chain, first + side * length, first + side * length)
         && sf_chain_point (chain, first + side * length)->heading == heading)
    length++;

  return length;
}

/* The length of the next tread beyond the end of a run; 0 if no single step leads to one. */
static int
tread_beyond (const SfChain *chain, int end, int side)
{
  return sf_chain_point (chain, end + 2 * side)->heading == sf_chain_point (chain, end)->heading
           ? run_length (chain, end + 2 * side, side, LONGEST_TREAD)
           : 0;
}

void
sf_stairs_set_slack (SfChain *chain)
{
  const int count = chain->points.count;

  for (int next = 0, last; next < count; next = last + 1)
    {
      const int first = next + 1 - run_length (chain, next, -1, count);

      last = next - 1 + run_length (chain, next, 1, count);

      const int tread = sf_max (tread_beyond (chain, first, -1), tread_beyond (chain, last, 1));
      const bool is_side = last > first && last - first >= SIDE_RATIO * tread;

      for (int i = next; i <= last && i < count; i++)
        chain->points.items[i].slack = is_side ? SIDE_SLACK : STAIR_SLACK;
    }
}

/* Whether the run from `first` on, towards `side`, is more than a step: two cracks or more, or the
 * one across the end of a line. */
static bool
is_square_side (const SfChain *chain, int first, int side)
{
  return run_length (chain, first, side, 2) == 2
         || (quarters_after (chain, first - 1) == quarters_after (chain, first)
             && run_length (chain, first - 1, -1, SHORTEST_LINE) == SHORTEST_LINE
             && run_length (chain, first + 1, 1, SHORTEST_LINE) == SHORTEST_LINE
             && sf_chain_point (chain, first - 1)->slack == SIDE_SLACK
             && sf_chain_point (chain, first + 1)->slack == SIDE_SLACK);
}

static bool
find_square_corner (const SfChain *chain, int before, SfChainCorner *corner)
{
  if (!sf_chain_spans (chain, before - 1, before + 2) || quarters_after (chain, before) == 0
      || !is_square_side (chain, before, -1) || !is_square_side (chain, before + 1, 1))
    return false;

  const SfComplex first = sf_chain_place (chain, before);
  const SfComplex second = sf_chain_place (chain, before + 1);
  const bool is_upright = sf_chain_point (chain, before)->heading % 2 == 0;

  *corner = (SfChainCorner) { before, before + 1, .misfit = -INFINITY,
                              .tip = is_upright ? creal (first) + cimag (second) * I
                                                : creal (second) + cimag (first) * I };

  return true;
}

/* `side` is -1 for the arm that arrives, and 1 for the one that leaves. */
static SfArm
arm_at (const SfChain *chain, int index, int side)
{
  SfComplex means[ARM / THIRD] = { 0 };

  for (int i = 0; i < ARM; i++)
    means[i / THIRD] += sf_chain_place (chain, index + side * i) / (double) THIRD;

  return (SfArm) { means[0], sf_place_unit ((double) side * (means[1] - means[0])),
                   sf_place_turn (means[1] - means[0], means[3] - means[2]) };
}

/* The chain turns much more between two arms than it bends along them. */
static bool
find_slanted_corner (const SfChain *chain, int before, SfChainCorner *corner)
{
  const int after = before + THIRD;

  if (!sf_chain_spans (chain, before - ARM, after + ARM)
      || !sf_place_veers (sf_chain_place (chain, before) - sf_chain_place (chain, before - ARM / 2),
                          sf_chain_place (chain, after + ARM / 2) - sf_chain_place (chain, after),
                          LEAST_TURN))
    return false;

  const SfArm arriving = arm_at (chain, before, -1);
  const SfArm leaving = arm_at (chain, after, 1);
  const double turn = fabs (sf_place_turn (arriving.direction, leaving.direction));
  const double bend = fabs (arriving.bend) + fabs (leaving.bend);
  const SfComplex tip = sf_arms_meet (arriving, leaving);
  const SfComplex middle = (sf_chain_place (chain, before + 1) + sf_chain_place (chain, after - 1))
                           / 2.0;

  *corner = (SfChainCorner) { before, after, THIRD, bend - turn, .tip = tip };

  return turn > LEAST_TURN && bend < turn / 2 && sf_place_length (tip - middle) < FARTHEST_TIP;
}

bool
sf_stairs_find_corner (const SfChain *chain, int before, SfChainCorner *corner)
{
  return find_square_corner (chain, before, corner) || find_slanted_corner (chain, before, corner);
}

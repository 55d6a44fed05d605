/* Shares a change of size among the columns. All are put under one load, which is raised until the
 * side has its length. A column stops at a limit, and then the stiffer ones take over: once the
 * compliant columns are used up, the rest of the change is plain scaling. If that strains what the
 * network has found, both axes are then solved together, starting from those scales.
 */
#include "warp/warp.h"

#include "warp/joint.h"

/* The limits of a column's scale, as multiples of what an even share would give it. */
static const double NARROWEST = 0.38;
static const double WIDEST = 1.7;

/* A column that would change by less keeps its pixels as they are. */
static const double DEAD_ZONE = 0.06;

typedef struct
{
  const SfColumns *columns;
  const SfStretch *side;
  bool protects;
  bool shrinks;
  double limits[SF_THUMBNAIL_MAX_SIDE];
} Warp;

static int
width_of (const SfColumns *columns, const SfStretch *side, int column)
{
  return sf_column_width (column, columns->count, side->source);
}

static int
protected_width (const SfColumns *columns, const SfStretch *side)
{
  int width = 0;

  for (int column = 0; column < columns->count; column++)
    width += columns->is_protected[column] ? width_of (columns, side, column) : 0;

  return width;
}

bool
sf_warp_has_room (const SfColumns *columns, const SfStretch *side)
{
  const int width = protected_width (columns, side);

  return side->target == side->source || (width <= side->target && width < side->source);
}

static double
scale_under (const Warp *warp, int column, double load)
{
  const double rest = warp->side->scale;
  const double change = rest * fmax (load * warp->columns->compliance[column] - DEAD_ZONE, 0);
  const double limit = warp->limits[column];

  if (warp->protects && warp->columns->is_protected[column])
    return 1;

  return warp->shrinks ? fmax (rest - change, limit) : fmin (rest + change, limit);
}

static double
length_under (const Warp *warp, double load)
{
  double length = 0;

  for (int column = 0; column < warp->columns->count; column++)
    length += scale_under (warp, column, load) * width_of (warp->columns, warp->side, column);

  return length;
}

static double
find_load (const Warp *warp)
{
  double low = 1e-6;
  double high = 1e15;

  for (int iteration = 0; iteration < 48; iteration++)
    {
      const double load = sqrt (low * high);
      const bool too_long = length_under (warp, load) > warp->side->target;

      *(too_long == warp->shrinks ? &low : &high) = load;
    }

  return low;
}

double
sf_warp_free_scale (const SfColumns *columns, const SfStretch *side)
{
  const int kept = sf_warp_has_room (columns, side) ? protected_width (columns, side) : 0;

  return (double) (side->target - kept) / sf_max (side->source - kept, 1);
}

static void
share_out (const SfColumns *columns, const SfStretch *side, SfProfile *profile)
{
  const double even = sf_warp_free_scale (columns, side);
  Warp warp = { columns, side, sf_warp_has_room (columns, side), .shrinks = even < side->scale };

  for (int column = 0; column < columns->count; column++)
    warp.limits[column] = even * pow (warp.shrinks ? NARROWEST : WIDEST, columns->slack[column]);

  const double load = find_load (&warp);

  *profile = (SfProfile) { side->source, side->target, .count = columns->count };
  for (int column = 0; column < columns->count; column++)
    profile->scales[column] = scale_under (&warp, column, load);
}

unsigned
sf_warp (const SfWarpInput *input, SfProfile profiles[2])
{
  const bool *fixed[2];

  for (int axis = 0; axis < 2; axis++)
    {
      const SfColumns *columns = &input->columns[axis];

      share_out (columns, &input->sides[axis], &profiles[axis]);
      fixed[axis] = sf_warp_has_room (columns, &input->sides[axis]) ? columns->is_protected : NULL;
    }

  /* A subject that is guessed from colours is often too large, and not worth the second axis. */
  const unsigned warnings = input->scene->is_detected
                              ? sf_warp_solve_joint (profiles, fixed, input->scene, input->rigidity)
                              : 0;

  for (SfProfile *profile = profiles; profile < profiles + 2; profile++)
    for (int column = 0; column < profile->count; column++)
      profile->scales[column] +=
        (1 - input->share) * ((double) profile->target / profile->source - profile->scales[column]);

  return warnings;
}

#include "reframe/placement.h"

#include "reframe/crop.h"

enum
{
  STEPS = 64,      /* along the axis that has more room to spare */
  CROSS_STEPS = 6, /* along the other */
};

/* Evenly spaced beginnings for a crop within `room`. If it can hold all that is protected, they are
 * only those at which it does. Returns how many. */
static int
list_places (int *begins, const SfReframeTask *task, SfAxis axis, SfInterval room, int length,
             int most)
{
  const SfRect *kept = &task->scene->protected_bounds;
  const double anchored = sf_anchor_share (task->anchor, axis);
  int first = room.begin;
  int last = room.end - length;

  if (anchored >= 0)
    first = last = first + (int) (anchored * (last - first));

  const int earliest = sf_max (first, (int) ceil (kept->end[axis] * task->source[axis]) - length);
  const int latest = sf_min (last, (int) (kept->begin[axis] * task->source[axis]));

  if (task->scene->has_protection && earliest <= latest)
    {
      first = earliest;
      last = latest;
    }

  const int steps = sf_min (most, last - first);

  for (int i = 0; i <= steps; i++)
    begins[i] = first + (last - first) * i / sf_max (steps, 1);

  return steps + 1;
}

double
sf_place_crop (SfInterval *crop, const SfReframeTask *task, const SfInterval *room, const int *size,
               double bound)
{
  const SfAxis axis = sf_interval_length (room[1]) - size[1]
                      > sf_interval_length (room[0]) - size[0];
  const SfAxis cross = sf_other_axis (axis);
  int begins[STEPS + 1] = { 0 };
  int cross_begins[CROSS_STEPS + 1] = { 0 };
  const int cross_count =
    list_places (cross_begins, task, cross, room[cross], size[cross], CROSS_STEPS);
  const int count =
    list_places (begins, task, axis, room[axis], size[axis], cross_count > 1 ? STEPS / 2 : STEPS);
  double least = INFINITY;

  for (int i = 0; i < count * cross_count && bound > 0; i++)
    {
      SfInterval tried[2];

      tried[axis] = (SfInterval) { begins[i % count], begins[i % count] + size[axis] };
      tried[cross] =
        (SfInterval) { cross_begins[i / count], cross_begins[i / count] + size[cross] };

      const SfRect rect = sf_crop_rect (task, tried);
      const double cost = sf_crop_cost (task->scene, &rect, bound);

      if (cost < bound)
        {
          least = bound = cost;
          memcpy (crop, tried, sizeof tried);
        }
    }

  return least;
}

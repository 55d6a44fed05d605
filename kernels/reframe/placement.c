#include "reframe/placement.h"

enum
{
  STEPS = 64,      /* along the axis that has more room to spare */
  CROSS_STEPS = 6, /* along the other */
};

static const double FOCUS_ROOM = 0.15; /* on each side, as a share of the crop's */

/* Keeps the places that hold the pixels from `begin` to `end`, or come nearest to it. If those are
 * more than the crop's, they are cut evenly. */
static void
narrow (SfPlaces *places, double begin, double end)
{
  const int earliest = (int) ceil (end) - places->length;
  const int latest = (int) floor (begin);
  const int even = (earliest + latest) / 2;
  const SfPlaces before = *places;

  places->first = sf_clamp (sf_min (earliest, even), before.first, before.last);
  places->last = sf_clamp (sf_max (latest, even), before.first, before.last);
}

static SfPlaces
places_along (const SfReframeTask *task, SfAxis axis, int length, const SfLead *lead)
{
  const SfRect *protected = &task->scene->protected_bounds;
  const double side = task->source[axis];
  const double anchored = sf_anchor_share (task->anchor, axis);
  const double focus = task->focus[axis] * side;
  SfPlaces places = { task->room[axis].begin, task->room[axis].end - length, .length = length };

  if (anchored >= 0)
    places.first = places.last = places.first + (int) (anchored * (places.last - places.first));
  if (task->scene->has_protection)
    narrow (&places, protected->begin[axis] * side, protected->end[axis] * side);

  if (focus >= 0)
    narrow (&places, focus - FOCUS_ROOM * length, focus + FOCUS_ROOM * length);
  else if (lead)
    {
      narrow (&places, lead->heart.begin[axis] * side, lead->heart.end[axis] * side);
      narrow (&places, lead->whole.begin[axis] * side, lead->whole.end[axis] * side);
    }

  return places;
}

int
sf_places_find (SfPlaces *places, const SfReframeTask *task, const int *size, const SfLead *lead)
{
  int spare[2];

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      places[axis] = places_along (task, axis, size[axis], lead);
      spare[axis] = places[axis].last - places[axis].first;
    }

  const SfAxis along = spare[SF_AXIS_HEIGHT] > spare[SF_AXIS_WIDTH];

  places[!along].steps = sf_min (spare[!along], CROSS_STEPS);
  places[along].steps = sf_min (spare[along], spare[!along] > 0 ? STEPS / 2 : STEPS);

  return (places[0].steps + 1) * (places[1].steps + 1);
}

void
sf_places_crop (const SfPlaces *places, int number, SfInterval *crop)
{
  const int steps[2] = { number % (places[0].steps + 1), number / (places[0].steps + 1) };

  for (int axis = 0; axis < 2; axis++)
    {
      const SfPlaces *side = &places[axis];

      crop[axis].begin = side->first
                         + (side->last - side->first) * steps[axis] / sf_max (side->steps, 1);
      crop[axis].end = crop[axis].begin + side->length;
    }
}

/* The sizes of the crops run from the target's own shape to the whole picture, along the axis that
 * is too long, and at a few heights of zoom along the other. Each size is tried at many places,
 * which is cheap. At its best place, a warp or an extension then makes up what is left of the
 * change of shape, and the least total cost wins.
 */
#include "reframe/search.h"

#include "reframe/continuation.h"
#include "reframe/costs.h"
#include "reframe/extend.h"
#include "reframe/placement.h"

enum
{
  LENGTHS = 16, /* of the long side, at most */
  MESH_CELLS = 600,
};

/* The weights were chosen on the training photographs, by their scores and by eye. The costs of an
 * extension are for a result that is all extension, in the unit of costs.h. */
static const double ZOOMS[] = { 1, 0.92, 0.84, 0.75 };
static const double OTHER_ZOOMS[] = { 1, 0.75, 0.6 };
static const double LEAST_STEP = 1.04; /* from one length to the next */
static const double ANY_ZOOM_COST = 0.05;
static const double COPY_GAIN = 0.02;        /* of a crop that needs no resampling */
static const double HALF_MEASURE_COST = 0.4; /* of a warp or an extension that still cuts */
static const double BORDER_COST[] = { [1] = 1, [2] = 0.1 }; /* by the number of plain sides */
static const double BARS_COST = 1.5;
static const double ANY_BARS_COST = 0.2;

/* A warp or an extension is not worth it just to show more of the same. So for what a crop holds
 * beyond the largest plain one, only the attention above this share of the mean counts. */
static const double ORDINARY_ATTENTION = 0.6;

/* Two crops are alike if they have this share of their united area in common. */
static const double ALIKE = 0.6;
static const double SAMENESS_COST = 0.4;

/* Another framing must hold this much attention, for its area, where the picture's mean is 1. */
static const double LEAST_ATTENTION = 0.9;

typedef struct
{
  const SfReframeTask *task;
  SfAxis axis;               /* that is too long */
  const SfCandidate *others; /* that the result must be unlike */
  int other_count;
  SfCandidate best;
} Search;

static Search
search_for (const SfReframeTask *task, const SfCandidate *others, int other_count)
{
  const SfAxis axis = sf_crop_stretch (task, task->room) < 1 ? SF_AXIS_WIDTH : SF_AXIS_HEIGHT;

  return (Search) { task, axis, others, other_count, { .cost = INFINITY } };
}

static bool
loses_every_main_face (const SfRegions *regions, const SfRect *crop)
{
  bool has_one = false;

  for (int i = 0; i < regions->count; i++)
    if (regions->items[i].is_main)
      {
        if (sf_region_share_within (&regions->items[i], crop) > 0.5)
          return false;

        has_one = true;
      }

  return has_one;
}

/* For another framing: more, the more of it an earlier one has shown. Infinite if it is much like
 * one of those, or not worth offering. */
static double
sameness_cost (const Search *search, const SfRect *crop)
{
  const SfScene *scene = search->task->scene;
  const double area = sf_rect_area (crop);
  double shown = 0;

  if (search->other_count == 0)
    return 0;
  if (sf_scene_integrate (scene, SF_FIELD_ATTENTION, crop) < LEAST_ATTENTION * area
      || loses_every_main_face (&scene->regions, crop)
      || sf_crop_warnings (scene, crop) & (SF_WARNING_FACE_CUT | SF_WARNING_PROTECTION))
    return INFINITY;

  for (int i = 0; i < search->other_count; i++)
    {
      const SfRect other = sf_crop_rect (search->task, search->others[i].crop);
      const double common = sf_rect_common_area (crop, &other);

      if (search->others[i].rest == SF_REST_BLUR)
        continue;
      if (common > ALIKE * (area + sf_rect_area (&other) - common))
        return INFINITY;

      shown = fmax (shown, common / area);
    }

  return SAMENESS_COST * shown;
}

/* The lengths are along the long axis, and across it. A crop that costs more than `bound` is of no
 * use, and is not found. */
static SfCandidate
place_best (const Search *search, int length, int cross_length, double bound)
{
  const SfReframeTask *task = search->task;
  SfCandidate best = { .cost = INFINITY };
  SfPlaces places[2];
  int size[2];

  size[search->axis] = length;
  size[!search->axis] = cross_length;

  const int count =
    sf_places_find (places, task, size, search->other_count > 0 ? NULL : &task->scene->lead);

  for (int i = 0; i < count && bound > 0; i++)
    {
      SfCandidate tried = { .rest = SF_REST_NONE };

      sf_places_crop (places, i, tried.crop);

      const SfRect rect = sf_crop_rect (task, tried.crop);

      tried.cost = sf_crop_cost (task, &rect, bound);
      if (tried.cost < bound)
        tried.cost += sameness_cost (search, &rect);
      if (tried.cost < bound)
        {
          best = tried;
          bound = tried.cost;
        }
    }

  return best;
}

static void
offer (Search *search, SfCandidate candidate, SfRest rest, double rest_cost)
{
  candidate.rest = rest;
  candidate.cost += rest_cost;
  if (candidate.cost < search->best.cost)
    search->best = candidate;
}

static double
extension_cost (const SfReframeTask *task, const SfInterval place[2])
{
  const SfAxis axis = sf_interval_length (place[0]) < task->target[0] ? SF_AXIS_WIDTH
                                                                      : SF_AXIS_HEIGHT;
  const int plain = sf_plain_sides (task->border, axis);
  const double added = 1 - (double) sf_interval_length (place[axis]) / task->target[axis];

  return task->may_add_bars && plain < 2 ? ANY_BARS_COST + BARS_COST * added
                                         : BORDER_COST[plain] * added;
}

/* The candidate comes with the cost of its crop. */
static void
complete (Search *search, SfCandidate candidate)
{
  const SfReframeTask *task = search->task;
  const SfRect rect = sf_crop_rect (task, candidate.crop);
  SfInterval place[2];
  SfSceneMesh mesh;

  if (sf_has_target_shape (task, candidate.crop))
    {
      offer (search, candidate, SF_REST_NONE, 0);
      return;
    }

  candidate.cost += HALF_MEASURE_COST * sf_crop_clipping (task->scene, &rect);

  if (task->may_extend && sf_extend_crop (place, candidate.crop, task))
    offer (search, candidate, SF_REST_EXTEND, extension_cost (task, place));
  if (sf_may_continue (task))
    offer (search, candidate, SF_REST_CONTENT, sf_continuation_cost (task, candidate.crop));

  if (task->may_warp
      && candidate.cost + sf_strain_floor (task, sf_crop_stretch (task, candidate.crop))
           < search->best.cost)
    offer (search, candidate, SF_REST_WARP,
           sf_strain_minimize (&mesh, task, candidate.crop, MESH_CELLS).cost);
}

static void
try_zoom (Search *search, double zoom)
{
  const SfReframeTask *task = search->task;
  const SfAxis across = sf_other_axis (search->axis);
  const int longest = sf_interval_length (task->room[search->axis]);
  const int cross_length = sf_max ((int) (zoom * sf_interval_length (task->room[across])), 1);
  const int shortest = sf_min (sf_matching_length (task, search->axis, cross_length), longest);
  const double range = (double) longest / shortest;
  const bool can_extend =
    task->may_extend
    && (task->may_add_bars || zoom == 1 || sf_plain_sides (task->border, across) > 0);
  const bool has_rest = !task->has_crop && search->other_count == 0
                        && (task->may_warp || can_extend);
  const int steps = has_rest ? sf_min ((int) ceil (log (range) / log (LEAST_STEP)), LENGTHS) : 0;

  for (int step = 0; step <= steps; step++)
    {
      const int length = (int) lround (shortest * pow (range, (double) step / sf_max (steps, 1)));
      const bool must_warp = step > 0 && !can_extend;
      const double surplus = fmax (length * zoom - (double) shortest / zoom, 0) / longest;
      const double size_cost = (zoom < 1 ? ANY_ZOOM_COST : 0) + ORDINARY_ATTENTION * surplus;
      const double least = size_cost
                           + (must_warp ? sf_strain_floor (task, (double) length / shortest) : 0);
      SfCandidate candidate = place_best (search, length, cross_length, search->best.cost - least);

      candidate.cost += size_cost;
      if (candidate.cost < search->best.cost)
        complete (search, candidate);
    }
}

/* A target that is only a little smaller than the picture can be cut out of it as it is. */
static void
try_copy (Search *search)
{
  const SfReframeTask *task = search->task;
  const int cross_length = task->target[!search->axis];
  const int cross_room = sf_interval_length (task->room[!search->axis]);

  if (cross_length <= cross_room && cross_length >= ZOOMS[1] * cross_room)
    offer (search, place_best (search, task->target[search->axis], cross_length, INFINITY),
           SF_REST_NONE, -COPY_GAIN);
}

/* The user's crop is cut further only if nothing else can give it the target's shape. */
SfCandidate
sf_search_best (const SfReframeTask *task)
{
  Search search = search_for (task, NULL, 0);

  if (task->has_crop || !task->may_crop || sf_has_target_shape (task, task->room))
    complete (&search, (SfCandidate) { .crop = { task->room[0], task->room[1] } });

  if (search.best.cost < INFINITY || !task->may_crop)
    return search.best;

  if (!task->has_crop)
    try_copy (&search);
  for (int i = 0; i < (task->has_crop ? 1 : SF_COUNT_OF (ZOOMS)); i++)
    try_zoom (&search, ZOOMS[i]);

  return search.best;
}

SfCandidate
sf_search_unlike (const SfReframeTask *task, const SfCandidate *others, int count)
{
  Search search = search_for (task, others, count);

  for (int i = 0; i < SF_COUNT_OF (OTHER_ZOOMS) && task->may_crop; i++)
    try_zoom (&search, OTHER_ZOOMS[i]);

  return search.best;
}

/* A search over crops. Their sizes run from the target's own shape to the whole picture, along the
 * axis that is too long, and at a few heights of zoom along the other. Each size is tried at many
 * places, which is cheap. At its best place, a warp or an extension then makes up what is left of
 * the change of shape, and the least total cost wins.
 */
#include "reframe/reframe.h"

#include "reframe/continuation.h"
#include "reframe/crop.h"
#include "reframe/extend.h"
#include "reframe/placement.h"
#include "reframe/strain.h"

enum
{
  LENGTHS = 16, /* of the long side, at most */
  SEARCH_CELLS = 600,
  FINAL_CELLS = 1500,
};

/* The weights were chosen on 66 photographs of COCO, by their scores and by eye. The costs of an
 * extension are for a result that is all extension, in the unit of crop.h. */
static const double ZOOMS[] = { 1, 0.92, 0.84, 0.75 };
static const double LEAST_STEP = 1.04; /* from one length to the next */
static const double ANY_ZOOM_COST = 0.05;
static const double COPY_GAIN = 0.02; /* of a crop that needs no resampling */
static const double BORDER_COST[] = { [1] = 0.6, [2] = 0.1 }; /* by the number of plain sides */
static const double BARS_COST = 0.9;
static const double ANY_BARS_COST = 0.12;

typedef enum
{
  REST_NONE,
  REST_WARP,
  REST_EXTEND,
  REST_CONTENT,
} Rest;

typedef struct
{
  SfInterval crop[2];
  Rest rest; /* what makes up the change of shape */
  double cost;
} Candidate;

typedef struct
{
  const SfReframeTask *task;
  SfAxis axis;       /* that is too long */
  SfSceneMesh *mesh; /* to work in */
  Candidate best;
} Search;

/* The length along an axis that has the target's shape, beside the given one along the other. */
static int
matching_length (const SfReframeTask *task, SfAxis axis, int other)
{
  const double length = (double) other * task->target[axis] / task->target[!axis];

  return (int) sf_clamp_double (round (length), 1, 2.0 * SF_MAX_SIDE);
}

static bool
has_target_shape (const SfReframeTask *task, const SfInterval crop[2])
{
  const int width = sf_interval_length (crop[0]);
  const int height = sf_interval_length (crop[1]);

  return matching_length (task, SF_AXIS_WIDTH, height) == width
         || matching_length (task, SF_AXIS_HEIGHT, width) == height;
}

static SfWarpTask
warp_task (const SfReframeTask *task, const SfInterval crop[2], int cell_count)
{
  const double across = (double) task->target[0] / sf_interval_length (crop[0]);
  const double down = (double) task->target[1] / sf_interval_length (crop[1]);

  return (SfWarpTask) { sf_crop_rect (task, crop), across / down, task->rigidity, cell_count };
}

static void
offer (Search *search, Candidate candidate, Rest rest, double rest_cost)
{
  candidate.rest = rest;
  candidate.cost += rest_cost;
  if (candidate.cost < search->best.cost)
    search->best = candidate;
}

static int
plain_sides (const SfReframeTask *task, SfAxis axis)
{
  return task->border->sides[axis][0].is_plain + task->border->sides[axis][1].is_plain;
}

static double
extension_cost (const SfReframeTask *task, const SfInterval place[2])
{
  const SfAxis axis = sf_interval_length (place[0]) < task->target[0] ? SF_AXIS_WIDTH
                                                                      : SF_AXIS_HEIGHT;
  const int plain = plain_sides (task, axis);
  const double added = 1 - (double) sf_interval_length (place[axis]) / task->target[axis];

  return task->may_add_bars && plain < 2 ? ANY_BARS_COST + BARS_COST * added
                                         : BORDER_COST[plain] * added;
}

static bool
may_continue (const SfReframeTask *task)
{
  return task->may_extend && !task->may_add_bars;
}

/* The candidate comes with the cost of its crop. */
static void
complete (Search *search, Candidate candidate)
{
  const SfReframeTask *task = search->task;
  const SfWarpTask warp = warp_task (task, candidate.crop, SEARCH_CELLS);
  SfInterval place[2];

  if (has_target_shape (task, candidate.crop))
    {
      offer (search, candidate, REST_NONE, 0);
      return;
    }

  if (task->may_extend && sf_extend_crop (place, candidate.crop, task))
    offer (search, candidate, REST_EXTEND, extension_cost (task, place));
  if (may_continue (task))
    offer (search, candidate, REST_CONTENT, sf_continuation_cost (task, candidate.crop));

  if (task->may_warp && candidate.cost + sf_strain_floor (warp.stretch) < search->best.cost)
    offer (search, candidate, REST_WARP,
           sf_strain_minimize (search->mesh, task->scene, &warp).cost);
}

/* The lengths are along the long axis, and across it. A crop that costs more than `bound` is of no
 * use, and may not be found. */
static Candidate
place_best (const Search *search, const SfInterval room[2], int length, int cross_length,
            double bound)
{
  Candidate best = { 0 };
  int size[2];

  size[search->axis] = length;
  size[!search->axis] = cross_length;
  best.cost = sf_place_crop (best.crop, search->task, room, size, bound);

  return best;
}

static void
try_zoom (Search *search, const SfInterval room[2], double zoom)
{
  const SfReframeTask *task = search->task;
  const int longest = sf_interval_length (room[search->axis]);
  const int cross_length = sf_max ((int) (zoom * sf_interval_length (room[!search->axis])), 1);
  const int shortest = sf_min (matching_length (task, search->axis, cross_length), longest);
  const double range = (double) longest / shortest;
  const double zoom_cost = zoom < 1 ? ANY_ZOOM_COST : 0;
  const bool can_extend =
    task->may_extend
    && (task->may_add_bars || zoom == 1 || plain_sides (task, sf_other_axis (search->axis)) > 0);
  const bool has_rest = !task->has_crop && (task->may_warp || can_extend);
  const int steps = has_rest ? sf_min ((int) ceil (log (range) / log (LEAST_STEP)), LENGTHS) : 0;

  for (int step = 0; step <= steps; step++)
    {
      const int length = (int) lround (shortest * pow (range, (double) step / sf_max (steps, 1)));
      const bool must_warp = step > 0 && !can_extend;
      const double least = zoom_cost
                           + (must_warp ? sf_strain_floor ((double) length / shortest) : 0);
      Candidate candidate =
        place_best (search, room, length, cross_length, search->best.cost - least);

      candidate.cost += zoom_cost;
      if (candidate.cost < search->best.cost)
        complete (search, candidate);
    }
}

/* A target that is only a little smaller than the picture can be cut out of it as it is. */
static void
try_copy (Search *search, const SfInterval room[2])
{
  const int length = search->task->target[search->axis];
  const int cross_length = search->task->target[!search->axis];
  const int cross_room = sf_interval_length (room[!search->axis]);

  if (cross_length <= cross_room && cross_length >= ZOOMS[1] * cross_room)
    offer (search, place_best (search, room, length, cross_length, INFINITY), REST_NONE,
           -COPY_GAIN);
}

/* The user's crop is cut further only if nothing else can give it the target's shape. */
static Candidate
search_crops (const SfReframeTask *task, const SfInterval room[2], SfSceneMesh *mesh)
{
  const bool too_wide = warp_task (task, room, 0).stretch < 1;
  Search search = { task, too_wide ? SF_AXIS_WIDTH : SF_AXIS_HEIGHT, mesh, { .cost = INFINITY } };

  if (task->has_crop || !task->may_crop || has_target_shape (task, room))
    complete (&search, (Candidate) { .crop = { room[0], room[1] } });

  if (search.best.cost < INFINITY || !task->may_crop)
    return search.best;

  if (!task->has_crop)
    try_copy (&search, room);
  for (int i = 0; i < (task->has_crop ? 1 : SF_COUNT_OF (ZOOMS)); i++)
    try_zoom (&search, room, ZOOMS[i]);

  return search.best;
}

/* Whether the picture is a thing on a plain ground, or all that may be done is to add canvas. */
static bool
is_simply_extended (const SfReframeTask *task, const SfInterval whole[2])
{
  const int plain = plain_sides (task, SF_AXIS_WIDTH) + plain_sides (task, SF_AXIS_HEIGHT);

  return task->may_extend && !task->has_crop
         && ((!task->may_crop && !task->may_warp)
             || (plain >= 3 && !has_target_shape (task, whole)));
}

/* A plain border alone will do, unless it is all that may be done and the anchor is against it. */
static bool
extend_simply (SfFraming *framing, const SfReframeTask *task)
{
  const bool must_continue = may_continue (task) && !task->may_crop && !task->may_warp;

  if ((!must_continue || task->anchor == SF_ANCHOR_AUTO) && sf_extend_whole (framing, task))
    return true;
  if (must_continue)
    sf_continue_whole (framing, task);

  return must_continue;
}

SfStatus
sf_reframe (SfFraming *framing, const SfReframeTask *task)
{
  const SfInterval whole[2] = { { 0, task->source[0] }, { 0, task->source[1] } };
  SfSceneMesh mesh;

  *framing = (SfFraming) { 0 };

  if (!task->may_crop && !task->may_warp && !task->may_extend)
    return SF_ERROR_NOTHING_ALLOWED;
  if (is_simply_extended (task, whole) && extend_simply (framing, task))
    return SF_OK;

  const Candidate best = search_crops (task, task->has_crop ? task->crop : whole, &mesh);
  const SfWarpTask warp = warp_task (task, best.crop, FINAL_CELLS);

  for (int axis = 0; axis < 2; axis++)
    {
      framing->crop[axis] = best.crop[axis];
      framing->place[axis] = (SfInterval) { 0, task->target[axis] };
    }

  framing->warnings = sf_crop_warnings (task->scene, &warp.crop);
  framing->is_warped = best.rest == REST_WARP;

  if (best.rest == REST_WARP)
    {
      framing->warnings |= sf_strain_minimize (&mesh, task->scene, &warp).warnings;
      memcpy (framing->sides, mesh.mesh.sides, sizeof framing->sides);
    }
  if (best.rest == REST_EXTEND)
    sf_extend_crop (framing->place, best.crop, task);
  if (best.rest == REST_CONTENT)
    sf_continue_crop (framing, task);

  return SF_OK;
}

/* The order of passes that leads to a size: remove, and then reframe, or warp, or shrink and
 * enlarge. */
#include <stdlib.h>

#include "core/sample.h"
#include "core/task.h"
#include "retarget/plan.h"
#include "seam/cost.h"

/* When both sides shrink, the cheaper axis is chosen again after this share of a side. */
enum
{
  ALTERNATION_SHARE = 16
};

/* For one thread, and each pixel of the picture. */
static const double THUMBNAIL_SECONDS = 4e-10;

/* The state of one sf_plan_resize(). */
typedef struct
{
  SfPlan *plan;
  const SfTarget *wanted;
  int target[2]; /* its size, or less after a removal */
  SfJob *job;
  SfMeter meter;
  int size[2];     /* after the passes so far */
  SfPicture later; /* what the last pass was found in; empty while that is the plan's picture */
} Route;

static SfStatus
find_seams (Route *route, SfSeams *seams, int count, const SfPicture *picture)
{
  while (seams->count < count && !seams->blocked)
    {
      const SfPass final = { seams, seams->final_count, false };
      SF_AUTO_PICTURE carved = { 0 };

      if (final.count > 0)
        SF_TRY (sf_pass_apply (&final, picture, &carved, route->job));

      SF_TRY (sf_seams_extend (seams, count, final.count > 0 ? &carved : picture,
                               &route->plan->seam_params, route->job, &route->meter));
    }

  return SF_OK;
}

/* Adds a pass of at most `count` seams. It ends early where protection stops it, and only a pass
 * that cannot even start goes through protected pixels. */
static SfStatus
take_pass (Route *route, SfAxis axis, int count, bool enlarges)
{
  SfPlan *plan = route->plan;
  const SfPicture *picture = route->later.guide.pixels ? &route->later : &plan->picture;
  SF_AUTO_SEAMS own = { 0 };
  SfSeams *seams = &plan->first[axis];

  if (plan->pass_count > plan->removal_count)
    {
      SF_TRY (
        sf_pass_apply (&plan->passes[plan->pass_count - 1], picture, &route->later, route->job));
      picture = &route->later;
      seams = &own;
    }

  if (seams->breadth == 0)
    *seams = sf_seams_for (picture, axis);

  SF_TRY (find_seams (route, seams, count, picture));

  if (seams->count == 0)
    {
      sf_seams_clear (seams);
      *seams = sf_seams_for (picture, axis);
      seams->trespassing = true;
      SF_TRY (find_seams (route, seams, count, picture));
    }

  count = sf_min (count, seams->count);
  route->size[axis] += enlarges ? count : -count;

  return sf_plan_add_pass (plan, (SfPass) { seams, count, enlarges });
}

static SfStatus
shrink (Route *route)
{
  double last_cost[2] = { 0, 0 }; /* per pixel, of the last seam on each axis */

  for (;;)
    {
      const int excess[2] = { route->size[0] - route->target[0],
                              route->size[1] - route->target[1] };

      if (excess[0] <= 0 && excess[1] <= 0)
        return SF_OK;

      const bool both = excess[0] > 0 && excess[1] > 0;
      const SfAxis axis = both ? last_cost[1] < last_cost[0] : excess[1] > 0;
      const int share =
        sf_divide_up (sf_plane_side (&route->plan->picture.guide, axis), ALTERNATION_SHARE);
      const int wanted = both ? sf_min (excess[axis], share) : excess[axis];

      SF_TRY (take_pass (route, axis, wanted, false));

      const SfPass *pass = &route->plan->passes[route->plan->pass_count - 1];

      last_cost[axis] = pass->count < wanted
                          ? SF_WALL
                          : (double) pass->seams->costs[pass->count - 1] / pass->seams->length;
    }
}

/* A pass doubles at most half of the seams. Doubling all of them would be plain scaling. */
static SfStatus
enlarge (Route *route)
{
  while (route->size[0] < route->target[0] || route->size[1] < route->target[1])
    for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
      {
        const int lacking = route->target[axis] - route->size[axis];

        if (lacking > 0)
          SF_TRY (
            take_pass (route, axis, sf_min (lacking, sf_divide_up (route->size[axis], 2)), true));
      }

  return SF_OK;
}

static SfStatus
follow_route (SfJob *job, void *data)
{
  Route route = *(const Route *) data;
  SfPlan *plan = route.plan;
  const int source[2] = { plan->source_width, plan->source_height };

  route.job = job;
  route.meter.job = job;
  sf_plan_drop_passes (plan, plan->removal_count);
  SF_TRY (sf_plan_find_saliency (plan, job));
  SF_TRY (sf_plan_remove (plan, job, &route.meter));

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      route.size[axis] = sf_plane_side (&plan->picture.guide, axis);
      if (!plan->params.restore_size && route.size[axis] < source[axis])
        route.target[axis] = sf_min (route.target[axis], route.size[axis]);
    }

  if (plan->params.method != SF_METHOD_SEAMS)
    SF_TRY (sf_plan_find_scene (plan, job));
  if (plan->params.method == SF_METHOD_REFRAME)
    return sf_plan_reframe (plan, route.wanted, route.target);

  if (plan->params.method == SF_METHOD_NATURAL)
    {
      SF_TRY (sf_plan_warp (plan, route.target));
      if (sf_plan_has_warp (plan))
        return SF_OK;
    }

  SfStatus status = shrink (&route);

  if (status == SF_OK)
    status = enlarge (&route);

  sf_picture_clear (&route.later);

  return status == SF_OK ? sf_plan_check_seams (plan, route.target, job) : status;
}

static SfStatus
solve_probe (SfJob *job, uint64_t *digest)
{
  enum
  {
    WIDTH = 300,
    HEIGHT = 10,
    SEAMS = 4
  };
  SF_AUTO_PICTURE picture = { 0 };
  SF_AUTO_THUMBNAIL thumbnail = { 0 };
  SfMeter meter = { .job = job };
  uint64_t seed = 1;

  SF_TRY (sf_plane_init (&picture.guide, WIDTH, HEIGHT, 4));
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    ((uint32_t *) picture.guide.pixels)[i] = (uint32_t) sf_random (&seed);

  *digest = 0;
  for (SfSearch search = SF_SEARCH_FAST; search <= SF_SEARCH_EXACT; search++)
    {
      SF_AUTO_SEAMS seams = sf_seams_for (&picture, SF_AXIS_WIDTH);

      SF_TRY (sf_seams_extend (&seams, SEAMS, &picture, &(SfSeamParams) { .search = search }, job,
                               &meter));
      *digest += sf_digest (seams.positions, sizeof *seams.positions * seams.count * HEIGHT);
    }

  SF_TRY (sf_thumbnail_make (&thumbnail, &picture, job));
  *digest += sf_digest (thumbnail.xy.pixels, sf_plane_bytes (&thumbnail.xy));

  return SF_OK;
}

static SfForecast
forecast (const SfPlan *plan, const int seams[2])
{
  const SfSearch search = plan->params.search;
  const int width = plan->source_width;
  const int height = plan->source_height;
  const double area = (double) width * height;
  const SfForecast upright = sf_seams_forecast (width, height, seams[SF_AXIS_WIDTH], search);
  const SfForecast level = sf_seams_forecast (height, width, seams[SF_AXIS_HEIGHT], search);

  /* The thumbnail reads each pixel once, which is quicker than uploading it. */
  return (SfForecast) {
    .cpu_seconds = area * THUMBNAIL_SECONDS + upright.cpu_seconds + level.cpu_seconds,
    .cpu_threads = sf_max (upright.cpu_threads, level.cpu_threads),
    .gpu_seconds = upright.gpu_seconds + level.gpu_seconds,
    .copied_bytes = fmax (5 * area, upright.copied_bytes + level.copied_bytes),
    .gpu_bytes = fmax (6 * area, fmax (upright.gpu_bytes, level.gpu_bytes)),
  };
}

SfStatus
sf_plan_resize (SfPlan *plan, const SfTarget *target, SfJob *job)
{
  static SfProbe probe = { .solve = solve_probe };
  const int width = target->width;
  const int height = target->height;

  if (width < 1 || height < 1 || width > SF_MAX_SIDE || height > SF_MAX_SIDE)
    return SF_ERROR_SIZE;

  const bool carves = plan->params.method == SF_METHOD_SEAMS;
  const int seams[2] = { carves * abs (width - plan->source_width),
                         carves * abs (height - plan->source_height) };
  Route route = {
    .plan = plan, .wanted = target, .target = { width, height }, .meter.total = seams[0] + seams[1]
  };

  return sf_plan_run (plan, &(SfTask) { follow_route, &route, forecast (plan, seams), &probe },
                      target->is_draft, job);
}

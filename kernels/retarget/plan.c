#include "retarget/plan.h"

#include <stdlib.h>

#include "core/memory.h"
#include "core/progress.h"
#include "core/sample.h"
#include "core/task.h"

static const SfPlannerClass *const PLANNERS[] = {
  [SF_METHOD_NATURAL] = &sf_warp_planner,
  [SF_METHOD_SEAMS] = &sf_seam_planner,
  [SF_METHOD_REFRAME] = &sf_reframe_planner,
};

SfStatus
sf_plan_new (SfPlan **plan, SfPicture *picture, const SfDetections *detections,
             const SfRetargetParams *params)
{
  SF_AUTO_PLAN made = sf_alloc (1, sizeof *made);

  *plan = NULL;
  if (!made)
    {
      sf_picture_clear (picture);
      return SF_ERROR_MEMORY;
    }

  *made = (SfPlan) {
    .analysis = { *params, { picture->guide.width, picture->guide.height }, .analyzed_passes = -1 },
    .route = { .passes = &made->analysis.removal },
  };
  SF_SWAP (made->analysis.picture, *picture);
  if (detections)
    SF_TRY (sf_detections_copy (&made->analysis.detections, detections));

  SF_SWAP (*plan, made);
  return SF_OK;
}

void
sf_plan_free (SfPlan *plan)
{
  if (!plan)
    return;

  for (int method = 0; method < SF_COUNT_OF (PLANNERS); method++)
    if (plan->states[method])
      {
        PLANNERS[method]->clear (plan->states[method]);
        sf_free (plan->states[method]);
      }

  sf_analysis_clear (&plan->analysis);
  sf_free (plan);
}

typedef struct
{
  SfPlan *plan;
  const SfTarget *target;
  int seam_count; /* what the progress is measured by, besides the removal */
} Request;

static SfStatus
ask_planner (const Request *request, SfMethod method, const int size[2], SfJob *job, SfMeter *meter)
{
  SfPlan *plan = request->plan;
  void **state = &plan->states[method];
  SfRoute route = { .passes = &plan->analysis.removal };

  plan->route = route;
  if (!*state)
    *state = sf_alloc_zeroed (1, PLANNERS[method]->state_size);
  if (!*state)
    return SF_ERROR_MEMORY;

  SF_TRY (
    PLANNERS[method]->plan (*state, &plan->analysis, request->target, size, &route, job, meter));
  plan->method = method;
  plan->route = route;

  return SF_OK;
}

static SfStatus
find_route (SfJob *job, void *data)
{
  const Request *request = data;
  SfAnalysis *analysis = &request->plan->analysis;
  SfMeter meter = { .job = job, .total = request->seam_count };
  int size[2] = { request->target->width, request->target->height };

  SF_TRY (sf_analysis_prepare (analysis, job, &meter));

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      const int left = sf_plane_side (&analysis->picture.guide, axis);

      if (!analysis->params.restore_size && left < analysis->source[axis])
        size[axis] = sf_min (size[axis], left);
    }

  SF_TRY (ask_planner (request, analysis->params.method, size, job, &meter));

  return request->plan->route.leaves_to_seams
           ? ask_planner (request, SF_METHOD_SEAMS, size, job, &meter)
           : SF_OK;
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

static SfWorkload
workload (const SfAnalysis *analysis, const int seams[2])
{
  const int width = analysis->source[0];
  const int height = analysis->source[1];
  const double area = (double) width * height;
  const double carved = (double) seams[SF_AXIS_WIDTH] * height
                        + (double) seams[SF_AXIS_HEIGHT] * width;
  const double seam_bytes = fmax (sf_seams_gpu_bytes (width, height, seams[SF_AXIS_WIDTH]),
                                  sf_seams_gpu_bytes (height, width, seams[SF_AXIS_HEIGHT]));

  if (carved == 0)
    return (SfWorkload) { SF_KIND_THUMBNAIL, area, .gpu_bytes = 6 * area };

  return (SfWorkload) { analysis->params.search == SF_SEARCH_EXACT ? SF_KIND_EXACT_SEAMS
                                                                   : SF_KIND_FAST_SEAMS,
                        carved, .gpu_bytes = fmax (6 * area, seam_bytes) };
}

/* Runs the fill of a removal, the search for the route, and what the planner has to finish. Each
 * chooses a back end of its own, and has a stretch of the job's progress. */
static SfStatus
run_tasks (SfPlan *plan, const SfTask *search, bool is_draft, SfJob *job)
{
  const SfRetargetParams *params = &plan->analysis.params;
  const double filled = params->method == SF_METHOD_NATURAL ? 1 : 0.5;
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  if (sf_analysis_must_fill (&plan->analysis))
    SF_TRY (sf_analysis_fill (&plan->analysis, sf_progress_until (&progress, filled)));

  const double searched = !sf_may_add_content (params)  ? 1
                          : sf_removes_by_fill (params) ? progress.end
                                                        : 0.5;

  SF_TRY (sf_job_run (sf_progress_until (&progress, searched), search));
  if (is_draft || !PLANNERS[plan->method]->finish)
    return SF_OK;

  return PLANNERS[plan->method]->finish (plan->states[plan->method], &plan->analysis,
                                         sf_progress_until (&progress, 1));
}

SfStatus
sf_plan_resize (SfPlan *plan, const SfTarget *target, SfJob *job)
{
  static SfProbe probe = { .solve = solve_probe };
  const int width = target->width;
  const int height = target->height;

  if (width < 1 || height < 1 || width > SF_MAX_SIDE || height > SF_MAX_SIDE)
    return SF_ERROR_SIZE;

  const SfAnalysis *analysis = &plan->analysis;
  const bool carves = analysis->params.method == SF_METHOD_SEAMS;
  const int seams[2] = { carves * abs (width - analysis->source[0]),
                         carves * abs (height - analysis->source[1]) };
  Request request = { plan, target, seams[0] + seams[1] };

  return run_tasks (plan, &(SfTask) { find_route, &request, workload (analysis, seams), &probe },
                    target->is_draft, job);
}

SfStatus
sf_plan_add_stages (const SfPlan *plan, SfStages *stages, const SfJob *job)
{
  const void *state = plan->states[plan->method];

  SF_TRY (sf_stages_add_fill (stages, plan->analysis.removal_fill));

  return state ? PLANNERS[plan->method]->add_stages (state, &plan->analysis, stages, job) : SF_OK;
}

SfStatus
sf_plan_place_layers (const SfPlan *plan, const SfBox *layers, SfBox *placed, int count)
{
  if (plan->route.crop.width == 0)
    return SF_ERROR_SIZE;

  return PLANNERS[plan->method]->place_layers (plan->states[plan->method], &plan->analysis, layers,
                                               placed, count);
}

unsigned
sf_plan_warnings (const SfPlan *plan)
{
  return plan->route.warnings | sf_analysis_warnings (&plan->analysis)
         | (sf_passes_trespass (plan->route.passes) ? SF_WARNING_PROTECTION : 0);
}

int
sf_plan_variation_count (const SfPlan *plan)
{
  return sf_max (plan->route.variation_count, 1);
}

SfBox
sf_plan_kept_box (const SfPlan *plan)
{
  const int *source = plan->analysis.source;

  return plan->route.kept.width > 0 ? plan->route.kept : (SfBox) { 0, 0, source[0], source[1] };
}

bool
sf_plan_needs_draft (const SfRetargetParams *params, bool has_marks)
{
  return params->method == SF_METHOD_SEAMS || has_marks;
}

bool
sf_may_add_content (const SfRetargetParams *params)
{
  return params->method == SF_METHOD_REFRAME && params->allow_extend
         && (params->extend_with == SF_EXTEND_AUTO || params->extend_with == SF_EXTEND_CONTENT);
}

const SfPlane *
sf_plan_saliency (const SfPlan *plan)
{
  return &plan->analysis.saliency;
}

/* Plans seam carving: the passes that first shrink, and then enlarge, what a removal has left. */
#include "retarget/planner.h"
#include "seam/cost.h"

/* When both sides shrink, the cheaper axis is chosen again after this share of a side. */
enum
{
  ALTERNATION_SHARE = 16
};

/* Chosen by eye: the share of their area that figures can lose to seams, or gain, unseen. */
static const double UNSEEN_CARVING = 0.08;

typedef struct
{
  SfSeams first[2]; /* by axis: what every size starts with */
  SfPassList passes;
} Planner;

/* The state of planning for one size. */
typedef struct
{
  Planner *planner;
  const SfAnalysis *analysis;
  SfSeamParams params;
  const int *target;
  SfJob *job;
  SfMeter *meter;
  int size[2];     /* after the passes so far */
  SfPicture later; /* what the last pass was found in; empty while that is the analysed picture */
} Search;

static SfStatus
find_seams (Search *search, SfSeams *seams, int count, const SfPicture *picture)
{
  while (seams->count < count && !seams->blocked)
    {
      const SfPass final = { seams, seams->final_count, false };
      SF_AUTO_PICTURE carved = { 0 };

      if (final.count > 0)
        SF_TRY (sf_pass_apply (final, picture, &carved, search->job));

      SF_TRY (sf_seams_extend (seams, count, final.count > 0 ? &carved : picture, &search->params,
                               search->job, search->meter));
    }

  return SF_OK;
}

/* Adds a pass of at most `count` seams. It ends early where protection stops it, and only a pass
 * that cannot even start goes through protected pixels. */
static SfStatus
take_pass (Search *search, SfAxis axis, int count, bool enlarges)
{
  SfPassList *passes = &search->planner->passes;
  const bool is_first = passes->count == search->analysis->removal.count;
  const SfPicture *picture = search->later.guide.pixels ? &search->later
                                                        : &search->analysis->picture;
  SF_AUTO_SEAMS own = { 0 };
  SfSeams *seams = &search->planner->first[axis];

  if (!is_first)
    {
      SF_TRY (
        sf_pass_apply (passes->items[passes->count - 1], picture, &search->later, search->job));
      picture = &search->later;
      seams = &own;
    }

  if (seams->breadth == 0)
    *seams = sf_seams_for (picture, axis);

  SF_TRY (find_seams (search, seams, count, picture));

  if (seams->count == 0)
    {
      sf_seams_clear (seams);
      *seams = sf_seams_for (picture, axis);
      seams->trespassing = true;
      SF_TRY (find_seams (search, seams, count, picture));
    }

  count = sf_min (count, seams->count);
  search->size[axis] += enlarges ? count : -count;

  const SfPass pass = { seams, count, enlarges };

  return is_first ? sf_passes_borrow (passes, pass) : sf_passes_adopt (passes, pass);
}

static SfStatus
shrink (Search *search)
{
  double last_cost[2] = { 0, 0 }; /* per pixel, of the last seam on each axis */

  for (;;)
    {
      const int excess[2] = { search->size[0] - search->target[0],
                              search->size[1] - search->target[1] };

      if (excess[0] <= 0 && excess[1] <= 0)
        return SF_OK;

      const bool both = excess[0] > 0 && excess[1] > 0;
      const SfAxis axis = both ? last_cost[1] < last_cost[0] : excess[1] > 0;
      const int share =
        sf_divide_up (sf_plane_side (&search->analysis->picture.guide, axis), ALTERNATION_SHARE);
      const int wanted = both ? sf_min (excess[axis], share) : excess[axis];

      SF_TRY (take_pass (search, axis, wanted, false));

      const SfPassList *passes = &search->planner->passes;
      const SfPass *pass = &passes->items[passes->count - 1];

      last_cost[axis] = pass->count < wanted
                          ? SF_WALL
                          : (double) pass->seams->costs[pass->count - 1] / pass->seams->length;
    }
}

/* A pass doubles at most half of the seams. Doubling all of them would be plain scaling. */
static SfStatus
enlarge (Search *search)
{
  while (search->size[0] < search->target[0] || search->size[1] < search->target[1])
    for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
      {
        const int lacking = search->target[axis] - search->size[axis];

        if (lacking > 0)
          SF_TRY (
            take_pass (search, axis, sf_min (lacking, sf_divide_up (search->size[axis], 2)), true));
      }

  return SF_OK;
}

static SfStatus
check_gaps (const SfAnalysis *analysis, const int size[2], SfRoute *route)
{
  SfMarkedLine fullest[2];

  SF_TRY (sf_marks_find_fullest (&analysis->picture.marks, SF_MARK_PROTECT, fullest));

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      const int kept = fullest[axis].marked;
      const int gaps = sf_plane_side (&analysis->picture.guide, axis) - kept;

      if (kept > 0 && size[axis] - kept < SF_COLLAPSED_SCALE * gaps)
        route->warnings |= SF_WARNING_GAPS_COLLAPSED;
    }

  return SF_OK;
}

static SfStatus
check_figures (const SfAnalysis *analysis, SfRoute *route, const SfJob *job)
{
  double before;
  double after;

  if (!analysis->params.protect_subject || sf_detections_are_empty (&analysis->detections))
    return SF_OK;

  SF_TRY (sf_analysis_measure_figures (analysis, &analysis->removal, &before, job));
  SF_TRY (sf_analysis_measure_figures (analysis, route->passes, &after, job));
  if (fabs (after - before) > UNSEEN_CARVING * before
      && before > SF_NOTABLE_FIGURE * (double) sf_plane_area (&analysis->picture.guide))
    route->warnings |= SF_WARNING_FIGURE_SQUEEZED;

  return SF_OK;
}

static SfStatus
plan (void *state, SfAnalysis *analysis, const SfTarget *target, const int size[2], SfRoute *route,
      SfJob *job, SfMeter *meter)
{
  Planner *planner = state;
  const SfPlane *guide = &analysis->picture.guide;
  Search search = { planner, analysis, sf_seam_params (&analysis->params),     size,
                    job,     meter,    .size = { guide->width, guide->height } };

  (void) target;
  sf_passes_clear (&planner->passes);
  for (int i = 0; i < analysis->removal.count; i++)
    SF_TRY (sf_passes_borrow (&planner->passes, analysis->removal.items[i]));

  SfStatus status = shrink (&search);

  if (status == SF_OK)
    status = enlarge (&search);
  sf_picture_clear (&search.later);
  SF_TRY (status);

  route->passes = &planner->passes;
  if (analysis->picture.marks.pixels && !sf_passes_trespass (route->passes))
    SF_TRY (check_gaps (analysis, size, route));

  return check_figures (analysis, route, job);
}

/* Seam carving promises to move pixels unchanged, so its joins are not healed. */
static SfStatus
add_stages (const void *state, const SfAnalysis *analysis, SfStages *stages, const SfJob *job)
{
  (void) analysis;

  return sf_stages_add_seams (stages, &((const Planner *) state)->passes, NULL, job);
}

static void
clear (void *state)
{
  Planner *planner = state;

  sf_passes_clear (&planner->passes);
  sf_seams_clear (&planner->first[SF_AXIS_WIDTH]);
  sf_seams_clear (&planner->first[SF_AXIS_HEIGHT]);
}

const SfPlannerClass sf_seam_planner = {
  .state_size = sizeof (Planner),
  .plan = plan,
  .add_stages = add_stages,
  .clear = clear,
};

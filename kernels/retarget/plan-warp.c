/* Plans the axis-aligned warp of the picture that a removal has left. */
#include "retarget/planner.h"
#include "warp/warp.h"

/* At this scale of the picture, a protected head no longer fits its body; chosen by eye. */
static const double OUT_OF_PROPORTION = 0.75;

typedef struct
{
  bool has_columns;
  SfColumns columns[2]; /* by SfAxis */
  SfPlane spans[2];
} Planner;

static bool
has_protection (const SfColumns *columns)
{
  return memchr (columns->is_protected, true, columns->count);
}

/* What both sides change by alike is plain scaling, unless something must keep its size. */
static double
common_scale (const SfAnalysis *analysis, const int target[2])
{
  const double across = (double) target[SF_AXIS_WIDTH] / analysis->source[0];
  const double down = (double) target[SF_AXIS_HEIGHT] / analysis->source[1];

  return sf_clamp_double (1, fmin (across, down), fmax (across, down));
}

/* Protected areas that overlap like stairs fill more columns than any row has pixels of them. */
static SfStatus
seams_have_room (const SfAnalysis *analysis, SfAxis axis, const SfStretch *side, bool *have_room)
{
  SfMarkedLine fullest[2];

  SF_TRY (sf_marks_find_fullest (&analysis->picture.marks, SF_MARK_PROTECT, fullest));
  *have_room = fullest[axis].marked <= side->target && fullest[axis].marked < side->source;

  return SF_OK;
}

/* For protected columns that do keep their size. */
static unsigned
protection_warnings (const SfColumns *columns, const SfStretch *side, double common)
{
  if (!has_protection (columns))
    return 0;
  if (fmin (common, 1 / common) < OUT_OF_PROPORTION)
    return SF_WARNING_OUT_OF_PROPORTION;

  return side->target < side->source && sf_warp_free_scale (columns, side) < SF_COLLAPSED_SCALE
           ? SF_WARNING_GAPS_COLLAPSED
           : 0;
}

static SfStatus
find_spans (Planner *planner, const SfAnalysis *analysis, const int target[2], SfRoute *route)
{
  const double common = common_scale (analysis, target);
  SfWarpInput input = { analysis->scene, planner->columns, .share = analysis->params.amount / 100,
                        .rigidity = analysis->params.rigidity / 100 };
  SfProfile profiles[2];
  unsigned warnings = 0;

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      const SfColumns *columns = &planner->columns[axis];
      SfStretch *side = &input.sides[axis];

      *side = (SfStretch) { sf_plane_side (&analysis->picture.guide, axis), target[axis],
                            has_protection (columns) ? 1 : common };

      if (sf_warp_has_room (columns, side) || input.share < 1)
        {
          warnings |= protection_warnings (columns, side, common);
          continue;
        }

      SF_TRY (seams_have_room (analysis, axis, side, &route->leaves_to_seams));
      if (route->leaves_to_seams)
        return SF_OK;

      warnings |= SF_WARNING_PROTECTION;
    }

  warnings |= sf_warp (&input, profiles);

  /* Whoever mixes in plain scaling has asked for things to be squeezed. */
  route->warnings = input.share < 1 ? 0 : warnings;
  route->spans = planner->spans;
  SF_TRY (sf_profile_spans (&profiles[SF_AXIS_HEIGHT], &planner->spans[SF_AXIS_HEIGHT]));

  return sf_profile_spans (&profiles[SF_AXIS_WIDTH], &planner->spans[SF_AXIS_WIDTH]);
}

static void
clear (void *state)
{
  sf_plane_clear (&((Planner *) state)->spans[SF_AXIS_WIDTH]);
  sf_plane_clear (&((Planner *) state)->spans[SF_AXIS_HEIGHT]);
}

static SfStatus
plan (void *state, SfAnalysis *analysis, const SfTarget *target, const int size[2], SfRoute *route,
      SfJob *job, SfMeter *meter)
{
  const SfComplianceParams params = { analysis->params.rigidity,
                                      analysis->params.energy == SF_ENERGY_GRADIENT };
  Planner *planner = state;

  (void) target;
  (void) meter;
  clear (planner);
  SF_TRY (sf_analysis_find_scene (analysis, job));

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT && !planner->has_columns; axis++)
    sf_columns_find (&planner->columns[axis], &analysis->thumbnail, axis, &params);
  planner->has_columns = true;

  return find_spans (planner, analysis, size, route);
}

static SfStatus
add_stages (const void *state, const SfAnalysis *analysis, SfStages *stages, const SfJob *job)
{
  SF_TRY (sf_stages_add_seams (stages, &analysis->removal, &analysis->picture.marks, job));

  return sf_stages_add_warp (stages, sf_plane_box (&analysis->picture.guide),
                             ((const Planner *) state)->spans);
}

const SfPlannerClass sf_warp_planner = {
  .state_size = sizeof (Planner),
  .plan = plan,
  .add_stages = add_stages,
  .clear = clear,
};

/* A plan's making and freeing, and its list of passes. route.c decides what goes into that. */
#include "retarget/plan.h"

#include "core/memory.h"
#include "retarget/stages.h"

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
    .params = *params,
    .seam_params = { params->search, params->energy, params->rigidity },
    .source_width = picture->guide.width,
    .source_height = picture->guide.height,
    .analyzed_passes = -1,
  };
  SF_SWAP (made->picture, *picture);
  if (detections)
    SF_TRY (sf_detections_copy (&made->detections, detections));

  SF_SWAP (*plan, made);
  return SF_OK;
}

static bool
is_first (const SfPlan *plan, const SfSeams *seams)
{
  return seams == &plan->first[seams->axis];
}

void
sf_plan_drop_passes (SfPlan *plan, int keep)
{
  sf_plane_clear (&plan->spans[SF_AXIS_WIDTH]);
  sf_plane_clear (&plan->spans[SF_AXIS_HEIGHT]);
  for (int side = 0; side < 4; side++)
    sf_shared_fill_clear (&plan->side_fills[side]);

  plan->frame = (SfPlanFrame) { 0 };
  plan->warnings = 0;

  while (plan->pass_count > keep)
    {
      SfSeams *seams = plan->passes[--plan->pass_count].seams;

      if (!is_first (plan, seams))
        {
          sf_seams_clear (seams);
          sf_free (seams);
        }
    }
}

void
sf_plan_free (SfPlan *plan)
{
  if (!plan)
    return;

  sf_plan_drop_passes (plan, 0);
  sf_seams_clear (&plan->first[SF_AXIS_WIDTH]);
  sf_seams_clear (&plan->first[SF_AXIS_HEIGHT]);
  sf_picture_clear (&plan->picture);
  sf_shared_fill_clear (&plan->removal_fill);
  sf_thumbnail_clear (&plan->thumbnail);
  sf_plane_clear (&plan->saliency);
  sf_detections_clear (&plan->detections);
  sf_detections_clear (&plan->detections_left);
  sf_free (plan->scene);
  sf_free (plan->passes);
  sf_free (plan);
}

void
sf_plan_free_variable (SfPlan **plan)
{
  sf_plan_free (*plan);
}

SfStatus
sf_plan_add_pass (SfPlan *plan, SfPass pass)
{
  SF_AUTO_FREE SfPass *passes = sf_alloc (plan->pass_count + 1, sizeof *passes);

  if (!passes)
    return SF_ERROR_MEMORY;

  if (!is_first (plan, pass.seams))
    {
      SfSeams *owned = sf_alloc_zeroed (1, sizeof *owned);

      if (!owned)
        return SF_ERROR_MEMORY;

      SF_SWAP (*owned, *pass.seams);
      pass.seams = owned;
    }

  for (int i = 0; i < plan->pass_count; i++)
    passes[i] = plan->passes[i];

  passes[plan->pass_count++] = pass;
  SF_SWAP (plan->passes, passes);

  return SF_OK;
}

SfStatus
sf_pass_apply (const SfPass *pass, const SfPicture *picture, SfPicture *result, const SfJob *job)
{
  SF_AUTO_PICTURE carved = { 0 };
  SF_AUTO_STAGE stage = NULL;

  SF_TRY (
    sf_seams_stage_new (&stage, pass, 1, picture->guide.width, picture->guide.height, NULL, job));

  const SfStage *chain = stage;

  SF_TRY (sf_stages_gather (&chain, 1, &picture->guide, &carved.guide, job));
  if (picture->marks.pixels)
    SF_TRY (sf_stages_gather (&chain, 1, &picture->marks, &carved.marks, job));

  SF_SWAP (*result, carved);

  return SF_OK;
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
  return &plan->saliency;
}

/* What a person should check in a result. The warps find their own warnings as they are planned. */
#include "retarget/plan.h"

/* Chosen by eye: the share of their area that figures can lose to seams, or gain, unseen. */
static const double UNSEEN_CARVING = 0.08;

/* Likewise: the share of the picture from which a filled hole usually shows. */
static const double LARGE_HOLE = 0.15;

static bool
seams_trespass (const SfPlan *plan)
{
  for (int i = 0; i < plan->pass_count; i++)
    if (plan->passes[i].seams->trespassing)
      return true;

  return false;
}

static SfStatus
check_gaps (SfPlan *plan, const int size[2])
{
  SfMarkedLine fullest[2];

  SF_TRY (sf_marks_find_fullest (&plan->picture.marks, SF_MARK_PROTECT, fullest));

  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    {
      const int kept = fullest[axis].marked;
      const int gaps = sf_plane_side (&plan->picture.guide, axis) - kept;

      if (kept > 0 && size[axis] - kept < SF_COLLAPSED_SCALE * gaps)
        plan->warnings |= SF_WARNING_GAPS_COLLAPSED;
    }

  return SF_OK;
}

SfStatus
sf_plan_check_seams (SfPlan *plan, const int size[2], const SfJob *job)
{
  double before;
  double after;

  if (plan->picture.marks.pixels && !seams_trespass (plan))
    SF_TRY (check_gaps (plan, size));
  if (!plan->params.protect_subject || sf_detections_are_empty (&plan->detections))
    return SF_OK;

  SF_TRY (sf_plan_measure_figures (plan, plan->removal_count, &before, job));
  SF_TRY (sf_plan_measure_figures (plan, plan->pass_count, &after, job));
  if (fabs (after - before) > UNSEEN_CARVING * before
      && before > SF_NOTABLE_FIGURE * (double) sf_plane_area (&plan->picture.guide))
    plan->warnings |= SF_WARNING_FIGURE_SQUEEZED;

  return SF_OK;
}

static bool
fills_much (const SfPlan *plan)
{
  return plan->removal_fill
         && (double) plan->removal_fill->hole_area
              > LARGE_HOLE * plan->source_width * plan->source_height;
}

unsigned
sf_plan_warnings (const SfPlan *plan)
{
  const SfPlane *left = &plan->picture.guide;
  const bool removes_most = 2 * left->width < plan->source_width
                            || 2 * left->height < plan->source_height;

  return plan->warnings | (fills_much (plan) ? SF_WARNING_LARGE_FILL : 0)
         | (seams_trespass (plan) ? SF_WARNING_PROTECTION : 0)
         | (removes_most ? SF_WARNING_LARGE_REMOVAL : 0);
}

const char *
sf_warning_message (SfWarning warning)
{
  switch (warning)
    {
    case SF_WARNING_PROTECTION:
      return SF_MESSAGE ("Some protected pixels were changed, because there was no room for them.");
    case SF_WARNING_FACE_CUT:
      return SF_MESSAGE ("The crop runs through a face.");
    case SF_WARNING_FIGURE_LEFT_OUT:
      return SF_MESSAGE ("Someone is left out.");
    case SF_WARNING_SUBJECT_CUT:
      return SF_MESSAGE ("Part of the subject is cut off.");
    case SF_WARNING_TEXT_CUT:
      return SF_MESSAGE ("Text is cut or left out.");
    case SF_WARNING_NO_MARGIN:
      return SF_MESSAGE ("The margin was not set, because the picture has no plain ground.");
    case SF_WARNING_FIGURE_SQUEEZED:
      return SF_MESSAGE ("A person, an animal or a vehicle is squeezed or stretched.");
    case SF_WARNING_GAPS_COLLAPSED:
      return SF_MESSAGE ("The protected areas nearly fill the new size, so what lay between them "
                         "has collapsed into a hard cut.");
    case SF_WARNING_OUT_OF_PROPORTION:
      return SF_MESSAGE (
        "The protected areas kept their size while the rest was scaled, so they are "
        "out of proportion. The reframe method scales them along.");
    case SF_WARNING_LARGE_REMOVAL:
      return SF_MESSAGE ("The removal took more than half of the width or the height. Check that "
                         "the mask marks only what should go.");
    case SF_WARNING_LARGE_FILL:
      return SF_MESSAGE ("A large area was filled. Check it for things that repeat.");
    case SF_WARNING_BUSY_EDGE:
      return SF_MESSAGE (
        "The picture was extended at an edge with figures or details. Check the new area.");
    case SF_WARNING_SMALL_TEXT:
      return SF_MESSAGE ("Some text has become too small to read.");
    case SF_WARNING_SCENE_STRETCHED:
      return SF_MESSAGE ("The background is noticeably stretched.");
    }

  return NULL;
}

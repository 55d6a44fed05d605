/* What a plan learns about its picture: once, and again after a removal has changed it. */
#include "core/memory.h"
#include "reframe/bars.h"
#include "retarget/plan.h"
#include "saliency/color-saliency.h"
#include "saliency/detected-saliency.h"
#include "saliency/lines.h"
#include "saliency/probability.h"

/* Makes `carried`, of the same size as the detection, for the picture that the carving leaves. */
static SfStatus
carry (const SfPlan *plan, const SfCarving *carving, const SfPlane *detection, SfPlane *carried)
{
  SF_TRY (sf_plane_copy (carried, detection));

  for (int row = 0; row < carried->height; row++)
    for (int column = 0; column < carried->width; column++)
      {
        int32_t x = (int32_t) ((column + 0.5) / carried->width * carving->size[SF_AXIS_WIDTH]);
        int32_t y = (int32_t) ((row + 0.5) / carried->height * carving->size[SF_AXIS_HEIGHT]);

        sf_carving_trace (carving, &x, &y, 1);
        *(float *) sf_plane_pixel (carried, column, row) =
          sf_probability_at (detection, ((float) x + 0.5f) / (float) plan->source_width,
                             ((float) y + 0.5f) / (float) plan->source_height);
      }

  return SF_OK;
}

SfStatus
sf_plan_measure_figures (const SfPlan *plan, int pass_count, double *area, const SfJob *job)
{
  SF_AUTO_PLANE carried = { 0 };
  SF_AUTO_CARVING carving = { 0 };

  SF_TRY (sf_carving_init (&carving, plan->passes, pass_count, plan->source_width,
                           plan->source_height, job));
  SF_TRY (carry (plan, &carving, &plan->detections.maps[SF_DETECTION_FIGURE], &carried));

  *area = 0;
  for (size_t i = 0; i < sf_plane_area (&carried); i++)
    if (((const float *) carried.pixels)[i] > 0.5f)
      *area += (double) carving.size[0] * carving.size[1] / (double) sf_plane_area (&carried);

  return SF_OK;
}

/* Makes `left`: the detections that count, in the picture that the removal has left. */
static SfStatus
carry_detections (const SfPlan *plan, SfDetections *left, const SfJob *job)
{
  SF_AUTO_CARVING carving = { 0 };

  if (!plan->params.protect_subject || sf_detections_are_empty (&plan->detections))
    return SF_OK;
  if (plan->removal_count == 0)
    return sf_detections_copy (left, &plan->detections);

  SF_TRY (sf_carving_init (&carving, plan->passes, plan->removal_count, plan->source_width,
                           plan->source_height, job));
  for (SfDetection kind = 0; kind < SF_DETECTION_COUNT; kind++)
    SF_TRY (carry (plan, &carving, &plan->detections.maps[kind], &left->maps[kind]));

  return SF_OK;
}

static SfStatus
make_thumbnail (SfPlan *plan, SfJob *job)
{
  if (plan->analyzed_passes == plan->removal_count)
    return SF_OK;

  sf_free (plan->scene);
  plan->scene = NULL;
  SF_TRY (sf_thumbnail_make (&plan->thumbnail, &plan->picture, job));

  sf_detections_clear (&plan->detections_left);
  SF_TRY (carry_detections (plan, &plan->detections_left, job));

  if (plan->params.protect_subject)
    SF_TRY (sf_detections_are_empty (&plan->detections_left)
              ? sf_find_color_saliency (&plan->thumbnail, job)
              : sf_take_detected_saliency (&plan->thumbnail, &plan->detections_left));

  plan->analyzed_passes = plan->removal_count;

  return SF_OK;
}

/* Saliency reaches the seams through the marks. A warp without marks needs no seams. */
SfStatus
sf_plan_find_saliency (SfPlan *plan, SfJob *job)
{
  if (!plan->params.protect_subject || plan->saliency.pixels)
    return SF_OK;

  SF_TRY (make_thumbnail (plan, job));
  if (plan->params.method == SF_METHOD_SEAMS || plan->picture.marks.pixels)
    SF_TRY (sf_saliency_to_importance (&plan->thumbnail, &plan->picture, job));

  return sf_plane_copy (&plan->saliency, &plan->thumbnail.saliency);
}

SfStatus
sf_plan_find_scene (SfPlan *plan, SfJob *job)
{
  const SfComplianceParams params = { plan->params.rigidity,
                                      plan->params.energy == SF_ENERGY_GRADIENT };

  SF_TRY (make_thumbnail (plan, job));
  if (plan->scene)
    return SF_OK;

  plan->thumbnail.line_count = 0;
  SF_TRY (sf_find_lines (&plan->thumbnail));

  if (plan->params.method == SF_METHOD_REFRAME)
    {
      plan->unbarred = sf_bars_find_picture (&plan->picture.guide);
      sf_border_find (&plan->border, &plan->picture.guide, plan->unbarred);
    }
  else
    for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
      sf_columns_find (&plan->columns[axis], &plan->thumbnail, axis, &params);

  return sf_scene_new (&plan->scene, &plan->thumbnail, &plan->detections_left);
}

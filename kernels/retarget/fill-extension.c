/* Fills the area that reframing adds. The fill is solved on the guide as the result shows it, so
 * its cost goes by the result's size, and its grain is that of the pixels beside it. Each side has
 * a fill of its own, or the ground would turn up in the sky. */
#include "core/progress.h"
#include "retarget/plan.h"

/* Makes the guide of the result. */
static SfStatus
frame_guide (const SfPlan *plan, SfPlane *guide, SfJob *job)
{
  const SfPlanFrame *frame = &plan->frame;
  const SfPlane *source = &plan->picture.guide;
  SF_AUTO_PLANE kept = { 0 };
  SfTransfer transfer;

  sf_transfer_init (&transfer, &SF_FILL_GUIDE_ENCODING);
  SF_TRY (sf_plan_has_warp (plan)
            ? sf_resample (plan->spans, source, frame->crop, &transfer, &kept, job)
            : sf_plane_crop (source, frame->crop, &kept));

  return sf_plane_crop (
    &kept, (SfBox) { -frame->place.left, -frame->place.top, frame->width, frame->height }, guide);
}

/* `across` and `down` are shares of the crop, which is scaled evenly. A figure is absent, and
 * not context, or the fill would try to continue it with whatever has its colour. */
static SfFillRole
role_at (const SfPlan *plan, int side, double across, double down)
{
  const SfPlanFrame *frame = &plan->frame;
  const SfThumbnail *thumbnail = &plan->thumbnail;
  const SfPlane *guide = &plan->picture.guide;
  const size_t cell = sf_thumbnail_index (
    thumbnail, SF_AXIS_WIDTH,
    (int) ((frame->crop.left + across * frame->crop.width) / guide->width * thumbnail->width),
    (int) ((frame->crop.top + down * frame->crop.height) / guide->height * thumbnail->height));
  const double along = side / 2 == SF_AXIS_WIDTH ? across : down;
  const bool is_near = (side % 2 ? 1 - along : along) < frame->material[side / 2][side % 2];

  if (sf_thumbnail_probability (&thumbnail->figure, cell) > SF_FAINTEST_FIGURE)
    return SF_FILL_ABSENT;

  return is_near && sf_thumbnail_probability (&thumbnail->saliency, cell) <= 0.5f
             && !(sf_thumbnail_marks (thumbnail, cell) & SF_MARK_PROTECT)
           ? SF_FILL_MATERIAL
           : SF_FILL_CONTEXT;
}

static SfStatus
assign_roles (const SfPlan *plan, int side, SfPlane *roles, const SfJob *job)
{
  const SfBox place = plan->frame.place;

  SF_TRY (sf_plane_init (roles, plan->frame.width, plan->frame.height, 1));

  for (int other = 0; other < 4; other++)
    {
      const SfBox strip = sf_frame_strip (&plan->frame, other);
      const SfFillRole role = other == side          ? SF_FILL_HOLE
                              : other / 2 < side / 2 ? SF_FILL_CONTEXT
                                                     : SF_FILL_ABSENT;

      for (int y = strip.top; y < strip.top + strip.height; y++)
        memset (sf_plane_pixel (roles, strip.left, y), role, strip.width);
    }

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < place.height; y++)
    {
      uint8_t *row = sf_plane_pixel (roles, place.left, place.top + y);

      for (int x = 0; x < place.width; x++)
        row[x] = role_at (plan, side, (x + 0.5) / place.width, (y + 0.5) / place.height);
    }

  return SF_OK;
}

bool
sf_plan_fills_side (const SfPlan *plan, int side)
{
  const SfBox strip = sf_frame_strip (&plan->frame, side);

  return plan->frame.extension == SF_EXTENSION_CONTENT && strip.width > 0 && strip.height > 0;
}

SfStatus
sf_plan_fill_side (SfPlan *plan, int side, SfJob *job)
{
  SF_AUTO_PLANE guide = { 0 };
  SF_AUTO_PLANE roles = { 0 };
  SF_AUTO_PROGRESS progress;

  /* Until the fill is solved, the progress stands still. */
  sf_progress_begin (&progress, job);
  SF_TRY (frame_guide (plan, &guide, job));
  SF_TRY (assign_roles (plan, side, &roles, job));

  /* The corners must fit what was added to the left and to the right. */
  for (int other = 0; other < 2 && side / 2 == SF_AXIS_HEIGHT; other++)
    if (plan->side_fills[other])
      SF_TRY (
        sf_fill_render (plan->side_fills[other]->fill, &guide, &SF_FILL_GUIDE_ENCODING, NULL, job));

  return sf_shared_fill_solve (&plan->side_fills[side], &guide, &roles, plan->frame.place,
                               sf_progress_until (&progress, 1));
}

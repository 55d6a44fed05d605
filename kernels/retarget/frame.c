/* Fills the area that reframing adds. The fill is solved on the guide as the result shows it, so
 * its cost goes by the result's size, and its grain is that of the pixels beside it. Each side has
 * a fill of its own, or the ground would turn up in the sky. */
#include "retarget/frame.h"

#include "core/progress.h"
#include "resample/resample.h"
#include "scene/neighbors.h"

/* Makes the guide of the result. */
static SfStatus
frame_guide (const SfFrame *frame, const SfPlane *source, SfPlane *guide, SfJob *job)
{
  SF_AUTO_PLANE kept = { 0 };
  SfTransfer transfer;

  sf_transfer_init (&transfer, &SF_FILL_GUIDE_ENCODING);
  SF_TRY (frame->spans[SF_AXIS_WIDTH].pixels
            ? sf_resample (frame->spans, source, frame->crop, &transfer, &kept, job)
            : sf_plane_crop (source, frame->crop, &kept));

  return sf_plane_crop (
    &kept, (SfBox) { -frame->place.left, -frame->place.top, frame->width, frame->height }, guide);
}

/* `across` and `down` are shares of the crop, which is scaled evenly. A figure is absent, and
 * not context, or the fill would try to continue it with whatever has its colour. */
static SfFillRole
role_at (const SfFrame *frame, const SfAnalysis *analysis, int side, double across, double down)
{
  const SfThumbnail *thumbnail = &analysis->thumbnail;
  const SfPlane *guide = &analysis->picture.guide;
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
assign_roles (const SfFrame *frame, const SfAnalysis *analysis, int side, SfPlane *roles,
              const SfJob *job)
{
  const SfBox place = frame->place;

  SF_TRY (sf_plane_init (roles, frame->width, frame->height, 1));

  for (int other = 0; other < 4; other++)
    {
      const SfBox strip = sf_frame_strip (frame, other);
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
        row[x] = role_at (frame, analysis, side, (x + 0.5) / place.width, (y + 0.5) / place.height);
    }

  return SF_OK;
}

static SfStatus
fill_side (SfFrame *frame, const SfAnalysis *analysis, int side, SfJob *job)
{
  SF_AUTO_PLANE guide = { 0 };
  SF_AUTO_PLANE roles = { 0 };
  SF_AUTO_PROGRESS progress;

  /* Until the fill is solved, the progress stands still. */
  sf_progress_begin (&progress, job);
  SF_TRY (frame_guide (frame, &analysis->picture.guide, &guide, job));
  SF_TRY (assign_roles (frame, analysis, side, &roles, job));

  /* The corners must fit what was added to the left and to the right. */
  for (int other = 0; other < 2 && side / 2 == SF_AXIS_HEIGHT; other++)
    if (frame->side_fills[other])
      SF_TRY (
        sf_fill_render (frame->side_fills[other]->fill, &guide, &SF_FILL_GUIDE_ENCODING, job));

  return sf_shared_fill_solve (&frame->side_fills[side], &guide, &roles, frame->place,
                               sf_progress_until (&progress, 1));
}

SfStatus
sf_frame_fill_sides (SfFrame *frame, const SfAnalysis *analysis, SfJob *job)
{
  SF_AUTO_PROGRESS progress;
  int sides[4];
  int count = 0;

  sf_progress_begin (&progress, job);
  for (int side = 0; side < 4 && frame->extension == SF_EXTENSION_CONTENT; side++)
    if (sf_frame_strip (frame, side).width > 0 && sf_frame_strip (frame, side).height > 0)
      sides[count++] = side;

  for (int i = 0; i < count; i++)
    SF_TRY (
      fill_side (frame, analysis, sides[i], sf_progress_until (&progress, (i + 1.0) / count)));

  return SF_OK;
}

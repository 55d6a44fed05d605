#include "filters/fill/fill.h"

static SfStatus
add_masks (SfFillRequest *request, const SfPixmap *picture, const SfJob *job)
{
  const SfFillSettings *settings = &request->settings;
  g_auto (SfMaskPart) hole = { 0 };
  g_auto (SfMaskPart) source = { 0 };
  g_auto (SfMaskPart) straight = { 0 };

  if (settings->target == SF_TARGET_TRANSPARENCY)
    SF_TRY (sf_fill_find_transparency (&picture->pixels, picture->format, &hole, job));
  else if (settings->mask)
    SF_TRY (sf_mask_part_init (&hole, settings->mask, request->picture, job));
  if (settings->source_mask)
    SF_TRY (sf_mask_part_init (&source, settings->source_mask, request->picture, job));
  if (settings->straight_mask)
    SF_TRY (sf_mask_part_init (&straight, settings->straight_mask, request->picture, job));

  sf_fill_strokes_add_masks (request->strokes, settings, &hole, &source, &straight);

  return SF_OK;
}

static gboolean
set_pixels (SfFillRequest *request, const SfPixmap *picture, const SfJob *job, GError **error)
{
  SF_AUTO_PLANE area = { 0 };

  if (!sf_succeeded (sf_plane_crop (&picture->pixels, request->area, &area), job, error))
    return FALSE;

  request->pixels = sf_shared_plane_take (&area);

  return sf_fill_check_material (request, job, error);
}

static SfStatus
draw (const SfFillRequest *request, const SfPlane *picture, SfPlane *result, unsigned *warnings,
      SfJob *job)
{
  g_auto (SfFillCache) cache = { 0 };
  SF_AUTO_PLANE filled = { 0 };

  SF_TRY (sf_fill_update (&cache, request, false, job));
  SF_TRY (sf_plane_copy (&filled, picture));
  SF_TRY (sf_fill_paste (request, cache.patches, &filled, request->picture, request->format, job));
  SF_SWAP (*result, filled);
  *warnings = sf_fill_warnings (&cache);

  return SF_OK;
}

gboolean
sf_fill_apply (const SfPixmap *picture, const SfFillSettings *settings, SfPixmap *result,
               unsigned *warnings, SfJob *job, GError **error)
{
  SfFillRequest request = {
    &sf_fill_request_type, *settings,           sf_plane_box (&picture->pixels),
    picture->format,       picture->is_channel, .strokes = sf_fill_strokes_new ()
  };

  job->backend = settings->backend;
  *result = *picture;
  result->pixels = (SfPlane) { 0 };

  const gboolean is_done =
    sf_succeeded (add_masks (&request, picture, job), job, error)
    && sf_fill_measure (&request, error) && set_pixels (&request, picture, job, error)
    && sf_succeeded (draw (&request, &picture->pixels, &result->pixels, warnings, job), job, error);

  sf_request_release (&request);

  return is_done;
}

#include "core/box.h"
#include "core/progress.h"
#include "filters/common/model.h"
#include "filters/select/select.h"
#include "saliency/subject.h"

const SfRequestType sf_snap_request_type = {
  sizeof (SfSnapRequest), sf_snap_arguments, offsetof (SfSnapRequest, settings),
  .planes = { offsetof (SfSnapRequest, picture), offsetof (SfSnapRequest, selection) }
};

static gboolean
check_outline (const SfPlane *selection, GError **error)
{
  const uint16_t *coverage = selection->pixels;
  uint16_t any = 0;
  uint16_t all = UINT16_MAX;

  for (size_t i = 0; i < sf_plane_area (selection); i++)
    {
      any |= coverage[i];
      all &= coverage[i];
    }

  if (!sf_is_covered (any))
    return sf_fail (error, _ ("No pixel is at least half selected, so the selection has no "
                              "outline. Feather it less."));
  if (sf_is_covered (all))
    return sf_fail (error, _ ("Everything is selected, so there is no outline to snap. Draw a "
                              "rough selection around the object."));

  return TRUE;
}

gboolean
sf_select_prepare (SfSnapRequest *request, const SfJob *job, GError **error)
{
  request->model_status = SF_OK;
  if (request->selection)
    return check_outline (request->selection, error);

  request->settings.params.reach = sf_subject_reach (request->bounds.width, request->bounds.height);
  request->model_status = sf_model_open (SF_MODEL_SUBJECTS, &request->network, job);

  return TRUE;
}

void
sf_snap_cache_clear (SfSnapCache *cache)
{
  g_clear_pointer (&cache->fit, sf_fit_free);
  g_clear_pointer (&cache->made_for, sf_request_free);
  sf_plane_clear (&cache->flow);
}

/* Cuts the fit's area out of one of the request's planes. */
static SfStatus
crop (const SfSnapCache *cache, const SfSnapRequest *request, const SfPlane *plane, SfPlane *part)
{
  return sf_plane_crop (plane, sf_box_within (cache->area, request->read), part);
}

/* The network knows sRGB only: with a linear profile, it would see a picture at dusk. */
static SfStatus
select_subject (const SfSnapRequest *request, const SfPlane *picture, SfPlane *selection,
                SfJob *job)
{
  SF_AUTO_PLANE srgb = { 0 };

  SF_TRY (sf_convert_pixels (picture, request->format, babl_format ("R'G'B'A u8"), &srgb, job));

  return sf_subject_select (request->network, &srgb, selection, job);
}

static SfStatus
make_fit (SfSnapCache *cache, const SfSnapRequest *request, SfJob *job)
{
  const SfSnapParams *params = &request->settings.params;
  SF_AUTO_PLANE picture = { 0 };
  SF_AUTO_PLANE selection = { 0 };
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  sf_snap_cache_clear (cache);
  cache->area = sf_box_grow (request->bounds, request->selection ? sf_snap_margin (params) : 0,
                             request->canvas);
  SF_TRY (crop (cache, request, request->picture, &picture));
  SF_TRY (request->selection
            ? crop (cache, request, request->selection, &selection)
            : select_subject (request, &picture, &selection, sf_progress_until (&progress, 0.5)));
  SF_TRY (sf_fit_new (&cache->fit, &picture, &selection, params, sf_progress_until (&progress, 1)));
  cache->made_for = sf_request_copy (request);
  cache->tally = job->tally;

  return SF_OK;
}

SfStatus
sf_select_apply (const SfSnapRequest *request, SfSnapCache *cache, SfMaskPart *selection,
                 SfJob *job)
{
  SF_AUTO_PLANE picture = { 0 };

  if (!sf_request_serves (cache->made_for, request, SF_STEP_ANALYSE)
      || cache->made_for->network != request->network)
    SF_TRY (make_fit (cache, request, job));

  job->tally = cache->tally;
  if (request->wants_flow && !cache->flow.pixels)
    {
      SF_TRY (crop (cache, request, request->picture, &picture));
      SF_TRY (sf_fit_draw_flow (cache->fit, &picture, &cache->flow, job));
    }

  selection->box = cache->area;

  return sf_fit_refine (cache->fit, &request->settings.params, &selection->coverage, job);
}

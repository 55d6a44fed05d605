#include "core/box.h"
#include "core/progress.h"
#include "filters/common/model.h"
#include "filters/select/select.h"
#include "saliency/subject.h"

const SfRequestType sf_snap_request_type = {
  sizeof (SfSnapRequest), sf_snap_arguments, offsetof (SfSnapRequest, settings),
  .planes = { offsetof (SfSnapRequest, picture), offsetof (SfSnapRequest, selection),
              offsetof (SfSnapRequest, picked), offsetof (SfSnapRequest, marks) }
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
  const SfSnapSettings *settings = &request->settings;

  request->model_status = SF_OK;
  request->network = NULL;
  if (settings->start == SF_START_OBJECT)
    return request->is_picking || sf_select_prepare_objects (request, job, error);
  if (settings->include || settings->exclude)
    return sf_fail (error, _ ("Points only count if \"start\" is \"object\"."));
  if (settings->start == SF_START_SELECTION)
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
  sf_mask_part_clear (&cache->matte);
  g_clear_pointer (&cache->matte_made_for, sf_request_free);
}

/* The fit's area of the picture. */
static SfStatus
view_picture (const SfSnapCache *cache, const SfSnapRequest *request, SfPlane *view, SfPlane *copy)
{
  return sf_plane_view (request->picture, sf_box_within (cache->area, request->read), view, copy);
}

/* Makes what is to be snapped, over the area that the fit will look at. */
static SfStatus
make_start (const SfSnapRequest *request, SfRoughSelection *start, SfJob *job)
{
  const bool is_drawn = request->settings.start == SF_START_SELECTION;
  SF_AUTO_ROUGH_SELECTION found = { 0 };

  if (!is_drawn && !request->picked)
    SF_TRY (sf_select_roughly (request, &found, job));

  const SfRoughSelection rough =
    is_drawn
      ? (SfRoughSelection) { *request->selection, request->read, request->settings.params.reach }
    : request->picked
      ? (SfRoughSelection) { *request->picked, request->picked_box, request->picked_reach }
      : found;
  const int margin = sf_snap_margin (&(SfSnapParams) { .reach = rough.reach });

  start->reach = rough.reach;
  start->box = is_drawn ? sf_box_grow (request->bounds, margin, request->canvas)
                        : sf_box_grow (rough.box, margin, request->bounds);
  if (start->box.width < 1 || start->box.height < 1)
    return SF_ERROR_NO_OBJECT;

  return sf_plane_crop (&rough.coverage, sf_box_within (start->box, rough.box), &start->coverage);
}

static SfStatus
make_fit (SfSnapCache *cache, const SfSnapRequest *request, SfJob *job)
{
  const bool is_given = request->settings.start == SF_START_SELECTION || request->picked;
  SF_AUTO_PLANE copy = { 0 };
  SfPlane picture;
  SF_AUTO_ROUGH_SELECTION start = { 0 };
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  sf_snap_cache_clear (cache);
  SF_TRY (make_start (request, &start, sf_progress_until (&progress, is_given ? 0 : 0.6)));
  cache->area = start.box;
  SF_TRY (view_picture (cache, request, &picture, &copy));
  SF_TRY (sf_fit_new (&cache->fit, &picture, &start.coverage,
                      &(SfSnapParams) { .reach = start.reach }, sf_progress_until (&progress, 1)));
  cache->made_for = sf_request_copy (request);
  cache->tally = job->tally;

  return SF_OK;
}

SfStatus
sf_select_snap (const SfSnapRequest *request, SfSnapCache *cache, SfMaskPart *selection, SfJob *job)
{
  SF_AUTO_PLANE copy = { 0 };
  SfPlane picture;

  if (!sf_request_serves (cache->made_for, request, SF_STEP_ANALYSE)
      || cache->made_for->network != request->network)
    SF_TRY (make_fit (cache, request, job));

  job->tally = cache->tally;
  if (request->wants_flow && !cache->flow.pixels)
    {
      SF_TRY (view_picture (cache, request, &picture, &copy));
      SF_TRY (sf_fit_draw_flow (cache->fit, &picture, &cache->flow, job));
    }

  selection->box = cache->area;

  return sf_fit_refine (cache->fit, &request->settings.params, &selection->coverage, job);
}

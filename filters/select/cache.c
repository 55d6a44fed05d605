#include "filters/select/cache.h"

#include "core/box.h"
#include "core/progress.h"
#include "filters/common/colors.h"
#include "saliency/subject.h"

SfSnapRequest *
sf_snap_request_copy (const SfSnapRequest *request)
{
  sf_shared_plane_acquire (request->picture);
  sf_shared_plane_acquire (request->selection);

  return g_memdup2 (request, sizeof *request);
}

void
sf_snap_request_release (SfSnapRequest *request)
{
  sf_shared_plane_clear (&request->picture);
  sf_shared_plane_clear (&request->selection);
}

void
sf_snap_request_free (gpointer request)
{
  sf_snap_request_release (request);
  g_free (request);
}

void
sf_snap_cache_clear (SfSnapCache *cache)
{
  g_clear_pointer (&cache->fit, sf_fit_free);
  g_clear_pointer (&cache->made_for, sf_snap_request_free);
  sf_plane_clear (&cache->flow);
}

static bool
serves (const SfSnapRequest *made_for, const SfSnapRequest *request)
{
  return made_for && made_for->picture == request->picture
         && made_for->selection == request->selection && made_for->network == request->network
         && sf_arguments_agree (sf_snap_arguments, &made_for->settings, &request->settings,
                                SF_STEP_ANALYSE);
}

/* Cuts the fit's area out of one of the request's planes. */
static SfStatus
crop (const SfSnapCache *cache, const SfSnapRequest *request, const SfPlane *plane, SfPlane *part)
{
  SfBox box = cache->area;

  box.left -= request->read.left;
  box.top -= request->read.top;

  return sf_plane_crop (plane, box, part);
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
  cache->made_for = sf_snap_request_copy (request);
  cache->tally = job->tally;

  return SF_OK;
}

SfStatus
sf_snap_cache_update (SfSnapCache *cache, const SfSnapRequest *request, SfJob *job)
{
  SF_AUTO_PLANE picture = { 0 };

  if (!serves (cache->made_for, request))
    SF_TRY (make_fit (cache, request, job));

  job->tally = cache->tally;
  if (!request->wants_flow || cache->flow.pixels)
    return SF_OK;

  SF_TRY (crop (cache, request, request->picture, &picture));

  return sf_fit_draw_flow (cache->fit, &picture, &cache->flow, job);
}

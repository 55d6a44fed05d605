#include "filters/resize/cache.h"

#include <string.h>

#include "core/box.h"
#include "filters/common/detect.h"
#include "filters/common/model.h"

SfResizeRequest *
sf_resize_request_copy (const SfResizeRequest *request)
{
  sf_shared_plane_acquire (request->guide);
  sf_shared_plane_acquire (request->picture);
  sf_shared_plane_acquire (request->marks);
  g_array_ref (request->overlays);

  return g_memdup2 (request, sizeof *request);
}

void
sf_resize_request_release (SfResizeRequest *request)
{
  sf_shared_plane_clear (&request->guide);
  sf_shared_plane_clear (&request->picture);
  sf_shared_plane_clear (&request->marks);
  g_clear_pointer (&request->overlays, g_array_unref);
}

void
sf_resize_request_free (gpointer request)
{
  sf_resize_request_release (request);
  g_free (request);
}

static void
clear_cached (SfCachedPlan *cached)
{
  g_clear_pointer (&cached->plan, sf_plan_free);
  g_clear_pointer (&cached->made_for, sf_resize_request_free);
  *cached = (SfCachedPlan) { 0 };
}

void
sf_resize_cache_set_framings (SfResizeCache *cache, GArray *framings,
                              const SfResizeRequest *made_for)
{
  g_clear_pointer (&cache->framings, g_array_unref);
  g_clear_pointer (&cache->framings_made_for, sf_resize_request_free);
  cache->framings = framings ? g_array_ref (framings) : NULL;
  cache->framings_made_for = made_for ? sf_resize_request_copy (made_for) : NULL;
}

void
sf_resize_cache_clear (SfResizeCache *cache)
{
  clear_cached (&cache->draft);
  clear_cached (&cache->full);
  sf_resize_cache_set_framings (cache, NULL, NULL);
}

bool
sf_resize_request_serves (const SfResizeRequest *made_for, const SfResizeRequest *request,
                          SfStep step)
{
  return made_for && made_for->guide == request->guide && made_for->marks == request->marks
         && made_for->model_installs == request->model_installs
         && (step < SF_STEP_RENDER || memcmp (&made_for->crop, &request->crop, sizeof (SfBox)) == 0)
         && sf_arguments_agree (sf_resize_arguments, &made_for->settings, &request->settings, step);
}

bool
sf_resize_wants_model (const SfResizeSettings *settings)
{
  return settings->params.protect_subject && settings->detector != SF_DETECTOR_COLOR;
}

/* Without a model the detections stay empty, and colour saliency serves. */
static SfStatus
detect (SfCachedPlan *cached, const SfResizeRequest *request, SfDetections *detections,
        const SfJob *job)
{
  if (!sf_resize_wants_model (&request->settings))
    return SF_OK;

  cached->model_status = sf_model_diagnose (job);
  if (cached->model_status == SF_OK)
    return sf_detect_cached (request->guide, request->format, detections, job);

  return sf_model_is_lacking (cached->model_status) ? SF_OK : cached->model_status;
}

static SfStatus
start_plan (SfCachedPlan *cached, const SfResizeRequest *request, int reduction, const SfJob *job)
{
  SF_AUTO_DETECTIONS detections = { 0 };
  SF_AUTO_PICTURE picture = { 0 };

  SF_TRY (detect (cached, request, &detections, job));

  if (request->is_only)
    {
      picture.guide = sf_shared_plane_steal (request->guide);
      picture.marks = sf_shared_plane_steal (request->marks);
    }
  else
    {
      SF_TRY (sf_plane_subsample (request->guide, reduction, &picture.guide));
      SF_TRY (sf_plane_subsample (request->marks, reduction, &picture.marks));
    }

  SF_TRY (sf_picture_weigh (&picture));

  return sf_plan_new (&cached->plan, &picture, &detections, &request->settings.params);
}

static SfTarget
target_of (const SfResizeRequest *request, int reduction, bool is_draft)
{
  const SfResizeSettings *settings = &request->settings;

  return (SfTarget) { .width = sf_divide_up (settings->width, reduction),
                      .height = sf_divide_up (settings->height, reduction),
                      .anchor = settings->anchor,
                      .crop = sf_box_reduce (request->crop, reduction),
                      .is_draft = is_draft && sf_may_add_content (&settings->params),
                      .has_focus = settings->focus[0] >= 0 || settings->focus[1] >= 0,
                      .focus = { settings->focus[0], settings->focus[1] },
                      .variation = settings->variation,
                      .has_margin = settings->margin >= 0,
                      .margin = settings->margin };
}

static SfStatus
size_plan (SfCachedPlan *cached, const SfResizeRequest *request, int reduction, bool is_draft,
           SfJob *job)
{
  const SfTarget target = target_of (request, reduction, is_draft);

  g_clear_pointer (&cached->made_for, sf_resize_request_free);
  cached->made_for = sf_resize_request_copy (request);
  cached->has_size = false;
  job->tally = (SfTally) { 0 };
  SF_TRY (sf_plan_resize (cached->plan, &target, job));
  cached->has_size = true;
  cached->is_draft = target.is_draft;
  cached->tally = job->tally;

  return SF_OK;
}

SfStatus
sf_resize_cache_update (SfResizeCache *cache, const SfResizeRequest *request, int reduction,
                        bool is_draft, const SfCachedPlan **plan, SfJob *job)
{
  SfCachedPlan *cached = reduction > 1 ? &cache->draft : &cache->full;

  if (!sf_resize_request_serves (cached->made_for, request, SF_STEP_ANALYSE))
    {
      clear_cached (cached);
      SF_TRY (start_plan (cached, request, reduction, job));
    }

  job->tally = cached->tally;
  *plan = cached;

  return cached->has_size && (is_draft || !cached->is_draft)
             && sf_resize_request_serves (cached->made_for, request, SF_STEP_RENDER)
           ? SF_OK
           : size_plan (cached, request, reduction, is_draft, job);
}

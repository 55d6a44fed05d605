#include "filters/fill/cache.h"

#include "core/box.h"
#include "core/progress.h"
#include "filters/common/colors.h"
#include "filters/common/detect.h"
#include "filters/common/model.h"
#include "filters/fill/roles.h"

SfFillRequest *
sf_fill_request_copy (const SfFillRequest *request)
{
  sf_shared_plane_acquire (request->pixels);
  sf_shared_plane_acquire (request->hole);
  sf_shared_plane_acquire (request->source);

  return g_memdup2 (request, sizeof *request);
}

void
sf_fill_request_release (SfFillRequest *request)
{
  sf_shared_plane_clear (&request->pixels);
  sf_shared_plane_clear (&request->hole);
  sf_shared_plane_clear (&request->source);
}

void
sf_fill_request_free (gpointer request)
{
  sf_fill_request_release (request);
  g_free (request);
}

void
sf_fill_cache_clear (SfFillCache *cache)
{
  g_clear_pointer (&cache->fill, sf_fill_free);
  g_clear_pointer (&cache->made_for, sf_fill_request_free);
}

/* A request's planes are all made anew together, so one of them stands for the others. */
static bool
serves (const SfFillCache *cache, const SfFillRequest *request, bool is_draft)
{
  return cache->made_for && cache->made_for->hole == request->hole && (is_draft || !cache->is_draft)
         && sf_arguments_agree (sf_fill_arguments, &cache->made_for->settings, &request->settings,
                                SF_STEP_ANALYSE);
}

/* Without the model, figures are material like anything else. */
static SfStatus
spare_figures (SfPlane *roles, const SfFillRequest *request, const SfPlane *guide, const SfJob *job)
{
  SF_AUTO_DETECTIONS detections = { 0 };
  const SfStatus status =
    sf_detect_cached (guide, sf_format_rgba (request->format), &detections, job);

  if (status != SF_OK)
    return sf_model_is_lacking (status) ? SF_OK : status;

  return sf_roles_spare_figures (roles, request->hole, &detections.maps[SF_DETECTION_FIGURE], job);
}

static SfStatus
solve (SfFill **fill, const SfFillRequest *request, bool is_draft, SfJob *job)
{
  const SfFillParams params = { .variation = request->settings.variation,
                                .has_source = request->source != NULL,
                                .is_draft = is_draft };
  const Babl *rgba = sf_format_rgba (request->format);
  const SfPlane *guide = request->pixels;
  SF_AUTO_PLANE converted = { 0 };
  SF_AUTO_PLANE roles = { 0 };
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  sf_progress_until (&progress, 0.1);
  if (request->format != rgba)
    {
      SF_TRY (sf_convert_pixels (request->pixels, request->format, rgba, &converted, job));
      guide = &converted;
    }

  SF_TRY (sf_roles_assign (&roles, request->hole, request->source));
  if (request->is_color && !request->source)
    SF_TRY (spare_figures (&roles, request, guide, job));

  return sf_fill_solve (fill, guide, &roles, &params, sf_progress_until (&progress, 1));
}

SfStatus
sf_fill_cache_update (SfFillCache *cache, const SfFillRequest *request, bool is_draft, SfJob *job)
{
  if (!serves (cache, request, is_draft))
    {
      sf_fill_cache_clear (cache);
      SF_TRY (solve (&cache->fill, request, is_draft, job));
      cache->made_for = sf_fill_request_copy (request);
      cache->is_draft = is_draft;
      cache->tally = job->tally;
    }

  job->tally = cache->tally;

  return SF_OK;
}

SfStatus
sf_fill_cache_render (const SfFillCache *cache, bool blends, SfPlane *pixels, const SfJob *job)
{
  const SfFillRequest *request = cache->made_for;
  const SfEncoding encoding = sf_encoding_of (request->format, request->is_color);
  const SfBox box = sf_box_within (request->bounds, request->window);

  SF_TRY (sf_plane_copy (pixels, request->pixels));
  SF_TRY (sf_fill_render (cache->fill, pixels, &encoding, blends ? request->hole : NULL, job));

  return sf_plane_crop_in_place (pixels, box.left, box.top, box.width, box.height);
}

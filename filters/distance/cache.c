#include "filters/distance/cache.h"

#include "filters/distance/paint.h"

SfDistanceRequest *
sf_distance_request_copy (const SfDistanceRequest *request)
{
  sf_shared_plane_acquire (request->coverage);
  sf_shared_plane_acquire (request->art);

  return g_memdup2 (request, sizeof *request);
}

void
sf_distance_request_release (SfDistanceRequest *request)
{
  sf_shared_plane_clear (&request->coverage);
  sf_shared_plane_clear (&request->art);
}

void
sf_distance_request_free (gpointer request)
{
  sf_distance_request_release (request);
  g_free (request);
}

void
sf_distance_cache_clear (SfDistanceCache *cache)
{
  sf_plane_clear (&cache->field);
  g_clear_pointer (&cache->made_for, sf_distance_request_free);
}

static bool
serves (const SfDistanceRequest *made_for, const SfDistanceRequest *request)
{
  return made_for && made_for->coverage == request->coverage
         && sf_arguments_agree (sf_distance_arguments, &made_for->settings, &request->settings,
                                SF_STEP_ANALYSE)
         && sf_renderings_share_field (&made_for->settings.params, &request->settings.params);
}

SfStatus
sf_distance_cache_update (SfDistanceCache *cache, const SfDistanceRequest *request, SfJob *job)
{
  if (!serves (cache->made_for, request))
    {
      sf_distance_cache_clear (cache);
      SF_TRY (sf_measure (&cache->field, request->coverage, &request->settings.params, job));
      cache->made_for = sf_distance_request_copy (request);
      cache->tally = job->tally;
    }

  job->tally = cache->tally;

  return SF_OK;
}

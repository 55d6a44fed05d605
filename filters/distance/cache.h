/* The field of a dialog's previews, and of its result. It is kept for as long as only its rendering
 * changes. Nothing here calls GIMP. */
#pragma once

#include "filters/distance/arguments.h"
#include "filters/common/shared-plane.h"

/* All that a result is made from. */
typedef struct
{
  SfDistanceSettings settings;
  SfPlane *coverage; /* shared */
  SfPlane *art;      /* shared, or NULL; `settings.paint.art` points here if it is drawn on */
} SfDistanceRequest;

/* A copy shares the planes. Releasing lets go of them, and keeps the settings. */
SfDistanceRequest *sf_distance_request_copy (const SfDistanceRequest *request);
void sf_distance_request_release (SfDistanceRequest *request);
void sf_distance_request_free (gpointer request);

/* Starts as zeros. */
typedef struct
{
  SfPlane field;
  SfDistanceRequest *made_for;
  SfTally tally; /* of the work that went into it */
} SfDistanceCache;

/* Makes `cache->field` serve the request. */
SfStatus sf_distance_cache_update (SfDistanceCache *cache, const SfDistanceRequest *request,
                                   SfJob *job);

void sf_distance_cache_clear (SfDistanceCache *cache);

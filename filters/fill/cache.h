/* The one place where a call's fill is solved and rendered, for the dialog and the script alike.
 * Boxes count from the drawable's corner. Nothing here calls GIMP. */
#pragma once

#include <babl/babl.h>

#include "fill/fill.h"
#include "filters/fill/arguments.h"
#include "filters/common/shared-plane.h"

/* All that a fill is made from. Its planes are shared, and cover the window. */
typedef struct
{
  SfFillSettings settings;
  SfBox picture;
  SfBox window;
  SfBox bounds; /* of the hole */
  const Babl *format;
  bool is_color;   /* and not a mask or a channel */
  SfPlane *pixels; /* in that format */
  SfPlane *hole;   /* 16-bit coverage, grown */
  SfPlane *source; /* 16-bit coverage; NULL if no material was chosen */
} SfFillRequest;

/* A copy shares the planes. Releasing lets go of them, and keeps the settings. */
SfFillRequest *sf_fill_request_copy (const SfFillRequest *request);
void sf_fill_request_release (SfFillRequest *request);
void sf_fill_request_free (gpointer request);

/* Starts as zeros. */
typedef struct
{
  SfFill *fill;
  SfFillRequest *made_for;
  bool is_draft;
  SfTally tally; /* of the work that went into it */
} SfFillCache;

/* Makes the cache serve the request. A true result serves for a draft too. */
SfStatus sf_fill_cache_update (SfFillCache *cache, const SfFillRequest *request, bool is_draft,
                               SfJob *job);

/* The pixels within the hole's bounds, filled. Unless it `blends`, a soft hole is filled wholly. */
SfStatus sf_fill_cache_render (const SfFillCache *cache, bool blends, SfPlane *pixels,
                               const SfJob *job);

void sf_fill_cache_clear (SfFillCache *cache);

/* The one place where a resize is planned, for the dialog and the script alike. A plan is kept for
 * as long as it serves, so dragging an edge is cheap and OK computes nothing twice. Nothing here
 * calls GIMP. */
#pragma once

#include <babl/babl.h>

#include "filters/resize/arguments.h"
#include "filters/resize/arrange.h"
#include "filters/common/shared-plane.h"

/* All that a resize is planned from. */
typedef struct
{
  SfResizeSettings settings; /* with no side left at 0 */
  SfPlane *guide;            /* shared: the pixels as 8-bit RGBA */
  SfPlane *picture;          /* shared: what the preview shows, likewise. It may be the guide */
  GArray *overlays;          /* shared: an SfOverlaySource for each */
  SfPlane *marks;            /* shared, and maybe empty */
  const Babl *format;        /* of the guide */
  SfEncoding encoding;
  SfBox crop;         /* that the user has chosen; or of no size */
  int model_installs; /* how often the dialog has installed the model */
  bool wants_seams;   /* the preview shows their order */
  bool is_only;       /* no request will follow, so the plan may take the planes' pixels */
} SfResizeRequest;

/* A copy shares the planes. Releasing lets go of them, and keeps the settings. */
SfResizeRequest *sf_resize_request_copy (const SfResizeRequest *request);
void sf_resize_request_release (SfResizeRequest *request);
void sf_resize_request_free (gpointer request);

/* Whether what was computed for `made_for`, which may be NULL, serves `request` up to `step`. */
bool sf_resize_request_serves (const SfResizeRequest *made_for, const SfResizeRequest *request,
                               SfStep step);

/* Whether its plan would use the model, if there is one. */
bool sf_resize_wants_model (const SfResizeSettings *settings);

typedef struct
{
  SfPlan *plan;
  SfResizeRequest *made_for;
  bool has_size;         /* that of `made_for` */
  bool is_draft;         /* it may lack new content */
  SfStatus model_status; /* why the model was wanted but not used, or SF_OK */
  SfTally tally;         /* of the work that went into it */
} SfCachedPlan;

/* Starts as zeros. */
typedef struct
{
  SfCachedPlan draft;
  SfCachedPlan full;
  GArray *framings; /* for the dialog, as in SfResizePreview */
  SfResizeRequest *framings_made_for;
} SfResizeCache;

/* The plan for a request, on a picture that is `reduction` times smaller. It stays in `cache`.
 * A draft may lack new content. */
SfStatus sf_resize_cache_update (SfResizeCache *cache, const SfResizeRequest *request,
                                 int reduction, bool is_draft, const SfCachedPlan **plan,
                                 SfJob *job);

/* Takes the place of any earlier ones. Both arguments may be NULL. */
void sf_resize_cache_set_framings (SfResizeCache *cache, GArray *framings,
                                   const SfResizeRequest *made_for);

void sf_resize_cache_clear (SfResizeCache *cache);

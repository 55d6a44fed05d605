/* The one place where a call's fit is computed, for the dialog and the script alike. It is kept for
 * as long as only the smoothness changes. Boxes are in the image's coordinates. Nothing here calls
 * GIMP. */
#pragma once

#include <babl/babl.h>

#include "filters/common/shared-plane.h"
#include "filters/select/arguments.h"
#include "saliency/network.h"

/* All that a fit is made from. */
typedef struct
{
  SfSnapSettings settings;
  SfBox canvas;
  SfBox bounds;          /* of the selection; for a subject, of the layer within the canvas */
  SfBox read;            /* what the planes cover */
  SfPlane *picture;      /* shared */
  SfPlane *selection;    /* shared; NULL for a subject */
  const Babl *format;    /* of the picture, for a subject */
  SfSession *network;    /* for a subject, if there is one */
  SfStatus model_status; /* why there is none */
  bool wants_flow;
} SfSnapRequest;

/* A copy shares the planes. Releasing lets go of them, and keeps the settings. */
SfSnapRequest *sf_snap_request_copy (const SfSnapRequest *request);
void sf_snap_request_release (SfSnapRequest *request);
void sf_snap_request_free (gpointer request);

/* Starts as zeros. */
typedef struct
{
  SfFit *fit;
  SfBox area;   /* of the fit */
  SfPlane flow; /* its drawing, once that was asked for */
  SfSnapRequest *made_for;
  SfTally tally; /* of the work that went into it */
} SfSnapCache;

/* Makes `cache->fit`, and `cache->flow` if it is wanted, serve the request. */
SfStatus sf_snap_cache_update (SfSnapCache *cache, const SfSnapRequest *request, SfJob *job);

void sf_snap_cache_clear (SfSnapCache *cache);

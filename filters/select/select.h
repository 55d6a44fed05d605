/* Snap Selection to Edges, and Select Subject. Boxes count from the canvas's corner. */
#pragma once

#include "filters/common/fail.h"
#include "filters/common/pixmap.h"
#include "filters/common/request.h"
#include "saliency/network.h"
#include "snap/snap.h"

typedef enum
{
  SF_SNAP_TO_SELECTION,
  SF_SNAP_TO_PATH,
  SF_SNAP_TO_FIELD,
} SfSnapOutput;

typedef enum
{
  SF_START_SELECTION,
  SF_START_SUBJECT,
} SfSnapStart;

typedef struct
{
  SfSnapParams params;
  bool track;
  SfSnapOutput output;
  SfBackend backend;
  SfSnapStart start;
} SfSnapSettings;

extern const SfArgument sf_snap_arguments[];

/* Those of Select > Subject, which leaves the rest at their defaults. */
extern const SfArgument sf_subject_arguments[];

typedef struct
{
  SfRequestHeader type;
  SfSnapSettings settings;
  SfBox canvas;
  SfBox bounds;       /* of the selection; for a subject, of the picture within the canvas */
  SfBox read;         /* what the planes cover */
  SfPlane *picture;   /* shared: 8-bit RGBA */
  SfPlane *selection; /* shared: 16-bit coverage; NULL for a subject */
  const Babl *format; /* of the picture */
  bool wants_flow;

  SfSession *network;    /* for a subject, if there is one */
  SfStatus model_status; /* why there is none */
} SfSnapRequest;

extern const SfRequestType sf_snap_request_type;

/* Completes a request that has its settings and planes. It looks for the model each time, as the
 * user may have installed it since. It fails if a selection has no outline. */
gboolean sf_select_prepare (SfSnapRequest *request, const SfJob *job, GError **error);

/* Keeps a fit for as long as only the smoothness changes. It starts as zeros. */
typedef struct
{
  SfFit *fit;
  SfBox area;   /* of the fit */
  SfPlane flow; /* a drawing of the edges' pull over the area, once a request has wanted it */
  SfSnapRequest *made_for;
  SfTally tally; /* of the work that went into it */
} SfSnapCache;

void sf_snap_cache_clear (SfSnapCache *cache);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfSnapCache, sf_snap_cache_clear)

/* The whole filter: makes the new selection. Threads may call it at once, each with its cache. */
SfStatus sf_select_apply (const SfSnapRequest *request, SfSnapCache *cache, SfMaskPart *selection,
                          SfJob *job);

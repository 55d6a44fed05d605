/* Snap Selection to Edges, Select Subject and Select Object. Boxes count from the canvas's
 * corner. */
#pragma once

#include "core/coord.h"
#include "filters/common/fail.h"
#include "filters/common/pixmap.h"
#include "filters/common/request.h"
#include "saliency/network.h"
#include "segment/segment.h"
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
  SF_START_OBJECT,
} SfSnapStart;

typedef struct
{
  SfSnapParams params;
  bool track;
  SfSnapOutput output;
  SfBackend backend;
  SfSnapStart start;
  const char *include;
  const char *exclude;
} SfSnapSettings;

extern const SfArgument sf_snap_arguments[];

/* Those of Select > Subject, which leaves the rest at their defaults. */
extern const SfArgument sf_subject_arguments[];

typedef struct
{
  SfRequestHeader type;
  SfSnapSettings settings;
  SfBox canvas;
  SfBox bounds;     /* of the selection; for a subject or an object, of the picture in the canvas */
  SfBox read;       /* what the planes cover */
  SfPlane *picture; /* shared: 8-bit RGBA */
  SfPlane *selection; /* shared: 16-bit coverage; NULL for a subject, and optional for an object */
  const Babl *format; /* of the picture */
  bool wants_flow;

  SfSession *network;    /* the model for a subject or for an object, if there is one */
  SfStatus model_status; /* why colour alone has to serve */

  /* A dialog finds objects itself, and gives their rough selection in place of points. */
  bool is_picking;
  SfPlane *picked; /* shared: 16-bit coverage of the box */
  SfBox picked_box;
  double picked_reach;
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

/* The rest is for the files of this folder. */

enum
{
  SF_MAX_POINTS = 64
};

typedef struct
{
  SfCoord points[SF_MAX_POINTS];
  int count;
} SfPointList;

/* points.c. NULL is a list of none. */
gboolean sf_points_parse (const char *text, SfPointList *list, GError **error);

/* points.c: checks the points, and finds the model that will serve. */
gboolean sf_select_prepare_objects (SfSnapRequest *request, const SfJob *job, GError **error);

/* objects.c: finds the request's subject or objects. */
SfStatus sf_select_roughly (const SfSnapRequest *request, SfRoughSelection *rough, SfJob *job);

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
  SF_SNAP_TO_LAYER_MASK,
  SF_SNAP_TO_CUT_OUT,
} SfSnapOutput;

typedef enum
{
  SF_EDGE_HARD,
  SF_EDGE_SOFT,
} SfSnapEdge;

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
  SfSnapEdge edge;
  gpointer refine_mask; /* the caller turns it into the request's marks */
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
  SfPlane *marks;     /* shared: an SfMatteMark or 0 for each pixel; or NULL */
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

  /* The last result that had soft edges or marks. */
  SfMaskPart matte;
  SfSnapRequest *matte_made_for;
} SfSnapCache;

void sf_snap_cache_clear (SfSnapCache *cache);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfSnapCache, sf_snap_cache_clear)

/* The whole filter: makes the new selection. Threads may call it at once, each with its cache. */
SfStatus sf_select_apply (const SfSnapRequest *request, SfSnapCache *cache, SfMaskPart *selection,
                          SfJob *job);

/* Its first step, for a request without marks: the snapped outline, anti-aliased. */
SfStatus sf_select_snap (const SfSnapRequest *request, SfSnapCache *cache, SfMaskPart *selection,
                         SfJob *job);

/* A path has no use for them. */
bool sf_select_finds_soft_edges (const SfSnapSettings *settings);

/* Makes the pixels of a picture that coverage of its size selects, in a format with alpha. Those
 * that are partly selected lose the background's colour. */
SfStatus sf_select_cut_out (const SfPixmap *picture, const SfPlane *coverage, const Babl *format,
                            SfPlane *pixels, SfJob *job);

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

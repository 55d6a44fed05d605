/* Content-Aware Fill: covers holes with material from elsewhere in the picture. Boxes count from
 * the picture's corner. */
#pragma once

#include "fill/fill.h"
#include "filters/common/fail.h"
#include "filters/common/pixmap.h"
#include "filters/common/request.h"
#include "saliency/detections.h"

typedef enum
{
  SF_TARGET_SELECTION,
  SF_TARGET_TRANSPARENCY,
} SfFillTarget;

typedef struct
{
  SfFillTarget target;
  gpointer source_mask;
  int grow;
  int variation;
  SfOutput output;
  SfBackend backend;
  gpointer mask;
  gpointer straight_mask;
  bool sample_merged;
} SfFillSettings;

extern const SfArgument sf_fill_arguments[];

/* The whole filter. The settings' masks point to an SfPixmap of the picture's size, or are NULL.
 * The result has the picture's size and format, and `warnings` gets bits of SfWarning. Any number
 * of threads may call this at once. */
gboolean sf_fill_apply (const SfPixmap *picture, const SfFillSettings *settings, SfPixmap *result,
                        unsigned *warnings, SfJob *job, GError **error);

/* The steps of the filter, for callers that read only a part of the picture, or fill many times.
 *
 * What is to be done is a list of strokes. Each hole in it is filled on the picture that those
 * before it have left. The current one is the latest, or the one that was chosen since. */
typedef enum
{
  /* The masks of the settings, which come first. */
  SF_STROKE_HOLE,
  SF_STROKE_SOURCE_MASK,
  SF_STROKE_STRAIGHT_MASK,

  SF_STROKE_REMOVE, /* a hole of its own */
  SF_STROKE_SOURCE, /* material for the current hole, or else for the first */
  SF_STROKE_LINE,   /* for any hole that it crosses */
  SF_STROKE_ERASE,  /* takes away from the earlier strokes of these three kinds */

  /* These need no coverage. */
  SF_STROKE_CHOOSE,  /* makes the hole at the box's corner the current one */
  SF_STROKE_RETRY,   /* gives the current hole its next variation */
  SF_STROKE_DISCARD, /* drops it */
} SfFillStrokeKind;

/* It never changes. */
typedef struct
{
  SfFillStrokeKind kind;
  guint serial;
  SfBox box;
  SfPlane *coverage; /* shared: 16-bit, of the box, and maybe empty */
} SfFillStroke;

/* Takes the part's coverage. It may be of any origin: a brush, a selection, a clicked object. */
SfFillStroke sf_fill_stroke_new (SfFillStrokeKind kind, SfMaskPart *part);
void sf_fill_stroke_clear (gpointer stroke);
bool sf_fill_stroke_covers (const SfFillStroke *stroke, int x, int y);

/* An array of SfFillStroke. Adding one shares its coverage. */
GArray *sf_fill_strokes_new (void);
void sf_fill_strokes_add (GArray *strokes, const SfFillStroke *stroke);

/* Adds the strokes for the settings' masks. It takes the three parts, and leaves out empty ones,
 * except for a source mask that is set. */
void sf_fill_strokes_add_masks (GArray *strokes, const SfFillSettings *settings, SfMaskPart *hole,
                                SfMaskPart *source, SfMaskPart *straight);

/* The stroke of the current hole, or NULL if there is no hole. */
const SfFillStroke *sf_fill_strokes_current (const GArray *strokes);

typedef struct
{
  SfRequestHeader type;
  SfFillSettings settings;
  SfBox picture;
  const Babl *format;
  bool is_channel; /* as in SfPixmap */
  GArray *strokes; /* shared */

  SfBox bounds;    /* of all holes, once they are grown */
  SfBox area;      /* that `pixels` cover: the whole picture, unless the only hole is the first */
  SfPlane *pixels; /* shared */
} SfFillRequest;

extern const SfRequestType sf_fill_request_type;

/* Makes the hole of all that is not opaque. */
SfStatus sf_fill_find_transparency (const SfPlane *pixels, const Babl *format, SfMaskPart *hole,
                                    const SfJob *job);

/* Gives a request with strokes its bounds, and the least area that will do. It fails unless there
 * is a hole, and something beside it. */
gboolean sf_fill_measure (SfFillRequest *request, GError **error);

/* Whether the pixels that the caller has then added hold any material. */
gboolean sf_fill_check_material (const SfFillRequest *request, const SfJob *job, GError **error);

/* Starts to look for the objects in a whole picture, so that the first stroke need not wait for
 * that. Join the thread. */
GThread *sf_fill_look_ahead (const SfFillRequest *request);

/* The fill of one hole. It is counted by references, and its first three members never change. */
typedef struct
{
  SfBox box;
  SfPlane coverage; /* 16-bit: how much of the fill shows */
  SfPlane pixels;   /* in the request's format */
  SfPlane colors;   /* a preview may keep them here as they show, in 8-bit RGBA */
  guint serial;     /* of its stroke */
  unsigned warnings;

  /* The rest is private. */
  guint64 key;
  bool is_draft;
  SfTally tally;
  SfDetections left; /* what the picture shows after it, once a later stroke has asked */
} SfFillPatch;

void sf_fill_patch_release (gpointer patch);

/* Keeps each patch for as long as it serves. A true one serves for a draft too. It starts as zeros.
 */
typedef struct
{
  GPtrArray *patches; /* of the last request that was done, in its order */

  /* The rest is private. */
  GPtrArray *spares;
  SfFillRequest *made_for;
  bool has_looked;
  SfDetections detections; /* of the whole picture; empty without the model */
} SfFillCache;

void sf_fill_cache_clear (SfFillCache *cache);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfFillCache, sf_fill_cache_clear)

/* Gives the cache the request's patches. */
SfStatus sf_fill_update (SfFillCache *cache, const SfFillRequest *request, bool is_draft,
                         SfJob *job);

/* Of all patches. */
unsigned sf_fill_warnings (const SfFillCache *cache);

/* Lays patches over a plane that stands for a box of the picture, and has any format. */
SfStatus sf_fill_paste (const SfFillRequest *request, const GPtrArray *patches, SfPlane *plane,
                        SfBox box, const Babl *format, const SfJob *job);

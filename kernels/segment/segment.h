/* Finds the objects that a user points at, in three steps.
 *
 *   encode   has the model describe the picture. This takes a second or so, once.
 *   point    turns a click, a box or a lasso into a coarse mask, in some 30 ms.
 *   settle   looks again at each small object, and makes a selection for the snap to refine.
 *
 * Pictures are 8-bit sRGB with straight alpha, and places are in their pixels.
 *
 * Nikhila Ravi et al., "SAM 2: Segment Anything in Images and Videos", 2024.
 */
#pragma once

#include "core/plane.h"
#include "core/vector.h"
#include "inference/session.h"

/* What the model has made of a picture. Once it is encoded, threads may share it. */
typedef struct SfSegmenter SfSegmenter;

/* `session` is that of SF_MODEL_OBJECTS. It and the picture's pixels must outlive the segmenter.
 * After a failure `*segmenter` is NULL. */
SfStatus sf_segmenter_new (SfSegmenter **segmenter, SfSession *session, const SfPlane *picture,
                           const SfJob *job);
void sf_segmenter_free (SfSegmenter *segmenter);

#define SF_AUTO_SEGMENTER __attribute__ ((cleanup (sf_segmenter_free_variable))) SfSegmenter *

void sf_segmenter_free_variable (SfSegmenter **segmenter);

enum
{
  SF_MAX_CUES = 16, /* of an object. Older ones live on in its mask */
};

/* The model knows them by these numbers. */
typedef enum
{
  SF_CUE_EXCLUDE,
  SF_CUE_INCLUDE,
  SF_CUE_BOX_START,
  SF_CUE_BOX_END,
} SfCueKind;

typedef struct
{
  SfVector place;
  SfCueKind kind;
} SfCue;

/* A square of logits, stretched over a part of the picture. They are positive on the object. */
typedef struct
{
  SfBox view;
  SfPlane logits;
} SfLogits;

/* Bilinear, and negative outside the view. */
float sf_logit_at (const SfLogits *mask, SfVector place);

typedef struct
{
  SfCue cues[SF_MAX_CUES];
  int cue_count;
  SfLogits wide;  /* over the whole picture */
  SfLogits close; /* empty until it has had a closer look */
  bool is_settled;
} SfObject;

SF_INLINE const SfLogits *
sf_object_mask (const SfObject *object)
{
  return object->close.logits.pixels ? &object->close : &object->wide;
}

/* All zeros is a list of none. */
typedef struct
{
  SfObject *items;
  int count;
  int latest; /* the one that the last gesture made or changed */
} SfObjects;

#define SF_AUTO_OBJECTS __attribute__ ((cleanup (sf_objects_clear))) SfObjects

void sf_objects_clear (SfObjects *objects);
SfStatus sf_objects_copy (SfObjects *copy, const SfObjects *objects);

bool sf_objects_cover (const SfObjects *objects, SfVector place);

/* A click, or a dragged box. A click only ever adds or only takes away: it extends the object
 * beside it, starts another, or cuts back the one that it hits. */
typedef struct
{
  SfCueKind kind; /* SF_CUE_BOX_START for a box */
  SfVector place;
  SfVector end; /* of a box */

  /* A gesture can mean a part, an object or a whole. 0 takes the likeliest, and each step the next
   * larger or smaller one, in a circle. */
  int step;
} SfGesture;

/* Whether a gesture would change one of the objects, rather than add another. */
bool sf_objects_are_amended (const SfObjects *objects, const SfGesture *gesture);

/* After a failure of these two, the objects can only be cleared. */
SfStatus sf_objects_point (SfObjects *objects, const SfSegmenter *segmenter,
                           const SfGesture *gesture, const SfJob *job);

/* Adds what each region of a selection roughly surrounds. That is 16-bit coverage of the picture.
 */
SfStatus sf_objects_surround (SfObjects *objects, const SfSegmenter *segmenter,
                              const SfPlane *selection, const SfJob *job);

typedef struct
{
  SfPlane coverage; /* 16-bit, of the box; empty if there is no object */
  SfBox box;
  double reach; /* how many pixels its outline may be off */
} SfRoughSelection;

#define SF_AUTO_ROUGH_SELECTION \
  __attribute__ ((cleanup (sf_rough_selection_clear))) SfRoughSelection

SF_INLINE void
sf_rough_selection_clear (SfRoughSelection *selection)
{
  sf_plane_clear (&selection->coverage);
}

/* A closer look takes as long as the encoding. The segmenter keeps the last one for further clicks
 * on the same object, so only one thread at a time may settle. */
SfStatus sf_objects_settle (SfObjects *objects, SfSegmenter *segmenter, SfRoughSelection *selection,
                            SfJob *job);

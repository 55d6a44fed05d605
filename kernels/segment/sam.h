/* What the files of this folder share: the model's two graphs, and the choice among its masks. */
#pragma once

#include "segment/segment.h"

enum
{
  SF_MASK_SIDE = 256,
  SF_MASK_AREA = SF_MASK_SIDE * SF_MASK_SIDE,
  SF_PROPOSALS = 4,
  SF_EMBEDDING_LEVELS = 4,
};

/* Surely not the object. */
#define SF_LOGIT_OUTSIDE (-8.0f)

typedef struct
{
  SfBox view; /* the part of the picture that it describes */
  SfPlane levels[SF_EMBEDDING_LEVELS];
} SfEmbedding;

struct SfSegmenter
{
  SfSession *session;
  SfPlane picture; /* borrowed */
  SfEmbedding wide;
  SfEmbedding close;
};

/* sam.c */

/* Replaces the embedding. After a failure it is as it was. */
SfStatus sf_sam_encode (const SfSegmenter *segmenter, SfBox view, SfEmbedding *embedding,
                        const SfJob *job);

/* The first is the model's answer to a prompt that leaves no doubt. The others are its guesses at
 * the whole, a part and the object. */
typedef struct
{
  SfBox view;
  float logits[SF_PROPOSALS][SF_MASK_AREA];
  float scores[SF_PROPOSALS]; /* the overlap with the true object that it expects */
} SfProposals;

/* Prompts with the object's cues, and with `mask` unless that is NULL. Free `*proposals` with
 * sf_free(), even after a failure. */
SfStatus sf_sam_decode (const SfSegmenter *segmenter, const SfEmbedding *embedding,
                        const SfObject *object, const float *mask, SfProposals **proposals,
                        const SfJob *job);

/* The middle of a mask's cell. */
SF_INLINE SfVector
sf_cell_place (SfBox view, int cell)
{
  const int row = cell / SF_MASK_SIDE;

  return (SfVector) { view.left + (cell % SF_MASK_SIDE + 0.5f) * view.width / SF_MASK_SIDE,
                      view.top + (row + 0.5f) * view.height / SF_MASK_SIDE };
}

/* proposals.c */

int sf_count_cells (const float *logits);

/* Intersection over union. */
float sf_mask_overlap (const float *a, const float *b);

/* Of no size if the mask is empty. */
SfBox sf_mask_bounds (const float *logits, SfBox view);

/* The box among the object's cues; of no size if there is none. */
SfBox sf_object_box (const SfObject *object);

/* The likeliest meaning of the object's cues. `like` is a mask that it should resemble, or NULL. */
int sf_proposals_choose (const SfProposals *proposals, const SfObject *object, const float *like);

/* Goes on from one proposal as SfGesture says. Those that look alike count as one. */
int sf_proposals_step (const SfProposals *proposals, int from, int step);

/* Replaces the mask by a proposal, without its faint islands and holes. */
SfStatus sf_proposals_take (const SfProposals *proposals, int index, SfLogits *mask);

/* objects.c */

/* Adds the object in a box. Nothing of it lies outside `allowed`, a mask over the whole picture. */
SfStatus sf_objects_add_within (SfObjects *objects, const SfSegmenter *segmenter,
                                const SfGesture *box, const bool *allowed, const SfJob *job);

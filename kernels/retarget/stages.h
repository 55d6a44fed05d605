/* A map is a chain of stages. Each makes a picture from its input, which is the picture of the
 * stage before it, or the source. A new kind of stage is a file that fills in an SfStageClass, and
 * a function here that a planner calls.
 *
 * Only the warp can run on the GPU. For the others, sending the pixels there and back would take
 * about as long as the work.
 */
#pragma once

#include "retarget/extension.h"
#include "retarget/pass-list.h"
#include "retarget/shared-fill.h"

typedef struct SfStage SfStage;

/* Several threads may call `trace`, `trace_row` and `locate` at once. */
typedef struct
{
  /* Turns `count` pixels of the stage's picture into the nearest pixels of its input. */
  void (*trace) (const SfStage *stage, int32_t *xs, int32_t *ys, int count);

  /* NULL, or a quicker way to trace the whole row `y`. The arrays come uninitialised. */
  void (*trace_row) (const SfStage *stage, int y, int32_t *xs, int32_t *ys);

  /* NULL, or what `locate` needs done first. It may be called again. */
  SfStatus (*index) (SfStage *stage, const SfJob *job);

  /* As sf_map_locate(), from the stage's picture to its input. */
  bool (*locate) (const SfStage *stage, float *x, float *y);

  /* Makes `output`, which the caller clears after a failure too. */
  SfStatus (*render) (const SfStage *stage, const SfPlane *input, const SfTransfer *transfer,
                      SfPlane *output, SfJob *job);

  /* NULL, or frees what the stage owns, but not the stage itself. */
  void (*clear) (SfStage *stage);
} SfStageClass;

/* The first member of each kind's own struct. */
struct SfStage
{
  const SfStageClass *kind;
  int width; /* of its picture */
  int height;
  bool mixes; /* `render` makes other values than those of the traced pixels */
};

enum
{
  SF_MAX_STAGES = 8 /* fill, seams, crop or warp, extend, and a fill for each side */
};

typedef struct
{
  int width; /* of the last stage's picture, or of the source while there is none */
  int height;
  int count;
  SfStage *items[SF_MAX_STAGES];
  SfAddedArea added;
} SfStages;

/* Appends a stage whose own struct has `size` bytes and is zero after `base`. NULL without memory.
 */
void *sf_stages_append (SfStages *stages, SfStage base, size_t size);

void sf_stages_clear (SfStages *stages);

/* Makes `target` by tracing each pixel through `count` stages, one or more, and copying its bytes
 * from `source`. No picture is made in between. */
SfStatus sf_stages_gather (const SfStage *const *stages, int count, const SfPlane *source,
                           SfPlane *target, const SfJob *job);

/* The kinds of stage, in their order in a chain. Each function copies what it needs of its
 * arguments, and appends nothing if there is nothing to do. */

/* Fills the picture: first for a removal, and last for an extension. `fill` may be NULL. */
SfStatus sf_stages_add_fill (SfStages *stages, SfSharedFill *fill);

/* Stands in for the fill of an extension in a draft: repeats the outermost pixels of a box. */
SfStatus sf_stages_add_smear (SfStages *stages, SfBox box);

/* Whether it is one of those two. */
bool sf_stage_is_fill (const SfStage *stage);

/* Removes and doubles the seams of the passes. If `marks`, those of the carved picture, is not
 * NULL, rendering heals the joins. */
SfStatus sf_stages_add_seams (SfStages *stages, const SfPassList *passes, const SfPlane *marks,
                              const SfJob *job);

/* Carves a picture and its marks into `result`. That may be `picture`, if it owns its planes. */
SfStatus sf_pass_apply (SfPass pass, const SfPicture *picture, SfPicture *result, const SfJob *job);

/* Shows a box of the picture: to crop it, or to extend it. Beyond the picture, rendering gives
 * zeros and tracing the nearest pixel; the chain's `added` then fills that area. */
SfStatus sf_stages_add_window (SfStages *stages, SfBox box);

/* Resamples a box of the picture through spans, as sf_resample() takes them. */
SfStatus sf_stages_add_warp (SfStages *stages, SfBox crop, const SfPlane *spans);

/* The stage that removes and doubles seams. */
#include "retarget/stages.h"
#include "seam/heal.h"

typedef struct
{
  SfStage base;
  SfCarving carving;
  SfPlane marks;      /* empty unless the joins are healed */
  SfPlane origins[2]; /* once indexed: each pixel's x and y in the input, as int32_t */
} SeamsStage;

static void
trace (const SfStage *stage, int32_t *xs, int32_t *ys, int count)
{
  sf_carving_trace (&((const SeamsStage *) stage)->carving, xs, ys, count);
}

static void
trace_row (const SfStage *stage, int y, int32_t *xs, int32_t *ys)
{
  sf_carving_trace_line (&((const SeamsStage *) stage)->carving, SF_AXIS_WIDTH, y,
                         (int32_t *[]) { xs, ys });
}

/* Tracing a lone point means searching each pass's seams, which is too slow for a preview. */
static SfStatus
index_origins (SfStage *stage, const SfJob *job)
{
  SfPlane *origins = ((SeamsStage *) stage)->origins;

  if (origins[SF_AXIS_HEIGHT].pixels)
    return SF_OK;

  sf_plane_clear (&origins[SF_AXIS_WIDTH]);
  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    SF_TRY (sf_plane_init (&origins[axis], stage->width, stage->height, sizeof (int32_t)));

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < stage->height; y++)
    trace_row (stage, y, sf_plane_row (&origins[SF_AXIS_WIDTH], y),
               sf_plane_row (&origins[SF_AXIS_HEIGHT], y));

  return SF_OK;
}

static bool
locate (const SfStage *stage, float *x, float *y)
{
  const SfPlane *origins = ((const SeamsStage *) stage)->origins;
  const int column = sf_clamp ((int) *x, 0, stage->width - 1);
  const int row = sf_clamp ((int) *y, 0, stage->height - 1);
  const size_t index = (size_t) row * stage->width + column;

  *x += (float) (((const int32_t *) origins[SF_AXIS_WIDTH].pixels)[index] - column);
  *y += (float) (((const int32_t *) origins[SF_AXIS_HEIGHT].pixels)[index] - row);

  return true;
}

static SfStatus
render (const SfStage *stage, const SfPlane *input, const SfTransfer *transfer, SfPlane *output,
        SfJob *job)
{
  const SeamsStage *self = (const SeamsStage *) stage;

  SF_TRY (sf_stages_gather (&stage, 1, input, output, job));

  return stage->mixes && transfer->encoding.is_color
           ? sf_heal_joins (&self->carving, &self->marks, output, transfer, job)
           : SF_OK;
}

static void
clear (SfStage *stage)
{
  SeamsStage *self = (SeamsStage *) stage;

  sf_carving_clear (&self->carving);
  sf_plane_clear (&self->marks);
  sf_plane_clear (&self->origins[SF_AXIS_WIDTH]);
  sf_plane_clear (&self->origins[SF_AXIS_HEIGHT]);
}

static const SfStageClass SEAMS = {
  .trace = trace,
  .trace_row = trace_row,
  .index = index_origins,
  .locate = locate,
  .render = render,
  .clear = clear,
};

SfStatus
sf_stages_add_seams (SfStages *stages, const SfPassList *passes, const SfPlane *marks,
                     const SfJob *job)
{
  SF_AUTO_CARVING carving = { 0 };

  if (passes->count == 0)
    return SF_OK;

  SF_TRY (
    sf_carving_init (&carving, passes->items, passes->count, stages->width, stages->height, job));

  const SfStage base = { &SEAMS, carving.size[0], carving.size[1], marks != NULL };
  SeamsStage *self = sf_stages_append (stages, base, sizeof *self);

  if (!self)
    return SF_ERROR_MEMORY;

  SF_SWAP (self->carving, carving);

  return marks ? sf_plane_copy (&self->marks, marks) : SF_OK;
}

SfStatus
sf_pass_apply (SfPass pass, const SfPicture *picture, SfPicture *result, const SfJob *job)
{
  __attribute__ ((cleanup (sf_stages_clear))) SfStages stages = { .width = picture->guide.width,
                                                                  .height = picture->guide.height };
  SF_AUTO_PICTURE carved = { 0 };

  SF_TRY (sf_stages_add_seams (&stages, &(SfPassList) { &pass, 1, 1 }, NULL, job));

  const SfStage *stage = stages.items[0];

  SF_TRY (sf_stages_gather (&stage, 1, &picture->guide, &carved.guide, job));
  if (picture->marks.pixels)
    SF_TRY (sf_stages_gather (&stage, 1, &picture->marks, &carved.marks, job));

  SF_SWAP (*result, carved);

  return SF_OK;
}

/* The stage that fills a hole, or an added area, with material from elsewhere in its input, and its
 * stand-in. */
#include "retarget/stages.h"

typedef struct
{
  SfStage base;
  SfSharedFill *shared;
} FillStage;

static const SfFill *
fill_of (const SfStage *stage)
{
  return ((const FillStage *) stage)->shared->fill;
}

static void
trace (const SfStage *stage, int32_t *xs, int32_t *ys, int count)
{
  for (int i = 0; i < count; i++)
    sf_fill_locate (fill_of (stage), &xs[i], &ys[i]);
}

static bool
locate (const SfStage *stage, float *x, float *y)
{
  const int column = sf_clamp ((int) *x, 0, stage->width - 1);
  const int row = sf_clamp ((int) *y, 0, stage->height - 1);
  int32_t origin[2] = { column, row };

  stage->kind->trace (stage, &origin[0], &origin[1], 1);
  *x += (float) (origin[0] - column);
  *y += (float) (origin[1] - row);

  return true;
}

static SfStatus
render (const SfStage *stage, const SfPlane *input, const SfTransfer *transfer, SfPlane *output,
        SfJob *job)
{
  SfJob quiet = *job;

  /* The progress bar has run to its end with the plan. */
  quiet.progress = NULL;
  SF_TRY (sf_plane_copy (output, input));

  return sf_fill_render (fill_of (stage), output, &transfer->encoding, &quiet);
}

static void
clear (SfStage *stage)
{
  sf_shared_fill_clear (&((FillStage *) stage)->shared);
}

static const SfStageClass FILL = {
  .trace = trace,
  .locate = locate,
  .render = render,
  .clear = clear,
};

SfStatus
sf_stages_add_fill (SfStages *stages, SfSharedFill *fill)
{
  if (!fill)
    return SF_OK;

  FillStage *self = sf_stages_append (stages,
                                      (SfStage) { &FILL, stages->width, stages->height, true },
                                      sizeof *self);

  if (!self)
    return SF_ERROR_MEMORY;

  self->shared = sf_shared_fill_acquire (fill);

  return SF_OK;
}

typedef struct
{
  SfStage base;
  SfBox box;
} SmearStage;

static void
trace_smear (const SfStage *stage, int32_t *xs, int32_t *ys, int count)
{
  const SfBox box = ((const SmearStage *) stage)->box;

  for (int i = 0; i < count; i++)
    {
      xs[i] = sf_clamp (xs[i], box.left, box.left + box.width - 1);
      ys[i] = sf_clamp (ys[i], box.top, box.top + box.height - 1);
    }
}

static SfStatus
render_smear (const SfStage *stage, const SfPlane *input, const SfTransfer *transfer,
              SfPlane *output, SfJob *job)
{
  (void) transfer;

  return sf_stages_gather (&stage, 1, input, output, job);
}

static const SfStageClass SMEAR = {
  .trace = trace_smear,
  .locate = locate,
  .render = render_smear,
};

SfStatus
sf_stages_add_smear (SfStages *stages, SfBox box)
{
  SmearStage *self = sf_stages_append (stages,
                                       (SfStage) { &SMEAR, stages->width, stages->height, false },
                                       sizeof *self);

  if (!self)
    return SF_ERROR_MEMORY;

  self->box = box;

  return SF_OK;
}

bool
sf_stage_is_fill (const SfStage *stage)
{
  return stage->kind == &FILL || stage->kind == &SMEAR;
}

/* The stage of the axis-aligned warp. It crops as well, which saves a picture in between. */
#include "resample/resample.h"
#include "retarget/stages.h"

typedef struct
{
  SfStage base;
  SfBox crop;
  SfPlane spans[2]; /* by SfAxis */
} WarpStage;

static void
trace (const SfStage *stage, int32_t *xs, int32_t *ys, int count)
{
  const WarpStage *self = (const WarpStage *) stage;

  for (int i = 0; i < count; i++)
    {
      xs[i] = self->crop.left + sf_span_middle (&self->spans[SF_AXIS_WIDTH], xs[i]);
      ys[i] = self->crop.top + sf_span_middle (&self->spans[SF_AXIS_HEIGHT], ys[i]);
    }
}

static float
unwarp (const SfPlane *spans, float position)
{
  const int index = sf_clamp ((int) position, 0, spans->width - 1);
  const SfSpan *span = (const SfSpan *) spans->pixels + index;

  return (float) (span->begin + (position - (float) index) * (span->end - span->begin));
}

static bool
locate (const SfStage *stage, float *x, float *y)
{
  const WarpStage *self = (const WarpStage *) stage;

  *x = (float) self->crop.left + unwarp (&self->spans[SF_AXIS_WIDTH], *x);
  *y = (float) self->crop.top + unwarp (&self->spans[SF_AXIS_HEIGHT], *y);

  return true;
}

static SfStatus
render (const SfStage *stage, const SfPlane *input, const SfTransfer *transfer, SfPlane *output,
        SfJob *job)
{
  const WarpStage *self = (const WarpStage *) stage;

  return sf_resample (self->spans, input, self->crop, transfer, output, job);
}

static void
clear (SfStage *stage)
{
  SfPlane *spans = ((WarpStage *) stage)->spans;

  sf_plane_clear (&spans[SF_AXIS_WIDTH]);
  sf_plane_clear (&spans[SF_AXIS_HEIGHT]);
}

static const SfStageClass WARP = {
  .trace = trace,
  .locate = locate,
  .render = render,
  .clear = clear,
};

SfStatus
sf_stages_add_warp (SfStages *stages, SfBox crop, const SfPlane *spans)
{
  const SfStage base = { &WARP, spans[SF_AXIS_WIDTH].width, spans[SF_AXIS_HEIGHT].width, true };
  WarpStage *self = sf_stages_append (stages, base, sizeof *self);

  if (!self)
    return SF_ERROR_MEMORY;

  self->crop = crop;
  for (SfAxis axis = SF_AXIS_WIDTH; axis <= SF_AXIS_HEIGHT; axis++)
    SF_TRY (sf_plane_copy (&self->spans[axis], &spans[axis]));

  return SF_OK;
}

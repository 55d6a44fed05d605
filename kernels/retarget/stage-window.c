/* The stage that shows a box of its input. A box within the input crops it, and one that reaches
 * beyond it extends it with zeros. */
#include "retarget/stages.h"

typedef struct
{
  SfStage base;
  SfBox box;
  int input_width;
  int input_height;
} WindowStage;

static void
trace (const SfStage *stage, int32_t *xs, int32_t *ys, int count)
{
  const WindowStage self = *(const WindowStage *) stage;

  for (int i = 0; i < count; i++)
    {
      xs[i] = sf_clamp (xs[i] + self.box.left, 0, self.input_width - 1);
      ys[i] = sf_clamp (ys[i] + self.box.top, 0, self.input_height - 1);
    }
}

static bool
locate (const SfStage *stage, float *x, float *y)
{
  const WindowStage *self = (const WindowStage *) stage;

  *x += (float) self->box.left;
  *y += (float) self->box.top;

  return *x >= 0 && *y >= 0 && *x <= (float) self->input_width && *y <= (float) self->input_height;
}

static SfStatus
render (const SfStage *stage, const SfPlane *input, const SfTransfer *transfer, SfPlane *output,
        SfJob *job)
{
  (void) transfer;
  (void) job;

  return sf_plane_crop (input, ((const WindowStage *) stage)->box, output);
}

static const SfStageClass WINDOW = {
  .trace = trace,
  .locate = locate,
  .render = render,
};

SfStatus
sf_stages_add_window (SfStages *stages, SfBox box)
{
  const WindowStage window = {
    { &WINDOW, box.width, box.height, false }, box, stages->width, stages->height
  };

  if (box.width == stages->width && box.height == stages->height)
    return SF_OK;

  WindowStage *self = sf_stages_append (stages, window.base, sizeof *self);

  if (!self)
    return SF_ERROR_MEMORY;

  *self = window;

  return SF_OK;
}

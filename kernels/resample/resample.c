#include "resample/resample.h"

#include "core/sample.h"
#include "core/task.h"
#include "resample/passes.h"

static void
clear_resampling (SfResampling *resampling)
{
  sf_axis_filter_clear (&resampling->filters[SF_AXIS_WIDTH]);
  sf_axis_filter_clear (&resampling->filters[SF_AXIS_HEIGHT]);
}

#define AUTO_RESAMPLING __attribute__ ((cleanup (clear_resampling))) SfResampling

static SfStatus
find_filters (SfResampling *resampling, const SfPlane *spans)
{
  const SfBox box = resampling->box;
  SfAxisFilter *filters = resampling->filters;

  SF_TRY (
    sf_axis_filter_init (&filters[SF_AXIS_WIDTH], &spans[SF_AXIS_WIDTH], box.left, box.width));

  return sf_axis_filter_init (&filters[SF_AXIS_HEIGHT], &spans[SF_AXIS_HEIGHT], box.top,
                              box.height);
}

static SfStatus
run_passes (SfJob *job, void *resampling)
{
  SfPasses *passes = SF_FOR_DEVICE (job, sf_resample_passes);

  return passes (resampling, job);
}

static SfStatus
solve_probe (SfJob *job, uint64_t *digest)
{
  enum
  {
    SIDE = 6
  };
  SfSpan intervals[SIDE] = { { 0, 0.4 },  { 0.4, 1 },    { 1, 2 },
                             { 2, 3.25 }, { 3.25, 5.5 }, { 5.5, 6 } };
  const SfPlane spans = { intervals, SIDE, 1, sizeof *intervals };
  uint32_t pixels[SIDE * SIDE];
  const SfPlane source = { pixels, SIDE, SIDE, sizeof *pixels };
  SfTransfer transfer;
  SF_AUTO_PLANE target = { 0 };
  AUTO_RESAMPLING resampling = {
    .source = &source, .box = sf_plane_box (&source), .transfer = &transfer, .target = &target
  };
  uint64_t seed = 1;

  for (int i = 0; i < SIDE * SIDE; i++)
    pixels[i] = (uint32_t) sf_random (&seed);

  sf_transfer_init (&transfer, &(SfEncoding) { SF_SAMPLE_U8, 4, SF_GAMMA_SRGB, true, NULL });
  SF_TRY (find_filters (&resampling, (SfPlane[]) { spans, spans }));
  SF_TRY (run_passes (job, &resampling));
  *digest = sf_digest (target.pixels, sf_plane_bytes (&target));

  return SF_OK;
}

static SfWorkload
workload (const SfResampling *resampling)
{
  const SfPlane *source = resampling->source;
  const double width = resampling->filters[SF_AXIS_WIDTH].count;
  const double area = width * resampling->filters[SF_AXIS_HEIGHT].count;
  const double touched = (double) resampling->box.width * resampling->box.height + area;
  const double target_bytes = area * source->pixel_size;

  return (SfWorkload) {
    resampling->transfer->has_byte_cells ? SF_KIND_RESAMPLE_8 : SF_KIND_RESAMPLE, touched,
    .gpu_bytes = (double) sf_plane_bytes (source)
                 + width * resampling->box.height * sizeof (SfColor) + target_bytes,
    .may_spill = true, /* a resize whose plan fits the card works, however large its layers are */
  };
}

SfStatus
sf_resample (const SfPlane *spans, const SfPlane *source, SfBox box, const SfTransfer *transfer,
             SfPlane *target, SfJob *job)
{
  static SfProbe probe = { .solve = solve_probe };
  AUTO_RESAMPLING resampling = {
    .source = source, .box = box, .transfer = transfer, .target = target
  };

  SF_TRY (find_filters (&resampling, spans));

  return sf_job_run (job, &(SfTask) { run_passes, &resampling, workload (&resampling), &probe });
}

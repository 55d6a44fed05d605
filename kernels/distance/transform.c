#include "distance/transform.h"

#include "distance/transform-rows.h"

const SfTransformSteps sf_transform_portable = { scan_columns, search_rows };

/* A small picture has fewer bands, so that each still gives every thread some work. */
enum
{
  BANDS = 10,
  LEAST_GPU_BAND = 1 << 14, /* pixels */
  LEAST_CPU_BAND = 1 << 18,
};

static const SfTransformSteps *
steps_for (const SfWork *work)
{
#ifdef HAVE_CUDA
  if (sf_work_on_gpu (work))
    return &sf_transform_cuda;
#endif

  return SF_FOR_CPU (work->job, sf_transform);
}

int
sf_band_rows (const SfGrid *grid, bool on_gpu)
{
  return sf_clamp ((on_gpu ? LEAST_GPU_BAND : LEAST_CPU_BAND) / grid->width,
                   sf_divide_up (grid->height, BANDS), grid->height);
}

void
sf_transform (SfWork *work, SfTransformArgs args)
{
  const SfTransformSteps *steps = steps_for (work);
  const int band_rows = sf_band_rows (&args.grid, sf_work_on_gpu (work));
  uint32_t *plane = args.output;

  args.rows = band_rows;
  args.above = sf_work_alloc (work, sf_words_in (&args.grid), sizeof *args.above);
  args.below = sf_work_alloc (work, sf_words_in (&args.grid), sizeof *args.below);
  if (sf_work_status (work) == SF_OK)
    steps->scan_columns (work, &args);

  for (args.top = 0; args.top < args.grid.height && sf_work_step (work); args.top += band_rows)
    {
      args.rows = sf_min (band_rows, args.grid.height - args.top);
      args.output = plane + sf_grid_index (&args.grid, 0, args.top);
      steps->search_rows (work, &args);
    }

  sf_work_release (work, args.scratch);
  sf_work_release (work, args.below);
  sf_work_release (work, args.above);
}

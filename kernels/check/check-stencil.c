#include <stdio.h>

#include "check/check.h"
#include "core/os.h"
#include "core/sample.h"
#include "core/task.h"
#include "stencil/blur.h"

typedef struct
{
  SfGrid grid;
  float sigma;
  SfPlane *blurred;
} Blur;

static SfStatus
run_blur (SfJob *job, void *data)
{
  const Blur *blur = data;
  SfGrid grid = blur->grid;
  SfWork work;

  *blur->blurred = (SfPlane) { NULL, grid.width, grid.height, sizeof (float) };
  sf_work_begin (&work, job, 1);
  grid.input = sf_work_import (&work, grid.input, sf_plane_bytes (blur->blurred));

  float *output = sf_work_alloc (&work, sf_plane_area (blur->blurred), sizeof *output);

  sf_blur (&work, &grid, blur->sigma, output);
  sf_work_export (&work, output, blur->blurred);

  return sf_work_end (&work);
}

static SfStatus
solve (SfInputSize size, int number, uint64_t seed, SfJob *job, SfOutcome *outcome)
{
  static const float SIGMAS[] = { 0.7f, 5.3f, 1.3f, 4, 2 }; /* the widest is 16 / 3 */
  const int side = number == 0 ? 5 : size == SF_INPUT_SMALL ? 70 : 700;
  SF_AUTO_PLANE noise = { 0 };
  SF_AUTO_PLANE blurred = { 0 };
  Blur blur = { .sigma = SIGMAS[number % SF_COUNT_OF (SIGMAS)], .blurred = &blurred };

  blur.grid.width = size == SF_INPUT_TIMED ? SF_TIMED_SIDE : sf_random_between (&seed, 1, side);
  blur.grid.height = size == SF_INPUT_TIMED ? SF_TIMED_SIDE : sf_random_between (&seed, 1, side);
  blur.grid.border_x = number % 2;
  blur.grid.border_y = number / 2 % 2;

  snprintf (outcome->label, sizeof outcome->label, "%dx%d, blur of %.1f", blur.grid.width,
            blur.grid.height, blur.sigma);
  SF_TRY (sf_plane_init (&noise, blur.grid.width, blur.grid.height, sizeof (float)));
  for (size_t i = 0; i < sf_plane_area (&noise); i++)
    ((float *) noise.pixels)[i] = (float) sf_random_between (&seed, -1000, 1000) / 1000;

  const SfWorkload workload = { SF_KIND_DRAWING, .pixels = (double) sf_plane_area (&noise) };
  const double start = sf_os_clock ();

  blur.grid.input = noise.pixels;
  SF_TRY (sf_job_run (job, &(SfTask) { run_blur, &blur, workload, NULL }));
  outcome->seconds = sf_os_clock () - start;
  outcome->digest = sf_digest (blurred.pixels, sf_plane_bytes (&blurred));

  return SF_OK;
}

const SfSuite sf_stencil_suite = { "stencil", 2, solve };

#include <stdio.h>

#include "check/check.h"
#include "core/memory.h"
#include "core/os.h"
#include "core/sample.h"
#include "gvf/flow.h"

/* With its rim, 1450 x 1 is as much as a block of the GPU takes whole. */
static const SfFlowWindows EXTREMES[] = {
  { 5, 4, 2, { 1, 0 } },    { 1, 1, 3, { 0, 0 } },  { 86, 49, 1, { 0, 0 } },
  { 1450, 1, 1, { 0, 0 } }, { 1, 40, 2, { 0, 1 } }, { 1451, 1, 2, { -1, 0 } },
};

/* Many windows as snapping makes them, and one for a whole picture. */
static const SfFlowWindows TIMED[] = { { 40, 40, 2000, { 0, 0 } }, { 1920, 1080, 1, { 3, 1 } } };

static SfFlowWindows
choose_windows (SfInputSize size, int number, uint64_t *seed)
{
  const int side = size == SF_INPUT_SMALL ? 18 : number % 2 ? 70 : 500;
  SfFlowWindows windows;

  if (size == SF_INPUT_TIMED)
    return TIMED[number];
  if (number < SF_COUNT_OF (EXTREMES))
    return EXTREMES[number];

  windows.width = sf_random_between (seed, 1, side);
  windows.height = sf_random_between (seed, 1, side);
  windows.count = sf_random_between (seed, 1, side == 70 ? 80 : 3);
  windows.motion.x = (float) sf_random_between (seed, -1, 1);
  windows.motion.y = (float) sf_random_between (seed, -1, 1);

  return windows;
}

static SfStatus
solve (SfInputSize size, int number, uint64_t seed, SfJob *job, SfOutcome *outcome)
{
  const SfFlowWindows windows = choose_windows (size, number, &seed);
  const size_t area = (size_t) windows.width * windows.height;
  SF_AUTO_FREE uint32_t *pixels = sf_alloc (area * windows.count, sizeof *pixels);
  SF_AUTO_FREE int *iterations = sf_alloc (windows.count, sizeof *iterations);
  SF_AUTO_PLANE flow = { 0 };

  snprintf (outcome->label, sizeof outcome->label, "%d of %dx%d, moving by %g, %g", windows.count,
            windows.width, windows.height, windows.motion.x, windows.motion.y);
  if (!pixels || !iterations)
    return SF_ERROR_MEMORY;

  /* Fainter noise takes more iterations, so windows converge at different times. */
  for (size_t i = 0; i < area * windows.count; i++)
    pixels[i] = (uint32_t) sf_random (&seed)
                & 0x01010101u * (0xff >> (i / area % 3 + (size == SF_INPUT_TIMED ? 3 : 0)));

  const double start = sf_os_clock ();

  SF_TRY (sf_flow_compute (&flow, iterations, pixels, &windows, job));
  outcome->seconds = sf_os_clock () - start;
  outcome->digest = sf_digest (flow.pixels, sf_plane_bytes (&flow))
                    ^ sf_digest (iterations, windows.count * sizeof *iterations);

  return SF_OK;
}

const SfSuite sf_gvf_suite = { "flow", SF_COUNT_OF (TIMED), solve };

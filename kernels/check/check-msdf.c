#include <stdio.h>

#include "check/check.h"
#include "check/shapes.h"
#include "core/os.h"
#include "core/sample.h"
#include "msdf/msdf.h"

typedef struct
{
  int width;
  int height;
  SfShape shape;
} Input;

static const Input SMALL_EXTREMES[] = {
  { 1, 1, SF_SHAPE_FULL },
  { 9, 5, SF_SHAPE_FIGURES },
  { 20, 9, SF_SHAPE_EMPTY },
  { 2, 30, SF_SHAPE_NOISE },
};

static const Input LARGE_EXTREMES[] = {
  { SF_MAX_SIDE - 10, 2, SF_SHAPE_DOTS },
  { 2, SF_MAX_SIDE - 10, SF_SHAPE_DOTS },
};

static const Input TIMED = { SF_TIMED_SIDE, SF_TIMED_SIDE, SF_SHAPE_FIGURES };

static Input
choose_input (SfInputSize size, int number, uint64_t *seed)
{
  const int large = number - SF_COUNT_OF (SMALL_EXTREMES);
  const int longest = size == SF_INPUT_LARGE ? 300 : 30;
  Input input = { .shape = number % 3 ? SF_SHAPE_FIGURES : SF_SHAPE_NOISE };

  if (size == SF_INPUT_TIMED)
    return TIMED;
  if (large < 0)
    return SMALL_EXTREMES[number];
  if (size == SF_INPUT_LARGE && large < SF_COUNT_OF (LARGE_EXTREMES))
    return LARGE_EXTREMES[large];

  input.width = sf_random_between (seed, 1, longest);
  input.height = sf_random_between (seed, 1, longest / 2);

  return input;
}

static void
vary_params (SfDistanceParams *params, uint64_t *seed)
{
  params->invert = sf_random_between (seed, 0, 1);
  params->edges = sf_random_between (seed, 0, 2) ? SF_EDGES_SUBPIXEL : SF_EDGES_PIXEL;
  params->border = sf_random_between (seed, 0, SF_BORDER_RULE_WRAP_Y);
  params->padding = sf_max (sf_random_between (seed, -3, 3), 0);
  params->downscale = sf_random_between (seed, 2, 8) / 2.0;
  params->threshold = sf_random_between (seed, 0, 3) ? 0.5 : 0.3;
  params->spread = 0.5 * (1 << sf_random_between (seed, 0, 7));
  params->edge_value = sf_random_between (seed, 0, 3) ? 0.5 : 0.75;
}

static SfStatus
solve (SfInputSize size, int number, uint64_t seed, SfJob *job, SfOutcome *outcome)
{
  const Input input = choose_input (size, number, &seed);
  SfDistanceParams params = {
    .threshold = 0.5, .downscale = size == SF_INPUT_TIMED ? 4 : 1, .spread = 4, .edge_value = 0.5
  };
  SF_AUTO_PLANE coverage = { 0 };
  SF_AUTO_PLANE field = { 0 };

  if (size != SF_INPUT_TIMED && number > 0)
    vary_params (&params, &seed);

  snprintf (outcome->label, sizeof outcome->label, "%dx%d, downscale %g", input.width, input.height,
            params.downscale);
  SF_TRY (sf_shape_draw (&coverage, input.shape, input.width, input.height, &seed));

  const double start = sf_os_clock ();

  SF_TRY (sf_msdf_compute (&field, &coverage, &params, job));
  outcome->seconds = sf_os_clock () - start;
  outcome->digest = sf_digest (field.pixels, sf_plane_bytes (&field));

  return SF_OK;
}

const SfSuite sf_msdf_suite = { "msdf", 1, solve };

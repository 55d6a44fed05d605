#include <stdio.h>

#include "check/check.h"
#include "check/fur.h"
#include "core/coord.h"
#include "core/os.h"
#include "core/sample.h"
#include "matte/matte.h"

/* Too thin for a window; a span exactly, and a pixel more; and two with several levels. */
static const SfCoord EXTREMES[] = { { 9, 7 },  { 1, 1 },  { 20, 2 }, { 1, 20 },
                                    { 16, 9 }, { 17, 9 }, { 70, 8 }, { 6, 131 } };

static const SfCoord TIMED[] = { { 2000, 1500 }, { 6000, 4000 } };

static SfCoord
choose_size (SfInputSize size, int number, uint64_t *seed)
{
  const int side = size == SF_INPUT_SMALL ? 24 : 700;

  if (size == SF_INPUT_TIMED)
    return TIMED[number];
  if (number < SF_COUNT_OF (EXTREMES))
    return EXTREMES[number];

  const int width = sf_random_between (seed, 3, side);

  return sf_coord (width, sf_random_between (seed, 3, side));
}

/* Refine is painted over all the fur, as a user would. An untidy input has stray marks too. */
static SfStatus
paint (SfPlane *marks, const SfFurBall *ball, bool is_untidy, uint64_t *seed)
{
  static const uint8_t strays[] = { SF_MATTE_REFINE, SF_MATTE_REFINE, SF_MATTE_ADD,
                                    SF_MATTE_SUBTRACT };
  const int width = ball->picture.width;
  const int height = ball->picture.height;

  SF_TRY (sf_plane_init_zeroed (marks, width, height, 1));

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        const double distance = hypot (x + 0.5 - width / 2.0, y + 0.5 - height / 2.0)
                                / sf_min (width, height);
        uint8_t *mark = sf_plane_pixel (marks, x, y);

        if (x < width / 2 && distance > 0.27 && distance < 0.4)
          *mark = SF_MATTE_REFINE;
        if (is_untidy && sf_random_between (seed, 0, 5) == 0)
          *mark = strays[sf_random_between (seed, 0, SF_COUNT_OF (strays) - 1)];
      }

  return SF_OK;
}

static SfStatus
solve (SfInputSize size, int number, uint64_t seed, SfJob *job, SfOutcome *outcome)
{
  const SfCoord sides = choose_size (size, number, &seed);
  const bool is_timed = size == SF_INPUT_TIMED;
  const bool finds_soft_edges = !is_timed && number % 2 == 0;
  SF_AUTO_FUR_BALL ball = { 0 };
  SF_AUTO_PLANE marks = { 0 };

  snprintf (outcome->label, sizeof outcome->label, "fur in %dx%d, %s", sides.x, sides.y,
            finds_soft_edges ? "found and painted" : "painted");
  SF_TRY (sf_fur_ball_draw (&ball, sides.x, sides.y, 0.25f, seed));
  SF_TRY (paint (&marks, &ball, !is_timed && number % 3 != 0, &seed));

  const double start = sf_os_clock ();

  SF_TRY (sf_matte_apply (&ball.picture, &marks, finds_soft_edges, &ball.selection, job));
  SF_TRY (sf_matte_colors (&ball.picture, &ball.selection, job));
  outcome->seconds = sf_os_clock () - start;
  outcome->digest = sf_digest (ball.selection.pixels, sf_plane_bytes (&ball.selection))
                    ^ sf_digest (ball.picture.pixels, sf_plane_bytes (&ball.picture));

  return SF_OK;
}

const SfSuite sf_matte_suite = { "matte", SF_COUNT_OF (TIMED), solve };

#include <stdio.h>

#include "check/check.h"
#include "core/os.h"
#include "core/sample.h"
#include "fill/fill.h"

typedef enum
{
  HOLE_DISC,
  HOLE_STRIP,   /* along the right side */
  HOLE_CORNERS, /* of a rotated picture */
  HOLE_SPECKS,  /* among context and absent pixels */
  HOLE_ALL_BUT_A_LINE,
  HOLE_COUNT,
} Hole;

typedef struct
{
  int width;
  int height;
  Hole hole;
  int size;   /* the disc's radius, or the strip's width */
  int period; /* of the picture, or 0 */
  SfFillParams params;
} Input;

/* The fourth has two levels and a lattice, and the fifth three levels. The blocks' edges in the
 * sixth are lines. */
static const Input EXTREMES[] = {
  { 4, 3, HOLE_DISC, 1, 0, { 0 } },
  { 2, 1, HOLE_STRIP, 1, 0, { 0 } },
  { 1, 40, HOLE_ALL_BUT_A_LINE, 0, 0, { .variation = 1, .has_source = true } },
  { 58, 45, HOLE_STRIP, 5, 9, { 0 } },
  { 116, 84, HOLE_STRIP, 46, 0, { .variation = -1, .is_draft = true } },
  { 70, 50, HOLE_DISC, 8, 0, { .variation = 2 } },
};

static const Input TIMED[] = {
  { 640, 480, HOLE_DISC, 75, 0, { 0 } },
  { 5472, 3648, HOLE_DISC, 564, 0, { 0 } },
};

static Input
choose_input (SfInputSize size, int number, uint64_t *seed)
{
  const int side = size == SF_INPUT_SMALL ? 20 : 240;
  Input input;

  if (size == SF_INPUT_TIMED)
    return TIMED[number];
  if (number < SF_COUNT_OF (EXTREMES))
    return EXTREMES[number];

  input.width = sf_random_between (seed, 4, side);
  input.height = sf_random_between (seed, 4, side);
  input.hole = sf_random_between (seed, 0, HOLE_COUNT - 1);
  input.size = sf_random_between (seed, 1, sf_min (input.width, input.height) / 2);
  input.period = sf_random_between (seed, 0, 3) ? 0 : sf_random_between (seed, 2, 30);
  input.params = (SfFillParams) { number, number % 3 == 0, .is_draft = number % 4 == 0 };

  return input;
}

static bool
is_hole (const Input *input, int x, int y)
{
  const int dx = x - input->width / 2;
  const int dy = y - input->height / 2;

  switch (input->hole)
    {
    case HOLE_STRIP:
      return x >= input->width - input->size;
    case HOLE_CORNERS:
      return sf_min (x, input->width - 1 - x) + 3 * sf_min (y, input->height - 1 - y) < input->size;
    case HOLE_SPECKS:
      return x % 41 < 2 && y % 29 < 3;
    case HOLE_ALL_BUT_A_LINE:
      return dy != 0;
    default:
      return dx * dx + dy * dy < input->size * input->size;
    }
}

static SfFillRole
role_at (const Input *input, int x, int y)
{
  if (is_hole (input, x, y))
    return SF_FILL_HOLE;

  return input->hole == HOLE_SPECKS && y % 29 < 3 ? (x / 3 + y) % 3 : SF_FILL_MATERIAL;
}

/* Shaded blocks under noise, with some alpha. */
static uint32_t
color_at (const Input *input, uint64_t seed, int x, int y)
{
  x = input->period ? x % input->period : x;
  y = input->period ? y % input->period : y;

  uint64_t block = seed + x / 23 + ((uint64_t) (y / 11) << 32);
  uint64_t pixel = ~seed + x + ((uint64_t) y << 32);

  return (((uint32_t) sf_random (&block) & 0x407f7f7f) | 0xbf000000)
         + ((uint32_t) sf_random (&pixel) & 0x1f1f1f) + (x + y) / 4 % 64 * 0x010101;
}

static SfStatus
solve (SfInputSize size, int number, uint64_t seed, SfJob *job, SfOutcome *outcome)
{
  static const char *const NAMES[] = { "a disc", "a strip", "corners", "specks", "all but a line" };
  const Input input = choose_input (size, number, &seed);
  SF_AUTO_PLANE guide = { 0 };
  SF_AUTO_PLANE roles = { 0 };
  SF_AUTO_FILL fill = NULL;

  snprintf (outcome->label, sizeof outcome->label, "%s (%d) in %dx%d", NAMES[input.hole],
            input.size, input.width, input.height);
  SF_TRY (sf_plane_init (&guide, input.width, input.height, 4));
  SF_TRY (sf_plane_init (&roles, input.width, input.height, 1));

  for (int y = 0; y < input.height; y++)
    for (int x = 0; x < input.width; x++)
      {
        *(uint32_t *) sf_plane_pixel (&guide, x, y) = color_at (&input, seed, x, y);
        *(uint8_t *) sf_plane_pixel (&roles, x, y) = role_at (&input, x, y);
      }

  const double start = sf_os_clock ();

  SF_TRY (sf_fill_solve (&fill, &guide, &roles, &input.params, job));
  SF_TRY (sf_fill_render (fill, &guide, &SF_FILL_GUIDE_ENCODING, job));
  outcome->seconds = sf_os_clock () - start;
  outcome->digest = sf_digest (guide.pixels, sf_plane_bytes (&guide));

  return SF_OK;
}

const SfSuite sf_fill_suite = { "fill", SF_COUNT_OF (TIMED), solve };

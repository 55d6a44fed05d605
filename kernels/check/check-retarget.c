#include <stdio.h>
#include <string.h>

#include "check/check.h"
#include "core/os.h"
#include "core/sample.h"
#include "retarget/retarget.h"

typedef enum
{
  TEXTURE_NOISE,
  TEXTURE_EXTREMES, /* the greatest costs */
  TEXTURE_TIES,     /* a few near colours, which the tie rule must settle */
  TEXTURE_SCENE,    /* calm and busy regions */
  TEXTURE_PRODUCT,  /* noise within a plain border */
  TEXTURE_COUNT,
} Texture;

typedef struct
{
  int width;
  int height;
  int target_width;
  int target_height;
  SfSearch search;
  Texture texture;
  int blots; /* marked rectangles */
  SfMethod method;
} Input;

static const Input SMALL_EXTREMES[] = {
  { 6, 3, 4, 3, SF_SEARCH_EXACT, TEXTURE_NOISE, 1, SF_METHOD_SEAMS },
  { 1, 1, 5, 5, SF_SEARCH_FAST, TEXTURE_NOISE, 0, SF_METHOD_SEAMS },
  { 20, 1, 10, 1, SF_SEARCH_EXACT, TEXTURE_NOISE, 0, SF_METHOD_SEAMS },
  { 9, 7, 1, 1, SF_SEARCH_EXACT, TEXTURE_TIES, 2, SF_METHOD_SEAMS },
  { 400, 135, 397, 135, SF_SEARCH_EXACT, TEXTURE_NOISE, 0, SF_METHOD_SEAMS }, /* tiles and bands */
  { 270, 135, 258, 135, SF_SEARCH_FAST, TEXTURE_TIES, 0, SF_METHOD_SEAMS },
  { 400, 6, 300, 6, SF_SEARCH_FAST, TEXTURE_SCENE, 3, SF_METHOD_SEAMS }, /* several batches */
  { 70000, 2, 69999, 2, SF_SEARCH_FAST, TEXTURE_EXTREMES, 0, SF_METHOD_SEAMS },
  { 90, 50, 60, 70, SF_SEARCH_FAST, TEXTURE_SCENE, 3, SF_METHOD_NATURAL },
  { 90, 50, 40, 60, SF_SEARCH_FAST, TEXTURE_SCENE, 2, SF_METHOD_REFRAME },
  { 60, 40, 20, 50, SF_SEARCH_FAST, TEXTURE_PRODUCT, 0, SF_METHOD_REFRAME },
  { 40, 24, 44, 60, SF_SEARCH_FAST, TEXTURE_NOISE, 0, SF_METHOD_REFRAME }, /* a blur */
  { 1, 1, 3, 2, SF_SEARCH_FAST, TEXTURE_NOISE, 0, SF_METHOD_REFRAME },
  { 40, 24, 44, 36, SF_SEARCH_FAST, TEXTURE_SCENE, 0, SF_METHOD_REFRAME }, /* new content */
  { 2100, 3, 1500, 3, SF_SEARCH_FAST, TEXTURE_NOISE, 1, SF_METHOD_NATURAL },
};

static const Input LARGE_EXTREMES[] = {
  { 70000, 4, 69900, 4, SF_SEARCH_EXACT, TEXTURE_NOISE, 0, SF_METHOD_SEAMS },
  { 70000, 4, 60000, 2, SF_SEARCH_FAST, TEXTURE_SCENE, 4, SF_METHOD_SEAMS },
  { 5, SF_MAX_SIDE, 3, SF_MAX_SIDE, SF_SEARCH_EXACT, TEXTURE_EXTREMES, 1, SF_METHOD_SEAMS },
  { 260, 20000, 250, 20000, SF_SEARCH_FAST, TEXTURE_EXTREMES, 0, SF_METHOD_SEAMS },
  { 700, 500, 1, 1, SF_SEARCH_FAST, TEXTURE_SCENE, 0, SF_METHOD_SEAMS },
  { 40000, 300, 7, 400, SF_SEARCH_FAST, TEXTURE_SCENE, 1, SF_METHOD_NATURAL },
  { 40000, 30, 7, 400, SF_SEARCH_FAST, TEXTURE_SCENE, 1, SF_METHOD_REFRAME },
};

static const Input TIMED[] = {
  { 4476, 2984, 3357, 2984, SF_SEARCH_FAST, TEXTURE_SCENE, 0, SF_METHOD_SEAMS },
  { 4476, 2984, 3357, 2984, SF_SEARCH_EXACT, TEXTURE_SCENE, 0, SF_METHOD_SEAMS },
  { 4476, 2984, 3357, 2984, SF_SEARCH_FAST, TEXTURE_SCENE, 0, SF_METHOD_NATURAL },
  { 4476, 2984, 1080, 1350, SF_SEARCH_FAST, TEXTURE_SCENE, 0, SF_METHOD_REFRAME },
};

static Input
random_input (bool large, uint64_t *seed)
{
  const int reach = large ? 150 : 6;
  Input input = { 0 };

  input.width = sf_random_between (seed, 1, large ? 1200 : 400);
  input.height = sf_random_between (seed, 1, large ? 700 : 24);
  input.target_width = sf_max (input.width + sf_random_between (seed, -2 * reach, reach), 1);
  input.target_height = sf_max (input.height + sf_random_between (seed, -reach / 3, reach / 3), 1);
  input.search = sf_random_between (seed, SF_SEARCH_FAST, SF_SEARCH_EXACT);
  input.texture = sf_random_between (seed, 0, TEXTURE_COUNT - 1);
  input.blots = sf_random_between (seed, 0, 1) * 4;
  input.method = sf_random_between (seed, 0, 1)   ? SF_METHOD_SEAMS
                 : sf_random_between (seed, 0, 1) ? SF_METHOD_NATURAL
                                                  : SF_METHOD_REFRAME;

  return input;
}

static Input
choose_input (SfInputSize size, int number, uint64_t *seed)
{
  if (size == SF_INPUT_TIMED)
    return TIMED[number];
  if (number < SF_COUNT_OF (SMALL_EXTREMES))
    return SMALL_EXTREMES[number];

  number -= SF_COUNT_OF (SMALL_EXTREMES);

  return size == SF_INPUT_LARGE && number < SF_COUNT_OF (LARGE_EXTREMES)
           ? LARGE_EXTREMES[number]
           : random_input (size == SF_INPUT_LARGE, seed);
}

static uint32_t
texture_pixel (const Input *input, int x, int y, uint32_t noise)
{
  const int width = input->width;

  switch (input->texture)
    {
    case TEXTURE_EXTREMES:
      return -(noise & 1);
    case TEXTURE_TIES:
      return noise & 0x101;
    case TEXTURE_SCENE:
      return 0xff000000
             | ((y / 16 % 128 * 0x010101) + (noise & (x < width / 2 ? 0x030303 : 0x3f3f3f)));
    case TEXTURE_PRODUCT:
      return 4 * x / width % 3 && 4 * y / input->height % 3 ? noise : UINT32_MAX;
    default:
      return noise;
    }
}

/* Protected blots may span the picture. Those to remove stay small, or the check would be slow. */
static void
paint_blot (SfPlane *marks, SfMark mark, uint64_t *seed)
{
  const int left = sf_random_between (seed, 0, marks->width - 1);
  const int top = sf_random_between (seed, 0, marks->height - 1);
  const int width = sf_random_between (seed, 1,
                                       mark == SF_MARK_REMOVE ? sf_clamp (marks->width / 3, 1, 3)
                                                              : 2 * marks->width);
  const int bottom =
    sf_min (top + sf_random_between (seed, 1, marks->height / 2 + 1), marks->height);
  const int begin = sf_max (left - width / 2, 0);

  for (int y = top; y < bottom; y++)
    memset ((uint8_t *) sf_plane_row (marks, y) + begin, mark,
            sf_min (width, marks->width - begin));
}

/* A few cells of each kind are likely. */
static SfStatus
make_detections (SfDetections *detections, uint64_t *seed)
{
  for (SfPlane *map = detections->maps; map < detections->maps + SF_DETECTION_COUNT; map++)
    {
      SF_TRY (sf_plane_init (map, 8, 6, sizeof (float)));
      for (size_t cell = 0; cell < sf_plane_area (map); cell++)
        ((float *) map->pixels)[cell] = sf_random_between (seed, 0, 5) == 0;
    }

  return SF_OK;
}

static SfStatus
make_picture (SfPicture *picture, const Input *input, uint64_t *seed)
{
  SF_TRY (sf_plane_init (&picture->guide, input->width, input->height, 4));

  for (int y = 0; y < input->height; y++)
    for (int x = 0; x < input->width; x++)
      ((uint32_t *) sf_plane_row (&picture->guide, y))[x] =
        texture_pixel (input, x, y, sf_random (seed));

  if (input->blots == 0)
    return SF_OK;

  SF_TRY (sf_plane_init (&picture->marks, input->width, input->height, 1));
  for (size_t i = 0; i < sf_plane_area (&picture->marks); i++)
    ((uint8_t *) picture->marks.pixels)[i] =
      input->texture == TEXTURE_NOISE ? sf_random (seed) & SF_MAX_IMPORTANCE : 0;

  for (int blot = 0; blot < input->blots; blot++)
    paint_blot (&picture->marks, blot == 1 && input->width > 1 ? SF_MARK_REMOVE : SF_MARK_PROTECT,
                seed);

  return SF_OK;
}

/* The points of the diagonal pass through every column and every row. */
static uint64_t
digest_diagonal (const SfMap *map)
{
  const int count = sf_max (sf_map_width (map), sf_map_height (map));
  uint64_t digest = 0;

  for (int i = 0; i < count; i++)
    {
      const float share = ((float) i + 0.5f) / (float) count;
      float point[2] = { share * (float) sf_map_width (map), share * (float) sf_map_height (map) };

      sf_map_locate (map, &point[0], &point[1]);
      digest += sf_digest (point, sizeof point);
    }

  return digest;
}

static SfStatus
digest_layers (const SfPlan *plan, const Input *input, uint64_t *digest)
{
  const SfBox layers[] = { { 1, 1, 9, 5 }, { input->width / 2, input->height / 2, 30, 4 } };
  SfBox placed[SF_COUNT_OF (layers)];

  SF_TRY (sf_plan_place_layers (plan, layers, placed, SF_COUNT_OF (layers)));
  *digest += sf_digest (placed, sizeof placed);

  return SF_OK;
}

/* Resizes a plane of pixel numbers, so that the digest tells where each output pixel came from.
 * Adds the time of the map and of one picture, which completes that of a resize. */
static SfStatus
digest_plan (const SfPlan *plan, const Input *input, SfJob *job, SfOutcome *outcome)
{
  const SfEncoding encoding = { SF_SAMPLE_U8, 4, SF_GAMMA_SRGB, true, NULL };
  SF_AUTO_MAP map = NULL;
  SF_AUTO_PLANE numbers = { 0 };
  SF_AUTO_PLANE moved = { 0 };
  SF_AUTO_PLANE rendered = { 0 };

  SF_TRY (sf_plane_init (&numbers, input->width, input->height, 4));
  for (size_t i = 0; i < sf_plane_area (&numbers); i++)
    ((uint32_t *) numbers.pixels)[i] = i;

  const double start = sf_os_clock ();

  SF_TRY (sf_map_new (&map, plan, job));
  SF_TRY (sf_map_render (map, &numbers, &encoding, &rendered, job));
  outcome->seconds += sf_os_clock () - start;
  outcome->digest = sf_digest (rendered.pixels, sf_plane_bytes (&rendered))
                    + sf_plan_warnings (plan);
  if (input->method == SF_METHOD_REFRAME)
    SF_TRY (digest_layers (plan, input, &outcome->digest));
  if (!sf_map_mixes (map))
    return SF_OK;

  SF_TRY (sf_map_apply (map, &numbers, &moved, job));
  SF_TRY (sf_map_index (map, job));
  outcome->digest += sf_digest (moved.pixels, sf_plane_bytes (&moved)) + digest_diagonal (map);

  return SF_OK;
}

static SfStatus
solve (SfInputSize size, int number, uint64_t seed, SfJob *job, SfOutcome *outcome)
{
  const Input input = choose_input (size, number, &seed);
  const bool varied = size != SF_INPUT_TIMED;
  const bool only_extends = input.target_width > input.width && input.target_height > input.height;
  const SfRetargetParams params = {
    .search = input.search,
    .energy = varied && number % 2 ? SF_ENERGY_GRADIENT : SF_ENERGY_FORWARD,
    .rigidity = varied && number % 3 == 2 ? sf_random_between (&seed, 1, 100) : 0,
    .restore_size = true,
    .method = input.method,
    .amount = 100,
    .protect_subject = input.method != SF_METHOD_SEAMS || (varied && number % 5 == 2),
    .allow_crop = !only_extends,
    .allow_warp = !only_extends,
    .allow_extend = true,
    .extend_with = number % 8 == 3   ? SF_EXTEND_BLUR
                   : number % 8 == 7 ? SF_EXTEND_TRANSPARENT
                                     : SF_EXTEND_AUTO,
    .removal = number % 8 == 0 && input.width * input.height < 5000 ? SF_REMOVAL_FILL
                                                                    : SF_REMOVAL_AUTO,
  };
  const SfTarget target = { .width = input.target_width, .height = input.target_height };
  SF_AUTO_DETECTIONS detections = { 0 };
  SF_AUTO_PICTURE picture = { 0 };
  SF_AUTO_PLAN plan = NULL;

  snprintf (outcome->label, sizeof outcome->label, "%dx%d to %dx%d, %s%s", input.width,
            input.height, input.target_width, input.target_height,
            input.method == SF_METHOD_NATURAL   ? "natural"
            : input.method == SF_METHOD_REFRAME ? "reframe"
            : input.search == SF_SEARCH_FAST    ? "fast"
                                                : "exact",
            input.blots ? ", masks" : "");
  SF_TRY (make_picture (&picture, &input, &seed));
  if (varied && number % 2)
    SF_TRY (make_detections (&detections, &seed));

  const double start = sf_os_clock ();

  SF_TRY (sf_plan_new (&plan, &picture, &detections, &params));
  SF_TRY (sf_plan_resize (plan, &target, job));
  outcome->seconds = sf_os_clock () - start;

  return digest_plan (plan, &input, job, outcome);
}

const SfSuite sf_retarget_suite = { "carve", SF_COUNT_OF (TIMED), solve };

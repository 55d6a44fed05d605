#include <stdio.h>

#include "check/check.h"
#include "check/shapes.h"
#include "core/os.h"
#include "core/sample.h"
#include "core/transfer-steps.h"
#include "core/transfer.h"
#include "distance/distance.h"

typedef struct
{
  int width;
  int height;
  SfShape shape;
  SfEdges edges;
  SfRender render;
} Input;

static const Input SMALL_EXTREMES[] = {
  { 9, 5, SF_SHAPE_FIGURES, SF_EDGES_SUBPIXEL, SF_RENDER_DISTANCE },
  { 70, 67, SF_SHAPE_DOTS, SF_EDGES_PIXEL, SF_RENDER_NEAREST_COLOR },
  { 70, 40, SF_SHAPE_FIGURES, SF_EDGES_SUBPIXEL, SF_RENDER_NORMAL_MAP },
  { 1100, 3, SF_SHAPE_DOTS, SF_EDGES_PIXEL, SF_RENDER_DISTANCE }, /* three levels of anchors */
  { 1, 1, SF_SHAPE_FULL, SF_EDGES_SUBPIXEL, SF_RENDER_DIRECTION },
  { 40, 20, SF_SHAPE_EMPTY, SF_EDGES_PIXEL, SF_RENDER_OUTLINE },
  { 30, 9, SF_SHAPE_FIGURES, SF_EDGES_SUBPIXEL, SF_RENDER_GLOW },
};

static const Input LARGE_EXTREMES[] = {
  { SF_MAX_SIDE, 3, SF_SHAPE_DOTS, SF_EDGES_PIXEL, SF_RENDER_DISTANCE },
  { 3, SF_MAX_SIDE, SF_SHAPE_DOTS, SF_EDGES_SUBPIXEL, SF_RENDER_NORMAL_MAP },
  { 70000, 4, SF_SHAPE_EMPTY, SF_EDGES_SUBPIXEL, SF_RENDER_DISTANCE },
  { 5000, 300, SF_SHAPE_DOTS, SF_EDGES_PIXEL, SF_RENDER_NEAREST_COLOR },
};

/* A signed field is drawn as a ramp of 8 bits, and one side as distances in floats.
 * scripts/time-cupy does the same as the second and the third. */
static const struct
{
  Input input;
  SfSide side;
} TIMED[] = {
  { { SF_TIMED_SIDE, SF_TIMED_SIDE, SF_SHAPE_FIGURES, SF_EDGES_SUBPIXEL, SF_RENDER_DISTANCE },
    SF_SIDE_SIGNED },
  { { SF_TIMED_SIDE, SF_TIMED_SIDE, SF_SHAPE_FIGURES, SF_EDGES_PIXEL, SF_RENDER_DISTANCE },
    SF_SIDE_SIGNED },
  { { SF_TIMED_SIDE, SF_TIMED_SIDE, SF_SHAPE_FIGURES, SF_EDGES_PIXEL, SF_RENDER_DISTANCE },
    SF_SIDE_INSIDE },
  { { 4096, 4096, SF_SHAPE_DOTS, SF_EDGES_PIXEL, SF_RENDER_DISTANCE }, SF_SIDE_SIGNED },
};

static Input
choose_input (SfInputSize size, int number, uint64_t *seed)
{
  const int large = number - SF_COUNT_OF (SMALL_EXTREMES);
  Input input;

  if (size == SF_INPUT_TIMED)
    return TIMED[number].input;
  if (large < 0)
    return SMALL_EXTREMES[number];
  if (size == SF_INPUT_LARGE && large < SF_COUNT_OF (LARGE_EXTREMES))
    return LARGE_EXTREMES[large];

  input.width = sf_random_between (seed, 1, size == SF_INPUT_LARGE ? 900 : 150);
  input.height = sf_random_between (seed, 1, size == SF_INPUT_LARGE ? 600 : 40);
  input.shape = sf_random_between (seed, SF_SHAPE_FIGURES, SF_SHAPE_DOTS);
  input.edges = sf_random_between (seed, SF_EDGES_SUBPIXEL, SF_EDGES_PIXEL);
  input.render = number % (SF_RENDER_NORMAL_MAP + 2);
  if (input.render > SF_RENDER_NORMAL_MAP)
    input.render = SF_RENDER_GLOW;

  return input;
}

static void
vary_params (SfDistanceParams *params, bool may_pad, uint64_t *seed)
{
  params->invert = sf_random_between (seed, 0, 1);
  params->metric =
    params->edges == SF_EDGES_PIXEL ? sf_random_between (seed, 0, SF_METRIC_CHEBYSHEV) : 0;
  params->side = sf_random_between (seed, 0, SF_SIDE_OUTSIDE);
  params->border = sf_random_between (seed, 0, SF_BORDER_RULE_WRAP_Y);
  params->padding = may_pad * sf_max (sf_random_between (seed, -5, 5), 0);
  params->downscale = sf_max (sf_random_between (seed, -6, 6), 2) / 2.0;
  params->threshold = sf_random_between (seed, 0, 3) ? 0.5 : 0.3;
  params->scale = sf_random_between (seed, 0, SF_SCALE_PIXELS);
  params->bevel_profile = sf_random_between (seed, 0, SF_BEVEL_SMOOTH);
  params->defringe = sf_random_between (seed, 0, 1);
  params->smoothing = sf_max (sf_random_between (seed, -10, 20), 0) * 0.75;
  params->outline_position = sf_random_between (seed, 0, SF_OUTLINE_OUTSIDE);
  params->offset_x = sf_random_between (seed, -20, 20) * 0.3;
  params->offset_y = sf_random_between (seed, -20, 20) * 0.3;
  params->bevel_depth = sf_random_between (seed, -200, 200);
}

/* In any precision. An outline or a glow is laid on noise. */
static SfStatus
render (const SfPlane *field, SfDistanceParams params, SfPlane *picture, uint64_t *seed, SfJob *job)
{
  const SfSample sample = sf_random_between (seed, SF_SAMPLE_U8, SF_SAMPLE_DOUBLE);
  const SfQuantizer quantizer = { sample, sample == SF_SAMPLE_FLOAT
                                            ? 2047 * sf_random_between (seed, 0, 1)
                                            : 0 };
  const SfEncoding encoding = { sample, sf_random_between (seed, 1, 4), SF_GAMMA_SRGB, true, NULL };
  const uint64_t flags = sf_random (seed);
  SF_AUTO_PLANE art = { 0 };
  SfTransfer transfer;
  const SfGround ground = { &art,
                            &transfer,
                            { { 0.9f, 0.3f, 0, 0.8f }, flags & 1, flags & 2, flags & 4 } };

  params.quantizer = &quantizer;
  if (SF_RENDER_IS_EFFECT (params.render))
    {
      SF_TRY (sf_plane_init (&art, field->width, field->height,
                             encoding.channels * sf_sample_size (sample)));
      for (size_t i = 0; i < sf_plane_area (&art) * encoding.channels; i++)
        sf_store_sample (art.pixels, i, sample, (float) sf_random_between (seed, 0, 100) / 100);
      sf_transfer_init (&transfer, &encoding);
      params.ground = &ground;
    }

  return sf_field_render (field, &params, picture, job);
}

static SfStatus
solve (SfInputSize size, int number, uint64_t seed, SfJob *job, SfOutcome *outcome)
{
  static const char *const SHAPES[] = { "figures", "noise", "dots", "empty", "full" };
  static const char *const SIDES[] = { "signed", "inside", "outside" };
  const Input input = choose_input (size, number, &seed);
  const SfSide side = size == SF_INPUT_TIMED ? TIMED[number].side : SF_SIDE_SIGNED;
  SfDistanceParams params = {
    .threshold = 0.5,
    .edges = input.edges,
    .side = side,
    .scale = side == SF_SIDE_SIGNED ? SF_SCALE_SPREAD : SF_SCALE_PIXELS,
    .downscale = 1,
    .is_drawn_once = size == SF_INPUT_TIMED || number % 5 == 1,
    .quantizer = &(SfQuantizer) { side == SF_SIDE_SIGNED ? SF_SAMPLE_U8 : SF_SAMPLE_FLOAT, 0 },
    .render = input.render,
    .spread = 16,
    .edge_value = 0.5,
    .effect_width = 4.5,
    .bevel_depth = 100
  };
  SF_AUTO_PLANE coverage = { 0 };
  SF_AUTO_PLANE field = { 0 };
  SF_AUTO_PLANE picture = { 0 };

  if (size != SF_INPUT_TIMED && number > 0)
    vary_params (&params, sf_max (input.width, input.height) < SF_MAX_SIDE, &seed);

  snprintf (outcome->label, sizeof outcome->label, "%dx%d %s, %s edges, %s", input.width,
            input.height, SHAPES[input.shape],
            input.edges == SF_EDGES_PIXEL ? "pixel" : "sub-pixel", SIDES[params.side]);
  SF_TRY (sf_shape_draw (&coverage, input.shape, input.width, input.height, &seed));

  const double start = sf_os_clock ();

  SF_TRY (size == SF_INPUT_TIMED ? sf_field_draw (&coverage, &params, &picture, job)
                                 : sf_field_compute (&field, &coverage, &params, job));
  outcome->seconds = sf_os_clock () - start;

  if (size != SF_INPUT_TIMED && params.render != SF_RENDER_NEAREST_COLOR)
    SF_TRY (render (&field, params, &picture, &seed, job));

  outcome->digest = sf_digest (field.pixels, sf_plane_bytes (&field))
                    + sf_digest (picture.pixels, sf_plane_bytes (&picture));

  return SF_OK;
}

const SfSuite sf_distance_suite = { "distance", SF_COUNT_OF (TIMED), solve };

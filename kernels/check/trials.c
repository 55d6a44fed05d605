#include "check/trials.h"

#include "check/shapes.h"
#include "core/rates.h"
#include "fill/fill.h"
#include "gvf/flow.h"
#include "matte/matte.h"
#include "msdf/msdf.h"
#include "resample/resample.h"
#include "retarget/retarget.h"

/* A dialog's draft, a picture for the web, and enough that no cache holds it. */
static const int SIDES[SF_RATE_SIZES] = { 320, 920, 2400 };

static const SfDistanceParams FIELD = {
  .threshold = 0.5,
  .downscale = 1,
  .spread = 16,
  .edge_value = 0.5,
  .quantizer = &(const SfQuantizer) { SF_SAMPLE_U8, 0 },
};

SfStatus
sf_specimen_draw (SfSpecimen *specimen, int size)
{
  const int side = SIDES[size];

  SF_TRY (sf_fur_ball_draw (&specimen->ball, side, side, 0.25f, 1));
  SF_TRY (sf_shape_draw (&specimen->figures, SF_SHAPE_FIGURES, side, side, &(uint64_t) { 1 }));
  SF_TRY (sf_plane_init (&specimen->trimap, side, side, 1));
  SF_TRY (sf_plane_init (&specimen->roles, side, side, 1));

  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      {
        const double across = (double) x / side;
        const double down = (double) y / side;
        const double from_middle = hypot (across - 0.5, down - 0.5);

        *(uint8_t *) sf_plane_pixel (&specimen->trimap, x, y) = from_middle < 0.29 ? 255
                                                                : from_middle < 0.38
                                                                  ? SF_TRIMAP_UNKNOWN
                                                                  : 0;
        *(uint8_t *) sf_plane_pixel (&specimen->roles, x, y) =
          hypot (across - 0.3, down - 0.4) < 0.15 ? SF_FILL_HOLE : SF_FILL_MATERIAL;
      }

  return SF_OK;
}

void
sf_specimen_clear (SfSpecimen *specimen)
{
  sf_fur_ball_clear (&specimen->ball);
  sf_plane_clear (&specimen->trimap);
  sf_plane_clear (&specimen->roles);
  sf_plane_clear (&specimen->figures);
}

/* Takes a quarter off the width. */
static SfStatus
try_plan (SfTaskKind kind, const SfSpecimen *specimen, SfJob *job)
{
  const SfPlane *guide = &specimen->ball.picture;
  const SfRetargetParams params = {
    .method = kind == SF_KIND_THUMBNAIL ? SF_METHOD_NATURAL : SF_METHOD_SEAMS,
    .search = kind == SF_KIND_EXACT_SEAMS ? SF_SEARCH_EXACT : SF_SEARCH_FAST,
    .energy = SF_ENERGY_FORWARD,
    .amount = 100,
    .protect_subject = kind == SF_KIND_THUMBNAIL,
  };
  SF_AUTO_PICTURE picture = { 0 };
  SF_AUTO_PLAN plan = NULL;

  SF_TRY (sf_plane_copy (&picture.guide, guide));
  SF_TRY (sf_plan_new (&plan, &picture, NULL, &params));

  return sf_plan_resize (plan,
                         &(SfTarget) { .width = guide->width * 3 / 4, .height = guide->height },
                         job);
}

static SfStatus
divide_evenly (SfPlane *spans, int source, int target)
{
  const double step = (double) source / target;

  SF_TRY (sf_plane_init (spans, target, 1, sizeof (SfSpan)));
  for (int i = 0; i < target; i++)
    ((SfSpan *) spans->pixels)[i] = (SfSpan) { i * step, fmin ((i + 1) * step, source) };

  return SF_OK;
}

/* Two pixels of 8 bits stand for one of 16. */
static SfStatus
try_resampling (SfTaskKind kind, const SfSpecimen *specimen, SfJob *job)
{
  const SfPlane *picture = &specimen->ball.picture;
  const SfSample sample = kind == SF_KIND_RESAMPLE_8 ? SF_SAMPLE_U8 : SF_SAMPLE_U16;
  const SfPlane source = { picture->pixels, picture->width / sf_sample_size (sample),
                           picture->height, 4 * sf_sample_size (sample) };
  SF_AUTO_PLANE across = { 0 };
  SF_AUTO_PLANE down = { 0 };
  SF_AUTO_PLANE target = { 0 };
  SfTransfer transfer;

  sf_transfer_init (&transfer, &(SfEncoding) { sample, 4, SF_GAMMA_SRGB, true, NULL });
  SF_TRY (divide_evenly (&across, source.width, source.width * 3 / 4));
  SF_TRY (divide_evenly (&down, source.height, source.height));

  return sf_resample ((SfPlane[]) { across, down }, &source, sf_plane_box (&source), &transfer,
                      &target, job);
}

static SfStatus
try_field (SfTaskKind kind, const SfSpecimen *specimen, SfJob *job)
{
  SfDistanceParams params = FIELD;
  SF_AUTO_PLANE picture = { 0 };

  params.edges = kind == SF_KIND_PIXEL_FIELD ? SF_EDGES_PIXEL : SF_EDGES_SUBPIXEL;

  return sf_field_draw (&specimen->figures, &params, &picture, job);
}

static SfStatus
try_drawing (SfTaskKind kind __attribute__ ((unused)), const SfSpecimen *specimen, SfJob *job)
{
  SfDistanceParams params = FIELD;
  SF_AUTO_PLANE field = { 0 };
  SF_AUTO_PLANE picture = { 0 };

  params.edges = SF_EDGES_PIXEL;
  SF_TRY (sf_field_compute (&field, &specimen->figures, &params,
                            &(SfJob) { .backend = SF_BACKEND_CPU, .threads = job->threads }));

  return sf_field_render (&field, &params, &picture, job);
}

static SfStatus
try_msdf (SfTaskKind kind __attribute__ ((unused)), const SfSpecimen *specimen, SfJob *job)
{
  SfDistanceParams params = FIELD;
  SF_AUTO_PLANE field = { 0 };

  params.downscale = 4;
  params.spread = 4;

  return sf_msdf_compute (&field, &specimen->figures, &params, job);
}

/* Chosen material is searched even where a smooth surface would do. */
static SfStatus
try_fill (SfTaskKind kind, const SfSpecimen *specimen, SfJob *job)
{
  const SfFillParams params = { .has_source = true, .is_draft = kind == SF_KIND_FILL_DRAFT };
  SF_AUTO_FILL fill = NULL;

  return sf_fill_solve (&fill, &specimen->ball.picture, &specimen->roles, &params, job);
}

/* Many small windows, as snapping makes them. They are the upper rows, cut up. */
static SfStatus
try_flow (SfTaskKind kind __attribute__ ((unused)), const SfSpecimen *specimen, SfJob *job)
{
  enum
  {
    SIDE = 40
  };
  const SfPlane *picture = &specimen->ball.picture;
  const int count = (int) sf_plane_area (picture) / (4 * SIDE * SIDE);
  SF_AUTO_PLANE flow = { 0 };

  return sf_flow_compute (&flow, NULL, picture->pixels,
                          &(SfFlowWindows) { SIDE, SIDE, .count = count }, job);
}

static SfStatus
try_matte (SfTaskKind kind, const SfSpecimen *specimen, SfJob *job)
{
  const SfFurBall *ball = &specimen->ball;
  SF_AUTO_PLANE result = { 0 };

  SF_TRY (sf_plane_copy (&result, kind == SF_KIND_MATTE ? &ball->selection : &ball->picture));

  return kind == SF_KIND_MATTE ? sf_matte_solve (&ball->picture, &specimen->trimap, &result, job)
                               : sf_matte_colors (&result, &ball->alpha, job);
}

static const struct
{
  const char *name;
  SfStatus (*run) (SfTaskKind kind, const SfSpecimen *specimen, SfJob *job);
} TRIALS[SF_KIND_COUNT] = {
  [SF_KIND_THUMBNAIL] = { "plan without seams", try_plan },
  [SF_KIND_FAST_SEAMS] = { "fast seams", try_plan },
  [SF_KIND_EXACT_SEAMS] = { "exact seams", try_plan },
  [SF_KIND_RESAMPLE_8] = { "resampling, 8 bits", try_resampling },
  [SF_KIND_RESAMPLE] = { "resampling, deeper", try_resampling },
  [SF_KIND_PIXEL_FIELD] = { "field, pixel edges", try_field },
  [SF_KIND_SUBPIXEL_FIELD] = { "field, sub-pixel edges", try_field },
  [SF_KIND_DRAWING] = { "drawing a field", try_drawing },
  [SF_KIND_MSDF] = { "multi-channel field", try_msdf },
  [SF_KIND_FILL] = { "fill", try_fill },
  [SF_KIND_FILL_DRAFT] = { "draft of a fill", try_fill },
  [SF_KIND_FLOW] = { "flow", try_flow },
  [SF_KIND_MATTE] = { "matte", try_matte },
  [SF_KIND_MATTE_COLORS] = { "colours of a cut-out", try_matte },
};

SfStatus
sf_trial_run (SfTaskKind kind, const SfSpecimen *specimen, SfJob *job)
{
  return TRIALS[kind].run (kind, specimen, job);
}

const char *
sf_trial_name (SfTaskKind kind)
{
  return TRIALS[kind].name;
}

/* Decides where an edge is soft, from a trial matte. There are two kinds of softness:
 *
 *   blur     one colour turns gently into a clearly different one, and the trial's edge stays near
 *            the outline. Short fur is like that too. A narrow band becomes unknown.
 *   strands  thin lines leave the outline, and the background further out has none. They become
 *            unknown as far as they go, and so do the gaps that the trial has found behind them.
 *
 * Every other edge is crisp, or too faint to judge, and stays as it is. The thresholds are on the
 * cautious side of those that fit composites with drawn fur, blur and crisp edges best.
 */
#include "contour/outline.h"
#include "core/vector.h"
#include "matte/matte.h"
#include "matte/spans.h"
#include "matte/survey.h"

/* Shares of the object's size: half the band of a blurred edge, and how far the trial's edge may be
 * from the outline there, on average. */
static const float NARROW = 0.012f;
static const float MOST_STRAY = 0.018f;

/* Below the first an edge is blurred. Above the second it is crisp. */
static const float BLURRED_STEEPNESS = 0.6f;
static const float CRISP_STEEPNESS = 0.7f;

/* In 8-bit steps. A strand also has to stand out by several times the background's mean ridge. */
static const float LEAST_CONTRAST = 14;
static const float LEAST_RIDGE = 3.5f;
static const float MOST_RIDGES = 3;
static const float RIDGE_RATIO = 5;

/* The shares of pixels that are on strands: in hair, and in the wider surroundings of its roots. */
static const float LEAST_DENSITY = 0.06f;
static const float LEAST_ROOTS = 0.006f;

/* The share of the surroundings that has to show the background. A narrow gap has less. */
static const float LEAST_GROUND = 0.04f;

/* What is summed in each cell, and then averaged over its surroundings. */
typedef enum
{
  LENGTH,    /* of the outline */
  STRAY,     /* the trial's difference from the selection */
  CONTRAST,  /* across the outline */
  STEEPNESS, /* the share of that which two pixels make */
  GAPS,      /* pixels inside that the trial finds open */
  GROUND,    /* pixels well outside */
  RIDGES,    /* their ridges */
  FIRST_ROUND_COUNT,

  STRANDS = FIRST_ROUND_COUNT, /* pixels that are on one */
  ROOTS,                       /* those of them in the narrow band */
  SECOND_ROUND_COUNT,

  BLURRED = SECOND_ROUND_COUNT, /* pixels of the outline that are judged so */
  HAIRY,                        /* pixels that are judged to be in hair */
  BEHIND_HAIR,                  /* the same, spread further */
  MEASURE_COUNT,
} Measure;

/* Shares of the object's size, over which each is averaged. */
static const float RADII[MEASURE_COUNT] = {
  [LENGTH] = 0.045f, [STRAY] = 0.045f,   [STEEPNESS] = 0.045f, [CONTRAST] = 0.045f,
  [GAPS] = 0.02f,    [GROUND] = 0.2f,    [RIDGES] = 0.2f,      [STRANDS] = 0.02f,
  [ROOTS] = 0.1f,    [BLURRED] = 0.045f, [HAIRY] = 0.02f,      [BEHIND_HAIR] = 0.045f,
};

typedef struct
{
  SfSurvey survey;
  float narrow; /* pixels */
  SfPlane cells[MEASURE_COUNT];
} Judge;

typedef void Visit (Judge *judge, int x, int y, float depth);

static void
clear_judge (Judge *judge)
{
  sf_survey_clear (&judge->survey);
  for (int i = 0; i < MEASURE_COUNT; i++)
    sf_plane_clear (&judge->cells[i]);
}

static float *
cell (const Judge *judge, Measure measure, int x, int y)
{
  return sf_survey_cell (&judge->cells[measure], x, y);
}

static float
ratio (const Judge *judge, Measure dividend, Measure divisor, int x, int y)
{
  return *cell (judge, dividend, x, y) / (*cell (judge, divisor, x, y) + 1e-6f);
}

static const void *
pixel_near (const SfPlane *plane, int x, int y)
{
  return sf_plane_pixel (plane, sf_clamp (x, 0, plane->width - 1),
                         sf_clamp (y, 0, plane->height - 1));
}

static float
depth_at (const SfSurvey *survey, int x, int y)
{
  return *(const float *) pixel_near (&survey->depth, x, y);
}

static float
alpha_at (const SfSurvey *survey, int x, int y)
{
  return *(const uint16_t *) pixel_near (&survey->alpha, x, y) * (1.0f / UINT16_MAX);
}

static uint32_t
color_at (const SfSurvey *survey, int x, int y)
{
  return *(const uint32_t *) pixel_near (&survey->picture, x, y);
}

static bool
is_in_band (const SfSurvey *survey, int x, int y)
{
  return sf_trimap_is_unknown (*(const uint8_t *) sf_plane_pixel (&survey->band, x, y));
}

/* The direction of the outline, near a pixel. */
static SfVector
tangent_at (const SfSurvey *survey, int x, int y)
{
  const float along_x = depth_at (survey, x, y + 3) - depth_at (survey, x, y - 3);
  const float along_y = depth_at (survey, x - 3, y) - depth_at (survey, x + 3, y);
  const float length = sqrtf (along_x * along_x + along_y * along_y) + 1e-3f;

  return (SfVector) { along_x / length, along_y / length };
}

/* A short offset, to the nearest pixel. */
static int
rounded (float offset)
{
  return (int) (offset + 64.5f) - 64;
}

/* How much a pixel outside differs from both its neighbours along the outline. A
 * contact shadow or a bevel runs with the outline, and so makes no ridge. */
static float
ridge_at (const SfSurvey *survey, int x, int y)
{
  const SfVector tangent = tangent_at (survey, x, y);
  const int dx = rounded (3 * tangent.x);
  const int dy = rounded (3 * tangent.y);
  const uint32_t own = color_at (survey, x, y);
  const uint32_t before = color_at (survey, x - dx, y - dy);
  const uint32_t after = color_at (survey, x + dx, y + dy);

  if (depth_at (survey, x + dx, y + dy) > -1 || depth_at (survey, x - dx, y - dy) > -1)
    return 0;

  /* This is how far each channel lies outside the range of the two, on average. */
  return (float) (sf_pixel_difference (own, before) + sf_pixel_difference (own, after)
                  - sf_pixel_difference (before, after))
         / 6;
}

/* The mean colour of a short line beside the outline. That keeps a clean edge, and evens out fur.
 */
static uint32_t
color_beside (const SfSurvey *survey, int x, int y, SfVector tangent, float offset)
{
  int sums[3] = { 0 };

  for (int along = -4; along <= 4; along += 2)
    {
      const uint32_t color =
        color_at (survey, x + rounded ((float) along * tangent.x - offset * tangent.y),
                  y + rounded ((float) along * tangent.y + offset * tangent.x));

      for (int c = 0; c < 3; c++)
        sums[c] += sf_channel (color, c);
    }

  return (uint32_t) (sums[0] / 5 | sums[1] / 5 << 8 | sums[2] / 5 << 16);
}

/* Looks at the profile of colours across the outline. */
static void
measure_edge (Judge *judge, int x, int y)
{
  const SfVector tangent = tangent_at (&judge->survey, x, y);
  uint32_t colors[7];
  uint32_t step = 0;

  for (int i = 0; i < 7; i++)
    colors[i] = color_beside (&judge->survey, x, y, tangent, (float) (i - 3));
  for (int i = 2; i < 7; i++)
    step = sf_max (step, sf_pixel_difference (colors[i], colors[i - 2]));

  const float contrast = sf_pixel_difference (color_beside (&judge->survey, x, y, tangent, -6),
                                              color_beside (&judge->survey, x, y, tangent, 6));

  *cell (judge, LENGTH, x, y) += 0.5f;
  *cell (judge, STEEPNESS, x, y) += 0.5f * sf_min_float ((float) step / (contrast + 1), 1);
  *cell (judge, CONTRAST, x, y) += 0.5f * contrast / 3;
}

static void
measure_trial (Judge *judge, int x, int y, float depth)
{
  const SfSurvey *survey = &judge->survey;
  const float alpha = alpha_at (survey, x, y);

  *cell (judge, STRAY, x, y) += depth > 0 ? 1 - alpha : alpha;
  *cell (judge, GAPS, x, y) += depth > 0 && alpha < 0.9f;
  if (fabsf (depth) < 1)
    measure_edge (judge, x, y);

  if (-depth > SF_SURVEY_OUTER * survey->size)
    {
      *cell (judge, GROUND, x, y) += 1;
      *cell (judge, RIDGES, x, y) += ridge_at (survey, x, y);
    }
}

/* Beside a crisp edge, only a line that stands out boldly can be a hair's root. */
static void
find_strands (Judge *judge, int x, int y, float depth)
{
  const float ridges = ratio (judge, RIDGES, GROUND, x, y);

  if (depth > -1.5f || ridges > MOST_RIDGES || *cell (judge, GROUND, x, y) < LEAST_GROUND
      || !is_in_band (&judge->survey, x, y))
    return;

  const float strength = ridge_at (&judge->survey, x, y) / (LEAST_RIDGE + RIDGE_RATIO * ridges);
  const bool is_crisp = ratio (judge, STEEPNESS, LENGTH, x, y) > CRISP_STEEPNESS;

  *cell (judge, STRANDS, x, y) += strength > 1;
  *cell (judge, ROOTS, x, y) += strength > (is_crisp ? 3 : 1) && -depth < 2 * judge->narrow
                                && ratio (judge, CONTRAST, LENGTH, x, y) > LEAST_CONTRAST;
}

static void
classify (Judge *judge, int x, int y, float depth)
{
  const float ridges = ratio (judge, RIDGES, GROUND, x, y);

  if (fabsf (depth) < 1 && ratio (judge, STEEPNESS, LENGTH, x, y) < BLURRED_STEEPNESS
      && ratio (judge, CONTRAST, LENGTH, x, y) > LEAST_CONTRAST + RIDGE_RATIO * ridges
      && ratio (judge, STRAY, LENGTH, x, y) < MOST_STRAY * judge->survey.size)
    *cell (judge, BLURRED, x, y) += 0.5f;

  if (*cell (judge, STRANDS, x, y) > LEAST_DENSITY && *cell (judge, ROOTS, x, y) > LEAST_ROOTS)
    {
      *cell (judge, HAIRY, x, y) += 1;
      *cell (judge, BEHIND_HAIR, x, y) += 1;
    }
}

/* Visits the pixels near the outline, and then averages the measures from `first` up to `end`. */
static SfStatus
run_round (Judge *judge, Visit *visit, Measure first, Measure end, const SfJob *job)
{
  const SfSurvey *survey = &judge->survey;

  for (Measure measure = first; measure < end; measure++)
    SF_TRY (sf_survey_cells_init (&judge->cells[measure], survey));

  /* A thread takes whole rows of cells, so the sums have one order. */
#pragma omp parallel for num_threads(sf_job_threads(job)) schedule(static, SF_SURVEY_CELL)
  for (int y = 0; y < survey->depth.height; y++)
    for (int x = 0; x < survey->depth.width; x++)
      {
        const float depth = *(const float *) sf_plane_pixel (&survey->depth, x, y);

        if (depth < SF_SURVEY_INNER * survey->size && -depth < SF_SURVEY_MARGIN * survey->size)
          visit (judge, x, y, depth);
      }

  for (Measure measure = first; measure < end; measure++)
    SF_TRY (sf_survey_cells_spread (&judge->cells[measure], RADII[measure] * survey->size,
                                    SF_SPREAD_MEAN, job));

  return SF_OK;
}

static bool
is_in_hair (const Judge *judge, int x, int y)
{
  const float depth = depth_at (&judge->survey, x, y);
  const bool is_gap = depth > 0 && *cell (judge, GAPS, x, y) > 0.02f;

  return *cell (judge, HAIRY, x, y) > 0.1f
         || (*cell (judge, BEHIND_HAIR, x, y) > 0.03f && (fabsf (depth) < judge->narrow || is_gap));
}

/* The band tapers off where the edge turns crisp. */
static bool
is_in_blur (const Judge *judge, int x, int y)
{
  return fabsf (depth_at (&judge->survey, x, y))
         < judge->narrow * sf_ramp_float (ratio (judge, BLURRED, LENGTH, x, y), 0.3f, 0.7f);
}

/* Makes the picture's pixels under one of the survey's unknown. */
static void
open_pixels (const SfSurvey *survey, int x, int y, int leaning, SfPlane *trimap)
{
  const SfBox box = survey->box;
  const int side = survey->reduction;

  for (int row = y * side; row < sf_min ((y + 1) * side, box.height); row++)
    for (int column = x * side; column < sf_min ((x + 1) * side, box.width); column++)
      {
        uint8_t *value = sf_plane_pixel (trimap, box.left + column, box.top + row);

        *value = sf_trimap_leaning (*value >= SF_TRIMAP_UNKNOWN, leaning);
      }
}

SfStatus
sf_trimap_find (SfPlane *trimap, const SfPlane *picture, const SfPlane *selection, SfJob *job)
{
  __attribute__ ((cleanup (clear_judge))) Judge judge = { 0 };
  const SfSurvey *survey = &judge.survey;

  SF_TRY (sf_survey_make (&judge.survey, picture, selection, job));
  if (!survey->band.pixels)
    return SF_OK;

  judge.narrow = sf_max_float (NARROW * survey->size, 3);
  SF_TRY (run_round (&judge, measure_trial, 0, FIRST_ROUND_COUNT, job));
  SF_TRY (run_round (&judge, find_strands, FIRST_ROUND_COUNT, SECOND_ROUND_COUNT, job));
  SF_TRY (run_round (&judge, classify, SECOND_ROUND_COUNT, MEASURE_COUNT, job));

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < survey->band.height; y++)
    for (int x = 0; x < survey->band.width; x++)
      if (is_in_band (survey, x, y) && is_in_hair (&judge, x, y))
        open_pixels (survey, x, y, SF_HAIR_LEANING, trimap);
      else if (is_in_band (survey, x, y) && is_in_blur (&judge, x, y))
        open_pixels (survey, x, y, SF_LEANING, trimap);

  return SF_OK;
}

#include "matte/survey.h"

#include "contour/outline.h"
#include "core/box.h"
#include "core/progress.h"
#include "distance/distance.h"

/* The picture is reduced until the object is about this large, and its surroundings no larger than
 * that, so an edge is judged alike at every resolution. */
static const double MOST_SIZE = 900;
static const double MOST_AREA = 3e6;

/* Hair is no shorter than some pixels, so a smaller object counts as this large. */
static const double LEAST_SIZE = 160;

/* The share of a hole's or a limb's depth that may be unknown. Its core has to give the colour. */
static const float FREE_SHARE = 0.65f;

SfStatus
sf_survey_cells_init (SfPlane *cells, const SfSurvey *survey)
{
  return sf_plane_init_zeroed (cells, sf_divide_up (survey->picture.width, SF_SURVEY_CELL),
                               sf_divide_up (survey->picture.height, SF_SURVEY_CELL),
                               sizeof (float));
}

/* Spreads along the columns, and leaves the result transposed. */
static SfStatus
spread_columns (SfPlane *cells, int radius, SfSpread spread, const SfJob *job)
{
  SF_AUTO_PLANE spread_cells = { 0 };

  SF_TRY (sf_plane_init_zeroed (&spread_cells, cells->width, cells->height, sizeof (float)));

  for (int y = 0; y < cells->height; y++)
    for (int row = sf_max (y - radius, 0); row <= sf_min (y + radius, cells->height - 1); row++)
      {
        const float *from = sf_plane_row (cells, row);
        float *to = sf_plane_row (&spread_cells, y);
        const float weight = (float) (radius + 1 - sf_abs (row - y))
                             / (sf_square (radius + 1) * SF_SURVEY_CELL);

        SF_VECTORIZE
        for (int x = 0; x < cells->width; x++)
          to[x] = spread == SF_SPREAD_MOST ? sf_max_float (to[x], from[x])
                                           : to[x] + weight * from[x];
      }

  sf_plane_transpose (&spread_cells, cells->pixels, job);
  SF_SWAP (cells->width, cells->height);

  return SF_OK;
}

SfStatus
sf_survey_cells_spread (SfPlane *cells, float radius, SfSpread spread, const SfJob *job)
{
  const int cell_radius = sf_max ((int) (radius / SF_SURVEY_CELL + 0.5f), 1);

  SF_TRY (spread_columns (cells, cell_radius, spread, job));

  return spread_columns (cells, cell_radius, spread, job);
}

static double
selected_area (const SfPlane *selection, SfBox box)
{
  double area = 0;

  for (int y = box.top; y < box.top + box.height; y++)
    {
      const uint16_t *row = sf_plane_pixel (selection, box.left, y);
      int count = 0;

      for (int x = 0; x < box.width; x++)
        count += sf_is_covered (row[x]);
      area += count;
    }

  return area;
}

int
sf_trimap_margin (SfBox bounds)
{
  return (int) (SF_SURVEY_MARGIN * fmax (sqrt ((double) bounds.width * bounds.height), LEAST_SIZE))
         + 4;
}

static void
place (SfSurvey *survey, const SfPlane *selection, SfBox bounds)
{
  const double size = fmax (sqrt (selected_area (selection, bounds)), LEAST_SIZE);
  const SfBox box =
    sf_box_grow (bounds, (int) (SF_SURVEY_MARGIN * size) + 4, sf_plane_box (selection));

  survey->box = box;
  survey->reduction =
    1 + (int) fmax (size / MOST_SIZE, sqrt ((double) box.width * box.height / MOST_AREA));
  survey->size = (float) size / (float) survey->reduction;
}

/* The mean of the pixels that one of the survey's covers. */
static void
reduce_pixel (SfSurvey *survey, const SfPlane *picture, const SfPlane *selection, int x, int y)
{
  const SfBox box = survey->box;
  const int side = survey->reduction;
  const int width = sf_min (side, box.width - x * side);
  const int height = sf_min (side, box.height - y * side);
  const float share = 1 / (float) (width * height);
  uint32_t sums[4] = { 0 };
  uint64_t coverage = 0;

  for (int row = box.top + y * side; row < box.top + y * side + height; row++)
    {
      const uint8_t *bytes = sf_plane_pixel (picture, box.left + x * side, row);
      const uint16_t *selected = sf_plane_pixel (selection, box.left + x * side, row);

      for (int column = 0; column < width; column++)
        {
          for (int c = 0; c < 4; c++)
            sums[c] += bytes[4 * column + c];
          coverage += selected[column];
        }
    }

  for (int c = 0; c < 4; c++)
    ((uint8_t *) sf_plane_pixel (&survey->picture, x, y))[c] = (uint8_t) (sums[c] * share + 0.5f);
  *(uint16_t *) sf_plane_pixel (&survey->alpha, x, y) = (uint16_t) (coverage * share + 0.25f);
}

static SfStatus
reduce (SfSurvey *survey, const SfPlane *picture, const SfPlane *selection, const SfJob *job)
{
  const int width = sf_divide_up (survey->box.width, survey->reduction);
  const int height = sf_divide_up (survey->box.height, survey->reduction);

  SF_TRY (sf_plane_init (&survey->picture, width, height, sizeof (uint32_t)));
  SF_TRY (sf_plane_init (&survey->alpha, width, height, sizeof (uint16_t)));

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      reduce_pixel (survey, picture, selection, x, y);

  return SF_OK;
}

/* Marks as unknown what is within `reach` on one side, where `sign` times the depth is positive. */
static SfStatus
open_side (SfSurvey *survey, float sign, float reach, const SfJob *job)
{
  SF_AUTO_PLANE deepest = { 0 };

  SF_TRY (sf_survey_cells_init (&deepest, survey));
  for (int y = 0; y < survey->depth.height; y++)
    for (int x = 0; x < survey->depth.width; x++)
      *sf_survey_cell (&deepest, x, y) =
        sf_max_float (*sf_survey_cell (&deepest, x, y),
                      sign * *(float *) sf_plane_pixel (&survey->depth, x, y));
  SF_TRY (sf_survey_cells_spread (&deepest, reach, SF_SPREAD_MOST, job));

  for (int y = 0; y < survey->depth.height; y++)
    for (int x = 0; x < survey->depth.width; x++)
      {
        const float depth = sign * *(float *) sf_plane_pixel (&survey->depth, x, y);
        const bool is_near = depth
                             < sf_min_float (reach, FREE_SHARE * *sf_survey_cell (&deepest, x, y));

        if (depth >= 0)
          *(uint8_t *) sf_plane_pixel (&survey->band, x, y) =
            is_near    ? sf_trimap_leaning (sign > 0, SF_LEANING)
            : sign > 0 ? 255
                       : 0;
      }

  return SF_OK;
}

SfStatus
sf_survey_make (SfSurvey *survey, const SfPlane *picture, const SfPlane *selection, SfJob *job)
{
  const SfDistanceParams params = { .threshold = 0.5, .edges = SF_EDGES_PIXEL, .downscale = 1 };
  const SfBox bounds = sf_coverage_bounds (selection);
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  if (bounds.width == 0)
    return SF_OK;

  place (survey, selection, bounds);
  SF_TRY (reduce (survey, picture, selection, job));
  SF_TRY (
    sf_field_compute (&survey->depth, &survey->alpha, &params, sf_progress_until (&progress, 0.1)));
  SF_TRY (sf_plane_init (&survey->band, survey->depth.width, survey->depth.height, 1));
  SF_TRY (open_side (survey, -1, SF_SURVEY_OUTER * survey->size, job));
  SF_TRY (open_side (survey, 1, SF_SURVEY_INNER * survey->size, job));

  return sf_matte_solve (&survey->picture, &survey->band, &survey->alpha,
                         sf_progress_until (&progress, 1));
}

void
sf_survey_clear (SfSurvey *survey)
{
  sf_plane_clear (&survey->picture);
  sf_plane_clear (&survey->depth);
  sf_plane_clear (&survey->band);
  sf_plane_clear (&survey->alpha);
}

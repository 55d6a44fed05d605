/* Finds each column's compliance: how readily it changes its width. The model is a row of springs.
 * A column's own spring is stiff where it holds salient things or detail. Smoothness weights couple
 * it to its neighbours; along a slanted line they are so large that its columns scale alike, which
 * keeps it straight.
 *
 * The constants were chosen on 48 photographs of ECSSD; `make bench-quality` measures their effect.
 */
#include "scene/straightness.h"
#include "warp/warp.h"

typedef struct
{
  const SfThumbnail *thumbnail;
  SfAxis axis;
  int count;  /* of columns */
  int length; /* of each */
  double stiffness[SF_THUMBNAIL_MAX_SIDE];
  double risk[SF_THUMBNAIL_MAX_SIDE];       /* from 0 to 1: how likely squeezing it is to show */
  double smoothness[SF_THUMBNAIL_MAX_SIDE]; /* the weight between it and the column before */
} Springs;

/* From 0 to 1, as a value crosses the span. */
typedef struct
{
  double from;
  double span;
} Ramp;

/* How a measure of a column becomes a risk. */
typedef struct
{
  Ramp ramp;
  double weight;
} Risk;

/* For a line's highest saliency, by where it lies from the subject's fullest line. The top of a
 * subject is often a head, and unlike the rest. Nothing looks worse when squashed. */
static const Risk ABOVE = { { 0.28, 0.2 }, 1 };
static const Risk BELOW = { { 0.4, 0.35 }, 1 };
static const Risk BESIDE = { { 0.6, 0.4 }, 0.2 };

/* The other risks: detail above the picture's mean, and a saliency that is nowhere decided. */
static const Risk BUSY = { { 1.5, 0.5 }, 0.8 };
static const Risk AMBIGUOUS = { { 0.52, 0.18 }, 0.9 };

/* The share of its slack that a column loses at full risk. */
static const double RISK_AVERSION = 0.9;

/* Ordinary detail has a stiffness of 1, which is the sum of the first two. */
static const double PLAIN_STIFFNESS = 0.3;
static const double DETAIL_STIFFNESS = 0.7;
static const double SUBJECT_STIFFNESS = 2000;
static const double ACCESSORY_STIFFNESS = 100;
static const double PROTECTED_STIFFNESS = 1e4;

/* A slope of this many levels for each cell is no detail. */
static const double NOISE = 0.5;

/* A column is wholly the subject's with this share of what the fullest one holds. */
static const double ENOUGH_SUBJECT = 0.64;
static const double LEAST_FULLEST = 0.01;

/* The levels of probability over which a cell becomes a figure's, and the share of a column from
 * which that is one in full. Chosen on photographs of COCO. */
static const Ramp FIGURE_LEVELS = { 64, 96 };
static const double FIGURE_SHARE = 0.08;

/* The share of the side over which the scale changes, and what each point of rigidity adds. */
static const double LEAST_SMOOTHING = 0.1;
static const double SMOOTHING_FOR_RIGIDITY = 0.01;

static double
climb (Ramp ramp, double value)
{
  return sf_ramp (value - ramp.from, 0, ramp.span);
}

static double
risk_of (Risk risk, double value)
{
  return risk.weight * climb (risk.ramp, value);
}

static size_t
cell_index (const Springs *springs, int column, int row)
{
  return sf_thumbnail_index (springs->thumbnail, springs->axis, column, row);
}

/* Squeezing changes only the gradient along the axis, so the other part counts only on request. */
static void
add_detail (Springs *springs, bool counts_all_detail)
{
  const SfThumbnail *thumbnail = springs->thumbnail;
  const SfPlane *along = springs->axis == SF_AXIS_WIDTH ? &thumbnail->xx : &thumbnail->yy;
  const SfPlane *across = springs->axis == SF_AXIS_WIDTH ? &thumbnail->yy : &thumbnail->xx;
  const float across_weight = counts_all_detail;
  double mean = NOISE;

  for (int column = 0; column < springs->count; column++)
    {
      float sum = 0;

      for (int row = 0; row < springs->length; row++)
        {
          const size_t index = cell_index (springs, column, row);

          sum += sqrtf (sf_thumbnail_value (along, index)
                        + across_weight * sf_thumbnail_value (across, index));
        }

      springs->stiffness[column] = sum / (float) springs->length;
      mean += springs->stiffness[column] / springs->count;
    }

  for (int column = 0; column < springs->count; column++)
    {
      const double detail = springs->stiffness[column] / mean;

      springs->stiffness[column] = PLAIN_STIFFNESS + DETAIL_STIFFNESS * detail * detail;
      springs->risk[column] = risk_of (BUSY, detail);
    }
}

/* From 0, if every cell is either subject or not, to 1, if all are half-way. */
static double
ambiguity_of (const SfPlane *saliency)
{
  const uint8_t *probabilities = saliency->pixels;
  int64_t sum = 0;

  for (size_t i = 0; i < sf_plane_area (saliency); i++)
    sum += (int64_t) probabilities[i] * (255 - probabilities[i]);

  return 4.0 * (double) sum / (255.0 * 255 * (double) sf_plane_area (saliency));
}

/* A head or a tail fills little of its columns, yet is as much the subject as the body. So a
 * column's certainty passes to its neighbours, for as long as they have any of the subject. */
static void
spread_certainty (double *certainties, const double *peaks, int count)
{
  for (int i = 1; i < count; i++)
    certainties[i] = fmax (certainties[i], fmin (certainties[i - 1], peaks[i]));
  for (int i = count - 2; i >= 0; i--)
    certainties[i] = fmax (certainties[i], fmin (certainties[i + 1], peaks[i]));
}

/* Columns with enough of the subject are all equally stiff, so that it is scaled evenly when it
 * must be scaled at all. */
static void
add_saliency (Springs *springs)
{
  const uint8_t *saliency = springs->thumbnail->saliency.pixels;
  double certainties[SF_THUMBNAIL_MAX_SIDE] = { 0 };
  double peaks[SF_THUMBNAIL_MAX_SIDE];
  int fullest = 0;

  for (int column = 0; column < springs->count; column++)
    {
      int sum = 0;
      int peak = 0;

      for (int row = 0; row < springs->length; row++)
        {
          const int probability = saliency[cell_index (springs, column, row)];

          sum += probability * probability;
          peak = sf_max (peak, probability);
        }

      certainties[column] = sum / (255.0 * 255 * springs->length);
      peaks[column] = peak / 255.0;
      fullest = certainties[column] > certainties[fullest] ? column : fullest;
    }

  const double ambiguity = risk_of (AMBIGUOUS, ambiguity_of (&springs->thumbnail->saliency));
  const double enough = ENOUGH_SUBJECT * fmax (certainties[fullest], LEAST_FULLEST);

  for (int column = 0; column < springs->count; column++)
    {
      const Risk *kind = springs->axis == SF_AXIS_WIDTH ? &BESIDE
                         : column < fullest             ? &ABOVE
                                                        : &BELOW;

      certainties[column] = fmin (certainties[column] / enough, 1);
      peaks[column] = climb (kind->ramp, peaks[column]);
      springs->risk[column] =
        fmax (springs->risk[column], fmax (ambiguity, kind->weight * peaks[column]));
    }

  spread_certainty (certainties, peaks, springs->count);

  for (int column = 0; column < springs->count; column++)
    springs->stiffness[column] = pow (springs->stiffness[column], 1 - certainties[column])
                                 * pow (SUBJECT_STIFFNESS, certainties[column]);
}

/* However small a figure is, its columns are as stiff as any. The rest of the subject, such as a
 * tripod or an umbrella, is then squeezed before it is. */
static void
add_figures (Springs *springs)
{
  const uint8_t *figure = springs->thumbnail->figure.pixels;
  double certainties[SF_THUMBNAIL_MAX_SIDE];
  double surest = 0;

  for (int column = 0; column < springs->count; column++)
    {
      double share = 0;

      for (int row = 0; row < springs->length; row++)
        share += climb (FIGURE_LEVELS, figure[cell_index (springs, column, row)]) / springs->length;

      certainties[column] = sf_ramp (share, 0, FIGURE_SHARE);
      surest = fmax (surest, certainties[column]);
    }

  const double ceiling = SUBJECT_STIFFNESS * pow (ACCESSORY_STIFFNESS / SUBJECT_STIFFNESS, surest);

  for (int column = 0; column < springs->count; column++)
    springs->stiffness[column] = fmax (fmin (springs->stiffness[column], ceiling),
                                       pow (SUBJECT_STIFFNESS, certainties[column]));
}

/* Turns the load on each column into its displacement, in place. The elimination adds springs in
 * series, so it subtracts nothing and stays accurate under the largest smoothness weights. */
static void
solve_tridiagonal (const Springs *springs, double *values)
{
  /* A column's stiffness, with that of all before it. */
  double pivots[SF_THUMBNAIL_MAX_SIDE] = { 0 };
  int last = 0;

  pivots[0] = springs->stiffness[0];

  for (int i = 1; i < springs->count; last = i++)
    {
      const double passed = springs->smoothness[i] / (springs->smoothness[i] + pivots[i - 1]);

      pivots[i] = springs->stiffness[i] + passed * pivots[i - 1];
      values[i] += passed * values[i - 1];
    }

  values[last] /= pivots[last];

  for (int i = last; i > 0; i--)
    values[i - 1] = (values[i - 1] + springs->smoothness[i] * values[i])
                    / (pivots[i - 1] + springs->smoothness[i]);
}

void
sf_columns_find (SfColumns *columns, const SfThumbnail *thumbnail, SfAxis axis,
                 const SfComplianceParams *params)
{
  Springs springs = { .thumbnail = thumbnail,
                      .axis = axis,
                      .count = sf_plane_side (&thumbnail->colors, axis),
                      .length = sf_plane_side (&thumbnail->colors, sf_other_axis (axis)) };
  const double smoothing = springs.count
                           * (LEAST_SMOOTHING + SMOOTHING_FOR_RIGIDITY * params->rigidity);

  add_detail (&springs, params->counts_all_detail);
  if (thumbnail->saliency.pixels)
    add_saliency (&springs);
  if (thumbnail->figure.pixels)
    add_figures (&springs);
  sf_straightness_find (springs.smoothness, thumbnail, axis);

  columns->count = springs.count;
  for (int column = 0; column < springs.count; column++)
    {
      int marks = 0;

      for (int row = 0; row < springs.length; row++)
        marks |= sf_thumbnail_marks (thumbnail, cell_index (&springs, column, row));

      columns->is_protected[column] = marks & SF_MARK_PROTECT;
      if (columns->is_protected[column])
        springs.stiffness[column] = PROTECTED_STIFFNESS;

      springs.smoothness[column] = fmax (springs.smoothness[column], smoothing * smoothing);
      columns->compliance[column] = 1;
      columns->slack[column] = springs.stiffness[column]
                               * (1 - RISK_AVERSION * springs.risk[column]);
    }

  solve_tridiagonal (&springs, columns->compliance);
  solve_tridiagonal (&springs, columns->slack);
}

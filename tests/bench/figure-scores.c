#include "figure-scores.h"

#include "bench.h"

typedef struct
{
  double area;   /* in the source */
  double there;  /* how much of that is in the result */
  double pixels; /* of the result */
  double skew;   /* summed over `there` */
} Figure;

typedef struct
{
  double source_area;
  double skew; /* the logarithm of the larger scale over the smaller */
} Distortion;

SfPlane
make_ramp (int width, int height)
{
  SfPlane ramp;

  require (sf_plane_init (&ramp, width, height, sizeof (Place)));
  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      *(Place *) sf_plane_pixel (&ramp, x, y) = (Place) { (float) x + 0.5f, (float) y + 0.5f, 0 };

  return ramp;
}

static bool
is_added (const Place *place)
{
  return place->x == 0 && place->y == 0;
}

static bool
is_real (const SfPlane *ramp, int x, int y)
{
  return x >= 0 && y >= 0 && x < ramp->width && y < ramp->height
         && !is_added (sf_plane_pixel (ramp, x, y));
}

/* By central differences, or one-sided ones where the photograph ends. */
static Place
slope_at (const SfPlane *ramp, int x, int y, int step_x, int step_y)
{
  const int back = is_real (ramp, x - step_x, y - step_y);
  const int ahead = is_real (ramp, x + step_x, y + step_y);
  const int from[2] = { x - back * step_x, y - back * step_y };
  const int to[2] = { x + ahead * step_x, y + ahead * step_y };
  const Place *a = sf_plane_pixel (ramp, from[0], from[1]);
  const Place *b = sf_plane_pixel (ramp, to[0], to[1]);
  const float distance = (float) (to[0] - from[0] + to[1] - from[1]);

  return (Place) { (b->x - a->x) / distance, (b->y - a->y) / distance, 0 };
}

/* From the singular values of the Jacobian. */
static Distortion
distortion_at (const SfPlane *ramp, int x, int y)
{
  const Place across = slope_at (ramp, x, y, 1, 0);
  const Place down = slope_at (ramp, x, y, 0, 1);
  const double rotation = hypotf (across.x + down.y, across.y - down.x);
  const double reflection = hypotf (across.x - down.y, across.y + down.x);
  const double ratio = (rotation + reflection) / (fabs (rotation - reflection) + 1e-9);

  return (Distortion) { fabsf (across.x * down.y - down.x * across.y), log (CLAMP (ratio, 1, 20)) };
}

static void
judge_figures (Scores *scores, const Figure *figures, double photo_area)
{
  double total = 0;

  for (const Figure *figure = figures + 1; figure < figures + 253; figure++)
    if (figure->area >= 0.01 * photo_area)
      {
        const bool is_deformed = figure->there >= figure->area / 4
                                 && figure->skew / figure->there > log (1.15);

        if (is_deformed)
          scores->deformed = 1;
        else if (figure->there >= 0.9 * figure->area && figure->pixels >= figure->area / 4)
          scores->intact += figure->area;

        total += figure->area;
      }

  scores->intact /= total;
}

Scores
score_figures (const SfPlane *labels, const SfPlane *ramp)
{
  const double photo_area = (double) sf_plane_area (labels);
  Figure figures[256] = { 0 };
  Scores scores = { 0 };
  double skew = 0;
  double real = 0;

  for (size_t i = 0; i < sf_plane_area (labels); i++)
    figures[((const uint8_t *) labels->pixels)[i * labels->pixel_size]].area++;

  for (int y = 0; y < ramp->height; y++)
    for (int x = 0; x < ramp->width; x++)
      {
        const Place *place = sf_plane_pixel (ramp, x, y);

        if (is_added (place))
          continue;

        const Distortion distortion = distortion_at (ramp, x, y);
        const uint8_t *label = sf_plane_pixel (labels,
                                               sf_clamp ((int) place->x, 0, labels->width - 1),
                                               sf_clamp ((int) place->y, 0, labels->height - 1));

        figures[*label].there += distortion.source_area;
        figures[*label].skew += distortion.source_area * distortion.skew;
        figures[*label].pixels++;
        scores.shown += distortion.source_area / photo_area;
        skew += distortion.skew;
        real++;
      }

  scores.strain = exp (skew / real);
  judge_figures (&scores, figures, photo_area);

  return scores;
}

/* Holds what a shader draws from a multi-channel field to shapes that are given by formulas. */
#include "msdf/msdf.h"
#include "tests.h"

enum
{
  SIDE = 21, /* texels, of every field; bins do not divide it */
  SUBSAMPLES = 4,
  ZOOM = 7,
  RING_RADIUS = 5,
};

typedef enum
{
  POLYGON, /* regular, with `size` from its centre to a side */
  DISC,
  STROKE,  /* without end, and `size` thick */
  CROSS,   /* of two such strokes */
  RING,    /* as thick, with a radius of RING_RADIUS */
  STRIPES, /* which run once across a tile while they run twice down it */
} Figure;

typedef struct
{
  const char *name;
  double tolerance; /* texels */
  double downscale;
  Figure figure;
  double size; /* texels */
  double angle;
  int corners;
  double offset;   /* of its centre from the field's, along both axes */
  double softness; /* the width of its edge's ramp in texels, or 0 */
  double threshold;
  double spread;
  bool is_hard;
  bool invert;
  SfBorderRule border;
} Case;

/* A plain field is off by 0.15 texels or more at each of these polygons' corners. */
static const Case cases[] = {
  { "triangle", 0.03, 4, POLYGON, 4, 0.3, 3, .offset = 0.2 },
  { "square", 0.02, 4, POLYGON, 5.3, 0, 4, .offset = 0.1 },
  { "pentagon", 0.03, 2.5, POLYGON, 6, 0.2, .corners = 5 },
  { "unscaled", 0.05, 1, POLYGON, 6, 0.4, 4, .offset = 0.3 },
  { "large", 0.03, 8, POLYGON, 4, 1.1, .corners = 3 },
  { "inverted", 0.03, 4, POLYGON, 4, 0.7, 3, .invert = true },
  { "narrow-spread", 0.04, 4, POLYGON, 5, 0.5, 4, .spread = 1 },
  { "wide-spread", 0.07, 4, POLYGON, 5, 0.5, 4, .spread = 16 },
  { "disc", 0.03, 4, DISC, .size = 7.3 },
  { "unscaled-dot", 0.05, 1, DISC, 3, .offset = 0.3 },
  { "soft", 0.03, 2, DISC, 6, .softness = 3 },
  { "threshold", 0.03, 2, DISC, 6, .softness = 3, .threshold = 0.2 },
  { "hard-square", 0.02, 1, POLYGON, 5.5, 0, 4, .is_hard = true },
  { "hard-slanted", 0.08, 4, POLYGON, 6, 0.35, 4, .is_hard = true },
  { "hard-disc", 0.12, 4, DISC, 8, .is_hard = true },
  { "hard-stroke", 0.04, 4, STROKE, 3, 0.1, .is_hard = true },
  { "slanted-stem", 0.02, 4, STROKE, 3, .angle = 0.07 },
  { "hairline", 0.04, 4, STROKE, 0.6, .angle = 0.3 },
  { "hairline-gap", 0.04, 4, STROKE, 0.6, 1.2, .invert = true },
  { "line-between-pixels", 0.03, 1, STROKE, 0.99, .offset = 0.5 },
  { "tile", 0.03, 4, POLYGON, 4, 0.3, 3, 9.5, .border = SF_BORDER_RULE_WRAP },
  { "tiled-stripes", 0.02, 4, STRIPES, 2, .border = SF_BORDER_RULE_WRAP },
};

/* Thin strokes that cross or curve need the most fitting. */
static const Case thin_cases[] = {
  { "plus", 0.1, 4, CROSS, .size = 0.8, .offset = 0.5 },
  { "slanted-cross", 0.15, 4, CROSS, 0.6, 0.5, .offset = 0.2 },
  { "crossing-gaps", 0.1, 4, CROSS, 0.7, 0.2, .invert = true },
  { "ring", 0.05, 4, RING, 0.5, .offset = 0.3 },
  { "round-gap", 0.05, 4, RING, 0.7, .invert = true },
};

/* How far inside a place is, with mitred corners. */
static double
depth_at (const Case *test, double x, double y)
{
  double reach = -INFINITY;

  x -= SIDE / 2.0 + test->offset;
  y -= SIDE / 2.0 + test->offset;
  if (test->figure == STRIPES)
    return test->size - fabs (remainder (2 * x - y, SIDE)) / sqrt (5);
  if (test->figure == RING)
    return test->size / 2 - fabs (hypot (x, y) - RING_RADIUS);

  const double across = fabs (x * cos (test->angle) + y * sin (test->angle));
  const double along = fabs (y * cos (test->angle) - x * sin (test->angle));

  if (test->figure == STROKE || test->figure == CROSS)
    return test->size / 2 - (test->figure == CROSS ? fmin (across, along) : across);

  if (test->border == SF_BORDER_RULE_WRAP)
    {
      x = remainder (x, SIDE);
      y = remainder (y, SIDE);
    }

  for (int i = 0; i < test->corners; i++)
    {
      const double angle = test->angle + 2 * G_PI * i / test->corners;

      reach = fmax (reach, x * cos (angle) + y * sin (angle));
    }

  return test->size - (test->figure == DISC ? hypot (x, y) : reach);
}

static double
cover_pixel (const Case *test, int x, int y)
{
  const double step = 1 / test->downscale;
  const double depth = depth_at (test, (x + 0.5) * step, (y + 0.5) * step);
  double sum = 0;

  if (test->softness > 0)
    return CLAMP (depth / test->softness + 0.5, 0, 1);
  if (test->is_hard || fabs (depth) > step)
    return depth > 0;

  for (int down = 0; down < SUBSAMPLES; down++)
    for (int across = 0; across < SUBSAMPLES; across++)
      {
        const double inside = depth_at (test, (x + (across + 0.5) / SUBSAMPLES) * step,
                                        (y + (down + 0.5) / SUBSAMPLES) * step);

        sum += CLAMP (inside / step * SUBSAMPLES + 0.5, 0, 1);
      }

  return sum / (SUBSAMPLES * SUBSAMPLES);
}

static SfDistanceParams
params_of (const Case *test)
{
  return (SfDistanceParams) { .threshold = test->threshold > 0 ? test->threshold : 0.5,
                              .invert = test->invert,
                              .border = test->border,
                              .downscale = test->downscale,
                              .spread = test->spread > 0 ? test->spread : 4,
                              .edge_value = 0.5 };
}

/* With 8 bits. */
static SfPlane
coverage_of (const Case *test)
{
  const int side = (int) (SIDE * test->downscale);
  SfPlane coverage;

  assert_ok (sf_plane_init (&coverage, side, side, sizeof (uint16_t)));
  for (int y = 0; y < side; y++)
    for (int x = 0; x < side; x++)
      *(uint16_t *) sf_plane_pixel (&coverage, x, y) = 257
                                                       * lround (255 * cover_pixel (test, x, y));

  return coverage;
}

static SfPlane
field_of (const Case *test, SfDistanceParams params)
{
  SF_AUTO_PLANE coverage = coverage_of (test);
  SfPlane field;

  assert_ok (sf_msdf_compute (&field, &coverage, &params, &(SfJob) { .backend = SF_BACKEND_CPU }));

  return field;
}

static const SfMsdfTexel *
texel_at (const SfPlane *field, int x, int y)
{
  return sf_plane_pixel (field, x % field->width, y % field->height);
}

/* The distance that a shader gets from the 8-bit texture. The first texel's centre is at 0.5. */
static double
shade (const SfPlane *field, double spread, double x, double y)
{
  const int left = (int) (x - 0.5);
  const int top = (int) (y - 0.5);
  double sums[3] = { 0 };

  for (int i = 0; i < 12; i++)
    {
      const int column = left + i % 2;
      const int row = top + i / 2 % 2;
      const double value = 0.5 + texel_at (field, column, row)->channels[i / 4] / (2 * spread);

      sums[i / 4] += (1 - fabs (x - 0.5 - column)) * (1 - fabs (y - 0.5 - row))
                     * round (255 * CLAMP (value, 0, 1)) / 255;
    }

  return (sf_median (sums[0], sums[1], sums[2]) - 0.5) * 2 * spread;
}

/* How deep the worst place lies that is drawn on the wrong side. A speck counts like a lost tip. */
static double
worst_error (const Case *test, const SfPlane *field, const SfDistanceParams *params)
{
  const int cells = test->border == SF_BORDER_RULE_WRAP ? SIDE : SIDE - 1;
  const double shift = (0.5 - params->threshold) * test->softness;
  double worst = 0;

  for (int row = 0; row < cells * ZOOM; row++)
    for (int column = 0; column < cells * ZOOM; column++)
      {
        /* Sheared, so that the places take many distances from a level edge. */
        const double x = 0.5 + (column + row % 11 / 11.0) / ZOOM;
        const double y = 0.5 + (row + column % 11 / 11.0) / ZOOM;
        const double depth = (test->invert ? -1 : 1) * (depth_at (test, x, y) + shift);

        if (shade (field, params->spread, x, y) * depth <= 0)
          worst = fmax (worst, fabs (depth));
      }

  return worst;
}

static void
test_shape (const void *data)
{
  const Case *test = data;
  const SfDistanceParams params = params_of (test);
  SF_AUTO_PLANE field = field_of (test, params);
  const double worst = worst_error (test, &field, &params);

  g_test_message ("off by %.3f texels", worst);
  g_assert_cmpfloat (worst, <, test->tolerance);
}

/* A shader that widens the strokes, or the gaps, by up to 3 texels gets an even band. A median that
 * is too deep bites into it, and one that is too shallow flares. Bilinear sampling alone makes the
 * ridge between two strokes too shallow, by a quarter of a texel or more. */
static void
test_even_bands (const void *data)
{
  const Case *test = data;
  const SfDistanceParams params = params_of (test);
  SF_AUTO_PLANE field = field_of (test, params);
  double bite = 0;
  double flare = 0;

  /* Strokes end at the border, so the texels near it have other distances. */
  for (int row = 3 * ZOOM; row < (SIDE - 3) * ZOOM; row++)
    for (int column = 3 * ZOOM; column < (SIDE - 3) * ZOOM; column++)
      {
        const double x = (double) column / ZOOM;
        const double y = (double) row / ZOOM;
        const double depth = -depth_at (test, x, y);
        const double drawn = (test->invert ? 1 : -1) * shade (&field, 4, x, y);

        if (depth > 0.25 && depth < 3)
          {
            bite = fmax (bite, drawn - depth);
            flare = fmax (flare, depth - drawn);
          }
      }

  g_test_message ("bites of %.3f texels, flares of %.3f", bite, flare);
  g_assert_cmpfloat (bite, <, 0.25);
  g_assert_cmpfloat (flare, <, 0.45);
  test_shape (test);
}

/* The mitre of this tip is twice as long as an outline is wide, until it is 1.5 texels longer. */
static void
test_mitre_limit (void)
{
  const Case triangle = { .downscale = 4, .figure = POLYGON, .size = 2, .corners = 3 };
  SF_AUTO_PLANE field = field_of (&triangle, params_of (&triangle));
  const double tip = SIDE / 2.0 - 2 * triangle.size;

  g_assert_cmpfloat_with_epsilon (shade (&field, 4, tip - 2, SIDE / 2.0), -1, 0.05);
  g_assert_cmpfloat_with_epsilon (shade (&field, 4, tip - 4, SIDE / 2.0), -2.5, 0.05);
}

static SfStatus
try_coverage (const SfPlane *coverage)
{
  const SfDistanceParams params = params_of (&(Case) { .downscale = 16 });
  SF_AUTO_PLANE field = { 0 };

  return sf_msdf_compute (&field, coverage, &params, &(SfJob) { .backend = SF_BACKEND_CPU });
}

/* The stripes have more edge than the noise, but it is less crowded. */
static void
test_noise_is_refused (void)
{
  const int side = 900;
  g_autoptr (GRand) dice = g_rand_new_with_seed (1);
  SF_AUTO_PLANE coverage = { 0 };

  assert_ok (sf_plane_init (&coverage, side, side, sizeof (uint16_t)));
  uint16_t *pixels = coverage.pixels;

  for (int i = 0; i < side * side; i++)
    pixels[i] = i / side % 5 < 2 ? UINT16_MAX : 0;
  assert_ok (try_coverage (&coverage));

  for (int i = 0; i < side * side; i++)
    pixels[i] = i < side * side / 3 ? (uint16_t) g_rand_int (dice) : 0;
  g_assert_cmpint (try_coverage (&coverage), ==, SF_ERROR_NOISE);
}

/* Away from its ends, every row of an upright stem is the same, and exact to a tenth of a level. */
static void
test_stem_has_no_ripples (void)
{
  const Case stem = { .downscale = 4, .figure = POLYGON, .size = 7.3, .corners = 4 };
  SF_AUTO_PLANE field = field_of (&stem, params_of (&stem));
  const double edge = SIDE / 2.0 - stem.size;

  for (int y = 6; y < SIDE - 6; y++)
    g_assert_cmpfloat (shade (&field, 4, edge, y + 0.3), ==, shade (&field, 4, edge, 6.3));

  g_assert_cmpfloat (fabs (shade (&field, 4, edge, 6.3)), <, 0.006);
}

/* A shader that draws bolder keeps the corner, and alpha stays the plain field. */
static void
test_mitres_and_true_distance (void)
{
  const Case square = { .downscale = 4, .figure = POLYGON, .size = 3, .corners = 4 };
  const SfDistanceParams params = params_of (&square);
  SF_AUTO_PLANE coverage = coverage_of (&square);
  SF_AUTO_PLANE field = field_of (&square, params);
  SF_AUTO_PLANE plain = { 0 };

  g_assert_cmpfloat_with_epsilon (shade (&field, 4, 15.7, 15.7), -2.2, 0.03);

  assert_ok (sf_field_compute (&plain, &coverage, &params, &(SfJob) { .backend = SF_BACKEND_CPU }));
  for (int i = 0; i < SIDE * SIDE; i++)
    g_assert_cmpfloat (texel_at (&field, i % SIDE, i / SIDE)->distance, ==,
                       ((const float *) plain.pixels)[i]);

  g_assert_cmpfloat_with_epsilon (texel_at (&field, 0, 0)->channels[1], -7 * G_SQRT2, 0.1);
}

/* A full picture has the corners of its padding, or of the background beyond it. */
static void
test_padding_and_borders (void)
{
  const Case full = { .downscale = 2, .figure = DISC, .size = 100 };
  SfDistanceParams params = params_of (&full);

  params.padding = 5;
  SF_AUTO_PLANE padded = field_of (&full, params);
  g_assert_cmpint (padded.width, ==, SIDE + 5);
  g_assert_cmpfloat_with_epsilon (shade (&padded, 4, 2.55, 2.55), 0.05, 0.02);

  params.padding = 0;
  params.border = SF_BORDER_RULE_BACKGROUND;
  SF_AUTO_PLANE closed = field_of (&full, params);
  g_assert_cmpfloat_with_epsilon (shade (&closed, 4, 1, 1), 1, 0.03);

  params.border = SF_BORDER_RULE_OPEN;
  SF_AUTO_PLANE open = field_of (&full, params);
  g_assert_cmpfloat (shade (&open, 4, 1, 1), ==, 4);
}

static bool
count_down (G_GNUC_UNUSED double fraction, void *reports_left)
{
  return --*(int *) reports_left > 0;
}

static void
test_cancel (void)
{
  const SfDistanceParams params = params_of (&cases[3]);
  SF_AUTO_PLANE coverage = coverage_of (&cases[3]);
  SfStatus status = SF_CANCELLED;
  int reports = 1;

  for (; status == SF_CANCELLED; reports += 1 + reports / 16)
    {
      int left = reports;
      SfJob job = { .backend = SF_BACKEND_CPU, .progress = count_down, .progress_data = &left };
      SF_AUTO_PLANE field = { 0 };

      status = sf_msdf_compute (&field, &coverage, &params, &job);
      g_assert_cmpint (status, ==, left > 0 ? SF_OK : SF_CANCELLED);
      g_assert_true ((field.pixels != NULL) == (status == SF_OK));
    }

  g_assert_cmpint (reports, >, 50);
}

void
add_msdf_tests (void)
{
  for (int i = 0; i < SF_COUNT_OF (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/msdf/shapes/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_shape);
    }

  for (int i = 0; i < SF_COUNT_OF (thin_cases); i++)
    {
      g_autofree char *path = g_strconcat ("/msdf/even-bands/", thin_cases[i].name, NULL);

      g_test_add_data_func (path, &thin_cases[i], test_even_bands);
    }

  g_test_add_func ("/msdf/mitre-limit", test_mitre_limit);
  g_test_add_func ("/msdf/noise-is-refused", test_noise_is_refused);
  g_test_add_func ("/msdf/stem-has-no-ripples", test_stem_has_no_ripples);
  g_test_add_func ("/msdf/mitres-and-true-distance", test_mitres_and_true_distance);
  g_test_add_func ("/msdf/padding-and-borders", test_padding_and_borders);
  g_test_add_func ("/msdf/cancel", test_cancel);
}

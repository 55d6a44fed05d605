/* Holds fields to brute force. How true the segments are, tests/gimp measures against shapes. */
#include "check/shapes.h"
#include "core/sample.h"
#include "distance/steps.h"
#include "tests.h"

static SfPlane
scatter (int width, int height, int count, uint64_t *seed)
{
  SfPlane coverage;

  assert_ok (sf_plane_init (&coverage, width, height, sizeof (uint16_t)));
  memset (coverage.pixels, 0, sf_plane_bytes (&coverage));
  for (int i = 0; i < count; i++)
    ((uint16_t *) coverage.pixels)[sf_random (seed) % sf_plane_area (&coverage)] = UINT16_MAX;

  return coverage;
}

static double
length (const SfPlane *coverage, const SfDistanceParams *params, double dx, double dy)
{
  dx = SF_BORDER_RULE_WRAPS_X (params->border) ? MIN (fabs (dx), coverage->width - fabs (dx))
                                               : fabs (dx);
  dy = SF_BORDER_RULE_WRAPS_Y (params->border) ? MIN (fabs (dy), coverage->height - fabs (dy))
                                               : fabs (dy);

  return params->metric == SF_METRIC_EUCLIDEAN   ? sqrt (dx * dx + dy * dy)
         : params->metric == SF_METRIC_MANHATTAN ? dx + dy
                                                 : MAX (dx, dy);
}

static bool
is_inside (const SfPlane *coverage, const SfDistanceParams *params, int x, int y)
{
  return (*(uint16_t *) sf_plane_pixel (coverage, x, y) > 0) != params->invert;
}

static float
brute_force (const SfPlane *coverage, const SfDistanceParams *params, int x, int y)
{
  const bool inside = is_inside (coverage, params, x, y);
  const float far = (float) (coverage->width + coverage->height);
  double nearest = far;

  if (params->side == (inside ? SF_SIDE_OUTSIDE : SF_SIDE_INSIDE))
    return 0;
  if (params->border == (inside ? SF_BORDER_RULE_BACKGROUND : SF_BORDER_RULE_FOREGROUND))
    nearest = 1 + MIN (MIN (x, coverage->width - 1 - x), MIN (y, coverage->height - 1 - y));

  for (int row = 0; row < coverage->height; row++)
    for (int column = 0; column < coverage->width; column++)
      if (is_inside (coverage, params, column, row) != inside)
        nearest = fmin (nearest, length (coverage, params, column - x, row - y));

  if (params->side != SF_SIDE_SIGNED)
    return (float) nearest;

  return (inside ? 1.0f : -1.0f) * (nearest == far ? far : (float) nearest - 0.5f);
}

static void
test_brute_force (const void *border)
{
  uint64_t seed = GPOINTER_TO_INT (border);

  for (int i = 0; i < 54; i++)
    {
      const SfDistanceParams params = { .threshold = 0.5,
                                        .invert = i % 2,
                                        .edges = SF_EDGES_PIXEL,
                                        .metric = i / 2 % 3,
                                        .side = i / 6 % 3,
                                        .border = GPOINTER_TO_INT (border),
                                        .downscale = 1 };
      const int width = sf_random_between (&seed, 1, i % 5 ? 35 : 300);
      const int height = sf_random_between (&seed, 1, i % 5 ? 35 : 5);
      SF_AUTO_PLANE coverage =
        scatter (width, height, i < 18 ? i % 4 : sf_random_between (&seed, 1, i < 36 ? 9 : 400),
                 &seed);
      SF_AUTO_PLANE field = { 0 };

      assert_ok (
        sf_field_compute (&field, &coverage, &params, &(SfJob) { .backend = SF_BACKEND_CPU }));

      for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
          g_assert_cmpfloat (*(float *) sf_plane_pixel (&field, x, y), ==,
                             brute_force (&coverage, &params, x, y));
    }
}

/* A bar puts a site into every column, so that even long reaches try them all. The tall picture has
 * offsets beyond 16 bits, on both sides. */
static void
test_long_reaches (void)
{
  uint64_t seed = 1;

  for (int i = 0; i < 12; i++)
    {
      SfDistanceParams params = { .threshold = 0.5,
                                  .edges = SF_EDGES_PIXEL,
                                  .metric = i % 3,
                                  .side = SF_SIDE_OUTSIDE,
                                  .border = i % 2 ? SF_BORDER_RULE_WRAP : SF_BORDER_RULE_OPEN,
                                  .downscale = 1 };
      SF_AUTO_PLANE coverage = scatter (i < 10 ? 270 : 2, i < 10 ? 290 : 140000, i / 6, &seed);
      SF_AUTO_PLANE field = { 0 };
      SF_AUTO_PLANE sites = { 0 };
      SfJob job = { .backend = SF_BACKEND_CPU };

      for (int x = 0; x < coverage.width; x++)
        *(uint16_t *) sf_plane_pixel (&coverage, x, x / 3) = UINT16_MAX;

      assert_ok (sf_field_compute (&field, &coverage, &params, &job));
      params.render = SF_RENDER_NEAREST_COLOR;
      assert_ok (sf_field_compute (&sites, &coverage, &params, &job));

      for (int n = 0; n < 30; n++)
        {
          const int x = sf_random_between (&seed, 0, field.width - 1);
          const int y = n * (field.height - 1) / 29;
          const int site = *(int32_t *) sf_plane_pixel (&sites, x, y);
          const int x_bits = sf_site_bits (field.width);
          const SfCoord nearest = { site % (1 << x_bits), site >> x_bits };
          const float expected = brute_force (&coverage, &params, x, y);

          g_assert_cmpfloat (*(float *) sf_plane_pixel (&field, x, y), ==, expected);
          g_assert_true (is_inside (&coverage, &params, nearest.x, nearest.y));
          g_assert_cmpfloat ((float) length (&coverage, &params, nearest.x - x, nearest.y - y), ==,
                             expected);
        }
    }
}

static void
test_exact_to_the_far_end (void)
{
  static const int sizes[][2] = { { 5000, 8 },        { 50000, 4 },       { 4, 70000 },
                                  { SF_MAX_SIDE, 2 }, { 2, SF_MAX_SIDE }, { 1200, 1200 } };
  const SfDistanceParams params = {
    .threshold = 0.5, .edges = SF_EDGES_PIXEL, .side = SF_SIDE_OUTSIDE, .downscale = 1
  };

  for (int i = 0; i < SF_COUNT_OF (sizes); i++)
    {
      SF_AUTO_PLANE coverage = scatter (sizes[i][0], sizes[i][1], 0, NULL);
      SF_AUTO_PLANE field = { 0 };

      *(uint16_t *) coverage.pixels = UINT16_MAX;
      assert_ok (
        sf_field_compute (&field, &coverage, &params, &(SfJob) { .backend = SF_BACKEND_CPU }));

      for (int y = 0; y < field.height; y++)
        for (int x = 0; x < field.width; x++)
          g_assert_cmpfloat (*(float *) sf_plane_pixel (&field, x, y), ==,
                             (float) length (&coverage, &params, x, y));
    }
}

static SfPlane
draw (const SfPlane *coverage, const SfDistanceParams *params)
{
  SfJob job = { .backend = SF_BACKEND_CPU };
  SF_AUTO_PLANE field = { 0 };
  SfPlane picture;

  assert_ok (sf_field_compute (&field, coverage, params, &job));
  assert_ok (sf_field_render (&field, params, &picture, &job));

  return picture;
}

/* The lengths lie on both sides of the reach at which the transform changes its method. */
static void
test_horizon_changes_nothing (void)
{
  static const SfRender renders[] = { SF_RENDER_DISTANCE, SF_RENDER_OUTLINE, SF_RENDER_DISTANCE,
                                      SF_RENDER_GLOW,     SF_RENDER_BEVEL,   SF_RENDER_NORMAL_MAP,
                                      SF_RENDER_DIRECTION };
  uint64_t seed = 1;

  for (int i = 0; i < 84; i++)
    {
      const double length = sf_random_between (&seed, 1, i % 4 ? 40 : 300) / 2.0;
      SfDistanceParams params = {
        .threshold = 0.5,
        .invert = i % 2,
        .edges = sf_random_between (&seed, 0, SF_EDGES_PIXEL),
        .metric = sf_max (sf_random_between (&seed, -5, SF_METRIC_CHEBYSHEV), 0),
        .side = i % 3,
        .border = i / 14,
        .downscale = sf_max (sf_random_between (&seed, -4, 7), 2) / 2.0,
        .render = renders[i % SF_COUNT_OF (renders)],
        .spread = length,
        .edge_value = i % 5 ? 0.5 : 0.75,
        .effect_width = length,
        .outline_position = sf_random_between (&seed, 0, SF_OUTLINE_OUTSIDE),
        .smoothing = i % 11 ? 0 : 3,
        .offset_x = i % 9 == 1 ? 30 : 0,
        .bevel_depth = 100
      };
      SF_AUTO_PLANE coverage = scatter (i % 6 ? 300 : 30, i % 8 ? 100 : 9, i % 13, &seed);
      SF_AUTO_PLANE whole = draw (&coverage, &params);

      params.is_drawn_once = true;

      SF_AUTO_PLANE cut = draw (&coverage, &params);

      g_assert_cmpmem (cut.pixels, sf_plane_bytes (&cut), whole.pixels, sf_plane_bytes (&whole));
    }
}

/* Slanted stripes that cross, so that corners lie all over, and an empty middle. */
static SfPlane
lattice_with_a_gap (int width, int height)
{
  SfPlane coverage = scatter (width, height, 0, NULL);

  for (int y = 0; y < height; y++)
    for (int x = 0; x < width; x++)
      {
        const float first = fabs (fmod (0.96 * x + 0.28 * y, 23) - 11.5) - 5;
        const float second = fabs (fmod (0.8 * y + 0.6 * (width - x), 31) - 15.5) - 6;

        if (abs (x - width / 2) > 60 || abs (y - height / 2) > 60)
          *(uint16_t *) sf_plane_pixel (&coverage, x, y) =
            (uint16_t) (CLAMP (first, 0, 1) * CLAMP (second, 0, 1) * UINT16_MAX);
      }

  return coverage;
}

/* The portable back end goes pixel by pixel. The largest picture has two bands, and others end just
 * past a tile. */
static void
test_tiles_agree_with_pixels (void)
{
  static const int sizes[][2] = { { 530, 510 }, { 497, 65 }, { 258, 130 },
                                  { 498, 66 },  { 1, 70 },   { 263, 2 } };

  for (int i = 0; i < SF_COUNT_OF (sizes); i++)
    {
      const SfDistanceParams params = { .threshold = i == 2 ? 0.3 : 0.5,
                                        .border = i % 2 ? SF_BORDER_RULE_WRAP + i / 2 : 0,
                                        .downscale = 1,
                                        .spread = 6,
                                        .edge_value = 0.5,
                                        .is_drawn_once = i == 2 || i == 3 };
      SF_AUTO_PLANE coverage = lattice_with_a_gap (sizes[i][0], sizes[i][1]);
      SF_AUTO_PLANE by_tiles = { 0 };
      SF_AUTO_PLANE by_pixels = { 0 };

      assert_ok (sf_field_compute (&by_tiles, &coverage, &params,
                                   &(SfJob) { .backend = SF_BACKEND_CPU, .threads = 3 }));
      assert_ok (sf_field_compute (&by_pixels, &coverage, &params,
                                   &(SfJob) { .backend = SF_BACKEND_PORTABLE }));
      g_assert_cmpmem (by_tiles.pixels, sf_plane_bytes (&by_tiles), by_pixels.pixels,
                       sf_plane_bytes (&by_pixels));
    }
}

/* In doubles, from the segment's ends. */
static double
way_to_segment (uint32_t segment, double dx, double dy)
{
  const double x = dx + 0.5 - (double) sf_segment_start (segment, 0) / SF_SEGMENT_UNIT;
  const double y = dy + 0.5 - (double) sf_segment_start (segment, 1) / SF_SEGMENT_UNIT;
  const double run_x = (double) sf_segment_run (segment, 0) / SF_SEGMENT_UNIT;
  const double run_y = (double) sf_segment_run (segment, 1) / SF_SEGMENT_UNIT;
  const double share = CLAMP ((x * run_x + y * run_y) / (run_x * run_x + run_y * run_y), 0, 1);

  return hypot (x - share * run_x, y - share * run_y);
}

static double
way_to_edge (const SfEdgeTree *tree, int x, int y)
{
  const int width = tree->grid.width;
  const int height = tree->grid.height;
  const int laps_x = tree->grid.border_x == SF_BORDER_WRAP;
  const int laps_y = tree->grid.border_y == SF_BORDER_WRAP;
  double nearest = width + height;

  for (int row = 0; row < height; row++)
    for (int column = 0; column < width; column++)
      {
        const uint32_t segment = tree->segments[row * width + column];

        for (int lap_y = -laps_y; segment != SF_NO_SEGMENT && lap_y <= laps_y; lap_y++)
          for (int lap_x = -laps_x; lap_x <= laps_x; lap_x++)
            nearest = fmin (nearest, way_to_segment (segment, x - column + lap_x * width,
                                                     y - row + lap_y * height));
      }

  return nearest;
}

static void
assert_nearest_segments (const SfPlane *coverage, SfBorderRule border, uint64_t *seed)
{
  const SfDistanceParams params = { .threshold = 0.5, .border = border, .downscale = 1 };
  SfJob portable = { .backend = SF_BACKEND_PORTABLE };
  SfSegmentArgs edge = { sf_field_grid (coverage->width, coverage->height, border), NULL, 32768,
                         true };
  SF_AUTO_PLANE by_tiles = { 0 };
  SF_AUTO_PLANE by_pixels = { 0 };
  SfWork work;

  assert_ok (
    sf_field_compute (&by_tiles, coverage, &params, &(SfJob) { .backend = SF_BACKEND_CPU }));
  assert_ok (sf_field_compute (&by_pixels, coverage, &params, &portable));
  g_assert_cmpmem (by_tiles.pixels, sf_plane_bytes (&by_tiles), by_pixels.pixels,
                   sf_plane_bytes (&by_pixels));

  edge.grid.input = coverage->pixels;
  sf_work_begin (&work, &portable, 1);

  const SfEdgeTree tree = sf_find_edge (&work, &edge);

  for (int i = 0; i < 40; i++)
    {
      const int x = i ? sf_random_between (seed, 0, coverage->width - 1) : coverage->width / 2;
      const int y = i ? sf_random_between (seed, 0, coverage->height - 1) : coverage->height / 2;
      const double way = way_to_edge (&tree, x, y);

      g_assert_cmpfloat_with_epsilon (fabsf (*(float *) sf_plane_pixel (&by_tiles, x, y)), way,
                                      1e-6 * (1 + way));
    }

  assert_ok (sf_work_end (&work));
}

/* Noise overflows a batch, and the widest picture is too wide for its segments to be joined. */
static void
test_nearest_segment (void)
{
  uint64_t seed = 1;

  for (int i = 0; i < 25; i++)
    {
      const SfShape shape = i % 4;
      const int longest = shape == SF_SHAPE_NOISE || i > 16 ? 45 : 200;
      SF_AUTO_PLANE coverage = { 0 };

      assert_ok (sf_shape_draw (&coverage, i < 24 ? shape : SF_SHAPE_DOTS,
                                i < 24 ? sf_random_between (&seed, 1, longest) : 70000,
                                i < 24 ? sf_random_between (&seed, 1, longest) : 2, &seed));
      assert_nearest_segments (&coverage, i / 4 % 4 ? SF_BORDER_RULE_WRAP - 1 + i / 4 % 4 : 0,
                               &seed);
    }
}

/* At the centre of the disc, all its segments are about as near. The hard box has long straight
 * sides. */
static void
test_disc_in_a_box (void)
{
  uint64_t seed = 1;
  SF_AUTO_PLANE coverage = scatter (301, 301, 0, NULL);

  for (int y = 0; y < coverage.height; y++)
    for (int x = 0; x < coverage.width; x++)
      *(uint16_t *) sf_plane_pixel (&coverage, x, y) =
        MAX (abs (x - 150), abs (y - 150)) > 140
          ? UINT16_MAX
          : (uint16_t) (CLAMP (120 - hypot (x - 150, y - 150), 0, 1) * UINT16_MAX);

  assert_nearest_segments (&coverage, SF_BORDER_RULE_OPEN, &seed);
}

/* From far off, the segments of a level edge differ by little more than rounding. */
static void
test_ties_from_afar (void)
{
  uint64_t seed = 1;
  SF_AUTO_PLANE coverage = scatter (12, 9000, 0, NULL);

  for (int x = 0; x < coverage.width; x++)
    {
      *(uint16_t *) sf_plane_pixel (&coverage, x, 0) = UINT16_MAX;
      *(uint16_t *) sf_plane_pixel (&coverage, x, 1) =
        (uint16_t) sf_random_between (&seed, 20000, 20300);
    }

  assert_nearest_segments (&coverage, SF_BORDER_RULE_OPEN, &seed);
}

static void
test_limits (void)
{
  const SfDistanceParams plain = { .threshold = 0.5, .downscale = 1 };
  const SfDistanceParams padded = { .threshold = 0.5, .padding = 1, .downscale = 8 };
  SfPlane field;

  assert_ok (sf_field_check_size (&plain, 25000, 20000));
  assert_ok (sf_field_check_size (&padded, 24998, 19998));
  assert_ok (sf_field_check_size (&padded, SF_MAX_SIDE - 2, 951));
  g_assert_cmpint (sf_field_check_size (&padded, 24998, 19999), ==, SF_ERROR_AREA);
  g_assert_cmpint (sf_field_check_size (&padded, SF_MAX_SIDE - 1, 1), ==, SF_ERROR_SIZE);

  /* Refused before a pixel is read. */
  g_assert_cmpint (sf_field_compute (&field, &(SfPlane) { NULL, 25000, 20001, 2 }, &plain,
                                     &(SfJob) { 0 }),
                   ==, SF_ERROR_AREA);
}

/* For each width, the tallest coverage that is accepted, with a ring and the widest far sides. */
static void
test_sites_fit_within_the_limits (void)
{
  const SfDistanceParams params = { .downscale = 1024 };

  for (int width = 1; width <= SF_MAX_SIDE; width++)
    {
      const int height = (int) MIN (SF_FIELD_MAX_MEGAPIXELS * 1e6 / width, SF_MAX_SIDE);

      assert_ok (sf_field_check_size (&params, width, height));
      g_assert_cmpint (sf_site_bits (width + 1026) + sf_site_bits (height + 1026), <=, 31);
    }
}

static void
test_far_side_may_pass_the_longest_side (void)
{
  const SfDistanceParams params = { .threshold = 0.5, .downscale = 3 };
  SF_AUTO_PLANE coverage = scatter (SF_MAX_SIDE, 1, 0, NULL);
  SF_AUTO_PLANE field = { 0 };

  *(uint16_t *) coverage.pixels = UINT16_MAX;
  assert_ok (sf_field_compute (&field, &coverage, &params, &(SfJob) { .backend = SF_BACKEND_CPU }));
  g_assert_cmpint (field.width, ==, SF_MAX_SIDE / 3 + 1);
  g_assert_cmpfloat_with_epsilon (((float *) field.pixels)[field.width - 1],
                                  -(SF_MAX_SIDE - 1.5) / 3, 0.1);
}

static bool
cancel_at (G_GNUC_UNUSED double fraction, void *calls_left)
{
  return --*(int *) calls_left > 0;
}

/* LeakSanitizer watches what each early end leaves behind. */
static void
test_cancel_at_each_step (void)
{
  const SfDistanceParams params = { .threshold = 0.5, .padding = 2, .downscale = 2 };
  uint64_t seed = 1;
  SF_AUTO_PLANE coverage = scatter (50, 50, 9, &seed);
  SfStatus status = SF_CANCELLED;
  int calls = 0;

  while (status == SF_CANCELLED)
    {
      int calls_left = ++calls;
      SF_AUTO_PLANE field = { 0 };

      status = sf_field_compute (&field, &coverage, &params,
                                 &(SfJob) { .backend = SF_BACKEND_CPU,
                                            .progress = cancel_at,
                                            .progress_data = &calls_left });
      g_assert_cmpint (field.pixels != NULL, ==, status == SF_OK);
    }

  assert_ok (status);
  g_assert_cmpint (calls, >, 5);
}

void
add_distance_tests (void)
{
  static const char *const rules[] = { "open", "background", "foreground",
                                       "wrap", "wrap-x",     "wrap-y" };

  for (int i = 0; i < SF_COUNT_OF (rules); i++)
    {
      g_autofree char *path = g_strconcat ("/distance/brute-force/", rules[i], NULL);

      g_test_add_data_func (path, GINT_TO_POINTER (i), test_brute_force);
    }

  g_test_add_func ("/distance/long-reaches", test_long_reaches);
  g_test_add_func ("/distance/far-end", test_exact_to_the_far_end);
  g_test_add_func ("/distance/horizon", test_horizon_changes_nothing);
  g_test_add_func ("/distance/tiles", test_tiles_agree_with_pixels);
  g_test_add_func ("/distance/nearest-segment", test_nearest_segment);
  g_test_add_func ("/distance/disc-in-a-box", test_disc_in_a_box);
  g_test_add_func ("/distance/ties-from-afar", test_ties_from_afar);
  g_test_add_func ("/distance/cancel", test_cancel_at_each_step);
  g_test_add_func ("/distance/limits", test_limits);
  g_test_add_func ("/distance/sites-fit", test_sites_fit_within_the_limits);
  g_test_add_func ("/distance/far-side", test_far_side_may_pass_the_longest_side);
}

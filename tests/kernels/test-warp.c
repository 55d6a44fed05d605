/* The axis-aligned warp, on drawn scenes whose right result is known. */
#include "pictures.h"
#include "resample/resample.h"
#include "retarget/plan.h"

static const SfRetargetParams WARP = {
  .restore_size = true, .method = SF_METHOD_NATURAL, .amount = 100, .protect_subject = true
};

static SfMap *
map_for (const SfPicture *picture, SfRetargetParams params, int width, int height)
{
  SF_AUTO_PLAN plan = plan_for (picture, params);
  SfJob job = { .backend = SF_BACKEND_CPU };
  SfMap *map;

  assert_ok (sf_plan_resize (plan, &(SfTarget) { .width = width, .height = height }, &job));
  assert_ok (sf_map_new (&map, plan, &job));
  assert_ok (sf_map_index (map, &job));

  return map;
}

/* Where a position of the result is in the source. */
static double
located (const SfMap *map, SfAxis axis, int position)
{
  float point[2] = { 0, 0 };

  point[axis] = (float) position;
  g_assert_true (sf_map_locate (map, &point[0], &point[1]));

  return point[axis];
}

/* Where a position of the source is in the result. */
static double
moved (const SfMap *map, SfAxis axis, double position)
{
  const int side = axis == SF_AXIS_WIDTH ? sf_map_width (map) : sf_map_height (map);
  int i = 0;

  while (i < side - 1 && located (map, axis, i + 1) < position)
    i++;

  return i
         + (position - located (map, axis, i))
             / (located (map, axis, i + 1) - located (map, axis, i));
}

static double
scale_of (const SfMap *map, SfAxis axis, double from, double to)
{
  return (moved (map, axis, to) - moved (map, axis, from)) / (to - from);
}

static void
test_subjects_keep_their_shape (void)
{
  static const int places[][2] = { { 200, 200 }, { 330, 330 }, { 30, 30 }, { 70, 310 } };

  for (int i = 0; i < SF_COUNT_OF (places); i++)
    for (int width = 270; width <= 600; width += 330)
      {
        SF_AUTO_PICTURE picture = meadow (400, 240);

        draw_disc (&picture, places[i][0], 120, 45, 0xff3030c0);
        draw_disc (&picture, places[i][1], 150, 45, 0xffc08040);

        SF_AUTO_MAP map = map_for (&picture, WARP, width, 240);

        for (int k = 0; k < 2; k++)
          g_assert_cmpfloat_with_epsilon (
            scale_of (map, SF_AXIS_WIDTH, MAX (places[i][k] - 45, 0), places[i][k] + 45), 1, 0.03);
      }
}

static void
test_background_hint_frees_a_subject (void)
{
  SF_AUTO_PICTURE picture = meadow (400, 240);

  draw_disc (&picture, 100, 120, 45, 0xff3030c0);
  draw_disc (&picture, 300, 120, 45, 0xff3030c0);
  mark_rectangle (&picture, SF_HINT_BACKGROUND, 220, 0, 160, 240);

  SF_AUTO_MAP map = map_for (&picture, WARP, 270, 240);

  g_assert_cmpfloat (scale_of (map, SF_AXIS_WIDTH, 55, 145), >, 0.97);
  g_assert_cmpfloat (scale_of (map, SF_AXIS_WIDTH, 255, 345), <, 0.7);
}

/* Of a line from `from` to `to` along the width, in pixels. */
static double
bend_of (const SfMap *map, double from, double to)
{
  const double scale = scale_of (map, SF_AXIS_WIDTH, from, to);
  double worst = 0;

  for (int x = (int) from; x < to; x++)
    worst =
      fmax (worst, fabs (scale_of (map, SF_AXIS_WIDTH, from, x + 1) - scale) * (x + 1 - from));

  return worst;
}

static void
test_lines_stay_straight (void)
{
  SF_AUTO_PICTURE picture = meadow (400, 240);

  draw_disc (&picture, 220, 50, 40, 0xff3030c0);

  SF_AUTO_MAP unknown = map_for (&picture, WARP, 270, 240);

  for (int x = 20; x < 260; x++)
    mark_rectangle (&picture, SF_HINT_STRAIGHT, x, x * 3 / 4 + 30, 1, 1);

  SF_AUTO_MAP painted = map_for (&picture, WARP, 270, 240);

  sf_plane_clear (&picture.marks);
  for (int x = 20; x < 260; x++)
    draw_disc (&picture, x, x * 3 / 4 + 30, 3, 0xff000000);

  SF_AUTO_MAP found = map_for (&picture, WARP, 270, 240);

  g_assert_cmpfloat (bend_of (unknown, 20, 260), >, 10);
  g_assert_cmpfloat (bend_of (painted, 20, 260), <, 0.5);
  g_assert_cmpfloat (bend_of (found, 20, 260), <, 1.5);
}

static void
test_level_stroke_costs_nothing (void)
{
  SF_AUTO_PICTURE picture = meadow (400, 240);

  draw_disc (&picture, 100, 100, 45, 0xff3030c0);
  mark_rectangle (&picture, SF_HINT_STRAIGHT, 0, 200, 400, 10);

  SF_AUTO_MAP map = map_for (&picture, WARP, 270, 240);

  g_assert_cmpfloat (scale_of (map, SF_AXIS_WIDTH, 55, 145), >, 0.97);
}

static void
test_the_rest_is_even_scaling (void)
{
  SF_AUTO_PICTURE picture = meadow (400, 240);
  SfRetargetParams half = WARP;

  draw_disc (&picture, 150, 120, 80, 0xff3030c0);
  half.amount = 50;

  SF_AUTO_MAP crushed = map_for (&picture, WARP, 100, 240);
  SF_AUTO_MAP halfway = map_for (&picture, half, 280, 240);
  SF_AUTO_MAP smaller = map_for (&picture, WARP, 150, 120);

  g_assert_cmpfloat (bend_of (crushed, 90, 210), <, 1);
  g_assert_cmpfloat (scale_of (crushed, SF_AXIS_WIDTH, 90, 210), >, 0.4);
  g_assert_cmpfloat (scale_of (crushed, SF_AXIS_WIDTH, 300, 400), >, 0.09);
  g_assert_cmpfloat_with_epsilon (scale_of (halfway, SF_AXIS_WIDTH, 70, 230), 0.85, 0.02);
  g_assert_cmpfloat_with_epsilon (scale_of (smaller, SF_AXIS_WIDTH, 70, 230), 0.5, 0.02);
  g_assert_cmpfloat_with_epsilon (scale_of (smaller, SF_AXIS_HEIGHT, 40, 200), 0.5, 1e-9);
}

static void
assert_all_survive (const SfPicture *picture, int width, int height)
{
  AUTO_RESIZED resized = resize (picture, WARP, width, height);

  g_assert_false (resized.broke_protection);
  g_assert_cmpint (marked_after (picture, &resized, SF_MARK_PROTECT), ==,
                   marked_before (picture, SF_MARK_PROTECT));
}

static void
test_thin_protection_counts (void)
{
  SF_AUTO_PICTURE picture = noise_picture (9000, 60, 0xff, 1);

  for (int x = 3; x < 9000; x += 811)
    mark_rectangle (&picture, SF_MARK_PROTECT, x, 20, 1, 1);

  assert_all_survive (&picture, 900, 7);
  assert_all_survive (&picture, 20000, 100);
}

static void
test_protection_like_stairs_takes_seams (void)
{
  SF_AUTO_PICTURE picture = meadow (100, 200);

  mark_rectangle (&picture, SF_MARK_PROTECT, 0, 0, 60, 20);
  mark_rectangle (&picture, SF_MARK_PROTECT, 40, 180, 60, 20);
  assert_all_survive (&picture, 70, 200);
  assert_all_survive (&picture, 130, 200);

  AUTO_RESIZED too_narrow = resize (&picture, WARP, 50, 200);

  g_assert_true (too_narrow.broke_protection);
}

/* The spans follow each other from edge to edge, and protected pixels arrive whole. */
static void
test_spans_cover_any_size (void)
{
  for (int trial = 0; trial < 60; trial++)
    {
      const int width = g_test_rand_int_range (1, 90);
      const int left = g_test_rand_int_range (0, width);
      const int kept = g_test_rand_int_range (0, width - left);
      const int target = g_test_rand_int_range (MAX (kept, 1), 200);
      SF_AUTO_PICTURE picture = meadow (width, g_test_rand_int_range (1, 12));

      mark_rectangle (&picture, SF_MARK_PROTECT, left, 0, kept, 1);

      SF_AUTO_PLAN plan = plan_for (&picture, WARP);
      AUTO_RESIZED resized = resize_plan (plan, &picture, target, g_test_rand_int_range (2, 20));
      const SfSpan *spans = plan->route.spans ? plan->route.spans[SF_AXIS_WIDTH].pixels : NULL;
      int whole = 0;

      for (int x = 0; spans && x < target; x++)
        {
          g_assert_cmpfloat (spans[x].begin, <, spans[x].end);
          g_assert_cmpfloat (spans[x].begin, >=, x ? spans[x - 1].end - 1e-9 : 0);
          g_assert_cmpfloat (spans[x].end, <=, width + 1e-9);
          whole += spans[x].begin == left + whole && spans[x].end == left + whole + 1;
        }

      g_assert_cmpint (resized.origins.width, ==, target);
      g_assert_cmpint (whole, >=, spans ? kept : 0);
    }
}

void
add_warp_tests (void)
{
  g_test_add_func ("/warp/subjects", test_subjects_keep_their_shape);
  g_test_add_func ("/warp/background-hint", test_background_hint_frees_a_subject);
  g_test_add_func ("/warp/lines", test_lines_stay_straight);
  g_test_add_func ("/warp/level-stroke", test_level_stroke_costs_nothing);
  g_test_add_func ("/warp/even-scaling", test_the_rest_is_even_scaling);
  g_test_add_func ("/warp/thin-protection", test_thin_protection_counts);
  g_test_add_func ("/warp/stairs", test_protection_like_stairs_takes_seams);
  g_test_add_func ("/warp/any-size", test_spans_cover_any_size);
}

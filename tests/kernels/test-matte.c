/* Mattes against composites whose alpha and colours are known. */
#include "check/fur.h"
#include "core/rgba.h"
#include "matte/matte.h"
#include "tests.h"

enum
{
  SIDE = 200
};

static const SfPlane NO_MARKS;

#define JOB (&(SfJob) { .backend = SF_BACKEND_CPU })

static SfFurBall
fur_ball (float length)
{
  SfFurBall ball = { 0 };

  assert_ok (sf_fur_ball_draw (&ball, SIDE, SIDE, length, 1));

  return ball;
}

static uint16_t *
coverage_at (const SfPlane *plane, int x, int y)
{
  return sf_plane_pixel (plane, x, y);
}

/* The sum of the differences, in pixels, from column `left` on. */
static double
difference (const SfPlane *a, const SfPlane *b, int left)
{
  double sum = 0;

  for (int y = 0; y < a->height; y++)
    for (int x = left; x < a->width; x++)
      sum += sf_abs (*coverage_at (a, x, y) - *coverage_at (b, x, y));

  return sum / UINT16_MAX;
}

static SfPlane
ring_of_marks (double inner, double outer, SfMatteMark mark)
{
  SfPlane marks;

  assert_ok (sf_plane_init_zeroed (&marks, SIDE, SIDE, 1));
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      if (hypot (x - SIDE / 2.0, y - SIDE / 2.0) >= inner
          && hypot (x - SIDE / 2.0, y - SIDE / 2.0) < outer)
        *(uint8_t *) sf_plane_pixel (&marks, x, y) = mark;

  return marks;
}

static void
test_painted_fur (void)
{
  SF_AUTO_FUR_BALL ball = fur_ball (0.4f);
  SF_AUTO_PLANE marks = ring_of_marks (50, 92, SF_MATTE_REFINE);
  const double before = difference (&ball.selection, &ball.alpha, 0);

  assert_ok (sf_matte_apply (&ball.picture, &marks, false, &ball.selection, JOB));
  g_assert_cmpfloat (difference (&ball.selection, &ball.alpha, 0), <, 0.15 * before);
}

static void
test_fur_is_found (void)
{
  SF_AUTO_FUR_BALL ball = fur_ball (0.13f);
  SF_AUTO_PLANE hard = { 0 };

  assert_ok (sf_plane_copy (&hard, &ball.selection));
  assert_ok (sf_matte_apply (&ball.picture, &NO_MARKS, true, &ball.selection, JOB));
  g_assert_cmpfloat (difference (&ball.selection, &ball.alpha, 0), <,
                     0.4 * difference (&hard, &ball.alpha, 0));

  /* The bare side is crisp. */
  g_assert_cmpfloat (difference (&ball.selection, &hard, SIDE / 2), ==, 0);
}

/* Spots of the background's own colour, just inside a crisp edge, are a print and no gaps. */
static void
test_crisp_edge_and_inside_stay (void)
{
  SF_AUTO_FUR_BALL ball = fur_ball (0);

  for (int y = SIDE / 2 - 10; y < SIDE / 2 + 10; y++)
    for (int x = 44; x < 60 && y % 8 < 4; x++)
      *(uint32_t *) sf_plane_pixel (&ball.picture, x, y) =
        *(uint32_t *) sf_plane_pixel (&ball.picture, 30, y);

  assert_ok (sf_matte_apply (&ball.picture, &NO_MARKS, true, &ball.selection, JOB));
  g_assert_cmpfloat (difference (&ball.selection, &ball.alpha, 0), ==, 0);
}

/* An edge out of focus, which runs from the picture's top to its bottom. */
static void
test_blur_is_found (void)
{
  SF_AUTO_FUR_BALL wall = fur_ball (0);

  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      {
        const double alpha = sf_ramp (x + 0.5, 153, 147);

        *(uint32_t *) sf_plane_pixel (&wall.picture, x, y) =
          0xff000000 + 0x010101 * (int) sqrt (40 * 40 + alpha * (220 * 220 - 40 * 40));
        *coverage_at (&wall.alpha, x, y) = (uint16_t) (UINT16_MAX * alpha);
        *coverage_at (&wall.selection, x, y) = x < 150 ? UINT16_MAX : 0;
      }

  assert_ok (sf_matte_apply (&wall.picture, &NO_MARKS, true, &wall.selection, JOB));
  for (int y = 0; y < SIDE; y++)
    for (int x = 0; x < SIDE; x++)
      g_assert_cmpint (sf_abs (*coverage_at (&wall.selection, x, y)
                               - *coverage_at (&wall.alpha, x, y)),
                       <, UINT16_MAX / 10);
}

static void
test_strokes_mend (void)
{
  SF_AUTO_FUR_BALL ball = fur_ball (0.13f);
  SF_AUTO_PLANE added = ring_of_marks (55, 80, SF_MATTE_ADD);
  SF_AUTO_PLANE subtracted = ring_of_marks (0, 10, SF_MATTE_SUBTRACT);

  assert_ok (sf_matte_apply (&ball.picture, &added, true, &ball.selection, JOB));
  for (int x = SIDE / 2 - 77; x < SIDE / 2; x++)
    g_assert_cmpint (*coverage_at (&ball.selection, x, SIDE / 2), ==, UINT16_MAX);

  assert_ok (sf_matte_apply (&ball.picture, &subtracted, true, &ball.selection, JOB));
  g_assert_cmpint (*coverage_at (&ball.selection, SIDE / 2, SIDE / 2), ==, 0);
}

/* Strokes that touch only one side, or that cover everything, have nothing to tell apart. */
static void
test_one_side_changes_nothing (void)
{
  static const double rings[][2] = { { 0, 30 }, { 80, 90 }, { 0, SIDE } };

  for (int i = 0; i < SF_COUNT_OF (rings); i++)
    {
      SF_AUTO_FUR_BALL ball = fur_ball (0);
      SF_AUTO_PLANE marks = ring_of_marks (rings[i][0], rings[i][1], SF_MATTE_REFINE);

      assert_ok (sf_matte_apply (&ball.picture, &marks, false, &ball.selection, JOB));
      g_assert_cmpfloat (difference (&ball.selection, &ball.alpha, 0), ==, 0);
    }
}

static void
test_colors_lose_the_background (void)
{
  SF_AUTO_FUR_BALL ball = fur_ball (0.4f);
  SF_AUTO_PLANE original = { 0 };
  double errors[2] = { 0 };

  assert_ok (sf_plane_copy (&original, &ball.picture));
  assert_ok (sf_matte_colors (&ball.picture, &ball.alpha, JOB));

  for (size_t i = 0; i < sf_plane_area (&original); i++)
    {
      const double alpha = ((uint16_t *) ball.alpha.pixels)[i] / (double) UINT16_MAX;
      const uint32_t before = ((uint32_t *) original.pixels)[i];
      const uint32_t after = ((uint32_t *) ball.picture.pixels)[i];

      if (alpha == 0 || alpha == 1)
        g_assert_cmphex (after, ==, before);
      else
        {
          errors[0] += alpha * sf_pixel_difference (before, SF_FUR_COLOR);
          errors[1] += alpha * sf_pixel_difference (after, SF_FUR_COLOR);
        }
    }

  g_assert_cmpfloat (errors[1], <, 0.1 * errors[0]);
}

/* A job tallies the pixels that its tasks keep. */
static void
test_work_grows_with_the_edge (void)
{
  double work[2];

  for (int i = 0; i < 2; i++)
    {
      SF_AUTO_FUR_BALL ball = { 0 };
      SF_AUTO_PLANE trimap = { 0 };
      SfJob job = { .backend = SF_BACKEND_CPU };
      const int width = i ? 1600 : 160;

      assert_ok (sf_fur_ball_draw (&ball, width, 40, 0, 1));
      assert_ok (sf_plane_init_zeroed (&trimap, width, 40, 1));
      for (int y = 0; y < 40; y++)
        {
          memset (sf_plane_pixel (&trimap, width / 2 - 20, y), SF_TRIMAP_UNKNOWN, 40);
          memset (sf_plane_pixel (&trimap, width / 2 + 20, y), 255, width / 2 - 20);
        }

      assert_ok (sf_matte_solve (&ball.picture, &trimap, &ball.selection, &job));
      work[i] = job.tally.cpu;
    }

  g_assert_cmpfloat (work[0], >, 0);
  g_assert_cmpfloat (work[1], ==, work[0]);
}

void
add_matte_tests (void)
{
  g_test_add_func ("/matte/painted-fur", test_painted_fur);
  g_test_add_func ("/matte/fur-is-found", test_fur_is_found);
  g_test_add_func ("/matte/crisp-edge-and-inside-stay", test_crisp_edge_and_inside_stay);
  g_test_add_func ("/matte/blur-is-found", test_blur_is_found);
  g_test_add_func ("/matte/strokes-mend", test_strokes_mend);
  g_test_add_func ("/matte/one-side-changes-nothing", test_one_side_changes_nothing);
  g_test_add_func ("/matte/colors-lose-the-background", test_colors_lose_the_background);
  g_test_add_func ("/matte/work-grows-with-the-edge", test_work_grows_with_the_edge);
}

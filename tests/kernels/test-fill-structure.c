/* What a fill continues, and what it leaves alone: rims, lines, objects and other holes. */
#include "fills.h"
#include "scene/neighbors.h"

static const SfFillParams DEFAULTS = { 0 };
static const uint32_t RED = 0xff2828dc;

static uint32_t
grey (double level)
{
  return 0xff000000 + 0x010101 * (uint32_t) lround (level);
}

static int
green_at (const SfPlane *picture, int x, int y)
{
  return ((const uint8_t *) sf_plane_pixel (picture, x, y))[1];
}

static int
worst_error (const Holed *holed, const SfPlane *result)
{
  const uint8_t *truth = holed->truth.pixels;
  int worst = 0;

  for (size_t i = 0; i < sf_plane_bytes (result); i++)
    worst = MAX (worst, abs (((const uint8_t *) result->pixels)[i] - truth[i]));

  return worst;
}

static uint32_t
paint_button (int x, int y)
{
  return abs (x - 150) < 104 && abs (y - 100) < 34 ? RED : paint_noise (x / 3, y / 3);
}

/* On a halftone. */
static uint32_t
paint_bubble (int x, int y)
{
  const double radius = hypot ((x - 150) / 146.0, (y - 100) / 54.0);

  return grey (radius < 0.96 || (radius > 1 && (x / 3 + y / 3) % 2) ? 255 : 0);
}

static uint32_t
paint_glow (int x, int y)
{
  return grey (40 + 150 * exp (-pow (hypot (x - 150, y - 100) / 130, 2)));
}

/* A graded star on white, whose notches come close to the hole. */
static uint32_t
paint_burst (int x, int y)
{
  return grey (abs (x - 150) < 104 + abs (y % 40 - 20) && abs (y - 100) < 34 + abs (x % 40 - 20)
                 ? y * 0.8
                 : 255);
}

typedef struct
{
  Painter painter;
  int tolerance;
} Surface;

static void
test_smooth_rim (const void *data)
{
  const Surface *surface = data;
  AUTO_HOLED holed = holed_new (300, 200, surface->painter);

  give_role (&holed, SF_FILL_HOLE, 50, 70, 201, 61);

  SF_AUTO_PLANE result = fill_holed (&holed, DEFAULTS);

  g_assert_cmpint (worst_error (&holed, &result), <=, surface->tolerance);
}

static uint32_t
paint_grainy_glow (int x, int y)
{
  return paint_glow (x, y) + 0x010101 * (paint_noise (x, y) % 9);
}

static void
test_smooth_rim_keeps_grain (void)
{
  AUTO_HOLED holed = holed_new (300, 200, paint_grainy_glow);
  double sum = 0;
  double squares = 0;

  give_role (&holed, SF_FILL_HOLE, 50, 70, 200, 60);

  SF_AUTO_PLANE result = fill_holed (&holed, DEFAULTS);

  for (int i = 0; i < 40 * 40; i++)
    {
      const int x = 130 + i % 40;
      const int y = 80 + i / 40;
      const int grain = green_at (&result, x, y) - (int) (paint_glow (x, y) & 0xff) - 4;

      sum += grain;
      squares += grain * grain;
    }

  /* Nine equally likely levels deviate by 2.58. */
  g_assert_cmpfloat_with_epsilon (sum / 1600, 0, 5);
  g_assert_cmpfloat_with_epsilon (sqrt (squares / 1600 - pow (sum / 1600, 2)), 2.58, 0.5);
}

static double
from_slant (int x, int y)
{
  return fabs (y - 150 + 0.3 * x) / hypot (1, 0.3);
}

static double
from_circle (int x, int y)
{
  return fabs (hypot (x - 150, y - 130) - 105);
}

/* They meet at a point beyond the frame, as in perspective. */
static double
from_rails (int x, int y)
{
  return fmin (fabs (y - 60 - 0.15 * x), fabs (y - 170 + 0.12 * x));
}

static uint32_t
ink (double distance)
{
  return grey (230 - 220 * sf_ramp (distance, 1.6, 0.6));
}

static uint32_t
paint_drawing (int x, int y)
{
  return ink (fmin (from_slant (x, y), from_circle (x, y)));
}

static uint32_t
paint_rails (int x, int y)
{
  return ink (from_rails (x, y)) + (paint_noise (x, y) & 0x070707);
}

/* Nine tenths of the line come back within the hole. */
static void
assert_continued (const Holed *holed, const SfPlane *result, double (*distance) (int x, int y))
{
  int hidden = 0;
  int back = 0;

  for (int y = 0; y < result->height; y++)
    for (int x = 0; x < result->width; x++)
      if (role_of (holed, x, y) == SF_FILL_HOLE && distance (x, y) < 0.5)
        {
          hidden++;
          back += green_at (result, x, y) < 120;
        }

  g_assert_cmpint (hidden, >, 50);
  g_assert_cmpint (back, >=, 0.9 * hidden);
}

/* No ink lies more than a pixel from the true one. */
static void
assert_no_stray_ink (const Holed *holed, const SfPlane *result)
{
  for (int y = 1; y < result->height - 1; y++)
    for (int x = 1; x < result->width - 1; x++)
      {
        int darkest = 255;

        for (int i = 0; i < 9; i++)
          darkest = MIN (darkest, green_at (&holed->truth, x + i % 3 - 1, y + i / 3 - 1));
        g_assert_true (green_at (result, x, y) >= 120 || darkest < 200);
      }
}

static void
test_line_and_circle (void)
{
  AUTO_HOLED holed = holed_new (300, 260, paint_drawing);

  give_role (&holed, SF_FILL_HOLE, 100, 80, 90, 60);
  give_role (&holed, SF_FILL_HOLE, 115, 210, 70, 40);

  SF_AUTO_PLANE result = fill_holed (&holed, DEFAULTS);

  assert_continued (&holed, &result, from_slant);
  assert_continued (&holed, &result, from_circle);
  assert_no_stray_ink (&holed, &result);
}

static void
test_perspective (void)
{
  AUTO_HOLED holed = holed_new (300, 220, paint_rails);

  cut_disc (&holed, 150, 118, 62);

  SF_AUTO_PLANE result = fill_holed (&holed, DEFAULTS);

  assert_continued (&holed, &result, from_rails);
  assert_no_stray_ink (&holed, &result);
}

/* Dashes, each too short to be taken for a line. */
static uint32_t
paint_dashes (int x, int y)
{
  return ink (x % 10 < 6 && x < 110 ? from_slant (x, y) : 9) + (paint_noise (x, y) & 0x070707);
}

static int
count_inked_columns (const SfPlane *result)
{
  int count = 0;

  for (int x = 160; x < 210; x++)
    count += green_at (result, x, (int) lround (150 - 0.3 * x)) < 150;

  return count;
}

static void
test_drawn_line (void)
{
  AUTO_HOLED holed = holed_new (300, 200, paint_dashes);
  SF_AUTO_PLANE drawn = { 0 };

  cut_disc (&holed, 165, 100, 62);
  assert_ok (sf_plane_init (&drawn, 300, 200, sizeof (uint16_t)));

  /* A second stroke crosses the first. */
  for (int i = 0; i < 300 * 200; i++)
    ((uint16_t *) drawn.pixels)[i] = (from_slant (i % 300, i / 300) < 4 && abs (i % 300 - 140) < 90)
                                         || abs (i % 300 - 130) < 4
                                       ? UINT16_MAX
                                       : 0;

  SF_AUTO_PLANE free = fill_holed (&holed, DEFAULTS);
  SF_AUTO_PLANE led = fill_holed (&holed, (SfFillParams) { .straight = &drawn });

  g_assert_cmpint (count_inked_columns (&free), <, 10);
  g_assert_cmpint (count_inked_columns (&led), >, 22);
}

static void
test_far_holes (void)
{
  AUTO_HOLED holed = holed_new (400, 150, paint_noise);

  cut_disc (&holed, 90, 75, 40);

  SF_AUTO_PLANE alone = fill_holed (&holed, DEFAULTS);

  cut_disc (&holed, 330, 30, 5);

  SF_AUTO_PLANE both = fill_holed (&holed, DEFAULTS);

  for (int y = 0; y < 150; y++)
    g_assert_cmpmem (sf_plane_row (&alone, y), 4 * 300, sf_plane_row (&both, y), 4 * 300);
}

static void
test_variations_take_other_material (void)
{
  AUTO_HOLED holed = holed_new (260, 260, paint_noise);
  uint8_t users[260][260] = { 0 };
  int shared = 0;

  give_role (&holed, SF_FILL_HOLE, 100, 100, 60, 60);

  for (int variation = 1; variation <= 2; variation++)
    {
      SF_AUTO_FILL fill = solve_holed (&holed, (SfFillParams) { .variation = variation });

      for (int i = 0; i < 60 * 60; i++)
        {
          int x = 100 + i % 60;
          int y = 100 + i / 60;

          sf_fill_locate (fill, &x, &y);
          shared += variation == 2 && users[y][x] & 1;
          users[y][x] |= variation;
        }
    }

  /* With other random numbers alone, they would share over half. */
  g_assert_cmpint (shared, <, 60 * 60 / 4);
}

static bool
is_on_crate (int x, int y)
{
  return x >= 150 && x < 250 && y >= 50 && y < 150;
}

static uint32_t
paint_crate (int x, int y)
{
  return (is_on_crate (x, y) ? RED : 0xffa0a0a0) + (paint_noise (x, y) & 0x1f1f1f);
}

/* Fills a box, with the crate detected in cells of 5 pixels. */
static SfPlane
fill_beside_crate (SfBox box)
{
  AUTO_HOLED holed = holed_new (300, 200, paint_crate);
  const SfBox picture = sf_plane_box (&holed.roles);
  SF_AUTO_DETECTIONS detections = { 0 };

  for (int i = 0; i < SF_DETECTION_COUNT; i++)
    assert_ok (sf_plane_init_zeroed (&detections.maps[i], 60, 40, sizeof (float)));
  for (int i = 0; i < 60 * 40; i++)
    ((float *) detections.maps[SF_DETECTION_OBJECT].pixels)[i] =
      is_on_crate (i % 60 * 5, i / 60 * 5);

  give_role (&holed, SF_FILL_HOLE, box.left, box.top, box.width, box.height);
  assert_ok (sf_fill_spare_objects (&holed.roles, picture, picture, &detections, &(SfJob) { 0 }));

  return fill_holed (&holed, DEFAULTS);
}

static void
test_objects (void)
{
  SF_AUTO_PLANE beside = fill_beside_crate ((SfBox) { 90, 70, 60, 60 });
  SF_AUTO_PLANE blemish = fill_beside_crate ((SfBox) { 185, 85, 30, 30 });
  SF_AUTO_PLANE scratch = fill_beside_crate ((SfBox) { 20, 98, 260, 4 });

  for (int i = 0; i < 58 * 60; i++)
    g_assert_cmpint (green_at (&beside, 90 + i % 58, 70 + i / 58), >, 140);
  for (int x = 185; x < 215; x++)
    g_assert_cmpint (MAX (green_at (&blemish, x, 100), green_at (&scratch, x, 100)), <, 90);
}

/* No two tiles are alike, so nothing fits. */
static uint32_t
paint_mosaic (int x, int y)
{
  return paint_noise ((x + y / 3) / 13, (y + x / 4) / 13);
}

static void
test_doubt (void)
{
  for (int i = 0; i < 2; i++)
    {
      AUTO_HOLED holed = holed_new (200, 160, i ? paint_mosaic : paint_rails);

      cut_disc (&holed, 100, 80, 40);

      SF_AUTO_FILL fill = solve_holed (&holed, DEFAULTS);

      g_assert_cmpint (sf_fill_is_doubtful (fill), ==, i);
    }
}

void
add_fill_structure_tests (void)
{
  static const Surface surfaces[] = {
    { paint_button, 0 }, { paint_bubble, 0 }, { paint_glow, 5 }, { paint_burst, 5 }
  };

  g_test_add_data_func ("/fill/rim/button", &surfaces[0], test_smooth_rim);
  g_test_add_data_func ("/fill/rim/bubble", &surfaces[1], test_smooth_rim);
  g_test_add_data_func ("/fill/rim/glow", &surfaces[2], test_smooth_rim);
  g_test_add_data_func ("/fill/rim/burst", &surfaces[3], test_smooth_rim);
  g_test_add_func ("/fill/rim/grain", test_smooth_rim_keeps_grain);
  g_test_add_func ("/fill/lines/slant-and-circle", test_line_and_circle);
  g_test_add_func ("/fill/lines/perspective", test_perspective);
  g_test_add_func ("/fill/lines/drawn", test_drawn_line);
  g_test_add_func ("/fill/far-holes", test_far_holes);
  g_test_add_func ("/fill/variations-differ", test_variations_take_other_material);
  g_test_add_func ("/fill/objects", test_objects);
  g_test_add_func ("/fill/doubt", test_doubt);
}

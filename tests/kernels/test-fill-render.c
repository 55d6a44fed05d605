/* A fill applied to pixels of every kind; its membrane; growing a hole. */
#include "fill/membrane.h"
#include "fills.h"

enum
{
  WIDTH = 70,
  HEIGHT = 50,
};

static const SfJob JOB = { .threads = 2 };
static const int SAMPLE_SIZES[] = { 1, 1, 2, 4, 2, 4, 8 };

static Holed
holed_noise (void)
{
  Holed holed = holed_new (WIDTH, HEIGHT, paint_noise);

  cut_disc (&holed, 33, 24, 11);
  give_role (&holed, SF_FILL_HOLE, 0, 45, 6, 5);
  give_role (&holed, SF_FILL_ABSENT, 6, 45, 3, 5);

  return holed;
}

/* As floats, these include NaN and infinities. */
static SfPlane
random_bits (int pixel_size)
{
  SfPlane plane;

  assert_ok (sf_plane_init (&plane, WIDTH, HEIGHT, pixel_size));
  for (size_t i = 0; i < sf_plane_bytes (&plane); i++)
    ((uint8_t *) plane.pixels)[i] = (uint8_t) paint_noise ((int) i, pixel_size);

  return plane;
}

static void
check_bits (const SfFill *fill, const SfEncoding *encoding)
{
  const int size = SAMPLE_SIZES[encoding->sample] * encoding->channels;
  const bool is_copied = encoding->sample == SF_SAMPLE_INDEX || !encoding->is_color;
  SF_AUTO_PLANE before = random_bits (size);
  SF_AUTO_PLANE after = random_bits (size);

  assert_ok (sf_fill_render (fill, &after, encoding, &JOB));

  for (int i = 0; i < WIDTH * HEIGHT; i++)
    {
      int x = i % WIDTH;
      int y = i / WIDTH;
      const void *result = sf_plane_pixel (&after, x, y);

      if (!sf_fill_locate (fill, &x, &y) || is_copied)
        g_assert_cmpmem (result, size, sf_plane_pixel (&before, x, y), size);
    }
}

static void
test_bits (void)
{
  AUTO_HOLED holed = holed_noise ();
  SF_AUTO_FILL fill = solve_holed (&holed, (SfFillParams) { 0 });

  for (SfSample sample = SF_SAMPLE_INDEX; sample <= SF_SAMPLE_DOUBLE; sample++)
    {
      check_bits (fill, &(SfEncoding) { sample, 1, 1, false, NULL });
      for (int channels = 1; channels <= 4; channels++)
        check_bits (fill, &(SfEncoding) { sample, channels, SF_GAMMA_SRGB, true, NULL });
    }
}

/* Far brighter than white in floating point, and finer than 8 bits can tell. */
static SfColor
ramp_at (int i, SfSample sample)
{
  const int y = i / WIDTH;
  const float root = 0.5f + 0.002f * (float) (i % WIDTH) + 0.001f * (float) y;
  const float grey = root * root * (sample >= SF_SAMPLE_HALF ? 4.f : 1.f);

  return (SfColor) { grey, grey, grey, 1 };
}

/* The fill was solved on noise, so all of the ramp's smoothness is the membrane's work. */
static void
check_ramp (const SfFill *fill, const Holed *holed, const SfEncoding *encoding)
{
  SF_AUTO_PLANE pixels = random_bits (SAMPLE_SIZES[encoding->sample] * encoding->channels);
  const float tolerance = encoding->sample == SF_SAMPLE_U8 ? 0.04f : 0.02f;
  SfTransfer transfer;
  SfColor color;

  sf_transfer_init (&transfer, encoding);
  for (int i = 0; i < WIDTH * HEIGHT; i++)
    if (role_of (holed, i % WIDTH, i / WIDTH) == SF_FILL_MATERIAL)
      {
        color = ramp_at (i, encoding->sample);
        sf_encode (&transfer, &color, sf_plane_pixel (&pixels, i, 0), 1);
      }

  assert_ok (sf_fill_render (fill, &pixels, encoding, &JOB));

  for (int i = 0; i < WIDTH * 45; i++)
    {
      sf_decode (&transfer, sf_plane_pixel (&pixels, i, 0), &color, 1);
      g_assert_cmpfloat_with_epsilon (color[0] / ramp_at (i, encoding->sample)[0], 1, tolerance);
      g_assert_cmpfloat (color[3], ==, 1);
    }
}

static void
test_ramp (void)
{
  AUTO_HOLED holed = holed_noise ();
  SF_AUTO_FILL fill = solve_holed (&holed, (SfFillParams) { 0 });

  for (SfSample sample = SF_SAMPLE_U8; sample <= SF_SAMPLE_DOUBLE; sample++)
    for (int channels = 1; channels <= 4; channels++)
      check_ramp (fill, &holed,
                  &(SfEncoding) { sample, channels, sample % 2 ? SF_GAMMA_SRGB : 1, true, NULL });
}

enum
{
  GRAVEL_ROWS = 40,
  LEAST_GREEN = 150 - GRAVEL_ROWS,
};

/* Rough, and less green with each row. */
static uint32_t
paint_gravel (int x, int y)
{
  const int grain = (int) (paint_noise (x, y) % 41) - 20;
  const uint8_t rgba[4] = { 120 + grain, 150 - sf_min (y, GRAVEL_ROWS) + grain, 90 + grain, 255 };
  uint32_t pixel;

  memcpy (&pixel, rgba, sizeof pixel);

  return pixel;
}

/* Closing the step to each further piece would take more green away, and end in magenta. */
static void
test_open_side (void)
{
  const int depth = 50;
  AUTO_HOLED holed = holed_new (200, GRAVEL_ROWS + depth, paint_gravel);

  give_role (&holed, SF_FILL_HOLE, 0, GRAVEL_ROWS, 200, depth);

  SF_AUTO_PLANE filled = fill_holed (&holed, (SfFillParams) { 0 });
  double tint = 0;

  for (int x = 0; x < filled.width; x++)
    {
      const uint8_t *rgba = sf_plane_pixel (&filled, x, filled.height - 1);

      tint += (double) (rgba[1] - rgba[0]) / filled.width;
    }

  g_assert_cmpfloat (tint, >=, LEAST_GREEN - 120);
}

static bool
is_in_ring (int x, int y)
{
  return fabs (hypot (x - 100, y - 100) - 60) < 35;
}

/* x^2 - y^2 is harmonic on the grid too, so a membrane that is held to it at the rim takes it on.
 */
static float
saddle (int x, int y)
{
  return (float) (x * x - y * y) / 40000;
}

static SfMembraneCell
saddle_cell (int x, int y)
{
  SfMembraneCell cell = { .right = is_in_ring (x + 1, y),
                          .down = is_in_ring (x, y + 1),
                          .anchor = 1e-12f };

  for (int i = 0; i < 4; i++)
    {
      const SfCoord next = { x + (i == 0) - (i == 1), y + (i == 2) - (i == 3) };

      if (!is_in_ring (next.x, next.y))
        {
          cell.anchor++;
          cell.load += saddle (next.x, next.y);
        }
    }

  return cell;
}

static void
test_membrane (void)
{
  SfHoleTiles tiles;

  assert_ok (sf_hole_tiles_init (&tiles, 200, 200));
  for (int i = 0; i < 200 * 200; i++)
    if (is_in_ring (i % 200, i / 200))
      sf_hole_tiles_keep (&tiles, i % 200, i / 200);
  assert_ok (sf_hole_tiles_number (&tiles));

  const int count = tiles.count * SF_TILE_AREA;
  g_autofree SfMembraneCell *cells = g_new0 (SfMembraneCell, count);

  for (int i = 0; i < count; i++)
    {
      const SfCoord spot = sf_hole_tile_spot (&tiles, i);

      if (is_in_ring (spot.x, spot.y))
        cells[i] = saddle_cell (spot.x, spot.y);
    }

  assert_ok (sf_membrane_solve (cells, &tiles, 8, &(SfMeter) { .job = &JOB }));

  for (int i = 0; i < count; i++)
    {
      const SfCoord spot = sf_hole_tile_spot (&tiles, i);

      g_assert_cmpfloat_with_epsilon (cells[i].value[0],
                                      is_in_ring (spot.x, spot.y) ? saddle (spot.x, spot.y) : 0,
                                      1e-3);
    }

  sf_hole_tiles_clear (&tiles);
}

static void
test_grow (void)
{
  static const int DOTS[][3] = {
    { 1, 2, 65535 }, { 30, 20, 900 }, { 34, 25, 40000 }, { 69, 49, 1 }
  };

  for (int radius = 0; radius < 100; radius = 2 * radius + 1)
    {
      SF_AUTO_PLANE coverage = random_bits (2);

      memset (coverage.pixels, 0, sf_plane_bytes (&coverage));
      for (int i = 0; i < SF_COUNT_OF (DOTS); i++)
        *(uint16_t *) sf_plane_pixel (&coverage, DOTS[i][0], DOTS[i][1]) = DOTS[i][2];

      assert_ok (sf_fill_grow (&coverage, radius, &JOB));

      for (int at = 0; at < WIDTH * HEIGHT; at++)
        {
          const int y = at / WIDTH;
          int expected = 0;

          for (int i = 0; i < SF_COUNT_OF (DOTS); i++)
            if (hypot (at % WIDTH - DOTS[i][0], y - DOTS[i][1]) < radius + 0.5)
              expected = MAX (expected, DOTS[i][2]);

          g_assert_cmpint (((uint16_t *) coverage.pixels)[at], ==, expected);
        }
    }
}

void
add_fill_render_tests (void)
{
  g_test_add_func ("/fill/render/bits", test_bits);
  g_test_add_func ("/fill/render/ramp", test_ramp);
  g_test_add_func ("/fill/render/open-side", test_open_side);
  g_test_add_func ("/fill/membrane", test_membrane);
  g_test_add_func ("/fill/grow", test_grow);
}

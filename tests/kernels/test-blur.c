/* The blurred extension, against a Gaussian that is summed over every pixel in double precision. */
#include "pictures.h"

enum
{
  WIDTH = 240,
  HEIGHT = 160,
};

static const SfEncoding RGBA = { SF_SAMPLE_U8, 4, SF_GAMMA_SRGB, true, NULL };

static SfMap *
blurring_map (int width, int height, SfAnchor anchor)
{
  SF_AUTO_PICTURE picture = noise_picture (WIDTH, HEIGHT, UINT32_MAX, 1);
  SF_AUTO_PLAN plan = plan_for (&picture, (SfRetargetParams) { .method = SF_METHOD_REFRAME,
                                                               .allow_extend = true,
                                                               .extend_with = SF_EXTEND_BLUR });
  SfJob job = { 0 };
  SfMap *map;

  assert_ok (sf_plan_resize (plan, &(SfTarget) { width, height, .anchor = anchor }, &job));
  assert_ok (sf_map_new (&map, plan, &job));
  assert_ok (sf_map_index (map, &job));
  g_assert_cmpint (sf_map_extension (map), ==, SF_EXTENSION_BLUR);

  return map;
}

/* Black and white lines in red, which show whether light is mixed; steps in green and blue; and an
 * invisible corner of another colour. */
static SfPlane
pattern (void)
{
  SfPlane plane;

  assert_ok (sf_plane_init (&plane, WIDTH, HEIGHT, 4));
  for (int y = 0; y < HEIGHT; y++)
    for (int x = 0; x < WIDTH; x++)
      {
        const uint8_t shown[4] = { x % 2 * 255, x < 110 ? 60 : 220, y < 70 ? 200 : 90, 255 };
        const uint8_t hidden[4] = { 0, 255, 0, 0 };

        memcpy (pixel_at (&plane, x, y), x > 130 && y > 120 ? hidden : shown, 4);
      }

  return plane;
}

static SfPlane
render (const SfMap *map, const SfPlane *source, const SfEncoding *encoding, SfJob job)
{
  SfPlane result;

  assert_ok (sf_map_render (map, source, encoding, &result, &job));

  return result;
}

static bool
is_added (const SfMap *map, int x, int y)
{
  return !sf_map_locate (map, &(float) { (float) x + 0.5f }, &(float) { (float) y + 0.5f });
}

static double
linear_of (int byte)
{
  return byte <= 10 ? byte / 255.0 / 12.92 : pow ((byte / 255.0 + 0.055) / 1.055, 2.4);
}

/* The pixel of the source under a place in the result, once the source covers that. Beyond the
 * result lies its mirror image. */
static int
covering (int place, int result_side, int source_side, double scale)
{
  const double within = result_side - fabs (result_side - fabs (place + 0.5));

  return (int) (source_side / 2.0 + (within - result_side / 2.0) / scale);
}

/* In linear light, multiplied by alpha. */
static void
blur_naively (const SfPlane *source, const SfPlane *result, int x, int y, double color[4])
{
  const double scale = fmax ((double) result->width / WIDTH, (double) result->height / HEIGHT);
  const double sigma = 0.045 * sf_max (result->width, result->height);
  const int reach = (int) (3 * sigma);

  memset (color, 0, 4 * sizeof *color);
  for (int dy = -reach; dy <= reach; dy++)
    for (int dx = -reach; dx <= reach; dx++)
      {
        const uint8_t *pixel = sf_plane_pixel (source,
                                               covering (x + dx, result->width, WIDTH, scale),
                                               covering (y + dy, result->height, HEIGHT, scale));
        const double weight = exp (-(dx * dx + dy * dy) / (2 * sigma * sigma))
                              / (2 * G_PI * sigma * sigma) * pixel[3] / 255;

        for (int i = 0; i < 4; i++)
          color[i] += weight * (i < 3 ? linear_of (pixel[i]) : 1);
      }
}

static void
assert_blurred (const SfPlane *source, const SfPlane *result, int x, int y)
{
  const uint8_t *pixel = sf_plane_pixel (result, x, y);
  double expected[4];

  blur_naively (source, result, x, y, expected);
  for (int i = 0; i < 4; i++)
    g_assert_cmpfloat_with_epsilon (pixel[3] / 255.0 * (i < 3 ? linear_of (pixel[i]) : 1),
                                    expected[i], 0.025);
}

static void
test_equals_a_naive_blur (void)
{
  static const int sizes[][2] = { { WIDTH, 320 }, { 400, HEIGHT } };
  SF_AUTO_PLANE source = pattern ();

  for (int i = 0; i < SF_COUNT_OF (sizes); i++)
    {
      SF_AUTO_MAP map = blurring_map (sizes[i][0], sizes[i][1], SF_ANCHOR_CENTER);
      SF_AUTO_PLANE result = render (map, &source, &RGBA, (SfJob) { 0 });

      for (int y = 0; y < result.height; y += 13)
        for (int x = 0; x < result.width; x += 13)
          if (is_added (map, x, y))
            assert_blurred (&source, &result, x, y);
          else
            g_assert_cmphex (*pixel_at (&result, x, y), ==,
                             *pixel_at (&source, x - (result.width - WIDTH) / 2,
                                        y - (result.height - HEIGHT) / 2));
    }
}

/* Neither the edges nor the dither may change it, in any shape. */
static void
test_flat_stays_flat (void)
{
  static const int sizes[][2] = { { 500, 300 }, { 1, 700 }, { 3000, 2 }, { 3, 7 } };
  static const uint32_t colors[] = { 0xffffffff, 0xff000000, 0xff01fe80, 0x80c04002 };

  for (int i = 0; i < SF_COUNT_OF (sizes); i++)
    {
      SF_AUTO_MAP map = blurring_map (sizes[i][0], sizes[i][1], SF_ANCHOR_TOP);
      SF_AUTO_PLANE source = pattern ();

      for (size_t pixel = 0; pixel < sf_plane_area (&source); pixel++)
        ((uint32_t *) source.pixels)[pixel] = colors[i];

      SF_AUTO_PLANE result = render (map, &source, &RGBA, (SfJob) { 0 });

      for (size_t pixel = 0; pixel < sf_plane_area (&result); pixel++)
        g_assert_cmphex (((uint32_t *) result.pixels)[pixel], ==, colors[i]);
    }
}

/* Between two greys that are one level apart, plain rounding would leave a single step. */
static void
test_has_no_bands (void)
{
  SF_AUTO_MAP map = blurring_map (WIDTH, 400, SF_ANCHOR_TOP);
  SF_AUTO_PLANE source = { 0 };
  int last = 16 * 20;

  assert_ok (sf_plane_init (&source, WIDTH, HEIGHT, 1));
  for (size_t i = 0; i < sf_plane_area (&source); i++)
    ((uint8_t *) source.pixels)[i] = i % WIDTH < WIDTH / 2 ? 20 : 21;

  SF_AUTO_PLANE result = render (map, &source,
                                 &(SfEncoding) { SF_SAMPLE_U8, 1, SF_GAMMA_SRGB, true, NULL },
                                 (SfJob) { 0 });

  for (int left = 0; left < WIDTH; left += 4)
    {
      int sum = 0;

      for (int i = 0; i < 16; i++)
        sum += *(uint8_t *) sf_plane_pixel (&result, left + i % 4, 300 + i / 4);
      g_assert_cmpint (abs (sum - last), <=, 3);
      last = sum;
    }

  g_assert_cmpint (last, ==, 16 * 21);
}

static void
test_threads_agree (void)
{
  SF_AUTO_MAP map = blurring_map (333, 517, SF_ANCHOR_LEFT);
  SF_AUTO_PLANE source = pattern ();
  SF_AUTO_PLANE one = render (map, &source, &RGBA, (SfJob) { SF_BACKEND_PORTABLE, .threads = 1 });
  SF_AUTO_PLANE five = render (map, &source, &RGBA, (SfJob) { SF_BACKEND_CPU, .threads = 5 });

  g_assert_cmpmem (one.pixels, sf_plane_bytes (&one), five.pixels, sf_plane_bytes (&five));
}

static void
test_selections_and_indices_get_zeros (void)
{
  SF_AUTO_MAP map = blurring_map (WIDTH, 2 * HEIGHT, SF_ANCHOR_TOP);
  SF_AUTO_PLANE source = pattern ();
  SF_AUTO_PLANE expected = { 0 };
  SF_AUTO_PLANE unfilled = render (sf_map_unfilled (map), &source, &RGBA, (SfJob) { 0 });
  SF_AUTO_PLANE indices =
    render (map, &source, &(SfEncoding) { .sample = SF_SAMPLE_INDEX }, (SfJob) { 0 });

  assert_ok (sf_plane_crop (&source, (SfBox) { 0, 0, WIDTH, 2 * HEIGHT }, &expected));
  g_assert_cmpint (sf_map_extension (sf_map_unfilled (map)), ==, SF_EXTENSION_TRANSPARENT);
  g_assert_cmpint (memcmp (unfilled.pixels, expected.pixels, sf_plane_bytes (&expected)), ==, 0);
  g_assert_cmpint (memcmp (indices.pixels, expected.pixels, sf_plane_bytes (&expected)), ==, 0);
}

/* A sketch only samples, so the lines in red do not count. */
static void
test_a_sketch_is_like_the_result (void)
{
  SF_AUTO_MAP map = blurring_map (WIDTH, 400, SF_ANCHOR_CENTER);
  SF_AUTO_PLANE source = pattern ();
  SF_AUTO_PLANE result = render (map, &source, &RGBA, (SfJob) { 0 });
  SF_AUTO_PLANE sketch = { 0 };

  assert_ok (sf_map_sketch_blur (map, &source, &RGBA, 3, &sketch));
  for (int y = 1; y < result.height; y += 3)
    for (int x = 1; x < result.width; x += 3)
      {
        const uint8_t *rough = sf_plane_pixel (&sketch, x / 3, y / 3);
        const uint8_t *fine = sf_plane_pixel (&result, x, y);

        for (int i = 1; i < 3; i++)
          g_assert_cmpint (abs (rough[i] * rough[3] - fine[i] * fine[3]) / 255, <=, 20);
      }
}

void
add_blur_tests (void)
{
  g_test_add_func ("/blur/equals-a-naive-blur", test_equals_a_naive_blur);
  g_test_add_func ("/blur/flat-stays-flat", test_flat_stays_flat);
  g_test_add_func ("/blur/has-no-bands", test_has_no_bands);
  g_test_add_func ("/blur/threads-agree", test_threads_agree);
  g_test_add_func ("/blur/selections-and-indices-get-zeros", test_selections_and_indices_get_zeros);
  g_test_add_func ("/blur/a-sketch-is-like-the-result", test_a_sketch_is_like_the_result);
}

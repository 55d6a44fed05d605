/* Counts the bytes that whole jobs send over the bus, and their launches. */
#include <glib.h>

#include "core/cuda/driver.h"
#include "core/sample.h"
#include "distance/distance.h"
#include "fill/fill.h"
#include "matte/matte.h"
#include "retarget/retarget.h"
#include "tests/cuda-sim/counts.h"

#define assert_ok(call) g_assert_cmpint (call, ==, SF_OK)

/* That a figure is `least`, plus no more than `extra`. */
#define assert_within(figure, least, extra)           \
  G_STMT_START                                        \
  {                                                   \
    g_assert_cmpuint (figure, >=, least);             \
    g_assert_cmpuint (figure, <=, (least) + (extra)); \
  }                                                   \
  G_STMT_END

enum
{
  WIDTH = 80,
  HEIGHT = 50,
  AREA = WIDTH * HEIGHT,
  TAP_BYTES = 40 * (WIDTH + HEIGHT), /* at most, for the filters of a warp */
};

static SimCounts *counts;
static SfJob job;

static void
start_counting (void)
{
  *counts = (SimCounts) { .held_bytes = counts->held_bytes };
  job = (SfJob) { .backend = SF_BACKEND_CUDA, .threads = 1 };
}

static SfPlane
noise (int pixel_size)
{
  SfPlane plane;
  uint64_t seed = 1;

  assert_ok (sf_plane_init (&plane, WIDTH, HEIGHT, pixel_size));
  for (size_t i = 0; i < sf_plane_bytes (&plane); i++)
    ((uint8_t *) plane.pixels)[i] = (uint8_t) sf_random (&seed);

  return plane;
}

static SfPlan *
new_plan (SfMethod method)
{
  const SfRetargetParams params = {
    .method = method, .amount = 100, .allow_crop = true, .allow_warp = true
  };
  SfPicture picture = { .guide = noise (4) };
  SfPlan *plan;

  assert_ok (sf_plan_new (&plan, &picture, NULL, &params));

  return plan;
}

/* Renders a layer of float RGBA, and checks the traffic of that alone. */
static void
render (const SfPlan *plan, const SfPlane *layer, bool is_on_card)
{
  const SfEncoding encoding = { SF_SAMPLE_FLOAT, 4, 1, true, NULL };
  SF_AUTO_MAP map = NULL;
  SF_AUTO_PLANE result = { 0 };

  start_counting ();
  assert_ok (sf_map_new (&map, plan, &job));
  assert_ok (sf_map_render (map, layer, &encoding, &result, &job));
  assert_within (counts->uploaded_bytes, is_on_card ? 0 : sf_plane_bytes (layer),
                 sizeof (SfTransfer) + TAP_BYTES);
  g_assert_cmpuint (counts->downloaded_bytes, ==, sf_plane_bytes (&result));
  g_assert_cmpint (counts->launches, ==, 2);
  g_assert_cmpstr (sf_job_backend_used (&job), ==, "cuda");
}

/* At this size the analysis thumbnail, of four planes, is as large as the guide. */
static void
test_resize (void)
{
  SF_AUTO_PLAN plan = new_plan (SF_METHOD_NATURAL);
  SF_AUTO_PLANE layer = noise (16);

  start_counting ();
  assert_ok (sf_plan_resize (plan, &(SfTarget) { .width = 60, .height = HEIGHT }, &job));
  assert_within (counts->uploaded_bytes, 4 * AREA, 100);
  g_assert_cmpuint (counts->downloaded_bytes, ==, 4 * 4 * AREA);
  g_assert_cmpint (counts->launches, ==, 5);

  render (plan, &layer, false);
  sf_cuda_free_spares ();
  g_assert_cmpuint (counts->held_bytes, ==, 0);
}

/* Each crops, and then scales. */
static void
test_resize_previews (void)
{
  SF_AUTO_PLAN plan = new_plan (SF_METHOD_REFRAME);
  SF_AUTO_PLANE layer = noise (16);

  sf_plane_freeze (&layer);

  for (int i = 0; i < 3; i++)
    {
      const SfTarget target = { .width = 20 + i, .height = 25, .crop = { 10, 0, 40, HEIGHT } };

      start_counting ();
      assert_ok (sf_plan_resize (plan, &target, &job));
      g_assert_true (i == 0 || counts->uploaded_bytes + counts->launches == 0);
      render (plan, &layer, i > 0);
    }
}

/* A script's field stays on the card, and only its samples come back. */
static void
test_field (void)
{
  SF_AUTO_PLANE coverage = noise (2);

  for (SfSample sample = SF_SAMPLE_U8; sample <= SF_SAMPLE_DOUBLE; sample++)
    {
      const SfDistanceParams params = {
        .threshold = 0.5, .downscale = 1, .spread = 2, .quantizer = &(SfQuantizer) { sample, 0 }
      };
      SF_AUTO_PLANE picture = { 0 };

      start_counting ();
      assert_ok (sf_field_draw (&coverage, &params, &picture, &job));
      g_assert_cmpuint (counts->uploaded_bytes, ==, sf_plane_bytes (&coverage));
      g_assert_cmpuint (counts->downloaded_bytes, ==, AREA * sf_sample_size (sample));
      g_assert_cmpint (counts->launches, <=, 13);
    }
}

/* A dialog measures once, and renders again for each new spread. */
static void
test_field_previews (void)
{
  SfDistanceParams params = { .threshold = 0.5, .downscale = 1, .edge_value = 0.5 };
  SF_AUTO_PLANE coverage = noise (2);
  SF_AUTO_PLANE field = { 0 };

  start_counting ();
  assert_ok (sf_field_compute (&field, &coverage, &params, &job));
  g_assert_cmpuint (counts->uploaded_bytes, ==, sf_plane_bytes (&coverage));
  g_assert_cmpuint (counts->downloaded_bytes, ==, sf_plane_bytes (&field));
  g_assert_cmpint (counts->launches, <=, 12);

  for (int i = 0; i < 3; i++)
    {
      SF_AUTO_PLANE picture = { 0 };

      start_counting ();
      params.spread = 4 + i;
      assert_ok (sf_field_render (&field, &params, &picture, &job));
      g_assert_cmpuint (counts->uploaded_bytes, ==, 0);
      g_assert_cmpuint (counts->downloaded_bytes, ==, sf_plane_bytes (&picture));
      g_assert_cmpint (counts->launches, ==, 1);
      g_assert_true (i == 0 || counts->allocations == 0);
    }
}

static void
test_fill (void)
{
  SF_AUTO_PLANE guide = noise (4);
  SF_AUTO_PLANE roles = noise (1);
  SF_AUTO_FILL fill = NULL;

  memset (roles.pixels, SF_FILL_MATERIAL, AREA);
  for (int y = 20; y < 26; y++)
    memset (sf_plane_pixel (&roles, 40, y), SF_FILL_HOLE, 6);

  /* With the guide goes a byte for each pixel of the pyramid. An origin comes back for each pixel
   * of the hole's tiles. */
  start_counting ();
  assert_ok (sf_fill_solve (&fill, &guide, &roles, &(SfFillParams) { .has_source = true }, &job));
  assert_within (counts->uploaded_bytes, 4 * AREA, 3 * AREA);
  g_assert_cmpuint (counts->downloaded_bytes, <=, 4 * 4 * 16 * 16);
  g_assert_cmpint (counts->launches, <=, 100);
}

/* Only the spans along the unknown band travel, and nothing comes back before the end. */
static void
test_matte (void)
{
  SF_AUTO_PLANE picture = noise (4);
  SF_AUTO_PLANE trimap = noise (1);
  SF_AUTO_PLANE selection = noise (2);

  for (int i = 0; i < AREA; i++)
    ((uint8_t *) trimap.pixels)[i] = (uint8_t) sf_clamp ((i / WIDTH - 20) * 64, 0, 255);

  start_counting ();
  assert_ok (sf_matte_solve (&picture, &trimap, &selection, &job));
  g_assert_cmpuint (counts->uploaded_bytes, <=, 3 * AREA);
  g_assert_cmpuint (counts->downloaded_bytes, <=, AREA / 2);
  g_assert_cmpint (counts->launches, <=, 100);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  counts = sim_find_counts ();
  g_test_add_func ("/traffic/resize", test_resize);
  g_test_add_func ("/traffic/resize-previews", test_resize_previews);
  g_test_add_func ("/traffic/field", test_field);
  g_test_add_func ("/traffic/field-previews", test_field_previews);
  g_test_add_func ("/traffic/fill", test_fill);
  g_test_add_func ("/traffic/matte", test_matte);

  return g_test_run ();
}

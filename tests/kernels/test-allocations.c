/* Makes each allocation of each engine fail in turn. The sanitizers watch for crashes and leaks. */
#include <errno.h>
#include <stdatomic.h>

#include "check/suites.h"
#include "core/mask-noise.h"
#include "core/sample.h"
#include "fill/fill.h"
#include "pictures.h"
#include "retarget/retarget.h"
#include "saliency/subject.h"
#include "snap/snap.h"
#include "tests.h"

static atomic_int countdown; /* the allocation that takes it to 0 fails */

/* The linker's --wrap demands these names. */
int __real_posix_memalign (void **memory, size_t alignment, size_t size);

int
__wrap_posix_memalign (void **memory, size_t alignment, size_t size)
{
  return countdown > 0 && atomic_fetch_sub (&countdown, 1) == 1
           ? ENOMEM
           : __real_posix_memalign (memory, alignment, size);
}

/* Ends the countdown, and tells whether an allocation has failed. The status must say so. */
static bool
has_failed (SfStatus status)
{
  const bool was_reached = atomic_exchange (&countdown, 0) == 0;

  g_assert_cmpint (status, ==, was_reached ? SF_ERROR_MEMORY : SF_OK);

  return was_reached;
}

static SfStatus
solve (const SfSuite *suite, int number, SfOutcome *outcome)
{
  return suite->solve (SF_INPUT_SMALL, number, 1,
                       &(SfJob) { .backend = SF_BACKEND_CPU, .threads = 1 }, outcome);
}

static void
test_each_allocation (const void *suite)
{
  int failures = 0;

  for (int number = 0; number < 12; number++)
    {
      SfOutcome outcome;

      assert_ok (solve (suite, number, &outcome));

      /* The long ones repeat what the others do. */
      for (int allocation = 1; allocation < 100; allocation++, failures++)
        {
          countdown = allocation;
          if (!has_failed (solve (suite, number, &outcome)))
            break;
        }
    }

  g_assert_cmpint (failures, >, 10);
}

enum
{
  WIDTH = 36,
  HEIGHT = 24
};

static SfPlane
noise (void)
{
  uint64_t seed = 1;
  SfPlane plane;

  assert_ok (sf_plane_init (&plane, WIDTH, HEIGHT, 4));
  for (size_t i = 0; i < sf_plane_area (&plane); i++)
    ((uint32_t *) plane.pixels)[i] = 0xff000000 | sf_random (&seed);

  return plane;
}

/* Zero bytes, but for a square. */
static SfPlane
square_of (uint8_t byte, int pixel_size)
{
  SfPlane plane;

  assert_ok (sf_plane_init_zeroed (&plane, WIDTH, HEIGHT, pixel_size));
  for (int y = 8; y < 13; y++)
    memset (sf_plane_pixel (&plane, 20, y), byte, (size_t) 5 * pixel_size);

  return plane;
}

static SfPlan *
plan_with_fills (void)
{
  const SfRetargetParams params = { .method = SF_METHOD_REFRAME,
                                    .protect_subject = true,
                                    .allow_extend = true,
                                    .extend_with = SF_EXTEND_CONTENT };
  SfPicture picture = { .guide = noise (), .marks = square_of (SF_MARK_REMOVE, 1) };
  SfPlan *plan;

  assert_ok (sf_picture_weigh (&picture));
  assert_ok (sf_plan_new (&plan, &picture, NULL, &params));

  return plan;
}

static SfStatus
reframe (SfPlan *plan, const SfPlane *layer, SfPlane *result)
{
  SfJob job = { .backend = SF_BACKEND_CPU, .threads = 1 };
  SF_AUTO_PLANE selection = { 0 };
  SF_AUTO_MAP map = NULL;

  SF_TRY (sf_plan_resize (plan, &(SfTarget) { .width = 30, .height = 24 }, &job));
  SF_TRY (sf_map_new (&map, plan, &job));
  g_assert_cmpint (sf_map_extension (map), ==, SF_EXTENSION_CONTENT);
  SF_TRY (sf_map_index (map, &job));
  SF_TRY (sf_map_apply (sf_map_unfilled (map), layer, &selection, &job));

  return sf_map_render (map, layer, &SF_FILL_GUIDE_ENCODING, result, &job);
}

/* A removal by a fill and an extension with new content, to the very last allocation. A plan that
 * has failed must still give the right result. */
static void
test_reframing_recovers (void)
{
  SF_AUTO_PLANE layer = noise ();
  SF_AUTO_PLANE expected = { 0 };
  SF_AUTO_PLAN untroubled = plan_with_fills ();

  assert_ok (reframe (untroubled, &layer, &expected));

  for (int allocation = 1;; allocation++)
    {
      SF_AUTO_PLAN plan = plan_with_fills ();
      SF_AUTO_PLANE result = { 0 };

      countdown = allocation;
      if (!has_failed (reframe (plan, &layer, &result)))
        {
          g_test_message ("%d allocations", allocation);
          g_assert_cmpint (allocation, >, 50);
          return;
        }

      assert_ok (reframe (plan, &layer, &result));
      g_assert_cmpmem (result.pixels, sf_plane_bytes (&result), expected.pixels,
                       sf_plane_bytes (&expected));
    }
}

static SfStatus
fill_along_line (SfPlane *pixels, const SfPlane *roles, SfPlane *coverage)
{
  SfJob job = { .backend = SF_BACKEND_CPU, .threads = 1 };
  SF_AUTO_FILL fill = NULL;

  SF_TRY (sf_fill_grow (coverage, 2, &job));
  SF_TRY (sf_fill_solve (&fill, pixels, roles,
                         &(SfFillParams) { .has_source = true, .straight = coverage }, &job));

  return sf_fill_render (fill, pixels, &SF_FILL_GUIDE_ENCODING, &job);
}

static void
test_failed_fill_changes_nothing (void)
{
  SF_AUTO_PLANE before = noise ();
  SF_AUTO_PLANE roles = square_of (SF_FILL_HOLE, 1);

  for (int allocation = 1;; allocation++)
    {
      SF_AUTO_PLANE pixels = noise ();
      SF_AUTO_PLANE coverage = square_of (0xc0, 2);

      countdown = allocation;

      const bool failed = has_failed (fill_along_line (&pixels, &roles, &coverage));

      g_assert_cmpint (memcmp (pixels.pixels, before.pixels, sf_plane_bytes (&before)) == 0, ==,
                       failed);
      if (!failed)
        {
          g_assert_cmpint (allocation, >, 10);
          return;
        }
    }
}

/* All that Select > Subject and the snap do, with a reach that takes a reduced pass first. */
static SfStatus
select_and_track (const SfPlane *picture)
{
  const SfSnapParams params = { 32, SF_SNAP_USUAL_SMOOTHNESS };
  SfJob job = { .backend = SF_BACKEND_CPU, .threads = 1 };
  SF_AUTO_PLANE rough = { 0 };
  SF_AUTO_PLANE snapped = { 0 };
  SF_AUTO_PLANE tracked = { 0 };
  SF_AUTO_PLANE flow = { 0 };
  SF_AUTO_OUTLINE outline = { 0 };
  SF_AUTO_OUTLINE curves = { 0 };
  SF_AUTO_FIT fit = NULL;
  SF_AUTO_TRACKER tracker = NULL;

  SF_TRY (sf_subject_select (NULL, picture, &rough, &job));
  SF_TRY (sf_mask_clear_noise (&rough));
  SF_TRY (sf_fit_new (&fit, picture, &rough, &params, &job));
  SF_TRY (sf_fit_draw_flow (fit, picture, &flow, &job));
  SF_TRY (sf_fit_refine (fit, &params, &snapped, &job));
  SF_TRY (sf_tracker_new (&tracker, picture, &snapped, &(SfSnapParams) { 2, 0 }, &job));
  SF_TRY (sf_tracker_advance (tracker, picture, &tracked, &job));
  g_assert_cmpint (sf_tracker_count (tracker), ==, 1);
  SF_TRY (sf_outline_trace (&outline, &tracked));

  return sf_outline_to_curves (&outline, sf_plane_box (picture), &curves);
}

/* These steps have no suite in seamfield-check. */
static void
test_snapping (void)
{
  SF_AUTO_PICTURE picture = noise_picture (40, 40, 0, 1);
  int allocation = 0;

  for (size_t i = 0; i < sf_plane_area (&picture.guide); i++)
    ((uint32_t *) picture.guide.pixels)[i] = 0xff408040;
  draw_disc (&picture, 20, 20, 15, 0xff2020e0);

  do
    countdown = ++allocation;
  while (has_failed (select_and_track (&picture.guide)));

  g_assert_cmpint (allocation, >, 100);
}

void
add_allocation_tests (void)
{
  for (int i = 0; i < SF_COUNT_OF (sf_suites); i++)
    {
      g_autofree char *path = g_strconcat ("/allocations/", sf_suites[i]->name, NULL);

      g_test_add_data_func (path, sf_suites[i], test_each_allocation);
    }

  g_test_add_func ("/allocations/reframing-recovers", test_reframing_recovers);
  g_test_add_func ("/allocations/failed-fill", test_failed_fill_changes_nothing);
  g_test_add_func ("/allocations/snapping", test_snapping);
}

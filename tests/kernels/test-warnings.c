/* Each warning comes when a person should check the result, and not before. */
#include "scenes.h"

static unsigned
warnings_of (const Scene *scene, SfMethod method, SfTarget target)
{
  SfRetargetParams params = REFRAME;

  params.method = method;

  AUTO_OUTCOME outcome = reshape (scene, params, target);

  return outcome.warnings;
}

/* A crop to the head and shoulders needs none. */
static void
test_figures_and_faces (void)
{
  const SfTarget through_the_face = { 150, 200, .crop = { 0, 0, 150, 200 } };
  AUTO_SCENE scene = { .picture = meadow (300, 200) };

  add_figure (&scene, (SfBox) { 30, 5, 240, 190 });
  add_face (&scene, (SfBox) { 130, 20, 40, 50 });

  for (SfMethod method = SF_METHOD_NATURAL; method <= SF_METHOD_REFRAME; method++)
    {
      g_assert_cmphex (warnings_of (&scene, method, SIZE (280, 200)), ==, 0);
      g_assert_cmphex (warnings_of (&scene, method, SIZE (110, 200)), ==,
                       method == SF_METHOD_REFRAME ? 0 : SF_WARNING_FIGURE_SQUEEZED);
    }

  g_assert_true (warnings_of (&scene, SF_METHOD_REFRAME, through_the_face) & SF_WARNING_FACE_CUT);
}

static void
test_sliced_subject (void)
{
  const SfBox bus = { 30, 5, 240, 190 };
  AUTO_SCENE scene = { .picture = meadow (300, 200) };

  add_figure (&scene, bus);
  detect (&scene, SF_DETECTION_SUBJECT, bus, 1);
  g_assert_cmphex (warnings_of (&scene, SF_METHOD_REFRAME, SIZE (260, 200)), ==, 0);
  g_assert_cmphex (warnings_of (&scene, SF_METHOD_REFRAME, SIZE (110, 200)), ==,
                   SF_WARNING_SUBJECT_CUT);
}

static void
test_protected_boxes (void)
{
  AUTO_SCENE scene = { .picture = meadow (300, 100) };

  mark_rectangle (&scene.picture, SF_MARK_PROTECT, 20, 0, 70, 100);
  mark_rectangle (&scene.picture, SF_MARK_PROTECT, 210, 0, 70, 100);

  for (SfMethod method = SF_METHOD_NATURAL; method <= SF_METHOD_SEAMS; method++)
    {
      g_assert_cmphex (warnings_of (&scene, method, SIZE (200, 100)), ==, 0);
      g_assert_cmphex (warnings_of (&scene, method, SIZE (146, 100)), ==,
                       SF_WARNING_GAPS_COLLAPSED);
    }

  g_assert_cmphex (warnings_of (&scene, SF_METHOD_REFRAME, SIZE (240, 100)), ==, 0);
  for (SfMethod method = SF_METHOD_NATURAL; method <= SF_METHOD_REFRAME; method++)
    g_assert_true (warnings_of (&scene, method, SIZE (100, 100)) & SF_WARNING_PROTECTION);
}

static void
test_giant_head (void)
{
  AUTO_SCENE scene = { .picture = meadow (300, 200) };

  mark_rectangle (&scene.picture, SF_MARK_PROTECT, 130, 30, 40, 50);
  g_assert_cmphex (warnings_of (&scene, SF_METHOD_NATURAL, SIZE (108, 108)), ==,
                   SF_WARNING_OUT_OF_PROPORTION);
  g_assert_cmphex (warnings_of (&scene, SF_METHOD_NATURAL, SIZE (200, 190)), ==, 0);
  g_assert_cmphex (warnings_of (&scene, SF_METHOD_REFRAME, SIZE (108, 108)), ==, 0);
  g_assert_nonnull (strstr (sf_warning_message (SF_WARNING_OUT_OF_PROPORTION), "reframe"));
}

static void
test_large_removal (void)
{
  for (int width = 150; width <= 151; width++)
    {
      AUTO_SCENE scene = { .picture = meadow (300, 100) };

      mark_rectangle (&scene.picture, SF_MARK_REMOVE, 20, 0, width, 100);
      for (SfMethod method = SF_METHOD_NATURAL; method <= SF_METHOD_SEAMS; method++)
        g_assert_cmphex (warnings_of (&scene, method, SIZE (300, 100)), ==,
                         width > 150 ? SF_WARNING_LARGE_REMOVAL : 0);
    }
}

void
add_warning_tests (void)
{
  g_test_add_func ("/warnings/figures", test_figures_and_faces);
  g_test_add_func ("/warnings/subject", test_sliced_subject);
  g_test_add_func ("/warnings/protected-boxes", test_protected_boxes);
  g_test_add_func ("/warnings/giant-head", test_giant_head);
  g_test_add_func ("/warnings/large-removal", test_large_removal);
}

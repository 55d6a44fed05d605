/* The fill within a resize: removal, and extension with new content. */
#include "scenes.h"

#define BLUE 0xffff0000u

static const SfRetargetParams DEFAULTS = REFRAME;
static const SfBox TOURIST = { 60, 30, 24, 40 };

/* Faint noise on grey. */
static Scene
gravel (int width, int height)
{
  Scene scene = { .picture = noise_picture (width, height, 0x0f0f0f, 1) };

  for (int i = 0; i < width * height; i++)
    *pixel_at (&scene.picture.guide, i, 0) |= 0xff808080;

  return scene;
}

static void
add_person (Scene *scene, SfBox box, uint32_t color)
{
  paint_box (&scene->picture.guide, box, color);
  add_figure (scene, box);
}

static void
mark_box (Scene *scene, SfBox box, SfMark mark)
{
  SfPicture *picture = &scene->picture;

  assert_ok (sf_marks_ensure (&picture->marks, picture->guide.width, picture->guide.height));
  for (int y = box.top; y < box.top + box.height; y++)
    memset (sf_plane_pixel (&picture->marks, box.left, y), mark, box.width);
}

static SfBox
grown (SfBox box, int margin)
{
  return (SfBox) { box.left - margin, box.top - margin, box.width + 2 * margin,
                   box.height + 2 * margin };
}

/* Whether any pixel within a box shows one of a box of the source. */
static bool
shows (SfMap *map, SfBox within, SfBox source)
{
  bool found = false;

  assert_ok (sf_map_index (map, &(SfJob) { 0 }));
  for (int y = within.top; y < within.top + within.height; y++)
    for (int x = within.left; x < within.left + within.width; x++)
      {
        float point[2] = { (float) x + 0.5f, (float) y + 0.5f };

        g_assert_true (sf_map_locate (map, &point[0], &point[1]));
        found |= box_contains (source, (SfBox) { (int) point[0], (int) point[1], 1, 1 });
      }

  return found;
}

static void
assert_is_gravel (const SfPlane *pixels, SfBox box)
{
  for (int y = box.top; y < box.top + box.height; y++)
    for (int x = box.left; x < box.left + box.width; x++)
      for (int channel = 0; channel < 3; channel++)
        g_assert_cmpint (sf_abs (((uint8_t *) pixel_at (pixels, x, y))[channel] - 0x88), <, 24);
}

/* The mask misses the outermost pixel of the tourist. */
static void
test_removal_moves_nothing_else (void)
{
  SfRetargetParams params = DEFAULTS;
  AUTO_SCENE scene = gravel (160, 100);

  add_person (&scene, grown (TOURIST, 1), RED);
  mark_box (&scene, TOURIST, SF_MARK_REMOVE);
  params.removal = SF_REMOVAL_FILL;
  params.restore_size = false;

  for (params.method = SF_METHOD_NATURAL; params.method <= SF_METHOD_REFRAME; params.method++)
    {
      AUTO_OUTCOME outcome = reshape (&scene, params, SIZE (160, 100));

      assert_is_gravel (&outcome.pixels, grown (TOURIST, 2));
      for (int y = 0; y < 100; y++)
        for (int x = 0; x < 160; x++)
          if (!box_contains (grown (TOURIST, 2), (SfBox) { x, y, 1, 1 }))
            g_assert_cmphex (*pixel_at (&outcome.pixels, x, y), ==,
                             *pixel_at (&scene.picture.guide, x, y));
    }
}

/* The twin is of gravel too, so only the detections keep the fill from it. */
static void
test_removal_spares_figures_and_protection (void)
{
  const SfBox twin = { 90, 0, 70, 100 };
  const SfBox post = { 57, 20, 3, 60 };
  AUTO_SCENE scene = gravel (160, 100);

  add_figure (&scene, twin);
  paint_box (&scene.picture.guide, post, BLUE);
  mark_box (&scene, TOURIST, SF_MARK_REMOVE);
  mark_box (&scene, post, SF_MARK_PROTECT);

  AUTO_OUTCOME outcome = reshape (&scene, DEFAULTS, SIZE (160, 100));

  g_assert_false (shows (outcome.map, TOURIST, twin) || shows (outcome.map, TOURIST, post)
                  || shows (outcome.map, TOURIST, TOURIST));
  g_assert_true (same_pixels (&scene.picture.guide, post, &outcome.pixels, post.left, post.top));
}

static void
test_blemish_is_mended_from_its_figure (void)
{
  const SfBox shirt = { 30, 10, 90, 80 };
  AUTO_SCENE scene = gravel (160, 100);

  add_person (&scene, shirt, BLUE);
  paint_box (&scene.picture.guide, TOURIST, RED);
  mark_box (&scene, TOURIST, SF_MARK_REMOVE);

  AUTO_OUTCOME outcome = reshape (&scene, DEFAULTS, SIZE (160, 100));

  g_assert_cmphex (*pixel_at (&outcome.pixels, 72, 50), ==, BLUE);
}

/* With the tourist still in the detections, the crop would go to him, or warn of his loss. */
static void
test_removed_figure_is_forgotten (void)
{
  const SfBox other = { 250, 40, 20, 30 };
  AUTO_SCENE scene = gravel (300, 100);

  add_person (&scene, TOURIST, RED);
  add_person (&scene, other, BLUE);
  mark_box (&scene, TOURIST, SF_MARK_REMOVE);

  AUTO_OUTCOME outcome = reshape (&scene, DEFAULTS, SIZE (80, 100));

  g_assert_true (box_contains (outcome.kept, other));
  g_assert_cmpint (outcome.kept.width, <, 100);
  g_assert_cmpuint (outcome.warnings, ==, 0);
}

static void
test_removing_everything_is_refused (void)
{
  AUTO_SCENE scene = gravel (40, 30);

  mark_box (&scene, (SfBox) { 0, 0, 40, 30 }, SF_MARK_REMOVE);

  SF_AUTO_PLAN plan = plan_scene (&scene, DEFAULTS);

  g_assert_cmpint (sf_plan_resize (plan, &SIZE (40, 30), &(SfJob) { 0 }), ==,
                   SF_ERROR_NOTHING_LEFT);
}

/* A sky that fades sideways is no plain border. Two people stand at the bottom edge, further apart
 * than a square is wide. */
static Scene
couple (void)
{
  Scene scene = gravel (200, 120);

  for (int x = 0; x < 200; x++)
    paint_box (&scene.picture.guide, (SfBox) { x, 0, 1, 50 }, 0xffe0b090 + x / 8 * 0x010101);

  add_person (&scene, (SfBox) { 25, 60, 30, 60 }, RED);
  add_person (&scene, (SfBox) { 145, 60, 30, 60 }, BLUE);

  return scene;
}

static void
test_sky_is_continued (void)
{
  AUTO_SCENE scene = couple ();
  SfRetargetParams params = DEFAULTS;

  params.allow_warp = false;

  AUTO_OUTCOME outcome = reshape (&scene, params, SIZE (160, 170));

  g_assert_cmpint (sf_map_extension (outcome.map), ==, SF_EXTENSION_CONTENT);
  g_assert_cmpuint (outcome.warnings, ==, 0);

  for (int i = 0; i < 2; i++)
    {
      const SfBox person = find_color (&outcome.pixels, i ? RED : BLUE);

      g_assert_cmpint (person.top + person.height, ==, 170);
      g_assert_cmpint (sf_abs (person.height - 2 * person.width), <=, 4);
    }

  g_assert_false (shows (outcome.map, (SfBox) { 0, 0, 160, 80 }, (SfBox) { 0, 50, 200, 70 }));
}

static void
test_busy_edge_is_continued_only_on_request (void)
{
  SfRetargetParams params = DEFAULTS;
  AUTO_SCENE scene = couple ();

  for (int x = 0; x < 200; x += 20)
    paint_box (&scene.picture.guide, (SfBox) { x, x % 40 / 5, 10, 8 }, 0xff202020);

  AUTO_OUTCOME chosen = reshape (&scene, params, SIZE (160, 170));

  params.extend_with = SF_EXTEND_CONTENT;
  params.allow_warp = false;

  AUTO_OUTCOME requested = reshape (&scene, params, SIZE (130, 120));

  g_assert_cmpint (sf_map_extension (chosen.map), ==, SF_EXTENSION_NONE);
  g_assert_cmpint (sf_map_extension (requested.map), ==, SF_EXTENSION_CONTENT);
  g_assert_cmpuint (requested.warnings, ==, SF_WARNING_BUSY_EDGE);
}

static void
test_figure_is_never_continued (void)
{
  const SfRetargetParams alone = { .method = SF_METHOD_REFRAME,
                                   .protect_subject = true,
                                   .allow_extend = true };
  const SfTarget downwards = { 200, 150, .anchor = SF_ANCHOR_TOP };
  AUTO_SCENE scene = couple ();
  AUTO_OUTCOME forced = reshape (&scene, alone, downwards);
  AUTO_OUTCOME chosen = reshape (&scene, DEFAULTS, downwards);

  g_assert_true (
    same_pixels (&scene.picture.guide, (SfBox) { 0, 0, 200, 120 }, &forced.pixels, 0, 0));
  assert_is_gravel (&forced.pixels, (SfBox) { 0, 120, 200, 30 });
  g_assert_cmpuint (forced.warnings, ==, SF_WARNING_BUSY_EDGE);
  g_assert_cmpint (sf_map_extension (chosen.map), ==, SF_EXTENSION_NONE);
}

static void
test_draft_smears_the_edge (void)
{
  const SfRetargetParams alone = { .method = SF_METHOD_REFRAME, .allow_extend = true };
  AUTO_SCENE scene = couple ();
  AUTO_OUTCOME draft =
    reshape (&scene, alone, (SfTarget) { 240, 120, SF_ANCHOR_LEFT, .is_draft = true });
  float point[2] = { 230.5f, 70.5f };

  g_assert_true (sf_map_locate (draft.map, &point[0], &point[1]));
  g_assert_true (point[0] == 199.5f && point[1] == 70.5f);
  point[0] = 230.5f;
  g_assert_false (sf_map_locate (sf_map_unfilled (draft.map), &point[0], &point[1]));
}

typedef struct
{
  double shown;
  double limit;
} Listener;

static bool
listen (double fraction, void *data)
{
  Listener *listener = data;

  listener->shown = fmax (listener->shown, fraction);

  return fraction < listener->limit;
}

/* It stops in the removal, and then in each of two sides. */
static void
test_cancelled_plan_goes_on (void)
{
  const SfRetargetParams alone = { .method = SF_METHOD_REFRAME, .allow_extend = true };
  const SfTarget target = { 200, 160, .anchor = SF_ANCHOR_CENTER };
  AUTO_SCENE scene = couple ();

  mark_box (&scene, TOURIST, SF_MARK_REMOVE);

  AUTO_OUTCOME direct = reshape (&scene, alone, target);
  AUTO_OUTCOME resumed = { .plan = plan_scene (&scene, alone) };
  Listener listener = { 0, 0.1 };
  SfJob job = { .backend = SF_BACKEND_CPU, .progress = listen, .progress_data = &listener };

  for (int i = 0; i < 3; i++, listener.limit += 0.3)
    g_assert_cmpint (sf_plan_resize (resumed.plan, &target, &job), ==, SF_CANCELLED);

  listener.limit = 2;
  assert_ok (sf_plan_resize (resumed.plan, &target, &job));
  g_assert_true (listener.shown > 0.9 && listener.shown <= 1);
  assert_ok (sf_map_new (&resumed.map, resumed.plan, &job));
  assert_ok (sf_map_render (resumed.map, &scene.picture.guide,
                            &(SfEncoding) { SF_SAMPLE_U8, 4, SF_GAMMA_SRGB, true, NULL },
                            &resumed.pixels, &job));
  g_assert_true (
    same_pixels (&direct.pixels, sf_plane_box (&direct.pixels), &resumed.pixels, 0, 0));
}

void
add_retarget_fill_tests (void)
{
  g_test_add_func ("/retarget-fill/removal", test_removal_moves_nothing_else);
  g_test_add_func ("/retarget-fill/spared", test_removal_spares_figures_and_protection);
  g_test_add_func ("/retarget-fill/blemish", test_blemish_is_mended_from_its_figure);
  g_test_add_func ("/retarget-fill/forgotten", test_removed_figure_is_forgotten);
  g_test_add_func ("/retarget-fill/everything", test_removing_everything_is_refused);
  g_test_add_func ("/retarget-fill/sky", test_sky_is_continued);
  g_test_add_func ("/retarget-fill/busy-edge", test_busy_edge_is_continued_only_on_request);
  g_test_add_func ("/retarget-fill/figure", test_figure_is_never_continued);
  g_test_add_func ("/retarget-fill/draft", test_draft_smears_the_edge);
  g_test_add_func ("/retarget-fill/cancel", test_cancelled_plan_goes_on);
}

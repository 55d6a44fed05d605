/* What a frame keeps, and how the user steers it, on drawn scenes whose right result is known. */
#include "scenes.h"

#define BLACK 0xff000000u
#define BLUE 0xffff0000u
#define WHITE 0xffffffffu

static const SfRetargetParams DEFAULTS = REFRAME;

static SfRetargetParams
crop_alone (void)
{
  SfRetargetParams params = REFRAME;

  params.allow_warp = params.allow_extend = false;

  return params;
}

static int
middle_of (SfBox box)
{
  return box.left + box.width / 2;
}

/* Every frame that shows the face cuts it, and the wall beside it cuts nothing. */
static void
test_wide_face_is_cut_evenly (void)
{
  for (SfDetection kind = SF_DETECTION_FACE; kind <= SF_DETECTION_ANIMAL_FACE; kind++)
    for (int left = 5; left <= 145; left += 35)
      {
        const SfBox face = { left, 10, 150, 180 };
        AUTO_SCENE scene = { .picture = meadow (300, 200) };

        add_figure (&scene, face);
        detect (&scene, kind, face, 1);

        AUTO_OUTCOME outcome = reshape (&scene, crop_alone (), SIZE (112, 200));

        g_assert_cmpint (ABS (middle_of (outcome.kept) - middle_of (face)), <=, 10);
        g_assert_cmphex (outcome.warnings, ==, SF_WARNING_FACE_CUT);
      }
}

static void
test_attention_alone_leads (void)
{
  const SfBox tower = { 235, 30, 40, 120 };
  AUTO_SCENE scene = { .picture = meadow (300, 200) };

  detect (&scene, SF_DETECTION_ATTENTION, tower, 1);

  AUTO_OUTCOME outcome = reshape (&scene, DEFAULTS, SIZE (112, 200));

  g_assert_true (box_contains (outcome.kept, tower));
}

static void
test_person_leads_before_a_larger_animal (void)
{
  const SfBox face = { 220, 30, 50, 60 };
  AUTO_SCENE scene = { .picture = meadow (300, 200) };

  add_figure (&scene, (SfBox) { 0, 20, 300, 180 });
  detect (&scene, SF_DETECTION_ANIMAL_FACE, (SfBox) { 30, 40, 80, 90 }, 1);
  add_face (&scene, face);

  AUTO_OUTCOME outcome = reshape (&scene, crop_alone (), SIZE (112, 200));

  g_assert_true (box_contains (outcome.kept, face));
}

/* Two of them in the middle, whose handles touch. */
static void
test_one_cup_is_whole (void)
{
  const SfBox cups[] = { { 55, 70, 90, 90 }, { 155, 70, 90, 90 } };
  AUTO_SCENE scene = { .picture = meadow (300, 200) };

  for (int i = 0; i < 2; i++)
    detect (&scene, SF_DETECTION_SUBJECT, cups[i], 1);
  detect (&scene, SF_DETECTION_SUBJECT, (SfBox) { 145, 105, 10, 20 }, 1);

  AUTO_OUTCOME outcome = reshape (&scene, crop_alone (), SIZE (112, 200));

  g_assert_true (box_contains (outcome.kept, cups[0]) || box_contains (outcome.kept, cups[1]));
}

/* The same pixels are warped as grass, and cropped as a wall or as a heap of sweets. */
static void
test_only_ground_is_warped (void)
{
  SfRetargetParams params = DEFAULTS;

  params.allow_extend = false;
  for (int round = 0; round < 3; round++)
    {
      AUTO_SCENE scene = { .picture = meadow (300, 200) };
      const SfBox whole = sf_plane_box (&scene.picture.guide);

      add_ball (&scene, 55, 130, 40, RED);
      add_ball (&scene, 245, 130, 40, BLUE);
      detect (&scene, SF_DETECTION_GROUND, whole, round != 1);
      detect (&scene, SF_DETECTION_OBJECT, whole, round == 2);

      AUTO_OUTCOME outcome = reshape (&scene, params, SIZE (200, 200));

      g_assert_cmpint (outcome.kept.width > 1.1 * outcome.kept.height, ==, round == 0);
    }
}

/* Only a thin strip of grass could give way, so it would take all the stretch. */
static void
test_no_strip_turns_into_streaks (void)
{
  SfRetargetParams params = DEFAULTS;
  AUTO_SCENE scene = { .picture = meadow (200, 200) };

  params.allow_extend = false;
  add_figure (&scene, (SfBox) { 0, 10, 185, 180 });

  AUTO_OUTCOME outcome = reshape (&scene, params, SIZE (300, 200));

  assert_ok (sf_map_index (outcome.map, &(SfJob) { 0 }));
  for (int x = 0; x < 300; x += 5)
    {
      float from[2] = { (float) x, 100 };
      float to[2] = { (float) x + 4, 104 };

      sf_map_locate (outcome.map, &from[0], &from[1]);
      sf_map_locate (outcome.map, &to[0], &to[1]);
      g_assert_cmpfloat ((to[1] - from[1]) / (to[0] - from[0]), <, 2.6);
    }
}

static Scene
captioned (SfBox caption)
{
  Scene scene = { .picture = meadow (300, 200) };

  add_ball (&scene, 150, 100, 30, RED);
  detect (&scene, SF_DETECTION_GROUND, (SfBox) { 0, 0, 300, 200 }, 0);
  detect (&scene, SF_DETECTION_TEXT, caption, 1);

  return scene;
}

static void
test_text_is_whole_or_out (void)
{
  const SfBox beside = { 170, 20, 100, 20 };
  const SfBox credit = { 215, 188, 80, 6 };
  AUTO_SCENE titled = captioned (beside);
  AUTO_SCENE signed_ = captioned (credit);
  AUTO_OUTCOME kept = reshape (&titled, DEFAULTS, SIZE (200, 200));
  AUTO_OUTCOME dropped = reshape (&signed_, DEFAULTS, SIZE (150, 200));

  g_assert_true (box_contains (kept.kept, beside));
  g_assert_false (boxes_overlap (dropped.kept, credit));
  g_assert_cmpint (sf_map_extension (kept.map) + sf_map_extension (dropped.map), ==, 0);
  g_assert_cmphex (kept.warnings | dropped.warnings, ==, 0);
}

static void
test_blur_is_chosen_only_for_text (void)
{
  AUTO_SCENE poster = captioned ((SfBox) { 20, 20, 260, 25 });
  AUTO_SCENE group = captioned ((SfBox) { 0 });

  for (int x = 20; x < 300; x += 75)
    add_face (&group, (SfBox) { x, 40, 30, 36 });

  AUTO_OUTCOME whole = reshape (&poster, DEFAULTS, SIZE (112, 200));
  AUTO_OUTCOME cut = reshape (&poster, crop_alone (), SIZE (112, 200));
  AUTO_OUTCOME first = reshape (&group, DEFAULTS, SIZE (112, 200));
  AUTO_OUTCOME second = reshape (&group, DEFAULTS, (SfTarget) { 112, 200, .variation = 1 });

  g_assert_cmpint (sf_map_extension (whole.map), ==, SF_EXTENSION_BLUR);
  g_assert_cmpint (whole.kept.width * whole.kept.height, ==, 300 * 200);
  g_assert_cmphex (whole.warnings, ==, 0);
  g_assert_cmphex (cut.warnings, ==, SF_WARNING_TEXT_CUT);
  g_assert_cmpint (sf_map_extension (first.map), ==, SF_EXTENSION_NONE);
  g_assert_cmphex (first.warnings, ==, SF_WARNING_FIGURE_LEFT_OUT);
  g_assert_cmpint (sf_map_extension (second.map), ==, SF_EXTENSION_BLUR);
}

static void
test_black_bars_go_first (void)
{
  static const SfBox pictures[] = { { 0, 30, 320, 180 }, { 92, 0, 135, 240 } };
  static const int sizes[][2] = { { 160, 90 }, { 90, 160 }, { 200, 200 }, { 100, 400 } };

  for (int i = 0; i < SF_COUNT_OF (pictures) * SF_COUNT_OF (sizes); i++)
    {
      const SfBox picture = pictures[i % 2];
      const int *size = sizes[i / 2];
      SF_AUTO_PICTURE inner = meadow (picture.width, picture.height);
      AUTO_SCENE scene = { .picture = meadow (320, 240) };

      paint_box (&scene.picture.guide, (SfBox) { 0, 0, 320, 240 }, BLACK + 0x101010);
      for (int y = 0; y < picture.height; y++)
        memcpy (pixel_at (&scene.picture.guide, picture.left, picture.top + y),
                sf_plane_row (&inner.guide, y), sizeof (uint32_t) * picture.width);

      AUTO_OUTCOME outcome = reshape (&scene, DEFAULTS, SIZE (size[0], size[1]));
      AUTO_OUTCOME scaled = reshape (&scene, DEFAULTS, SIZE (160, 120));

      g_assert_true (box_contains (picture, outcome.kept));
      g_assert_true (i % 2 != i / 2 || box_contains (outcome.kept, picture));
      g_assert_cmpint (sf_map_extension (outcome.map), !=, SF_EXTENSION_BORDER);
      g_assert_cmpint (scaled.kept.width * scaled.kept.height, ==, 320 * 240);
    }
}

static void
test_only_bars_without_a_caption_go (void)
{
  static const SfBox marks[] = { { 290, 8, 20, 10 }, { 20, 8, 280, 12 } };

  for (int i = 0; i < SF_COUNT_OF (marks); i++)
    {
      AUTO_SCENE scene = { .picture = meadow (320, 240) };

      paint_box (&scene.picture.guide, (SfBox) { 0, 0, 320, 30 }, BLACK);
      paint_box (&scene.picture.guide, (SfBox) { 0, 210, 320, 30 }, BLACK);
      paint_box (&scene.picture.guide, marks[i], WHITE);
      detect (&scene, SF_DETECTION_TEXT, marks[i], 1);

      AUTO_OUTCOME outcome = reshape (&scene, DEFAULTS, SIZE (200, 300));

      g_assert_cmpint (outcome.kept.top, ==, i == 0 ? 30 : 0);
      g_assert_cmphex (outcome.warnings, ==, 0);
    }
}

static void
test_print_loses_its_white_border (void)
{
  const SfBox print = { 10, 10, 280, 180 };
  AUTO_SCENE scene = { .picture = meadow (300, 200) };

  for (int i = 0; i < 300 * 200; i++)
    if (!box_contains (print, (SfBox) { i % 300, i / 300, 1, 1 }))
      *pixel_at (&scene.picture.guide, i, 0) = WHITE;
  add_face (&scene, (SfBox) { 120, 50, 50, 60 });

  AUTO_OUTCOME outcome = reshape (&scene, DEFAULTS, SIZE (100, 180));

  g_assert_true (box_contains (print, outcome.kept));
  g_assert_cmpint (sf_map_extension (outcome.map), ==, SF_EXTENSION_NONE);
}

/* On white with a speck of dust, and on a ground that fades. */
static void
test_margin_goes_by_the_detected_product (void)
{
  const SfBox bottle = { 80, 50, 40, 100 };

  for (int fades = 0; fades < 2; fades++)
    {
      AUTO_SCENE scene = { .picture = meadow (300, 200) };

      for (int y = 0; y < 200; y++)
        paint_box (&scene.picture.guide, (SfBox) { 0, y, 300, 1 },
                   WHITE - fades * y / 5 * 0x010101);
      paint_box (&scene.picture.guide, (SfBox) { 280, 10, 2, 2 }, BLACK);
      paint_box (&scene.picture.guide, bottle, RED);
      detect (&scene, SF_DETECTION_SUBJECT, bottle, 1);

      AUTO_OUTCOME outcome =
        reshape (&scene, DEFAULTS, (SfTarget) { 250, 250, .has_margin = true, .margin = 10 });
      const SfBox found = find_color (&outcome.pixels, RED);

      g_assert_cmpint (ABS (middle_of (found) - 125), <=, 4);
      g_assert_cmpint (ABS (found.height - 200), <=, 12);
      g_assert_cmphex (outcome.warnings, ==, 0);
    }
}

static void
test_product_on_black_has_no_bars (void)
{
  AUTO_SCENE scene = { .picture = meadow (300, 200) };

  paint_box (&scene.picture.guide, (SfBox) { 0, 0, 300, 200 }, BLACK);
  paint_box (&scene.picture.guide, (SfBox) { 40, 30, 220, 140 }, RED);

  AUTO_OUTCOME outcome = reshape (&scene, DEFAULTS, SIZE (300, 400));

  g_assert_cmpint (find_color (&outcome.pixels, RED).height, ==, 140);
}

static void
test_margin_centers_a_product (void)
{
  static const int sizes[][2] = { { 400, 400 }, { 150, 300 }, { 900, 300 } };
  AUTO_SCENE scene = { .picture = meadow (300, 200) };
  AUTO_OUTCOME refused =
    reshape (&scene, DEFAULTS, (SfTarget) { 200, 200, .has_margin = true, .margin = 10 });

  g_assert_cmphex (refused.warnings, ==, SF_WARNING_NO_MARGIN);
  paint_box (&scene.picture.guide, (SfBox) { 0, 0, 300, 200 }, WHITE);
  paint_box (&scene.picture.guide, (SfBox) { 10, 90, 120, 90 }, RED);

  for (int i = 0; i < SF_COUNT_OF (sizes) * 3; i++)
    {
      const int *size = sizes[i / 3];
      const double margin = 15 * (i % 3);
      const double width = (1 - margin / 50) * MIN (size[0], size[1] * 4 / 3.0);
      AUTO_OUTCOME outcome =
        reshape (&scene, DEFAULTS,
                 (SfTarget) { size[0], size[1], .has_margin = true, .margin = margin });
      const SfBox found = find_color (&outcome.pixels, RED);

      /* Scaling mixes a pixel and a half of the source at each edge. */
      g_assert_cmpfloat_with_epsilon (found.width, width, 3 + 3 * width / 120);
      g_assert_cmpint (ABS (2 * found.left + found.width - size[0]), <=, 3);
      g_assert_cmpint (ABS (2 * found.top + found.height - size[1]), <=, 3);
      g_assert_cmphex (outcome.warnings, ==, 0);
    }
}

static void
test_focus_stays_with_room (void)
{
  AUTO_SCENE scene = { .picture = meadow (300, 200) };

  add_face (&scene, (SfBox) { 30, 40, 50, 60 });
  for (int x = 0; x <= 300; x += 25)
    {
      const SfTarget target = { 100, 200, .has_focus = true, .focus = { x / 300.0, -1 } };
      AUTO_OUTCOME outcome = reshape (&scene, DEFAULTS, target);

      g_assert_cmpint (outcome.kept.left, <=, MAX (x - 10, 0));
      g_assert_cmpint (outcome.kept.left + outcome.kept.width, >=, MIN (x + 10, 300));
    }
}

static void
test_variations_differ (void)
{
  const SfBox faces[] = { { 40, 40, 50, 60 }, { 220, 40, 40, 50 } };
  AUTO_SCENE scene = { .picture = meadow (300, 200) };

  add_face (&scene, faces[0]);
  add_face (&scene, faces[1]);

  AUTO_OUTCOME first = reshape (&scene, crop_alone (), SIZE (112, 200));
  AUTO_OUTCOME second = reshape (&scene, crop_alone (), (SfTarget) { 112, 200, .variation = 1 });
  const SfTarget last = { 112, 200, .variation = sf_plan_variation_count (first.plan) - 1 };
  AUTO_OUTCOME at_end = reshape (&scene, crop_alone (), last);
  AUTO_OUTCOME beyond = reshape (&scene, crop_alone (), (SfTarget) { 112, 200, .variation = 99 });

  g_assert_true (box_contains (first.kept, faces[0]) && box_contains (second.kept, faces[1]));
  g_assert_cmpint (last.variation, >=, 2);
  g_assert_cmpmem (&beyond.kept, sizeof (SfBox), &at_end.kept, sizeof (SfBox));
}

void
add_framing_tests (void)
{
  g_test_add_func ("/framing/wide-face", test_wide_face_is_cut_evenly);
  g_test_add_func ("/framing/attention", test_attention_alone_leads);
  g_test_add_func ("/framing/person-first", test_person_leads_before_a_larger_animal);
  g_test_add_func ("/framing/cups", test_one_cup_is_whole);
  g_test_add_func ("/framing/ground", test_only_ground_is_warped);
  g_test_add_func ("/framing/streaks", test_no_strip_turns_into_streaks);
  g_test_add_func ("/framing/text", test_text_is_whole_or_out);
  g_test_add_func ("/framing/blur", test_blur_is_chosen_only_for_text);
  g_test_add_func ("/framing/bars", test_black_bars_go_first);
  g_test_add_func ("/framing/captioned-bars", test_only_bars_without_a_caption_go);
  g_test_add_func ("/framing/print", test_print_loses_its_white_border);
  g_test_add_func ("/framing/detected-product", test_margin_goes_by_the_detected_product);
  g_test_add_func ("/framing/black-ground", test_product_on_black_has_no_bars);
  g_test_add_func ("/framing/margin", test_margin_centers_a_product);
  g_test_add_func ("/framing/focus", test_focus_stays_with_room);
  g_test_add_func ("/framing/variations", test_variations_differ);
}

/* A font from layers that are named by their letters. */
#include "filters/atlas/font.h"

static SfLetterLayer
paint_block (const char *name, int top, int width, int height)
{
  SfLetterLayer layer = { sf_letter_of_name (name), { .format = babl_format ("R'G'B'A u8") }, top };

  g_assert_cmpint (sf_plane_init (&layer.art.pixels, width, height, 4), ==, SF_OK);
  for (size_t i = 0; i < sf_plane_area (&layer.art.pixels); i++)
    memcpy ((guint32 *) layer.art.pixels.pixels + i, (guint8[]) { 200, 100, 0, 255 }, 4);

  return layer;
}

/* The second row stands on 70, where the first stands on 20. */
static void
test_rows (void)
{
  SfLetterLayer layers[] = { paint_block ("H", 4, 8, 16),  paint_block ("x", 12, 6, 8),
                             paint_block ("p", 12, 4, 12), paint_block ("U+27", 54, 2, 4),
                             paint_block ("I", 54, 2, 16), paint_block (".", 68, 2, 2) };
  static const SfBox expected[] = { { 1, 0, 8, 16 }, { 11, 8, 6, 8 },  { 19, 8, 4, 12 },
                                    { 31, 0, 2, 4 }, { 35, 0, 2, 16 }, { 39, 14, 2, 2 } };
  SfAtlasRecipe recipe = { 0 };
  SF_AUTO_PLANE picture = { 0 };
  SF_AUTO_PLANE truth = { 0 };

  sf_settings_init (sf_atlas_arguments, &recipe.sheet);
  sf_settings_init (sf_distance_arguments, &recipe.distance);
  sf_preset_apply (sf_preset_find (sf_distance_presets, SF_PAINTED_FONT_PRESET), &recipe.distance);

  g_autoptr (SfFont) font =
    sf_font_from_layers ("Blocks", layers, SF_COUNT_OF (layers), &recipe, &(SfJob) { 0 }, NULL);

  g_assert_cmpint (font->em_size, ==, 20);
  g_assert_true (sf_font_draw_text (font, "Hxp 'I.", font->em_size, &picture, NULL));
  g_assert_cmpint (picture.width, ==, 42);

  /* The picture starts with the margin above the tallest letter. */
  g_assert_cmpint (sf_plane_init_zeroed (&truth, picture.width, picture.height, 4), ==, SF_OK);
  for (int i = 0; i < SF_COUNT_OF (layers); i++)
    {
      for (int y = 0; y < expected[i].height; y++)
        memcpy (sf_plane_pixel (&truth, expected[i].left, 1 + expected[i].top + y),
                layers[i].art.pixels.pixels, 4UL * expected[i].width);
      sf_pixmap_clear (&layers[i].art);
    }

  g_assert_cmpmem (picture.pixels, (int) sf_plane_bytes (&picture), truth.pixels,
                   (int) sf_plane_bytes (&truth));
}

static void
test_names (void)
{
  g_assert_cmpuint (sf_letter_of_name ("e\xcc\x81"), ==, 0xe9);
  g_assert_cmpuint (sf_letter_of_name ("Space"), ==, ' ');
  g_assert_cmpuint (sf_letter_of_name ("u+1F600"), ==, 0x1f600);
  g_assert_cmpuint (sf_letter_of_name ("U+110000"), ==, 0);
  g_assert_cmpuint (sf_letter_of_name ("Background"), ==, 0);
  g_assert_cmpuint (sf_letter_of_name (""), ==, 0);
}

int
main (int argc, char **argv)
{
  g_setenv ("BABL_LUT", "0", TRUE);
  g_test_init (&argc, &argv, NULL);
  babl_init ();
  g_test_add_func ("/letter-layers/rows", test_rows);
  g_test_add_func ("/letter-layers/names", test_names);

  return g_test_run ();
}

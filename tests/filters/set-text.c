/* Usage: set-text FONT TEXT SIZE
 * Makes the font of a text's characters, with its indices, and prints the text as the dialog shows
 * it: a PAM picture with SIZE pixels to the em. It is built with sanitizers, for damaged fonts. */
#include <stdio.h>

#include "filters/atlas/font.h"

static gboolean
set_text (const char *path, const char *text, double size, SfPlane *picture, GError **error)
{
  SfAtlasRecipe recipe = { 0 };

  sf_settings_init (sf_atlas_arguments, &recipe.sheet);
  sf_settings_init (sf_distance_arguments, &recipe.distance);
  sf_preset_apply (sf_preset_find (sf_distance_presets, SF_FONT_PRESET), &recipe.distance);
  recipe.sheet.chars = text;

  g_autoptr (GArray) indices = sf_index_array_new ();
  g_autoptr (GArray) faces = sf_font_list_faces (path, error);
  g_autoptr (SfFont) font = faces ? sf_font_from_file (path, 0, &recipe, &(SfJob) { 0 }, error)
                                  : NULL;

  return font && sf_font_draw_text (font, text, size, picture, error) && sf_font_pack (font, error)
         && sf_font_index (font, "font", indices, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;
  SF_AUTO_PLANE picture = { 0 };

  g_assert_cmpint (argc, ==, 4);
  babl_init ();
  if (!set_text (argv[1], argv[2], g_ascii_strtod (argv[3], NULL), &picture, &error))
    return printf ("%s\n", error->message) < 0;

  printf ("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n",
          picture.width, picture.height);

  return fwrite (picture.pixels, sf_plane_bytes (&picture), 1, stdout) != 1;
}

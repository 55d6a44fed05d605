/* The names of an atlas's two files. */
#include "batch/atlas/atlas.h"
#include "batch/paths.h"

static char *
stem_of (const char *output)
{
  g_auto (GStrv) parts =
    g_regex_split_simple ("\\.(?:png|json)\\z", output, G_REGEX_RAW | G_REGEX_CASELESS, 0);

  return g_strdup (parts[0] ? parts[0] : "");
}

char **
sf_atlas_paths (const char *output)
{
  g_autofree char *stem = stem_of (output);
  char **paths = g_new0 (char *, SF_ATLAS_FILES + 1);

  paths[SF_ATLAS_SHEET] = g_strconcat (stem, ".png", NULL);
  paths[SF_ATLAS_INDEX] = g_strconcat (stem, ".json", NULL);

  return paths;
}

gboolean
sf_atlas_check_name (const char *output, GError **error)
{
  g_autofree char *name = g_path_get_basename (output);
  g_autofree char *stem = stem_of (name);
  g_autofree char *type = sf_type_by_name (name);

  if (*name == '.' || G_IS_DIR_SEPARATOR (*name) || !g_str_has_suffix (output, name))
    return sf_fail (error, _ ("\"%s\" lacks the sheet's own name, as in assets/sprite."), output);

  return !g_str_equal (stem, name) || !g_str_has_prefix (type, "image/")
         || sf_fail (error, _ ("A sheet is a PNG file, so it cannot be called %s."), name);
}

double
sf_pixel_ratio_by_name (const char *output)
{
  g_autofree char *stem = stem_of (output);

  return g_regex_match_simple ("@([1-7](\\.[0-9]+)?|8)x\\z", stem, G_REGEX_RAW, 0)
           ? g_ascii_strtod (strrchr (stem, '@') + 1, NULL)
           : 1;
}

gboolean
sf_atlas_check_paths (char **paths, gboolean overwrite, GError **error)
{
  for (char **path = paths; *path; path++)
    {
      if (g_file_test (*path, G_FILE_TEST_IS_DIR))
        return sf_fail (error, _ ("%s is a folder."), *path);
      if (!overwrite && g_file_test (*path, G_FILE_TEST_EXISTS))
        return sf_fail (
          error, _ ("%s exists already. Use --overwrite, or in GIMP \"Replace existing files\"."),
          *path);
    }

  return TRUE;
}

gboolean
sf_is_atlas_file (const char *path)
{
  g_auto (GStrv) paths = sf_atlas_paths (path);

  return g_strv_contains ((const char **) paths, path)
         && sf_starts_with_mark (paths[SF_ATLAS_SHEET], SF_ATLAS_MARK);
}

/* The names of an atlas's files, and which files are its own. */
#include "batch/atlas/atlas.h"
#include "batch/paths.h"

/* A sheet's comment lies among its first bytes. It tells a further sheet from the first one of an
 * atlas called "level-2", and lists the extensions of its indices. */
#define SHEET_MARK "Seamfield sprite sheet"
#define FURTHER_SHEET_MARK SHEET_MARK ", continued"

enum
{
  LONGEST_GAP = 16 /* in the sheets' numbers, where a user has deleted some */
};

static const char *const index_extensions[] = { ".json", ".fnt" };

char *
sf_atlas_stem (const char *output)
{
  g_auto (GStrv) parts =
    g_regex_split_simple ("\\.(?:png|json|fnt)\\z", output, G_REGEX_RAW | G_REGEX_CASELESS, 0);

  return g_strdup (parts[0] ? parts[0] : "");
}

char *
sf_atlas_path (const char *output, int sheet, const char *extension)
{
  g_autofree char *stem = sf_atlas_stem (output);

  return sf_sheet_name (stem, sheet, extension);
}

gboolean
sf_atlas_check_name (const char *output, GError **error)
{
  g_autofree char *name = g_path_get_basename (output);
  g_autofree char *stem = sf_atlas_stem (name);
  g_autofree char *type = sf_type_by_name (name);

  if (*name == '.' || G_IS_DIR_SEPARATOR (*name) || !g_str_has_suffix (output, name))
    return sf_fail (error, _ ("\"%s\" lacks the sheet's own name, as in assets/sprite."), output);

  return !g_str_equal (stem, name) || !g_str_has_prefix (type, "image/")
         || sf_fail (error, _ ("A sheet is a PNG file, so it cannot be called %s."), name);
}

double
sf_pixel_ratio_by_name (const char *output)
{
  g_autofree char *stem = sf_atlas_stem (output);

  return g_regex_match_simple ("@([1-7](\\.[0-9]+)?|8)x\\z", stem, G_REGEX_RAW, 0)
           ? g_ascii_strtod (strrchr (stem, '@') + 1, NULL)
           : 1;
}

char *
sf_sheet_comment (int sheet, const GArray *indices)
{
  GString *comment = g_string_new (sheet ? FURTHER_SHEET_MARK : SHEET_MARK);

  for (guint i = 0; i < indices->len; i++)
    if (g_array_index (indices, SfIndexFile, i).sheet == sheet)
      g_string_append_printf (comment, ", with %s",
                              g_array_index (indices, SfIndexFile, i).extension);

  return g_string_free (comment, FALSE);
}

/* Returns whether there is such a sheet. */
static gboolean
list_sheet (const char *output, int sheet, GStrvBuilder *paths)
{
  g_autofree char *path = sf_atlas_path (output, sheet, ".png");

  if (!sf_starts_with_mark (path, sheet ? FURTHER_SHEET_MARK : SHEET_MARK))
    return FALSE;

  g_strv_builder_add (paths, path);
  for (int i = 0; i < SF_COUNT_OF (index_extensions); i++)
    {
      g_autofree char *index = sf_atlas_path (output, sheet, index_extensions[i]);

      if (sf_starts_with_mark (path, index_extensions[i])
          && g_file_test (index, G_FILE_TEST_IS_REGULAR))
        g_strv_builder_add (paths, index);
    }

  return TRUE;
}

char **
sf_atlas_files (const char *output)
{
  g_autoptr (GStrvBuilder) paths = g_strv_builder_new ();

  for (int sheet = 0, last = 0; sheet <= last + LONGEST_GAP; sheet++)
    if (list_sheet (output, sheet, paths))
      last = sheet;

  return g_strv_builder_end (paths);
}

gboolean
sf_atlas_check_path (const char *path, gboolean overwrite, GError **error)
{
  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    return sf_fail (error, _ ("%s is a folder."), path);

  return overwrite || !g_file_test (path, G_FILE_TEST_EXISTS)
         || sf_fail (
           error, _ ("%s exists already. Use --overwrite, or in GIMP \"Replace existing files\"."),
           path);
}

gboolean
sf_atlas_check_output (const char *output, const SfAtlasSettings *settings, GError **error)
{
  g_autofree char *sheet = sf_atlas_path (output, 0, ".png");
  g_autofree char *index =
    sf_atlas_path (output, 0, settings->index >= SF_INDEX_BMFONT ? ".fnt" : ".json");

  return sf_atlas_check_path (sheet, settings->overwrite, error)
         && sf_atlas_check_path (index, settings->overwrite, error);
}

gboolean
sf_is_atlas_file (const char *path)
{
  g_autofree char *stem = sf_atlas_stem (path);
  g_autofree char *sheet = sf_sheet_name (stem, 0, ".png");

  return (g_str_equal (path, sheet) || g_str_has_suffix (path, ".json")
          || g_str_has_suffix (path, ".fnt"))
         && sf_starts_with_mark (sheet, SHEET_MARK);
}

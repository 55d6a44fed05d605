#include "batch/atlas/font-options.h"

#include "batch/paths.h"
#include "filters/atlas/font.h"

/* A damaged font is known only by its name. Those of bitmaps count too, to be told what they lack.
 */
gboolean
sf_is_font_file (const char *path)
{
  g_autofree char *type = sf_type_by_content (path);

  return g_str_has_prefix (type, "font/")
         || g_regex_match_simple (
           "\\.([ot]t[fc]|woff2?|pf[ab]|t1|dfont|otb|bdf|fon|pcf(\\.gz)?)\\z", path,
           G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static gboolean
has_chars (const SfOptions *options)
{
  return sf_given (options, "chars") || sf_given (options, "chars-from");
}

const char *
sf_font_preset (const SfOptions *options)
{
  if (options->files && g_file_test (*options->files, G_FILE_TEST_IS_REGULAR)
      && sf_is_font_file (*options->files))
    return SF_FONT_PRESET;

  return has_chars (options) ? SF_PAINTED_FONT_PRESET : NULL;
}

/* A helper reads the file once more, which a pipe would not allow. */
static gboolean
add_chars_from (const char *path, GString *chars, GError **error)
{
  g_autofree char *text = NULL;
  gsize size;

  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return sf_refuse (error, "chars-from", path, _ ("a text file that exists"));
  if (!g_file_get_contents (path, &text, &size, error))
    return FALSE;
  if (!g_utf8_validate_len (text, size, NULL))
    return sf_fail (error, _ ("%s is not UTF-8. Save it again in that encoding."), path);

  g_string_append (g_string_append_c (chars, '\n'), text);

  return TRUE;
}

char **
sf_chars_files (const SfOptions *options)
{
  const char *list = sf_given (options, "chars-from");

  return g_strsplit (list ? list : "", "\n", -1);
}

gboolean
sf_take_chars (SfOptions *options, GError **error)
{
  g_auto (GStrv) paths = sf_chars_files (options);
  g_autoptr (GString) chars = g_string_new (sf_given (options, "chars"));

  if (!g_utf8_validate (chars->str, -1, NULL))
    return sf_fail (error, _ ("--chars is not UTF-8. Use --chars-from, with a file in UTF-8."));
  for (char **path = paths; *path; path++)
    if (!add_chars_from (*path, chars, error))
      return FALSE;

  options->atlas.chars = sf_intern_text (chars->str);

  return options->atlas.chars || !has_chars (options)
         || sf_fail (error, _ ("No characters were given."));
}

static gboolean
check_unused (const SfOptions *options, const char *const *names, const char *reason,
              GError **error)
{
  for (const char *const *name = names; *name; name++)
    if (sf_given (options, *name))
      return sf_fail (error, "--%s: %s", *name, reason);

  return TRUE;
}

gboolean
sf_check_font_inputs (const SfOptions *options, const GArray *items, GError **error)
{
  static const char *const for_files[] = { "em-size", "axis", "face", NULL };
  static const char *const for_fonts[] = { "letter-spacing", NULL };
  static const char *const for_icons[] = { "padding", "source", "invert", "border", NULL };
  gboolean has_font_file = FALSE;
  guint count = 0;

  for (guint i = 0; i < items->len; i++)
    {
      const SfBatchItem *item = &g_array_index (items, SfBatchItem, i);

      count += !item->skipped;
      has_font_file |= !item->skipped && sf_is_font_file (item->input);
    }

  if (!has_font_file && !check_unused (options, for_files, _ ("This needs a font file."), error))
    return FALSE;
  if (!has_font_file && !has_chars (options))
    return check_unused (options, for_fonts, _ ("This needs a font."), error);

  if (has_font_file && !options->files && !sf_given (options, "preset"))
    return sf_fail (error, _ ("A font file from a list needs a preset, such as --preset msdf."));

  return count > 1
           ? sf_fail (error,
                      _ ("A font is made from one font file, or from one picture with a grid "
                         "of letters. Name nothing else."))
           : check_unused (options, for_icons,
                           _ ("This is not for fonts, whose shapes and margins are known."), error);
}

/* The lists of --aspect and --size. */
#include <math.h>

#include "batch/options.h"

enum
{
  MOST_SHAPES = 32 /* which keeps a contact sheet narrow enough to draw */
};

static void
name_shape (SfShape *shape, const double sides[2], const char *sign)
{
  char texts[2][G_ASCII_DTOSTR_BUF_SIZE];

  for (int i = 0; i < 2; i++)
    g_ascii_formatd (texts[i], sizeof texts[i], "%g", sides[i]);

  g_snprintf (shape->name, sizeof shape->name, "%sx%s", texts[0], texts[1]);
  g_snprintf (shape->label, sizeof shape->label, "%s%s%s", texts[0], sign, texts[1]);
}

/* Whether the text is two numbers above 0, with a match of `sign` between them. */
static gboolean
read_pair (const char *text, const char *sign, double sides[2])
{
  g_auto (GStrv) parts = g_regex_split_simple (sign, text, G_REGEX_RAW, 0);

  if (g_strv_length (parts) != 2)
    return FALSE;

  for (int i = 0; i < 2; i++)
    sides[i] = sf_number_of (g_strstrip (parts[i]), "");

  return sides[0] > 0 && sides[1] > 0;
}

/* One number will do only if it stands alone, since "1,91:1" is meant as a decimal comma. */
static gboolean
read_aspect (const char *text, gboolean is_alone, SfShape *shape)
{
  double sides[] = { sf_number_of (text, ""), 1 };

  if (!(is_alone && sides[0] > 0) && !read_pair (text, ":|/|x|X|×", sides))
    return FALSE;

  shape->aspect = sides[0] / sides[1];
  name_shape (shape, sides, ":");

  return isnormal (shape->aspect);
}

static gboolean
read_size (const char *text, SfShape *shape)
{
  if (!read_pair (text, "x|X|×", shape->pixels))
    return FALSE;

  for (int i = 0; i < 2; i++)
    if (shape->pixels[i] != floor (shape->pixels[i]) || shape->pixels[i] > SF_MAX_SIDE)
      return FALSE;

  name_shape (shape, shape->pixels, "×");

  return TRUE;
}

static gboolean
add_shape (SfOptions *options, const SfShape *shape, GError **error)
{
  for (guint i = 0; i < options->shapes->len; i++)
    {
      const SfShape *other = sf_shape_at (options, i);

      if (g_str_equal (shape->name, other->name)
          || fabs (shape->aspect - other->aspect) < 1e-9 * shape->aspect)
        return sf_fail (error, _ ("%s repeats %s. Name each shape once."), shape->label,
                        other->label);
    }

  g_array_append_vals (options->shapes, shape, 1);

  return options->shapes->len <= MOST_SHAPES
         || sf_fail (error, _ ("One run makes at most %d shapes."), MOST_SHAPES);
}

static gboolean
take_list (SfOptions *options, const char *name, const char *examples, GError **error)
{
  const char *list = sf_given (options, name);
  g_auto (GStrv) entries = g_strsplit (list ? list : "", ",", -1);

  if (list && !*list)
    return sf_refuse (error, name, list, examples);

  for (char **entry = entries; *entry; entry++)
    {
      SfShape shape = { 0 };

      if (g_str_equal (name, "size") ? !read_size (*entry, &shape)
                                     : !read_aspect (*entry, !entries[1], &shape))
        return sf_refuse (error, name, list, examples);
      if (!add_shape (options, &shape, error))
        return FALSE;
    }

  return TRUE;
}

static gboolean
check_sides (const SfOptions *options, GError **error)
{
  const int sides = !!sf_given (options, "width") + !!sf_given (options, "height");

  if (sf_given (options, "aspect"))
    return sides < 2
           || sf_fail (error, _ ("--aspect goes with a width or a height, but not with both."));
  if (sf_given (options, "size"))
    return sides == 0
           || sf_fail (error, _ ("--size gives both sides. Leave out --width and --height."));

  return sides > 0 || sf_given (options, "remove-mask") || sf_given (options, "selection")
         || sf_fail (error,
                     _ ("Say what to do: --aspect, --size, --width, --height or --remove-mask."));
}

gboolean
sf_take_shapes (SfOptions *options, GError **error)
{
  if (((options->verb->traits & SF_VERB_RESIZES) && !check_sides (options, error))
      || !take_list (options, "aspect", "16:9, 1.91:1", error)
      || !take_list (options, "size", "1080x1350, 1200x630", error))
    return FALSE;

  g_array_set_size (options->shapes, MAX (options->shapes->len, 1));

  return TRUE;
}

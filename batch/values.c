#include "batch/values.h"

#include <cairo.h>
#include <gdk-pixbuf/gdk-pixbuf.h>
#include <gegl.h>
#include <libgimpcolor/gimpcolor.h>
#include <math.h>

#include "batch/atlas/outputs.h"
#include "batch/shapes.h"
#include "filters/atlas/arguments.h"

static gboolean
read_number (const char *name, const char *text, double least, double most, gboolean whole,
             double *number, GError **error)
{
  char bounds[2][G_ASCII_DTOSTR_BUF_SIZE];

  *number = sf_number_of (text, "");
  if (*number >= least && *number <= most && (!whole || *number == floor (*number)))
    return TRUE;

  g_autofree char *expected =
    g_strdup_printf (whole ? _ ("a whole number from %s to %s") : _ ("a number from %s to %s"),
                     g_ascii_formatd (bounds[0], sizeof bounds[0], "%g", least),
                     g_ascii_formatd (bounds[1], sizeof bounds[1], "%g", most));

  return sf_refuse (error, name, text, expected);
}

static GValue *
add_value (SfOptions *options, const SfArgument *argument, GType type)
{
  GValue *value = g_value_init (g_new0 (GValue, 1), type);

  g_hash_table_insert (options->values, (gpointer) argument->name, value);

  return value;
}

static gboolean
take_choice (SfOptions *options, const SfArgument *argument, const char *text, GError **error)
{
  g_autofree char *nicks = sf_choice_nicks (argument, ", ");

  g_value_set_string (add_value (options, argument, G_TYPE_STRING), text);

  return sf_argument_find_option (argument, text) >= 0
         || sf_refuse (error, argument->name, text, nicks);
}

static gboolean
take_number (SfOptions *options, const SfArgument *argument, const char *text, GError **error)
{
  const int side = sf_side_of (options->verb, argument);
  double number;

  if (side >= 0 && g_str_has_suffix (text, "%"))
    return (options->percents[side] = sf_number_of (text, "%")) > 0
           || sf_refuse (error, argument->name, text, _ ("pixels, or a percentage above 0"));

  if (!read_number (argument->name, text, argument->least, argument->most,
                    argument->kind == SF_ARGUMENT_INTEGER, &number, error))
    return FALSE;

  if (side >= 0)
    options->pixels[side] = number;
  else
    g_value_set_double (add_value (options, argument, G_TYPE_DOUBLE), number);

  return TRUE;
}

static gboolean
take_color (SfOptions *options, const SfArgument *argument, const char *text, GError **error)
{
  babl_init ();

  GeglColor *color = gimp_color_parse_css (text);

  g_value_take_object (add_value (options, argument, GEGL_TYPE_COLOR), color);

  return color || sf_refuse (error, argument->name, text, "red, #ff8000, rgba(255,128,0,0.5)");
}

static gboolean
take_argument (SfOptions *options, const SfArgument *argument, const char *text, GError **error)
{
  switch (argument->kind)
    {
    case SF_ARGUMENT_CHOICE:
      return take_choice (options, argument, text, error);
    case SF_ARGUMENT_INTEGER:
    case SF_ARGUMENT_REAL:
      return take_number (options, argument, text, error);
    case SF_ARGUMENT_COLOR:
      return take_color (options, argument, text, error);
    case SF_ARGUMENT_DRAWABLE: /* loaded for each input */
      return g_file_test (text, G_FILE_TEST_EXISTS)
             || sf_refuse (error, argument->name, text, _ ("a file or a folder that exists"));
    case SF_ARGUMENT_TEXT:
      g_value_set_string (add_value (options, argument, G_TYPE_STRING), text);
      break;
    case SF_ARGUMENT_FLAG:
      g_value_set_boolean (add_value (options, argument, G_TYPE_BOOLEAN),
                           g_str_equal (text, "true"));
      break;
    }

  return TRUE;
}

static gboolean
take_preset (SfOptions *options, const char *name, GError **error)
{
  g_autofree char *names = sf_verb_preset_names (options->verb, ", ");

  options->preset = sf_preset_find (options->verb->presets, name);

  return options->preset || sf_refuse (error, "preset", name, names);
}

/* A background is of use only for a coloured extension, and so asks for one. */
static gboolean
take_background (SfOptions *options, const char *text, GError **error)
{
  const char *extension = sf_given (options, "extend-with");
  double alpha = 0;

  if (extension && !g_str_equal (extension, "color"))
    return sf_fail (error, _ ("--background goes only with --extend-with color."));

  g_hash_table_insert (options->given, g_strdup ("extend-with"), g_strdup ("color"));
  babl_init ();
  options->background = (GObject *) gimp_color_parse_css (text);
  if (options->background)
    gegl_color_get_rgba (GEGL_COLOR (options->background), NULL, NULL, NULL, &alpha);

  return alpha == 1 || sf_refuse (error, "background", text, "white, #ff8000, rgb(255,128,0)");
}

/* It is short for two options. */
static gboolean
take_focus (SfOptions *options, const char *text, GError **error)
{
  static const char *const names[] = { "focus-x", "focus-y" };
  g_auto (GStrv) parts = g_strsplit (text, ",", -1);

  for (int axis = 0; axis < 2; axis++)
    {
      const double share = g_strv_length (parts) == 2 ? sf_number_of (g_strstrip (parts[axis]), "")
                                                      : NAN;

      if (sf_given (options, names[axis]))
        return sf_fail (error, _ ("--%s and --%s do not go together."), "focus", names[axis]);
      if (!(share >= 0 && share <= 1))
        return sf_refuse (error, "focus", text, _ ("two numbers from 0 to 1, as in 0.7,0.4"));

      g_hash_table_insert (options->given, g_strdup (names[axis]), g_strdup (parts[axis]));
    }

  return TRUE;
}

/* The other methods would ignore these. */
static gboolean
check_framing (const SfOptions *options, GError **error)
{
  static const char *const names[] = { "focus", "focus-x", "focus-y", "variation", "margin" };

  for (size_t i = 0; i < G_N_ELEMENTS (names); i++)
    if (sf_given (options, names[i]) && !g_str_equal (sf_given (options, "method"), "reframe"))
      return sf_fail (error, _ ("--%s goes only with --method reframe."), names[i]);

  return TRUE;
}

static gboolean
check_hole (const SfOptions *options, GError **error)
{
  const gboolean has_mask = sf_given (options, "mask") != NULL;

  return has_mask != (g_strcmp0 (sf_given (options, "target"), "transparency") == 0)
         || sf_fail (error, _ ("Say what to fill: either --mask, or --target transparency."));
}

static gboolean
check_destination (const SfOptions *options, GError **error)
{
  static const char *const rivals[][2] = { { "in-place", "output-dir" },
                                           { "in-place", "format" },
                                           { "in-place", "skip-existing" },
                                           { "overwrite", "skip-existing" } };
  const char *folder = sf_given (options, "output-dir");
  const char *format = sf_given (options, "format");
  const char *sheet = sf_given (options, "contact-sheet");

  for (size_t i = 0; i < G_N_ELEMENTS (rivals); i++)
    if (sf_given (options, rivals[i][0]) && sf_given (options, rivals[i][1]))
      return sf_fail (error, _ ("--%s and --%s do not go together."), rivals[i][0], rivals[i][1]);

  if (sf_given (options, "in-place") && options->shapes->len > 1)
    return sf_fail (error, _ ("--in-place takes only one shape. For several, use --output-dir."));
  if (sheet
      && !g_regex_match_simple ("[^/]\\.(png|jpe?g)\\z", sheet, G_REGEX_RAW | G_REGEX_CASELESS, 0))
    return sf_refuse (error, "contact-sheet", sheet, "sheet.jpg, sheet.png");
  if (format && !g_regex_match_simple ("^\\.?[a-zA-Z0-9][a-zA-Z0-9.]*\\z", format, G_REGEX_RAW, 0))
    return sf_refuse (error, "format", format, "png, jpg, tif, webp, ...");

  return (folder && *folder) || sf_given (options, "in-place")
         || sf_fail (error, _ ("Say where the results go: --output-dir FOLDER, or --in-place."));
}

static gboolean
check_atlas_name (const SfOptions *options, GError **error)
{
  const char *output = sf_given (options, "output");

  return output ? sf_atlas_check_name (output, error)
                : sf_fail (error, _ ("Say what the sheet is called: --output NAME."));
}

static gboolean
take_arguments (SfOptions *options, GError **error)
{
  const SfVerb *verb = options->verb;
  const char *index = sf_given (options, "index");
  g_autoptr (GPtrArray) arguments = sf_verb_arguments (verb);

  if (verb->method && !sf_given (options, "method"))
    g_hash_table_insert (options->given, g_strdup ("method"), g_strdup (verb->method));
  if (sf_verb_omits (verb, "method"))
    g_ptr_array_add (arguments, (gpointer) sf_arguments_find (verb->arguments, "method"));

  if ((verb->traits & SF_VERB_PACKS) && options->preset && (!index || g_str_equal (index, "auto")))
    g_hash_table_insert (options->given, g_strdup ("index"),
                         g_strdup (sf_index_for_preset (options->preset)));

  for (guint i = 0; i < arguments->len; i++)
    {
      const SfArgument *argument = arguments->pdata[i];
      const char *text = sf_given (options, argument->name);

      if (text && !take_argument (options, argument, text, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
sf_options_check (SfOptions *options, GError **error)
{
  const char *preset = sf_given (options, "preset");
  const char *quality = sf_given (options, "quality");
  const char *background = sf_given (options, "background");
  const char *focus = sf_given (options, "focus");
  double number = 0;

  if ((background && !take_background (options, background, error))
      || (focus && !take_focus (options, focus, error))
      || (preset && !take_preset (options, preset, error))
      || (quality && !read_number ("quality", quality, 1, 100, TRUE, &number, error)))
    return FALSE;

  options->quality = (int) number;

  return take_arguments (options, error) && sf_take_shapes (options, error)
         && (!(options->verb->traits & SF_VERB_RESIZES) || check_framing (options, error))
         && (!(options->verb->traits & SF_VERB_FILLS) || check_hole (options, error))
         && (options->verb->traits & SF_VERB_PACKS ? check_atlas_name : check_destination) (options,
                                                                                            error);
}

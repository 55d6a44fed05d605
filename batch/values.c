/* Checks the options' values, and makes the filter's settings of them. */
#include <math.h>

#include "batch/atlas/atlas.h"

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

/* Fails with what the argument takes. The text of a mask is a path, which is read for each input.
 */
static gboolean
take_argument (SfOptions *options, const SfArgument *argument, const char *text, void *settings,
               GError **error)
{
  const int side = sf_side_of (options->verb, argument);
  double number;

  if (argument->kind == SF_ARGUMENT_DRAWABLE)
    return g_file_test (text, G_FILE_TEST_EXISTS)
           || sf_refuse (error, argument->name, text, _ ("a file or a folder that exists"));
  if (side >= 0 && g_str_has_suffix (text, "%"))
    return (options->percents[side] = sf_number_of (text, "%")) > 0
           || sf_refuse (error, argument->name, text, _ ("pixels, or a percentage above 0"));
  if (side < 0 && sf_argument_parse (argument, settings, text))
    return TRUE;

  if (argument->kind == SF_ARGUMENT_INTEGER || argument->kind == SF_ARGUMENT_REAL)
    return read_number (argument->name, text, argument->least, argument->most,
                        argument->kind == SF_ARGUMENT_INTEGER,
                        side >= 0 ? &options->pixels[side] : &number, error);

  g_autofree char *nicks = argument->options ? sf_choice_nicks (argument, ", ") : NULL;

  return sf_refuse (error, argument->name, text,
                    nicks ? nicks : "red, #ff8000, rgba(255,128,0,0.5)");
}

/* A background is of use only for a coloured extension, and so asks for one. */
static gboolean
take_background (SfOptions *options, GError **error)
{
  const char *text = sf_given (options, "background");
  const char *extension = sf_given (options, "extend-with");

  if (!text && g_strcmp0 (extension, "color") != 0)
    return TRUE;
  if (extension && !g_str_equal (extension, "color"))
    return sf_fail (error, _ ("--background goes only with --extend-with color."));

  g_hash_table_insert (options->given, g_strdup ("extend-with"), g_strdup ("color"));

  return (sf_swatch_parse (&options->background, text ? text : "white")
          && ((const double *) options->background.pixel)[3] == 1)
         || sf_refuse (error, "background", text, "white, #ff8000, rgb(255,128,0)");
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

/* Sets those of a table that were given. An atlas has an --output of its own. */
static gboolean
take_arguments (SfOptions *options, const SfArgument *table, void *settings, GError **error)
{
  for (const SfArgument *argument = table; argument->name; argument++)
    {
      const char *text = sf_given (options, argument->name);
      const gboolean is_of_sheet = options->verb->sheet_arguments
                                   && g_str_equal (argument->name, "output");

      if (text && !is_of_sheet && !take_argument (options, argument, text, settings, error))
        return FALSE;
    }

  return TRUE;
}

/* A preset's lengths follow the given options, unless they are given too. */
static gboolean
take_preset (SfOptions *options, const char *name, GError **error)
{
  const SfPreset *preset = sf_preset_find (options->verb->presets, name);
  g_autofree char *names = sf_verb_preset_names (options->verb, ", ");
  const char *index = sf_given (options, "index");

  if (!preset)
    return sf_refuse (error, "preset", name, names);
  if (options->verb->sheet_arguments && (!index || g_str_equal (index, "auto")))
    g_hash_table_insert (options->given, g_strdup ("index"),
                         g_strdup (sf_index_for_preset (preset)));

  sf_preset_apply (preset, &options->settings.distance);
  if (!take_arguments (options, options->verb->arguments, &options->settings, error))
    return FALSE;
  sf_preset_rescale (preset, &options->settings.distance);

  return TRUE;
}

static gboolean
take_settings (SfOptions *options, GError **error)
{
  const SfVerb *verb = options->verb;
  const char *preset = sf_given (options, "preset");

  if (!preset && verb->sheet_arguments)
    preset = sf_font_preset (options);
  if (verb->method && !sf_given (options, "method"))
    g_hash_table_insert (options->given, g_strdup ("method"), g_strdup (verb->method));

  sf_settings_init (verb->arguments, &options->settings);
  sf_settings_init (sf_atlas_arguments, &options->atlas);
  options->atlas.overwrite = sf_given (options, "overwrite") != NULL;
  if ((preset && !take_preset (options, preset, error))
      || !take_arguments (options, verb->arguments, &options->settings, error))
    return FALSE;

  /* A file is a new image, whatever the input's palette, colours and precision are. */
  if (verb->presets)
    options->settings.distance.output = SF_OUTPUT_NEW_IMAGE;

  return !verb->sheet_arguments
         || (take_arguments (options, verb->sheet_arguments, &options->atlas, error)
             && sf_take_chars (options, error));
}

gboolean
sf_options_check (SfOptions *options, GError **error)
{
  const SfVerbTraits traits = options->verb->traits;
  const char *quality = sf_given (options, "quality");
  const char *focus = sf_given (options, "focus");
  double number = 0;

  if (!take_background (options, error) || (focus && !take_focus (options, focus, error))
      || (quality && !read_number ("quality", quality, 1, 100, TRUE, &number, error)))
    return FALSE;

  options->quality = (int) number;

  return take_settings (options, error) && sf_take_shapes (options, error)
         && (!(traits & SF_VERB_RESIZES) || check_framing (options, error))
         && (!(traits & SF_VERB_FILLS) || check_hole (options, error))
         && (traits & SF_VERB_PACKS ? check_atlas_name : check_destination) (options, error);
}

SfOptions *
sf_options_new (const char *verb, char **words, GError **error)
{
  g_autoptr (SfOptions) options = sf_options_parse (verb, words, error);

  return options && sf_options_check (options, error) ? g_steal_pointer (&options) : NULL;
}

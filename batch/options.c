/* Which options there are, and which of them a command line gives. */
#include "batch/options.h"

#include <math.h>

static gboolean
resizes (const SfVerb *verb)
{
  return (verb->traits & SF_VERB_RESIZES) != 0;
}

static gboolean
packs (const SfVerb *verb)
{
  return (verb->traits & SF_VERB_PACKS) != 0;
}

static gboolean
has_presets (const SfVerb *verb)
{
  return verb->presets != NULL;
}

const SfBatchOption sf_batch_options[] = {
  { "output-dir", "FOLDER", N_ ("Write the results there, under the names of their inputs"), NULL },
  { "in-place", NULL, N_ ("Replace each input with its result"), NULL },
  { "recursive", NULL, N_ ("Also take the pictures in subfolders, and keep that tree"), NULL },
  { "format", "EXTENSION", N_ ("Write another format than the input's, such as png"), NULL },
  { "quality", "1..100",
    N_ ("Compress JPEG, WebP, AVIF, HEIC and JPEG XL files with loss, at this quality"), NULL },
  { "strip", NULL,
    N_ ("Leave out the location, the camera and all other metadata. The colour profile stays"),
    NULL },
  { "overwrite", NULL, N_ ("Replace results that exist already"), NULL },
  { "skip-existing", NULL, N_ ("Keep results that exist already, to resume a run"), NULL },
  { "files-from", "FILE", N_ ("Read the inputs' names, one a line; - is standard input"), NULL },
  { "null", NULL, N_ ("The names in that list end with a null byte, as from find -print0"), NULL },
  { "report", "FILE",
    N_ ("Write a line of JSON for each result: its status, size, crop and warnings"), NULL },
  { "quiet", NULL, N_ ("Report only failures and warnings"), NULL },
  { "help", NULL, N_ ("Show this help"), NULL },
  { "aspect", "W:H[,W:H]...",
    N_ (
      "Shrink one side to each of these shapes; with a width or a height, work out the other side"),
    resizes },
  { "size", "WxH[,WxH]...",
    N_ ("Make each of these sizes. Several shapes or sizes go into the names, as in photo-4x5.jpg"),
    resizes },
  { "contact-sheet", "FILE",
    N_ ("Show every picture beside its results in this JPEG or PNG file, and mark doubtful ones"),
    resizes },
  { "background", "COLOR", N_ ("The colour for --extend-with color. Default: white"), resizes },
  { "focus", "X,Y",
    N_ ("Keep this point, with room around it: 0,0 is the top left corner and 1,1 the bottom "
        "right"),
    resizes },
  { "output", "NAME", N_ ("Write the sheet as NAME.png, and its index as NAME.json"), packs },
  { "chars-from", "FILE",
    N_ ("Take from a font the characters that this text file holds. May be repeated"), packs },
  { "face", "NAME", N_ ("Take this face of a collection, or this style of a variable font"),
    packs },
  { "preset", "NAME", N_ ("Start from the settings for a common job"), has_presets },
  { NULL },
};

gboolean
sf_verb_has_option (const SfVerb *verb, const SfBatchOption *option)
{
  static const char *const for_each_file[] = { "output-dir", "in-place",      "format", "quality",
                                               "strip",      "skip-existing", NULL };

  return option->applies ? option->applies (verb)
                         : !(packs (verb) && g_strv_contains (for_each_file, option->name));
}

const char *
sf_given (const SfOptions *options, const char *name)
{
  return g_hash_table_lookup (options->given, name);
}

gboolean
sf_refuse (GError **error, const char *name, const char *text, const char *expected)
{
  /* TRANSLATORS: an option, its wrong value, and what it takes. */
  return sf_fail (error, _ ("--%s cannot be \"%s\". It takes: %s"), name, text, expected);
}

double
sf_number_of (const char *text, const char *unit)
{
  char *end;
  const double number = g_ascii_strtod (text, &end);

  return end > text && g_str_equal (end, unit) && isfinite (number) ? number : NAN;
}

gboolean
sf_mask_is_given (const SfOptions *options, const SfArgument *argument)
{
  return argument->kind == SF_ARGUMENT_DRAWABLE && sf_given (options, argument->name);
}

int
sf_side_of (const SfVerb *verb, const SfArgument *argument)
{
  if (!resizes (verb))
    return -1;

  return g_str_equal (argument->name, "width")    ? 0
         : g_str_equal (argument->name, "height") ? 1
                                                  : -1;
}

/* Of a repeated option the last one counts, but reframe's lists of shapes add up, and so do a
 * font's characters and axes. Returns what joins the values, or NULL. */
static const char *
joint_of (const SfVerb *verb, const char *name)
{
  if (g_str_equal (name, "chars") || g_str_equal (name, "chars-from"))
    return "\n";

  return g_str_equal (name, "size") || g_str_equal (name, "axis")
             || (g_str_equal (name, "aspect") && sf_verb_omits (verb, "method"))
           ? ","
           : NULL;
}

static gboolean
note_option (const char *option, const char *value, gpointer data, G_GNUC_UNUSED GError **error)
{
  SfOptions *options = data;
  const gboolean negated = g_str_has_prefix (option, "--no-");
  const char *name = option + strlen (negated ? "--no-" : "--");
  const char *flag = negated ? "false" : "true";
  const char *earlier = sf_given (options, name);
  const char *joint = joint_of (options->verb, name);

  g_hash_table_insert (options->given, g_strdup (name),
                       earlier && joint ? g_strconcat (earlier, joint, value, NULL)
                                        : g_strdup (value ? value : flag));

  return TRUE;
}

static void
add_option (GOptionGroup *group, const char *name, gboolean is_flag)
{
  /* As file names, the values reach us byte for byte. */
  const GOptionEntry entries[] = { { .long_name = g_intern_string (name),
                                     .flags = is_flag ? G_OPTION_FLAG_NO_ARG
                                                      : G_OPTION_FLAG_FILENAME,
                                     .arg = G_OPTION_ARG_CALLBACK,
                                     .arg_data = (gpointer) note_option },
                                   G_OPTION_ENTRY_NULL };

  g_option_group_add_entries (group, entries);
}

static void
add_argument (GOptionGroup *group, const SfArgument *argument)
{
  g_autofree char *negation = g_strconcat ("no-", argument->name, NULL);

  add_option (group, argument->name, argument->kind == SF_ARGUMENT_FLAG);
  if (argument->kind == SF_ARGUMENT_FLAG)
    add_option (group, negation, TRUE);
}

static gboolean
split_words (SfOptions *options, char **words, GError **error)
{
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  GOptionGroup *group = g_option_group_new ("", "", "", options, NULL);
  const GOptionEntry files[] = { { .long_name = G_OPTION_REMAINING,
                                   .arg = G_OPTION_ARG_FILENAME_ARRAY,
                                   .arg_data = &options->files },
                                 G_OPTION_ENTRY_NULL };
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  g_autoptr (GPtrArray) arguments = sf_verb_arguments (options->verb);

  for (const SfBatchOption *option = sf_batch_options; option->name; option++)
    if (sf_verb_has_option (options->verb, option))
      add_option (group, option->name, !option->value);

  for (guint i = 0; i < arguments->len; i++)
    add_argument (group, arguments->pdata[i]);

  g_option_group_add_entries (group, files);
  g_option_context_set_main_group (context, group);
  g_option_context_set_help_enabled (context, FALSE);
  g_strv_builder_add (builder, "seamfield");
  if (words)
    g_strv_builder_addv (builder, (const char **) words);

  g_auto (GStrv) line = g_strv_builder_end (builder);

  return g_option_context_parse_strv (context, &line, error);
}

SfOptions *
sf_options_parse (const char *verb, char **words, GError **error)
{
  g_autoptr (SfOptions) options = g_new0 (SfOptions, 1);

  options->given = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  options->shapes = g_array_new (FALSE, TRUE, sizeof (SfShape));
  options->verb = sf_verb_find (verb, error);

  return options->verb && split_words (options, words, error) ? g_steal_pointer (&options) : NULL;
}

void
sf_options_free (SfOptions *options)
{
  g_hash_table_unref (options->given);
  g_array_unref (options->shapes);
  g_strfreev (options->files);
  g_free (options);
}

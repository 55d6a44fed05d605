/* The help, which is also the list of options in the manual page; see docs/seamfield.1.in. */
#include "batch/command/command.h"

enum
{
  INDENT = 6,
  COLUMNS = 80,
};

static void
print_option (const char *prefix, const char *name, const char *value, const char *help)
{
  g_auto (GStrv) words = g_strsplit (help, " ", -1);
  long column = COLUMNS;

  g_print ("  --%s%s%s%s", prefix, name, value ? " " : "", value ? value : "");

  for (char **word = words; *word; word++)
    {
      const long length = g_utf8_strlen (*word, -1);

      if (column + 1 + length >= COLUMNS)
        {
          g_print ("\n%*s", INDENT - 1, "");
          column = INDENT - 1;
        }

      g_print (" %s", *word);
      column += 1 + length;
    }

  g_print ("\n");
}

/* NULL for a flag. */
static char *
describe_value (const SfVerb *verb, const SfArgument *argument)
{
  static const char *const placeholders[] = { [SF_ARGUMENT_FLAG] = NULL,
                                              [SF_ARGUMENT_INTEGER] = "NUMBER",
                                              [SF_ARGUMENT_REAL] = "NUMBER",
                                              [SF_ARGUMENT_COLOR] = "COLOR",
                                              [SF_ARGUMENT_DRAWABLE] = "FILE|FOLDER",
                                              [SF_ARGUMENT_TEXT] = "TEXT" };

  if (argument->kind == SF_ARGUMENT_CHOICE)
    return sf_choice_nicks (argument, "|");

  return g_strdup (sf_side_of (verb, argument) >= 0 ? "PIXELS|PERCENT%"
                                                    : placeholders[argument->kind]);
}

/* NULL where it goes without saying. */
static char *
describe_default (const SfVerb *verb, const SfArgument *argument)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];

  if (g_str_equal (argument->name, "method"))
    return g_strdup (verb->method);
  if (argument->default_number == 0)
    return g_strdup (argument->default_text);
  if (argument->kind == SF_ARGUMENT_FLAG)
    return g_strdup (_ ("on"));

  return g_strdup (g_ascii_formatd (number, sizeof number, "%g", argument->default_number));
}

static char *
describe_argument (const SfVerb *verb, const SfArgument *argument)
{
  g_autofree char *usual = describe_default (verb, argument);

  if (sf_side_of (verb, argument) == 0)
    return g_strdup (_ ("The new width. --width alone keeps the height"));
  if (sf_side_of (verb, argument) == 1)
    return g_strdup (_ ("The new height. --height alone keeps the width"));

  return usual ? g_strdup_printf (_ ("%s. Default: %s"), _ (argument->help), usual)
               : g_strdup (_ (argument->help));
}

static void
print_argument (const SfVerb *verb, const SfArgument *argument)
{
  g_autofree char *value = describe_value (verb, argument);
  g_autofree char *help = describe_argument (verb, argument);

  print_option (value ? "" : "[no-]", argument->name, value, help);
}

static void
print_verb_options (const SfVerb *verb)
{
  g_autofree char *presets = verb->presets ? sf_verb_preset_names (verb, "|") : NULL;
  g_autoptr (GPtrArray) arguments = sf_verb_arguments (verb);

  g_print ("%s:\n", _ (verb->summary));

  for (const SfBatchOption *option = sf_batch_options; option->name; option++)
    if (option->applies && option->applies (verb))
      print_option ("", option->name,
                    g_str_equal (option->name, "preset") ? presets : option->value,
                    _ (option->help));

  for (guint i = 0; i < arguments->len; i++)
    if (!(((const SfArgument *) arguments->pdata[i])->flags & SF_ARGUMENT_GIMP_ONLY))
      print_argument (verb, arguments->pdata[i]);
}

static void
print_verbs (void)
{
  g_print ("%s:\n", _ ("Filters"));
  for (const SfVerb *verb = sf_verbs; verb->name; verb++)
    g_print ("  %-10s%s\n", verb->name, _ (verb->summary));
  g_print ("%s\n", _ ("For a filter's own options: seamfield FILTER --help"));
  g_print ("%s\n", _ ("For the model that finds people and subjects: seamfield model --help"));
}

/* The verb's three examples, or else one from each of the first three verbs. */
static void
print_examples (const SfVerb *verb)
{
  int verbs = 1;

  while (!verb && sf_verbs[verbs].name)
    verbs++;

  g_print ("%s:\n", _ ("Examples"));
  for (int i = 0; i < 3; i++)
    {
      const SfVerb *shown = verb ? verb : &sf_verbs[i % verbs];

      g_print ("  seamfield %s %s\n", shown->name, shown->examples[i / verbs]);
    }
}

void
sf_print_help (const SfVerb *verb)
{
  g_autofree char *names = verb ? g_strdup (verb->name) : sf_verb_names ("|");

  print_examples (verb);
  g_print ("\n");
  g_print (_ ("Usage: seamfield %s [OPTION]... [FILE|FOLDER]..."), names);
  g_print ("\n\n");

  if (verb)
    print_verb_options (verb);
  else
    print_verbs ();

  g_print ("\n%s:\n", _ ("Options"));
  for (const SfBatchOption *option = sf_batch_options; option->name; option++)
    if (!option->applies && (!verb || sf_verb_has_option (verb, option)))
      print_option ("", option->name, option->value, _ (option->help));
}

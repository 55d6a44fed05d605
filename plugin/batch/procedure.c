#include "plugin/batch/procedure.h"

#include "batch/atlas/atlas.h"
#include "batch/report.h"
#include "plugin/batch/services.h"
#include "plugin/common/procedure.h"

static const SfGimpServices services = { sf_gimp_load, sf_gimp_resize_layers, sf_gimp_export };

/* What a script gets to know of its batch. */
typedef struct
{
  SfAccount account;
  GStrvBuilder *outputs;
  GStrvBuilder *doubtful;
  GString *failures;
  gboolean has_advised;
} Outcome;

/* The files take their place among the options, as a font chooses its own preset. */
static gboolean
check_script_options (SfOptions *options, char **files, GError **error)
{
  const char *stray = options->files                     ? options->files[0]
                      : sf_given (options, "files-from") ? "--files-from"
                                                         : NULL;

  if (stray)
    return sf_fail (error, _ ("\"%s\" does not belong among the options."), stray);

  options->files = files && *files ? g_strdupv (files) : NULL;

  return sf_options_check (options, error);
}

static void
tell (const char *prefix, const char *text)
{
  g_autofree char *message = text ? g_strconcat (prefix, *prefix ? ": " : "", text, NULL) : NULL;
  g_autofree char *valid = message ? g_utf8_make_valid (message, -1) : NULL;

  if (valid)
    gimp_message (valid);
}

static void
take_item (SfBatchItem *item, void *data)
{
  Outcome *outcome = data;
  const gboolean packs = outcome->account.options->verb->traits & SF_VERB_PACKS;
  g_auto (GStrv) atlas = packs && sf_is_sheet_item (item) ? sf_atlas_files (item->output) : NULL;

  sf_account_add (&outcome->account, item);
  tell ("", outcome->has_advised ? NULL : item->advice);
  tell (item->input, item->notes);
  outcome->has_advised |= item->advice != NULL;

  if (item->error && !sf_repeats_failure (item))
    g_string_append_printf (outcome->failures, "\n%s: %s", item->input, item->error->message);
  if (atlas)
    g_strv_builder_addv (outcome->outputs, (const char **) atlas);
  else if (!packs && !item->error && item->output)
    g_strv_builder_add (outcome->outputs, item->output);
  if (item->warning)
    g_strv_builder_add (outcome->doubtful, packs ? item->input : item->output);
}

/* We report a file's failure ourselves, with its name. */
static void
run_in_gimp (const SfBatch *batch, GArray *items)
{
  gimp_plug_in_set_pdb_error_handler (gimp_get_plug_in (), GIMP_PDB_ERROR_HANDLER_PLUGIN);
  sf_batch_run (batch, items);
}

/* Any failure is an error, once the other files are done. */
static gboolean
process_list (const SfOptions *options, char **files, Outcome *outcome, GError **error)
{
  if (!sf_account_open (&outcome->account, options, files, error))
    return FALSE;

  run_in_gimp (&(SfBatch) { options, gimp_get_num_processors (), FALSE, &services, take_item,
                            outcome },
               outcome->account.items);

  g_autofree char *warnings = sf_account_warnings (&outcome->account);

  tell ("", options->verb->traits & SF_VERB_PACKS ? NULL : warnings);
  if (!sf_account_close (&outcome->account, NULL))
    g_string_append_printf (outcome->failures, "\n%s", outcome->account.error->message);

  return outcome->failures->len == 0
         || sf_fail (error, "%s%s", _ ("Some files have failed:"), outcome->failures->str);
}

static GimpValueArray *
run_batch (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  g_autofree char *filter = NULL;
  g_auto (GStrv) files = NULL;
  g_auto (GStrv) words = NULL;
  GError *error = NULL;

  g_object_get (config, "filter", &filter, "files", &files, "options", &words, NULL);

  g_autoptr (SfOptions) options = sf_options_parse (filter, words, &error);
  g_autoptr (GStrvBuilder) outputs = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) doubtful = g_strv_builder_new ();
  g_autoptr (GString) failures = g_string_new (NULL);
  Outcome outcome = { .outputs = outputs, .doubtful = doubtful, .failures = failures };
  const gboolean is_done =
    options && check_script_options (options, files, &error)
    && process_list (options, files ? files : (char *[]) { NULL }, &outcome, &error);

  sf_account_clear (&outcome.account);
  if (!is_done)
    return sf_return_failure (procedure, error);

  GimpValueArray *values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);

  GIMP_VALUES_TAKE_STRV (values, 1, g_strv_builder_end (outputs));
  GIMP_VALUES_TAKE_STRV (values, 2, g_strv_builder_end (doubtful));

  return values;
}

static GimpProcedure *
procedure_new (GimpPlugIn *plug_in, const char *name, GimpRunFunc run)
{
  GimpProcedure *procedure =
    gimp_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);

  sf_set_attribution (procedure);
  gimp_procedure_add_enum_argument (procedure, "run-mode", "Run mode", "The run mode",
                                    GIMP_TYPE_RUN_MODE, GIMP_RUN_NONINTERACTIVE, G_PARAM_READWRITE);

  return procedure;
}

GimpProcedure *
sf_batch_procedure_new (GimpPlugIn *plug_in, const char *name)
{
  GimpProcedure *procedure = procedure_new (plug_in, name, run_batch);

  gimp_procedure_set_documentation (procedure, _ ("Run a filter over a list of files"), NULL, name);

  /* Not a choice, because GIMP would turn a misspelt one into the default. */
  gimp_procedure_add_string_argument (procedure, "filter", _ ("Filter"),
                                      _ ("A verb of the seamfield command, such as \"reframe\""),
                                      "", G_PARAM_READWRITE);
  gimp_procedure_add_string_array_argument (procedure, "files", _ ("Files"),
                                            _ ("The paths of the inputs"), G_PARAM_READWRITE);
  gimp_procedure_add_string_array_argument (
    procedure, "options", _ ("Options"), _ ("The options of the seamfield command, word by word"),
    G_PARAM_READWRITE);
  gimp_procedure_add_string_array_return_value (procedure, "outputs", _ ("Files"),
                                                _ ("The paths of the results"), G_PARAM_READWRITE);
  gimp_procedure_add_string_array_return_value (
    procedure, "doubtful", _ ("Files"), _ ("The paths of the results that a person should check"),
    G_PARAM_READWRITE);

  return procedure;
}

static GimpValueArray *
run_for_command (GimpProcedure *procedure, G_GNUC_UNUSED GimpProcedureConfig *config,
                 G_GNUC_UNUSED gpointer data)
{
  const char *mark = g_getenv (SF_COMMAND_VARIABLE);

  if (mark)
    sf_serve (mark, run_in_gimp, gimp_get_num_processors (), &services);

  return gimp_procedure_new_return_values (procedure,
                                           mark ? GIMP_PDB_SUCCESS : GIMP_PDB_CALLING_ERROR, NULL);
}

GimpProcedure *
sf_command_procedure_new (GimpPlugIn *plug_in, const char *name)
{
  GimpProcedure *procedure = procedure_new (plug_in, name, run_for_command);

  gimp_procedure_set_documentation (
    procedure, _ ("Only for the seamfield command. Scripts call plug-in-seamfield-batch"), NULL,
    name);

  return procedure;
}

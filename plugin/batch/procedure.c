#include "plugin/batch/procedure.h"

#include "batch/atlas/files.h"
#include "batch/contact-sheet.h"
#include "batch/list.h"
#include "batch/process.h"
#include "batch/staging.h"
#include "filters/common/os.h"
#include "plugin/common/procedure.h"

static gboolean
packs (const SfBatch *batch)
{
  return (batch->options->verb->traits & SF_VERB_PACKS) != 0;
}

static gboolean
check_script_options (const SfOptions *options, GError **error)
{
  const char *stray = options->files                     ? options->files[0]
                      : sf_given (options, "files-from") ? "--files-from"
                                                         : NULL;

  return !stray || sf_fail (error, _ ("\"%s\" does not belong among the options."), stray);
}

/* Says once what the command prints. */
static void
tell (const GArray *items)
{
  g_autofree char *doubts = sf_describe_doubts (items);
  const char *advice = NULL;

  for (guint i = 0; i < items->len && !advice; i++)
    advice = g_array_index (items, SfBatchItem, i).advice;

  if (advice)
    gimp_message (advice);
  if (doubts)
    {
      g_autofree char *valid = g_utf8_make_valid (doubts, -1);

      gimp_message (valid);
    }
}

/* Collects the names of the results, and of the doubtful ones among them. Any failure is an error,
 * once the other files are done. */
static gboolean
process_list (SfBatch *batch, char **files, GStrvBuilder *outputs, GStrvBuilder *doubtful,
              GError **error)
{
  g_autoptr (GArray) items = sf_batch_list (batch->options, files);
  g_autoptr (GString) failures = g_string_new (NULL);
  g_auto (SfContactSheet) sheet = { 0 };

  if (!sf_contact_sheet_begin (&sheet, batch->options, items, error))
    return FALSE;

  for (guint i = 0; i < items->len; i++)
    {
      SfBatchItem *item = &g_array_index (items, SfBatchItem, i);

      if (item->is_kept)
        sf_draft_clear_abandoned (item->output);
      if (sf_needs_work (batch->options, item))
        sf_batch_process (batch, item);
      sf_contact_sheet_add (&sheet, item);

      if (item->error && !sf_repeats_failure (items, i))
        g_string_append_printf (failures, "\n%s: %s", item->input, item->error->message);
      if (!item->error && item->output)
        g_strv_builder_add (outputs, item->output);
      if (item->doubt)
        g_strv_builder_add (doubtful, item->output);
    }

  tell (items);
  if (!sf_contact_sheet_finish (&sheet, NULL))
    g_string_append_printf (failures, "\n%s", sheet.error->message);

  return failures->len == 0
         || sf_fail (error, "%s%s", _ ("Some files have failed:"), failures->str);
}

static GimpValueArray *
run_batch (GimpProcedure *procedure, GimpProcedureConfig *config, G_GNUC_UNUSED gpointer data)
{
  g_autofree char *filter = NULL;
  g_auto (GStrv) files = NULL;
  g_auto (GStrv) options = NULL;
  GError *error = NULL;

  g_object_get (config, "filter", &filter, "files", &files, "options", &options, NULL);

  g_autoptr (SfBatch) batch =
    sf_batch_new (gimp_procedure_get_plug_in (procedure), filter, options, &error);
  g_autoptr (GStrvBuilder) outputs = g_strv_builder_new ();
  g_autoptr (GStrvBuilder) doubtful = g_strv_builder_new ();

  if (!batch || !check_script_options (batch->options, &error)
      || !(packs (batch) ? sf_atlas_run_batch : process_list) (
        batch, files ? files : (char *[]) { NULL }, outputs, doubtful, &error))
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

/* Returns NULL once the command has no more to say. */
static char **
receive (GIOChannel *input, const char *mark)
{
  g_autofree char *line = NULL;

  g_io_channel_read_line (input, &line, NULL, NULL, NULL);

  return line ? sf_message_unpack (mark, line) : NULL;
}

static void
serve (GimpPlugIn *plug_in, const char *mark)
{
  g_autoptr (GIOChannel) input = g_io_channel_unix_new (fileno (stdin));
  g_auto (GStrv) words = receive (input, mark);
  g_auto (SfBatchItem) start = { 0 };
  g_autoptr (SfBatch) batch = words ? sf_batch_new (plug_in, words[0], words + 1, &start.error)
                                    : NULL;
  g_autoptr (SfAtlas) atlas = batch && packs (batch) ? sf_atlas_of_batch (batch, &start.error)
                                                     : NULL;

  /* No result may appear after the command was killed, and its GIMP with it. */
  sf_os_end_with_parent ();
  sf_answer_print (mark, &start);

  for (char **question; batch && !start.error && (question = receive (input, mark));
       g_strfreev (question))
    {
      g_auto (SfBatchItem) item = { 0 };

      sf_question_take (question, &item);
      if (atlas)
        sf_atlas_process (atlas, &item);
      else
        sf_batch_process (batch, &item);
      sf_answer_print (mark, &item);
    }
}

static GimpValueArray *
run_for_command (GimpProcedure *procedure, G_GNUC_UNUSED GimpProcedureConfig *config,
                 G_GNUC_UNUSED gpointer data)
{
  const char *mark = g_getenv (SF_COMMAND_VARIABLE);

  if (mark)
    serve (gimp_procedure_get_plug_in (procedure), mark);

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

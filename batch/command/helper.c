#include "batch/command/command.h"
#include "batch/protocol.h"
#include "filters/common/os.h"

/* GIMP is told only to run the procedure, which reads the rest from its input. */
static const char call[] = "(" SF_COMMAND_PROCEDURE " #:run-mode RUN-NONINTERACTIVE)";
static const char *const gimp_arguments[] = { "gimp-console",
                                              "--new-instance",
                                              "--no-interface",
                                              "--no-data",
                                              "--console-messages",
                                              "--stack-trace-mode=never",
                                              "--quit",
                                              "--batch-interpreter=plug-in-script-fu-eval",
                                              "--batch",
                                              call,
                                              NULL };

static void
stop (SfHelper *helper)
{
  if (!helper->process)
    return;

  g_output_stream_close (g_subprocess_get_stdin_pipe (helper->process), NULL, NULL);
  g_input_stream_close (G_INPUT_STREAM (helper->output), NULL, NULL);
  g_clear_object (&helper->output);
  g_clear_pointer (&helper->process, sf_os_finish_child);
  g_clear_pointer (&helper->mark, g_free);
}

void
sf_helper_clear (SfHelper *helper)
{
  stop (helper);
  g_ptr_array_unref (helper->items);
  g_clear_error (&helper->failure);
}

/* Adds to `log` whatever else is printed meanwhile. Returns FALSE if the helper has ended. */
static gboolean
read_answer (SfHelper *helper, SfBatchItem *item, GString *log)
{
  g_autoptr (GString) pieces = g_string_new (NULL);

  for (;;)
    {
      g_autofree char *line = g_data_input_stream_read_line (helper->output, NULL, NULL, NULL);
      g_autofree char *piece = line ? sf_answer_piece (helper->mark, line) : NULL;

      if (!line)
        return FALSE;
      if (piece && !*piece)
        break;

      if (piece)
        g_string_append (pieces, piece);
      else if (log)
        g_string_append_printf (log, "%s\n", g_strchomp (line)); /* of Windows' \r */
    }

  sf_answer_take (pieces->str, item);

  return TRUE;
}

static gboolean
launch (SfHelper *helper, GError **error)
{
  g_autofree char *program = sf_os_program_path ();
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                               | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autofree char *mark = g_uuid_string_random ();

  g_subprocess_launcher_setenv (launcher, SF_COMMAND_VARIABLE, mark, TRUE);
  helper->process =
    sf_os_start_child (launcher,
                       helper->is_gimp ? gimp_arguments
                                       : (const char *[]) { program ? program : "seamfield", NULL },
                       error);
  if (!helper->process)
    return FALSE;

  helper->output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (helper->process));
  helper->mark = g_steal_pointer (&mark);

  return TRUE;
}

/* Hands it all items that have no answer yet. */
static gboolean
start (SfHelper *helper, GError **error)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_auto (SfBatchItem) greeting = { 0 };

  g_ptr_array_remove_range (helper->items, 0, helper->answered);
  helper->answered = 0;
  if (!launch (helper, error))
    {
      if (helper->is_gimp)
        g_prefix_error_literal (error, _ ("This format needs GIMP 3, which cannot be started: "));
      return FALSE;
    }

  g_autofree char *request = sf_request_pack (helper->words, helper->takes_turns, helper->items);

  /* A failure shows when the answer is missing. */
  g_output_stream_write_all (g_subprocess_get_stdin_pipe (helper->process), request,
                             strlen (request), NULL, NULL, NULL);
  if (!read_answer (helper, &greeting, log))
    return helper->is_gimp
             ? sf_fail (error,
                        _ ("GIMP has not run the plug-in. Is Seamfield installed? GIMP said:\n%s"),
                        g_strstrip (log->str))
             : sf_fail (error, "%s\n%s", _ ("Seamfield has crashed while it worked on this file."),
                        g_strstrip (log->str));

  return !greeting.error || sf_fail (error, "%s", greeting.error->message);
}

/* A helper that has died with several files in hand does the rest one at a time, until it shows
 * which is to blame. Results are published in order, so none of the rest has been. */
void
sf_helper_finish_item (SfHelper *helper, gboolean may_restart)
{
  SfBatchItem *item = helper->items->pdata[helper->answered];

  while (!helper->failure && (helper->process || start (helper, &helper->failure))
         && !read_answer (helper, item, NULL))
    {
      const gboolean is_to_blame = helper->takes_turns || helper->is_gimp || !may_restart
                                   || sf_os_is_interrupted ();

      stop (helper);
      helper->takes_turns = !is_to_blame;
      for (guint i = helper->answered; i < helper->items->len; i++)
        sf_staging_clear_abandoned (((SfBatchItem *) helper->items->pdata[i])->output);
      if (!is_to_blame)
        continue;

      sf_staging_clear_away (item->output);
      sf_fail (&item->error, "%s",
               helper->is_gimp ? _ ("GIMP has ended while it worked on this file.")
                               : _ ("Seamfield has crashed while it worked on this file."));
      break;
    }

  if (helper->failure)
    item->error = g_error_copy (helper->failure);
  helper->answered++;
}

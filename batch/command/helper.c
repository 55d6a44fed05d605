#include "batch/command/gimp.h"

#include "batch/protocol.h"
#include "batch/staging.h"
#include "filters/common/os.h"

/* GIMP prints "Source-Severity: message" and an empty line. The rest is for its developers. A
 * file may be loaded twice, so a message that repeats is left out. */
static char **
find_warnings (const char *log)
{
  g_autoptr (GRegex) pattern = g_regex_new ("^[^(*:\\n][^*:\\n]*-[^ :\\n]+: (.+(\\n.+)*)\\n\\n",
                                            G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
  GPtrArray *warnings = g_ptr_array_new_null_terminated (1, NULL, TRUE);
  g_autoptr (GMatchInfo) match = NULL;

  for (g_regex_match (pattern, log, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_autofree char *warning = g_match_info_fetch (match, 1);

      if (!g_ptr_array_find_with_equal_func (warnings, warning, g_str_equal, NULL))
        g_ptr_array_add (warnings, g_steal_pointer (&warning));
    }

  return (char **) g_ptr_array_free (warnings, FALSE);
}

void
sf_gimp_stop (SfGimp *gimp)
{
  if (!gimp->process)
    return;

  g_output_stream_close (g_subprocess_get_stdin_pipe (gimp->process), NULL, NULL);
  g_input_stream_close (G_INPUT_STREAM (gimp->output), NULL, NULL);
  g_object_unref (gimp->output);
  sf_os_finish_child (gimp->process);
  g_free (gimp->mark);
  *gimp = (SfGimp) { 0 };
}

/* Adds to `log` whatever else is printed meanwhile. Returns NULL if GIMP has ended instead. */
static char *
read_answer (SfGimp *gimp, GString *log)
{
  g_autoptr (GString) pieces = g_string_new (NULL);

  for (;;)
    {
      g_autofree char *line = g_data_input_stream_read_line (gimp->output, NULL, NULL, NULL);

      if (!line)
        return NULL;

      g_autofree char *piece = sf_answer_piece (gimp->mark, line);

      if (!piece)
        g_string_append_printf (log, "%s\n", g_strchomp (line)); /* of Windows' \r */
      else if (*piece)
        g_string_append (pieces, piece);
      else
        return g_string_free (g_steal_pointer (&pieces), FALSE);
    }
}

/* Returns whether there was an answer, which goes into the item. */
static gboolean
ask (SfGimp *gimp, const char *line, GString *log, SfBatchItem *item)
{
  /* A failure shows when the answer is missing. */
  g_output_stream_write_all (g_subprocess_get_stdin_pipe (gimp->process), line, strlen (line), NULL,
                             NULL, NULL);

  g_autofree char *answer = read_answer (gimp, log);

  return answer && sf_answer_take (answer, item);
}

static gboolean
launch (SfGimp *gimp, GError **error)
{
  static const char call[] = "(" SF_COMMAND_PROCEDURE " #:run-mode RUN-NONINTERACTIVE)";
  static const char *const arguments[] = { "gimp-console",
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
  g_autoptr (GSubprocessLauncher) launcher =
    g_subprocess_launcher_new (G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE
                               | G_SUBPROCESS_FLAGS_STDERR_MERGE);
  g_autofree char *mark = g_uuid_string_random ();

  /* Otherwise babl times its look-up tables in every loader, which takes longer than the load. */
  g_subprocess_launcher_setenv (launcher, "BABL_LUT", "0", FALSE);
  g_subprocess_launcher_setenv (launcher, SF_COMMAND_VARIABLE, mark, TRUE);

  gimp->process = sf_os_start_child (launcher, arguments, error);
  if (!gimp->process)
    return FALSE;

  gimp->output = g_data_input_stream_new (g_subprocess_get_stdout_pipe (gimp->process));
  gimp->mark = g_steal_pointer (&mark);

  return TRUE;
}

gboolean
sf_gimp_start (SfGimp *gimp, char **words, GError **error)
{
  g_autoptr (GString) log = g_string_new (NULL);

  if (!launch (gimp, error))
    return FALSE;

  g_autofree char *line = sf_message_pack (gimp->mark, (const char *const *) words);
  g_auto (SfBatchItem) start = { 0 };

  if (!ask (gimp, line, log, &start))
    sf_fail (error, _ ("GIMP has not run the plug-in. Is Seamfield installed? GIMP said:\n%s"),
             g_strstrip (log->str));
  if (start.error)
    g_propagate_error (error, g_steal_pointer (&start.error));
  if (*error)
    sf_gimp_stop (gimp);

  return !*error;
}

char **
sf_gimp_process (SfGimp *gimp, SfBatchItem *item)
{
  g_autoptr (GString) log = g_string_new (NULL);
  g_autofree char *line = sf_question_pack (gimp->mark, item);

  if (!ask (gimp, line, log, item))
    {
      sf_fail (&item->error, _ ("GIMP has ended while it worked on this file."));
      sf_gimp_stop (gimp);
      sf_draft_clear_away (item->output);
      g_string_truncate (log, 0);
    }

  return find_warnings (log->str);
}

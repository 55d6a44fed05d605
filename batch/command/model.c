#include "batch/command/model.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>

#include "batch/command/help.h"
#include "filters/common/fail.h"
#include "filters/common/model-install.h"
#include "filters/common/model.h"
#include "filters/common/os.h"
#include "inference/models.h"

static volatile sig_atomic_t interruption;

static void
note_interruption (int number)
{
  interruption = number;
}

static bool
show_progress (double fraction, void *data)
{
  int *shown = data;
  const int percent = (int) (100 * fraction);

  if (percent != *shown && sf_os_is_terminal (stderr))
    g_printerr ("%3d%%\r", percent);
  *shown = percent;

  return !interruption;
}

/* An interruption waits until the unfinished file is gone. */
static gboolean
fetch (const char *folder, GError **error)
{
  g_autofree char *size = g_format_size (SF_WEIGHTS_BYTES);

  if (!folder)
    g_print (_ ("Downloading %s (%s).\n"), SF_WEIGHTS_REPOSITORY, size);

  (void) signal (SIGINT, note_interruption);
  (void) signal (SIGTERM, note_interruption);

  const gboolean is_installed = sf_model_install (folder, show_progress, &(int) { -1 }, error);

  (void) signal (SIGINT, SIG_DFL);
  (void) signal (SIGTERM, SIG_DFL);
  if (interruption)
    (void) raise (interruption);

  return is_installed;
}

/* Prints whether the model works, and returns that. */
static gboolean
report (void)
{
  const SfStatus status = sf_model_diagnose (&(SfJob) { .threads = 1 });
  g_autofree char *path = sf_model_find ();
  g_autofree char *home = sf_model_home ();
  g_autofree char *explanation = sf_model_explain (status);

  sf_model_stop ();
  g_print (path ? _ ("File: %s\n") : _ ("Folder: %s\n"), path ? path : home);
  g_print ("%s\n", status == SF_OK ? _ ("The model is ready.") : explanation);

  return status == SF_OK;
}

/* It succeeds without ONNX Runtime too, as that may come later. */
static gboolean
install (const char *folder, GError **error)
{
  g_autofree char *path = sf_model_find ();
  const gboolean is_wanted = folder || !path || sf_weights_verify (path) != SF_OK;

  if (is_wanted && !fetch (folder, error))
    return FALSE;

  report ();

  return TRUE;
}

/* Weights beside the plug-in belong to whoever put them there. */
static gboolean
remove_weights (GError **error)
{
  g_autofree char *home = sf_model_home ();
  g_autofree char *path = g_build_filename (home, SF_WEIGHTS_NAME, NULL);

  if (g_unlink (path) == 0)
    g_print (_ ("Removed %s\n"), path);
  else if (errno == ENOENT)
    g_print (_ ("There is no model in %s\n"), home);
  else
    return sf_fail (error, _ ("%s cannot be removed: %s"), path, g_strerror (errno));

  return TRUE;
}

static void
print_usage (void)
{
  g_print ("%s\n", _ ("The model finds subjects, people and faces. It runs on this machine."));
  g_print ("\n  seamfield model install\n      %s\n", _ ("Download it from the model hub"));
  g_print ("  seamfield model install --from FOLDER\n      %s\n",
           _ ("Copy model.safetensors from a folder instead"));
  g_print ("  seamfield model status\n      %s\n", _ ("Say where it is, and whether it works"));
  g_print ("  seamfield model remove\n      %s\n", _ ("Delete it"));
}

int
sf_run_model_verb (char **words, GError **error)
{
  g_autofree char *folder = NULL;
  gboolean wants_help = !words[1];
  const GOptionEntry options[] = {
    { .long_name = "from", .arg = G_OPTION_ARG_FILENAME, .arg_data = &folder },
    { .long_name = "help", .short_name = 'h', .arg_data = &wants_help },
    G_OPTION_ENTRY_NULL,
  };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) rest = g_strdupv (words);

  g_option_context_set_help_enabled (context, FALSE);
  g_option_context_add_main_entries (context, options, NULL);
  if (!g_option_context_parse_strv (context, &rest, error))
    return SF_EXIT_USAGE;

  const char *action = g_strv_length (rest) == 2 ? rest[1] : "";

  if (wants_help)
    {
      print_usage ();
      return words[1] ? EXIT_SUCCESS : SF_EXIT_USAGE;
    }

  if (g_str_equal (action, "install"))
    return install (folder, error) ? EXIT_SUCCESS : EXIT_FAILURE;
  if (g_str_equal (action, "status") && !folder)
    return report () ? EXIT_SUCCESS : EXIT_FAILURE;
  if (g_str_equal (action, "remove") && !folder)
    return remove_weights (error) ? EXIT_SUCCESS : EXIT_FAILURE;

  sf_fail (error, _ ("After \"model\" comes one of: %s"),
           "install [--from FOLDER], status, remove");

  return SF_EXIT_USAGE;
}

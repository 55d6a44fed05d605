/* seamfield model: installs a model, tells of it, or removes it. */
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <signal.h>

#include "batch/command/command.h"
#include "filters/common/fail.h"
#include "filters/common/model-install.h"
#include "filters/common/model.h"
#include "filters/common/os.h"

static volatile sig_atomic_t interruption;

static void
note_interruption (int number)
{
  interruption = number;
}

typedef struct
{
  size_t size;
  int percent;
  int pause;
} Shown;

static bool
show_progress (size_t bytes, int pause, void *data)
{
  Shown *shown = data;
  const int percent = (int) (100.0 * (double) bytes / (double) shown->size);
  g_autofree char *notice =
    pause > shown->pause ? g_strdup_printf (_ ("Trying again in %d s"), pause) : NULL;

  if (notice)
    g_printerr ("%s\n", notice);
  if (percent != shown->percent && sf_os_is_terminal (stderr))
    g_printerr ("%3d%%\r", percent);
  *shown = (Shown) { shown->size, percent, pause };

  return !interruption;
}

/* An interruption waits until the installer has tidied up. */
static gboolean
fetch (SfModelId id, const char *folder, GError **error)
{
  g_autofree char *size = g_format_size (sf_models[id].size);
  Shown shown = { sf_models[id].size, -1, 0 };

  if (!folder)
    g_print (_ ("Downloading %s (%s).\n"), sf_models[id].repository, size);

  (void) signal (SIGINT, note_interruption);
  (void) signal (SIGTERM, note_interruption);

  const gboolean is_installed = sf_model_install (id, folder, show_progress, &shown, error);

  (void) signal (SIGINT, SIG_DFL);
  (void) signal (SIGTERM, SIG_DFL);
  if (interruption)
    (void) raise (interruption);

  return is_installed;
}

/* Prints whether the model works, and returns that. */
static gboolean
report (SfModelId id)
{
  const SfStatus status = sf_model_open (id, NULL, &(SfJob) { .threads = 1 });
  g_autofree char *path = sf_model_find (id);
  g_autofree char *home = sf_model_home ();
  g_autofree char *explanation = sf_model_explain_lack (id, status);

  sf_model_stop ();
  g_print (path ? _ ("File: %s\n") : _ ("Folder: %s\n"), path ? path : home);
  g_print ("%s\n", status == SF_OK ? _ ("The model is ready.") : explanation);

  return status == SF_OK;
}

/* Verifying withdraws the trust in a file that has decayed without changing its stamp. */
static gboolean
verify_and_report (SfModelId id)
{
  sf_model_verify (id);

  return report (id);
}

/* It succeeds without ONNX Runtime too, as that may come later. */
static gboolean
install (SfModelId id, const char *folder, GError **error)
{
  if ((folder || sf_model_verify (id) != SF_OK) && !fetch (id, folder, error))
    return FALSE;

  report (id);

  return TRUE;
}

/* A file beside the plug-in belongs to whoever put it there. */
static gboolean
remove_weights (SfModelId id, GError **error)
{
  g_autofree char *home = sf_model_home ();
  g_autofree char *path = g_build_filename (home, sf_models[id].file, NULL);
  g_autofree char *part = sf_model_part_path (id);

  g_unlink (part);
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
  g_print ("  seamfield model install [NAME]\n      %s\n", _ ("Download it from the model hub"));
  g_print ("  seamfield model install [NAME] --from FOLDER\n      %s\n",
           _ ("Copy model.safetensors from a folder instead"));
  g_print ("  seamfield model status [NAME]\n      %s\n",
           _ ("Say where it is, and whether it works"));
  g_print ("  seamfield model remove [NAME]\n      %s\n", _ ("Delete it"));
  g_print ("\n%s\n", _ ("Every model runs on this machine. Without a name, the first is meant:"));
  for (SfModelId id = 0; id < SF_MODEL_COUNT; id++)
    g_print ("  %s\n      %s\n", sf_models[id].name, _ (sf_models[id].purpose));
}

/* SF_MODEL_COUNT if there is no such model. */
static SfModelId
model_named (const char *name)
{
  SfModelId id = 0;

  while (name && id < SF_MODEL_COUNT && !g_str_equal (name, sf_models[id].name))
    id++;

  return id;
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

  const guint count = g_strv_length (rest);
  const char *action = count == 2 || count == 3 ? rest[1] : "";
  const SfModelId id = model_named (count == 3 ? rest[2] : NULL);

  if (wants_help)
    {
      print_usage ();
      return words[1] ? EXIT_SUCCESS : SF_EXIT_USAGE;
    }

  if (id == SF_MODEL_COUNT)
    {
      sf_fail (error, _ ("There is no model named %s. For the names, run: seamfield model --help"),
               rest[2]);
      return SF_EXIT_USAGE;
    }

  if (g_str_equal (action, "install"))
    return install (id, folder, error) ? EXIT_SUCCESS : EXIT_FAILURE;
  if (g_str_equal (action, "status") && !folder)
    return verify_and_report (id) ? EXIT_SUCCESS : EXIT_FAILURE;
  if (g_str_equal (action, "remove") && !folder)
    return remove_weights (id, error) ? EXIT_SUCCESS : EXIT_FAILURE;

  sf_fail (error, _ ("After \"model\" comes one of: %s"),
           "install [--from FOLDER], status, remove");

  return SF_EXIT_USAGE;
}

/* The seamfield command. It reads the options and draws up the list itself, so that a mistake shows
 * at once, and leaves the pictures to helpers. */
#include <locale.h>

#include "batch/command/command.h"
#include "batch/protocol.h"
#include "core/cpu.h"
#include "filters/common/catalogues.h"
#include "filters/common/measuring.h"
#include "filters/common/model.h"
#include "filters/common/os.h"

/* Only these options need babl, whose start the other runs are spared. */
static gboolean
has_colors (const SfOptions *options)
{
  return options->verb->presets || sf_given (options, "background")
         || sf_given (options, "extend-with");
}

static int
obey (char **words, GError **error)
{
  if (g_strcmp0 (words[0], "--version") == 0)
    {
      g_print ("seamfield %s\n", PACKAGE_VERSION);
      return EXIT_SUCCESS;
    }

  if (!words[0] || g_str_equal (words[0], "--help") || g_str_equal (words[0], "-h"))
    {
      sf_print_help (NULL);
      return words[0] ? EXIT_SUCCESS : SF_EXIT_USAGE;
    }

  if (g_str_equal (words[0], "model"))
    return sf_run_model_verb (words, error);

  g_autoptr (SfOptions) options = sf_options_parse (words[0], words + 1, error);

  if (options && sf_given (options, "help"))
    {
      sf_print_help (options->verb);
      return EXIT_SUCCESS;
    }

  if (options && has_colors (options))
    babl_init ();

  g_auto (GStrv) paths =
    options && sf_options_check (options, error) ? sf_collect_names (options, error) : NULL;

  if (!paths)
    return SF_EXIT_USAGE;

  return sf_run_batch (options, words, paths, error) ? EXIT_SUCCESS : EXIT_FAILURE;
}

/* On its exit babl saves the conversions that it has found, which spares the next run the search.
 */
static int
help_another (const char *mark)
{
  babl_init ();
  sf_serve (mark, sf_batch_run, sf_cpu_threads (), NULL);
  sf_model_stop ();
  babl_exit ();
  sf_start_measuring_if_due ();

  return EXIT_SUCCESS;
}

/* Once installed, the command lies in a subfolder of the plug-in's, beside that of the catalogues.
 * Where it was built, they lie beside the command itself. */
static void
find_plug_in_folder (const char *program)
{
  g_autofree char *folder = g_path_get_dirname (program);
  g_autofree char *beside = g_build_filename (folder, "locale", NULL);
  const char *entry = g_file_test (beside, G_FILE_TEST_IS_DIR) ? program : folder;

  sf_model_look_beside (entry);
  sf_bind_catalogues (entry);
  textdomain (SF_TEXT_DOMAIN);
}

int
main (G_GNUC_UNUSED int argc, char **argv)
{
  g_autofree char *program = sf_os_program_path ();
  g_autoptr (GError) error = NULL;

  /* Otherwise babl times its look-up tables in every process, which takes longer than a photograph
   * does. GIMP's loaders inherit this. */
  g_setenv ("BABL_LUT", "0", FALSE);

  (void) setlocale (LC_ALL, "");
  sf_os_prepare_terminal ();
  find_plug_in_folder (program ? program : argv[0]);

  const char *mark = g_getenv (SF_COMMAND_VARIABLE);
  const int status = mark ? help_another (mark) : obey (argv + 1, &error);

  sf_os_obey_interruption ();
  if (error)
    (void) fprintf (stderr, "seamfield: %s\n", error->message);

  return status;
}

#include "filters/common/model.h"

#include <glib/gi18n.h>

#include "filters/common/os.h"
#include "inference/models.h"

static char *beside;
static GThread *opener; /* belongs to the main thread */

/* A failure is not remembered, as the user may install the weights meanwhile. */
static SfNetwork *network;
G_LOCK_DEFINE_STATIC (network);

void
sf_model_look_beside (const char *file)
{
  beside = g_path_get_dirname (file);

  /* Later builds by ONNX Runtime's makers report to them before any call could forbid it. */
  g_setenv ("ORT_DISABLE_TELEMETRY", "1", TRUE);
}

static const char *
chosen_folder (void)
{
  const char *folder = g_getenv ("SEAMFIELD_MODEL_DIR");

  return folder && *folder ? folder : NULL;
}

char *
sf_model_home (void)
{
  return chosen_folder () ? g_strdup (chosen_folder ())
                          : g_build_filename (g_get_user_data_dir (), "seamfield", NULL);
}

/* Later versions of ONNX Runtime refuse a link that leads out of the folder, so it is followed
 * here, if the file's own name allows. */
static char *
find_in (const char *folder)
{
  g_autofree char *path = g_build_filename (folder, SF_WEIGHTS_NAME, NULL);
  g_autofree char *real = sf_os_real_path (path);

  if (!real || !g_file_test (real, G_FILE_TEST_IS_REGULAR))
    return NULL;

  return g_strdup (g_str_has_suffix (real, G_DIR_SEPARATOR_S SF_WEIGHTS_NAME) ? real : path);
}

char *
sf_model_find (void)
{
  g_autofree char *home = sf_model_home ();
  char *path = find_in (home);

  return path || chosen_folder () || !beside ? path : find_in (beside);
}

/* Without weights, the runtime is loaded only if the caller wants to know whether that works. */
static SfStatus
open_network (gboolean checks_runtime, const SfJob *job)
{
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&G_LOCK_NAME (network));
  g_autofree char *path = sf_model_find ();

  if (network)
    return SF_OK;
  if (path || checks_runtime)
    SF_TRY (sf_network_load_runtime (beside));

  return path ? sf_network_open (&network, path, job) : SF_ERROR_WEIGHTS_MISSING;
}

static void *
open_in_background (void *threads)
{
  open_network (FALSE, &(SfJob) { .threads = GPOINTER_TO_INT (threads) });

  return NULL;
}

void
sf_model_start (const SfJob *job)
{
  if (!opener)
    opener = g_thread_try_new ("model", open_in_background, GINT_TO_POINTER (job->threads), NULL);
}

SfStatus
sf_model_detect (const SfPlane *picture, SfDetections *detections, const SfJob *job)
{
  *detections = (SfDetections) { 0 };
  SF_TRY (open_network (FALSE, job));

  return sf_network_detect (network, picture, detections, job);
}

SfStatus
sf_model_diagnose (const SfJob *job)
{
  return open_network (TRUE, job);
}

SfNetwork *
sf_model_network (void)
{
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&G_LOCK_NAME (network));

  return network;
}

gboolean
sf_model_is_lacking (SfStatus status)
{
  return status >= SF_ERROR_RUNTIME_NOT_BUILT && status <= SF_ERROR_WEIGHTS_WRONG;
}

gboolean
sf_model_needs_weights (SfStatus status)
{
  return status >= SF_ERROR_WEIGHTS_MISSING && status <= SF_ERROR_WEIGHTS_WRONG;
}

static const char *
remedy_for (SfStatus status)
{
  if (sf_model_needs_weights (status))
    return _ ("To download the model, press the button in Content-Aware Resize or Snap Selection "
              "to Edges, or run: seamfield model install");
  if (status == SF_ERROR_RUNTIME_MISSING)
    return _ ("Install your system's package of it, or put its library beside the plug-in.");
  if (status == SF_ERROR_RUNTIME_NOT_BUILT)
    return _ ("Install its development files, and build Seamfield again.");

  return NULL;
}

char *
sf_model_explain (SfStatus status)
{
  return g_strjoin (" ", _ (sf_status_message (status)), remedy_for (status), NULL);
}

char *
sf_model_advise (SfStatus status)
{
  g_autofree char *explanation = sf_model_explain (status);

  return g_strjoin ("\n", _ (SF_BY_COLOR_ALONE), explanation, NULL);
}

void
sf_model_stop (void)
{
  g_clear_pointer (&opener, g_thread_join);
  g_clear_pointer (&network, sf_network_free);
}

#include "filters/common/model.h"

#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

static char *beside;
static GThread *opener;
G_LOCK_DEFINE_STATIC (opener);

/* A failure is not remembered, as the user may install the model meanwhile. */
static SfSession *sessions[SF_MODEL_COUNT];
static GMutex session_locks[SF_MODEL_COUNT];

void
sf_model_look_beside (const char *file)
{
  beside = g_path_get_dirname (file);

  /* Later builds by ONNX Runtime's makers report to them before any call could forbid it. */
  g_setenv ("ORT_DISABLE_TELEMETRY", "1", TRUE);
}

const char *
sf_model_plug_in_folder (void)
{
  return beside;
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

static char *
find_in (const char *folder, const SfModel *model)
{
  g_autofree char *path = g_build_filename (folder, model->file, NULL);

  return g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_steal_pointer (&path) : NULL;
}

char *
sf_model_find (SfModelId id)
{
  g_autofree char *home = sf_model_home ();
  char *path = find_in (home, &sf_models[id]);

  return path || chosen_folder () || !beside ? path : find_in (beside, &sf_models[id]);
}

/* A text that changes whenever the file is written to or replaced. */
static char *
stamp_of (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
    g_file_query_info (file, "etag::value,time::changed,time::changed-usec,unix::inode",
                       G_FILE_QUERY_INFO_NONE, NULL, NULL);
  g_auto (GStrv) attributes = info ? g_file_info_list_attributes (info, NULL) : NULL;
  GString *stamp = g_string_new (path);

  for (char **attribute = attributes; attribute && *attribute; attribute++)
    {
      g_autofree char *value = g_file_info_get_attribute_as_string (info, *attribute);

      g_string_append_printf (stamp, "\n%s", value);
    }

  return g_string_free_and_steal (stamp);
}

static SfStatus
compare_checksum (const SfModel *model, const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  SF_AUTO_FILE file = NULL;
  guchar bytes[1 << 16];

  SF_TRY (sf_model_open_file (model, folder, &file));
  for (size_t count; (count = fread (bytes, 1, sizeof bytes, file)) > 0;)
    g_checksum_update (checksum, bytes, (gssize) count);

  return g_str_equal (g_checksum_get_string (checksum), model->sha256) ? SF_OK
                                                                       : SF_ERROR_WEIGHTS_WRONG;
}

/* SHA-256 takes longer than a run of the model. So the user's cache remembers the stamp of the last
 * file that had the right checksum, and a file that still has that stamp may be trusted. */
static SfStatus
verify (const SfModel *model, const char *path, gboolean trusts_stamp)
{
  g_autofree char *cache = g_build_filename (g_get_user_cache_dir (), "seamfield", NULL);
  g_autofree char *record = g_strconcat (cache, G_DIR_SEPARATOR_S, model->sha256, ".stamp", NULL);
  g_autofree char *stamp = stamp_of (path);
  g_autofree char *recorded = NULL;

  if (trusts_stamp && g_file_get_contents (record, &recorded, NULL, NULL)
      && g_str_equal (recorded, stamp))
    return SF_OK;

  const SfStatus status = compare_checksum (model, path);

  if (status != SF_OK)
    g_unlink (record);
  else if (g_mkdir_with_parents (cache, 0777) == 0)
    g_file_set_contents (record, stamp, -1, NULL);

  return status;
}

SfStatus
sf_model_verify (SfModelId id)
{
  g_autofree char *path = sf_model_find (id);

  return path ? verify (&sf_models[id], path, FALSE) : SF_ERROR_WEIGHTS_MISSING;
}

/* The file is verified last, in case it was damaged while it was being read. */
static SfStatus
open_session (SfModelId id, const SfJob *job)
{
  g_autofree char *path = sf_model_find (id);
  g_autofree char *folder = path ? g_path_get_dirname (path) : NULL;
  SF_AUTO_SESSION session = NULL;

  SF_TRY (sf_session_load_runtime (beside));
  SF_TRY (path ? sf_session_open (&session, &sf_models[id], folder, job)
               : SF_ERROR_WEIGHTS_MISSING);
  SF_TRY (verify (&sf_models[id], path, TRUE));
  sessions[id] = g_steal_pointer (&session);

  return SF_OK;
}

SfStatus
sf_model_open (SfModelId id, SfSession **session, const SfJob *job)
{
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&session_locks[id]);
  const SfStatus status = sessions[id] ? SF_OK : open_session (id, job);

  if (session)
    *session = sessions[id];

  return status;
}

/* Without the model's file, this spares a call the time to load the runtime. */
static SfStatus
open_if_installed (SfSession **session, const SfJob *job)
{
  g_autofree char *path = sf_model_find (SF_MODEL_SUBJECTS);

  return path || g_atomic_pointer_get (&sessions[SF_MODEL_SUBJECTS])
           ? sf_model_open (SF_MODEL_SUBJECTS, session, job)
           : SF_ERROR_WEIGHTS_MISSING;
}

static void *
open_in_background (void *threads)
{
  open_if_installed (NULL, &(SfJob) { .threads = GPOINTER_TO_INT (threads) });

  return NULL;
}

void
sf_model_start (const SfJob *job)
{
  G_LOCK (opener);
  if (!opener)
    opener = g_thread_try_new ("model", open_in_background, GINT_TO_POINTER (job->threads), NULL);
  G_UNLOCK (opener);
}

SfStatus
sf_model_detect (const SfPlane *picture, SfDetections *detections, const SfJob *job)
{
  SfSession *session;

  *detections = (SfDetections) { 0 };
  SF_TRY (open_if_installed (&session, job));

  return sf_network_detect (session, picture, detections, job);
}

SfStatus
sf_model_diagnose (const SfJob *job)
{
  return sf_model_open (SF_MODEL_SUBJECTS, NULL, job);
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

static char *
remedy_for (SfModelId id, SfStatus status)
{
  const char *name = sf_models[id].name;
  char text[SF_ERROR_BYTES];

  if (sf_model_needs_weights (status) && id == SF_MODEL_SUBJECTS)
    return g_strdup (_ ("To download the model, press the button in Content-Aware Resize or Snap "
                        "Selection to Edges, or run: seamfield model install"));
  if (sf_model_needs_weights (status))
    return g_strdup_printf (_ ("To download it, run: seamfield model install %s"), name);
  if (status == SF_ERROR_RUNTIME_MISSING)
    return g_strdup (
      _ ("Install your system's package of it, or put its library beside the plug-in."));
  if (status == SF_ERROR_RUNTIME_NOT_BUILT)
    return g_strdup (_ ("Install its development files, and build Seamfield again."));
  if (status != SF_ERROR_RUNTIME_FAILED)
    return NULL;

  sf_session_last_error (text);

  return g_utf8_make_valid (text, -1);
}

char *
sf_model_explain_lack (SfModelId id, SfStatus status)
{
  g_autofree char *remedy = remedy_for (id, status);

  return g_strjoin (" ", _ (sf_status_message (status)), remedy, NULL);
}

char *
sf_model_explain (SfStatus status)
{
  return sf_model_explain_lack (SF_MODEL_SUBJECTS, status);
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
  for (SfModelId id = 0; id < SF_MODEL_COUNT; id++)
    g_clear_pointer (&sessions[id], sf_session_free);
}

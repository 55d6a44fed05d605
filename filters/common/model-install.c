#include "filters/common/model-install.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "filters/common/download.h"
#include "filters/common/fail.h"
#include "filters/common/model.h"
#include "filters/common/os.h"

typedef struct
{
  const SfModel *model;
  const char *source; /* an address or a path */
  GFile *part;
  SfInstallFunc listener;
  void *listener_data;

  GOutputStream *output; /* NULL while the part itself is read */
  GChecksum *checksum;
  size_t length;
} Installer;

static gboolean
fail_as_wrong (const Installer *installer, GError **error)
{
  return sf_fail (error, _ ("%s is damaged, or is another model's file."), installer->source);
}

static gboolean
go_on (int pause, void *data, GError **error)
{
  const Installer *installer = data;

  if (installer->listener (installer->length, pause, installer->listener_data))
    return TRUE;

  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                       _ (sf_status_message (SF_CANCELLED)));

  return FALSE;
}

static gboolean
receive (const void *bytes, size_t count, void *data, GError **error)
{
  Installer *installer = data;

  installer->length += count;
  if (installer->length > installer->model->size)
    return fail_as_wrong (installer, error);

  g_checksum_update (installer->checksum, bytes, (gssize) count);

  return !installer->output
         || g_output_stream_write_all (installer->output, bytes, count, NULL, NULL, error);
}

static gboolean
receive_file (Installer *installer, const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GInputStream) input = G_INPUT_STREAM (g_file_read (file, NULL, error));
  char block[1 << 16];
  gssize count = -1;

  while (input && (count = g_input_stream_read (input, block, sizeof block, NULL, error)) > 0)
    if (!receive (block, count, installer, error) || !go_on (0, installer, error))
      return FALSE;

  return count == 0;
}

static gboolean
receive_download (Installer *installer, GError **error)
{
  g_autofree char *path = g_build_filename (sf_model_plug_in_folder (), SF_DOWNLOAD_MODULE, NULL);
  GModule *module = g_module_open (path, G_MODULE_BIND_LOCAL);
  SfDownload download = { installer->source, installer->length, receive, go_on, installer };
  __typeof__ (sf_download) *fetch;

  if (!module || !g_module_symbol (module, "sf_download", (void **) &fetch))
    return sf_fail (error,
                    _ ("Seamfield cannot download without libcurl (%s). Fetch %s yourself, and "
                       "run: seamfield model install %s --from FOLDER"),
                    g_module_error (), installer->source, installer->model->name);

  if (installer->length == installer->model->size || fetch (&download, error))
    return TRUE;

  if (g_error_matches (*error, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED))
    g_prefix_error (error, _ ("The download of %s has failed: "), installer->source);

  return FALSE;
}

static gboolean
verify (const Installer *installer, GError **error)
{
  if (installer->length < installer->model->size)
    return sf_fail (error, _ ("%s is cut short: it has %d of %d bytes."), installer->source,
                    (int) installer->length, (int) installer->model->size);

  return g_str_equal (g_checksum_get_string (installer->checksum), installer->model->sha256)
         || fail_as_wrong (installer, error);
}

/* Adds to what the part holds, until it is the whole file. */
static gboolean
complete_part (Installer installer, gboolean downloads, GError **error)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (GFileOutputStream) output =
    g_file_append_to (installer.part, G_FILE_CREATE_NONE, NULL, error);

  installer.checksum = checksum;
  if (!output || !receive_file (&installer, g_file_peek_path (installer.part), error))
    return FALSE;

  installer.output = G_OUTPUT_STREAM (output);

  return (downloads ? receive_download (&installer, error)
                    : receive_file (&installer, installer.source, error))
         && verify (&installer, error) && g_output_stream_close (installer.output, NULL, error);
}

/* Whether there is a part with something in it, and the failure, if any, casts no doubt on it. */
static gboolean
can_resume (GFile *part, const GError *failure)
{
  GStatBuf status;

  return g_stat (g_file_peek_path (part), &status) == 0 && status.st_size > 0
         && (!failure || g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_CANCELLED)
             || g_error_matches (failure, G_IO_ERROR, G_IO_ERROR_NOT_CONNECTED));
}

/* If what an earlier download left proves to be wrong, this starts again from nothing. */
static gboolean
write_part (const Installer *installer, gboolean downloads, GError **error)
{
  const gboolean resumes = downloads && can_resume (installer->part, NULL);
  g_autoptr (GError) failure = NULL;

  if (!resumes)
    g_file_delete (installer->part, NULL, NULL);
  if (complete_part (*installer, downloads, &failure))
    return TRUE;

  if (!can_resume (installer->part, failure) && g_file_delete (installer->part, NULL, NULL)
      && resumes)
    return write_part (installer, downloads, error);

  g_propagate_error (error, g_steal_pointer (&failure));

  return FALSE;
}

static char *
address_of (const SfModel *model)
{
  const char *endpoint = g_getenv ("HF_ENDPOINT");

  return g_build_path ("/", endpoint && *endpoint ? endpoint : SF_MODEL_HUB, model->repository,
                       "resolve", model->revision, model->hub_file, NULL);
}

/* The folder may hold another installation, or what was fetched from the hub. */
static char *
path_in (const char *folder, const SfModel *model)
{
  g_autofree char *installed = g_build_filename (folder, model->file, NULL);

  return g_file_test (installed, G_FILE_TEST_EXISTS)
           ? g_steal_pointer (&installed)
           : g_build_filename (folder, model->hub_file, NULL);
}

char *
sf_model_part_path (SfModelId id)
{
  g_autofree char *home = sf_model_home ();

  return g_strconcat (home, G_DIR_SEPARATOR_S, sf_models[id].file, ".part", NULL);
}

gboolean
sf_model_install (SfModelId id, const char *folder, SfInstallFunc listener, void *data,
                  GError **error)
{
  const SfModel *model = &sf_models[id];
  g_autofree char *home = sf_model_home ();
  g_autofree char *source = folder ? path_in (folder, model) : address_of (model);
  g_autofree char *part_path = sf_model_part_path (id);
  g_autoptr (GFile) part = g_file_new_for_path (part_path);
  g_autoptr (GFile) whole = g_file_new_build_filename (home, model->file, NULL);
  const Installer installer = { model, source, part, listener, .listener_data = data };

  if (g_mkdir_with_parents (home, 0777) != 0)
    return sf_fail (error, _ ("The folder %s cannot be made: %s"), home, g_strerror (errno));

  g_autofd int lock = sf_os_lock_folder (home);

  if (lock < 0 && errno == EWOULDBLOCK)
    return sf_fail (error, _ ("Another program is installing the model."));

  return write_part (&installer, !folder, error)
         && g_file_move (part, whole, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, error);
}

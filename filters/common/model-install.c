#include "filters/common/model-install.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "filters/common/download.h"
#include "filters/common/fail.h"
#include "filters/common/model.h"
#include "filters/common/os.h"
#include "inference/models.h"

typedef struct
{
  const char *source; /* an address or a path, for messages */
  GOutputStream *output;
  GChecksum *checksum;
  size_t length;
  SfProgressFunc progress;
  void *progress_data;
} Transfer;

static gboolean
fail_as_wrong (const Transfer *transfer, GError **error)
{
  return sf_fail (error, _ ("%s is damaged, or is another model's file."), transfer->source);
}

static gboolean
receive (const void *bytes, size_t count, void *data, GError **error)
{
  Transfer *transfer = data;

  transfer->length += count;
  if (transfer->length > SF_WEIGHTS_BYTES)
    return fail_as_wrong (transfer, error);

  if (!transfer->progress ((double) transfer->length / SF_WEIGHTS_BYTES, transfer->progress_data))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED,
                           _ (sf_status_message (SF_CANCELLED)));
      return FALSE;
    }

  g_checksum_update (transfer->checksum, bytes, (gssize) count);

  return g_output_stream_write_all (transfer->output, bytes, count, NULL, NULL, error);
}

static gboolean
copy (Transfer *transfer, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (transfer->source);
  g_autoptr (GFileInputStream) input = g_file_read (file, NULL, error);
  char block[1 << 16];
  gssize count = -1;

  while (input
         && (count = g_input_stream_read (G_INPUT_STREAM (input), block, sizeof block, NULL, error))
              > 0)
    if (!receive (block, count, transfer, error))
      return FALSE;

  return count == 0;
}

static gboolean
verify (const Transfer *transfer, GError **error)
{
  if (transfer->length < SF_WEIGHTS_BYTES)
    return sf_fail (error, _ ("%s is cut short: it has %d of %d bytes."), transfer->source,
                    (int) transfer->length, SF_WEIGHTS_BYTES);

  return g_str_equal (g_checksum_get_string (transfer->checksum), SF_WEIGHTS_SHA256)
         || fail_as_wrong (transfer, error);
}

static char *
hub_address (void)
{
  const char *endpoint = g_getenv ("HF_ENDPOINT");

  return g_build_path ("/", endpoint && *endpoint ? endpoint : SF_WEIGHTS_HUB,
                       SF_WEIGHTS_REPOSITORY, "resolve", SF_WEIGHTS_REVISION, SF_WEIGHTS_NAME,
                       NULL);
}

static gboolean
write_part (GFile *part, const char *folder, SfProgressFunc progress, void *data, GError **error)
{
  g_autofree char *source = folder ? g_build_filename (folder, SF_WEIGHTS_NAME, NULL)
                                   : hub_address ();
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autoptr (GFileOutputStream) output = g_file_create (part, G_FILE_CREATE_NONE, NULL, error);
  Transfer transfer = { source, G_OUTPUT_STREAM (output), checksum, 0, progress, data };

  return output
         && (folder ? copy (&transfer, error) : sf_download (source, receive, &transfer, error))
         && verify (&transfer, error) && g_output_stream_close (transfer.output, NULL, error);
}

gboolean
sf_model_install (const char *folder, SfProgressFunc progress, void *data, GError **error)
{
  g_autofree char *home = sf_model_home ();
  g_autoptr (GFile) whole = g_file_new_build_filename (home, SF_WEIGHTS_NAME, NULL);
  g_autoptr (GFile) part = g_file_new_build_filename (home, SF_WEIGHTS_NAME ".part", NULL);

  if (g_mkdir_with_parents (home, 0777) != 0)
    return sf_fail (error, _ ("The folder %s cannot be made: %s"), home, g_strerror (errno));

  g_autofd int lock = sf_os_lock_folder (home);

  if (lock < 0 && errno == EWOULDBLOCK)
    return sf_fail (error, _ ("Another program is installing the model."));

  /* An installer that was killed has left its part. */
  g_file_delete (part, NULL, NULL);

  const gboolean is_installed =
    write_part (part, folder, progress, data, error)
    && g_file_move (part, whole, G_FILE_COPY_OVERWRITE, NULL, NULL, NULL, error);

  g_file_delete (part, NULL, NULL);

  return is_installed;
}

#include "batch/staging.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>

#include "filters/common/fail.h"
#include "filters/common/os.h"

/* Windows tells of a quota as of a full disk. */
#ifndef EDQUOT
#define EDQUOT ENOSPC
#endif

static char *
folder_for (const char *output)
{
  g_autofree char *parent = g_path_get_dirname (output);
  g_autofree char *name = g_path_get_basename (output);
  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA1, name, -1);
  g_autofree char *hidden = g_strdup_printf (".seamfield-%.16s", digest);

  return g_build_filename (parent, hidden, NULL);
}

static void
empty_folder (const char *folder)
{
  g_autoptr (GDir) listing = g_dir_open (folder, 0, NULL);

  for (const char *name; listing && (name = g_dir_read_name (listing));)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_unlink (path);
    }
}

/* Gives the cause that errno holds. */
static gboolean
fail_with_cause (GError **error)
{
  const int cause = errno == EDQUOT ? ENOSPC : errno;

  g_set_error_literal (error, G_FILE_ERROR, g_file_error_from_errno (cause),
                       cause == ENOSPC ? _ ("disk full") : g_strerror (cause));

  return FALSE;
}

static gboolean
fail_to_write (const char *output, GError **error)
{
  fail_with_cause (error);
  g_prefix_error (error, _ ("Cannot write %s: "), output);

  return FALSE;
}

SfStagingDir *
sf_staging_open (const char *output, GError **error)
{
  g_autofree char *folder = folder_for (output);
  const int lock = g_mkdir_with_parents (folder, 0777) == 0 ? sf_os_lock_folder (folder) : -1;

  if (lock < 0)
    {
      if (errno == EWOULDBLOCK)
        sf_fail (error, _ ("Another run is writing %s."), output);
      else
        fail_to_write (output, error);
      return NULL;
    }

  empty_folder (folder);

  return g_memdup2 (&(SfStagingDir) { output, g_steal_pointer (&folder), lock, NULL },
                    sizeof (SfStagingDir));
}

void
sf_staging_clear_away (const char *output)
{
  g_autofree char *folder = folder_for (output);

  empty_folder (folder);
  g_rmdir (folder);
}

void
sf_staging_clear_abandoned (const char *output)
{
  g_autofree char *folder = folder_for (output);
  SfStagingDir *staging = g_file_test (folder, G_FILE_TEST_IS_DIR) ? sf_staging_open (output, NULL)
                                                                   : NULL;

  g_clear_pointer (&staging, sf_staging_close);
}

void
sf_staging_close (SfStagingDir *staging)
{
  sf_staging_clear_away (staging->output);
  g_close (staging->lock, NULL);
  g_free (staging->folder);
  g_free (staging->file);
  g_free (staging);
}

/* Closes the file. A full disk may show at any of these steps. */
static gboolean
write_and_close (FILE *file, const void *bytes, gsize size, GError **error)
{
  if (!file)
    return fail_with_cause (error);

  const gboolean written = (fwrite (bytes, 1, size, file) == size && fflush (file) == 0)
                           || fail_with_cause (error);

  return (fclose (file) == 0 || (written && fail_with_cause (error))) && written;
}

gboolean
sf_write_bytes (const char *path, const void *bytes, gsize size, GError **error)
{
  return write_and_close (g_fopen (path, "wb"), bytes, size, error);
}

gboolean
sf_check_disk_space (const char *folder, gsize size, GError **error)
{
  g_autofree char *path = g_build_filename (folder, ".seamfield-room-XXXXXX", NULL);
  g_autofree void *zeros = g_malloc0 (size);
  const int descriptor = g_mkstemp (path);
  const gboolean has_room =
    write_and_close (descriptor >= 0 ? fdopen (descriptor, "wb") : NULL, zeros, size, error);

  g_unlink (path);

  return has_room;
}

/* Windows flushes only a file that is open for writing, and renames only one that is closed. */
gboolean
sf_flush_file (const char *path, GError **error)
{
  g_autofd int file = g_open (path, O_RDWR, 0);

  return (file >= 0 && g_fsync (file) == 0) || fail_with_cause (error);
}

gboolean
sf_staging_write (SfStagingDir *staging, const void *bytes, gsize size, GError **error)
{
  staging->file = g_build_filename (staging->folder, "result", NULL);
  if (sf_write_bytes (staging->file, bytes, size, error))
    return TRUE;

  g_prefix_error (error, _ ("Cannot write %s: "), staging->output);

  return FALSE;
}

gboolean
sf_staging_flush (const SfStagingDir *staging, GError **error)
{
  return sf_flush_file (staging->file, NULL) || fail_to_write (staging->output, error);
}

/* Only an administrator can give a file away, so a failure counts only for the user's own extended
 * attributes. The mode comes last, as it may forbid the rest. */
static gboolean
copy_attributes (const char *from, const char *to, GError **error)
{
  static const char *const kinds[] = { "xattr::*", "unix::gid", "unix::uid", "xattr-sys::*",
                                       "unix::mode" };
  g_autoptr (GFile) old = g_file_new_for_path (from);
  g_autoptr (GFile) new = g_file_new_for_path (to);

  for (gsize i = 0; i < G_N_ELEMENTS (kinds); i++)
    {
      g_autoptr (GFileInfo) info =
        g_file_query_info (old, kinds[i], G_FILE_QUERY_INFO_NONE, NULL, NULL);

      if (info
          && !g_file_set_attributes_from_info (new, info, G_FILE_QUERY_INFO_NONE, NULL,
                                               i ? NULL : error)
          && i == 0)
        return FALSE;
    }

  return TRUE;
}

gboolean
sf_staging_publish (const SfStagingDir *staging, GError **error)
{
  return sf_staging_flush (staging, error)
         && copy_attributes (staging->output, staging->file, error)
         && (g_rename (staging->file, staging->output) == 0
             || fail_to_write (staging->output, error));
}

/* A result is written in a hidden folder beside its place, and moved there once it is known to be
 * whole. That folder's name depends on the result's alone, so that the next run takes over what a
 * killed one has left. */
#pragma once

#include <glib.h>

typedef struct
{
  const char *output;
  char *folder;
  int lock;
  char *file; /* in the folder, once the result is written; or NULL */
} SfStagingDir;

/* Fails if another run is working on the same result. */
SfStagingDir *sf_staging_open (const char *output, GError **error);

/* Removes the folder, with all that is left in it. */
void sf_staging_close (SfStagingDir *staging);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfStagingDir, sf_staging_close)

/* The same after the process that had opened it was killed. */
void sf_staging_clear_away (const char *output);

/* The same, unless another run is using it. A run can be killed just after it has published. */
void sf_staging_clear_abandoned (const char *output);

/* Whether a folder takes so many more bytes. If not, the error says why. Trying it is the only way
 * to learn of a quota. */
gboolean sf_check_disk_space (const char *folder, gsize size, GError **error);

/* These two only name the cause of a failure. Until a file is flushed, the disk may still turn out
 * to be full. */
gboolean sf_write_bytes (const char *path, const void *bytes, gsize size, GError **error);
gboolean sf_flush_file (const char *path, GError **error);

/* The same for the folder's `file`. */
gboolean sf_staging_write (SfStagingDir *staging, const void *bytes, gsize size, GError **error);
gboolean sf_staging_flush (const SfStagingDir *staging, GError **error);

/* Flushes that file, and makes it the result. It gets the owner, the permissions and the extended
 * attributes of whatever it replaces. */
gboolean sf_staging_publish (const SfStagingDir *staging, GError **error);

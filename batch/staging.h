/* A result is written in a hidden folder beside its place, and moved there once it is known to be
 * whole. That folder's name depends on the result's alone, so that the next run takes over what a
 * killed one has left. Nothing here calls GIMP. */
#pragma once

#include "batch/options.h"

typedef struct
{
  const char *output;
  char *folder;
  int lock;
} SfDraft;

/* Fails if another run is working on the same result. */
SfDraft *sf_draft_open (const char *output, GError **error);

/* Removes the folder, with all that is left in it. */
void sf_draft_close (SfDraft *draft);
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfDraft, sf_draft_close)

/* The same after the process that had opened it was killed. */
void sf_draft_clear_away (const char *output);

/* The same, unless another run is using it. A run can be killed just after it has published. */
void sf_draft_clear_abandoned (const char *output);

/* Whether a folder takes so many more bytes. If not, the error says why. Trying it is the only way
 * to learn of a quota. */
gboolean sf_check_disk_space (const char *folder, gsize size, GError **error);

/* Writes a file of the draft. */
gboolean sf_write_bytes (const char *path, const void *bytes, gsize size, GError **error);

/* Waits until it is on the disk, which may turn out to be full only now. */
gboolean sf_flush_file (const char *path, GError **error);

/* Makes a file of the draft the result. Without `options`, it replaces whatever is there. */
gboolean sf_draft_publish (const SfDraft *draft, const char *path, const SfOptions *options,
                           GError **error);

/* The headless GIMP that does the command's work; see batch/protocol.h. */
#pragma once

#include <gio/gio.h>

#include "batch/folders.h"

/* All zeros while no GIMP runs. */
typedef struct
{
  GSubprocess *process;
  GDataInputStream *output; /* all that GIMP and its plug-ins print */
  char *mark;
} SfGimp;

/* `words` are the verb and its options. */
gboolean sf_gimp_start (SfGimp *gimp, char **words, GError **error);

/* Returns the messages that GIMP has had for the user meanwhile, and notes in the item how it
 * went. If GIMP dies of it, `gimp` is stopped. */
char **sf_gimp_process (SfGimp *gimp, SfBatchItem *item);

void sf_gimp_stop (SfGimp *gimp);

/* The parts of the seamfield command. */
#pragma once

#include <gio/gio.h>

#include "batch/items.h"

enum
{
  SF_EXIT_USAGE = 2 /* the status when the command line is wrong */
};

/* help.c: of one verb, or of the command if that is NULL. */
void sf_print_help (const SfVerb *verb);

/* names.c: the files and folders that the command line names, and those of its list or standard
 * input. */
char **sf_collect_names (const SfOptions *options, GError **error);

/* model.c: the verb that manages the models. `words` start with the verb. Returns the exit status,
 * and may set `error`. */
int sf_run_model_verb (char **words, GError **error);

/* run.c: has the helpers do the files, and reports on each. `words` are those that `options` were
 * parsed from, with the verb. Returns whether all were written or skipped, and sets `error` only if
 * it cannot go on. */
gboolean sf_run_batch (const SfOptions *options, char **words, char **paths, GError **error);

/* helper.c: a process that works on files, so that a crash in one costs no other. It is another of
 * this program, or a headless GIMP; see batch/protocol.h. */
typedef struct
{
  gboolean is_gimp;
  char **words;
  GPtrArray *items; /* its share of the list */
  guint answered;   /* of those */

  /* The rest starts as zeros. */
  gboolean takes_turns;
  GSubprocess *process;
  GDataInputStream *output; /* all that it prints */
  char *mark;
  GError *failure; /* why it cannot be started */
} SfHelper;

/* Waits for the next of its items, and notes in that how it went. With `may_restart`, a helper that
 * dies is started again for what is left. */
void sf_helper_finish_item (SfHelper *helper, gboolean may_restart);

void sf_helper_clear (SfHelper *helper);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfHelper, sf_helper_clear)

/* The command's run over its inputs, with progress and reports. */
#include "batch/atlas/atlas.h"
#include "batch/command/command.h"
#include "batch/pipeline.h"
#include "batch/report.h"
#include "filters/common/os.h"

typedef struct
{
  gboolean quiet;
  gboolean rewrites; /* on a terminal, each line of progress takes the place of the last */
  guint total;       /* of the results that are tried */
  guint tried;
  gint64 start; /* in microseconds */
  gboolean has_advised;
} Progress;

static void
clear_progress (const Progress *progress)
{
  if (progress->rewrites)
    g_printerr ("\r\033[K");
}

static void
show_progress (const Progress *progress, const char *input)
{
  const double each = (double) (g_get_monotonic_time () - progress->start) / G_USEC_PER_SEC
                      / MAX (progress->tried, 1);
  const int left = (int) (each * (progress->total - progress->tried) + 0.5);
  g_autofree char *time = g_strdup_printf ("%d:%02d", left / 60, left % 60);
  /* TRANSLATORS: minutes and seconds, as in "2:05 left". */
  g_autofree char *forecast = g_strdup_printf (_ ("%s left"), progress->tried ? time : "?:??");

  clear_progress (progress);

  /* A line that wrapped could not be rewritten, so the terminal is told to cut it off. */
  if (!progress->quiet)
    (void) fprintf (stderr,
                    progress->rewrites ? "\033[?7l%u/%u, %s: %s\033[?7h" : "%u/%u, %s: %s\n",
                    progress->tried + 1, progress->total, forecast, input);
}

/* Prints each line of a text, which may be NULL. */
static void
report (const Progress *progress, const char *input, const char *text)
{
  g_auto (GStrv) lines = g_strsplit (text ? text : "", "\n", -1);

  for (char **line = lines; *line; line++)
    {
      clear_progress (progress);
      (void) fprintf (stderr, "seamfield: %s: %s\n", input, *line);
    }
}

/* An icon's warning stands by its own name, and other warnings at the end of the run. */
static void
report_item (Progress *progress, const SfBatchItem *item, gboolean packs)
{
  if (item->advice && !progress->has_advised)
    {
      clear_progress (progress);
      (void) fprintf (stderr, "%s\n", item->advice);
      progress->has_advised = TRUE;
    }

  report (progress, item->input, item->notes);
  report (progress, item->input, packs ? item->warning : NULL);
  if (item->error && !sf_repeats_failure (item) && !(packs && sf_is_sheet_item (item)))
    {
      clear_progress (progress);
      (void) fprintf (stderr, "seamfield: %s: %s\n", item->input, item->error->message);
    }
}

/* Most programs scale the other side in proportion. */
static void
hint_at_aspect (const SfOptions *options)
{
  const gboolean width = sf_given (options, "width") != NULL;
  const gboolean height = sf_given (options, "height") != NULL;

  if (width != height && !sf_given (options, "aspect"))
    g_printerr ("%s\n",
                width
                  ? _ ("--width alone keeps the height. To set both, add --height or --aspect.")
                  : _ ("--height alone keeps the width. To set both, add --width or --aspect."));
}

/* One helper makes all of an atlas. */
static void
share_out (const SfAccount *account, SfHelper *own, SfHelper *gimp)
{
  const SfOptions *options = account->options;
  const gboolean packs = options->verb->traits & SF_VERB_PACKS;
  SfBatchItem *items = (SfBatchItem *) account->items->data;
  gboolean needs_gimp = FALSE;

  for (guint i = 0; packs && i < account->items->len && !needs_gimp; i++)
    needs_gimp = sf_needs_work (options, &items[i]) && sf_needs_gimp (options, &items[i]);

  for (guint i = 0; i < account->items->len; i++)
    if (sf_needs_work (options, &items[i]))
      g_ptr_array_add ((packs ? needs_gimp : sf_needs_gimp (options, &items[i])) ? gimp->items
                                                                                 : own->items,
                       &items[i]);
}

static gboolean
is_next_of (const SfHelper *helper, const SfBatchItem *item)
{
  return helper->answered < helper->items->len && helper->items->pdata[helper->answered] == item;
}

/* Returns whether it has got to the end of the list. */
static gboolean
follow_helpers (SfAccount *account, char **words, Progress *progress)
{
  const gboolean packs = (account->options->verb->traits & SF_VERB_PACKS) != 0;
  g_auto (SfHelper) own = { FALSE, words, .items = g_ptr_array_new () };
  g_auto (SfHelper) gimp = { TRUE, words, .items = g_ptr_array_new () };

  share_out (account, &own, &gimp);
  progress->total = own.items->len + gimp.items->len;
  if (!progress->quiet && progress->total > 0)
    hint_at_aspect (account->options);

  for (guint i = 0; i < account->items->len; i++)
    {
      SfBatchItem *item = &g_array_index (account->items, SfBatchItem, i);
      SfHelper *helper = is_next_of (&own, item) ? &own : is_next_of (&gimp, item) ? &gimp : NULL;

      if (helper)
        {
          show_progress (progress, item->input);
          sf_helper_finish_item (helper, !packs);
          progress->tried++;
        }
      else if (item->is_kept)
        sf_staging_clear_abandoned (item->output);
      if (sf_os_is_interrupted ())
        return FALSE;

      report_item (progress, item, packs);
      sf_account_add (account, item);
      if (packs && helper && (!helper->process || helper->failure))
        return FALSE;
    }

  return TRUE;
}

static gboolean
sum_up_atlas (const SfAccount *account, gboolean is_finished, gboolean quiet, GError **error)
{
  const SfBatchItem *sheet = &g_array_index (account->items, SfBatchItem, account->items->len - 1);

  if (!is_finished)
    sf_staging_clear_away (sheet->output);
  if (sheet->error || !is_finished)
    return sheet->error ? sf_fail (error, "%s", sheet->error->message) : sf_fail_incomplete (error);

  g_auto (GStrv) paths = sf_atlas_files (sheet->output);
  const guint count = g_strv_length (paths);
  g_autofree char *last = count > 1 ? g_steal_pointer (&paths[count - 1]) : NULL;
  g_autofree char *others = g_strjoinv (", ", paths);

  if (!quiet && last)
    (void) fprintf (stderr, _ ("Written: %s and %s, sprites: %d\n"), others, last, sheet->sprites);

  return TRUE;
}

gboolean
sf_run_batch (const SfOptions *options, char **words, char **paths, GError **error)
{
  const gboolean quiet = sf_given (options, "quiet") != NULL;
  Progress progress = { quiet, !quiet && sf_os_is_terminal (stderr),
                        .start = g_get_monotonic_time () };
  g_auto (SfAccount) account = { 0 };

  if (!sf_account_open (&account, options, paths, error))
    return FALSE;

  const gboolean is_finished = follow_helpers (&account, words, &progress);
  g_autofree char *warnings = sf_account_warnings (&account);

  clear_progress (&progress);
  if (options->verb->traits & SF_VERB_PACKS)
    return sum_up_atlas (&account, is_finished, quiet, error) && sf_account_close (&account, error);

  if (warnings)
    (void) fprintf (stderr, "%s\n", warnings);
  if (!quiet)
    g_printerr (_ ("Written: %d, skipped: %d, failed: %d\n"), account.written, account.skipped,
                account.failed);

  return is_finished && sf_account_close (&account, error) && account.failed == 0;
}

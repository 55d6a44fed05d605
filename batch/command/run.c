#include "batch/command/run.h"

#include "batch/atlas/list.h"
#include "batch/atlas/outputs.h"
#include "batch/command/gimp.h"
#include "batch/contact-sheet.h"
#include "batch/list.h"
#include "batch/staging.h"
#include "filters/common/os.h"

typedef struct
{
  gboolean quiet;
  gboolean rewrites; /* on a terminal, each line of progress takes the place of the last */
  int total;         /* of the results that are tried */
  int tried;
  double seconds; /* that those took */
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
  const int left =
    (int) (progress->seconds / MAX (progress->tried, 1) * (progress->total - progress->tried)
           + 0.5);
  g_autofree char *time = g_strdup_printf ("%d:%02d", left / 60, left % 60);
  /* TRANSLATORS: minutes and seconds, as in "2:05 left". */
  g_autofree char *forecast = g_strdup_printf (_ ("%s left"), progress->tried ? time : "?:??");

  clear_progress (progress);

  /* A line that wrapped could not be rewritten, so the terminal is told to cut it off. */
  if (!progress->quiet)
    (void) fprintf (stderr,
                    progress->rewrites ? "\033[?7l%d/%d, %s: %s\033[?7h" : "%d/%d, %s: %s\n",
                    progress->tried + 1, progress->total, forecast, input);
}

static void
report (const Progress *progress, const char *input, const char *message)
{
  clear_progress (progress);
  (void) fprintf (stderr, "seamfield: %s: %s\n", input, message);
}

/* Returns FALSE if there is no use in going on. */
static gboolean
try_item (SfGimp *gimp, char **words, SfBatchItem *item, Progress *progress, GError **error)
{
  show_progress (progress, item->input);
  if (!gimp->process && !sf_gimp_start (gimp, words, error))
    return FALSE;

  g_autoptr (GTimer) timer = g_timer_new ();
  g_auto (GStrv) warnings = sf_gimp_process (gimp, item);

  progress->seconds += g_timer_elapsed (timer, NULL);
  progress->tried++;

  for (char **warning = warnings; *warning; warning++)
    report (progress, item->input, *warning);

  if (item->advice && !progress->has_advised)
    {
      clear_progress (progress);
      (void) fprintf (stderr, "%s\n", item->advice);
      progress->has_advised = TRUE;
    }

  return !sf_os_is_interrupted ();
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

static void
list_doubts (const GArray *list)
{
  g_autofree char *doubts = sf_describe_doubts (list);

  if (doubts)
    (void) fprintf (stderr, "%s\n", doubts);
}

static Progress
progress_for (const SfOptions *options, const GArray *list)
{
  Progress progress = { .quiet = sf_given (options, "quiet") != NULL };

  progress.rewrites = !progress.quiet && sf_os_is_terminal (stderr);
  for (guint i = 0; i < list->len; i++)
    progress.total += sf_needs_work (options, &g_array_index (list, SfBatchItem, i));

  return progress;
}

gboolean
sf_run_batch (const SfOptions *options, char **words, char **paths, GError **error)
{
  g_autoptr (GArray) list = sf_batch_list (options, paths);
  SfBatchItem *items = (SfBatchItem *) list->data;
  Progress progress = progress_for (options, list);
  g_auto (SfContactSheet) sheet = { 0 };
  SfGimp gimp = { 0 };
  int failed = 0;
  int skipped = 0;
  guint done = 0;

  if (!sf_contact_sheet_begin (&sheet, options, list, error))
    return FALSE;

  if (!progress.quiet && progress.total > 0)
    hint_at_aspect (options);

  for (; done < list->len; done++)
    {
      SfBatchItem *item = &items[done];

      if (item->is_kept)
        sf_draft_clear_abandoned (item->output);
      if (sf_needs_work (options, item) && !try_item (&gimp, words, item, &progress, error))
        break;
      if (item->error && !sf_repeats_failure (list, done))
        report (&progress, item->input, item->error->message);

      sf_contact_sheet_add (&sheet, item);
      failed += item->error != NULL;
      skipped += item->skipped && !item->error;
    }

  sf_gimp_stop (&gimp);
  clear_progress (&progress);
  list_doubts (list);
  if (!progress.quiet && !*error)
    g_printerr (_ ("Written: %d, skipped: %d, failed: %d\n"), (int) done - skipped - failed,
                skipped, failed);

  return done == list->len && sf_contact_sheet_finish (&sheet, error) && failed == 0;
}

/* Names each icon that has failed, or that a person should check. Returns whether all are there. */
static gboolean
report_icons (const Progress *progress, const GArray *list, GError **error)
{
  gboolean is_whole = TRUE;

  for (guint i = 0; i < list->len; i++)
    {
      const SfBatchItem *item = &g_array_index (list, SfBatchItem, i);

      if (item->error || item->doubt)
        report (progress, item->input, item->error ? item->error->message : item->doubt);
      is_whole &= !item->error;
    }

  return is_whole || sf_fail_incomplete (error);
}

/* A GIMP that dies or is interrupted leaves both drafts, and the item names only the sheet's. */
static gboolean
try_atlas_item (SfGimp *gimp, char **words, char **paths, SfBatchItem *item, Progress *progress,
                GError **error)
{
  const gboolean goes_on = try_item (gimp, words, item, progress, error);

  if (item->error && !gimp->process)
    sf_draft_clear_away (paths[SF_ATLAS_INDEX]);

  return goes_on;
}

static gboolean
make_atlas (SfGimp *gimp, const SfOptions *options, char **words, const GArray *list,
            Progress *progress, GError **error)
{
  g_auto (GStrv) paths = sf_atlas_paths (sf_given (options, "output"));
  const char *sheet = paths[SF_ATLAS_SHEET];
  g_auto (SfBatchItem) last = { g_strdup (sheet), g_strdup (""), .output = g_strdup (sheet) };
  const int sprites = progress->total++;

  for (guint i = 0; i < list->len; i++)
    {
      SfBatchItem *item = &g_array_index (list, SfBatchItem, i);

      if (sf_needs_work (options, item)
          && !try_atlas_item (gimp, words, paths, item, progress, error))
        return FALSE;
    }

  if (!report_icons (progress, list, error)
      || !try_atlas_item (gimp, words, paths, &last, progress, error))
    return FALSE;
  if (last.error)
    return sf_fail (error, "%s", last.error->message);
  if (last.doubt)
    report (progress, sheet, last.doubt);

  clear_progress (progress);
  if (!progress->quiet)
    (void) fprintf (stderr, _ ("Written: %s and %s, sprites: %d\n"), sheet, paths[SF_ATLAS_INDEX],
                    sprites);

  return TRUE;
}

gboolean
sf_run_atlas (const SfOptions *options, char **words, char **paths, GError **error)
{
  g_autoptr (GArray) list = sf_atlas_list (options, paths, error);
  SfGimp gimp = { 0 };

  if (!list)
    return FALSE;

  /* What is wrong with the names shows before GIMP starts. */
  Progress progress = progress_for (options, list);
  const gboolean is_written = report_icons (&progress, list, error)
                              && make_atlas (&gimp, options, words, list, &progress, error);

  sf_gimp_stop (&gimp);
  clear_progress (&progress);

  return is_written;
}

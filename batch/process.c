/* The work of a batch for one input. */
#include <glib/gstdio.h>

#include "batch/steps.h"

static char *
thumbnail_if_wanted (SfLane *lane, const SfDocument *document)
{
  return document && sf_given (lane->options, "contact-sheet")
           ? sf_thumbnail_of (document, &lane->job)
           : NULL;
}

static gboolean
filter_and_save (SfLane *lane, SfFiltering *filtering, SfBatchItem *item)
{
  const SfDocument *input = filtering->document;
  g_autoptr (SfDocument) result = sf_document_new ();
  const SfSaveTarget target = { lane->options, input, result,
                                sf_target_format (lane->options, input->format, item->output) };

  if (!sf_filter_document (lane, filtering, item, result))
    return FALSE;

  g_autofree char *thumbnail = thumbnail_if_wanted (lane, result);

  if (!sf_save (lane, &target, item))
    return FALSE;

  item->thumbnails[1] = g_steal_pointer (&thumbnail);

  return TRUE;
}

/* How closely the filter will crop shows only once it has seen the picture. */
static gboolean
redo_at_full_size (SfLane *lane, SfBatchItem *item)
{
  SfReading reading = lane->reading;

  reading.least_scale = NULL;

  g_autoptr (SfDocument) whole = sf_document_load (item->input, reading, lane->gimp, &item->error);
  SfFiltering filtering = { .document = whole };
  const gboolean is_staged = whole && filter_and_save (lane, &filtering, item);

  sf_resizer_clear (&filtering.resizer);

  return is_staged;
}

static void
make_result (SfLane *lane, SfFiltering *filtering, SfBatchItem *item)
{
  const SfOptions *options = lane->options;
  const SfDocument *document = filtering->document;

  if ((document->format->traits & SF_FORMAT_DOCUMENT) && !sf_given (options, "format"))
    {
      sf_fail (&item->error,
               _ ("%s is drawn as pixels, and cannot be written back. Use --format %s."),
               document->format->name, document->pages->len > 1 ? "tif" : "png");
      return;
    }

  filtering->lacks_detail = FALSE;
  if (filter_and_save (lane, filtering, item)
      || (filtering->lacks_detail && redo_at_full_size (lane, item)))
    return;

  g_clear_pointer (&item->warning, g_free);
  g_clear_pointer (&item->notes, g_free);
  g_clear_pointer (&item->codes, g_free);
  if (options->shapes->len > 1)
    g_prefix_error (&item->error, "%s: ", sf_shape_at (options, item->shape)->label);
}

/* The item stays skipped, and does not fail, even if it cannot be shown. */
static void
show_kept_result (SfLane *lane, SfBatchItem *item)
{
  g_autoptr (SfDocument) result =
    sf_document_load (item->output, (SfReading) { 0 }, lane->gimp, NULL);

  item->thumbnails[1] = thumbnail_if_wanted (lane, result);
}

/* Renaming would replace a file whatever its own permissions are. */
static gboolean
check_writable (const char *path, GError **error)
{
  GStatBuf status;

  return (g_stat (path, &status) == 0 && (status.st_mode & 0222) && g_access (path, W_OK) == 0)
         || sf_fail (error, _ ("The file is read-only."));
}

/* Returns NULL, without an error, if an interrupted run has replaced the input already. */
static SfDocument *
read_input (SfLane *lane, SfBatchItem *item, GError **error)
{
  g_autoptr (SfDocument) document = sf_document_open (item->input, error);

  if (!document)
    return NULL;

  if (sf_given (lane->options, "in-place"))
    {
      item->skipped = item->is_kept = sf_journal_has (lane->options, item->output, document->file);
      if (item->skipped || !check_writable (item->output, error))
        return NULL;
    }

  document->reading = lane->reading;

  return sf_document_read (document, lane->gimp, error) ? g_steal_pointer (&document) : NULL;
}

void
sf_process_input (SfLane *lane, SfBatchItem *items, guint count)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (SfDocument) document = read_input (lane, items, &error);
  SfFiltering filtering = { .document = document };

  items->thumbnails[0] = thumbnail_if_wanted (lane, document);

  for (SfBatchItem *item = items; item < items + count; item++)
    {
      if (item->is_kept && sf_given (lane->options, "contact-sheet"))
        show_kept_result (lane, item);
      if (item->skipped || item->error)
        continue;

      item->staging = sf_staging_open (item->output, &item->error);
      if (item->staging && document)
        make_result (lane, &filtering, item);
      else if (item->staging)
        item->error = g_error_copy (error);
    }

  sf_resizer_clear (&filtering.resizer);
}

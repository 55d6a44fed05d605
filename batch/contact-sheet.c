#include "batch/contact.h"
#include "batch/formats/format.h"
#include "batch/paths.h"

/* Of sheet.jpg, sheet-2.jpg and so on. `page` counts from 0. */
static char *
page_path (const SfOptions *options, int page)
{
  const char *first = sf_given (options, "contact-sheet");
  g_autofree char *number = g_strdup_printf ("%d", page + 1);

  return page == 0 ? g_strdup (first) : sf_name_with_suffix (first, number);
}

/* A run that resumes draws the sheet anew, so that it is never out of date. */
static gboolean
check_place (const SfOptions *options, const char *path, GError **error)
{
  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return TRUE;
  if (!sf_is_contact_sheet (path))
    return sf_fail (error, _ ("%s is another file. Give the contact sheet a name of its own."),
                    path);

  return sf_given (options, "overwrite") || sf_given (options, "skip-existing")
         || sf_fail (error, _ ("%s exists already. Use --overwrite or --skip-existing."), path);
}

static gboolean
check_against_results (const GArray *list, const char *path, GError **error)
{
  g_autoptr (GFile) page = g_file_new_for_path (path);

  for (guint i = 0; i < list->len; i++)
    {
      const SfBatchItem *item = &g_array_index (list, SfBatchItem, i);
      g_autoptr (GFile) result = item->output ? g_file_new_for_path (item->output) : NULL;

      if (result && g_file_equal (page, result))
        return sf_fail (error, _ ("%s is taken by the result of %s."), path, item->input);
    }

  return TRUE;
}

gboolean
sf_starts_contact_row (const SfBatchItem *item)
{
  return item->output && item->shape == 0 && (!item->skipped || item->is_kept);
}

gboolean
sf_check_contact_sheet (const SfOptions *options, const GArray *items, GError **error)
{
  int rows = 0;

  for (guint i = 0; i < items->len; i++)
    rows += sf_starts_contact_row (&g_array_index (items, SfBatchItem, i));

  for (int page = 0; page * SF_ROWS_PER_PAGE < rows; page++)
    {
      g_autofree char *path = page_path (options, page);

      if (!check_place (options, path, error) || !check_against_results (items, path, error))
        return FALSE;
    }

  return TRUE;
}

gboolean
sf_write_contact_page (const SfOptions *options, const GPtrArray *rows, int page, GError **error)
{
  g_autofree char *path = page_path (options, page);
  g_autoptr (GPtrArray) pages = sf_page_array_new ();
  g_autoptr (GString) file = g_string_new (NULL);
  SfPage *drawn = sf_draw_contact_page (options, rows, error);
  const SfExport export = { pages, &(SfMetadata) { .comment = SF_CONTACT_SHEET_MARK },
                            .quality = 90 };

  if (!drawn)
    return FALSE;

  g_ptr_array_add (pages, drawn);

  g_autoptr (SfStagingDir) staging =
    sf_format_by_name (path)->write (&export, file, error) ? sf_staging_open (path, error) : NULL;

  return staging && sf_staging_write (staging, file->str, file->len, error)
         && check_place (options, path, error) && sf_staging_publish (staging, error);
}

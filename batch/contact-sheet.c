#include "batch/contact-sheet.h"

#include "batch/contact-page.h"
#include "batch/paths.h"
#include "batch/staging.h"

enum
{
  ROWS_PER_PAGE = 20
};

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

static gboolean
starts_row (const SfBatchItem *item)
{
  return item->output && item->shape == 0 && (!item->skipped || item->is_kept);
}

gboolean
sf_contact_sheet_begin (SfContactSheet *sheet, const SfOptions *options, const GArray *list,
                        GError **error)
{
  int rows = 0;

  *sheet = (SfContactSheet) { .options = options };
  if (!sf_given (options, "contact-sheet"))
    return TRUE;

  for (guint i = 0; i < list->len; i++)
    rows += starts_row (&g_array_index (list, SfBatchItem, i));

  for (int page = 0; page * ROWS_PER_PAGE < rows; page++)
    {
      g_autofree char *path = page_path (options, page);

      if (!check_place (options, path, error) || !check_against_results (list, path, error))
        return FALSE;
    }

  sheet->rows = g_ptr_array_new ();

  return TRUE;
}

/* GdkPixbuf writes no comment into a JPEG, so its segment is put in after the JFIF header. */
static void
mark_jpeg (GString *jpeg)
{
  const char segment[] = { '\xff', '\xfe', 0, (char) (2 + strlen (SF_CONTACT_SHEET_MARK)) };
  const gssize after_header = 4 + (guchar) jpeg->str[5];

  g_string_insert (jpeg, after_header, SF_CONTACT_SHEET_MARK);
  g_string_insert_len (jpeg, after_header, segment, sizeof segment);
}

static GString *
encode (GdkPixbuf *page, const char *path, GError **error)
{
  const gboolean is_png = g_ascii_strcasecmp (strrchr (path, '.'), ".png") == 0;
  g_autofree char *bytes = NULL;
  gsize size;

  if (is_png
        ? !gdk_pixbuf_save_to_buffer (page, &bytes, &size, "png", error, "tEXt::Software",
                                      SF_CONTACT_SHEET_MARK, NULL)
        : !gdk_pixbuf_save_to_buffer (page, &bytes, &size, "jpeg", error, "quality", "90", NULL))
    return NULL;

  GString *file = g_string_new_len (bytes, (gssize) size);

  if (!is_png)
    mark_jpeg (file);

  return file;
}

static gboolean
write_page (const SfContactSheet *sheet, GError **error)
{
  g_autofree char *path = page_path (sheet->options, sheet->pages);
  g_autoptr (GdkPixbuf) page = sf_draw_contact_page (sheet->options, sheet->rows);
  g_autoptr (GString) bytes = encode (page, path, error);
  g_autoptr (SfDraft) draft = bytes ? sf_draft_open (path, error) : NULL;

  if (!draft)
    return FALSE;

  g_autofree char *file = g_build_filename (draft->folder, "sheet", NULL);

  if (sf_write_bytes (file, bytes->str, bytes->len, error))
    return check_place (sheet->options, path, error) && sf_draft_publish (draft, file, NULL, error);

  g_prefix_error (error, _ ("Cannot write %s: "), path);

  return FALSE;
}

static void
turn_page (SfContactSheet *sheet)
{
  if (!sheet->error)
    write_page (sheet, &sheet->error);

  for (guint row = 0; row < sheet->rows->len; row++)
    for (guint shape = 0; shape < sheet->options->shapes->len; shape++)
      {
        SfBatchItem *item = (SfBatchItem *) sheet->rows->pdata[row] + shape;

        g_clear_pointer (&item->thumbnails[0], g_free);
        g_clear_pointer (&item->thumbnails[1], g_free);
      }

  g_ptr_array_set_size (sheet->rows, 0);
  sheet->pages++;
}

void
sf_contact_sheet_add (SfContactSheet *sheet, SfBatchItem *item)
{
  if (!sheet->rows || !starts_row (item))
    return;

  if (sheet->rows->len == ROWS_PER_PAGE)
    turn_page (sheet);
  g_ptr_array_add (sheet->rows, item);
}

gboolean
sf_contact_sheet_finish (SfContactSheet *sheet, GError **error)
{
  if (sheet->rows && sheet->rows->len > 0)
    turn_page (sheet);

  return !sheet->error || sf_fail (error, "%s", sheet->error->message);
}

void
sf_contact_sheet_clear (SfContactSheet *sheet)
{
  g_clear_pointer (&sheet->rows, g_ptr_array_unref);
  g_clear_error (&sheet->error);
}

#include "batch/report.h"

#include <errno.h>
#include <glib/gstdio.h>
#include <json-glib/json-glib.h>

#include "batch/atlas/atlas.h"
#include "batch/contact.h"
#include "batch/paths.h"

/* A report starts with this. */
#define REPORT_MARK "{\"input\":"

static gboolean
fail_to_report (const SfOptions *options, GError **error)
{
  return sf_fail (error, "--report %s: %s", sf_given (options, "report"), g_strerror (errno));
}

/* A pattern of the shell may have put the name of a picture after the option. */
static gboolean
open_report (SfAccount *account, const char *path, GError **error)
{
  GStatBuf status;

  if (g_stat (path, &status) == 0 && status.st_size > 0
      && g_file_test (path, G_FILE_TEST_IS_REGULAR) && !sf_starts_with_mark (path, REPORT_MARK))
    return sf_fail (error, _ ("%s is another file. Give the report a name of its own."), path);

  g_autofree char *folder = g_path_get_dirname (path);

  g_mkdir_with_parents (folder, 0777);
  account->report = g_str_equal (path, "-") ? stdout : g_fopen (path, "wb");

  return account->report || fail_to_report (account->options, error);
}

gboolean
sf_account_open (SfAccount *account, const SfOptions *options, char **paths, GError **error)
{
  const char *report = sf_given (options, "report");

  *account = (SfAccount) { .options = options };
  account->items = options->verb->traits & SF_VERB_PACKS ? sf_atlas_list (options, paths, error)
                                                         : sf_batch_list (options, paths);
  account->rows = sf_given (options, "contact-sheet") ? g_ptr_array_new () : NULL;

  return account->items
         && (!account->rows || sf_check_contact_sheet (options, account->items, error))
         && (!report || open_report (account, report, error));
}

/* JSON holds only UTF-8, which a file's name need not be. */
static void
add_text (JsonObject *object, const char *name, const char *text)
{
  g_autofree char *valid = text ? g_utf8_make_valid (text, -1) : NULL;

  json_object_set_string_member (object, name, valid);
}

static void
add_lines (JsonArray *array, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text ? text : "", -1);
  g_auto (GStrv) lines = g_strsplit (valid, "\n", -1);

  for (char **line = lines; *line; line++)
    json_array_add_string_element (array, *line);
}

static JsonObject *
describe_box (SfBox box, gboolean with_corner)
{
  JsonObject *object = box.width ? json_object_new () : NULL;
  const struct
  {
    const char *name;
    int value;
  } members[] = {
    { "x", box.left }, { "y", box.top }, { "width", box.width }, { "height", box.height }
  };

  for (int i = with_corner ? 0 : 2; object && i < SF_COUNT_OF (members); i++)
    json_object_set_int_member (object, members[i].name, members[i].value);

  return object;
}

static char *
describe_item (const SfBatchItem *item)
{
  const gboolean is_written = !item->error && !item->skipped;
  g_autoptr (JsonObject) line = json_object_new ();
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), line);
  JsonArray *codes = json_array_new ();
  JsonArray *messages = json_array_new ();

  add_lines (codes, item->codes);
  add_lines (codes, item->advice && is_written ? "no-model" : NULL);
  add_lines (messages, item->warning);
  add_lines (messages, item->notes);

  add_text (line, "input", item->input);
  add_text (line, "output", item->output);
  add_text (line, "status", item->error ? "failed" : item->skipped ? "skipped" : "written");
  add_text (line, "error", item->error ? item->error->message : NULL);
  json_object_set_object_member (
    line, "size", describe_box ((SfBox) { 0, 0, item->width * is_written, item->height }, FALSE));
  json_object_set_object_member (line, "crop", is_written ? describe_box (item->crop, TRUE) : NULL);
  json_object_set_array_member (line, "warnings", codes);
  json_object_set_array_member (line, "messages", messages);

  return json_to_string (node, FALSE);
}

/* Thumbnails are freed once their page is written. */
static void
turn_page (SfAccount *account)
{
  if (!account->error)
    sf_write_contact_page (account->options, account->rows, account->pages++, &account->error);

  for (guint row = 0; row < account->rows->len; row++)
    for (guint shape = 0; shape < account->options->shapes->len; shape++)
      {
        SfBatchItem *item = (SfBatchItem *) account->rows->pdata[row] + shape;

        g_clear_pointer (&item->thumbnails[0], g_free);
        g_clear_pointer (&item->thumbnails[1], g_free);
      }

  g_ptr_array_set_size (account->rows, 0);
}

void
sf_account_add (SfAccount *account, SfBatchItem *item)
{
  g_autofree char *line = account->report ? describe_item (item) : NULL;

  *(item->error ? &account->failed : item->skipped ? &account->skipped : &account->written) += 1;
  if (line && (fprintf (account->report, "%s\n", line) < 0 || fflush (account->report) != 0)
      && !account->error)
    fail_to_report (account->options, &account->error);

  if (!account->rows || !sf_starts_contact_row (item))
    return;
  if (account->rows->len == SF_ROWS_PER_PAGE)
    turn_page (account);
  g_ptr_array_add (account->rows, item);
}

gboolean
sf_account_close (SfAccount *account, GError **error)
{
  const gboolean ends_journal = sf_given (account->options, "in-place") && account->failed == 0;

  if (account->rows && account->rows->len > 0)
    turn_page (account);

  for (guint i = 0; ends_journal && i < account->items->len; i++)
    if (g_array_index (account->items, SfBatchItem, i).output)
      sf_journal_forget (account->options, g_array_index (account->items, SfBatchItem, i).output);

  return !account->error || sf_fail (error, "%s", account->error->message);
}

void
sf_account_clear (SfAccount *account)
{
  if (account->report && account->report != stdout)
    (void) fclose (account->report);

  g_clear_pointer (&account->items, g_array_unref);
  g_clear_pointer (&account->rows, g_ptr_array_unref);
  g_clear_error (&account->error);
}

gboolean
sf_repeats_failure (const SfBatchItem *item)
{
  return item->shape > 0 && item[-1].error
         && g_str_equal (item[-1].error->message, item->error->message);
}

char *
sf_account_warnings (const SfAccount *account)
{
  g_autoptr (GString) lines = g_string_new (NULL);

  for (guint i = 0; i < account->items->len; i++)
    {
      const SfBatchItem *item = &g_array_index (account->items, SfBatchItem, i);

      if (item->warning)
        g_string_append_printf (lines, "\n  %s: %s", item->output, item->warning);
    }

  return lines->len > 0 ? g_strconcat (_ ("Check these results:"), lines->str, NULL) : NULL;
}

/* From the files and folders that were named to the inputs of a batch. */
#include <errno.h>
#include <glib/gstdio.h>

#include "batch/items.h"
#include "batch/paths.h"

typedef struct
{
  GArray *items;
  gboolean recursive;
  GHashTable *avoided; /* identities of files and folders */
} Search;

static SfBatchItem *
add_item (Search *search, const char *path, const char *name)
{
  const SfBatchItem item = { .input = g_strdup (path), .name = g_strdup (name) };

  g_array_append_val (search->items, item);

  return &g_array_index (search->items, SfBatchItem, search->items->len - 1);
}

/* A damaged picture is known only by its name, and must fail rather than be passed over. */
static gboolean
is_picture (const char *path)
{
  if (!g_file_test (path, G_FILE_TEST_IS_REGULAR))
    return FALSE;

  g_autofree char *claimed = sf_type_by_name (path);
  g_autofree char *found = sf_type_by_content (path);

  /* A few bytes of any file may look like a picture, so content counts only without a claim. */
  return g_str_has_prefix (g_str_equal (claimed, "application/octet-stream") ? found : claimed,
                           "image/");
}

static int
compare_names (gconstpointer one, gconstpointer other)
{
  return strcmp (*(char *const *) one, *(char *const *) other);
}

static GPtrArray *
read_folder (const char *path, GError **error)
{
  g_autoptr (GDir) folder = g_dir_open (path, 0, error);
  GPtrArray *entries = g_ptr_array_new_with_free_func (g_free);

  for (const char *entry; folder && (entry = g_dir_read_name (folder));)
    if (*entry != '.')
      g_ptr_array_add (entries, g_strdup (entry));

  g_ptr_array_sort (entries, compare_names);

  return entries;
}

/* Links to folders are not followed, as they may lead in a circle. */
static void
add_folder (Search *search, const char *folder, const char *prefix)
{
  GError *error = NULL;
  g_autoptr (GPtrArray) entries = read_folder (folder, &error);

  if (error)
    add_item (search, folder, prefix)->error = error;

  for (guint i = 0; i < entries->len; i++)
    {
      g_autofree char *path = g_build_filename (folder, entries->pdata[i], NULL);
      g_autofree char *name = g_build_filename (prefix, entries->pdata[i], NULL);
      g_autofree char *identity = sf_identity_of (path);

      if ((identity && g_hash_table_contains (search->avoided, identity))
          || sf_is_contact_sheet (path))
        continue;

      if (!g_file_test (path, G_FILE_TEST_IS_DIR))
        add_item (search, path, name)->skipped = !is_picture (path);
      else if (search->recursive && !sf_is_link (path))
        add_folder (search, path, name);
    }
}

static gboolean
has_work_from (const GArray *items, guint start)
{
  for (guint i = start; i < items->len; i++)
    if (!g_array_index (items, SfBatchItem, i).skipped)
      return TRUE;

  return FALSE;
}

static void
add_named (Search *search, const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  const guint start = search->items->len;
  GStatBuf status;
  const int cause = g_stat (path, &status) == 0 ? 0 : errno;

  if (g_file_test (path, G_FILE_TEST_IS_DIR))
    add_folder (search, path, "");
  else
    add_item (search, path, name);

  if (cause)
    sf_fail (&g_array_index (search->items, SfBatchItem, start).error, "%s", g_strerror (cause));
  else if (!has_work_from (search->items, start))
    sf_fail (&add_item (search, path, name)->error,
             search->recursive
               ? _ ("This folder holds no pictures.")
               : _ ("This folder holds no pictures. To look in its subfolders, add --recursive."));
}

void
sf_batch_item_clear (SfBatchItem *item)
{
  g_free (item->input);
  g_free (item->name);
  g_free (item->output);
  g_clear_error (&item->error);
  g_free (item->warning);
  g_free (item->notes);
  g_free (item->codes);
  g_free (item->advice);
  g_free (item->thumbnails[0]);
  g_free (item->thumbnails[1]);
}

GArray *
sf_batch_items_new (void)
{
  GArray *items = g_array_new (FALSE, FALSE, sizeof (SfBatchItem));

  g_array_set_clear_func (items, (GDestroyNotify) sf_batch_item_clear);

  return items;
}

static void
add_line (char **lines, const char *line)
{
  g_autofree char *earlier = *lines;

  *lines = earlier ? g_strjoin ("\n", earlier, line, NULL) : g_strdup (line);
}

void
sf_batch_item_add (SfBatchItem *item, char **lines, const char *code, const char *text)
{
  add_line (&item->codes, code);
  if (lines)
    add_line (lines, text);
}

/* A pattern of the shell also names an earlier run's folder of results, and its contact sheet. */
static gboolean
is_own_among_others (const Search *search, const char *path, char **paths)
{
  g_autofree char *identity = sf_identity_of (path);

  return paths[1]
         && (g_file_test (path, G_FILE_TEST_IS_DIR)
               ? g_hash_table_contains (search->avoided, identity)
               : sf_is_contact_sheet (path));
}

GArray *
sf_gather_inputs (const SfOptions *options, char **paths)
{
  g_autoptr (GHashTable) avoided = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Search search = { .items = sf_batch_items_new (),
                    .recursive = sf_given (options, "recursive") != NULL,
                    .avoided = avoided };

  sf_add_identity (avoided, sf_given (options, "output-dir"));
  sf_add_identity (avoided, sf_given (options, "report"));
  for (const SfArgument *argument = options->verb->arguments; argument->name; argument++)
    if (sf_mask_is_given (options, argument))
      sf_add_identity (avoided, sf_given (options, argument->name));

  for (char **path = paths; *path; path++)
    if (!is_own_among_others (&search, *path, paths))
      add_named (&search, *path);

  return search.items;
}

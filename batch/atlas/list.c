/* From the files and folders that were named to the icons of an atlas. */
#include "batch/atlas/atlas.h"
#include "batch/paths.h"

/* A path without its extension, and with slashes on every system. */
static char *
sprite_name (const char *path)
{
  g_autofree char *stem = sf_name_without_extension (path);

  return g_filename_to_utf8 (g_strdelimit (stem, G_DIR_SEPARATOR_S, '/'), -1, NULL, NULL, NULL);
}

/* `owners` leads from each name so far to its input. */
static void
judge (SfBatchItem *item, GHashTable *owners)
{
  char *name = sprite_name (item->name);

  if (!name)
    {
      sf_fail (&item->error, _ ("Its name is not UTF-8, which the index needs."));
      return;
    }

  const char *owner = g_hash_table_lookup (owners, name);

  g_free (item->name);
  item->name = name;

  if (!owner)
    g_hash_table_insert (owners, name, item->input);
  else if (sf_is_same_file (owner, item->input))
    item->skipped = TRUE;
  else
    sf_fail (&item->error, _ ("The name \"%s\" is taken by %s."), name, owner);
}

/* What is wrong with the names shows before any icon is read. */
static void
add_sheet_item (GArray *list, const char *path)
{
  SfBatchItem sheet = { g_strdup (path), .output = g_strdup (path) };

  for (guint i = 0; i < list->len && !sheet.error; i++)
    if (g_array_index (list, SfBatchItem, i).error)
      sf_fail_incomplete (&sheet.error);
  for (guint i = 0; i < list->len && sheet.error; i++)
    g_array_index (list, SfBatchItem, i).skipped = TRUE;

  g_array_append_val (list, sheet);
}

GArray *
sf_atlas_list (const SfOptions *options, char **paths, GError **error)
{
  g_autofree char *output = sf_atlas_path (sf_given (options, "output"), 0, ".png");
  g_autoptr (GArray) list = sf_gather_inputs (options, paths);
  g_autoptr (GHashTable) owners = g_hash_table_new (g_str_hash, g_str_equal);

  for (guint i = 0; i < list->len; i++)
    {
      SfBatchItem *item = &g_array_index (list, SfBatchItem, i);

      item->output = g_strdup (output);
      item->skipped |= sf_is_atlas_file (item->input);
      if (!sf_needs_work (options, item))
        continue;

      if (sf_is_same_file (item->input, item->output))
        sf_fail (&item->error, _ ("The sheet would replace this icon. Give it another name."));
      else
        judge (item, owners);
    }

  if (!sf_check_font_inputs (options, list, error))
    return NULL;

  add_sheet_item (list, output);
  if (sf_atlas_check_output (output, &options->atlas, error))
    return g_steal_pointer (&list);

  return NULL;
}

gboolean
sf_fail_incomplete (GError **error)
{
  return sf_fail (error, _ ("Nothing was written, since the sheet would be incomplete."));
}

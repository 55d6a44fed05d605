/* From the files and folders that were named to the icons of an atlas. */
#include "batch/atlas/atlas.h"
#include "batch/paths.h"

double
sf_density_by_name (const char *path)
{
  g_autofree char *name = g_path_get_basename (path);
  g_autofree char *stem = sf_name_without_extension (name);

  return *stem == '@' ? 1 : sf_pixel_ratio_by_name (stem);
}

/* A path without its density and its extension, and with slashes on every system. */
static char *
sprite_name (const char *path)
{
  g_autofree char *stem = sf_name_without_extension (path);

  if (sf_density_by_name (path) > 1 || g_regex_match_simple ("[^/]@1x\\z", stem, G_REGEX_RAW, 0))
    *strrchr (stem, '@') = '\0';

  return g_filename_to_utf8 (g_strdelimit (stem, G_DIR_SEPARATOR_S, '/'), -1, NULL, NULL, NULL);
}

/* Of the files of one icon, a drawing is best. For a picture, the next best is the file that has
 * just the sprite's pixels, since its artist has tuned it. Otherwise more pixels are better. */
static double
merit_of (const char *path, const SfAtlasRecipe *recipe)
{
  const double density = sf_density_by_name (path);

  if (sf_format_of_file (path)->read == sf_svg_read)
    return 200 + density;
  if (sf_sprites_are_pictures (&recipe->distance) && density == sf_sprite_scale (recipe))
    return 100;

  return density;
}

/* `rivals` are the earlier items of the same name, of which one is not skipped. */
static void
choose_among (SfBatchItem *item, GPtrArray *rivals, const SfAtlasRecipe *recipe)
{
  SfBatchItem *best = NULL;

  for (guint i = 0; i < rivals->len; i++)
    {
      SfBatchItem *rival = rivals->pdata[i];

      if (sf_density_by_name (rival->input) == sf_density_by_name (item->input))
        {
          item->skipped = sf_is_same_file (rival->input, item->input);
          if (!item->skipped)
            sf_fail (&item->error, _ ("The name \"%s\" is taken by %s."), item->name, rival->input);
          return;
        }

      best = rival->skipped ? best : rival;
    }

  if (best)
    (merit_of (item->input, recipe) > merit_of (best->input, recipe) ? best : item)->skipped = TRUE;
  g_ptr_array_add (rivals, item);
}

/* `owners` leads from each name so far to an array of its items. */
static void
judge (SfBatchItem *item, GHashTable *owners, const SfAtlasRecipe *recipe)
{
  char *name = sprite_name (item->name);

  if (!name)
    {
      sf_fail (&item->error, _ ("Its name is not UTF-8, which the index needs."));
      return;
    }

  g_free (item->name);
  item->name = name;
  if (!g_hash_table_contains (owners, name))
    g_hash_table_insert (owners, name, g_ptr_array_new ());

  choose_among (item, g_hash_table_lookup (owners, name), recipe);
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

/* Translations and indices are both JSON, and both may be named after their language. */
static gboolean
check_chars_files (const SfOptions *options, const char *output, GError **error)
{
  g_auto (GStrv) paths = sf_chars_files (options);
  g_autofree char *index = sf_atlas_path (output, 0, ".json");

  for (char **path = paths; *path && options->atlas.index < SF_INDEX_BMFONT; path++)
    if (sf_is_same_file (*path, index))
      return sf_fail (error, _ ("The index would replace %s. Give the sheet another name."), *path);

  return TRUE;
}

GArray *
sf_atlas_list (const SfOptions *options, char **paths, GError **error)
{
  g_autofree char *output = sf_atlas_path (sf_given (options, "output"), 0, ".png");
  g_autoptr (GArray) list = sf_gather_inputs (options, paths);
  g_autoptr (GHashTable) owners =
    g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify) g_ptr_array_unref);
  const SfAtlasRecipe recipe = sf_recipe_of_options (options);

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
        judge (item, owners, &recipe);
    }

  if (!sf_check_font_inputs (options, list, error) || !check_chars_files (options, output, error))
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

#include "batch/atlas/atlas.h"

SfAtlas *
sf_atlas_new (const SfAtlasRecipe *recipe, const char *output, GError **error)
{
  g_autoptr (SfAtlas) atlas = g_new0 (SfAtlas, 1);

  atlas->recipe = *recipe;
  atlas->sheet.sprites = sf_sprite_array_new ();
  atlas->paths = sf_atlas_paths (output);
  g_mutex_init (&atlas->mutex);
  if (!sf_atlas_check_name (output, error) || !sf_atlas_check_recipe (recipe, error)
      || !sf_atlas_check_paths (atlas->paths, recipe->sheet.overwrite, error))
    return NULL;

  for (int i = 0; i < SF_ATLAS_FILES; i++)
    {
      atlas->staging[i] = sf_staging_open (atlas->paths[i], error);
      if (!atlas->staging[i])
        return NULL;
    }

  return g_steal_pointer (&atlas);
}

SfAtlas *
sf_atlas_of_options (const SfOptions *options, GError **error)
{
  const char *output = sf_given (options, "output");
  const SfDistanceSettings *distance = &options->settings.distance;

  /* A preset's downscale expects oversized art, so SVG is drawn that much larger. */
  SfAtlasRecipe recipe = { options->atlas, *distance, sf_given (options, "invert") != NULL,
                           sf_given (options, "downscale") ? 1 : distance->params.downscale };

  recipe.sheet.overwrite = sf_given (options, "overwrite") != NULL;
  if (!sf_given (options, "pixel-ratio"))
    recipe.sheet.pixel_ratio = sf_pixel_ratio_by_name (output);

  return sf_atlas_new (&recipe, output, error);
}

void
sf_atlas_free (SfAtlas *atlas)
{
  for (int i = 0; i < SF_ATLAS_FILES; i++)
    g_clear_pointer (&atlas->staging[i], sf_staging_close);

  g_mutex_clear (&atlas->mutex);
  g_array_unref (atlas->sheet.sprites);
  g_strfreev (atlas->paths);
  g_free (atlas);
}

gboolean
sf_atlas_add (SfAtlas *atlas, SfIcon *icon, SfJob *job, SfBatchItem *item)
{
  SfSprite sprite = { 0 };

  if (!sf_sprite_make (&atlas->recipe, icon, &sprite, job, &item->error))
    return FALSE;

  /* A map's style or a font may well have a blank. */
  if (sprite.is_empty)
    sf_batch_item_add (
      item, &item->warning, "no-shape",
      _ ("No shape was found. Unless it is meant to be blank, lower the threshold, or take "
         "the shape from another source."));

  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&atlas->mutex);

  sprite.name = g_strdup (item->name);
  item->width = sprite.pixels.width;
  item->height = sprite.pixels.height;
  g_array_append_val (atlas->sheet.sprites, sprite);

  return TRUE;
}

/* No profile is stated, so that no browser converts a field. */
static gboolean
stage_sheet (const SfAtlas *atlas, GError **error)
{
  g_auto (SfPixmap) canvas = { 0 };
  g_autoptr (GPtrArray) pages = sf_page_array_new ();
  g_autoptr (GString) file = g_string_new (NULL);
  const SfExport export = { pages, .metadata = &(SfMetadata) { .comment = SF_ATLAS_MARK } };

  if (!sf_compose_sheet (&atlas->sheet, &atlas->recipe, &canvas, error))
    return FALSE;

  g_ptr_array_add (pages,
                   sf_page_new_from (&(SfPage) { .channels = 3 }, &canvas.pixels, canvas.format));

  return sf_png_write (&export, file, error)
         && sf_staging_write (atlas->staging[SF_ATLAS_SHEET], file->str, file->len, error);
}

/* Both are on the disk before the first takes its place, which then needs no more room. */
static gboolean
write_files (const SfAtlas *atlas, GError **error)
{
  g_autofree char *image = g_filename_display_basename (atlas->paths[SF_ATLAS_SHEET]);
  g_autofree char *index =
    sf_index_text (&atlas->sheet, image, &atlas->recipe.sheet, &atlas->recipe.distance);

  return stage_sheet (atlas, error)
         && sf_staging_write (atlas->staging[SF_ATLAS_INDEX], index, strlen (index), error)
         && sf_staging_flush (atlas->staging[SF_ATLAS_INDEX], error)
         && sf_atlas_check_paths (atlas->paths, atlas->recipe.sheet.overwrite, error)
         && sf_staging_publish (atlas->staging[SF_ATLAS_SHEET], error)
         && sf_staging_publish (atlas->staging[SF_ATLAS_INDEX], error);
}

gboolean
sf_atlas_write (SfAtlas *atlas, SfBatchItem *item)
{
  const SfAtlasRecipe *recipe = &atlas->recipe;

  if (atlas->sheet.sprites->len == 0)
    return sf_fail (&item->error, _ ("There is no icon or visible layer to make a sprite of."));
  if (!sf_pack (&atlas->sheet, &recipe->sheet, &item->error) || !write_files (atlas, &item->error))
    return FALSE;

  item->width = atlas->sheet.width;
  item->height = atlas->sheet.height;
  if (recipe->sheet.index == SF_INDEX_MAPLIBRE && !sf_suits_maplibre (&recipe->distance))
    sf_batch_item_add (item, &item->warning, "not-for-maplibre",
                       _ (
                         "MapLibre will not draw these sprites as shapes. Use the Mapbox preset."));

  return TRUE;
}

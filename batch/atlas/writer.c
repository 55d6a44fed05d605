#include "batch/atlas/atlas.h"

SfAtlas *
sf_atlas_new (const SfAtlasRecipe *recipe, const char *output, GError **error)
{
  g_autoptr (SfAtlas) atlas = g_new0 (SfAtlas, 1);

  atlas->recipe = *recipe;
  atlas->set = sf_sprite_set_new ();
  atlas->path = sf_atlas_path (output ? output : "draft", 0, ".png");
  g_mutex_init (&atlas->mutex);
  if (!output)
    return sf_atlas_check_recipe (recipe, error) ? g_steal_pointer (&atlas) : NULL;
  if (sf_atlas_check_name (output, error) && sf_atlas_check_recipe (recipe, error)
      && sf_atlas_check_output (output, &recipe->sheet, error))
    atlas->staging = sf_staging_open (atlas->path, error);

  return atlas->staging ? g_steal_pointer (&atlas) : NULL;
}

SfAtlasRecipe
sf_recipe_of_options (const SfOptions *options)
{
  const char *output = sf_given (options, "output");
  const SfDistanceSettings *distance = &options->settings.distance;

  /* A preset's downscale expects oversized art, so SVG is drawn that much larger. */
  SfAtlasRecipe recipe = { options->atlas, *distance, sf_given (options, "invert") != NULL,
                           sf_given (options, "downscale") ? 1 : distance->params.downscale };

  if (!sf_given (options, "pixel-ratio"))
    recipe.sheet.pixel_ratio = sf_pixel_ratio_by_name (output);

  return recipe;
}

SfAtlas *
sf_atlas_of_options (const SfOptions *options, GError **error)
{
  const SfAtlasRecipe recipe = sf_recipe_of_options (options);

  return sf_atlas_new (&recipe, sf_given (options, "output"), error);
}

void
sf_atlas_free (SfAtlas *atlas)
{
  g_clear_pointer (&atlas->staging, sf_staging_close);
  g_mutex_clear (&atlas->mutex);
  sf_sprite_set_free (atlas->set);
  g_clear_pointer (&atlas->font, sf_font_free);
  g_free (atlas->path);
  g_free (atlas);
}

static void
warn_of_flaws (SfSpriteFlaws flaws, SfBatchItem *item)
{
  static const struct
  {
    SfSpriteFlaws flaw;
    const char *code;
    const char *text;
  } warnings[] = {
    { SF_FLAW_LOST_PART, "part-lost",
      N_ ("A thin or faint part is lost, or a narrow gap is closed. Draw it bolder, or raise the "
          "pixel ratio.") },
    { SF_FLAW_LOST_COLORS, "colors-lost",
      N_ ("A field has one colour, so what is drawn inside the outline is lost. To keep it, use "
          "the preset for sprites.") },
    { SF_FLAW_SHORT_CELL, "short-cell",
      N_ ("The cells do not divide it, so its last frames are cut short. Check their size.") },
  };

  for (int i = 0; i < SF_COUNT_OF (warnings); i++)
    if (flaws & warnings[i].flaw)
      sf_batch_item_add (item, &item->warning, warnings[i].code, _ (warnings[i].text));
}

void
sf_atlas_take_all (SfAtlas *atlas, GArray *sprites, SfBatchItem *item)
{
  g_autoptr (GMutexLocker) lock = g_mutex_locker_new (&atlas->mutex);
  SfSpriteFlaws flaws = 0;
  gboolean is_empty = TRUE;

  for (guint i = 0; i < sprites->len; i++)
    {
      SfSprite *sprite = &g_array_index (sprites, SfSprite, i);

      flaws |= sprite->flaws;
      is_empty &= sprite->is_empty;
      item->width = MAX (item->width, sprite->art.pixels.width);
      item->height = MAX (item->height, sprite->art.pixels.height);
      g_array_append_vals (atlas->set->sprites, sprite, 1);
      *sprite = (SfSprite) { 0 };
    }

  /* A map's style or a font may well have a blank. */
  if (is_empty)
    sf_batch_item_add (
      item, &item->warning, "no-shape",
      _ ("No shape was found. Unless it is meant to be blank, lower the threshold, or take "
         "the shape from another source."));
  warn_of_flaws (flaws, item);
}

gboolean
sf_atlas_add (SfAtlas *atlas, SfIcon *icon, SfJob *job, SfBatchItem *item)
{
  g_autoptr (SfSpriteSet) made = sf_sprite_set_new ();

  if (!sf_sprites_of_icon (&atlas->recipe, icon, item->name, made->sprites, job, &item->error))
    return FALSE;

  sf_atlas_take_all (atlas, made->sprites, item);

  return TRUE;
}

gboolean
sf_atlas_write (SfAtlas *atlas, SfBatchItem *item)
{
  const SfAtlasRecipe *recipe = &atlas->recipe;
  g_autofree char *name = g_filename_display_basename (atlas->path);
  g_autofree char *stem = sf_atlas_stem (name);
  g_autoptr (GArray) indices = sf_index_array_new ();

  if (atlas->font)
    return sf_atlas_write_font (atlas, item);
  if (atlas->set->sprites->len == 0)
    return sf_fail (&item->error, _ ("There is no icon or visible layer to make a sprite of."));
  if (!sf_pack (atlas->set, &recipe->sheet, &item->error)
      || !sf_index_sprites (atlas->set, recipe, stem, indices, &item->error)
      || !sf_atlas_publish (atlas, indices, &item->error))
    return FALSE;

  item->width = sf_sheet_box (atlas->set, 0).width;
  item->height = sf_sheet_box (atlas->set, 0).height;
  item->sprites = (int) atlas->set->sprites->len;
  if (recipe->sheet.index == SF_INDEX_MAPLIBRE && !sf_suits_maplibre (&recipe->distance))
    sf_batch_item_add (item, &item->warning, "not-for-maplibre",
                       _ (
                         "MapLibre will not draw these sprites as shapes. Use the Mapbox preset."));

  return TRUE;
}

/* From an icon to its sprite. */
#include "filters/atlas/atlas.h"

/* The arguments that count pixels of the source, and those that count pixels of the result. */
static const char *const source_lengths[] = { "padding", "cell-width", "cell-height", NULL };
static const char *const result_lengths[] = { "spread",   "effect-width", "smoothing",
                                              "offset-x", "offset-y",     NULL };

gboolean
sf_atlas_check_recipe (const SfAtlasRecipe *recipe, GError **error)
{
  const SfDistanceSettings *distance = &recipe->distance;

  if (distance->source == SF_SOURCE_SELECTION)
    return sf_fail (error, _ ("Sprites cannot take their shape from a selection."));

  return (!sf_distance_is_raw (distance) && distance->precision != SF_PRECISION_FLOAT)
         || sf_fail (error, _ ("A sheet is a PNG file, which cannot hold floating point. Choose "
                               "another scale or precision."));
}

void
sf_sprite_clear (SfSprite *sprite)
{
  g_clear_pointer (&sprite->name, g_free);
  sf_pixmap_clear (&sprite->art);
}

SfSpriteSet *
sf_sprite_set_new (void)
{
  SfSpriteSet *set = g_new0 (SfSpriteSet, 1);

  set->sprites = g_array_new (FALSE, FALSE, sizeof (SfSprite));
  set->sheets = g_array_new (FALSE, FALSE, sizeof (SfBox));
  g_array_set_clear_func (set->sprites, (GDestroyNotify) sf_sprite_clear);

  return set;
}

void
sf_sprite_set_free (SfSpriteSet *set)
{
  g_array_unref (set->sprites);
  g_array_unref (set->sheets);
  g_free (set);
}

static SfDistanceSettings
settings_for (const SfAtlasRecipe *recipe, int enlargement, const SfIconShape *shape)
{
  const double ratio = recipe->sheet.pixel_ratio;
  SfDistanceSettings settings = recipe->distance;

  for (const SfArgument *argument = sf_distance_arguments; argument->name; argument++)
    {
      const double factor = g_str_equal (argument->name, "downscale")          ? enlargement / ratio
                            : g_strv_contains (source_lengths, argument->name) ? enlargement
                            : g_strv_contains (result_lengths, argument->name) ? ratio
                                                                               : 1;

      if (factor != 1)
        sf_argument_set (argument, &settings,
                         CLAMP (sf_argument_get (argument, &settings) * factor, argument->least,
                                argument->most));
    }

  settings.output = SF_OUTPUT_NEW_IMAGE;
  settings.source = shape->source;
  settings.params.threshold = shape->threshold;

  return settings;
}

/* A picture keeps its look, as sRGB, and data its numbers. */
static SfStatus
store (const SfPixmap *result, const SfDistanceSettings *settings, SfPixmap *art, const SfJob *job)
{
  const bool is_picture = sf_sprites_are_pictures (settings);
  g_autofree char *encoding =
    g_strconcat (sf_format_is_gray (result->format) ? "Y'" : "R'G'B'",
                 babl_format_has_alpha (result->format) ? "A" : "",
                 sf_encoding_of (result->format, false).sample > SF_SAMPLE_U8 ? " u16" : " u8",
                 NULL);

  art->format = babl_format (encoding);

  return sf_convert_pixels (&result->pixels, result->format,
                            is_picture ? art->format
                                       : sf_format_in_space_of (result->format, encoding),
                            &art->pixels, job);
}

/* A layer's source is the sprite that all of the canvas would give. */
static SfBox
source_of (const SfAtlasRecipe *recipe, const SfIcon *icon, const SfPlane *pixels)
{
  const double scale = sf_sprite_scale (recipe);
  const int margins = 2 * recipe->distance.params.padding;
  const SfBox canvas = icon->canvas;

  if (!recipe->sheet.trim || canvas.width == 0 || recipe->sheet.index == SF_INDEX_MAPLIBRE)
    return sf_plane_box (pixels);

  return (SfBox) { (int) lround (canvas.left * scale), (int) lround (canvas.top * scale),
                   sf_round_up ((canvas.width + margins) * scale),
                   sf_round_up ((canvas.height + margins) * scale) };
}

gboolean
sf_sprite_make (const SfAtlasRecipe *recipe, SfIcon *icon, SfSprite *sprite, SfJob *job,
                GError **error)
{
  SF_AUTO_PLANE selection = { 0 };
  g_auto (SfPixmap) result = { 0 };
  SfIconShape shape;

  if (!sf_succeeded (sf_icon_find_shape (icon, recipe, &shape, job), job, error)
      || !sf_icon_enlarge (icon, recipe, job, error)
      || (shape.source == SF_SOURCE_SELECTION
          && !sf_succeeded (sf_icon_select_shape (icon, &shape, &selection, job), job, error)))
    return FALSE;

  const SfDistanceSettings settings = settings_for (recipe, icon->enlargement, &shape);

  if (!sf_distance_apply (&icon->art, selection.pixels ? &selection : NULL, &settings, &result,
                          NULL, job, error))
    return FALSE;

  sprite->is_empty = shape.is_empty;
  sprite->source = source_of (recipe, icon, &result.pixels);

  return sf_succeeded (store (&result, &settings, &sprite->art, job), job, error)
         && (!recipe->sheet.trim
             || sf_succeeded (sf_sprite_trim (sprite, recipe, job), job, error));
}

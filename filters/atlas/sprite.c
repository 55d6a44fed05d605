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

static void
clear_sprite (gpointer data)
{
  SfSprite *sprite = data;

  g_free (sprite->name);
  sf_plane_clear (&sprite->pixels);
}

GArray *
sf_sprite_array_new (void)
{
  GArray *sprites = g_array_new (FALSE, FALSE, sizeof (SfSprite));

  g_array_set_clear_func (sprites, clear_sprite);

  return sprites;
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

  if (!sf_distance_apply (&icon->art, selection.pixels ? &selection : NULL, &settings, &result, job,
                          error))
    return FALSE;

  /* A picture keeps its look, as sRGB, and data its numbers. */
  const bool is_picture = sf_distance_uses_art (&settings)
                          && sf_distance_channel (&settings) == SF_CHANNEL_GRAY;
  const Babl *format = babl_format_with_space ("R'G'B'A u16", is_picture ? NULL : result.format);

  sprite->is_empty = shape.is_empty;
  sprite->is_deep = sf_encoding_of (result.format, false).sample > SF_SAMPLE_U8;
  sprite->has_alpha = babl_format_has_alpha (result.format) != 0;

  return sf_succeeded (
    sf_convert_pixels (&result.pixels, result.format, format, &sprite->pixels, job), job, error);
}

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

SfAtlasRecipe
sf_recipe_for_density (const SfAtlasRecipe *recipe, double density)
{
  SfAtlasRecipe dense = *recipe;

  dense.distance.params.downscale *= density;
  for (const char *const *name = source_lengths; *name; name++)
    {
      const SfArgument *length = sf_arguments_find (sf_distance_arguments, *name);

      sf_argument_set (length, &dense.distance,
                       round (sf_argument_get (length, &dense.distance) * density));
    }

  return dense;
}

void
sf_sprite_clear (SfSprite *sprite)
{
  g_clear_pointer (&sprite->name, g_free);
  sf_pixmap_clear (&sprite->art);
  g_clear_pointer (&sprite->marks, g_array_unref);
  g_clear_pointer (&sprite->animation, g_free);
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

static int
in_order (gconstpointer first, gconstpointer second)
{
  const SfStretchMark *one = first;
  const SfStretchMark *other = second;

  return (one->start > other->start) - (one->start < other->start);
}

/* MapLibre refuses an icon whose marks reach beyond it. Sixteenths are short in decimals. */
static GArray *
place_marks (const SfAtlasRecipe *recipe, GArray *marks, const SfPlane *pixels)
{
  const double scale = sf_sprite_scale (recipe);
  const int padding = recipe->distance.params.padding;
  GArray *placed = g_array_copy (marks);

  for (guint i = 0; i < placed->len; i++)
    {
      SfStretchMark *mark = &g_array_index (placed, SfStretchMark, i);
      const int side = sf_plane_side (pixels, mark->axis);

      mark->start = fmin (fmax (round (16 * (mark->start + padding) * scale) / 16, 0), side);
      mark->end = fmin (fmax (round (16 * (mark->end + padding) * scale) / 16, 0), side);
    }

  g_array_sort (placed, in_order);

  return placed;
}

gboolean
sf_sprite_draw (const SfAtlasRecipe *recipe, SfIcon *icon, const SfIconShape *shape,
                bool finds_flaws, SfSprite *sprite, SfJob *job, GError **error)
{
  SF_AUTO_PLANE selection = { 0 };
  g_auto (SfPixmap) result = { 0 };
  bool has_lost = false;

  if (!sf_icon_enlarge (icon, recipe, job, error)
      || (shape->source == SF_SOURCE_SELECTION
          && !sf_succeeded (sf_icon_select_shape (icon, shape, &selection, job), job, error)))
    return FALSE;

  const SfDistanceSettings settings = settings_for (recipe, icon->enlargement, shape);

  if (!sf_distance_apply (&icon->art, selection.pixels ? &selection : NULL, &settings, &result,
                          NULL, job, error))
    return FALSE;

  if (!sf_succeeded (store (&result, &settings, &sprite->art, job), job, error)
      || (finds_flaws && !shape->is_empty
          && !sf_succeeded (sf_field_has_lost_part (&icon->art, &selection, &settings, &sprite->art,
                                                    &has_lost, job),
                            job, error)))
    return FALSE;

  sprite->is_empty = shape->is_empty;
  sprite->flaws |= shape->flaws | (has_lost ? SF_FLAW_LOST_PART : 0);
  sprite->source = source_of (recipe, icon, &result.pixels);
  sprite->marks = icon->marks ? place_marks (recipe, icon->marks, &result.pixels) : NULL;

  /* The margins of an icon that stretches are part of its layout. */
  return !recipe->sheet.trim || sprite->marks
         || sf_succeeded (sf_sprite_trim (sprite, recipe, job), job, error);
}

gboolean
sf_sprite_make (const SfAtlasRecipe *recipe, SfIcon *icon, SfSprite *sprite, SfJob *job,
                GError **error)
{
  SfIconShape shape;

  return sf_succeeded (sf_icon_find_shape (icon, recipe, &shape, job), job, error)
         && sf_sprite_draw (recipe, icon, &shape, false, sprite, job, error);
}

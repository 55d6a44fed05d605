#include "plugin/atlas/sprite-filter.h"

#include "plugin/atlas/shape.h"
#include "plugin/batch/layers.h"
#include "plugin/common/caller.h"
#include "plugin/common/images.h"
#include "plugin/common/procedure.h"
#include "plugin/common/settings.h"
#include "plugin/distance/call.h"

/* The arguments that count pixels of the source, and those that count pixels of the result. */
static const char *const source_lengths[] = { "padding", "cell-width", "cell-height", NULL };
static const char *const result_lengths[] = { "spread",   "effect-width", "smoothing",
                                              "offset-x", "offset-y",     NULL };

gboolean
sf_sprite_filter_init (SfSpriteFilter *filter, GimpProcedureConfig *wishes,
                       const SfAtlasSettings *settings, GError **error)
{
  GimpPlugIn *plug_in = gimp_procedure_get_plug_in (gimp_procedure_config_get_procedure (wishes));

  filter->wishes = g_object_ref (G_OBJECT (wishes));
  sf_settings_read (sf_distance_arguments, filter->wishes, &filter->settings);
  if (SF_RENDER_IS_MULTI_CHANNEL (filter->settings.params.render))
    filter->settings.params.edges = SF_EDGES_SUBPIXEL;
  filter->pixel_ratio = settings->pixel_ratio;
  filter->use = (SfIconUse) { settings->pixel_ratio / filter->settings.params.downscale,
                              settings->max_size, 1 };
  filter->finds_shapes = filter->settings.source == SF_SOURCE_AUTO
                         && !filter->settings.params.invert;
  filter->procedure = sf_filter_procedure_new (plug_in, &sf_distance_filter);
  filter->config = gimp_procedure_create_config (filter->procedure);

  if (filter->settings.source == SF_SOURCE_SELECTION)
    return sf_fail (error, _ ("Sprites cannot take their shape from a selection."));

  return (!sf_distance_is_raw (&filter->settings)
          && filter->settings.precision != SF_PRECISION_FLOAT)
         || sf_fail (error, _ ("A sheet is a PNG file, which cannot hold floating point. Choose "
                               "another scale or precision."));
}

void
sf_sprite_filter_clear (SfSpriteFilter *filter)
{
  g_clear_object (&filter->config);
  g_clear_object (&filter->procedure);
  g_clear_object (&filter->wishes);
}

static double
factor_of (const SfSpriteFilter *filter, const SfArgument *argument, int enlargement)
{
  if (g_str_equal (argument->name, "downscale"))
    return enlargement / filter->pixel_ratio;
  if (g_strv_contains (source_lengths, argument->name))
    return enlargement;

  return g_strv_contains (result_lengths, argument->name) ? filter->pixel_ratio : 1;
}

static void
pass_argument (const SfSpriteFilter *filter, const SfArgument *argument, int enlargement)
{
  const double factor = factor_of (filter, argument, enlargement);
  g_auto (GValue) value = G_VALUE_INIT;

  if (factor != 1)
    g_value_init (&value, G_TYPE_DOUBLE);
  g_object_get_property (filter->wishes, argument->name, &value);
  if (factor != 1)
    g_value_set_double (&value, CLAMP (g_value_get_double (&value) * factor, argument->least,
                                       argument->most));

  g_object_set_property (G_OBJECT (filter->config), argument->name, &value);
}

static void
set_arguments (const SfSpriteFilter *filter, const SfIcon *icon, const SfIconShape *shape)
{
  const SfOption *sources = sf_arguments_find (sf_distance_arguments, "source")->options;

  for (const SfArgument *argument = sf_distance_arguments; argument->name; argument++)
    if (!(argument->flags & SF_ARGUMENT_GIMP_ONLY))
      pass_argument (filter, argument, icon->enlargement);

  g_object_set (filter->config, "output", "new-image", "source", sources[shape->source].nick,
                "invert", shape->invert, "threshold", shape->threshold, NULL);
}

/* A picture keeps its look, as sRGB, and data its numbers. */
static gboolean
read_sprite (const SfSpriteFilter *filter, GimpLayer *layer, SfSprite *sprite, GError **error)
{
  const Babl *own = gimp_drawable_get_format (GIMP_DRAWABLE (layer));
  const gboolean is_picture = sf_distance_uses_art (&filter->settings)
                              && sf_distance_channel (&filter->settings) == SF_CHANNEL_GRAY;

  sprite->is_deep = sf_image_bits (gimp_item_get_image (GIMP_ITEM (layer))) > 8;
  sprite->has_alpha = babl_format_has_alpha (own);

  return sf_layer_read (layer, babl_format_with_space ("R'G'B'A u16", is_picture ? NULL : own),
                        &sprite->pixels, error);
}

gboolean
sf_sprite_filter_run (const SfSpriteFilter *filter, SfIcon *icon, SfSprite *sprite,
                      gboolean *is_empty, GError **error)
{
  const SfDistanceParams *params = &filter->settings.params;
  SfIconShape shape;

  if (!sf_icon_find_shape (icon, &filter->settings, filter->finds_shapes, &shape, error)
      || !sf_icon_enlarge (
        icon, filter->use,
        params->edges == SF_EDGES_PIXEL ? GEGL_SAMPLER_NEAREST : GEGL_SAMPLER_CUBIC,
        params->border == SF_BORDER_RULE_WRAP ? GEGL_ABYSS_LOOP : GEGL_ABYSS_CLAMP, error)
      || !sf_icon_select_shape (icon, &shape, error))
    return FALSE;

  *is_empty = shape.is_empty;
  set_arguments (filter, icon, &shape);

  GimpItem *result = sf_run_filter (filter->config, icon->image, icon->layer, NULL, error);

  if (!result)
    return FALSE;

  const gboolean is_read = read_sprite (filter, GIMP_LAYER (result), sprite, error);

  gimp_image_delete (gimp_item_get_image (result));

  return is_read;
}

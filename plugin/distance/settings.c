#include "plugin/distance/settings.h"

#include "plugin/common/settings.h"

SfDistanceSettings
sf_distance_settings (GObject *source, const Babl *format)
{
  SfDistanceSettings settings = { .paint.art_format = format };
  const SfDistanceParams *params = &settings.params;
  SfPaint *paint = &settings.paint;

  sf_settings_read (sf_distance_arguments, source, format, &settings);
  paint->raw = params->render == SF_RENDER_DISTANCE && params->scale == SF_SCALE_PIXELS;

  /* To scripts, GIMP 3.0 hands out a colour's default as transparent black. */
  if (paint->outline_color[3] == 0)
    paint->outline_color[3] = 1;
  if (params->render != SF_RENDER_DISTANCE && params->render != SF_RENDER_BEVEL)
    paint->channel = SF_CHANNEL_GRAY;
  if (SF_RENDER_IS_MULTI_CHANNEL (params->render))
    {
      settings.params.edges = SF_EDGES_SUBPIXEL;
      settings.params.metric = SF_METRIC_EUCLIDEAN;
    }

  return settings;
}

SfSource
sf_distance_layer_source (const SfDistanceSettings *settings, bool has_transparency)
{
  if (settings->params.render == SF_RENDER_NEAREST_COLOR)
    return settings->source == SF_SOURCE_LUMINANCE && !has_transparency ? SF_SOURCE_LUMINANCE
                                                                        : SF_SOURCE_ALPHA;
  if (settings->source == SF_SOURCE_AUTO)
    return has_transparency ? SF_SOURCE_ALPHA : SF_SOURCE_LUMINANCE;

  return settings->source;
}

void
sf_distance_adapt (SfDistanceSettings *settings, SfSource source, bool equals_alpha)
{
  SfDistanceParams *params = &settings->params;
  const bool colors = params->render == SF_RENDER_NEAREST_COLOR;

  /* These are greyed out for nearest colours, unless another source was chosen. */
  if (colors && (source == SF_SOURCE_ALPHA || settings->source != source))
    {
      params->threshold = source == SF_SOURCE_ALPHA ? 0 : 0.5;
      params->invert = false;
    }

  settings->paint.shape_is_art = (colors ? source == SF_SOURCE_ALPHA : equals_alpha)
                                 && !params->invert;

  /* Padding is transparent and unselected, which inverting turns to inside. But inverted luminance
   * is ink on paper, and padding is more paper. */
  params->pad_inside = params->border == SF_BORDER_RULE_FOREGROUND
                       || (params->border != SF_BORDER_RULE_BACKGROUND && params->invert
                           && source != SF_SOURCE_LUMINANCE);
}

bool
sf_distance_needs_rgb (const SfDistanceSettings *settings)
{
  return sf_paint_needs_rgb (&settings->params, settings->paint.channel);
}

bool
sf_distance_needs_alpha (const SfDistanceSettings *settings)
{
  return settings->paint.channel == SF_CHANNEL_ALPHA || settings->output == SF_OUTPUT_NEW_LAYER
         || settings->params.render == SF_RENDER_MTSDF
         || (settings->paint.channel == SF_CHANNEL_GRAY && settings->paint.art
             && settings->params.padding > 0);
}

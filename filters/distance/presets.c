#include <math.h>

#include "filters/distance/distance.h"

const SfPreset sf_distance_presets[] = {
  { "sprite", N_ ("Game sprite"), .margin = 16 },
  { "glyph", N_ ("Font glyph"), { { "spread", "4" }, { "downscale", "4" } }, .margin = 4 },
  { "mapbox",
    N_ ("Mapbox icon"),
    { { "spread", "4" }, { "edge-value", "0.75" }, { "channel", "alpha" } },
    .margin = 6 },
  { "texture-padding", N_ ("Texture padding"), .values = { { "render", "nearest-color" } } },
  { "outline", N_ ("Outline"), { { "render", "outline" } }, .margin = 9 },
  { "normal-map", N_ ("Bevel normal map"),
    .values = { { "render", "normal-map" }, { "border", "background" } } },
  { "msdf",
    N_ ("Sharp glyph or icon (MSDF)"),
    { { "render", "msdf" }, { "spread", "4" }, { "downscale", "4" } },
    .margin = 4,
    .tiles = true },
  { "glow",
    N_ ("Glow"),
    { { "render", "glow" },
      { "effect-width", "16" },
      { "outline-color", "#ffd24d" },
      { "smoothing", "2" } },
    .margin = 16,
    .tiles = true },
  { "shadow",
    N_ ("Shadow"),
    { { "render", "glow" },
      { "outline-color", "#00000099" },
      { "offset-x", "4" },
      { "offset-y", "4" },
      { "smoothing", "2" } },
    .margin = 12,
    .tiles = true },
  { "sprites", N_ ("Sprites in their own colours"), .values = { { "render", "nearest-color" } } },
  { NULL },
};

const SfPreset *
sf_preset_find (const SfPreset *presets, const char *name)
{
  for (const SfPreset *preset = presets; preset->name; preset++)
    if (g_str_equal (name, preset->name))
      return preset;

  return NULL;
}

/* An outline's anti-aliasing needs a pixel. */
double
sf_distance_reach (const SfDistanceParams *params)
{
  if (SF_RENDER_IS_MULTI_CHANNEL (params->render))
    return 2 * params->spread * params->edge_value;
  if (params->render != SF_RENDER_DISTANCE)
    return sf_distance_effect_reach (params) + (params->render == SF_RENDER_OUTLINE);
  if (params->scale != SF_SCALE_SPREAD || params->side == SF_SIDE_INSIDE)
    return 0;

  return params->spread * (params->side == SF_SIDE_SIGNED ? 2 * params->edge_value : 1);
}

/* Padding counts the source's pixels, but a margin has to hold in those of the result. */
void
sf_preset_rescale (const SfPreset *preset, SfDistanceSettings *settings)
{
  SfDistanceParams *params = &settings->params;
  const double margin = fmax (preset->margin, ceil (sf_distance_reach (params)));

  if (preset->margin > 0)
    params->padding = preset->tiles && params->border == SF_BORDER_RULE_WRAP
                        ? 0
                        : (int) fmin (ceil (margin * params->downscale), SF_MAX_SIDE / 2.0);
}

void
sf_preset_apply (const SfPreset *preset, SfDistanceSettings *settings)
{
  for (int i = 0; i < SF_COUNT_OF (preset->values) && preset->values[i][0]; i++)
    sf_argument_parse (sf_arguments_find (sf_distance_arguments, preset->values[i][0]), settings,
                       preset->values[i][1]);

  sf_preset_rescale (preset, settings);
}

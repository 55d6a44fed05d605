#include "filters/distance/presets.h"

#include "filters/distance/arguments.h"

#define NUMBER(name, value) { .argument = (name), .number = (value) }
#define OPTION(name, nick) { .argument = (name), .option = (nick) }

/* Padding counts the source's pixels, but a margin has to hold in those of the result. */
#define MARGIN(pixels) { .argument = "padding", .number = (pixels), .times = "downscale" }
#define MARGIN_UNLESS_TILED(pixels) \
  { .argument = "padding",          \
    .number = (pixels),             \
    .times = "downscale",           \
    .unless = { "border", "wrap" } }

const SfPreset sf_distance_presets[] = {
  { "sprite", N_ ("Game sprite"), { MARGIN (16) } },
  { "glyph", N_ ("Font glyph"), { NUMBER ("spread", 4), NUMBER ("downscale", 4), MARGIN (4) } },
  { "mapbox",
    N_ ("Mapbox icon"),
    { NUMBER ("spread", 4), NUMBER ("edge-value", 0.75), MARGIN (6),
      OPTION ("channel", "alpha") } },
  { "texture-padding", N_ ("Texture padding"), { OPTION ("render", "nearest-color") } },
  { "outline", N_ ("Outline"), { OPTION ("render", "outline"), MARGIN (9) } },
  { "normal-map",
    N_ ("Bevel normal map"),
    { OPTION ("render", "normal-map"), OPTION ("border", "background") } },
  { "msdf",
    N_ ("Sharp glyph or icon (MSDF)"),
    { OPTION ("render", "msdf"), NUMBER ("spread", 4), NUMBER ("downscale", 4),
      MARGIN_UNLESS_TILED (4) } },
  { "glow",
    N_ ("Glow"),
    { OPTION ("render", "glow"), NUMBER ("effect-width", 16), OPTION ("outline-color", "#ffd24d"),
      NUMBER ("smoothing", 2), MARGIN_UNLESS_TILED (16) } },
  { "shadow",
    N_ ("Shadow"),
    { OPTION ("render", "glow"), OPTION ("outline-color", "#00000099"), NUMBER ("offset-x", 4),
      NUMBER ("offset-y", 4), NUMBER ("smoothing", 2), MARGIN_UNLESS_TILED (12) } },
  { NULL },
};

static void
reset (GObject *config, const char *name)
{
  GParamSpec *property = g_object_class_find_property (G_OBJECT_GET_CLASS (config), name);

  g_object_set_property (config, name, g_param_spec_get_default_value (property));
}

void
sf_distance_preset_apply (const SfPreset *preset, gpointer config)
{
  static const char *const kept[] = { "source",     "threshold",   "invert",    "output", "backend",
                                      "cell-width", "cell-height", "precision", NULL };

  for (const SfArgument *argument = sf_distance_arguments; argument->name; argument++)
    if (!g_strv_contains (kept, argument->name))
      reset (config, argument->name);

  sf_preset_apply (preset, config);
}

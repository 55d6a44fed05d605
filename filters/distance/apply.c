#include <math.h>

#include "filters/distance/paint.h"

/* What the channels of a grey may differ by, after a conversion between spaces. */
#define GRAY_TOLERANCE 1e-3f

const SfRequestType sf_distance_request_type = {
  sizeof (SfDistanceRequest), sf_distance_arguments, offsetof (SfDistanceRequest, settings),
  .planes = { offsetof (SfDistanceRequest, art), offsetof (SfDistanceRequest, coverage) }
};

bool
sf_distance_is_raw (const SfDistanceSettings *settings)
{
  return settings->params.render == SF_RENDER_DISTANCE && settings->params.scale == SF_SCALE_PIXELS;
}

double
sf_distance_effect_reach (const SfDistanceParams *params)
{
  const double width = sf_effect_width_outside (params);

  if (!SF_RENDER_IS_EFFECT (params->render) || (params->render == SF_RENDER_GLOW && width == 0))
    return 0;

  return width + fmax (fabs (params->offset_x), fabs (params->offset_y));
}

SfChannel
sf_distance_channel (const SfDistanceSettings *settings)
{
  return settings->params.render == SF_RENDER_DISTANCE || settings->params.render == SF_RENDER_BEVEL
           ? settings->channel
           : SF_CHANNEL_GRAY;
}

bool
sf_distance_uses_art (const SfDistanceSettings *settings)
{
  return settings->params.render == SF_RENDER_NEAREST_COLOR
         || SF_RENDER_IS_EFFECT (settings->params.render)
         || sf_distance_channel (settings) != SF_CHANNEL_GRAY;
}

bool
sf_distance_needs_rgb (const SfDistanceSettings *settings)
{
  const SfDistanceParams *params = &settings->params;
  const SfChannel channel = sf_distance_channel (settings);

  return params->render == SF_RENDER_DIRECTION || params->render == SF_RENDER_NORMAL_MAP
         || SF_RENDER_IS_MULTI_CHANNEL (params->render)
         || (channel >= SF_CHANNEL_RED && channel <= SF_CHANNEL_BLUE);
}

bool
sf_distance_needs_alpha (const SfDistanceSettings *settings)
{
  const SfChannel channel = sf_distance_channel (settings);

  return channel == SF_CHANNEL_ALPHA || settings->output == SF_OUTPUT_NEW_LAYER
         || settings->params.render == SF_RENDER_MTSDF
         || (channel == SF_CHANNEL_GRAY && sf_distance_uses_art (settings)
             && settings->params.padding > 0);
}

/* Linear RGBA in the art's colour space. To scripts, GIMP 3.0 hands out a colour's default as
 * transparent black, so a colour without any alpha counts as opaque. */
static void
get_color (const SfDistanceSettings *settings, const Babl *art_format, float color[4])
{
  sf_swatch_convert (&settings->color, sf_format_in_space_of (art_format, "RGBA float"), color);
  color[3] = color[3] == 0 ? 1 : color[3];
}

static bool
adds_color (const SfDistanceSettings *settings, const Babl *art_format)
{
  _Alignas (16) float color[4];

  get_color (settings, art_format, color);

  return SF_RENDER_IS_EFFECT (settings->params.render)
         && fmaxf (fabsf (color[0] - color[1]), fabsf (color[2] - color[1])) > GRAY_TOLERANCE;
}

const Babl *
sf_format_with_precision (const Babl *format, SfPrecision precision)
{
  static const char *const types[] = {
    [SF_PRECISION_U8] = "u8", [SF_PRECISION_U16] = "u16", [SF_PRECISION_FLOAT] = "float"
  };

  if (precision == SF_PRECISION_SAME)
    return format;

  g_autofree char *encoding = g_strconcat (sf_format_is_gray (format) ? "Y'" : "R'G'B'",
                                           babl_format_has_alpha (format) ? "A " : " ",
                                           types[precision], NULL);

  return sf_format_in_space_of (format, encoding);
}

const Babl *
sf_distance_format (const SfDistanceSettings *settings, const Babl *art_format)
{
  const bool is_gray = sf_format_is_gray (art_format) && !sf_distance_needs_rgb (settings)
                       && !adds_color (settings, art_format);
  const bool has_alpha = sf_distance_needs_alpha (settings)
                         || (babl_format_has_alpha (art_format) && sf_distance_uses_art (settings));
  const Babl *like_art = sf_format_like (art_format, is_gray, has_alpha);
  const Babl *floats = sf_format_in_space_of (like_art, is_gray ? "Y float" : "RGB float");

  return sf_distance_is_raw (settings) ? sf_format_like (floats, is_gray, has_alpha)
                                       : sf_format_with_precision (like_art, settings->precision);
}

gboolean
sf_distance_check_values (const SfDistanceSettings *settings, bool is_new, GError **error)
{
  if (!sf_distance_is_raw (settings))
    return TRUE;
  if (settings->channel == SF_CHANNEL_ALPHA)
    return sf_fail (error,
                    _ ("Alpha cannot hold distances in pixels. Choose another channel or scale."));

  return !is_new || settings->precision == SF_PRECISION_SAME
         || settings->precision == SF_PRECISION_FLOAT
         || sf_fail (
           error,
           _ ("Distances in pixels need floating point. Choose that precision, or another scale."));
}

/* The least that is still to be allocated is the coverage, and the art or the transform. */
gboolean
sf_distance_check_size (const SfDistanceSettings *settings, int width, int height, double art_bytes,
                        GError **error)
{
  const SfDistanceParams *params = &settings->params;
  const bool is_subpixel = params->edges == SF_EDGES_SUBPIXEL
                           || SF_RENDER_IS_MULTI_CHANNEL (params->render);
  const double padded = (width + 2.0 * params->padding) * (height + 2.0 * params->padding);
  const double transform = sf_has_cells (params) ? 0 : padded * (is_subpixel ? 12 : 4);

  return sf_succeeded (sf_sheet_check_size (params, width, height), NULL, error)
         && sf_check_memory (2.0 * width * height + fmax (art_bytes, transform), error);
}

static bool
shape_is_art (const SfDistanceRequest *request)
{
  const SfDistanceParams *params = &request->settings.params;

  return params->render == SF_RENDER_NEAREST_COLOR ? request->source == SF_SOURCE_ALPHA
                                                   : request->equals_alpha && !params->invert;
}

bool
sf_distance_goes_below (const SfDistanceRequest *request)
{
  const SfDistanceParams *params = &request->settings.params;

  return SF_RENDER_IS_EFFECT (params->render) && params->outline_position == SF_OUTLINE_OUTSIDE
         && shape_is_art (request);
}

static SfEffectStyle
style_of (const SfDistanceRequest *request, const Babl *format)
{
  SfEffectStyle style = { .shape_is_art = shape_is_art (request),
                          .goes_below = sf_distance_goes_below (request),
                          .is_alone = request->settings.output == SF_OUTPUT_NEW_LAYER };
  _Alignas (16) float color[4];

  get_color (&request->settings, request->format, color);
  memcpy (style.color, color, sizeof style.color);
  if (sf_format_is_gray (format))
    babl_process (babl_fish (sf_format_in_space_of (format, "RGBA float"),
                             sf_format_in_space_of (format, "Y float")),
                  color, style.color, 1);

  return style;
}

void
sf_distance_cache_clear (SfDistanceCache *cache)
{
  sf_plane_clear (&cache->field);
  g_clear_pointer (&cache->made_for, sf_request_free);
}

static SfStatus
update_cache (SfDistanceCache *cache, const SfDistanceRequest *request, const SfPlane *coverage,
              const SfDistanceParams *params, SfJob *job)
{
  if (!sf_request_serves (cache->made_for, request, SF_STEP_ANALYSE)
      || !sf_renderings_share_field (&cache->made_for->settings.params, params))
    {
      sf_distance_cache_clear (cache);
      SF_TRY (sf_measure (&cache->field, coverage, params, job));
      cache->made_for = sf_request_copy (request);
      cache->tally = job->tally;
    }

  job->tally = cache->tally;

  return SF_OK;
}

/* Has `params` describe the `islands` in place of the request's shape. */
static SfStatus
find_islands (const SfDistanceRequest *request, SfDistanceParams *params, SfPlane *islands,
              SfJob *job)
{
  params->threshold = 0;
  params->invert = false;

  return sf_map_cells ((SfCell) { request->coverage, request->art, NULL }, params, sf_find_islands,
                       request, islands, job);
}

SfStatus
sf_distance_draw (const SfDistanceRequest *request, SfDistanceCache *cache, SfPixmap *result,
                  SfJob *job)
{
  const SfDistanceSettings *settings = &request->settings;
  SfDistanceParams params = sf_distance_params (settings, request->source);
  const SfPaint paint = { .format = result->format,
                          .raw = result->is_channel || sf_distance_is_raw (settings),
                          .channel = sf_distance_channel (settings),
                          .art = sf_distance_uses_art (settings) ? request->art : NULL,
                          .art_format = request->format,
                          .style = style_of (request, result->format),
                          .has_ground = request->is_opaque && request->source != SF_SOURCE_ALPHA };
  SF_AUTO_PLANE islands = { 0 };

  SF_TRY (sf_sheet_check_size (&params, request->coverage->width, request->coverage->height));
  if (paint.has_ground && params.render == SF_RENDER_NEAREST_COLOR)
    SF_TRY (find_islands (request, &params, &islands, job));

  const SfPlane *coverage = islands.pixels ? &islands : request->coverage;

  if (cache)
    SF_TRY (update_cache (cache, request, coverage, &params, job));

  return sf_paint (coverage, cache ? &cache->field : NULL, params, &paint, &result->pixels, job);
}

static SfStatus
find_shape (SfDistanceRequest *request, const SfPlane *selection, const SfJob *job)
{
  SF_AUTO_PLANE masked = { 0 };
  bool is_alpha;

  if (request->settings.mask)
    SF_TRY (sf_pixmap_coverage (request->settings.mask, &masked, &is_alpha, job));

  return sf_distance_find_shape (request, masked.pixels ? &masked : selection, job);
}

gboolean
sf_distance_apply (const SfPixmap *art, const SfPlane *selection,
                   const SfDistanceSettings *settings, SfPixmap *result, unsigned *warnings,
                   SfJob *job, GError **error)
{
  /* The art is only borrowed, which is safe because no copy of this request is made. */
  SfPlane pixels = art->pixels;
  SfDistanceRequest request = { &sf_distance_request_type, *settings, &pixels,
                                .format = art->format, .is_channel = art->is_channel };

  job->backend = settings->backend;
  *result = (SfPixmap) { .format = sf_distance_format (settings, art->format) };

  const gboolean is_done =
    sf_distance_check_values (settings, true, error)
    && sf_distance_check_size (settings, pixels.width, pixels.height, 0, error)
    && sf_succeeded (find_shape (&request, selection, job), job, error)
    && sf_distance_check_shape (&request, error)
    && sf_succeeded (sf_distance_draw (&request, NULL, result, job), job, error);

  if (is_done && warnings)
    *warnings = sf_distance_warnings (&request);
  sf_shared_plane_clear (&request.coverage);

  return is_done;
}

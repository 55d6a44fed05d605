#include "plugin/distance/input.h"

#include "distance/cells.h"
#include "plugin/common/checks.h"
#include "filters/common/alpha.h"
#include "plugin/distance/settings.h"

static bool
uses_art (const SfDistanceSettings *settings)
{
  return sf_paint_uses_art (&settings->params, settings->paint.channel);
}

static bool
spreads_colors (const SfDistanceSettings *settings)
{
  return settings->params.render == SF_RENDER_NEAREST_COLOR;
}

static SfStatus
read_art (SfDistanceCall *distance)
{
  SfCall *call = &distance->call;
  SF_AUTO_PLANE art = { 0 };

  SF_TRY (sf_inputs_read (&call->inputs, call->drawable, &distance->bounds, &art));
  if (sf_call_has_dialog (call))
    SF_TRY (sf_convert_pixels (&art, distance->format, sf_format_rgba (distance->format),
                               &distance->scene.original, &call->job));
  distance->request.art = sf_shared_plane_take (&art);

  return SF_OK;
}

/* An opaque layer has no pixels to fill, so its islands of colour are what is selected. */
static bool
takes_selection (const SfDistanceCall *distance, bool has_transparency)
{
  const SfDistanceSettings *settings = &distance->request.settings;

  if (settings->source == SF_SOURCE_SELECTION)
    return !spreads_colors (settings) || !has_transparency || distance->had_selection;

  return spreads_colors (settings) && !has_transparency && settings->source != SF_SOURCE_LUMINANCE
         && distance->had_selection;
}

/* To a step of 8 bits, which is all that a selection may hold. */
static bool
is_same_coverage (const SfPlane *coverage, const SfPlane *other)
{
  for (size_t i = 0; i < sf_plane_area (coverage); i++)
    if (abs (((uint16_t *) coverage->pixels)[i] - ((uint16_t *) other->pixels)[i])
        > UINT16_MAX / 255)
      return false;

  return true;
}

/* A transparent pixel has no colour to give, even where it is selected. */
static void
drop_transparent (SfPlane *coverage, const SfPlane *alpha)
{
  for (size_t i = 0; i < sf_plane_area (coverage); i++)
    if (((uint16_t *) alpha->pixels)[i] == 0)
      ((uint16_t *) coverage->pixels)[i] = 0;
}

/* `alpha` is empty if the art has not been read. */
static SfStatus
read_selection (SfDistanceCall *distance, const SfPlane *alpha, SfPlane *coverage)
{
  SfCall *call = &distance->call;

  SF_TRY (sf_inputs_read_selection (&call->inputs, &distance->bounds, coverage, &call->job));
  if (!alpha->pixels)
    return SF_OK;

  distance->equals_alpha = is_same_coverage (coverage, alpha);
  if (spreads_colors (&distance->request.settings))
    drop_transparent (coverage, alpha);

  return SF_OK;
}

static SfStatus
read_coverage (SfDistanceCall *distance, SfPlane *coverage)
{
  SfCall *call = &distance->call;
  const SfPlane *art = distance->request.art;
  SF_AUTO_PLANE alpha = { 0 };
  bool has_transparency = false;

  if (art)
    SF_TRY (sf_extract_alpha (art, distance->format, &alpha, &has_transparency, &call->job));

  distance->source = takes_selection (distance, has_transparency)
                       ? SF_SOURCE_SELECTION
                       : sf_distance_layer_source (&distance->request.settings, has_transparency);
  distance->equals_alpha = distance->source == SF_SOURCE_ALPHA;

  if (distance->source == SF_SOURCE_SELECTION)
    return read_selection (distance, &alpha, coverage);
  if (distance->source == SF_SOURCE_ALPHA)
    {
      SF_SWAP (*coverage, alpha);
      return SF_OK;
    }

  sf_plane_clear (&alpha);

  return sf_brightness_of (call->drawable, art, coverage, &call->job);
}

static SfStatus
read_image (SfDistanceCall *distance)
{
  SfCall *call = &distance->call;
  SfDistanceRequest *request = &distance->request;
  const gboolean keeps_art = uses_art (&request->settings) || sf_call_has_dialog (call);
  SF_AUTO_PLANE coverage = { 0 };

  sf_inputs_note (&call->inputs, call->drawable);
  if (keeps_art || request->settings.source != SF_SOURCE_SELECTION)
    SF_TRY (read_art (distance));
  SF_TRY (read_coverage (distance, &coverage));
  request->coverage = sf_shared_plane_take (&coverage);
  if (!keeps_art)
    sf_shared_plane_clear (&request->art);

  return SF_OK;
}

/* The least that is still to be allocated: the coverage, and the pixels or the transform. */
static gboolean
check_size (const SfDistanceCall *distance, GError **error)
{
  const SfDistanceParams *params = &distance->request.settings.params;
  const GeglRectangle *bounds = &distance->bounds;
  const double padded = (bounds->width + 2.0 * params->padding)
                        * (bounds->height + 2.0 * params->padding);
  const double area = (double) bounds->width * bounds->height;
  const double art = area * babl_format_get_bytes_per_pixel (distance->format);
  const double transform =
    sf_has_cells (params) ? 0 : padded * (params->edges == SF_EDGES_SUBPIXEL ? 12 : 4);

  return sf_succeeded (sf_sheet_check_size (params, bounds->width, bounds->height),
                       &distance->call.job, error)
         && sf_check_memory (distance->request.art ? 0 : 2 * area + fmax (art, transform), error);
}

static void
take_arguments (SfDistanceCall *distance)
{
  SfCall *call = &distance->call;
  const bool is_selected = !gimp_selection_is_empty (call->image);

  distance->bounds = sf_drawable_bounds (call->drawable);
  distance->format = gimp_drawable_get_format (call->drawable);

  SfDistanceSettings settings = sf_distance_settings (G_OBJECT (call->config), distance->format);

  if (!sf_arguments_agree (sf_distance_arguments, &distance->request.settings, &settings,
                           SF_STEP_READ)
      || spreads_colors (&settings) != spreads_colors (&distance->request.settings)
      || (spreads_colors (&settings) && is_selected != distance->had_selection))
    sf_call_forget (call);

  distance->had_selection = is_selected;
  settings.paint.outline_alone = settings.output == SF_OUTPUT_NEW_LAYER;
  distance->request.settings = settings;
  distance->scene.params = settings.params;
  distance->scene.channel = MAX ((int) settings.paint.channel - SF_CHANNEL_RED, 0);
}

gboolean
sf_distance_read (SfDistanceCall *distance, GError **error)
{
  SfDistanceSettings *settings = &distance->request.settings;

  take_arguments (distance);
  if (!check_size (distance, error))
    return FALSE;
  if (!distance->request.coverage
      && !sf_succeeded (read_image (distance), &distance->call.job, error))
    {
      sf_call_forget (&distance->call);
      return FALSE;
    }

  if (distance->source == SF_SOURCE_SELECTION && !distance->had_selection)
    return sf_fail (error, _ ("Nothing is selected. Select the shape, or take it from the layer."));

  sf_distance_adapt (settings, distance->source, distance->equals_alpha);
  settings->paint.art = uses_art (settings) ? distance->request.art : NULL;

  return TRUE;
}

void
sf_distance_drop_input (SfDistanceCall *distance)
{
  sf_distance_request_release (&distance->request);
  sf_plane_clear (&distance->scene.original);
}

/* Decides whether the shape is the art's alpha, its brightness or the selection. */
#include <math.h>

#include "core/warning.h"
#include "filters/distance/paint.h"

static bool
spreads_colors (const SfDistanceSettings *settings)
{
  return settings->params.render == SF_RENDER_NEAREST_COLOR;
}

bool
sf_distance_uses_selection (const SfDistanceSettings *settings)
{
  return !settings->mask && (settings->source == SF_SOURCE_SELECTION || spreads_colors (settings));
}

/* For nearest colours, opaque art has no pixels to fill, so its islands are what is selected. */
SfSource
sf_distance_choose_source (const SfDistanceSettings *settings, bool has_transparency,
                           bool has_selection)
{
  const SfSource chosen = settings->source;

  if (settings->mask)
    return SF_SOURCE_SELECTION;
  if (!spreads_colors (settings))
    return chosen != SF_SOURCE_AUTO ? chosen
           : has_transparency       ? SF_SOURCE_ALPHA
                                    : SF_SOURCE_LUMINANCE;
  if (has_transparency)
    return chosen == SF_SOURCE_SELECTION && has_selection ? chosen : SF_SOURCE_ALPHA;
  if (chosen == SF_SOURCE_SELECTION || chosen == SF_SOURCE_LUMINANCE)
    return chosen;

  return has_selection ? SF_SOURCE_SELECTION : SF_SOURCE_ALPHA;
}

SfDistanceParams
sf_distance_params (const SfDistanceSettings *settings, SfSource source)
{
  SfDistanceParams params = settings->params;

  if (SF_RENDER_IS_MULTI_CHANNEL (params.render))
    {
      params.edges = SF_EDGES_SUBPIXEL;
      params.metric = SF_METRIC_EUCLIDEAN;
    }

  if (params.render == SF_RENDER_NEAREST_COLOR && !settings->mask
      && (source == SF_SOURCE_ALPHA || settings->source != source))
    {
      params.threshold = source == SF_SOURCE_ALPHA ? 0 : 0.5;
      params.invert = false;
    }

  /* Padding is transparent and unselected, which inverting turns to inside. But inverted luminance
   * is ink on paper, and padding is more paper. */
  params.pad_inside = params.border == SF_BORDER_RULE_FOREGROUND
                      || (params.border != SF_BORDER_RULE_BACKGROUND && params.invert
                          && source != SF_SOURCE_LUMINANCE);

  return params;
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

/* `alpha` is empty if the request has no art. */
static SfStatus
copy_selection (SfDistanceRequest *request, const SfPlane *selection, const SfPlane *alpha,
                SfPlane *coverage)
{
  SF_TRY (selection ? sf_plane_copy (coverage, selection) : SF_OK);
  if (!selection || !alpha->pixels)
    return SF_OK;

  request->equals_alpha = is_same_coverage (coverage, alpha);
  if (spreads_colors (&request->settings))
    drop_transparent (coverage, alpha);

  return SF_OK;
}

SfStatus
sf_distance_find_shape (SfDistanceRequest *request, const SfPlane *selection, const SfJob *job)
{
  const SfPixmap art = { request->art ? *request->art : (SfPlane) { 0 }, request->format,
                         request->is_channel, NULL };
  SF_AUTO_PLANE alpha = { 0 };
  SF_AUTO_PLANE coverage = { 0 };
  bool has_transparency = false;

  if (request->art)
    SF_TRY (sf_extract_alpha (request->art, request->format, &alpha, &has_transparency, job));

  request->source =
    sf_distance_choose_source (&request->settings, has_transparency, selection != NULL);
  request->equals_alpha = request->source == SF_SOURCE_ALPHA;
  request->is_opaque = request->art && !has_transparency;

  if (request->source == SF_SOURCE_SELECTION)
    SF_TRY (copy_selection (request, selection, &alpha, &coverage));
  else if (request->source == SF_SOURCE_ALPHA)
    SF_SWAP (coverage, alpha);

  sf_plane_clear (&alpha);
  if (request->source == SF_SOURCE_LUMINANCE)
    SF_TRY (sf_pixmap_brightness (&art, &coverage, job));
  request->coverage = sf_shared_plane_take (&coverage);

  return SF_OK;
}

int
sf_distance_threshold (const SfDistanceParams *params)
{
  return MAX ((int) lround (params->threshold * UINT16_MAX), 1);
}

/* Colours spread only if some pixels have one to give, and others take it. */
unsigned
sf_distance_warnings (const SfDistanceRequest *request)
{
  const SfDistanceParams params = sf_distance_params (&request->settings, request->source);
  const uint16_t *coverage = request->coverage->pixels;
  const int threshold = sf_distance_threshold (&params);
  const bool is_first_inside = (coverage[0] >= threshold) != params.invert;

  if (!spreads_colors (&request->settings) || (is_first_inside && params.padding > 0))
    return 0;

  for (size_t i = 1; i < sf_plane_area (request->coverage); i++)
    if (params.defringe && !request->is_opaque
          ? coverage[i] != coverage[0]
          : (coverage[i] >= threshold) != (coverage[0] >= threshold))
      return 0;

  return SF_WARNING_NO_ISLANDS;
}

gboolean
sf_distance_check_shape (const SfDistanceRequest *request, GError **error)
{
  return request->coverage->pixels
         || sf_fail (error,
                     _ ("Nothing is selected. Select the shape, or take it from the layer."));
}

/* Decides whether the shape is the art's alpha, its brightness or the selection. */
#include "filters/distance/distance.h"

static bool
spreads_colors (const SfDistanceSettings *settings)
{
  return settings->params.render == SF_RENDER_NEAREST_COLOR;
}

bool
sf_distance_uses_selection (const SfDistanceSettings *settings)
{
  return settings->source == SF_SOURCE_SELECTION || spreads_colors (settings);
}

/* For nearest colours, opaque art has no pixels to fill, so its islands are what is selected. */
SfSource
sf_distance_choose_source (const SfDistanceSettings *settings, bool has_transparency,
                           bool has_selection)
{
  const SfSource chosen = settings->source;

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

gboolean
sf_distance_check_shape (const SfDistanceRequest *request, GError **error)
{
  return request->coverage->pixels
         || sf_fail (error,
                     _ ("Nothing is selected. Select the shape, or take it from the layer."));
}

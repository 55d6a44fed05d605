#include "distance/cells.h"
#include "filters/common/messages.h"
#include "ui/distance/scene.h"

/* Cells would not keep their places in a draft. */
static int
draft_reduction (gconstpointer data)
{
  const SfDistanceRequest *request = data;

  return sf_has_cells (&request->settings.params)
           ? 1
           : sf_draft_reduction (request->coverage->width, request->coverage->height);
}

/* The true distance is the last of a texel's floats. */
static SfStatus
copy_distances (const SfPlane *field, SfPlane *distances)
{
  const size_t stride = field->pixel_size / sizeof (float);

  SF_TRY (sf_plane_init (distances, field->width, field->height, sizeof (float)));
  for (size_t i = 0; i < sf_plane_area (field); i++)
    ((float *) distances->pixels)[i] = ((const float *) field->pixels)[(i + 1) * stride - 1];

  return SF_OK;
}

static SfStatus
draw (SfDistanceRequest request, SfDistanceCache *cache, SfDistancePreview *preview, SfJob *job)
{
  SfDistanceParams *params = &request.settings.params;
  g_auto (SfPixmap) picture = { .format = sf_format_rgba (request.format) };

  /* Raw distances would be all black and white. */
  params->scale = sf_distance_is_raw (&request.settings) ? SF_SCALE_NORMALIZE : params->scale;
  SF_TRY (sf_distance_draw (&request, cache, &picture, job));
  SF_SWAP (preview->picture, picture.pixels);

  return params->render == SF_RENDER_NEAREST_COLOR
           ? SF_OK
           : copy_distances (&cache->field, &preview->distances);
}

static SfStatus
draw_draft (SfDistanceRequest request, SfDistancePreview *preview, SfJob *job)
{
  const int reduction = preview->base.reduction;
  SfDistanceParams *params = &request.settings.params;
  g_auto (SfDistanceCache) cache = { 0 };
  SF_AUTO_PLANE coverage = { 0 };
  SF_AUTO_PLANE art = { 0 };

  params->padding = (params->padding + reduction / 2) / reduction;
  params->spread /= reduction;
  params->effect_width /= reduction;
  params->smoothing /= reduction;
  params->offset_x /= reduction;
  params->offset_y /= reduction;

  if (sf_distance_uses_art (&request.settings))
    SF_TRY (sf_plane_subsample (request.art, reduction, &art));
  SF_TRY (sf_plane_subsample (request.coverage, reduction, &coverage));
  request.art = sf_shared_plane_take (&art);
  request.coverage = sf_shared_plane_take (&coverage);

  const SfStatus status = draw (request, &cache, preview, job);

  sf_request_release (&request);

  return status;
}

static SfStatus
compute (gpointer cache, gconstpointer request_data, SfPreview *base, SfJob *job)
{
  const SfDistanceRequest *request = request_data;
  const SfDistanceParams *params = &request->settings.params;
  SfDistancePreview *preview = (SfDistancePreview *) base;

  base->width = sf_sheet_side (params, SF_AXIS_WIDTH, request->coverage->width);
  base->height = sf_sheet_side (params, SF_AXIS_HEIGHT, request->coverage->height);
  base->warning = sf_describe_warnings (sf_distance_warnings (request));

  return base->reduction > 1 ? draw_draft (*request, preview, job)
                             : draw (*request, cache, preview, job);
}

static void
clear_preview (SfPreview *base)
{
  SfDistancePreview *preview = (SfDistancePreview *) base;

  sf_plane_clear (&preview->picture);
  sf_plane_clear (&preview->distances);
}

const SfPreviewer sf_distance_previewer = { sizeof (SfDistancePreview), compute, clear_preview,
                                            draft_reduction };

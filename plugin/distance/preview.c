#include "plugin/distance/preview.h"

#include "distance/cells.h"
#include "filters/distance/cache.h"
#include "filters/distance/paint.h"
#include "ui/distance/scene.h"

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
paint_preview (const SfPlane *field, SfDistanceSettings settings, SfDistancePreview *preview,
               SfJob *job)
{
  SfDistanceParams *params = &settings.params;
  SfPaint *paint = &settings.paint;

  /* Raw distances would be all black and white. */
  params->scale = paint->raw ? SF_SCALE_NORMALIZE : params->scale;
  paint->raw = false;
  paint->format = sf_format_rgba (paint->art_format);
  SF_TRY (sf_paint_field (field, params, paint, &preview->picture, job));

  return params->render == SF_RENDER_NEAREST_COLOR ? SF_OK
                                                   : copy_distances (field, &preview->distances);
}

static SfStatus
compute_draft (const SfDistanceRequest *request, SfDistancePreview *preview, SfJob *job)
{
  const int reduction = preview->base.reduction;
  SfDistanceSettings settings = request->settings;
  SF_AUTO_PLANE coverage = { 0 };
  SF_AUTO_PLANE art = { 0 };
  SF_AUTO_PLANE field = { 0 };

  settings.params.padding = (settings.params.padding + reduction / 2) / reduction;
  settings.params.spread /= reduction;
  settings.params.effect_width /= reduction;
  settings.params.smoothing /= reduction;
  settings.params.offset_x /= reduction;
  settings.params.offset_y /= reduction;

  if (settings.paint.art)
    {
      SF_TRY (sf_plane_subsample (settings.paint.art, reduction, &art));
      settings.paint.art = &art;
    }

  SF_TRY (sf_plane_subsample (request->coverage, reduction, &coverage));
  SF_TRY (sf_measure (&field, &coverage, &settings.params, job));

  return paint_preview (&field, settings, preview, job);
}

static SfStatus
compute (gpointer cache_data, gconstpointer request_data, SfPreview *base, SfJob *job)
{
  SfDistanceCache *cache = cache_data;
  const SfDistanceRequest *request = request_data;
  SfDistancePreview *preview = (SfDistancePreview *) base;

  base->width = sf_sheet_side (&request->settings.params, SF_AXIS_WIDTH, request->coverage->width);
  base->height =
    sf_sheet_side (&request->settings.params, SF_AXIS_HEIGHT, request->coverage->height);
  if (base->reduction > 1)
    return compute_draft (request, preview, job);

  SF_TRY (sf_distance_cache_update (cache, request, job));

  return paint_preview (&cache->field, request->settings, preview, job);
}

static void
clear_preview (SfPreview *base)
{
  SfDistancePreview *preview = (SfDistancePreview *) base;

  sf_plane_clear (&preview->picture);
  sf_plane_clear (&preview->distances);
}

const SfPreviewer sf_distance_previewer = { sizeof (SfDistancePreview), compute, clear_preview,
                                            sf_distance_request_free };

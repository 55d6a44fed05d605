/* Measures and paints a sheet, cell by cell. */
#include "core/transfer.h"
#include "distance/cells.h"
#include "filters/distance/paint.h"
#include "msdf/msdf.h"

static SfStatus
measure_cell (SfCell cell, const void *data, SfPlane *field, SfJob *job)
{
  const SfDistanceParams *params = data;

  return (SF_RENDER_IS_MULTI_CHANNEL (params->render)
            ? sf_msdf_compute
            : sf_field_compute) (field, cell.coverage, params, job);
}

SfStatus
sf_measure (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params, SfJob *job)
{
  return sf_map_cells ((SfCell) { .coverage = coverage }, params, measure_cell, params, field, job);
}

typedef struct
{
  const SfDistanceParams *params;
  const SfPaint *paint;
  SfGround ground; /* but for the art */
} Painting;

static SfStatus
pad_art (const SfPlane *art, const Painting *painting, SfPlane *padded, const SfJob *job)
{
  const int padding = painting->params->padding;

  SF_TRY (
    sf_convert_pixels (art, painting->paint->art_format, painting->paint->format, padded, job));

  return sf_plane_crop_in_place (padded, -padding, -padding, art->width + 2 * padding,
                                 art->height + 2 * padding);
}

static SfStatus
shrink_art (SfPlane *art, const Painting *painting, const SfJob *job)
{
  return painting->params->downscale == 1
           ? SF_OK
           : sf_shrink_art (art, painting->paint->format, painting->params, job);
}

static SfStatus
spread_colors (SfCell cell, const void *data, SfPlane *result, SfJob *job)
{
  const Painting *painting = data;
  const SfPaint *paint = painting->paint;
  const int channels = babl_format_get_n_components (paint->format);
  SF_AUTO_PLANE sites = { 0 };

  if (!cell.field)
    SF_TRY (measure_cell (cell, painting->params, &sites, job));
  SF_TRY (pad_art (cell.art, painting, result, job));
  sf_field_spread_colors (cell.field ? cell.field : &sites, result,
                          result->pixel_size / channels
                            * (channels - babl_format_has_alpha (paint->format)),
                          paint->style.shape_is_art && !painting->params->defringe);

  return shrink_art (result, painting, job);
}

static SfStatus
render (SfCell cell, const SfDistanceParams *params, SfPlane *rendering, SfJob *job)
{
  if (cell.field)
    return sf_field_render (cell.field, params, rendering, job);

  return (SF_RENDER_IS_MULTI_CHANNEL (params->render)
            ? sf_msdf_draw
            : sf_field_draw) (cell.coverage, params, rendering, job);
}

static SfStatus
lay_effect (SfCell cell, const void *data, SfPlane *result, SfJob *job)
{
  const Painting *painting = data;
  SfDistanceParams params = *painting->params;
  SfGround ground = painting->ground;
  SF_AUTO_PLANE art = { 0 };

  SF_TRY (pad_art (cell.art, painting, &art, job));
  SF_TRY (shrink_art (&art, painting, job));
  ground.art = &art;
  params.ground = &ground;

  return render (cell, &params, result, job);
}

static SfStatus
store_values (SfCell cell, const void *data, SfPlane *result, SfJob *job)
{
  const Painting *painting = data;
  SF_AUTO_PLANE samples = { 0 };

  SF_TRY (render (cell, painting->params, &samples, job));

  if (cell.art)
    {
      SF_TRY (pad_art (cell.art, painting, result, job));
      SF_TRY (shrink_art (result, painting, job));
    }
  else
    SF_TRY (sf_plane_init (result, samples.width, samples.height,
                           babl_format_get_bytes_per_pixel (painting->paint->format)));

  sf_place_samples (result, &samples, painting->params, painting->paint, job);

  return SF_OK;
}

SfStatus
sf_paint (const SfPlane *coverage, const SfPlane *field, SfDistanceParams params,
          const SfPaint *paint, SfPlane *result, SfJob *job)
{
  const SfCell sheet = { .coverage = field ? NULL : coverage, .art = paint->art, .field = field };
  const SfQuantizer quantizer = sf_quantizer_for (paint);
  const SfEncoding encoding = sf_encoding_of (paint->format, true);
  SfTransfer transfer;
  const Painting painting = { &params, paint, { NULL, &transfer, paint->style } };

  params.quantizer = &quantizer;
  if (params.render == SF_RENDER_NEAREST_COLOR)
    return sf_map_cells (sheet, &params, spread_colors, &painting, result, job);
  if (!SF_RENDER_IS_EFFECT (params.render))
    return sf_map_cells (sheet, &params, store_values, &painting, result, job);

  sf_transfer_init (&transfer, &encoding);

  return sf_map_cells (sheet, &params, lay_effect, &painting, result, job);
}

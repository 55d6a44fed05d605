/* Measures and paints a sheet, cell by cell. */
#include "core/transfer-steps.h"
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
pad (SfPlane *art, int padding)
{
  return sf_plane_crop_in_place (art, -padding, -padding, art->width + 2 * padding,
                                 art->height + 2 * padding);
}

static SfStatus
pad_art (const SfPlane *art, const Painting *painting, SfPlane *padded, const SfJob *job)
{
  SF_TRY (
    sf_convert_pixels (art, painting->paint->art_format, painting->paint->format, padded, job));

  return pad (padded, painting->params->padding);
}

static SfStatus
shrink_art (SfPlane *art, const Painting *painting, const SfJob *job)
{
  return sf_shrink_art (art, painting->paint->format, painting->params, job);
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

/* Also gives the `art`, at the size of the result. */
static SfStatus
lay_effect_on (SfCell cell, const Painting *painting, SfPlane *art, SfPlane *result, SfJob *job)
{
  SfDistanceParams params = *painting->params;
  SfGround ground = painting->ground;

  SF_TRY (pad_art (cell.art, painting, art, job));
  SF_TRY (shrink_art (art, painting, job));
  ground.art = art;
  params.ground = &ground;

  return render (cell, &params, result, job);
}

static SfStatus
lay_effect (SfCell cell, const void *painting, SfPlane *result, SfJob *job)
{
  SF_AUTO_PLANE art = { 0 };

  return lay_effect_on (cell, painting, &art, result, job);
}

/* Whether a pixel of lifted ink is neither solid nor far from any. */
static bool
is_on_edge (const SfPlane *ink, const SfEncoding *encoding, int x, int y)
{
  bool is_near_ink = false;

  for (int row = MAX (y - 1, 0); row <= MIN (y + 1, ink->height - 1); row++)
    for (int column = MAX (x - 1, 0); column <= MIN (x + 1, ink->width - 1); column++)
      {
        const float alpha = sf_load_sample (sf_plane_pixel (ink, column, row),
                                            encoding->channels - 1, encoding->sample);

        if (alpha == 1 && column == x && row == y)
          return false;
        is_near_ink |= alpha > 0;
      }

  return is_near_ink;
}

static SfColor
color_at (const SfPlane *pixels, const SfTransfer *transfer, int x, int y)
{
  return sf_decode_pixel (transfer, sf_plane_pixel (pixels, x, y), 0, transfer->encoding.sample,
                          transfer->encoding.channels);
}

/* The pixel of a layer that makes opaque `art` beneath it look as `wanted`. Its alpha is raised
 * only as far as that needs. */
static SfColor
cover_for (SfColor art, SfColor wanted, float alpha)
{
  for (int i = 0; i < 3; i++)
    {
      const float room = wanted[i] < art[i] ? art[i] : 1 - art[i];

      alpha = fmaxf (alpha, fminf (fabsf (wanted[i] - art[i]) * sf_unweighting (room), 1));
    }

  return wanted - art * (1 - alpha);
}

/* Puts the edge of the ink, with its effect `laid` on it, back on the paper. */
static void
mend_edge (SfPlane *result, const SfGround *whole, const SfGround *lifted, const SfPlane *laid,
           const SfPlane *paper, const SfJob *job)
{
  const SfEncoding *encoding = &whole->transfer->encoding;

#pragma omp parallel for num_threads(sf_job_threads(job))
  for (int y = 0; y < result->height; y++)
    for (int x = 0; x < result->width; x++)
      if (memcmp (sf_plane_pixel (laid, x, y), sf_plane_pixel (lifted->art, x, y), laid->pixel_size)
            != 0
          && is_on_edge (lifted->art, &lifted->transfer->encoding, x, y))
        {
          const SfColor top = color_at (laid, lifted->transfer, x, y);
          const SfColor under = color_at (paper, lifted->transfer, x, y);
          SfColor mended = top + under * (sf_unweighting (under[3]) * (1 - top[3]));

          if (whole->style.is_alone && top[3] < 0.99f)
            mended = cover_for (color_at (whole->art, whole->transfer, x, y), mended,
                                color_at (result, whole->transfer, x, y)[3]);
          sf_encode_pixel (whole->transfer, mended, sf_plane_pixel (result, x, y), 0,
                           encoding->sample, encoding->channels);
        }
}

/* The edge of a scan holds some paper, which would stay between the ink and the effect. So there
 * the effect is laid on the ink alone, as it is on art with transparency. */
static SfStatus
lay_effect_on_ground (SfCell cell, const void *data, SfPlane *result, SfJob *job)
{
  const Painting *painting = data;
  const SfPaint *paint = painting->paint;
  const Babl *format = sf_format_like (paint->format, sf_format_is_gray (paint->format), true);
  const SfEncoding encoding = sf_encoding_of (format, true);
  SfDistanceParams params = *painting->params;
  SF_AUTO_PLANE field = { 0 };
  SF_AUTO_PLANE ink = { 0 };
  SF_AUTO_PLANE paper = { 0 };
  SF_AUTO_PLANE laid = { 0 };
  SF_AUTO_PLANE art = { 0 };
  SfTransfer transfer;
  SfGround lifted = { &ink, &transfer, paint->style };
  const SfGround whole = { &art, painting->ground.transfer, paint->style };

  SF_TRY (sf_lift_ink (cell, paint->art_format, &params, format, &ink, &paper, job));
  if (!ink.pixels)
    return lay_effect (cell, painting, result, job);

  SF_TRY (cell.field ? SF_OK : measure_cell (cell, &params, &field, job));
  cell.field = cell.field ? cell.field : &field;
  SF_TRY (pad (&ink, params.padding));
  SF_TRY (pad (&paper, params.padding));
  SF_TRY (sf_shrink_art (&ink, format, &params, job));
  SF_TRY (sf_shrink_art (&paper, format, &params, job));

  sf_transfer_init (&transfer, &encoding);
  lifted.style.shape_is_art = true;
  lifted.style.is_alone = false;
  params.ground = &lifted;
  SF_TRY (render (cell, &params, &laid, job));
  SF_TRY (lay_effect_on (cell, painting, &art, result, job));
  mend_edge (result, &whole, &lifted, &laid, &paper, job);

  return SF_OK;
}

/* An outline with an offset does not meet the edge. */
static bool
meets_ground (const SfDistanceParams *params, const SfPaint *paint)
{
  return paint->has_ground
         && (params->render == SF_RENDER_GLOW || (params->offset_x == 0 && params->offset_y == 0));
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
  const SfCell sheet = { coverage, paint->art, field };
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

  return sf_map_cells (sheet, &params,
                       meets_ground (&params, paint) ? lay_effect_on_ground : lay_effect, &painting,
                       result, job);
}

#include "plugin/distance/result.h"

#include <math.h>

#include "distance/cells.h"
#include "plugin/common/edit.h"
#include "filters/distance/paint.h"
#include "plugin/distance/settings.h"

/* What the channels of a grey may differ by, after a conversion between spaces. */
#define GRAY_TOLERANCE 1e-3f

static GimpPrecision
new_precision (const SfDistanceSettings *settings, GimpImage *model)
{
  static const GimpPrecision precisions[] = { [SF_PRECISION_U8] = GIMP_PRECISION_U8_NON_LINEAR,
                                              [SF_PRECISION_U16] = GIMP_PRECISION_U16_NON_LINEAR,
                                              [SF_PRECISION_FLOAT] =
                                                GIMP_PRECISION_FLOAT_NON_LINEAR };

  if (settings->paint.raw)
    return GIMP_PRECISION_FLOAT_LINEAR;

  return settings->precision == SF_PRECISION_SAME ? gimp_image_get_precision (model)
                                                  : precisions[settings->precision];
}

static gboolean
adds_color (const SfDistanceSettings *settings)
{
  const float *color = settings->paint.outline_color;

  return SF_RENDER_IS_EFFECT (settings->params.render)
         && fmaxf (fabsf (color[0] - color[1]), fabsf (color[2] - color[1])) > GRAY_TOLERANCE;
}

static GimpImage *
new_image_for (const SfDistanceCall *distance, const SfDistanceSettings *settings)
{
  GimpImage *model = distance->call.image;
  const gboolean gray = gimp_image_get_base_type (model) == GIMP_GRAY
                        && !sf_distance_needs_rgb (settings) && !adds_color (settings);

  return sf_image_new_like (
    model, sf_sheet_side (&settings->params, SF_AXIS_WIDTH, distance->bounds.width),
    sf_sheet_side (&settings->params, SF_AXIS_HEIGHT, distance->bounds.height),
    gray ? GIMP_GRAY : GIMP_RGB, new_precision (settings, model));
}

/* A dialog has most likely measured the field already. */
static SfStatus
paint_pixels (SfDistanceCall *distance, const SfPaint *paint)
{
  const SfDistanceRequest *request = &distance->request;
  const SfDistanceParams *params = &request->settings.params;
  SfJob *job = &distance->call.job;

  if (!sf_call_has_dialog (&distance->call))
    return sf_paint_shape (request->coverage, params, paint, &distance->result, job);

  SF_TRY (sf_distance_cache_update (&distance->cache, request, job));

  return sf_paint_field (&distance->cache.field, params, paint, &distance->result, job);
}

SfStatus
sf_distance_compute (SfDistanceCall *distance)
{
  SfCall *call = &distance->call;
  const SfDistanceSettings *settings = &distance->request.settings;
  const GeglRectangle canvas = sf_image_bounds (call->image);
  const gboolean replaces = settings->output == SF_OUTPUT_REPLACE;
  const gboolean keeps_alpha = babl_format_has_alpha (distance->format)
                               && (replaces || settings->paint.art);
  SfPaint paint = settings->paint;

  if (settings->output == SF_OUTPUT_NEW_IMAGE)
    distance->new_image = new_image_for (distance, settings);

  if (replaces && GIMP_IS_CHANNEL (call->drawable))
    {
      paint.format = distance->format;
      paint.raw = true;
    }
  else
    paint.format = sf_layer_format (distance->new_image ? distance->new_image : call->image,
                                    keeps_alpha || sf_distance_needs_alpha (settings));

  distance->result_format = paint.format;
  SF_TRY (paint_pixels (distance, &paint));

  return replaces && distance->source == SF_SOURCE_SELECTION
           ? sf_inputs_read (&call->inputs, GIMP_DRAWABLE (gimp_image_get_selection (call->image)),
                             &canvas, &distance->selection)
           : SF_OK;
}

void
sf_distance_drop_result (SfDistanceCall *distance)
{
  sf_plane_clear (&distance->result);
  sf_plane_clear (&distance->selection);
  if (distance->new_image)
    gimp_image_delete (g_steal_pointer (&distance->new_image));
}

#include "plugin/gegl/render.h"

#include <math.h>

#include "distance/cells.h"

/* A format such as a layer has, with alpha, and with the input's own numbers wherever a layer could
 * hold them: that is what makes the pixels equal the procedure's. */
static const Babl *
layer_format (const Babl *input, gboolean needs_rgb, gboolean needs_float)
{
  const BablModelFlag flags = babl_get_model_flags (input);
  const SfSample sample = sf_encoding_of (input, false).sample;
  const gboolean is_gray = sf_format_is_gray (input) && !needs_rgb;

  if (babl_format_is_palette (input))
    return sf_format_rgba (input);
  if (!(flags & (BABL_MODEL_FLAG_RGB | BABL_MODEL_FLAG_GRAY)))
    return babl_format ("RGBA float");
  if (sample < (needs_float ? SF_SAMPLE_HALF : SF_SAMPLE_U8))
    input = sf_format_in_space_of (input, sf_format_is_gray (input) ? "Y float" : "RGB float");

  return sf_format_like (input, is_gray, true);
}

/* A tile or a cell keeps its size, or it would not be one. */
static int
effect_reach (const SfDistanceParams *params)
{
  return params->border >= SF_BORDER_RULE_WRAP || sf_has_cells (params)
           ? 0
           : (int) ceil (sf_distance_effect_reach (params));
}

SfLivePlan
sf_live_plan (GObject *arguments, const Babl *format, const GeglRectangle *input)
{
  const Babl *art_format =
    layer_format (format ? format : babl_format ("RGBA float"), FALSE, FALSE);
  SfLivePlan plan = { .art_format = art_format, .input = *input, .output = *input };
  SfDistanceSettings *settings = &plan.settings;
  SfDistanceParams *params = &settings->params;

  sf_settings_read (sf_distance_arguments, arguments, settings);
  params->padding += effect_reach (params);
  plan.format =
    layer_format (art_format, sf_distance_needs_rgb (settings), sf_distance_is_raw (settings));

  /* GIMP converts the result to the layer's precision, so this serves other users of GEGL. */
  if (!sf_distance_is_raw (settings))
    plan.format = sf_format_with_precision (plan.format, settings->precision);

  plan.status = sf_sheet_check_size (params, input->width, input->height);
  if (plan.status == SF_OK && !gegl_rectangle_is_empty (input))
    plan.output = (GeglRectangle) { input->x - params->padding, input->y - params->padding,
                                    sf_sheet_side (params, SF_AXIS_WIDTH, input->width),
                                    sf_sheet_side (params, SF_AXIS_HEIGHT, input->height) };

  return plan;
}

/* By strips, because GEGL counts a request's bytes in an int. */
static void
transfer (GeglBuffer *buffer, const GeglRectangle *area, const Babl *format, const SfPlane *plane,
          gboolean writes)
{
  enum
  {
    ROWS = 64
  };

  for (int y = 0; y < area->height; y += ROWS)
    {
      const GeglRectangle strip = { area->x, area->y + y, area->width,
                                    MIN (ROWS, area->height - y) };

      if (writes)
        gegl_buffer_set (buffer, &strip, 0, format, sf_plane_row (plane, y), GEGL_AUTO_ROWSTRIDE);
      else
        gegl_buffer_get (buffer, &strip, 1.0, format, sf_plane_row (plane, y), GEGL_AUTO_ROWSTRIDE,
                         GEGL_ABYSS_NONE);
    }
}

static SfStatus
draw (SfDistanceRequest *request, SfPixmap *result)
{
  SfJob job = { .backend = SF_BACKEND_CPU };

  g_object_get (gegl_config (), "threads", &job.threads, NULL);
  SF_TRY (sf_distance_find_shape (request, NULL, &job));

  return sf_distance_draw (request, NULL, result, &job);
}

SfStatus
sf_live_render (const SfLivePlan *plan, GeglBuffer *input, GeglBuffer *output)
{
  SfDistanceRequest request = { &sf_distance_request_type, plan->settings,
                                .format = plan->art_format };
  g_auto (SfPixmap) result = { .format = plan->format };
  SF_AUTO_PLANE art = { 0 };

  SF_TRY (sf_plane_init (&art, plan->input.width, plan->input.height,
                         babl_format_get_bytes_per_pixel (plan->art_format)));
  transfer (input, &plan->input, plan->art_format, &art, FALSE);
  request.art = sf_shared_plane_take (&art);

  const SfStatus status = draw (&request, &result);

  sf_request_release (&request);
  if (status == SF_OK)
    transfer (output, &plan->output, plan->format, &result.pixels, TRUE);

  return status;
}

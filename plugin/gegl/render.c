#include "plugin/gegl/render.h"

#include <math.h>

#include "distance/cells.h"
#include "filters/common/alpha.h"
#include "filters/distance/paint.h"

/* A format such as a layer has, with alpha, and with the input's own numbers wherever a layer could
 * hold them: that is what makes the pixels equal the procedure's. */
static const Babl *
layer_format (const Babl *input, gboolean rgb, gboolean floating)
{
  static const char *const types[] = { "u8", "u16", "u32", "half", "float", "double", NULL };
  static const char *const models[][3] = { { "YA", "Y'A", "Y~A" },
                                           { "RGBA", "R'G'B'A", "R~G~B~A" } };
  const BablModelFlag flags = babl_get_model_flags (input);
  const gboolean gray = (flags & BABL_MODEL_FLAG_GRAY) != 0;
  const char *type = babl_get_name (babl_format_get_type (input, 0));

  if (babl_format_is_palette (input))
    return floating ? babl_format ("RGBA float") : sf_format_rgba (input);
  if (!(flags & (BABL_MODEL_FLAG_RGB | BABL_MODEL_FLAG_GRAY)))
    return babl_format ("RGBA float");

  const gboolean promoted = !g_strv_contains (floating ? types + 3 : types, type);
  const int curve = promoted || (flags & BABL_MODEL_FLAG_LINEAR) ? 0
                    : flags & BABL_MODEL_FLAG_PERCEPTUAL         ? 2
                                                                 : 1;
  g_autofree char *encoding =
    g_strdup_printf ("%s %s", models[rgb || !gray][curve], promoted ? "float" : type);

  return gray && rgb ? babl_format (encoding) : sf_format_in_space_of (input, encoding);
}

/* GIMP converts the result to the layer's precision, so this serves other users of GEGL. */
static const Babl *
with_precision (const Babl *format, SfPrecision precision)
{
  static const char *const types[] = {
    [SF_PRECISION_U8] = "u8", [SF_PRECISION_U16] = "u16", [SF_PRECISION_FLOAT] = "float"
  };

  if (precision == SF_PRECISION_SAME)
    return format;

  g_autofree char *encoding =
    g_strconcat (sf_format_is_gray (format) ? "Y'A " : "R'G'B'A ", types[precision], NULL);

  return sf_format_in_space_of (format, encoding);
}

/* How far an outline or a glow reaches beyond the shape. A tile or a cell keeps its size, or it
 * would not be one. */
static int
effect_reach (const SfDistanceParams *params)
{
  const double width = sf_effect_width_outside (params);

  if (!SF_RENDER_IS_EFFECT (params->render) || (params->render == SF_RENDER_GLOW && width == 0)
      || params->border >= SF_BORDER_RULE_WRAP || sf_has_cells (params))
    return 0;

  return (int) ceil (width + fmax (fabs (params->offset_x), fabs (params->offset_y)));
}

SfLivePlan
sf_live_plan (GObject *arguments, const Babl *format, const GeglRectangle *input)
{
  const Babl *art_format =
    layer_format (format ? format : babl_format ("RGBA float"), FALSE, FALSE);
  SfLivePlan plan = { sf_distance_settings (arguments, art_format), *input, *input, SF_OK };
  SfDistanceParams *params = &plan.settings.params;
  SfPaint *paint = &plan.settings.paint;

  params->padding += effect_reach (params);
  paint->format =
    layer_format (art_format, sf_paint_needs_rgb (params, paint->channel), paint->raw);
  if (!paint->raw)
    paint->format = with_precision (paint->format, plan.settings.precision);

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
paint_art (SfDistanceSettings settings, const SfPlane *art, SfPlane *result, SfJob *job)
{
  const Babl *format = settings.paint.art_format;
  SF_AUTO_PLANE coverage = { 0 };
  bool has_transparency;

  SF_TRY (sf_extract_alpha (art, format, &coverage, &has_transparency, job));

  const SfSource source = sf_distance_layer_source (&settings, has_transparency);

  if (source == SF_SOURCE_LUMINANCE)
    {
      sf_plane_clear (&coverage);
      SF_TRY (
        sf_convert_pixels (art, format, sf_format_in_space_of (format, "Y' u16"), &coverage, job));
    }

  sf_distance_adapt (&settings, source, source == SF_SOURCE_ALPHA);
  settings.paint.art = sf_paint_uses_art (&settings.params, settings.paint.channel) ? art : NULL;

  return sf_paint_shape (&coverage, &settings.params, &settings.paint, result, job);
}

SfStatus
sf_live_render (const SfLivePlan *plan, GeglBuffer *input, GeglBuffer *output)
{
  const SfPaint *paint = &plan->settings.paint;
  SfJob job = { .backend = SF_BACKEND_CPU };
  SF_AUTO_PLANE art = { 0 };
  SF_AUTO_PLANE result = { 0 };

  g_object_get (gegl_config (), "threads", &job.threads, NULL);

  SF_TRY (sf_plane_init (&art, plan->input.width, plan->input.height,
                         babl_format_get_bytes_per_pixel (paint->art_format)));
  transfer (input, &plan->input, paint->art_format, &art, FALSE);
  SF_TRY (paint_art (plan->settings, &art, &result, &job));
  transfer (output, &plan->output, paint->format, &result, TRUE);

  return SF_OK;
}

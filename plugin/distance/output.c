/* Chooses where the result goes, and puts it there. */
#include "distance/cells.h"
#include "filters/common/messages.h"
#include "plugin/common/edit.h"
#include "plugin/common/reshape.h"
#include "plugin/distance/call.h"

static double
bytes_of_result (const SfDistanceCall *distance)
{
  const SfDistanceParams *params = &distance->request.settings.params;

  return (double) sf_sheet_side (params, SF_AXIS_WIDTH, distance->bounds.width)
         * sf_sheet_side (params, SF_AXIS_HEIGHT, distance->bounds.height)
         * babl_format_get_bytes_per_pixel (distance->request.format);
}

static gboolean
selection_is_shape (const SfDistanceRequest *request)
{
  return request->source == SF_SOURCE_SELECTION && !request->settings.mask;
}

/* Whether the layer has parts that the filter leaves alone, and that no longer fit once its cells
 * have moved. */
static gboolean
would_lose_register (const SfDistanceCall *distance)
{
  return sf_cells_move (&distance->request.settings.params)
         && (gimp_layer_get_mask (GIMP_LAYER (distance->call.drawable))
             || (distance->had_selection && !selection_is_shape (&distance->request)));
}

gboolean
sf_distance_check_output (const SfDistanceCall *distance, GError **error)
{
  const SfDistanceSettings *settings = &distance->request.settings;
  GimpImage *image = distance->call.image;
  GimpDrawable *drawable = distance->call.drawable;
  const gboolean reshapes = settings->params.padding > 0 || settings->params.downscale != 1;

  if (!sf_distance_check_values (settings, settings->output == SF_OUTPUT_NEW_IMAGE, error))
    return FALSE;
  if (!sf_check_memory_to_write (bytes_of_result (distance), 0, error))
    return FALSE;
  if (settings->output == SF_OUTPUT_NEW_IMAGE)
    return TRUE;

  if (gimp_image_get_base_type (image) == GIMP_INDEXED)
    return sf_fail (error, _ ("An indexed image cannot hold a distance field. Convert it with "
                              "Image > Mode > RGB, or output to a new image."));
  if (sf_distance_is_raw (settings) && !sf_image_is_float (image))
    return sf_fail (error, _ ("Distances in pixels need a floating-point image. Convert it with "
                              "Image > Encoding, or output to a new image."));
  if (sf_distance_needs_rgb (settings) && gimp_image_get_base_type (image) != GIMP_RGB)
    return sf_fail (error, _ ("This result needs red, green and blue. Convert the image with Image "
                              "> Mode > RGB, or output to a new image."));
  if (settings->output == SF_OUTPUT_NEW_LAYER && SF_RENDER_IS_EFFECT (settings->params.render)
      && sf_cells_move (&settings->params))
    return sf_fail (error, _ ("Padding or a downscale moves the cells, so a layer of its own would "
                              "not line up with the art. Output to this layer or a new image."));
  if (settings->output == SF_OUTPUT_NEW_LAYER)
    return sf_check_room_above (drawable, error);

  if (GIMP_IS_GROUP_LAYER (drawable))
    return sf_fail (error,
                    _ ("A layer group has no pixels of its own. Output to a new layer or image."));
  if (GIMP_IS_CHANNEL (drawable)
      && (reshapes || sf_distance_needs_rgb (settings) || sf_distance_needs_alpha (settings)))
    return sf_fail (
      error,
      _ ("A mask or channel holds only grey, at its own size. Output to a new layer or image."));
  if (would_lose_register (distance))
    return sf_fail (error,
                    _ ("Padding or a downscale moves the cells, so the selection or the layer's "
                       "mask would no longer fit. Remove it, or output to a new layer or image."));

  return sf_check_writable (GIMP_ITEM (drawable), reshapes, error);
}

static GimpPrecision
new_precision (const SfDistanceSettings *settings, GimpImage *model)
{
  static const GimpPrecision precisions[] = { [SF_PRECISION_U8] = GIMP_PRECISION_U8_NON_LINEAR,
                                              [SF_PRECISION_U16] = GIMP_PRECISION_U16_NON_LINEAR,
                                              [SF_PRECISION_FLOAT] =
                                                GIMP_PRECISION_FLOAT_NON_LINEAR };

  if (sf_distance_is_raw (settings))
    return GIMP_PRECISION_FLOAT_LINEAR;

  return settings->precision == SF_PRECISION_SAME ? gimp_image_get_precision (model)
                                                  : precisions[settings->precision];
}

static GimpImage *
new_image_for (const SfDistanceCall *distance, const SfDistanceSettings *settings)
{
  GimpImage *model = distance->call.image;
  const gboolean is_gray =
    gimp_image_get_base_type (model) == GIMP_GRAY
    && sf_format_is_gray (sf_distance_format (settings, distance->request.format));

  return sf_image_new_like (
    model, sf_sheet_side (&settings->params, SF_AXIS_WIDTH, distance->bounds.width),
    sf_sheet_side (&settings->params, SF_AXIS_HEIGHT, distance->bounds.height),
    is_gray ? GIMP_GRAY : GIMP_RGB, new_precision (settings, model));
}

SfStatus
sf_distance_compute (SfCall *call)
{
  SfDistanceCall *distance = (SfDistanceCall *) call;
  const SfDistanceRequest *request = &distance->request;
  const SfDistanceSettings *settings = &request->settings;
  const GeglRectangle canvas = sf_image_bounds (call->image);
  const gboolean replaces = settings->output == SF_OUTPUT_REPLACE;
  const gboolean keeps_alpha = babl_format_has_alpha (request->format)
                               && (replaces || sf_distance_uses_art (settings));

  sf_call_show_progress (call, _ ("Measuring distances"));
  if (settings->output == SF_OUTPUT_NEW_IMAGE)
    distance->new_image = new_image_for (distance, settings);

  if (replaces && request->is_channel)
    distance->result = sf_pixmap_for (call->drawable);
  else
    distance->result.format =
      sf_layer_format (distance->new_image ? distance->new_image : call->image,
                       keeps_alpha || sf_distance_needs_alpha (settings));

  /* A dialog has most likely measured the field already. */
  SF_TRY (sf_distance_draw (request, sf_call_has_dialog (call) ? &distance->cache : NULL,
                            &distance->result, &call->job));
  call->warning = sf_describe_warnings (sf_distance_warnings (request));

  return replaces && selection_is_shape (request)
           ? sf_inputs_read (&call->inputs, GIMP_DRAWABLE (gimp_image_get_selection (call->image)),
                             &canvas, &distance->selection)
           : SF_OK;
}

static gboolean
fills_canvas (const SfDistanceCall *distance)
{
  const GeglRectangle canvas = sf_image_bounds (distance->call.image);

  return gegl_rectangle_equal (&distance->bounds, &canvas);
}

/* Where the result's corner goes. If the canvas follows, the other layers keep their place in the
 * padded picture. */
static GeglRectangle
make_room (const SfDistanceCall *distance, const SfDistanceParams *params, const SfPlane *pixels)
{
  const int padding = params->padding;

  if (!fills_canvas (distance))
    return (GeglRectangle) { distance->bounds.x - padding, distance->bounds.y - padding,
                             pixels->width, pixels->height };

  if (padding > 0 || params->downscale != 1)
    sf_canvas_reshape (distance->call.image,
                       GEGL_RECTANGLE (-padding, -padding, pixels->width, pixels->height));

  return (GeglRectangle) { 0, 0, pixels->width, pixels->height };
}

/* GIMP pads and scales the layer, for the sake of its mask and of what is not selected. */
static void
reshape (GimpLayer *layer, const SfDistanceParams *params, const GeglRectangle *bounds)
{
  const GeglRectangle old = sf_drawable_bounds (GIMP_DRAWABLE (layer));
  const GeglRectangle padded = {
    old.x - params->padding, old.y - params->padding,
    MIN (sf_field_span (params, SF_AXIS_WIDTH, old.width), SF_MAX_SIDE),
    MIN (sf_field_span (params, SF_AXIS_HEIGHT, old.height), SF_MAX_SIDE)
  };

  if (!gegl_rectangle_equal (&padded, &old))
    sf_layer_reshape (layer, &padded);

  if (params->downscale != 1)
    {
      gimp_layer_scale (layer, bounds->width, bounds->height, TRUE);
      gimp_layer_set_offsets (layer, bounds->x, bounds->y);
    }
}

static GimpDrawable *
replace (const SfDistanceCall *distance, const SfDistanceSettings *settings)
{
  GimpImage *image = distance->call.image;
  GimpDrawable *drawable = distance->call.drawable;
  GimpDrawable *selection = GIMP_DRAWABLE (gimp_image_get_selection (image));
  const int shift = fills_canvas (distance) ? settings->params.padding : 0;

  sf_edit_begin (image, FALSE);

  /* A selection that is the shape must not clip the field, so it steps aside. */
  if (distance->selection.pixels)
    gimp_selection_none (image);

  const GeglRectangle bounds = make_room (distance, &settings->params, &distance->result.pixels);

  if (GIMP_IS_LAYER (drawable))
    {
      if (sf_distance_needs_alpha (settings))
        gimp_layer_add_alpha (GIMP_LAYER (drawable));
      if (sf_cells_move (&settings->params))
        sf_layer_reshape (GIMP_LAYER (drawable), &bounds);
      else
        reshape (GIMP_LAYER (drawable), &settings->params, &bounds);
    }

  sf_replace_pixels (drawable, &distance->result.pixels, distance->result.format);
  if (distance->selection.pixels)
    sf_write_pixels (selection, shift, shift, &distance->selection,
                     gimp_drawable_get_format (selection));
  sf_edit_end (image, FALSE);

  return drawable;
}

static const char *
layer_name (const SfDistanceParams *params)
{
  if (params->render == SF_RENDER_GLOW)
    return params->offset_x != 0 || params->offset_y != 0 ? _ ("Shadow") : _ ("Glow");

  return params->render == SF_RENDER_OUTLINE ? _ ("Outline") : _ ("Distance Field");
}

static GimpDrawable *
add_layer (const SfDistanceCall *distance, const SfDistanceSettings *settings, GimpImage *image)
{
  const SfPlane *pixels = &distance->result.pixels;
  const Babl *format = distance->result.format;
  const gboolean is_new = settings->output == SF_OUTPUT_NEW_IMAGE;

  sf_edit_begin (image, is_new);

  const GeglRectangle bounds = is_new ? sf_image_bounds (image)
                                      : make_room (distance, &settings->params, pixels);
  GimpLayer *layer =
    sf_layer_new (image, layer_name (&settings->params), &bounds, babl_format_has_alpha (format));

  if (is_new)
    gimp_image_insert_layer (image, layer, NULL, 0);
  else
    sf_insert_above (layer, distance->call.drawable);

  if (!is_new && GIMP_IS_LAYER (distance->call.drawable)
      && sf_distance_goes_below (&distance->request))
    gimp_image_lower_item (image, GIMP_ITEM (layer));

  sf_write_pixels (GIMP_DRAWABLE (layer), bounds.x, bounds.y, pixels, format);
  sf_edit_end (image, is_new);

  return GIMP_DRAWABLE (layer);
}

GimpItem *
sf_distance_write (SfCall *call)
{
  SfDistanceCall *distance = (SfDistanceCall *) call;
  const SfDistanceSettings *settings = &distance->request.settings;
  GimpImage *new_image = g_steal_pointer (&distance->new_image);

  return GIMP_ITEM (settings->output == SF_OUTPUT_REPLACE
                      ? replace (distance, settings)
                      : add_layer (distance, settings, new_image ? new_image : call->image));
}

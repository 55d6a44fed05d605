#include "filters/common/messages.h"
#include "plugin/common/edit.h"
#include "plugin/common/reshape.h"
#include "plugin/common/settings.h"
#include "plugin/resize/call.h"

GPtrArray *
sf_resize_list_sources (const SfResizeCall *resize)
{
  return resize->request.settings.all_layers ? sf_list_drawables (resize->call.image)
                                             : sf_list_layer (resize->layer);
}

gboolean
sf_resize_check_output (const SfResizeCall *resize, GError **error)
{
  const SfResizeSettings *settings = &resize->request.settings;

  if (GIMP_IS_GROUP_LAYER (resize->layer) && !settings->all_layers)
    return sf_fail (error, _ ("A layer group has no pixels of its own. Turn on \"All layers\", or "
                              "select a layer in the group."));
  if (settings->all_layers && settings->output == SF_OUTPUT_NEW_LAYER)
    return sf_fail (error,
                    _ ("All layers cannot be resized into one new layer. Choose another output."));
  if (settings->output == SF_OUTPUT_NEW_LAYER
      && !sf_check_room_above (GIMP_DRAWABLE (resize->layer), error))
    return FALSE;

  g_autoptr (GPtrArray) sources = sf_resize_list_sources (resize);

  for (guint i = 0; i < sources->len; i++)
    if (settings->output == SF_OUTPUT_REPLACE ? !sf_check_writable (sources->pdata[i], TRUE, error)
                                              : !sf_check_filters_follow (sources->pdata[i], error))
      return FALSE;

  return TRUE;
}

static SfStatus
color_seams (const SfPlan *plan, SfPlane *colors, const SfJob *job)
{
  SF_AUTO_PLANE order = { 0 };

  SF_TRY (sf_plan_draw_order (plan, &order, job));
  SF_TRY (sf_plane_init (colors, order.width, order.height, 4));
  for (size_t i = 0; i < sf_plane_area (&order); i++)
    ((uint32_t *) colors->pixels)[i] = sf_seam_color (((const uint8_t *) order.pixels)[i]);

  return SF_OK;
}

static SfStatus
make_mapping (SfResizeCall *resize)
{
  SfJob *job = &resize->call.job;
  SfResizeCache *plans = &resize->cache.plans;

  SF_TRY (sf_resize_map (&resize->request, plans, 1, false, &resize->mapping, job));
  if (resize->request.settings.seam_map)
    SF_TRY (color_seams (sf_resize_cached_plan (plans, 1), &resize->seam_colors, job));
  resize->call.warning = sf_describe_warnings (resize->mapping.warnings);

  /* The new pixels need the room. */
  sf_resize_preview_cache_clear (&resize->cache);
  sf_plane_clear (resize->request.guide);

  return SF_OK;
}

/* The picture's layers and their masks are all filled from the same places, so they still fit
 * together. A selection, a channel or a caption would only be scattered. When reframing, captions
 * are overlays, and a smaller layer that comes here is retouching. */
static const SfMap *
map_for (const SfResizeCall *resize, GimpLayer *layer)
{
  const GeglRectangle bounds = layer ? sf_drawable_bounds (GIMP_DRAWABLE (layer)) : resize->area;
  const gboolean is_picture = layer
                              && (layer == resize->layer
                                  || gegl_rectangle_contains (&bounds, &resize->area)
                                  || resize->request.settings.params.method == SF_METHOD_REFRAME);

  return is_picture ? resize->mapping.map : sf_map_unfilled (resize->mapping.map);
}

/* A coloured extension gets the background colour in the call's layer and in opaque ones, and their
 * masks show it. Returns NULL for any other drawable. */
static const SfSwatch *
background_for (const SfResizeCall *resize, GimpDrawable *drawable, SfSwatch *swatch)
{
  GimpLayer *layer = sf_layer_of (drawable);

  if (!layer
      || (layer != resize->layer && gimp_drawable_has_alpha (GIMP_DRAWABLE (layer))
          && !GIMP_IS_GROUP_LAYER (layer)))
    return NULL;

  if (GIMP_IS_LAYER_MASK (drawable))
    {
      swatch->format = sf_format_in_space_of (gimp_drawable_get_format (drawable), "Y float");
      memcpy (swatch->pixel, &(float) { 1 }, sizeof (float));
      return swatch;
    }

  GeglColor *color = gimp_context_get_background ();

  *swatch = sf_swatch_of (color);
  g_object_unref (color);

  return swatch;
}

/* For the call's own layer, this uses up `resize->pixels`. */
static SfStatus
resize_drawable (SfResizeCall *resize, SfResizedLayer *resized)
{
  GimpDrawable *drawable = resized->source;
  g_auto (SfPixmap) source = sf_pixmap_for (drawable);
  SfSwatch background;

  if (drawable == GIMP_DRAWABLE (resize->layer))
    SF_SWAP (source.pixels, resize->pixels);
  if (GIMP_IS_GROUP_LAYER (drawable) || sf_resize_is_overlay (resize, drawable))
    return SF_OK;
  if (!source.pixels.pixels)
    SF_TRY (sf_inputs_read (&resize->call.inputs, drawable, &resize->area, &source.pixels));

  const SfResizeLayer layer = { source, sf_box_in (sf_drawable_bounds (drawable), resize->area),
                                background_for (resize, drawable, &background) };

  return sf_resize_render (map_for (resize, sf_layer_of (drawable)), &layer, &resized->pixels,
                           &resized->box, &resize->call.job);
}

static void
clear_resized_layer (gpointer resized)
{
  sf_plane_clear (&((SfResizedLayer *) resized)->pixels);
}

SfStatus
sf_resize_compute (SfCall *call)
{
  SfResizeCall *resize = (SfResizeCall *) call;
  g_autoptr (GPtrArray) sources = sf_resize_list_sources (resize);

  sf_call_show_progress (call, _ ("Resizing"));
  SF_TRY (make_mapping (resize));
  resize->moves_paths = sf_resize_has_paths (resize);
  SF_TRY (resize->moves_paths ? sf_map_index (resize->mapping.map, &call->job) : SF_OK);

  resize->resized_layers = g_array_new (FALSE, TRUE, sizeof (SfResizedLayer));
  g_array_set_clear_func (resize->resized_layers, clear_resized_layer);
  g_array_set_size (resize->resized_layers, sources->len);

  for (guint i = 0; i < sources->len; i++)
    {
      SfResizedLayer *resized = &g_array_index (resize->resized_layers, SfResizedLayer, i);

      resized->source = sources->pdata[i];
      SF_TRY (resize_drawable (resize, resized));
    }

  return SF_OK;
}

static void
write_resized (const SfResizedLayer *resized, GimpDrawable *drawable, const GeglRectangle *area)
{
  GeglRectangle bounds = sf_rectangle_of (resized->box);

  bounds.x += area->x;
  bounds.y += area->y;

  if (resized->pixels.pixel_size > gimp_drawable_get_bpp (drawable) && GIMP_IS_LAYER (drawable))
    gimp_layer_add_alpha (GIMP_LAYER (drawable));
  if (GIMP_IS_LAYER (drawable))
    sf_layer_reshape (GIMP_LAYER (drawable), &bounds);
  else if (GIMP_IS_GROUP_LAYER (sf_layer_of (drawable)))
    sf_group_mask_keep (GIMP_LAYER_MASK (drawable));

  sf_write_pixels (drawable, bounds.x, bounds.y, &resized->pixels,
                   gimp_drawable_get_format (drawable));
}

static void
add_seam_map (GimpImage *image, const SfPlane *colors, const GeglRectangle *area)
{
  g_autofree GimpLayer **selected = gimp_image_get_selected_layers (image);
  GimpLayer *layer = sf_layer_new (image, _ ("Seams"), area, TRUE);

  gimp_image_insert_layer (image, layer, NULL, 0);
  sf_write_pixels (GIMP_DRAWABLE (layer), area->x, area->y, colors, babl_format ("R'G'B'A u8"));
  gimp_image_set_selected_layers (image, (const GimpLayer **) selected);
}

static GimpImage *
choose_image (const SfResizeCall *resize)
{
  const SfResizeSettings *settings = &resize->request.settings;
  GimpImage *image = resize->call.image;

  if (settings->output != SF_OUTPUT_NEW_IMAGE)
    return image;

  return settings->all_layers
           ? gimp_image_duplicate (image)
           : sf_image_new_like (image, resize->area.width, resize->area.height,
                                gimp_image_get_base_type (image), gimp_image_get_precision (image));
}

/* The drawables of `image` that take the resized layers, in their order. Copies are made here. */
static GPtrArray *
collect_targets (const SfResizeCall *resize, GimpImage *image)
{
  const SfResizeSettings *settings = &resize->request.settings;
  GimpLayer *layer = resize->layer;

  if (settings->output != SF_OUTPUT_REPLACE && !settings->all_layers)
    {
      g_autofree char *name = gimp_item_get_name (GIMP_ITEM (layer));

      layer = gimp_layer_new_from_drawable (GIMP_DRAWABLE (layer), image);
      gimp_item_set_name (GIMP_ITEM (layer), name);

      if (settings->output == SF_OUTPUT_NEW_LAYER)
        sf_insert_above (layer, GIMP_DRAWABLE (resize->layer));
      else
        gimp_image_insert_layer (image, layer, NULL, 0);
    }

  GPtrArray *targets = settings->all_layers ? sf_list_drawables (image) : sf_list_layer (layer);

  for (guint i = 0; i < targets->len && settings->output != SF_OUTPUT_REPLACE; i++)
    if (!GIMP_IS_SELECTION (targets->pdata[i]))
      sf_item_unlock (targets->pdata[i]);

  return targets;
}

GimpLayer *
sf_resize_write (const SfResizeCall *resize)
{
  const gboolean is_new = resize->request.settings.output == SF_OUTPUT_NEW_IMAGE;
  const GeglRectangle area =
    is_new ? (GeglRectangle) { 0, 0, resize->area.width, resize->area.height } : resize->area;
  GimpImage *image = choose_image (resize);
  const GeglRectangle canvas = sf_image_bounds (image);
  GimpLayer *result = NULL;

  sf_edit_begin (image, is_new);

  g_autoptr (GPtrArray) targets = collect_targets (resize, image);

  if (resize->moves_paths)
    sf_resize_canvas_with_paths (resize, image);
  else if (gegl_rectangle_equal (&area, &canvas))
    sf_canvas_reshape (image, GEGL_RECTANGLE (0, 0, sf_map_width (resize->mapping.map),
                                              sf_map_height (resize->mapping.map)));

  for (guint i = 0; i < targets->len; i++)
    {
      const SfResizedLayer *resized = &g_array_index (resize->resized_layers, SfResizedLayer, i);
      guint overlay;

      if (g_ptr_array_find (resize->overlays, resized->source, &overlay))
        sf_place_overlay (targets->pdata[i],
                          g_array_index (resize->request.overlays, SfOverlaySource, overlay).box,
                          g_array_index (resize->mapping.placed, SfBox, overlay));
      else if (resized->pixels.pixels)
        write_resized (resized, targets->pdata[i], &area);

      if (resized->source == GIMP_DRAWABLE (resize->layer))
        result = targets->pdata[i];
    }

  if (resize->seam_colors.pixels)
    add_seam_map (image, &resize->seam_colors, &area);
  sf_edit_end (image, is_new);

  return result;
}

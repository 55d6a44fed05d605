#include "core/box.h"
#include "filters/common/colors.h"
#include "plugin/common/edit.h"
#include "plugin/resize/call.h"

/* These were chosen by eye. A layer with more of the canvas than this is part of the picture. */
static const double LARGEST_SHARE = 0.6;

/* What is drawn on a transparent layer of the canvas's size is an overlay if it is this small, and
 * differs from the picture by this many levels of 255 on average. Retouching does not. */
static const double LARGEST_DRAWING_SHARE = 0.25;
static const double LEAST_CONTRAST = 24;

/* Along a band, neighbours differ by at most this many levels, which allows a dithered gradient. */
static const int LARGEST_BAND_STEP = 4;

gboolean
sf_resize_places_overlays (const SfResizeSettings *settings)
{
  return settings->all_layers && settings->params.method == SF_METHOD_REFRAME;
}

static double
share_of_canvas (const SfResizeCall *resize, GeglRectangle bounds)
{
  gegl_rectangle_intersect (&bounds, &bounds, &resize->area);

  return (double) bounds.width * bounds.height / resize->area.width / resize->area.height;
}

static SfStatus
read_rgba (GimpDrawable *drawable, const GeglRectangle *area, SfPlane *rgba, const SfJob *job)
{
  return sf_read_pixels_as (drawable, area, sf_format_rgba (gimp_drawable_get_format (drawable)),
                            rgba, job);
}

static gboolean
stands_out (const SfPlane *drawing, const SfPlane *picture)
{
  const guint8 (*above)[4] = drawing->pixels;
  const guint8 (*below)[4] = picture->pixels;
  double contrast = 0;
  double weight = 0;

  for (size_t i = 0; i < sf_plane_area (drawing); i++)
    for (int channel = 0; channel < 3; channel++)
      {
        contrast += above[i][3] * abs (above[i][channel] - below[i][channel]);
        weight += above[i][3];
      }

  return contrast > LEAST_CONTRAST * weight;
}

/* Sets `bounds` to those of what is drawn on a large layer, if that is an overlay. */
static SfStatus
find_drawing (SfResizeCall *resize, GimpDrawable *layer, GimpDrawable *lowest,
              GeglRectangle *bounds)
{
  SfCall *call = &resize->call;
  SF_AUTO_PLANE pixels = { 0 };
  SF_AUTO_PLANE alpha = { 0 };
  SF_AUTO_PLANE drawing = { 0 };
  SF_AUTO_PLANE picture = { 0 };

  SF_TRY (sf_inputs_read (&call->inputs, layer, bounds, &pixels));
  SF_TRY (sf_extract_alpha (&pixels, gimp_drawable_get_format (layer), &alpha, NULL, &call->job));

  const SfBox box = sf_coverage_bounds (&alpha);
  const GeglRectangle drawn = { bounds->x + box.left, bounds->y + box.top, box.width, box.height };

  if (box.width == 0 || share_of_canvas (resize, drawn) > LARGEST_DRAWING_SHARE)
    return SF_OK;

  SF_TRY (read_rgba (layer, &drawn, &drawing, &call->job));
  SF_TRY (read_rgba (lowest, &drawn, &picture, &call->job));
  if (stands_out (&drawing, &picture))
    *bounds = drawn;

  return SF_OK;
}

static gboolean
may_hold_drawing (GimpLayer *layer)
{
  const GimpLayerMode mode = gimp_layer_get_mode (layer);

  return !GIMP_IS_GROUP_LAYER (layer) && gimp_drawable_has_alpha (GIMP_DRAWABLE (layer))
         && (mode == GIMP_LAYER_MODE_NORMAL || mode == GIMP_LAYER_MODE_NORMAL_LEGACY);
}

/* Whether stretching along the axis would not show. */
static gboolean
is_plain_along (const SfPlane *rgba, SfAxis axis)
{
  const guint8 (*pixels)[4] = rgba->pixels;
  const size_t step = axis == SF_AXIS_WIDTH ? 1 : (size_t) rgba->width;

  for (size_t i = step; i < sf_plane_area (rgba); i++)
    for (int channel = 0; channel < 4 && (axis == SF_AXIS_HEIGHT || i % rgba->width > 0); channel++)
      if (abs (pixels[i][channel] - pixels[i - step][channel]) > LARGEST_BAND_STEP)
        return FALSE;

  return TRUE;
}

static SfStatus
find_band (SfResizeCall *resize, GimpLayer *layer, const GeglRectangle *bounds, bool is_band[2])
{
  const gboolean spans_width = bounds->x <= 0 && bounds->x + bounds->width >= resize->area.width;
  const gboolean spans_height = bounds->y <= 0 && bounds->y + bounds->height >= resize->area.height;
  const SfAxis axis = spans_width ? SF_AXIS_WIDTH : SF_AXIS_HEIGHT;
  SF_AUTO_PLANE rgba = { 0 };

  if (!spans_width && !spans_height)
    return SF_OK;

  SF_TRY (read_rgba (GIMP_DRAWABLE (layer), bounds, &rgba, &resize->call.job));
  is_band[axis] = is_plain_along (&rgba, axis);

  return SF_OK;
}

static gboolean
is_shown (GimpItem *item)
{
  return !item || (gimp_item_get_visible (item) && is_shown (gimp_item_get_parent (item)));
}

/* `lowest` is the lowest layer of the picture, once that has been met. */
static SfStatus
look_at_layer (SfResizeCall *resize, GimpLayer *layer, GimpLayer **lowest)
{
  const gboolean is_text = gimp_item_is_text_layer (GIMP_ITEM (layer));
  GeglRectangle bounds = sf_drawable_bounds (GIMP_DRAWABLE (layer));

  if (!is_text && share_of_canvas (resize, bounds) > LARGEST_SHARE && *lowest
      && may_hold_drawing (layer))
    SF_TRY (find_drawing (resize, GIMP_DRAWABLE (layer), GIMP_DRAWABLE (*lowest), &bounds));

  if (!is_text && share_of_canvas (resize, bounds) > LARGEST_SHARE)
    *lowest = *lowest ? *lowest : layer;
  else
    {
      SfOverlaySource source = { .box = sf_box_of (bounds),
                                 .is_shown = is_shown (GIMP_ITEM (layer)),
                                 .is_text = is_text };

      sf_inputs_note (&resize->call.inputs, GIMP_DRAWABLE (layer));
      if (!is_text)
        SF_TRY (find_band (resize, layer, &bounds, source.is_band));
      g_ptr_array_add (resize->overlays, layer);
      g_array_append_val (resize->request.overlays, source);
    }

  return SF_OK;
}

/* A group's members are placed one by one, unless a mask holds them together. */
static gboolean
falls_apart (const SfResizeCall *resize, GimpLayer *layer)
{
  return GIMP_IS_GROUP_LAYER (layer)
         && (!gimp_layer_get_mask (layer)
             || share_of_canvas (resize, sf_drawable_bounds (GIMP_DRAWABLE (layer)))
                  > LARGEST_SHARE);
}

/* Takes the list. */
static SfStatus
look_at_layers (SfResizeCall *resize, GimpLayer **list, GimpLayer **lowest)
{
  g_autofree GimpLayer **layers = list;

  for (int i = (int) gimp_core_object_array_get_length ((GObject **) layers) - 1; i >= 0; i--)
    SF_TRY (falls_apart (resize, layers[i])
              ? look_at_layers (
                  resize, (GimpLayer **) gimp_item_get_children (GIMP_ITEM (layers[i])), lowest)
              : look_at_layer (resize, layers[i], lowest));

  return SF_OK;
}

SfStatus
sf_resize_find_overlays (SfResizeCall *resize)
{
  GimpLayer *lowest = NULL;

  resize->overlays = g_ptr_array_new ();
  resize->request.overlays = g_array_new (FALSE, FALSE, sizeof (SfOverlaySource));

  return sf_resize_places_overlays (&resize->request.settings)
           ? look_at_layers (resize, gimp_image_get_layers (resize->call.image), &lowest)
           : SF_OK;
}

gboolean
sf_resize_is_overlay (const SfResizeCall *resize, GimpDrawable *drawable)
{
  for (GimpItem *item = GIMP_ITEM (sf_layer_of (drawable)); item && resize->overlays->len > 0;
       item = gimp_item_get_parent (item))
    if (g_ptr_array_find (resize->overlays, item, NULL))
      return TRUE;

  return FALSE;
}

static SfStatus
render (const SfResizeCall *resize, GimpDrawable *drawable, GeglRectangle area, SfPlane *rgba)
{
  return sf_read_pixels_as (drawable, &area, resize->request.format, rgba, &resize->call.job);
}

SfStatus
sf_resize_render_backdrop (SfResizeCall *resize, SfPlane *backdrop)
{
  GimpImage *copy = sf_scratch_image_new (resize->call.image);
  g_autoptr (GPtrArray) originals = sf_list_drawables (resize->call.image);
  g_autoptr (GPtrArray) copies = sf_list_drawables (copy);

  sf_inputs_note_composite (&resize->call.inputs);

  for (guint i = 0; i < originals->len; i++)
    if (g_ptr_array_find (resize->overlays, originals->pdata[i], NULL))
      {
        gimp_item_set_lock_visibility (copies->pdata[i], FALSE);
        gimp_item_set_visible (copies->pdata[i], FALSE);
      }

  GimpLayer *visible = gimp_layer_new_from_visible (copy, copy, NULL);
  const SfStatus status = render (resize, GIMP_DRAWABLE (visible), resize->area, backdrop);

  gimp_item_delete (GIMP_ITEM (visible));
  gimp_image_delete (copy);

  return status;
}

static void
clear_overlay (gpointer overlay)
{
  sf_plane_clear (&((SfOverlay *) overlay)->picture);
}

SfStatus
sf_resize_render_overlays (SfResizeCall *resize)
{
  GimpImage *scratch = sf_scratch_image_new (resize->call.image);
  GArray *overlays = g_array_new (FALSE, TRUE, sizeof (SfOverlay));
  SfStatus status = SF_OK;

  g_array_set_clear_func (overlays, clear_overlay);
  resize->scene.overlays = g_array_set_size (overlays, resize->overlays->len);

  for (guint i = 0; i < overlays->len && status == SF_OK; i++)
    {
      SfOverlay *overlay = &g_array_index (overlays, SfOverlay, i);
      const SfOverlaySource *source = &g_array_index (resize->request.overlays, SfOverlaySource, i);

      overlay->box = source->box;
      if (source->is_shown)
        {
          GimpLayer *copy = sf_copy_into_group (resize->overlays->pdata[i], scratch);

          status = render (resize, GIMP_DRAWABLE (gimp_item_get_parent (GIMP_ITEM (copy))),
                           sf_rectangle_of (overlay->box), &overlay->picture);
        }
    }

  gimp_image_delete (scratch);

  return status;
}

/* The outputs that are a layer's mask, and a cut-out. */
#include "core/box.h"
#include "plugin/common/edit.h"
#include "plugin/snap/call.h"

/* Pixels of background around a cut-out, from which its colour is learnt. */
enum
{
  MARGIN = 2
};

static gboolean
check_layer (GimpDrawable *drawable, SfSnapOutput output, GError **error)
{
  g_autofree char *name = gimp_item_get_name (GIMP_ITEM (drawable));

  if (!GIMP_IS_LAYER (drawable))
    return sf_fail (error, _ ("A mask or channel can neither be cut out nor get a mask. Choose the "
                              "layer that shows the object."));
  if (gimp_layer_is_floating_sel (GIMP_LAYER (drawable)))
    return sf_fail (error, _ ("Anchor the floating selection first, or make it a new layer."));
  if (output == SF_SNAP_TO_CUT_OUT)
    return sf_check_room_above (drawable, error);

  return !gimp_layer_get_mask (GIMP_LAYER (drawable))
         || sf_fail (error,
                     _ ("The layer \"%s\" has a mask already. Apply or delete that, or output a "
                        "cut-out."),
                     name);
}

gboolean
sf_snap_check_layers (const SfSnapCall *snap, GList *frames, GError **error)
{
  const SfSnapSettings *settings = &snap->request.settings;
  const double area = (double) snap->request.bounds.width * snap->request.bounds.height;
  const int pixel_size = babl_format_get_bytes_per_pixel (sf_layer_format (snap->call.image, TRUE));

  for (GList *frame = frames; frame && settings->track; frame = frame->next)
    if (!check_layer (frame->data, settings->output, error))
      return FALSE;

  /* A cut-out is made from the layer's pixels, two 8-bit copies, the coverage and a trimap. */
  return check_layer (snap->call.drawable, settings->output, error)
         && (settings->output != SF_SNAP_TO_CUT_OUT
             || sf_check_memory_to_write (area * pixel_size, area * (pixel_size + 2 * 4 + 3),
                                          error));
}

SfStatus
sf_snap_cut_out (SfCall *call, SfSnapShape *shape, SfJob *job)
{
  const GeglRectangle layer = sf_drawable_bounds (shape->drawable);
  const SfBox box = shape->part.box;
  GeglRectangle area = { box.left - MARGIN, box.top - MARGIN, box.width + 2 * MARGIN,
                         box.height + 2 * MARGIN };
  GimpLayerMask *mask = gimp_layer_get_mask (GIMP_LAYER (shape->drawable));
  g_auto (SfPixmap) picture = { 0 };
  SF_AUTO_PLANE coverage = { 0 };

  if (!shape->part.coverage.pixels || !gegl_rectangle_intersect (&area, &area, &layer))
    return SF_ERROR_NOTHING_TO_CUT;

  shape->cut_out_box = area;
  SF_TRY (sf_inputs_read_pixmap (&call->inputs, shape->drawable, area, &picture));
  if (mask && gimp_layer_get_apply_mask (GIMP_LAYER (shape->drawable)))
    SF_TRY (sf_inputs_read (&call->inputs, GIMP_DRAWABLE (mask), &area, &shape->cut_out_mask));
  SF_TRY (sf_mask_part_spread (&shape->part, sf_box_of (area), &coverage));

  return sf_select_cut_out (&picture, &coverage, sf_layer_format (call->image, TRUE),
                            &shape->cut_out, job);
}

GimpItem *
sf_snap_add_cut_out (GimpImage *image, const SfSnapShape *shape)
{
  const GeglRectangle *area = &shape->cut_out_box;
  g_autofree char *source = gimp_item_get_name (GIMP_ITEM (shape->drawable));
  /* TRANSLATORS: the name of a new layer, from that of the layer that it was cut out of. */
  g_autofree char *name = g_strdup_printf (_ ("%s, cut out"), source);
  GimpLayer *layer = sf_layer_new (image, name, area, TRUE);

  sf_write_pixels (GIMP_DRAWABLE (layer), area->x, area->y, &shape->cut_out,
                   sf_layer_format (image, TRUE));
  sf_insert_above (layer, shape->drawable);

  /* What the layer's mask hid stays hidden. */
  if (shape->cut_out_mask.pixels)
    {
      GimpDrawable *mask = sf_snap_add_mask (layer);

      sf_write_pixels (mask, area->x, area->y, &shape->cut_out_mask,
                       gimp_drawable_get_format (mask));
    }

  return GIMP_ITEM (layer);
}

GimpDrawable *
sf_snap_add_mask (GimpLayer *layer)
{
  GimpLayerMask *mask = gimp_layer_create_mask (layer, GIMP_ADD_MASK_BLACK);

  gimp_layer_add_mask (layer, mask);
  gimp_layer_set_edit_mask (layer, FALSE);

  return GIMP_DRAWABLE (mask);
}

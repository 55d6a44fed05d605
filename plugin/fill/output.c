#include "core/box.h"
#include "filters/common/messages.h"
#include "plugin/common/edit.h"
#include "plugin/fill/call.h"

/* Merged fills may lie beside the layer, which would lose them. */
static gboolean
replaces (const SfFillCall *fill)
{
  const GeglRectangle drawable = sf_drawable_bounds (fill->call.drawable);
  const GeglRectangle hole = sf_fill_rectangle_of (fill, fill->request.bounds);

  return fill->request.settings.output == SF_OUTPUT_REPLACE
         && (!fill->is_merged || gegl_rectangle_contains (&drawable, &hole));
}

/* GIMP keeps an undo step for what is selected, or else for the whole drawable, and nothing beside
 * the canvas can be selected. */
static GeglRectangle
result_area_of (const SfFillCall *fill)
{
  const GeglRectangle canvas = sf_image_bounds (fill->call.image);
  const GeglRectangle hole = sf_fill_rectangle_of (fill, fill->request.bounds);

  return !replaces (fill) || gegl_rectangle_contains (&canvas, &hole) ? hole : fill->bounds;
}

gboolean
sf_fill_check_output (const SfFillCall *fill, GError **error)
{
  GimpDrawable *drawable = fill->call.drawable;
  const GeglRectangle area = result_area_of (fill);

  if (!sf_check_memory_to_write (
        (double) area.width * area.height * gimp_drawable_get_bpp (drawable), 0, error))
    return FALSE;
  if (GIMP_IS_SELECTION (drawable))
    return sf_fail (error,
                    _ ("The selection itself cannot be filled. Save it to a channel first."));
  if (!replaces (fill) && !GIMP_IS_LAYER (drawable))
    return sf_fail (error, _ ("The fill of a mask or channel cannot go to a new layer."));
  if (!replaces (fill))
    return sf_check_room_above (drawable, error);
  if (GIMP_IS_GROUP_LAYER (drawable))
    return sf_fail (error, _ ("A layer group has no pixels of its own. Output to a new layer."));

  return sf_check_writable (GIMP_ITEM (drawable), FALSE, error);
}

/* Makes the pixels that the fills are laid over: none, or the drawable's own. */
static SfStatus
start_result (SfFillCall *fill, SfBox box)
{
  const SfFillRequest *request = &fill->request;
  const GeglRectangle held = sf_fill_rectangle_of (fill, request->area);

  if (!replaces (fill))
    return sf_plane_init_zeroed (&fill->result, box.width, box.height,
                                 babl_format_get_bytes_per_pixel (fill->result_format));
  if (!fill->is_merged && gegl_rectangle_contains (&held, &fill->result_area))
    return sf_plane_crop (request->pixels, sf_box_within (box, request->area), &fill->result);

  return sf_inputs_read (&fill->call.inputs, fill->call.drawable, &fill->result_area,
                         &fill->result);
}

SfStatus
sf_fill_compute (SfCall *call)
{
  SfFillCall *fill = (SfFillCall *) call;

  sf_call_show_progress (call, _ ("Filling"));
  fill->result_area = result_area_of (fill);
  fill->result_format = replaces (fill) ? gimp_drawable_get_format (call->drawable)
                                        : sf_layer_format (call->image, TRUE);

  const SfBox box = sf_box_in (fill->result_area, fill->bounds);

  SF_TRY (sf_fill_update (&fill->cache, &fill->request, false, &call->job));
  call->warning = sf_describe_warnings (sf_fill_warnings (&fill->cache));
  SF_TRY (start_result (fill, box));

  return sf_fill_paste (&fill->request, fill->cache.patches, &fill->result, box,
                        fill->result_format, &call->job);
}

static void
select_for_writing (const SfFillCall *fill)
{
  const GeglRectangle *area = &fill->result_area;
  const GeglRectangle drawable = sf_drawable_bounds (fill->call.drawable);

  gimp_context_push ();
  gimp_context_set_feather (FALSE);
  if (gegl_rectangle_equal (area, &drawable))
    gimp_selection_none (fill->call.image);
  else
    gimp_image_select_rectangle (fill->call.image, GIMP_CHANNEL_OP_REPLACE, area->x, area->y,
                                 area->width, area->height);
  gimp_context_pop ();
}

/* The user's selection steps aside, as the hole reaches beyond it and is blended already. The merge
 * makes the undo step, but it goes through floats, and obeys the alpha lock and inactive channels.
 * So the exact bytes are written after it. */
static GimpDrawable *
replace (const SfFillCall *fill)
{
  GimpDrawable *drawable = fill->call.drawable;
  GimpChannel *selection = GIMP_CHANNEL (gimp_image_get_selection (fill->call.image));
  GimpChannel *aside = gimp_channel_copy (selection);
  const GeglRectangle *area = &fill->result_area;

  select_for_writing (fill);
  sf_merge_pixels (drawable, area->x, area->y, &fill->result, fill->result_format);
  sf_write_pixels (drawable, area->x, area->y, &fill->result, fill->result_format);
  gimp_channel_combine_masks (selection, aside, GIMP_CHANNEL_OP_REPLACE, 0, 0);
  gimp_item_delete (GIMP_ITEM (aside));

  return drawable;
}

static GimpDrawable *
add_layer (const SfFillCall *fill)
{
  const GeglRectangle *area = &fill->result_area;
  GimpLayer *layer = sf_layer_new (fill->call.image, _ ("Content-Aware Fill"), area, TRUE);

  sf_write_pixels (GIMP_DRAWABLE (layer), area->x, area->y, &fill->result, fill->result_format);
  sf_insert_above (layer, fill->call.drawable);

  return GIMP_DRAWABLE (layer);
}

GimpItem *
sf_fill_write (SfCall *call)
{
  const SfFillCall *fill = (SfFillCall *) call;

  sf_edit_begin (call->image, FALSE);

  GimpDrawable *result = replaces (fill) ? replace (fill) : add_layer (fill);

  sf_edit_end (call->image, FALSE);

  return GIMP_ITEM (result);
}

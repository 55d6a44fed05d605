#include "plugin/common/edit.h"
#include "plugin/snap/call.h"

gboolean
sf_snap_check_output (const SfSnapCall *snap, GError **error)
{
  const SfCall *call = &snap->call;
  const SfSnapSettings *settings = &snap->request.settings;
  g_autoptr (GList) frames = sf_snap_list_frames (call);

  if (settings->track && !GIMP_IS_LAYER (call->drawable))
    return sf_fail (error, _ ("Tracking starts from a layer, not from a mask or channel."));
  if (settings->track && !frames)
    return sf_fail (error, _ ("There are no layers above this one to track through. Start from the "
                              "lowest frame."));

  if (settings->output == SF_SNAP_TO_LAYER_MASK || settings->output == SF_SNAP_TO_CUT_OUT)
    return sf_snap_check_layers (snap, frames, error);

  return settings->output != SF_SNAP_TO_FIELD || sf_check_room_above (call->drawable, error);
}

static void
write_coverage (GimpDrawable *channel, const SfSnapShape *shape)
{
  const SfPixmap kind = sf_pixmap_for (channel);

  sf_write_pixels (channel, shape->part.box.left, shape->part.box.top, &shape->part.coverage,
                   sf_pixmap_coverage_format (&kind));
}

static char *
name_for (const SfSnapShape *shape)
{
  g_autofree char *source = gimp_item_get_name (GIMP_ITEM (shape->drawable));

  /* TRANSLATORS: the name of a channel or path, from that of a layer. */
  return g_strdup_printf (_ ("%s, snapped"), source);
}

static void
add_channel (const SfSnapCall *snap, const SfSnapShape *shape)
{
  g_autofree char *name = name_for (shape);
  GeglColor *black = gegl_color_new ("black");
  GimpChannel *channel = gimp_channel_new (snap->call.image, name, snap->request.canvas.width,
                                           snap->request.canvas.height, 50, black);

  g_object_unref (black);
  gimp_item_set_visible (GIMP_ITEM (channel), FALSE);
  gimp_image_insert_channel (snap->call.image, channel, NULL, 0);
  write_coverage (GIMP_DRAWABLE (channel), shape);
}

static GimpItem *
add_path (GimpImage *image, const SfSnapShape *shape, gboolean visible)
{
  g_autofree char *name = name_for (shape);
  GimpPath *path = gimp_path_new (image, name);

  for (int index = 0; index < shape->curves.count; index++)
    {
      const SfContour contour = sf_outline_contour (&shape->curves, index);
      g_autofree double *numbers = g_new (double, 2 * (size_t) contour.count);

      for (int i = 0; i < contour.count; i++)
        {
          numbers[2 * i] = contour.points[i].x;
          numbers[2 * i + 1] = contour.points[i].y;
        }

      gimp_path_stroke_new_from_points (path, GIMP_PATH_STROKE_TYPE_BEZIER, 2 * contour.count,
                                        numbers, TRUE);
    }

  gimp_item_set_visible (GIMP_ITEM (path), visible);
  gimp_image_insert_path (image, path, NULL, 0);

  return GIMP_ITEM (path);
}

static GimpItem *
replace_selection (GimpImage *image, const SfSnapShape *shape)
{
  GimpSelection *selection = gimp_image_get_selection (image);

  /* This is what Undo takes back, and with it whatever is written afterwards. */
  gimp_selection_none (image);
  write_coverage (GIMP_DRAWABLE (selection), shape);

  return GIMP_ITEM (selection);
}

static GimpItem *
add_mask (const SfSnapShape *shape)
{
  GimpDrawable *mask = sf_snap_add_mask (GIMP_LAYER (shape->drawable));

  write_coverage (mask, shape);

  return GIMP_ITEM (mask);
}

static void
add_flow_layer (const SfSnapCall *snap)
{
  const SfPlane *flow = &snap->cache.flow;
  const GeglRectangle bounds = { snap->cache.area.left, snap->cache.area.top, flow->width,
                                 flow->height };
  GimpLayer *layer = sf_layer_new (snap->call.image, _ ("Edge pull"), &bounds, TRUE);

  sf_insert_above (layer, snap->call.drawable);
  sf_write_pixels (GIMP_DRAWABLE (layer), bounds.x, bounds.y, flow, babl_format ("R'G'B'A u8"));
}

/* New layers and channels take the focus, but the user goes on with the drawable. */
static void
refocus (GimpImage *image, GimpDrawable *drawable)
{
  GimpLayer *layer = sf_layer_of (drawable);

  if (layer)
    gimp_image_set_selected_layers (image, (const GimpLayer *[]) { layer, NULL });
  else if (!GIMP_IS_SELECTION (drawable))
    gimp_image_set_selected_channels (image,
                                      (const GimpChannel *[]) { GIMP_CHANNEL (drawable), NULL });
}

GimpItem *
sf_snap_write (const SfSnapCall *snap)
{
  const SfCall *call = &snap->call;
  const SfSnapSettings *settings = &snap->request.settings;
  const SfSnapShape *first = &g_array_index (snap->shapes, SfSnapShape, 0);
  const SfSnapShape *last = first + snap->shapes->len - 1;
  GimpItem *item = NULL;

  sf_edit_begin (call->image, FALSE);

  for (const SfSnapShape *shape = first; shape <= last; shape++)
    {
      if (settings->track)
        add_channel (snap, shape);
      if (settings->output == SF_SNAP_TO_PATH)
        item = add_path (call->image, shape, shape == last);
      if (settings->output == SF_SNAP_TO_LAYER_MASK)
        item = add_mask (shape);
      if (settings->output == SF_SNAP_TO_CUT_OUT)
        item = sf_snap_add_cut_out (call->image, shape);
    }

  if (!item)
    item = replace_selection (call->image, last);
  if (settings->output == SF_SNAP_TO_FIELD)
    add_flow_layer (snap);
  if (settings->output == SF_SNAP_TO_FIELD || settings->track)
    refocus (call->image, call->drawable);

  sf_edit_end (call->image, FALSE);

  return item;
}

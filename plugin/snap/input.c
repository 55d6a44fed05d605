#include "core/box.h"
#include "distance/distance.h"
#include "filters/common/model.h"
#include "matte/matte.h"
#include "plugin/common/edit.h"
#include "plugin/snap/call.h"

GList *
sf_snap_list_frames (const SfCall *call)
{
  GimpItem *layer = GIMP_ITEM (sf_layer_of (call->drawable));
  GimpItem *group = layer ? gimp_item_get_parent (layer) : NULL;
  g_autofree GimpItem **siblings = group ? gimp_item_get_children (group)
                                         : (GimpItem **) gimp_image_get_layers (call->image);
  GList *frames = NULL;

  for (int i = 0; layer && siblings[i] && siblings[i] != layer; i++)
    frames = g_list_prepend (frames, siblings[i]);

  return frames;
}

SfStatus
sf_snap_read_picture (SfCall *call, GimpDrawable *drawable, SfBox box, SfPlane *picture)
{
  const GeglRectangle bounds = sf_drawable_bounds (drawable);
  const Babl *format = gimp_drawable_get_format (drawable);
  GeglRectangle shared = sf_rectangle_of (box);

  /* The rest becomes transparent, also around a layer without alpha. */
  if (!gegl_rectangle_intersect (&shared, &shared, &bounds))
    shared = (GeglRectangle) { bounds.x, bounds.y, 1, 1 };

  SF_TRY (sf_inputs_read_as (&call->inputs, drawable, &shared, sf_format_rgba (format), picture,
                             &call->job));

  return sf_plane_crop_in_place (picture, box.left - shared.x, box.top - shared.y, box.width,
                                 box.height);
}

static SfStatus
read_planes (SfSnapCall *snap)
{
  SfCall *call = &snap->call;
  SfSnapRequest *request = &snap->request;
  const GeglRectangle area = sf_rectangle_of (request->read);
  SF_AUTO_PLANE selection = { 0 };
  SF_AUTO_PLANE picture = { 0 };

  SF_TRY (sf_inputs_read_selection (&call->inputs, &area, &selection, &call->job));
  SF_TRY (sf_snap_read_picture (call, call->drawable, request->read, &picture));
  if (sf_call_has_dialog (call))
    SF_TRY (sf_outline_trace (&snap->scene.outline, &selection));

  request->selection = sf_shared_plane_take (&selection);
  snap->scene.picture = request->picture = sf_shared_plane_take (&picture);

  return SF_OK;
}

/* A dialog shows the whole canvas, and a mask may be anywhere on it. Other scripts need only what
 * is within reach of the selection, and the hair around that. */
static SfBox
box_to_read (const SfSnapCall *snap, SfBox reached)
{
  const SfSnapRequest *request = &snap->request;

  if (sf_call_has_dialog (&snap->call) || request->settings.refine_mask)
    return request->canvas;

  return sf_select_finds_soft_edges (&request->settings)
           ? sf_box_grow (reached, sf_trimap_margin (reached), request->canvas)
           : reached;
}

static gboolean
read_for_selection (SfSnapCall *snap, GError **error)
{
  const SfCall *call = &snap->call;
  SfSnapRequest *request = &snap->request;
  const GeglRectangle layer = sf_drawable_bounds (call->drawable);
  const GeglRectangle bounds = sf_selection_bounds (call->image);

  if (gegl_rectangle_is_empty (&bounds))
    return sf_fail (error, _ ("Nothing is selected. Draw a rough selection around the object."));
  if (!gegl_rectangle_intersect (NULL, &bounds, &layer))
    return sf_fail (error, _ ("The selection lies outside the layer. Choose the layer that shows "
                              "the object."));

  const SfBox reached =
    sf_box_grow (sf_box_of (bounds), sf_snap_margin (&request->settings.params), request->canvas);

  request->bounds = sf_box_of (bounds);
  request->read = box_to_read (snap, reached);

  const double area = (double) request->read.width * request->read.height;
  const SfDistanceParams unpadded = { 0 };

  /* The fit measures distances. It holds the picture, the selection, and a copy of each. */
  return sf_succeeded (sf_field_check_size (&unpadded, reached.width, reached.height), &call->job,
                       error)
         && sf_check_memory (2 * (4 + 2) * area, error)
         && sf_call_has_read (&snap->call, read_planes (snap), error);
}

/* A selection that spans the whole layer points at nothing in it. */
static gboolean
has_lasso (const SfCall *call)
{
  const GeglRectangle bounds = sf_selection_bounds (call->image);
  const GeglRectangle canvas = sf_image_bounds (call->image);
  GeglRectangle layer = sf_drawable_bounds (call->drawable);

  return gegl_rectangle_intersect (&layer, &layer, &canvas)
         && gegl_rectangle_intersect (NULL, &layer, &bounds)
         && !gegl_rectangle_contains (&bounds, &layer);
}

/* For a subject or an object. */
static gboolean
read_layer (SfSnapCall *snap, GError **error)
{
  SfCall *call = &snap->call;
  SfSnapRequest *request = &snap->request;
  const GeglRectangle canvas = sf_rectangle_of (request->canvas);
  GeglRectangle layer = sf_drawable_bounds (call->drawable);
  SF_AUTO_PLANE picture = { 0 };

  if (!gegl_rectangle_intersect (&layer, &layer, &canvas))
    return sf_fail (error, _ ("The layer lies outside the canvas."));

  request->bounds = sf_box_of (layer);
  request->read = sf_call_has_dialog (call) ? request->canvas : request->bounds;
  if (request->settings.start == SF_START_SUBJECT)
    sf_model_start (&call->job);

  /* The picture, the fit's copy, two for the network, and the selection. */
  if (!sf_check_memory ((4 * 4 + 2) * (double) request->read.width * request->read.height, error))
    return FALSE;
  if (request->settings.start == SF_START_OBJECT && !request->settings.include && has_lasso (call))
    return sf_call_has_read (call, read_planes (snap), error);
  if (!sf_call_has_read (call, sf_snap_read_picture (call, call->drawable, request->read, &picture),
                         error))
    return FALSE;

  snap->scene.picture = request->picture = sf_shared_plane_take (&picture);

  return TRUE;
}

/* Select Subject has no argument that says where to start: a selection means the object in it. */
gboolean
sf_snap_read (SfSnapCall *snap, GError **error)
{
  SfCall *call = &snap->call;
  SfSnapRequest *request = &snap->request;
  SfSnapSettings settings = { 0 };

  sf_call_read_settings (call, &settings);
  if (!sf_arguments_find (call->filter->arguments, "start"))
    settings.start = has_lasso (call) ? SF_START_OBJECT : SF_START_SUBJECT;

  request->settings = settings;
  request->wants_flow = settings.output == SF_SNAP_TO_FIELD || snap->scene.shows_flow;
  request->canvas = sf_box_of (sf_image_bounds (call->image));
  request->settings.params.reach =
    settings.params.reach > 0 ? MAX (settings.params.reach, 1)
                              : sf_snap_usual_reach (request->canvas.width, request->canvas.height);
  request->is_picking = sf_call_has_dialog (call);
  request->format = sf_format_rgba (gimp_drawable_get_format (call->drawable));

  return (request->picture
          || (settings.start == SF_START_SELECTION ? read_for_selection (snap, error)
                                                   : read_layer (snap, error)))
         && sf_call_has_read (call, sf_snap_read_marks (snap), error)
         && sf_select_prepare (request, &call->job, error);
}

gboolean
sf_snap_take_picks (SfSnapCall *snap, GError **error)
{
  SfSnapRequest *request = &snap->request;
  const SfPainting *painting = &snap->scene.painting;

  sf_shared_plane_clear (&request->picked);
  if (!request->is_picking || request->settings.start != SF_START_OBJECT)
    return TRUE;

  const SfPick *current = sf_painting_current_pick (painting, SF_NO_BRUSH);
  const SfPick *pick = sf_pick_last_settled (current);

  if (!pick)
    return FALSE;
  if (!pick->coverage)
    return pick == current && sf_succeeded (SF_ERROR_NO_OBJECT, &snap->call.job, error);

  request->picked = sf_shared_plane_acquire (pick->coverage);
  request->picked_box = pick->box;
  request->picked_reach = pick->reach;

  return TRUE;
}

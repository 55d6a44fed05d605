#include "core/box.h"
#include "filters/common/colors.h"
#include "filters/common/model.h"
#include "plugin/common/edit.h"
#include "plugin/fill/call.h"

static SfStatus
read_selection (SfFillCall *fill, const GeglRectangle *area, SfMaskPart *hole)
{
  SfCall *call = &fill->call;

  if (gegl_rectangle_is_empty (area))
    return SF_OK;

  hole->box = sf_box_in (*area, fill->bounds);
  SF_TRY (sf_inputs_read_selection (&call->inputs, area, &hole->coverage, &call->job));

  return sf_coverage_trim (&hole->coverage, &hole->box);
}

static SfStatus
read_mask (SfFillCall *fill, GimpDrawable *drawable, SfMaskPart *part)
{
  if (!drawable)
    return SF_OK;

  const GeglRectangle bounds = sf_drawable_bounds (drawable);
  g_auto (SfPixmap) mask = { 0 };

  SF_TRY (sf_inputs_read_pixmap (&fill->call.inputs, drawable, bounds, &mask));

  return sf_mask_part_init (part, &mask, sf_box_in (fill->bounds, bounds), &fill->call.job);
}

static SfStatus
read_merged (SfFillCall *fill, const GeglRectangle *area, SfPlane *pixels)
{
  SfCall *call = &fill->call;
  GimpLayer *visible = gimp_layer_new_from_visible (call->image, call->image, NULL);
  const SfStatus status =
    sf_read_pixels_as (GIMP_DRAWABLE (visible), area, fill->request.format, pixels, &call->job);

  gimp_item_delete (GIMP_ITEM (visible));
  sf_inputs_note_composite (&call->inputs);

  return status;
}

static SfStatus
read_pixels (SfFillCall *fill, SfBox box)
{
  const GeglRectangle area = sf_fill_rectangle_of (fill, box);
  SF_AUTO_PLANE pixels = { 0 };

  SF_TRY (fill->is_merged
            ? read_merged (fill, &area, &pixels)
            : sf_inputs_read (&fill->call.inputs, fill->call.drawable, &area, &pixels));
  fill->request.pixels = sf_shared_plane_take (&pixels);
  fill->pixels_box = box;

  return SF_OK;
}

/* Strokes outlast a new reading, unless the size has changed. */
static SfStatus
set_scene (SfFillCall *fill)
{
  const SfFillRequest *request = &fill->request;
  SfFillScene *scene = &fill->scene;
  SfPlane picture;

  scene->readings++;
  SF_TRY (sf_convert_pixels (request->pixels, request->format, sf_format_rgba (request->format),
                             &picture, &fill->call.job));
  sf_shared_plane_clear (&scene->picture);
  scene->picture = sf_shared_plane_take (&picture);
  if (memcmp (&scene->painting.area, &request->picture, sizeof (SfBox)) == 0)
    return SF_OK;

  if (scene->painting.marks.pixels)
    sf_tell_of_lost_painting ();
  sf_fill_scene_forget_painting (scene);

  return sf_painting_start (&scene->painting, request->picture, &(SfPlane) { 0 });
}

/* A dialog shows every pixel, and transparency may be anywhere. */
static gboolean
needs_all (const SfFillCall *fill)
{
  return sf_call_has_dialog (&fill->call)
         || fill->request.settings.target == SF_TARGET_TRANSPARENCY;
}

/* The part of the drawable in which the hole is looked for. */
static GeglRectangle
area_of_hole (const SfFillCall *fill)
{
  if (needs_all (fill) || fill->request.settings.mask)
    return fill->bounds;

  GeglRectangle area = sf_selection_bounds (fill->call.image);

  gegl_rectangle_intersect (&area, &area, &fill->bounds);

  return area;
}

static SfStatus
read_planes (SfFillCall *fill, const GeglRectangle *area)
{
  const SfFillRequest *request = &fill->request;
  const SfFillSettings *settings = &request->settings;
  g_auto (SfMaskPart) hole = { 0 };
  g_auto (SfMaskPart) source = { 0 };
  g_auto (SfMaskPart) straight = { 0 };

  sf_inputs_note (&fill->call.inputs, fill->call.drawable);
  if (needs_all (fill))
    SF_TRY (read_pixels (fill, request->picture));
  SF_TRY (read_mask (fill, settings->source_mask, &source));
  SF_TRY (read_mask (fill, settings->straight_mask, &straight));
  SF_TRY (settings->target == SF_TARGET_TRANSPARENCY
            ? sf_fill_find_transparency (request->pixels, request->format, &hole, &fill->call.job)
          : settings->mask ? read_mask (fill, settings->mask, &hole)
                           : read_selection (fill, area, &hole));

  fill->scene.masks = sf_fill_strokes_new ();
  sf_fill_strokes_add_masks (fill->scene.masks, settings, &hole, &source, &straight);

  return sf_call_has_dialog (&fill->call) ? set_scene (fill) : SF_OK;
}

/* Whoever comes without a hole is about to paint one. */
static void
start_model (SfFillCall *fill)
{
  if (fill->request.is_channel || fill->request.settings.source_mask)
    return;

  if (!sf_call_has_dialog (&fill->call) || !fill->scene.masks)
    sf_model_start (&fill->call.job);
  else if (fill->scene.masks->len == 0 && !fill->looker)
    fill->looker = sf_fill_look_ahead (&fill->request);
}

/* Strokes that were made on a layer would miss their places on the canvas, and the reverse. */
static void
set_bounds (SfFillCall *fill)
{
  const SfCall *call = &fill->call;
  const gboolean is_merged = fill->request.settings.sample_merged && GIMP_IS_LAYER (call->drawable);
  const GeglRectangle bounds = is_merged ? sf_image_bounds (call->image)
                                         : sf_drawable_bounds (call->drawable);

  if (is_merged != fill->is_merged && !gegl_rectangle_equal (&bounds, &fill->bounds))
    fill->scene.painting.area = (SfBox) { 0 };
  fill->is_merged = is_merged;
  fill->bounds = bounds;
}

static gboolean
read_image (SfFillCall *fill, GError **error)
{
  SfCall *call = &fill->call;
  SfFillRequest *request = &fill->request;

  set_bounds (fill);
  request->picture = (SfBox) { 0, 0, fill->bounds.width, fill->bounds.height };
  request->format = fill->is_merged ? sf_layer_format (call->image, TRUE)
                                    : gimp_drawable_get_format (call->drawable);
  request->is_channel = !GIMP_IS_LAYER (call->drawable);

  const GeglRectangle area = area_of_hole (fill);
  /* The pixels, the hole before and after it is trimmed, and a dialog's picture. */
  const int pixel_size = babl_format_get_bytes_per_pixel (request->format) + 2 * 2
                         + (sf_call_has_dialog (call) ? 4 : 0);

  if (!sf_check_memory ((double) area.width * area.height * pixel_size, error))
    return FALSE;
  start_model (fill);

  return sf_call_has_read (call, read_planes (fill, &area), error);
}

/* Says better than the filter could why a selection has given no hole. */
static gboolean
check_selection (const SfFillCall *fill, GError **error)
{
  const SfFillSettings *settings = &fill->request.settings;

  if (sf_fill_strokes_current (fill->request.strokes) || settings->mask
      || settings->target != SF_TARGET_SELECTION)
    return TRUE;
  if (!gimp_selection_is_empty (fill->call.image) && fill->scene.masks->len == 0)
    return sf_fail (error, _ ("The selection lies outside the layer. Choose the layer that shows "
                              "the object."));

  return !sf_call_has_dialog (&fill->call)
         || sf_fail (error, _ ("Nothing is selected. Paint over what should disappear."));
}

/* A script's call reads no more than the fill looks at. */
static SfStatus
get_pixels (SfFillCall *fill)
{
  if (!fill->request.pixels)
    SF_TRY (read_pixels (fill, fill->request.area));
  fill->request.area = fill->pixels_box;

  return SF_OK;
}

gboolean
sf_fill_read (SfFillCall *fill, GError **error)
{
  SfFillRequest *request = &fill->request;
  const SfJob *job = &fill->call.job;
  SfFillSettings settings = { 0 };

  sf_call_read_settings (&fill->call, &settings);
  request->settings = settings;
  fill->scene.can_fill = FALSE;
  if (!fill->scene.masks && !read_image (fill, error))
    return FALSE;
  if (sf_call_has_dialog (&fill->call))
    start_model (fill);

  g_clear_pointer (&request->strokes, g_array_unref);
  request->strokes = sf_fill_strokes_new ();
  fill->scene.can_fill =
    sf_succeeded (sf_fill_scene_list_strokes (&fill->scene, request->strokes), job, error)
    && check_selection (fill, error) && sf_fill_measure (request, error)
    && sf_succeeded (get_pixels (fill), job, error) && sf_fill_check_material (request, job, error);

  return fill->scene.can_fill;
}

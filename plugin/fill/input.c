#include "core/box.h"
#include "filters/common/colors.h"
#include "filters/common/model.h"
#include "plugin/fill/call.h"

static SfStatus
read_selection (SfFillCall *fill, const GeglRectangle *area)
{
  SfCall *call = &fill->call;
  SfMaskPart *hole = &fill->scene.hole;

  if (gegl_rectangle_is_empty (area))
    return SF_OK;

  hole->box = sf_box_in (*area, fill->bounds);
  SF_TRY (sf_inputs_read_selection (&call->inputs, area, &hole->coverage, &call->job));

  return sf_coverage_trim (&hole->coverage, &hole->box);
}

static SfStatus
read_mask (SfFillCall *fill, GimpDrawable *drawable, SfMaskPart *part)
{
  const GeglRectangle bounds = sf_drawable_bounds (drawable);
  g_auto (SfPixmap) mask = { 0 };

  SF_TRY (sf_inputs_read_pixmap (&fill->call.inputs, drawable, bounds, &mask));

  return sf_mask_part_init (part, &mask, sf_box_in (fill->bounds, bounds), &fill->call.job);
}

static SfStatus
read_all_pixels (SfFillCall *fill)
{
  SF_AUTO_PLANE pixels = { 0 };

  SF_TRY (sf_inputs_read (&fill->call.inputs, fill->call.drawable, &fill->bounds, &pixels));
  fill->pixels = sf_shared_plane_take (&pixels);

  return SF_OK;
}

/* Strokes outlast a new reading, unless the size has changed. */
static SfStatus
set_scene (SfFillCall *fill)
{
  const SfFillRequest *request = &fill->request;
  SfFillScene *scene = &fill->scene;

  scene->readings++;
  SF_TRY (sf_convert_pixels (fill->pixels, request->format, sf_format_rgba (request->format),
                             &scene->picture, &fill->call.job));
  if (memcmp (&scene->painting.area, &request->picture, sizeof (SfBox)) == 0)
    return SF_OK;

  if (scene->painting.marks.pixels)
    sf_tell_of_lost_painting ();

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
  const SfFillSettings *settings = &fill->request.settings;

  sf_inputs_note (&fill->call.inputs, fill->call.drawable);
  if (needs_all (fill))
    SF_TRY (read_all_pixels (fill));
  if (settings->source_mask)
    SF_TRY (read_mask (fill, settings->source_mask, &fill->scene.source));
  SF_TRY (settings->target == SF_TARGET_TRANSPARENCY
            ? sf_fill_find_transparency (fill->pixels, fill->request.format, &fill->scene.hole,
                                         &fill->call.job)
          : settings->mask ? read_mask (fill, settings->mask, &fill->scene.hole)
                           : read_selection (fill, area));

  return sf_call_has_dialog (&fill->call) ? set_scene (fill) : SF_OK;
}

static gboolean
read_image (SfFillCall *fill, GError **error)
{
  SfCall *call = &fill->call;
  SfFillRequest *request = &fill->request;

  fill->bounds = sf_drawable_bounds (call->drawable);
  request->picture = (SfBox) { 0, 0, fill->bounds.width, fill->bounds.height };
  request->format = gimp_drawable_get_format (call->drawable);
  request->is_channel = !GIMP_IS_LAYER (call->drawable);

  const GeglRectangle area = area_of_hole (fill);
  /* The pixels, the hole before and after it is trimmed, and a dialog's picture. */
  const int pixel_size = gimp_drawable_get_bpp (call->drawable) + 2 * 2
                         + (sf_call_has_dialog (call) ? 4 : 0);

  if (!sf_check_memory ((double) area.width * area.height * pixel_size, error))
    return FALSE;
  if (!request->is_channel && !request->settings.source_mask)
    sf_model_start (&call->job);

  return sf_call_has_read (call, read_planes (fill, &area), error);
}

/* Makes `sum` of a part and the strokes of one brush. Without a dialog, it takes the part,
 * which is then needed only once. */
static SfStatus
add_strokes (SfFillCall *fill, SfMaskPart *part, int mark, SfMaskPart *sum)
{
  const SfPlane *painted = &fill->scene.painting.marks;
  const uint8_t *marks = painted->pixels;

  if (!sf_call_has_dialog (&fill->call))
    {
      SF_SWAP (*sum, *part);
      return SF_OK;
    }

  if (!marks)
    {
      sum->box = part->box;
      return sf_plane_copy (&sum->coverage, &part->coverage);
    }

  sum->box = fill->request.picture;
  SF_TRY (sf_mask_part_spread (part, sum->box, &sum->coverage));

  uint16_t *coverage = sum->coverage.pixels;

  for (size_t i = 0; i < sf_plane_area (painted); i++)
    coverage[i] = marks[i] & mark ? UINT16_MAX : coverage[i];

  return sf_coverage_trim (&sum->coverage, &sum->box);
}

static SfStatus
get_pixels (SfFillCall *fill)
{
  SfFillRequest *request = &fill->request;
  const GeglRectangle area = sf_fill_rectangle_of (fill, request->window);
  SF_AUTO_PLANE pixels = { 0 };

  if (fill->pixels && gegl_rectangle_equal (&area, &fill->bounds))
    {
      request->pixels = sf_shared_plane_acquire (fill->pixels);
      return SF_OK;
    }

  SF_TRY (fill->pixels ? sf_plane_crop (fill->pixels, request->window, &pixels)
                       : sf_inputs_read (&fill->call.inputs, fill->call.drawable, &area, &pixels));
  request->pixels = sf_shared_plane_take (&pixels);

  return SF_OK;
}

/* Says better than the filter could why a selection has given no hole. */
static gboolean
check_selection (const SfFillCall *fill, const SfMaskPart *hole, GError **error)
{
  const SfFillSettings *settings = &fill->request.settings;

  if (hole->coverage.pixels || settings->mask || settings->target != SF_TARGET_SELECTION)
    return TRUE;
  if (!gimp_selection_is_empty (fill->call.image))
    return sf_fail (error, _ ("The selection lies outside the layer. Choose the layer that shows "
                              "the object."));

  return !sf_call_has_dialog (&fill->call)
         || sf_fail (error, _ ("Nothing is selected. Paint over what should disappear."));
}

/* After a failure the request has no planes. */
static gboolean
make_request (SfFillCall *fill, GError **error)
{
  SfFillRequest *request = &fill->request;
  SfFillScene *scene = &fill->scene;
  const SfJob *job = &fill->call.job;
  g_auto (SfMaskPart) hole = { 0 };
  g_auto (SfMaskPart) source = { 0 };

  if (sf_succeeded (add_strokes (fill, &scene->hole, SF_MARK_HOLE, &hole), job, error)
      && sf_succeeded (add_strokes (fill, &scene->source, SF_MARK_SOURCE, &source), job, error)
      && check_selection (fill, &hole, error)
      && sf_fill_set_hole (request, &hole, &source, job, error)
      && sf_succeeded (get_pixels (fill), job, error)
      && sf_fill_check_material (request, job, error))
    return TRUE;

  sf_request_release (request);

  return FALSE;
}

static void
take_arguments (SfFillCall *fill)
{
  SfFillRequest *request = &fill->request;
  SfFillSettings settings = { 0 };

  sf_call_read_settings (&fill->call, &settings);
  if (settings.grow != request->settings.grow
      || fill->painting_version != fill->scene.painting.version)
    sf_request_release (request);

  request->settings = settings;
}

gboolean
sf_fill_read (SfFillCall *fill, GError **error)
{
  take_arguments (fill);
  if (!fill->is_read && !read_image (fill, error))
    return FALSE;

  fill->is_read = TRUE;
  fill->painting_version = fill->scene.painting.version;
  fill->scene.can_fill = fill->request.hole || make_request (fill, error);

  return fill->scene.can_fill;
}

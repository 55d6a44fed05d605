#include "plugin/fill/input.h"

#include "core/box.h"
#include "plugin/common/checks.h"
#include "filters/common/alpha.h"
#include "filters/common/model.h"
#include "plugin/common/settings.h"
#include "plugin/fill/window.h"

static SfStatus
read_selection (SfFillCall *fill, const GeglRectangle *area)
{
  SfCall *call = &fill->call;
  SfRegion *hole = &fill->scene.hole;

  if (gegl_rectangle_is_empty (area))
    return SF_OK;

  hole->box =
    (SfBox) { area->x - fill->bounds.x, area->y - fill->bounds.y, area->width, area->height };
  SF_TRY (sf_inputs_read_selection (&call->inputs, area, &hole->coverage, &call->job));

  return sf_coverage_trim (&hole->coverage, &hole->box);
}

/* A translucent pixel is wholly hole, so that an anti-aliased rim ends up opaque. */
static SfStatus
find_transparency (SfFillCall *fill)
{
  SfRegion *hole = &fill->scene.hole;

  if (!babl_format_has_alpha (fill->request.format))
    return SF_OK;

  hole->box = fill->request.picture;
  SF_TRY (
    sf_extract_alpha (fill->pixels, fill->request.format, &hole->coverage, NULL, &fill->call.job));

  uint16_t *coverage = hole->coverage.pixels;

  for (size_t i = 0; i < sf_plane_area (&hole->coverage); i++)
    coverage[i] = coverage[i] < UINT16_MAX ? UINT16_MAX : 0;

  return sf_coverage_trim (&hole->coverage, &hole->box);
}

static SfStatus
read_mask (SfFillCall *fill, GimpDrawable *mask, SfRegion *region)
{
  SfCall *call = &fill->call;

  region->box = fill->request.picture;
  SF_TRY (sf_inputs_read_mask (&call->inputs, mask, &fill->bounds, &region->coverage, &call->job));

  return sf_coverage_trim (&region->coverage, &region->box);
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
  SF_TRY (settings->target == SF_TARGET_TRANSPARENCY ? find_transparency (fill)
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
  request->is_color = GIMP_IS_LAYER (call->drawable);

  const GeglRectangle area = area_of_hole (fill);
  /* The pixels, the hole before and after it is trimmed, and a dialog's picture. */
  const int pixel_size = gimp_drawable_get_bpp (call->drawable) + 2 * 2
                         + (sf_call_has_dialog (call) ? 4 : 0);

  if (!sf_check_memory ((double) area.width * area.height * pixel_size, error))
    return FALSE;
  if (request->is_color && !request->settings.source_mask)
    sf_model_start (&call->job);

  return sf_succeeded (read_planes (fill, &area), &call->job, error);
}

static void
take_arguments (SfFillCall *fill)
{
  SfFillRequest *request = &fill->request;
  SfFillSettings settings = { 0 };

  sf_settings_read (sf_fill_arguments, G_OBJECT (fill->call.config), NULL, &settings);
  if (!sf_arguments_agree (sf_fill_arguments, &request->settings, &settings, SF_STEP_READ))
    sf_call_forget (&fill->call);
  if (settings.grow != request->settings.grow
      || fill->painting_version != fill->scene.painting.version)
    sf_fill_request_release (request);

  request->settings = settings;
}

gboolean
sf_fill_read (SfFillCall *fill, GError **error)
{
  take_arguments (fill);
  if (!fill->is_read && !read_image (fill, error))
    {
      sf_call_forget (&fill->call);
      return FALSE;
    }

  fill->is_read = TRUE;
  fill->painting_version = fill->scene.painting.version;
  fill->scene.can_fill = fill->request.hole || sf_fill_make_request (fill, error);

  return fill->scene.can_fill;
}

void
sf_fill_drop_input (SfFillCall *fill)
{
  sf_fill_request_release (&fill->request);
  sf_shared_plane_clear (&fill->pixels);
  sf_plane_clear (&fill->scene.picture);
  sf_plane_clear (&fill->scene.hole.coverage);
  sf_plane_clear (&fill->scene.source.coverage);
  fill->is_read = FALSE;
}

#include "plugin/fill/window.h"

#include "core/box.h"
#include "plugin/common/checks.h"
#include "filters/common/alpha.h"

#define AUTO_REGION __attribute__ ((cleanup (clear_region))) SfRegion

static void
clear_region (SfRegion *region)
{
  sf_plane_clear (&region->coverage);
}

/* The region's coverage over any box. */
static SfStatus
spread (const SfRegion *region, SfBox box, SfPlane *coverage)
{
  if (region->coverage.pixels)
    return sf_plane_crop (&region->coverage, sf_box_within (box, region->box), coverage);

  SF_TRY (sf_plane_init (coverage, box.width, box.height, sizeof (uint16_t)));
  memset (coverage->pixels, 0, sf_plane_bytes (coverage));

  return SF_OK;
}

/* Makes `sum` of a region and the strokes of one brush. Without a dialog, it takes the region,
 * which is then needed only once. */
static SfStatus
add_strokes (SfFillCall *fill, SfRegion *region, int mark, SfRegion *sum)
{
  const SfPlane *painted = &fill->scene.painting.marks;
  const uint8_t *marks = painted->pixels;

  if (!sf_call_has_dialog (&fill->call))
    {
      SF_SWAP (*sum, *region);
      return SF_OK;
    }

  if (!marks)
    {
      sum->box = region->box;
      return sf_plane_copy (&sum->coverage, &region->coverage);
    }

  sum->box = fill->request.picture;
  SF_TRY (spread (region, sum->box, &sum->coverage));

  uint16_t *coverage = sum->coverage.pixels;

  for (size_t i = 0; i < sf_plane_area (painted); i++)
    coverage[i] = marks[i] & mark ? UINT16_MAX : coverage[i];

  return sf_coverage_trim (&sum->coverage, &sum->box);
}

static double
covered_area (const SfRegion *region)
{
  const uint16_t *coverage = region->coverage.pixels;
  size_t count = 0;

  for (size_t i = 0; coverage && i < sf_plane_area (&region->coverage); i++)
    count += coverage[i] > 0;

  return (double) count;
}

static gboolean
check_hole (const SfFillCall *fill, double area, GError **error)
{
  const gboolean is_all = area == (double) fill->bounds.width * fill->bounds.height;

  if (area > 0 && !is_all)
    return TRUE;

  if (fill->request.settings.target == SF_TARGET_TRANSPARENCY)
    return sf_fail (error, "%s",
                    is_all ? _ ("No pixel is opaque, so there is nothing to take material from.")
                           : _ ("The layer has no transparency to fill."));
  if (fill->request.settings.mask)
    return sf_fail (error, "%s",
                    is_all
                      ? _ ("The mask covers everything, so there is nothing to take material from.")
                      : _ ("The mask is empty. It should be white on what is to disappear."));
  if (is_all)
    return sf_fail (error, _ ("Everything is selected, so there is nothing to take material from. "
                              "Select only what should disappear."));
  if (!gimp_selection_is_empty (fill->call.image))
    return sf_fail (error, _ ("The selection lies outside the layer. Choose the layer that shows "
                              "the object."));

  return sf_fail (error, "%s",
                  sf_call_has_dialog (&fill->call)
                    ? _ ("Nothing is selected. Paint over what should disappear.")
                    : _ ("Nothing is selected. Select what should disappear."));
}

/* Beside what the engine needs, the window is held as pixels, as a guide or a rendering, and as the
 * hole, the source and the roles. */
static gboolean
check_memory (const SfFillRequest *request, double hole_area, GError **error)
{
  const int own = babl_format_get_bytes_per_pixel (request->format);
  const double area = (double) request->window.width * request->window.height;

  return sf_check_memory (
    area * (own + MAX (own, 4) + 2 + 2 + 1) + sf_fill_bytes (request->window, hole_area), error);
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

static SfStatus
make_planes (SfFillCall *fill, const SfRegion *hole, const SfRegion *source)
{
  SfFillRequest *request = &fill->request;
  SF_AUTO_PLANE in_hole = { 0 };
  SF_AUTO_PLANE in_source = { 0 };

  SF_TRY (spread (hole, request->window, &in_hole));
  SF_TRY (sf_fill_grow (&in_hole, request->settings.grow, &fill->call.job));
  if (source->coverage.pixels || request->settings.source_mask)
    SF_TRY (spread (source, request->window, &in_source));
  SF_TRY (get_pixels (fill));

  request->source = in_source.pixels ? sf_shared_plane_take (&in_source) : NULL;
  request->hole = sf_shared_plane_take (&in_hole);

  return SF_OK;
}

/* Retouchers often work on an empty layer above the photograph, where a fill would do nothing. */
static gboolean
check_material (const SfFillCall *fill, GError **error)
{
  const SfFillRequest *request = &fill->request;
  const SfJob *job = &fill->call.job;
  SF_AUTO_PLANE alpha = { 0 };

  if (request->settings.mask || !babl_format_has_alpha (request->format))
    return TRUE;

  return sf_succeeded (sf_extract_alpha (request->pixels, request->format, &alpha, NULL, job), job,
                       error)
         && (sf_coverage_bounds (&alpha).width > 0
             || sf_fail (error,
                         _ ("No pixel is opaque, so there is nothing to take material from.")));
}

gboolean
sf_fill_make_request (SfFillCall *fill, GError **error)
{
  SfFillRequest *request = &fill->request;
  const SfJob *job = &fill->call.job;
  AUTO_REGION hole = { 0 };
  AUTO_REGION source = { 0 };

  if (!sf_succeeded (add_strokes (fill, &fill->scene.hole, SF_MARK_HOLE, &hole), job, error)
      || !sf_succeeded (add_strokes (fill, &fill->scene.source, SF_MARK_SOURCE, &source), job,
                        error))
    return FALSE;

  const double area = covered_area (&hole);

  if (!check_hole (fill, area, error))
    return FALSE;

  request->bounds = sf_box_grow (hole.box, request->settings.grow, request->picture);
  request->window = sf_fill_window (request->bounds,
                                    source.coverage.pixels ? source.box : (SfBox) { 0 },
                                    request->picture);

  if (check_memory (request, area, error)
      && sf_succeeded (make_planes (fill, &hole, &source), job, error)
      && check_material (fill, error))
    return TRUE;

  sf_fill_request_release (request);

  return FALSE;
}

/* From masks to the planes of a request, which cover just the window that the engine asks for. */
#include "core/box.h"
#include "filters/fill/fill.h"

/* A translucent pixel is wholly hole, so that an anti-aliased rim ends up opaque. */
SfStatus
sf_fill_find_transparency (const SfPlane *pixels, const Babl *format, SfMaskPart *hole,
                           const SfJob *job)
{
  if (!babl_format_has_alpha (format))
    return SF_OK;

  hole->box = sf_plane_box (pixels);
  SF_TRY (sf_extract_alpha (pixels, format, &hole->coverage, NULL, job));

  uint16_t *coverage = hole->coverage.pixels;

  for (size_t i = 0; i < sf_plane_area (&hole->coverage); i++)
    coverage[i] = coverage[i] < UINT16_MAX ? UINT16_MAX : 0;

  return sf_coverage_trim (&hole->coverage, &hole->box);
}

static double
covered_area (const SfMaskPart *part)
{
  const uint16_t *coverage = part->coverage.pixels;
  size_t count = 0;

  for (size_t i = 0; coverage && i < sf_plane_area (&part->coverage); i++)
    count += coverage[i] > 0;

  return (double) count;
}

static gboolean
check_hole (const SfFillRequest *request, double area, GError **error)
{
  const bool is_all = area == (double) request->picture.width * request->picture.height;
  const char *fault;

  if (request->settings.target == SF_TARGET_TRANSPARENCY)
    fault = is_all ? _ ("No pixel is opaque, so there is nothing to take material from.")
                   : _ ("The layer has no transparency to fill.");
  else if (request->settings.mask)
    fault = is_all ? _ ("The mask covers everything, so there is nothing to take material from.")
                   : _ ("The mask is empty. It should be white on what is to disappear.");
  else
    fault = is_all ? _ ("Everything is selected, so there is nothing to take material from. "
                        "Select only what should disappear.")
                   : _ ("Nothing is selected. Select what should disappear.");

  return (area > 0 && !is_all) || sf_fail (error, "%s", fault);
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
make_planes (SfFillRequest *request, const SfMaskPart *hole, const SfMaskPart *source,
             const SfJob *job)
{
  SF_AUTO_PLANE in_hole = { 0 };
  SF_AUTO_PLANE in_source = { 0 };

  SF_TRY (sf_mask_part_spread (hole, request->window, &in_hole));
  SF_TRY (sf_fill_grow (&in_hole, request->settings.grow, job));
  if (source->coverage.pixels || request->settings.source_mask)
    SF_TRY (sf_mask_part_spread (source, request->window, &in_source));

  request->source = in_source.pixels ? sf_shared_plane_take (&in_source) : NULL;
  request->hole = sf_shared_plane_take (&in_hole);

  return SF_OK;
}

gboolean
sf_fill_set_hole (SfFillRequest *request, const SfMaskPart *hole, const SfMaskPart *source,
                  const SfJob *job, GError **error)
{
  const double area = covered_area (hole);

  if (!check_hole (request, area, error))
    return FALSE;

  request->bounds = sf_box_grow (hole->box, request->settings.grow, request->picture);
  request->window = sf_fill_window (request->bounds,
                                    source->coverage.pixels ? source->box : (SfBox) { 0 },
                                    request->picture);

  return check_memory (request, area, error)
         && sf_succeeded (make_planes (request, hole, source, job), job, error);
}

/* Retouchers often work on an empty layer above the photograph, where a fill would do nothing. */
gboolean
sf_fill_check_material (const SfFillRequest *request, const SfJob *job, GError **error)
{
  SF_AUTO_PLANE alpha = { 0 };

  if (request->settings.mask || !babl_format_has_alpha (request->format))
    return TRUE;

  return sf_succeeded (sf_extract_alpha (request->pixels, request->format, &alpha, NULL, job), job,
                       error)
         && (sf_coverage_bounds (&alpha).width > 0
             || sf_fail (error,
                         _ ("No pixel is opaque, so there is nothing to take material from.")));
}

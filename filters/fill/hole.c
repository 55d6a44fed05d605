/* Whether a request has something to fill, and what it needs for that. */
#include "core/box.h"
#include "filters/fill/private.h"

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
covered_area (const SfPlane *plane)
{
  const uint16_t *coverage = plane->pixels;
  size_t count = 0;

  for (size_t i = 0; i < sf_plane_area (plane); i++)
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
check_memory (const SfFillRequest *request, SfBox window, double hole_area, GError **error)
{
  const int own = babl_format_get_bytes_per_pixel (request->format);
  const double area = (double) window.width * window.height;

  return sf_check_memory (
    area * (own + MAX (own, 4) + 2 + 2 + 1) + sf_fill_bytes (window, hole_area), error);
}

/* Each earlier hole was checked when it was the current one. */
gboolean
sf_fill_measure (SfFillRequest *request, GError **error)
{
  g_auto (SfFillPlan) plan = sf_fill_plan (request->strokes);

  if (plan.current < 0)
    return check_hole (request, 0, error);

  request->bounds = (SfBox) { 0 };
  for (guint i = 0; i < plan.tasks->len; i++)
    {
      const SfFillTask *task = sf_fill_task_at (&plan, i);
      const SfBox box = sf_fill_stroke_at (request->strokes, task->index)->box;

      if (!task->is_discarded)
        request->bounds = sf_box_unite (request->bounds, sf_box_grow (box, request->settings.grow,
                                                                      request->picture));
    }

  const SfFillStroke *hole = sf_fill_strokes_current (request->strokes);
  const SfBox window = sf_fill_site (&plan, plan.current, request).window;
  const double area = covered_area (hole->coverage);

  request->area = plan.tasks->len == 1 && hole->kind == SF_STROKE_HOLE ? window : request->picture;

  return check_hole (request, area, error) && check_memory (request, window, area, error);
}

/* It stops at the first row that shows anything. */
static SfStatus
find_visible (const SfPlane *pixels, const Babl *format, bool *is_found, const SfJob *job)
{
  for (int y = 0; y < pixels->height && !*is_found; y++)
    {
      const SfPlane row = { sf_plane_row (pixels, y), pixels->width, 1, pixels->pixel_size };
      SF_AUTO_PLANE alpha = { 0 };

      SF_TRY (sf_extract_alpha (&row, format, &alpha, NULL, job));
      *is_found = sf_coverage_bounds (&alpha).width > 0;
    }

  return SF_OK;
}

/* Retouchers often work on an empty layer above the photograph, where a fill would do nothing. */
gboolean
sf_fill_check_material (const SfFillRequest *request, const SfJob *job, GError **error)
{
  bool has_material = request->settings.mask || !babl_format_has_alpha (request->format);

  if (!sf_succeeded (find_visible (request->pixels, request->format, &has_material, job), job,
                     error))
    return FALSE;

  return has_material
         || sf_fail (error, "%s",
                     request->settings.sample_merged
                         || request->settings.target == SF_TARGET_TRANSPARENCY
                       ? _ ("No pixel is opaque, so there is nothing to take material from.")
                       : _ ("No pixel is opaque, so there is nothing to take material from. To "
                            "retouch on an empty layer, turn on Sample merged."));
}

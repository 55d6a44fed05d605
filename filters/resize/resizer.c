/* The steps of a resize, for a picture without layers. */
#include "filters/resize/resize.h"

static SfStatus
make_planes (SfResizeRequest *request, const SfPixmap *picture, const SfPixmap *selection,
             const SfJob *job)
{
  const SfResizeSettings *settings = &request->settings;
  const SfBox box = sf_plane_box (&picture->pixels);
  SF_AUTO_PLANE guide = { 0 };
  SF_AUTO_PLANE marks = { 0 };

  if (selection && settings->selection != SF_MARK_NONE)
    SF_TRY (sf_resize_add_mask (&marks, selection, box, settings->selection, job));
  for (SfResizeMask mask = 0; mask < SF_MASK_COUNT; mask++)
    if (settings->masks[mask])
      SF_TRY (sf_resize_add_mask (&marks, settings->masks[mask], box, sf_resize_marks[mask], job));
  SF_TRY (sf_pixmap_to_rgba (picture, &guide, job));

  request->guide = sf_shared_plane_take (&guide);
  request->marks = sf_shared_plane_take (&marks);

  return SF_OK;
}

gboolean
sf_resizer_init (SfResizer *resizer, const SfPixmap *guide, const SfPixmap *selection,
                 const SfResizeSettings *settings, const SfDetections *detections, SfJob *job,
                 GError **error)
{
  const double area = (double) sf_plane_area (&guide->pixels);

  job->backend = settings->backend;
  *resizer =
    (SfResizer) { .request = { &sf_resize_request_type, *settings,
                               .overlays = g_array_new (FALSE, FALSE, sizeof (SfOverlaySource)),
                               .format = sf_format_rgba (guide->format), .detections = detections,
                               .may_steal_planes = true },
                  .source_size = { guide->pixels.width, guide->pixels.height } };

  return (detections || sf_resize_check_model (settings, job, error))
         && sf_check_memory (sf_resize_bytes_of_plan (settings, area), error)
         && sf_succeeded (make_planes (&resizer->request, guide, selection, job), job, error);
}

gboolean
sf_resizer_plan (SfResizer *resizer, int width, int height, SfJob *job, GError **error)
{
  SfResizeRequest *request = &resizer->request;

  job->backend = request->settings.backend;
  request->settings.width = width ? width : resizer->source_size[SF_AXIS_WIDTH];
  request->settings.height = height ? height : resizer->source_size[SF_AXIS_HEIGHT];
  sf_resize_mapping_clear (&resizer->mapping);

  /* An analysis that has failed took the planes with it, and only lack of memory can cause that. */
  if (!resizer->cache.full.plan && !request->guide->pixels)
    return sf_succeeded (SF_ERROR_MEMORY, job, error);

  return sf_succeeded (sf_resize_map (request, &resizer->cache, 1, false, &resizer->mapping, job),
                       job, error);
}

static SfStatus
render (const SfMap *map, const SfPixmap *source, const SfSwatch *background, SfPixmap *result,
        SfJob *job)
{
  const bool is_indexed = babl_format_is_palette (source->format);
  SfResizeLayer layer = { *source, sf_plane_box (&source->pixels), background };
  SF_AUTO_PLANE rgba = { 0 };
  SfBox box;

  if (sf_map_extension (map) == SF_EXTENSION_TRANSPARENT && is_indexed
      && !babl_format_has_alpha (source->format) && !source->palette_with_alpha)
    {
      SF_TRY (sf_pixmap_to_rgba (source, &rgba, job));
      layer.pixmap = (SfPixmap) { rgba, .format = sf_format_rgba (source->format) };
    }

  result->format = layer.pixmap.format;
  SF_TRY (sf_resize_render (map, &layer, &result->pixels, &box, job));
  if (result->pixels.pixel_size > layer.pixmap.pixels.pixel_size)
    result->format = is_indexed
                       ? source->palette_with_alpha
                       : sf_format_like (source->format, sf_format_is_gray (source->format), true);

  return SF_OK;
}

gboolean
sf_resizer_render (const SfResizer *resizer, const SfPixmap *source, const SfSwatch *background,
                   SfPixmap *result, SfJob *job, GError **error)
{
  const SfMap *map = resizer->mapping.map;

  job->backend = resizer->request.settings.backend;
  *result = *source;
  result->pixels = (SfPlane) { 0 };

  return sf_check_memory (
           (double) sf_map_width (map) * sf_map_height (map) * source->pixels.pixel_size, error)
         && sf_succeeded (render (map, source, background, result, job), job, error);
}

void
sf_resizer_clear (SfResizer *resizer)
{
  sf_resize_mapping_clear (&resizer->mapping);
  sf_resize_cache_clear (&resizer->cache);
  if (resizer->request.type)
    sf_request_release (&resizer->request);
}

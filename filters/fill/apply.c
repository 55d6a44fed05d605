#include "core/box.h"
#include "core/progress.h"
#include "filters/common/detect.h"
#include "filters/common/model.h"
#include "filters/fill/fill.h"
#include "filters/fill/roles.h"

const SfRequestType sf_fill_request_type = { sizeof (SfFillRequest), sf_fill_arguments,
                                             offsetof (SfFillRequest, settings),
                                             .planes = { offsetof (SfFillRequest, hole),
                                                         offsetof (SfFillRequest, source),
                                                         offsetof (SfFillRequest, pixels) } };

void
sf_fill_cache_clear (SfFillCache *cache)
{
  g_clear_pointer (&cache->fill, sf_fill_free);
  g_clear_pointer (&cache->made_for, sf_request_free);
}

/* Without the model, figures are material like anything else. */
static SfStatus
spare_figures (SfPlane *roles, const SfFillRequest *request, const SfPlane *guide, const SfJob *job)
{
  SF_AUTO_DETECTIONS detections = { 0 };
  const SfStatus status =
    sf_detect_cached (guide, sf_format_rgba (request->format), &detections, job);

  if (status != SF_OK)
    return sf_model_is_lacking (status) ? SF_OK : status;

  return sf_roles_spare_figures (roles, request->hole, &detections.maps[SF_DETECTION_FIGURE], job);
}

static SfStatus
solve (SfFillCache *cache, const SfFillRequest *request, bool is_draft, SfJob *job)
{
  const SfFillParams params = { .variation = request->settings.variation,
                                .has_source = request->source != NULL,
                                .is_draft = is_draft };
  const Babl *rgba = sf_format_rgba (request->format);
  const SfPlane *guide = request->pixels;
  SF_AUTO_PLANE converted = { 0 };
  SF_AUTO_PLANE roles = { 0 };
  SF_AUTO_PROGRESS progress;

  sf_fill_cache_clear (cache);
  sf_progress_begin (&progress, job);
  sf_progress_until (&progress, 0.1);
  if (request->format != rgba)
    {
      SF_TRY (sf_convert_pixels (request->pixels, request->format, rgba, &converted, job));
      guide = &converted;
    }

  SF_TRY (sf_roles_assign (&roles, request->hole, request->source));
  if (!request->is_channel && !request->source)
    SF_TRY (spare_figures (&roles, request, guide, job));
  SF_TRY (sf_fill_solve (&cache->fill, guide, &roles, &params, sf_progress_until (&progress, 1)));

  cache->made_for = sf_request_copy (request);
  cache->is_draft = is_draft;
  cache->tally = job->tally;

  return SF_OK;
}

/* Makes a pixel with alpha as transparent as the hole is soft. An indexed one is there or not. */
static void
fade (const SfTransfer *transfer, void *pixel, int size, int share)
{
  const bool is_indexed = transfer->encoding.sample == SF_SAMPLE_INDEX;
  SfColor color;

  if (share <= (is_indexed ? UINT16_MAX / 2 : 0))
    memset (pixel, 0, size);
  else if (!is_indexed && share < UINT16_MAX)
    {
      sf_decode (transfer, pixel, &color, 1);
      color *= (float) share / UINT16_MAX;
      sf_encode (transfer, &color, pixel, 1);
    }
}

static SfStatus
cut_out (const SfFillRequest *request, const Babl *format, SfPlane *filled, const SfJob *job)
{
  const SfBox box = sf_box_within (request->bounds, request->window);
  const SfEncoding encoding = sf_encoding_of (format, true);
  SF_AUTO_PLANE faded = { 0 };
  SfTransfer transfer;

  SF_TRY (sf_convert_pixels (filled, request->format, format, &faded, job));
  sf_transfer_init (&transfer, &encoding);

  for (int y = 0; y < box.height; y++)
    for (int x = 0; x < box.width; x++)
      fade (&transfer, sf_plane_pixel (&faded, x, y), faded.pixel_size,
            *(const uint16_t *) sf_plane_pixel (request->hole, box.left + x, box.top + y));

  SF_SWAP (*filled, faded);

  return SF_OK;
}

SfStatus
sf_fill_draw (const SfFillRequest *request, SfFillCache *cache, bool is_draft,
              const Babl *cut_out_format, SfPlane *filled, SfJob *job)
{
  const SfEncoding encoding = sf_encoding_of (request->format, !request->is_channel);
  const SfBox box = sf_box_within (request->bounds, request->window);
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  sf_progress_until (&progress, 0.9);
  if (!sf_request_serves (cache->made_for, request, SF_STEP_ANALYSE)
      || (cache->is_draft && !is_draft))
    SF_TRY (solve (cache, request, is_draft, job));

  job->tally = cache->tally;
  SF_TRY (sf_plane_copy (filled, request->pixels));
  SF_TRY (sf_fill_render (cache->fill, filled, &encoding, cut_out_format ? NULL : request->hole,
                          sf_progress_until (&progress, 1)));
  SF_TRY (sf_plane_crop_in_place (filled, box.left, box.top, box.width, box.height));

  return cut_out_format ? cut_out (request, cut_out_format, filled, job) : SF_OK;
}

void
sf_fill_paste (const SfFillRequest *request, const SfPlane *filled, SfPlane *picture)
{
  const SfBox box = request->bounds;

  for (int y = 0; y < box.height; y++)
    memcpy (sf_plane_pixel (picture, box.left, box.top + y), sf_plane_row (filled, y),
            (size_t) box.width * filled->pixel_size);
}

static gboolean
set_masks (SfFillRequest *request, const SfPixmap *picture, const SfJob *job, GError **error)
{
  const SfFillSettings *settings = &request->settings;
  g_auto (SfMaskPart) hole = { 0 };
  g_auto (SfMaskPart) source = { 0 };
  SfStatus status = SF_OK;

  if (settings->target == SF_TARGET_TRANSPARENCY)
    status = sf_fill_find_transparency (&picture->pixels, picture->format, &hole, job);
  else if (settings->mask)
    status = sf_mask_part_init (&hole, settings->mask, request->picture, job);
  if (settings->source_mask && status == SF_OK)
    status = sf_mask_part_init (&source, settings->source_mask, request->picture, job);

  return sf_succeeded (status, job, error)
         && sf_fill_set_hole (request, &hole, &source, job, error);
}

static gboolean
set_pixels (SfFillRequest *request, const SfPixmap *picture, const SfJob *job, GError **error)
{
  SF_AUTO_PLANE window = { 0 };

  if (!sf_succeeded (sf_plane_crop (&picture->pixels, request->window, &window), job, error))
    return FALSE;

  request->pixels = sf_shared_plane_take (&window);

  return sf_fill_check_material (request, job, error);
}

gboolean
sf_fill_apply (const SfPixmap *picture, const SfFillSettings *settings, SfPixmap *result,
               SfJob *job, GError **error)
{
  SfFillRequest request = { &sf_fill_request_type, *settings, sf_plane_box (&picture->pixels),
                            picture->format, .is_channel = picture->is_channel };
  g_auto (SfFillCache) cache = { 0 };
  SF_AUTO_PLANE filled = { 0 };

  job->backend = settings->backend;
  *result = *picture;
  result->pixels = (SfPlane) { 0 };

  const gboolean is_done =
    set_masks (&request, picture, job, error) && set_pixels (&request, picture, job, error)
    && sf_succeeded (sf_fill_draw (&request, &cache, false, NULL, &filled, job), job, error)
    && sf_succeeded (sf_plane_copy (&result->pixels, &picture->pixels), job, error);

  if (is_done)
    sf_fill_paste (&request, &filled, &result->pixels);
  sf_request_release (&request);

  return is_done;
}

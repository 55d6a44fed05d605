/* Fills the holes one after another. A patch is known by a key of all that it must follow: its own
 * strokes and settings, and the earlier patches that it touches. So it stays as it is whatever
 * happens elsewhere, and a new stroke costs the same however many came before. */
#include "core/box.h"
#include "core/progress.h"
#include "core/warning.h"
#include "filters/common/digest.h"
#include "filters/fill/private.h"

/* A patch must fit another one that is this close. */
static const int TOUCHING = 8;

/* How much steeper the soft rim of a grown hole is. */
static const int FIRMNESS = 8;

const SfRequestType sf_fill_request_type = { sizeof (SfFillRequest), sf_fill_arguments,
                                             offsetof (SfFillRequest, settings),
                                             .planes = { offsetof (SfFillRequest, pixels) },
                                             .array = offsetof (SfFillRequest, strokes) };

typedef struct
{
  const SfFillRequest *request;
  SfFillCache *cache;
  const SfFillPlan *plan;
  GPtrArray *done;
  bool is_draft;

  /* Of the hole in hand. */
  guint number;
  const SfFillStroke *stroke;
  SfFillSite site;
  int variation;
} Run;

static void
clear_patch (gpointer data)
{
  SfFillPatch *patch = data;

  sf_plane_clear (&patch->coverage);
  sf_plane_clear (&patch->pixels);
  sf_plane_clear (&patch->colors);
  sf_detections_clear (&patch->left);
}

void
sf_fill_patch_release (gpointer patch)
{
  g_atomic_rc_box_release_full (patch, clear_patch);
}

void
sf_fill_cache_clear (SfFillCache *cache)
{
  g_clear_pointer (&cache->patches, g_ptr_array_unref);
  g_clear_pointer (&cache->spares, g_ptr_array_unref);
  g_clear_pointer (&cache->made_for, sf_request_free);
  sf_detections_clear (&cache->detections);
  cache->has_looked = false;
}

/* An indexed pixel is replaced or not. */
static void
blend (const SfTransfer *transfer, void *pixel, const void *fill, int size, int share)
{
  const bool is_indexed = transfer->encoding.sample == SF_SAMPLE_INDEX;
  SfColor colors[2];

  if (share > (is_indexed ? UINT16_MAX / 2 : UINT16_MAX - 1))
    memcpy (pixel, fill, size);
  else if (!is_indexed && share > 0)
    {
      sf_decode (transfer, pixel, &colors[0], 1);
      sf_decode (transfer, fill, &colors[1], 1);
      colors[0] += (float) share / UINT16_MAX * (colors[1] - colors[0]);
      sf_encode (transfer, &colors[0], pixel, 1);
    }
}

static void
paste_patch (const SfFillPatch *patch, const SfPlane *pixels, const SfTransfer *transfer,
             SfPlane *plane, SfBox box)
{
  const SfBox common = sf_box_grow (patch->box, 0, box);
  const SfBox from = sf_box_within (common, patch->box);
  const SfBox to = sf_box_within (common, box);

  for (int y = 0; y < common.height; y++)
    for (int x = 0; x < common.width; x++)
      blend (transfer, sf_plane_pixel (plane, to.left + x, to.top + y),
             sf_plane_pixel (pixels, from.left + x, from.top + y), plane->pixel_size,
             *(const uint16_t *) sf_plane_pixel (&patch->coverage, from.left + x, from.top + y));
}

SfStatus
sf_fill_paste (const SfFillRequest *request, const GPtrArray *patches, SfPlane *plane, SfBox box,
               const Babl *format, const SfJob *job)
{
  const SfEncoding encoding = sf_encoding_of (format, !request->is_channel);
  SfTransfer transfer;

  sf_transfer_init (&transfer, &encoding);
  for (guint i = 0; i < patches->len; i++)
    {
      const SfFillPatch *patch = patches->pdata[i];
      SF_AUTO_PLANE converted = { 0 };

      if (!sf_boxes_overlap (patch->box, box))
        continue;
      if (format != request->format)
        SF_TRY (sf_convert_pixels (&patch->pixels, request->format, format, &converted, job));
      paste_patch (patch, converted.pixels ? &converted : &patch->pixels, &transfer, plane, box);
    }

  return SF_OK;
}

/* A source that was painted and wholly erased is none. */
static SfStatus
assign_roles (const Run *run, const SfPlane *hole, SfPlane *roles, bool *has_source)
{
  SF_AUTO_PLANE source = { 0 };

  if (run->site.has_source)
    SF_TRY (sf_fill_gather (run->plan, run->number, &run->site, SF_FILL_MASK_SOURCE, &source));
  *has_source = source.pixels
                && (run->request->settings.source_mask || sf_coverage_bounds (&source).width > 0);

  return sf_roles_assign (roles, hole, *has_source ? &source : NULL);
}

static SfStatus
solve (const Run *run, const SfPlane *pixels, const SfPlane *hole, SfFill **fill, SfJob *job)
{
  const SfFillRequest *request = run->request;
  const Babl *rgba = sf_format_rgba (request->format);
  SF_AUTO_PLANE converted = { 0 };
  SF_AUTO_PLANE roles = { 0 };
  SF_AUTO_PLANE straight = { 0 };
  SF_AUTO_PROGRESS progress;
  SfFillParams params = { .variation = run->variation, .is_draft = run->is_draft };

  sf_progress_begin (&progress, job);
  sf_progress_until (&progress, 0.1);
  if (request->format != rgba)
    SF_TRY (sf_convert_pixels (pixels, request->format, rgba, &converted, job));
  if (run->site.has_lines)
    SF_TRY (sf_fill_gather (run->plan, run->number, &run->site, SF_FILL_MASK_STRAIGHT, &straight));
  params.straight = straight.pixels ? &straight : NULL;

  const SfPlane *guide = converted.pixels ? &converted : pixels;

  SF_TRY (assign_roles (run, hole, &roles, &params.has_source));
  if (!request->is_channel && !params.has_source)
    SF_TRY (run->stroke->kind == SF_STROKE_HOLE
              ? sf_roles_spare_nearby (&roles, guide, rgba, job)
              : sf_roles_spare_known (&roles, run->site.window, run->cache, run->done, job));

  return sf_fill_solve (fill, guide, &roles, &params, sf_progress_until (&progress, 1));
}

/* A pixel of hair that is half selected is half object, and half a fill would leave a ghost of it.
 * A hole that is nowhere wholly selected keeps its strength. */
static void
firm_up (SfPlane *hole)
{
  uint16_t *coverage = hole->pixels;
  int most = 0;

  for (size_t i = 0; i < sf_plane_area (hole); i++)
    most = sf_max (most, coverage[i]);
  for (size_t i = 0; i < sf_plane_area (hole); i++)
    coverage[i] = (uint16_t) sf_min (FIRMNESS * coverage[i], most);
}

static SfStatus
fill_patch (const Run *run, SfFillPatch *patch, SfJob *job)
{
  const SfFillRequest *request = run->request;
  const SfEncoding encoding = sf_encoding_of (request->format, !request->is_channel);
  const SfBox window = run->site.window;
  SF_AUTO_PLANE pixels = { 0 };
  SF_AUTO_PLANE hole = { 0 };
  SF_AUTO_FILL fill = NULL;
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  SF_TRY (sf_fill_gather (run->plan, run->number, &run->site, SF_FILL_MASK_HOLE, &hole));
  SF_TRY (sf_fill_grow (&hole, request->settings.grow, job));
  SF_TRY (sf_plane_crop (request->pixels, sf_box_within (window, request->area), &pixels));
  SF_TRY (sf_fill_paste (request, run->done, &pixels, window, request->format, job));

  /* A stroke may have been erased wholly. */
  if (sf_coverage_bounds (&hole).width > 0)
    {
      SF_TRY (solve (run, &pixels, &hole, &fill, sf_progress_until (&progress, 0.9)));
      SF_TRY (sf_fill_render (fill, &pixels, &encoding, sf_progress_until (&progress, 1)));
      patch->warnings = sf_fill_is_doubtful (fill) ? SF_WARNING_POOR_FILL : 0;
    }

  SF_TRY (sf_plane_crop (&hole, sf_box_within (patch->box, window), &patch->coverage));
  if (request->settings.grow > 0)
    firm_up (&patch->coverage);

  return sf_plane_crop (&pixels, sf_box_within (patch->box, window), &patch->pixels);
}

static guint64
key_of (const Run *run)
{
  const SfFillSettings *settings = &run->request->settings;
  const SfBox near = sf_box_grow (run->site.bounds, TOUCHING, run->request->picture);
  guint64 key = run->site.digest;

  key = sf_digest_word (key, run->variation);
  key = sf_digest_word (key, settings->grow);
  key = sf_digest_word (key, settings->backend);
  for (guint i = 0; i < run->done->len; i++)
    {
      const SfFillPatch *patch = run->done->pdata[i];

      if (sf_boxes_overlap (patch->box, near))
        key = sf_digest_word (key + patch->is_draft, patch->key);
    }

  return key;
}

/* Adds the patch of the hole in hand to those that are done. */
static SfStatus
add_patch (const Run *run, SfJob *job)
{
  GPtrArray *spares = run->cache->spares;
  const guint64 key = key_of (run);

  for (guint i = spares->len; i-- > 0;)
    {
      SfFillPatch *spare = spares->pdata[i];

      if (spare->key == key && (run->is_draft || !spare->is_draft))
        {
          g_ptr_array_add (run->done, g_atomic_rc_box_acquire (spare));
          return SF_OK;
        }
    }

  SfFillPatch patch = {
    .box = run->site.bounds, .serial = run->stroke->serial, .key = key, .is_draft = run->is_draft
  };

  job->tally = (SfTally) { 0 };

  const SfStatus status = fill_patch (run, &patch, job);

  if (status != SF_OK)
    {
      clear_patch (&patch);
      return status;
    }

  patch.tally = job->tally;
  g_ptr_array_add (spares, g_atomic_rc_box_dup (sizeof patch, &patch));
  g_ptr_array_add (run->done, g_atomic_rc_box_acquire (spares->pdata[spares->len - 1]));

  return SF_OK;
}

/* What was finished before a cancellation stays among the spares. */
static void
finish (SfFillCache *cache, GPtrArray *done, SfJob *job)
{
  g_clear_pointer (&cache->patches, g_ptr_array_unref);
  cache->patches = g_ptr_array_ref (done);
  g_ptr_array_set_size (cache->spares, 0);
  job->tally = (SfTally) { 0 };

  for (guint i = 0; i < done->len; i++)
    {
      SfFillPatch *patch = done->pdata[i];

      g_ptr_array_add (cache->spares, g_atomic_rc_box_acquire (patch));
      job->tally.cpu += patch->tally.cpu;
      job->tally.gpu += patch->tally.gpu;
    }
}

SfStatus
sf_fill_update (SfFillCache *cache, const SfFillRequest *request, bool is_draft, SfJob *job)
{
  g_auto (SfFillPlan) plan = sf_fill_plan (request->strokes);
  g_autoptr (GPtrArray) done = g_ptr_array_new_with_free_func (sf_fill_patch_release);
  Run run = { request, cache, &plan, done, .is_draft = is_draft };
  SF_AUTO_PROGRESS progress;

  sf_progress_begin (&progress, job);
  if (!sf_request_serves (cache->made_for, request, SF_STEP_READ))
    {
      sf_fill_cache_clear (cache);
      cache->made_for = sf_request_copy (request);
      cache->spares = g_ptr_array_new_with_free_func (sf_fill_patch_release);
    }

  for (; run.number < plan.tasks->len; run.number++)
    {
      const SfFillTask *task = sf_fill_task_at (&plan, run.number);

      if (task->is_discarded)
        continue;

      run.stroke = sf_fill_stroke_at (request->strokes, task->index);
      run.site = sf_fill_site (&plan, run.number, request);
      run.variation = task->retries
                      + (run.stroke->kind == SF_STROKE_HOLE ? request->settings.variation : 0);
      SF_TRY (
        add_patch (&run, sf_progress_until (&progress, (run.number + 1.0) / plan.tasks->len)));
    }

  finish (cache, done, job);

  return SF_OK;
}

unsigned
sf_fill_warnings (const SfFillCache *cache)
{
  unsigned warnings = 0;

  for (guint i = 0; i < cache->patches->len; i++)
    warnings |= ((const SfFillPatch *) cache->patches->pdata[i])->warnings;

  return warnings;
}

#include "ui/resize/preview.h"

#include "filters/common/messages.h"
#include "filters/common/model.h"

enum
{
  SKETCH_SIDE = 400 /* at most; a blur looks no better with more */
};

static void
clear_preview (SfPreview *base)
{
  SfResizePreview *preview = (SfResizePreview *) base;

  sf_resize_mapping_clear (&preview->mapping);
  g_free (preview->advice);
  g_clear_pointer (&preview->framings, g_array_unref);
  sf_plane_clear (&preview->colors);
  sf_plane_clear (&preview->blur);
  sf_plane_clear (&preview->saliency);
  sf_plane_clear (&preview->seam_order);
}

static void
clear_framing (gpointer framing)
{
  clear_preview (framing);
  g_free (((SfPreview *) framing)->warning);
}

static SfStatus
sketch_blur (const SfResizeRequest *request, SfResizePreview *preview)
{
  const SfMap *map = preview->mapping.map;
  const SfEncoding encoding = sf_encoding_of (request->format, true);
  const int reduction = sf_divide_up (MAX (sf_map_width (map), sf_map_height (map)), SKETCH_SIDE);

  return sf_map_sketch_blur (map, request->picture, &encoding, reduction, &preview->blur);
}

/* Makes all that it takes to show the result, by a plan that is `reduction` times smaller. */
static SfStatus
make_result (const SfResizeRequest *request, SfResizeCache *plans, int reduction,
             SfResizePreview *preview, SfJob *job)
{
  const SfResizeSettings *settings = &request->settings;
  const SfEncoding encoding = sf_encoding_of (request->format, true);
  SfPreview *base = &preview->base;

  preview->map_reduction = reduction;
  SF_TRY (sf_resize_map (request, plans, reduction, base->reduction > 1, &preview->mapping, job));

  SfMap *map = preview->mapping.map;

  SF_TRY (sf_map_index (map, job));

  /* A removal may have left less than was asked for. */
  base->width = settings->width
                - (sf_divide_up (settings->width, reduction) - sf_map_width (map)) * reduction;
  base->height = settings->height
                 - (sf_divide_up (settings->height, reduction) - sf_map_height (map)) * reduction;
  base->warning = sf_describe_warnings (preview->mapping.warnings);

  if (base->reduction == 1 && !request->is_indexed && sf_map_mixes (map))
    return sf_map_render (map, request->picture, &encoding, &preview->colors, job);

  return sf_map_extension (map) == SF_EXTENSION_BLUR ? sketch_blur (request, preview) : SF_OK;
}

static SfStatus
make_framings (SfResizeCache *plans, SfResizeRequest request, GArray *framings, SfJob *job)
{
  for (int i = 0, count = 1; i < count; i++)
    {
      request.settings.variation = i;
      g_array_append_vals (framings, &(SfResizePreview) { .base.reduction = 2 }, 1);
      SF_TRY (make_result (&request, plans, 1, &g_array_index (framings, SfResizePreview, i), job));
      count = MIN (sf_plan_variation_count (sf_resize_cached_plan (plans, 1)), SF_MOST_FRAMINGS);
    }

  return SF_OK;
}

static void
drop_framings (SfResizePreviewCache *cache)
{
  g_clear_pointer (&cache->framings, g_array_unref);
  g_clear_pointer (&cache->framings_made_for, sf_request_free);
}

void
sf_resize_preview_cache_clear (SfResizePreviewCache *cache)
{
  sf_resize_cache_clear (&cache->plans);
  drop_framings (cache);
}

/* They are the same whichever of them is chosen, or if a crop is. Making them leaves the plan at
 * another framing, so it comes before the true result. */
static SfStatus
find_framings (SfResizePreviewCache *cache, SfResizeRequest request, SfResizePreview *preview,
               SfJob *job)
{
  request.settings.variation = 0;
  request.crop = (SfBox) { 0 };

  if (!sf_resize_request_serves (cache->framings_made_for, &request, SF_STEP_RENDER))
    {
      g_autoptr (GArray) framings = g_array_new (FALSE, FALSE, sizeof (SfResizePreview));

      g_array_set_clear_func (framings, clear_framing);
      SF_TRY (make_framings (&cache->plans, request, framings, job));
      drop_framings (cache);
      cache->framings = g_steal_pointer (&framings);
      cache->framings_made_for = sf_request_copy (&request);
    }

  preview->framings = g_array_ref (cache->framings);

  return SF_OK;
}

static SfStatus
compute (gpointer cache, gconstpointer request_data, SfPreview *base, SfJob *job)
{
  const SfResizeRequest *request = request_data;
  const SfRetargetParams *params = &request->settings.params;
  const bool is_draft = base->reduction > 1;
  SfResizePreview *preview = (SfResizePreview *) base;
  SfResizeCache *plans = &((SfResizePreviewCache *) cache)->plans;

  /* A draft is planned on a smaller picture if that saves time, or if the seams are shown.
   * Otherwise it shares the true plan, and lacks only the mixing of pixels and any new content. */
  const bool plans_draft = request->wants_seams
                           || sf_plan_needs_draft (params, request->marks->pixels != NULL);
  const int reduction = plans_draft && is_draft
                          ? sf_draft_reduction (request->guide->width, request->guide->height)
                          : 1;

  if (!is_draft && params->method == SF_METHOD_REFRAME)
    SF_TRY (find_framings (cache, *request, preview, job));

  SF_TRY (make_result (request, plans, reduction, preview, job));

  const SfPlan *plan = sf_resize_cached_plan (plans, reduction);
  const SfStatus model_status = preview->mapping.model_status;

  SF_TRY (sf_plane_copy (&preview->saliency, sf_plan_saliency (plan)));
  if (model_status != SF_OK && !sf_model_needs_weights (model_status))
    preview->advice = sf_model_explain (model_status);

  return request->wants_seams ? sf_plan_draw_order (plan, &preview->seam_order, job) : SF_OK;
}

/* New content and the other framings take too long for a drag, however small the picture is. */
static int
draft_reduction (gconstpointer data)
{
  const SfResizeRequest *request = data;
  const int reduction = sf_draft_reduction (request->guide->width, request->guide->height);

  return MAX (reduction, request->settings.params.method == SF_METHOD_REFRAME ? 2 : 1);
}

const SfPreviewer sf_resize_previewer = { sizeof (SfResizePreview), compute, clear_preview,
                                          draft_reduction };

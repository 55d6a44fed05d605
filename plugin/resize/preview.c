#include "plugin/resize/preview.h"

#include "filters/common/colors.h"
#include "filters/common/model.h"
#include "filters/resize/cache.h"
#include "filters/common/messages.h"
#include "ui/resize/preview.h"

enum
{
  SKETCH_SIDE = 400 /* at most; a blur looks no better with more */
};

static void
clear_preview (SfPreview *base)
{
  SfResizePreview *preview = (SfResizePreview *) base;

  sf_map_free (preview->map);
  g_free (preview->advice);
  g_clear_pointer (&preview->placed, g_array_unref);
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
  const SfMap *map = preview->map;
  const SfEncoding encoding = sf_encoding_of (request->format, true);
  const int reduction = sf_divide_up (MAX (sf_map_width (map), sf_map_height (map)), SKETCH_SIDE);

  return sf_map_sketch_blur (map, request->picture, &encoding, reduction, &preview->blur);
}

/* All that it takes to show the result of a plan, which is `reduction` times smaller. */
static SfStatus
make_result (const SfPlan *plan, const SfResizeRequest *request, int reduction,
             SfResizePreview *preview, SfJob *job)
{
  const SfResizeSettings *settings = &request->settings;
  SfPreview *base = &preview->base;
  const bool mixes = base->reduction == 1 && request->encoding.sample != SF_SAMPLE_INDEX;
  unsigned warnings = sf_plan_warnings (plan);

  preview->map_reduction = reduction;
  preview->kept = sf_plan_kept_box (plan);
  SF_TRY (sf_map_new (&preview->map, plan, job));
  SF_TRY (sf_map_index (preview->map, job));
  SF_TRY (sf_arrange_overlays (request->overlays, plan, preview->map, reduction, &preview->placed,
                               &warnings));

  /* A removal may have left less than was asked for. */
  base->width = settings->width
                - (sf_divide_up (settings->width, reduction) - sf_map_width (preview->map))
                    * reduction;
  base->height = settings->height
                 - (sf_divide_up (settings->height, reduction) - sf_map_height (preview->map))
                     * reduction;
  base->warning = sf_describe_warnings (warnings);

  if (mixes && sf_map_mixes (preview->map))
    return sf_map_render (preview->map, request->picture, &request->encoding, &preview->colors,
                          job);

  return sf_map_extension (preview->map) == SF_EXTENSION_BLUR ? sketch_blur (request, preview)
                                                              : SF_OK;
}

static SfStatus
make_framings (SfResizeCache *cache, SfResizeRequest request, GArray *framings, SfJob *job)
{
  for (int i = 0, count = 1; i < count; i++)
    {
      const SfCachedPlan *cached;

      request.settings.variation = i;
      SF_TRY (sf_resize_cache_update (cache, &request, 1, true, &cached, job));
      count = MIN (sf_plan_variation_count (cached->plan), SF_MOST_FRAMINGS);

      g_array_append_vals (framings, &(SfResizePreview) { .base.reduction = 2 }, 1);
      SF_TRY (make_result (cached->plan, &request, 1, &g_array_index (framings, SfResizePreview, i),
                           job));
    }

  return SF_OK;
}

/* They are the same whichever of them is chosen, or if a crop is. Making them leaves the plan at
 * another framing, so it comes before the true result. */
static SfStatus
find_framings (SfResizeCache *cache, SfResizeRequest request, SfResizePreview *preview, SfJob *job)
{
  request.settings.variation = 0;
  request.crop = (SfBox) { 0 };

  if (!sf_resize_request_serves (cache->framings_made_for, &request, SF_STEP_RENDER))
    {
      g_autoptr (GArray) framings = g_array_new (FALSE, FALSE, sizeof (SfResizePreview));

      g_array_set_clear_func (framings, clear_framing);
      SF_TRY (make_framings (cache, request, framings, job));
      sf_resize_cache_set_framings (cache, framings, &request);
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
  const SfCachedPlan *cached;

  /* A draft is planned on a smaller picture if that saves time, or if the seams are shown.
   * Otherwise it shares the true plan, and lacks only the mixing of pixels and any new content. */
  const bool plans_draft = request->wants_seams
                           || sf_plan_needs_draft (params, request->marks->pixels != NULL);
  const int reduction = plans_draft && is_draft
                          ? sf_draft_reduction (request->guide->width, request->guide->height)
                          : 1;

  if (!is_draft && params->method == SF_METHOD_REFRAME)
    SF_TRY (find_framings (cache, *request, preview, job));

  SF_TRY (sf_resize_cache_update (cache, request, reduction, is_draft, &cached, job));
  SF_TRY (make_result (cached->plan, request, reduction, preview, job));
  SF_TRY (sf_plane_copy (&preview->saliency, sf_plan_saliency (cached->plan)));
  preview->advice = cached->model_status == SF_OK || sf_model_needs_weights (cached->model_status)
                      ? NULL
                      : sf_model_explain (cached->model_status);

  return request->wants_seams ? sf_plan_draw_order (cached->plan, &preview->seam_order, job)
                              : SF_OK;
}

const SfPreviewer sf_resize_previewer = { sizeof (SfResizePreview), compute, clear_preview,
                                          sf_resize_request_free };

#include "core/box.h"
#include "filters/common/model.h"
#include "matte/matte.h"
#include "ui/snap/scene.h"

/* Where the weights are what is lacking, the dialog has a button for them. */
static char *
warn_of_color (SfStatus model_status)
{
  g_autofree char *reason = sf_model_needs_weights (model_status)
                              ? g_strdup (_ (sf_status_message (model_status)))
                              : sf_model_explain (model_status);

  return g_strjoin (" ", _ (SF_BY_COLOR_ALONE), reason, NULL);
}

static SfStatus
compute (gpointer cache_data, gconstpointer request_data, SfPreview *base, SfJob *job)
{
  SfSnapCache *cache = cache_data;
  const SfSnapRequest *request = request_data;
  SfSnapPreview *preview = (SfSnapPreview *) base;

  SF_TRY (sf_select_apply (request, cache, &preview->selection, job));
  base->width = request->canvas.width;
  base->height = request->canvas.height;
  base->warning = request->model_status == SF_OK ? NULL : warn_of_color (request->model_status);
  SF_TRY (sf_outline_trace (&preview->outline, &preview->selection.coverage));
  if (request->settings.output == SF_SNAP_TO_CUT_OUT)
    {
      SF_TRY (sf_plane_crop (
        request->picture, sf_box_within (preview->selection.box, request->read), &preview->colors));
      SF_TRY (sf_matte_colors (&preview->colors, &preview->selection.coverage, job));
    }

  preview->flow_box = cache->area;

  return request->wants_flow ? sf_plane_copy (&preview->flow, &cache->flow) : SF_OK;
}

static void
clear_preview (SfPreview *base)
{
  SfSnapPreview *preview = (SfSnapPreview *) base;

  sf_mask_part_clear (&preview->selection);
  sf_outline_clear (&preview->outline);
  sf_plane_clear (&preview->colors);
  sf_plane_clear (&preview->flow);
}

const SfPreviewer sf_snap_previewer = { sizeof (SfSnapPreview), compute, clear_preview, NULL };

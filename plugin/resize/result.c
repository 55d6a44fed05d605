#include "plugin/resize/result.h"

#include "plugin/resize/overlays.h"
#include "plugin/resize/resized-layer.h"
#include "filters/common/messages.h"

GPtrArray *
sf_resize_list_sources (const SfResizeCall *resize)
{
  return resize->request.settings.all_layers ? sf_list_drawables (resize->call.image)
                                             : sf_list_layer (resize->layer);
}

static SfStatus
color_seams (const SfPlan *plan, SfPlane *colors, const SfJob *job)
{
  SF_AUTO_PLANE order = { 0 };

  SF_TRY (sf_plan_draw_order (plan, &order, job));
  SF_TRY (sf_plane_init (colors, order.width, order.height, 4));
  for (size_t i = 0; i < sf_plane_area (&order); i++)
    ((uint32_t *) colors->pixels)[i] = sf_seam_color (((const uint8_t *) order.pixels)[i]);

  return SF_OK;
}

static SfStatus
make_map (SfResizeCall *resize)
{
  SfJob *job = &resize->call.job;
  const SfCachedPlan *cached;

  SF_TRY (sf_resize_cache_update (&resize->cache, &resize->request, 1, false, &cached, job));
  SF_TRY (sf_map_new (&resize->map, cached->plan, job));

  unsigned warnings = sf_plan_warnings (cached->plan);

  SF_TRY (sf_arrange_overlays (resize->request.overlays, cached->plan, resize->map, 1,
                               &resize->placed, &warnings));
  if (resize->request.settings.seam_map)
    SF_TRY (color_seams (cached->plan, &resize->seam_colors, job));
  resize->call.warning = sf_describe_warnings (warnings);
  resize->kept = sf_plan_kept_box (cached->plan);
  resize->model_status = cached->model_status;

  /* The new pixels need the room. */
  sf_resize_cache_clear (&resize->cache);
  sf_plane_clear (resize->request.guide);

  return SF_OK;
}

static void
clear_resized_layer (gpointer resized)
{
  sf_plane_clear (&((SfResizedLayer *) resized)->pixels);
}

SfStatus
sf_resize_compute (SfResizeCall *resize)
{
  g_autoptr (GPtrArray) sources = sf_resize_list_sources (resize);

  SF_TRY (make_map (resize));

  resize->resized_layers = g_array_new (FALSE, TRUE, sizeof (SfResizedLayer));
  g_array_set_clear_func (resize->resized_layers, clear_resized_layer);
  g_array_set_size (resize->resized_layers, sources->len);

  for (guint i = 0; i < sources->len; i++)
    {
      SfResizedLayer *resized = &g_array_index (resize->resized_layers, SfResizedLayer, i);

      resized->source = sources->pdata[i];
      if (sf_resize_overlay_of (resize, resized->source) < 0)
        SF_TRY (sf_resized_layer_compute (resize, resized));
    }

  return SF_OK;
}

void
sf_resize_drop_result (SfResizeCall *resize)
{
  g_clear_pointer (&resize->map, sf_map_free);
  g_clear_pointer (&resize->resized_layers, g_array_unref);
  g_clear_pointer (&resize->placed, g_array_unref);
  sf_plane_clear (&resize->seam_colors);
}

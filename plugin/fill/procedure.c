#include "plugin/fill/call.h"

/* Whatever was chosen last time, someone who has just drawn a selection means that. */
static gboolean
ask (SfCall *call, G_GNUC_UNUSED GError **error)
{
  SfFillCall *fill = (SfFillCall *) call;
  const SfHost host = sf_call_host (call, &fill->cache);

  if (!gimp_selection_is_empty (call->image) || !gimp_drawable_has_alpha (call->drawable))
    g_object_set (call->config, "target", "selection", "mask", NULL, NULL);

  return sf_fill_dialog_run (&host, &fill->scene);
}

static gboolean
prepare (SfCall *call, GError **error)
{
  return sf_fill_read ((SfFillCall *) call, error)
         && sf_fill_check_output ((SfFillCall *) call, error);
}

/* What the user has painted stays. */
static void
forget (SfCall *call)
{
  SfFillCall *fill = (SfFillCall *) call;

  sf_shared_plane_clear (&fill->scene.picture);
  g_clear_pointer (&fill->scene.masks, g_array_unref);
  sf_plane_clear (&fill->result);
}

static void
clear (SfCall *call)
{
  SfFillCall *fill = (SfFillCall *) call;

  g_clear_pointer (&fill->looker, g_thread_join);
  sf_fill_cache_clear (&fill->cache);
  sf_fill_scene_forget_painting (&fill->scene);
}

const SfFilter sf_fill_filter = {
  .name = "plug-in-seamfield-fill",
  .menu_label = N_ ("Content-Aware _Fill..."),
  .blurb = N_ ("Remove something, and fill its place from the surroundings"),
  .help = N_ ("Replaces the selection, or the transparent parts of a layer, with pieces from "
              "elsewhere in the picture."),
  .arguments = sf_fill_arguments,
  .declare = sf_declare_drawable_result,
  .returns_warning = TRUE,
  .call_size = sizeof (SfFillCall),
  .request_offset = offsetof (SfFillCall, request),
  .request_type = &sf_fill_request_type,
  .ask = ask,
  .prepare = prepare,
  .compute = sf_fill_compute,
  .write = sf_fill_write,
  .forget = forget,
  .clear = clear,
};

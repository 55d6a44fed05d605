#include "plugin/distance/filter.h"

#include "distance/cells.h"
#include "plugin/distance/input.h"
#include "plugin/distance/output.h"
#include "filters/distance/presets.h"
#include "plugin/distance/preview.h"
#include "plugin/distance/result.h"
#include "ui/distance/dialog.h"

static const char *
preset_label (int index)
{
  return sf_distance_presets[index].label ? _ (sf_distance_presets[index].label) : NULL;
}

static void
apply_preset (int index, GimpProcedureConfig *config)
{
  sf_distance_preset_apply (&sf_distance_presets[index], config);
}

static void
rescale_preset (int index, GimpProcedureConfig *config)
{
  sf_preset_rescale (&sf_distance_presets[index], G_OBJECT (config));
}

static gboolean
is_setting (const char *argument)
{
  return sf_arguments_find (sf_distance_arguments, argument) != NULL;
}

const SfPresetList sf_distance_preset_list = { preset_label, apply_preset, rescale_preset,
                                               is_setting };

static gboolean
ask (SfCall *call, G_GNUC_UNUSED GError **error)
{
  SfDistanceCall *distance = (SfDistanceCall *) call;
  const SfHost host = sf_call_host (call, &distance->cache);

  return sf_distance_dialog_run (&host, &distance->scene, &sf_distance_preset_list);
}

static gboolean
prepare (SfCall *call, GError **error)
{
  return sf_distance_read ((SfDistanceCall *) call, error)
         && sf_distance_check_output ((SfDistanceCall *) call, error);
}

static gpointer
copy_request (SfCall *call, int *draft_reduction)
{
  const SfDistanceCall *distance = (SfDistanceCall *) call;

  /* Cells would not keep their places in a draft. */
  *draft_reduction = sf_has_cells (&distance->request.settings.params)
                       ? 1
                       : sf_draft_reduction (distance->bounds.width, distance->bounds.height);

  return sf_distance_request_copy (&distance->request);
}

static SfStatus
compute (SfCall *call)
{
  sf_call_show_progress (call, _ ("Measuring distances"));

  return sf_distance_compute ((SfDistanceCall *) call);
}

static GimpItem *
write_result (SfCall *call)
{
  return GIMP_ITEM (sf_distance_write ((SfDistanceCall *) call));
}

static void
forget (SfCall *call)
{
  sf_distance_drop_input ((SfDistanceCall *) call);
  sf_distance_drop_result ((SfDistanceCall *) call);
}

static void
clear (SfCall *call)
{
  sf_distance_cache_clear (&((SfDistanceCall *) call)->cache);
}

const SfFilter sf_distance_filter = {
  .name = "plug-in-seamfield-distance",
  .menu_label = N_ ("_Distance Field..."),
  .blurb = N_ ("Make a distance field, an outline, a glow or a bevel from a shape"),
  .help = N_ ("Measures each pixel's distance to the edge of a shape, to a fraction of a pixel, "
              "and draws the result."),
  .arguments = sf_distance_arguments,
  .declare = sf_declare_drawable_result,
  .call_size = sizeof (SfDistanceCall),
  .ask = ask,
  .prepare = prepare,
  .copy_request = copy_request,
  .previewer = &sf_distance_previewer,
  .compute = compute,
  .write = write_result,
  .forget = forget,
  .clear = clear,
};

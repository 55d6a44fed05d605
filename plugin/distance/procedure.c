#include "distance/cells.h"
#include "plugin/common/settings.h"
#include "plugin/distance/call.h"

static SfDistanceSettings
settings_of (gpointer config)
{
  SfDistanceSettings settings = { 0 };

  sf_settings_read (sf_distance_arguments, config, &settings);

  return settings;
}

void
sf_config_apply_preset (gpointer config, const SfPreset *preset, gboolean resets)
{
  static const char *const kept[] = { "source",     "threshold",   "invert",    "output", "backend",
                                      "cell-width", "cell-height", "precision", "mask",   NULL };
  const SfDistanceSettings before = settings_of (config);
  SfDistanceSettings settings = before;

  for (const SfArgument *argument = sf_distance_arguments; resets && argument->name; argument++)
    if (!g_strv_contains (kept, argument->name))
      sf_argument_reset (argument, &settings);

  sf_preset_apply (preset, &settings);
  sf_settings_write (sf_distance_arguments, config, &before, &settings);
}

void
sf_config_rescale_preset (gpointer config, const SfPreset *preset)
{
  const SfDistanceSettings before = settings_of (config);
  SfDistanceSettings settings = before;

  sf_preset_rescale (preset, &settings);
  sf_settings_write (sf_distance_arguments, config, &before, &settings);
}

static const char *
preset_label (int index)
{
  return sf_distance_presets[index].label ? _ (sf_distance_presets[index].label) : NULL;
}

static void
apply_preset (int index, GimpProcedureConfig *config)
{
  sf_config_apply_preset (config, &sf_distance_presets[index], TRUE);
}

static void
rescale_preset (int index, GimpProcedureConfig *config)
{
  sf_config_rescale_preset (config, &sf_distance_presets[index]);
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

  distance->scene.settings = &distance->request.settings;

  return sf_distance_dialog_run (&host, &distance->scene, &sf_distance_preset_list);
}

static SfStatus
read_art (SfDistanceCall *distance)
{
  SfCall *call = &distance->call;
  g_auto (SfPixmap) art = { 0 };

  SF_TRY (sf_inputs_read_pixmap (&call->inputs, call->drawable, distance->bounds, &art));
  if (sf_call_has_dialog (call))
    SF_TRY (sf_pixmap_to_rgba (&art, &distance->scene.original, &call->job));
  distance->request.art = sf_shared_plane_take (&art.pixels);

  return SF_OK;
}

static SfStatus
read_mask (SfDistanceCall *distance, SfPlane *coverage)
{
  SfCall *call = &distance->call;
  GimpDrawable *mask = distance->request.settings.mask;
  const GeglRectangle bounds = sf_drawable_bounds (mask);
  g_auto (SfPixmap) pixmap = { 0 };
  bool is_alpha;

  SF_TRY (sf_inputs_read_pixmap (&call->inputs, mask, bounds, &pixmap));
  SF_TRY (sf_pixmap_coverage (&pixmap, coverage, &is_alpha, &call->job));

  return sf_plane_crop_in_place (coverage, distance->bounds.x - bounds.x,
                                 distance->bounds.y - bounds.y, distance->bounds.width,
                                 distance->bounds.height);
}

static SfStatus
read_image (SfDistanceCall *distance)
{
  SfCall *call = &distance->call;
  SfDistanceRequest *request = &distance->request;
  const gboolean keeps_art = sf_distance_uses_art (&request->settings) || sf_call_has_dialog (call);
  SF_AUTO_PLANE selection = { 0 };

  sf_inputs_note (&call->inputs, call->drawable);
  if (keeps_art || request->settings.source != SF_SOURCE_SELECTION)
    SF_TRY (read_art (distance));
  if (request->settings.mask)
    SF_TRY (read_mask (distance, &selection));
  if (distance->had_selection && sf_distance_uses_selection (&request->settings))
    SF_TRY (sf_inputs_read_selection (&call->inputs, &distance->bounds, &selection, &call->job));
  SF_TRY (sf_distance_find_shape (request, selection.pixels ? &selection : NULL, &call->job));
  if (!keeps_art)
    sf_shared_plane_clear (&request->art);

  return SF_OK;
}

/* Nearest colours choose their shape by rules of their own, so it is read anew for them. */
static void
take_arguments (SfDistanceCall *distance)
{
  SfCall *call = &distance->call;
  SfDistanceRequest *request = &distance->request;
  const bool is_selected = !gimp_selection_is_empty (call->image);
  SfDistanceSettings settings = { 0 };

  sf_call_read_settings (call, &settings);
  if ((settings.params.render == SF_RENDER_NEAREST_COLOR)
        != (request->settings.params.render == SF_RENDER_NEAREST_COLOR)
      || (sf_distance_uses_selection (&settings) && is_selected != distance->had_selection))
    sf_call_forget (call);

  distance->bounds = sf_drawable_bounds (call->drawable);
  distance->had_selection = is_selected;
  request->settings = settings;
  request->format = gimp_drawable_get_format (call->drawable);
  request->is_channel = !GIMP_IS_LAYER (call->drawable);
}

static gboolean
read_if_needed (SfDistanceCall *distance, GError **error)
{
  const SfDistanceRequest *request = &distance->request;
  const GeglRectangle *bounds = &distance->bounds;
  const double art_bytes = (double) bounds->width * bounds->height
                           * babl_format_get_bytes_per_pixel (request->format);

  if (request->coverage)
    return sf_succeeded (sf_sheet_check_size (&request->settings.params, bounds->width,
                                              bounds->height),
                         &distance->call.job, error);

  return sf_distance_check_size (&request->settings, bounds->width, bounds->height, art_bytes,
                                 error)
         && sf_call_has_read (&distance->call, read_image (distance), error);
}

static gboolean
prepare (SfCall *call, GError **error)
{
  SfDistanceCall *distance = (SfDistanceCall *) call;

  take_arguments (distance);

  return read_if_needed (distance, error) && sf_distance_check_shape (&distance->request, error)
         && sf_distance_check_output (distance, error);
}

static void
forget (SfCall *call)
{
  SfDistanceCall *distance = (SfDistanceCall *) call;

  sf_plane_clear (&distance->scene.original);
  sf_pixmap_clear (&distance->result);
  sf_plane_clear (&distance->selection);
  if (distance->new_image)
    gimp_image_delete (g_steal_pointer (&distance->new_image));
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
  .returns_warning = TRUE,
  .call_size = sizeof (SfDistanceCall),
  .request_offset = offsetof (SfDistanceCall, request),
  .request_type = &sf_distance_request_type,
  .ask = ask,
  .prepare = prepare,
  .compute = sf_distance_compute,
  .write = sf_distance_write,
  .forget = forget,
  .clear = clear,
};

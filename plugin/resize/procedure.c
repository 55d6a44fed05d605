#include "plugin/common/edit.h"
#include "plugin/common/settings.h"
#include "plugin/resize/call.h"

static void
declare (GimpProcedure *procedure)
{
  gimp_procedure_add_layer_return_value (procedure, "layer", _ ("Layer"), _ ("The resized layer"),
                                         FALSE, G_PARAM_READWRITE);
}

static void
declare_crop (GimpProcedure *procedure)
{
  const char *const results[][2] = { { "crop-x", _ ("Left edge of the crop") },
                                     { "crop-y", _ ("Top edge of the crop") },
                                     { "crop-width", _ ("Width of the crop") },
                                     { "crop-height", _ ("Height of the crop") } };

  for (int i = 0; i < SF_COUNT_OF (results); i++)
    gimp_procedure_add_int_return_value (
      procedure, results[i][0], results[i][1],
      _ ("The crop is the part of the source that the result shows, in pixels of the source"), 0,
      SF_MAX_SIDE, 0, G_PARAM_READWRITE);
}

static void
return_crop (const SfCall *call, GimpValueArray *values, int first)
{
  const SfBox crop = ((const SfResizeCall *) call)->mapping.crop;
  const int numbers[] = { crop.left, crop.top, crop.width, crop.height };

  for (int i = 0; i < SF_COUNT_OF (numbers); i++)
    GIMP_VALUES_SET_INT (values, first + i, numbers[i]);
}

static gboolean
begin (SfCall *call, GError **error)
{
  SfResizeCall *resize = (SfResizeCall *) call;

  resize->layer = sf_layer_of (call->drawable);
  if (!resize->layer)
    return sf_fail (error,
                    _ ("Select a layer. Channels are resized with it when \"All layers\" is on."));

  call->drawable = GIMP_DRAWABLE (resize->layer);
  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    sf_resize_recall_masks (call);

  return TRUE;
}

static SfResizeSettings
settings_of (GimpProcedureConfig *config)
{
  SfResizeSettings settings = { 0 };

  sf_settings_read (sf_resize_arguments, G_OBJECT (config), &settings);

  return settings;
}

/* As the dialog opens on a picture of this size, a size that was chosen for another picture becomes
 * the largest one of its shape. */
static void
adapt_size (GimpProcedureConfig *config, int width, int height)
{
  const SfResizeSettings last = settings_of (config);
  const int last_width = last.width ? last.width : last.source_width;
  const int last_height = last.height ? last.height : last.source_height;

  /* The settings may have no source, and the picture may be their source or their result. */
  if (last.source_width == 0 || last.source_height == 0
      || (last.source_width == width && last.source_height == height)
      || (last_width == width && last_height == height))
    return;

  const double scale = MIN ((double) width / last_width, (double) height / last_height);
  const gboolean had_shape = last.width || last.height;
  const int new_width = had_shape ? MAX ((int) lround (scale * last_width), 1) : width;
  const int new_height = had_shape ? MAX ((int) lround (scale * last_height), 1) : height;

  g_object_set (config, "width", new_width == width ? 0 : new_width, "height",
                new_height == height ? 0 : new_height, "anchor", "auto", NULL);
}

/* Notes the size of the picture that the settings are for. */
static void
note_source (GimpProcedureConfig *config, int width, int height)
{
  const SfResizeSettings settings = settings_of (config);

  if (settings.source_width != width || settings.source_height != height)
    g_object_set (config, "source-width", width, "source-height", height, NULL);
}

/* Notes the picture itself, which only its pixels tell from the next one of the same camera. A
 * focus and a variation that were chosen for another are dropped. Returns whether it was another.
 */
static gboolean
note_picture (GimpProcedureConfig *config, guint64 fingerprint)
{
  const int digest = (int) (fingerprint % G_MAXINT) + 1;

  if (settings_of (config).source_digest == digest)
    return FALSE;

  g_object_set (config, "source-digest", digest, "focus-x", -1.0, "focus-y", -1.0, "variation", 0,
                NULL);

  return TRUE;
}

static gboolean
ask (SfCall *call, G_GNUC_UNUSED GError **error)
{
  SfResizeCall *resize = (SfResizeCall *) call;
  const SfHost host = sf_call_host (call, &resize->cache);
  const GeglRectangle area = sf_resize_area (resize);

  resize->scene.settings = &resize->request.settings;
  adapt_size (call->config, area.width, area.height);

  return sf_resize_dialog_run (&host, &resize->scene);
}

static gboolean
prepare (SfCall *call, GError **error)
{
  SfResizeCall *resize = (SfResizeCall *) call;
  const GeglRectangle area = sf_resize_area (resize);

  if (sf_call_has_dialog (call))
    note_source (call->config, area.width, area.height);

  if (!sf_resize_read (resize, error))
    return FALSE;

  /* Only now is it known which picture this is. */
  const gboolean has_changed_arguments = call->run_mode != GIMP_RUN_NONINTERACTIVE
                                         && note_picture (call->config, resize->guide_fingerprint);

  return (!has_changed_arguments || sf_resize_read (resize, error))
         && sf_resize_check_output (resize, error);
}

/* Without a dialog, the warning and the advice on the model come as messages, unless a batch
 * reports them. Someone who has never installed the model hears of it only when reframing. */
static void
tell (const SfResizeCall *resize)
{
  const gboolean advises = sf_resize_misses_model (&resize->request.settings, &resize->mapping);

  if (resize->for_batch)
    {
      *resize->for_batch = (SfResizeMapping) { NULL, resize->mapping.crop, resize->mapping.warnings,
                                               NULL, resize->mapping.model_status };
      return;
    }

  if (resize->call.warning)
    gimp_message (resize->call.warning);
  if (advises)
    sf_tell_of_missing_model (resize->mapping.model_status);
}

static GimpItem *
write_result (SfCall *call)
{
  const SfResizeCall *resize = (SfResizeCall *) call;
  GimpLayer *result = sf_resize_write (resize);

  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    sf_resize_remember (resize);

  if (!sf_call_has_dialog (call))
    tell (resize);

  return GIMP_ITEM (result);
}

/* What the user has painted stays. */
static void
forget (SfCall *call)
{
  SfResizeCall *resize = (SfResizeCall *) call;

  sf_plane_clear (&resize->pixels);
  sf_plane_clear (&resize->scene.masks);
  g_clear_pointer (&resize->overlays, g_ptr_array_unref);
  g_clear_pointer (&resize->scene.overlays, g_array_unref);
  resize->scene.picture = NULL;
  sf_resize_mapping_clear (&resize->mapping);
  g_clear_pointer (&resize->resized_layers, g_array_unref);
  sf_plane_clear (&resize->seam_colors);
}

static void
clear (SfCall *call)
{
  SfResizeCall *resize = (SfResizeCall *) call;

  sf_resize_preview_cache_clear (&resize->cache);
  sf_painting_clear (&resize->scene.painting);
}

const SfFilter sf_resize_filter = {
  .name = "plug-in-seamfield-resize",
  .menu_label = N_ ("Content-Aware _Resize..."),
  .blurb = N_ ("Change a picture's size and shape without distorting its subject"),
  .help = N_ ("Crops, squeezes or extends the picture where that shows least. Masks protect some "
              "areas and remove others."),
  .arguments = sf_resize_arguments,
  .declare = declare,
  .returns_warning = TRUE,
  .declare_details = declare_crop,
  .return_details = return_crop,
  .call_size = sizeof (SfResizeCall),
  .request_offset = offsetof (SfResizeCall, request),
  .request_type = &sf_resize_request_type,
  .begin = begin,
  .ask = ask,
  .prepare = prepare,
  .compute = sf_resize_compute,
  .write = write_result,
  .forget = forget,
  .clear = clear,
};

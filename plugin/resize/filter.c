#include "plugin/resize/filter.h"

#include "filters/common/model.h"
#include "plugin/common/caller.h"
#include "plugin/common/checks.h"
#include "plugin/common/edit.h"
#include "plugin/resize/input.h"
#include "plugin/resize/output.h"
#include "plugin/resize/parasite.h"
#include "plugin/resize/preview.h"
#include "plugin/resize/result.h"
#include "plugin/resize/start.h"
#include "ui/resize/dialog.h"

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
  const SfBox crop = ((const SfResizeCall *) call)->kept;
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

static gboolean
ask (SfCall *call, G_GNUC_UNUSED GError **error)
{
  SfResizeCall *resize = (SfResizeCall *) call;
  const SfHost host = sf_call_host (call, &resize->cache);
  const GeglRectangle area = sf_resize_area (resize);

  sf_resize_adapt_size (call->config, area.width, area.height);

  return sf_resize_dialog_run (&host, &resize->scene);
}

static gboolean
prepare (SfCall *call, GError **error)
{
  SfResizeCall *resize = (SfResizeCall *) call;
  const GeglRectangle area = sf_resize_area (resize);

  if (sf_call_has_dialog (call))
    sf_resize_note_source (call->config, area.width, area.height);

  if (!sf_resize_read (resize, error))
    return FALSE;

  /* Only now is it known which picture this is. */
  const gboolean has_changed_arguments =
    call->run_mode != GIMP_RUN_NONINTERACTIVE
    && sf_resize_note_picture (call->config, resize->guide_fingerprint);

  return (!has_changed_arguments || sf_resize_read (resize, error))
         && sf_resize_check_output (resize, error);
}

static gpointer
copy_request (SfCall *call, int *draft_reduction)
{
  const SfResizeCall *resize = (SfResizeCall *) call;

  *draft_reduction = sf_draft_reduction (resize->area.width, resize->area.height);

  /* New content and the other framings take too long for a drag, however small the picture is. */
  if (resize->request.settings.params.method == SF_METHOD_REFRAME)
    *draft_reduction = MAX (*draft_reduction, 2);

  return sf_resize_request_copy (&resize->request);
}

static SfStatus
compute (SfCall *call)
{
  sf_call_show_progress (call, _ ("Resizing"));

  return sf_resize_compute ((SfResizeCall *) call);
}

/* Without a dialog, the warning and the advice on the model come as messages, unless a batch
 * reports them. Someone who has never installed the model hears of it only when reframing. */
static void
tell (const SfResizeCall *resize)
{
  SfCaller *batch = sf_caller_of (resize->call.procedure);
  g_autofree char *weights = sf_model_find (SF_MODEL_SUBJECTS);
  const gboolean advises =
    resize->model_status != SF_OK
    && (weights || resize->request.settings.params.method == SF_METHOD_REFRAME);

  if (batch)
    {
      batch->model_status = advises ? resize->model_status : SF_OK;
      return;
    }

  if (resize->call.warning)
    gimp_message (resize->call.warning);
  if (advises)
    sf_tell_of_missing_model (resize->model_status);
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

static void
forget (SfCall *call)
{
  sf_resize_drop_input ((SfResizeCall *) call);
  sf_resize_drop_result ((SfResizeCall *) call);
}

static void
clear (SfCall *call)
{
  SfResizeCall *resize = (SfResizeCall *) call;

  sf_resize_cache_clear (&resize->cache);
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
  .begin = begin,
  .ask = ask,
  .prepare = prepare,
  .copy_request = copy_request,
  .previewer = &sf_resize_previewer,
  .compute = compute,
  .write = write_result,
  .forget = forget,
  .clear = clear,
};

#include "plugin/common/call.h"

#include "filters/common/fail.h"
#include "filters/common/model.h"
#include "plugin/common/settings.h"

enum
{
  ATTEMPTS = 3 /* at a result, while the user keeps editing the image */
};

void
sf_declare_drawable_result (GimpProcedure *procedure)
{
  gimp_procedure_add_drawable_return_value (procedure, "layer", _ ("Layer"),
                                            _ ("The layer, mask or channel that holds the result"),
                                            FALSE, G_PARAM_READWRITE);
}

static SfRequestHeader *
request_of (SfCall *call)
{
  return G_STRUCT_MEMBER_P (call, call->filter->request_offset);
}

void
sf_call_forget (SfCall *call)
{
  call->filter->forget (call);
  sf_request_release (request_of (call));
  sf_inputs_forget (&call->inputs);
  g_clear_pointer (&call->warning, g_free);
}

static gboolean
check_drawable (const SfCall *call, GError **error)
{
  if (!gimp_image_is_valid (call->image))
    return sf_fail (error, _ ("The image has been closed."));
  if (!gimp_item_is_valid (GIMP_ITEM (call->drawable)))
    return sf_fail (error, _ ("The layer, mask or channel has been deleted."));
  if (gimp_item_get_image (GIMP_ITEM (call->drawable)) != call->image)
    return sf_fail (error, _ ("The layer belongs to another image."));
  if (gimp_image_get_floating_sel (call->image))
    return sf_fail (error, _ ("Anchor the floating selection first, or make it a layer."));

  return TRUE;
}

static void
drop_if_deleted (const SfCall *call, const SfArgument *argument)
{
  g_autoptr (GimpItem) mask = NULL;

  g_object_get (call->config, argument->name, &mask, NULL);
  if (!mask || gimp_item_is_valid (mask))
    return;

  g_autofree char *label = gimp_strip_uline (_ (argument->label));
  /* TRANSLATORS: the label of a setting, such as "Protect mask". */
  g_autofree char *message = g_strdup_printf (
    _ ("The layer or channel that was chosen as \"%s\" has been deleted.\nIt is no longer used."),
    label);

  g_object_set (call->config, argument->name, NULL, NULL);
  gimp_message (message);
}

static gboolean
prepare (gpointer data, GError **error)
{
  SfCall *call = data;

  if (!sf_inputs_keep_shape (&call->inputs))
    sf_call_forget (call);
  if (!check_drawable (call, error))
    return FALSE;

  for (const SfArgument *argument = call->filter->arguments; argument->name; argument++)
    if (argument->kind == SF_ARGUMENT_DRAWABLE)
      drop_if_deleted (call, argument);

  call->job.backend = gimp_procedure_config_get_choice_id (call->config, "backend");

  return call->filter->prepare (call, error);
}

static gboolean
inputs_changed (gpointer data)
{
  SfCall *call = data;
  const gboolean has_changed = !sf_inputs_hold (&call->inputs);

  if (has_changed)
    sf_call_forget (call);

  return has_changed;
}

SfHost
sf_call_host (SfCall *call, gpointer cache)
{
  return (SfHost) { call->procedure, call->config,   call->image,       call,
                    prepare,         inputs_changed, request_of (call), cache };
}

void
sf_call_read_settings (SfCall *call, void *settings)
{
  const SfRequestType *type = call->filter->request_type;

  sf_settings_read (type->arguments, G_OBJECT (call->config), settings);
  if (!sf_arguments_agree (type->arguments, G_STRUCT_MEMBER_P (request_of (call), type->settings),
                           settings, SF_STEP_READ))
    sf_call_forget (call);
}

gboolean
sf_call_has_read (SfCall *call, SfStatus status, GError **error)
{
  if (status != SF_OK)
    sf_call_forget (call);

  return sf_succeeded (status, &call->job, error);
}

/* Two lines, as GIMP would show a single one only for a moment, in the status bar. */
void
sf_tell_of_missing_model (SfStatus model_status)
{
  g_autofree char *message = sf_model_advise (model_status);

  gimp_message (message);
}

void
sf_tell_of_lost_painting (void)
{
  gimp_message (
    _ ("The layer's size has changed, so the painted masks no longer fit.\nPaint them again."));
}

/* GIMP's Cancel ends the process, so there is never a reason to return false. */
static bool
show_progress (double fraction, void *data)
{
  SfCall *call = data;

  if (fraction > call->progress_shown + 0.01)
    gimp_progress_update (call->progress_shown = fraction);

  return true;
}

void
sf_call_show_progress (SfCall *call, const char *activity)
{
  call->progress_shown = 0;
  call->job.progress = show_progress;
  call->job.progress_data = call;
  gimp_progress_init (activity);
}

static GimpItem *
compute_and_write (SfCall *call, GError **error)
{
  for (int attempt = 0; attempt < ATTEMPTS; attempt++)
    {
      if (!prepare (call, error) || !sf_succeeded (call->filter->compute (call), &call->job, error))
        return NULL;

      /* Once it has begun, writing must not run out of memory. */
      if (!inputs_changed (call))
        return sf_check_memory (2.0 * SF_TILE_CACHE_BYTES, error) ? call->filter->write (call)
                                                                  : NULL;
    }

  sf_fail (error, _ ("The image kept changing while the filter worked. Try again."));

  return NULL;
}

/* GIMP saves the arguments of a call from a menu, and complains that it cannot save a drawable. */
static void
drop_drawables (const SfCall *call)
{
  for (const SfArgument *argument = call->filter->arguments; argument->name; argument++)
    if (argument->kind == SF_ARGUMENT_DRAWABLE)
      g_object_set (call->config, argument->name, NULL, NULL);
}

GimpItem *
sf_call_run (SfCall *call, GError **error)
{
  const SfFilter *filter = call->filter;
  GimpItem *result = NULL;

  *request_of (call) = filter->request_type;

  /* A script waits for the call, so nothing paints meanwhile, and it is spared a second reading. */
  sf_inputs_init (&call->inputs, call->image, call->run_mode != GIMP_RUN_NONINTERACTIVE);

  if (check_drawable (call, error) && (!filter->begin || filter->begin (call, error))
      && (!sf_call_has_dialog (call) || filter->ask (call, error)))
    result = compute_and_write (call, error);
  if (result && call->run_mode != GIMP_RUN_NONINTERACTIVE)
    drop_drawables (call);

  filter->forget (call);
  sf_request_release (request_of (call));
  filter->clear (call);
  sf_inputs_clear (&call->inputs);

  return result;
}

#include "plugin/common/procedure.h"

#include "ui/common/controls.h"

GimpValueArray *
sf_return_failure (GimpProcedure *procedure, GError *error)
{
  return gimp_procedure_new_return_values (procedure,
                                           error ? GIMP_PDB_EXECUTION_ERROR : GIMP_PDB_CANCEL,
                                           error);
}

static GimpValueArray *
return_result (const SfCall *call, GimpItem *result)
{
  GimpValueArray *values =
    gimp_procedure_new_return_values (call->procedure, GIMP_PDB_SUCCESS, NULL);

  if (call->run_mode != GIMP_RUN_NONINTERACTIVE)
    {
      if (gimp_item_get_image (result) != call->image)
        gimp_display_new (gimp_item_get_image (result));
      gimp_displays_flush ();
    }

  GIMP_VALUES_SET_ITEM (values, 1, result);
  GIMP_VALUES_SET_STRING (values, 2, sf_job_backend_used (&call->job));
  if (call->filter->returns_warning)
    GIMP_VALUES_SET_STRING (values, 3, call->warning ? call->warning : "");
  if (call->filter->return_details)
    call->filter->return_details (call, values, 4);

  return values;
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpRunMode run_mode, GimpImage *image, GimpDrawable **drawables,
     GimpProcedureConfig *config, gpointer data)
{
  const SfFilter *filter = data;
  const int count = (int) gimp_core_object_array_get_length ((GObject **) drawables);
  g_autofree SfCall *call = g_malloc0 (filter->call_size);
  GimpItem *result = NULL;
  GError *error = NULL;

  *call = (SfCall) { .filter = filter,
                     .procedure = procedure,
                     .config = config,
                     .run_mode = run_mode,
                     .image = image,
                     .drawable = count == 1 ? drawables[0] : NULL,
                     .job.threads = gimp_get_num_processors () };

  if (call->drawable)
    result = sf_call_run (call, &error);
  else
    sf_fail (&error, _ ("Select exactly one layer; %d are selected."), count);

  GimpValueArray *values = result ? return_result (call, result)
                                  : sf_return_failure (procedure, error);

  g_free (call->warning);

  return values;
}

void
sf_set_attribution (GimpProcedure *procedure)
{
  gimp_procedure_set_attribution (procedure, "The Seamfield authors", "MIT licence", "2026");
}

static GimpChoice *
choice_new (const SfOption *options)
{
  GimpChoice *choice = gimp_choice_new ();

  for (int i = 0; options[i].nick; i++)
    gimp_choice_add (choice, options[i].nick, i, _ (options[i].label), NULL);

  return choice;
}

void
sf_procedure_add_argument (GimpProcedure *procedure, const SfArgument *argument)
{
  const GParamFlags flags = G_PARAM_READWRITE;
  const gboolean is_aux = argument->flags & SF_ARGUMENT_DIALOG_ONLY;
  const char *name = argument->name;
  const char *label = _ (argument->label);
  const char *help = _ (argument->help);

  switch (argument->kind)
    {
    case SF_ARGUMENT_CHOICE:
      gimp_procedure_add_choice_argument (procedure, name, label, help,
                                          choice_new (argument->options), argument->default_text,
                                          flags);
      break;
    case SF_ARGUMENT_FLAG:
      (is_aux ? gimp_procedure_add_boolean_aux_argument
              : gimp_procedure_add_boolean_argument) (procedure, name, label, help,
                                                      argument->default_number != 0, flags);
      break;
    case SF_ARGUMENT_INTEGER:
      (is_aux ? gimp_procedure_add_int_aux_argument
              : gimp_procedure_add_int_argument) (procedure, name, label, help,
                                                  (int) argument->least, (int) argument->most,
                                                  (int) argument->default_number, flags);
      break;
    case SF_ARGUMENT_REAL:
      gimp_procedure_add_double_argument (procedure, name, label, help, argument->least,
                                          argument->most, argument->default_number, flags);
      break;
    case SF_ARGUMENT_COLOR:
      gimp_procedure_add_color_from_string_argument (procedure, name, label, help, TRUE,
                                                     argument->default_text, flags);
      break;
    case SF_ARGUMENT_DRAWABLE:
      gimp_procedure_add_drawable_argument (procedure, name, label, help, TRUE, flags);
      break;
    case SF_ARGUMENT_TEXT:
      gimp_procedure_add_string_argument (procedure, name, label, help, "", flags);
      break;
    }

  sf_controls_describe (procedure, name, argument->applies, argument->slider_end);
}

void
sf_procedure_add_warning (GimpProcedure *procedure)
{
  gimp_procedure_add_string_return_value (
    procedure, "warning", _ ("Warning"), _ ("What a person should check in the result, or nothing"),
    "", G_PARAM_READWRITE);
}

static const char *
default_text_of (const SfFilter *filter, const SfArgument *argument)
{
  for (const char *const *pair = filter->defaults; pair && *pair; pair += 2)
    if (g_str_equal (pair[0], argument->name))
      return pair[1];

  return argument->default_text;
}

GimpProcedure *
sf_filter_procedure_new (GimpPlugIn *plug_in, const SfFilter *filter)
{
  GimpProcedure *procedure = gimp_image_procedure_new (plug_in, filter->name,
                                                       GIMP_PDB_PROC_TYPE_PLUGIN, run,
                                                       (gpointer) filter, NULL);

  gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE);
  gimp_procedure_set_menu_label (procedure, _ (filter->menu_label));
  gimp_procedure_add_menu_path (procedure, filter->menu_path ? filter->menu_path
                                                             : "<Image>/Filters/Seamfield");
  gimp_procedure_set_documentation (procedure, _ (filter->blurb), _ (filter->help), filter->name);
  sf_set_attribution (procedure);

  for (const SfArgument *argument = filter->arguments; argument->name; argument++)
    {
      SfArgument declared = *argument;

      declared.default_text = default_text_of (filter, argument);
      sf_procedure_add_argument (procedure, &declared);
    }

  filter->declare (procedure);
  gimp_procedure_add_string_return_value (procedure, "backend-used", _ ("Back end used"),
                                          _ ("\"cpu\" or \"cuda\""), "cpu", G_PARAM_READWRITE);
  if (filter->returns_warning)
    sf_procedure_add_warning (procedure);
  if (filter->declare_details)
    filter->declare_details (procedure);

  return procedure;
}

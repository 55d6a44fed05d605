#include "plugin/common/caller.h"

#include "filters/common/fail.h"

/* The values start with the status. */
static char *
warning_among (GimpProcedure *procedure, const GimpValueArray *values)
{
  int count;
  GParamSpec **results = gimp_procedure_get_return_values (procedure, &count);

  for (int i = 0; i < count; i++)
    if (g_str_equal (results[i]->name, "warning") && *GIMP_VALUES_GET_STRING (values, i + 1))
      return GIMP_VALUES_DUP_STRING (values, i + 1);

  return NULL;
}

GimpItem *
sf_run_filter (GimpProcedureConfig *config, GimpImage *image, GimpLayer *layer, char **warning,
               GError **error)
{
  GimpProcedure *procedure = gimp_procedure_config_get_procedure (config);

  g_object_set (config, "run-mode", GIMP_RUN_NONINTERACTIVE, "image", image, "drawables",
                (GimpLayer *[]) { layer, NULL }, NULL);

  GimpValueArray *values = gimp_procedure_run_config (procedure, config);
  GimpItem *result = NULL;

  if (GIMP_VALUES_GET_ENUM (values, 0) == GIMP_PDB_SUCCESS)
    result = GIMP_VALUES_GET_ITEM (values, 1);
  else
    sf_fail (error, "%s", GIMP_VALUES_GET_STRING (values, 1));

  if (result && warning)
    *warning = warning_among (procedure, values);
  gimp_value_array_unref (values);

  return result;
}

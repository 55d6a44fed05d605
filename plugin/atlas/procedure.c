#include "plugin/atlas/procedure.h"

#include "plugin/atlas/layers.h"
#include "plugin/common/procedure.h"
#include "plugin/common/settings.h"
#include "plugin/distance/call.h"
#include "ui/atlas/dialog.h"

typedef struct
{
  GimpImage *image;
  GimpProcedureConfig *config;

  /* Once the atlas is written. */
  char **paths;
  char *summary;
  GString *warnings;
} Export;

static void
apply_preset (int index, GimpProcedureConfig *config)
{
  sf_distance_preset_list.apply (index, config);
  g_object_set (config, "index", sf_index_for_preset (&sf_distance_presets[index]), NULL);
}

/* To scripts, GIMP 3.0 hands out a colour's default as transparent black. */
static gboolean
is_default (GParamSpec *property, const GValue *value)
{
  double alpha = 1;

  if (G_VALUE_HOLDS (value, GEGL_TYPE_COLOR) && g_value_get_object (value))
    gegl_color_get_rgba (g_value_get_object (value), NULL, NULL, NULL, &alpha);

  return alpha == 0 || g_param_value_defaults (property, value);
}

static void
copy_unless_default (GObject *from, GObject *to, const SfArgument *table)
{
  for (const SfArgument *argument = table; argument->name; argument++)
    {
      GParamSpec *property =
        g_object_class_find_property (G_OBJECT_GET_CLASS (from), argument->name);
      g_auto (GValue) value = G_VALUE_INIT;

      if (!property)
        continue;

      g_object_get_property (from, argument->name, &value);
      if (!is_default (property, &value))
        g_object_set_property (to, argument->name, &value);
    }
}

/* GIMP does not tell which arguments a script has given, so the preset fills in those that have
 * their defaults. Its lengths follow the others. */
static gboolean
take_preset (GimpProcedureConfig *config, GError **error)
{
  g_autofree char *name = NULL;

  g_object_get (config, "preset", &name, NULL);
  if (!name || !*name)
    return TRUE;

  const SfPreset *preset = sf_preset_find (sf_distance_presets, name);

  if (!preset)
    return sf_fail (error, _ ("There is no preset \"%s\"."), name);

  g_autoptr (GObject) given = G_OBJECT (gimp_config_duplicate (GIMP_CONFIG (config)));

  apply_preset ((int) (preset - sf_distance_presets), config);
  copy_unless_default (given, G_OBJECT (config), sf_distance_arguments);
  sf_config_rescale_preset (config, preset);
  copy_unless_default (given, G_OBJECT (config), sf_distance_arguments);
  copy_unless_default (given, G_OBJECT (config), sf_atlas_arguments);
  g_object_set (config, "preset", "", NULL);

  return TRUE;
}

/* A pixel ratio of 1 is left to a name such as "sprite@2x". */
static SfAtlasRecipe
recipe_of (GimpProcedureConfig *user_config, const char *output)
{
  SfAtlasRecipe recipe = { .svg_zoom = 1 };

  sf_settings_read (sf_atlas_arguments, G_OBJECT (user_config), &recipe.sheet);
  sf_settings_read (sf_atlas_layer_arguments, G_OBJECT (user_config), &recipe.sheet);
  sf_settings_read (sf_distance_arguments, G_OBJECT (user_config), &recipe.distance);
  if (recipe.sheet.pixel_ratio == 1)
    recipe.sheet.pixel_ratio = sf_pixel_ratio_by_name (output);

  return recipe;
}

static gboolean
export_layers (gpointer data, GError **error)
{
  Export *export = data;
  g_autoptr (GFile) file = NULL;
  g_auto (SfBatchItem) sheet = { 0 };

  g_object_get (export->config, "file", &file, NULL);
  if (!file || !g_file_peek_path (file))
    return sf_fail (error, _ ("Choose a file on this computer for the sheet."));

  const SfAtlasRecipe recipe = recipe_of (export->config, g_file_peek_path (file));
  g_autoptr (SfAtlas) atlas = sf_atlas_new (&recipe, g_file_peek_path (file), error);

  g_string_truncate (export->warnings, 0);
  if (!atlas || !sf_atlas_add_layers (atlas, export->image, export->warnings, error))
    return FALSE;
  if (!sf_atlas_write (atlas, &sheet))
    return sf_fail (error, "%s", sheet.error->message);

  g_autofree char *name = g_filename_display_basename (atlas->path);

  if (sheet.warning)
    g_string_append_printf (export->warnings, "%s%s", export->warnings->len ? "\n" : "",
                            sheet.warning);

  export->paths = sf_atlas_files (atlas->path);
  export->summary = g_strdup_printf (_ ("%s has been written: %d × %d pixels, sprites: %u"), name,
                                     sheet.width, sheet.height, atlas->set->sprites->len);

  return TRUE;
}

static gboolean
ask_and_export (Export *export)
{
  SfPresetList presets = sf_distance_preset_list;

  presets.apply = apply_preset;

  return sf_atlas_dialog_run (export->config, &presets, export_layers, export);
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpRunMode run_mode, GimpImage *image,
     G_GNUC_UNUSED GimpDrawable **drawables, GimpProcedureConfig *config,
     G_GNUC_UNUSED gpointer data)
{
  g_autoptr (GString) warnings = g_string_new (NULL);
  Export export = { image, config, .warnings = warnings };
  GError *error = NULL;

  if (!take_preset (config, &error)
      || !(run_mode == GIMP_RUN_INTERACTIVE ? ask_and_export (&export)
                                            : export_layers (&export, &error)))
    return sf_return_failure (procedure, error);

  GimpValueArray *values = gimp_procedure_new_return_values (procedure, GIMP_PDB_SUCCESS, NULL);
  g_autofree char *summary = export.summary;
  g_autofree char *message = g_strjoin ("\n", summary, warnings->len ? warnings->str : NULL, NULL);

  if (run_mode != GIMP_RUN_NONINTERACTIVE)
    gimp_message (message);

  GIMP_VALUES_TAKE_STRV (values, 1, export.paths);
  GIMP_VALUES_SET_STRING (values, 2, warnings->str);

  return values;
}

/* A sprite always goes to a new image, so there is no argument for that, and none depends on it. */
static void
add_arguments (GimpProcedure *procedure, const SfArgument *first, const SfArgument *end)
{
  for (const SfArgument *argument = first; argument != end && argument->name; argument++)
    {
      SfArgument own = *argument;

      if (own.applies && g_str_has_prefix (own.applies, "output "))
        own.applies = NULL;
      if (!(own.flags & SF_ARGUMENT_GIMP_ONLY) && own.kind != SF_ARGUMENT_DRAWABLE)
        sf_procedure_add_argument (procedure, &own);
    }
}

GimpProcedure *
sf_atlas_procedure_new (GimpPlugIn *plug_in, const char *name)
{
  GimpProcedure *procedure =
    gimp_image_procedure_new (plug_in, name, GIMP_PDB_PROC_TYPE_PLUGIN, run, NULL, NULL);

  gimp_procedure_set_image_types (procedure, "*");
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_DRAWABLE
                                                    | GIMP_PROCEDURE_SENSITIVE_DRAWABLES
                                                    | GIMP_PROCEDURE_SENSITIVE_NO_DRAWABLES);
  gimp_procedure_set_menu_label (procedure, _ ("Export Sprite S_heet..."));
  gimp_procedure_add_menu_path (procedure, "<Image>/Filters/Seamfield");
  gimp_procedure_set_documentation (
    procedure, _ ("Pack the layers into a sprite sheet for a map or a game"),
    _ ("Runs Distance Field on each visible layer, and writes the results as one PNG file with an "
       "index in JSON."),
    name);
  sf_set_attribution (procedure);

  gimp_procedure_add_file_argument (procedure, "file", _ ("File"),
                                    _ ("The sheet's PNG file. The index goes beside it"),
                                    GIMP_FILE_CHOOSER_ACTION_SAVE, TRUE, NULL, G_PARAM_READWRITE);

  /* Not a choice, because GIMP would turn a misspelt one into the default. */
  gimp_procedure_add_string_argument (
    procedure, "preset", _ ("Preset"),
    _ (
      "A preset of Distance Field, such as \"mapbox\", for the arguments that have their defaults"),
    "", G_PARAM_READWRITE);

  /* Scripts pass arguments by position, so the sheet's later ones follow the filter's. */
  const SfArgument *later = sf_arguments_find (sf_atlas_arguments, "trim");

  add_arguments (procedure, sf_atlas_layer_arguments, NULL);
  add_arguments (procedure, sf_atlas_arguments, later);
  add_arguments (procedure, sf_distance_arguments, NULL);
  add_arguments (procedure, later, NULL);

  gimp_procedure_add_string_array_return_value (procedure, "outputs", _ ("Files"),
                                                _ ("The paths of the results"), G_PARAM_READWRITE);
  sf_procedure_add_warning (procedure);

  return procedure;
}

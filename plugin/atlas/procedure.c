#include "plugin/atlas/procedure.h"

#include "batch/paths.h"
#include "plugin/atlas/request.h"
#include "plugin/common/procedure.h"
#include "plugin/common/settings.h"
#include "plugin/distance/call.h"

typedef struct
{
  GimpImage *image; /* or NULL */
  GimpProcedureConfig *config;
  SfAtlasRequest request;

  /* Once the atlas is written. */
  char **paths;
  char *summary;
  GString *warnings;
} Export;

#define SF_SETTINGS SfAtlasRequest

static const SfArgument content_arguments[] = {
  { "content", N_ ("Made from"),
    N_ ("Each visible layer can be a sprite, a frame of an animation from the bottom up, or the "
        "letter that it is named by. A font needs no layers"),
    SF_CHOICE (content, "sprites", { "sprites", N_ ("Layers as sprites") },
               { "frames", N_ ("Layers as frames") }, { "letters", N_ ("Layers as letters") },
               { "font", N_ ("An installed font") }) },
  { "font", N_ ("Font"), N_ ("The name of an installed font, to pack in place of the layers"),
    SF_TEXT (font_name), .applies = "content {font}" },
  { NULL },
};

/* When an argument of the shared tables applies here. A sprite always goes to a new image. */
static const char *const conditions[][2] = {
  { "merge-groups", "! content {font}" },
  { "trim", "content {sprites, frames}" },
  { "padding", "content {sprites, frames}" },
  { "border", "content {sprites, frames}" },
  { "source", "content {sprites, frames}" },
  { "downscale", "! content {font}" },
  { "cell-width", "! content {font}" },
  { "cell-height", "! content {font}" },
  { "em-size", "content {font}" },
  { "axis", "content {font}" },
  { "chars", "content {font, letters}" },
  { "letter-spacing", "content {font, letters}" },
  { "precision", NULL },
};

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

/* For a script, a font's name is enough, and a font gets the preset that the command gives it. */
static void
complete_script_arguments (GimpProcedureConfig *config)
{
  SfAtlasRequest given = { 0 };
  g_autofree char *preset = NULL;

  sf_settings_read (content_arguments, G_OBJECT (config), &given);
  g_object_get (config, "preset", &preset, NULL);
  if (given.font_name || given.content == SF_CONTENT_FONT)
    g_object_set (config, "content", "font", "preset", preset && *preset ? preset : SF_FONT_PRESET,
                  NULL);
  else if (given.content == SF_CONTENT_LETTERS && !(preset && *preset))
    g_object_set (config, "preset", SF_PAINTED_FONT_PRESET, NULL);
}

/* NULL unless a file on this computer is chosen. */
static char *
path_of (GimpProcedureConfig *config)
{
  g_autoptr (GFile) file = NULL;

  g_object_get (config, "file", &file, NULL);

  return file ? g_file_get_path (file) : NULL;
}

/* A pixel ratio of 1 is left to a name such as "sprite@2x". */
static SfAtlasRecipe
recipe_of (GimpProcedureConfig *user_config)
{
  g_autofree char *output = path_of (user_config);
  SfAtlasRecipe recipe = { .svg_zoom = 1 };

  sf_settings_read (sf_atlas_arguments, G_OBJECT (user_config), &recipe.sheet);
  sf_settings_read (sf_atlas_layer_arguments, G_OBJECT (user_config), &recipe.sheet);
  sf_settings_read (sf_distance_arguments, G_OBJECT (user_config), &recipe.distance);
  if (output && recipe.sheet.pixel_ratio == 1)
    recipe.sheet.pixel_ratio = sf_pixel_ratio_by_name (output);

  return recipe;
}

static const char *
name_of (GimpImage *image)
{
  g_autoptr (GFile) file = gimp_image_get_file (image);
  g_autofree char *base = file ? g_file_get_basename (file) : NULL;
  g_autofree char *stem = base ? sf_name_without_extension (base) : NULL;

  return stem ? g_intern_string (stem) : "Font";
}

/* Takes the arguments as they are, and reads what has not been read. */
static gboolean
prepare (gpointer data, GError **error)
{
  Export *export = data;
  SfAtlasRequest *request = &export->request;
  const SfAtlasRequest before = *request;

  request->recipe = recipe_of (export->config);
  sf_settings_read (content_arguments, G_OBJECT (export->config), request);
  if (request->content != before.content
      || request->recipe.sheet.merge_groups != before.recipe.sheet.merge_groups)
    sf_request_release (request);

  if (request->content == SF_CONTENT_FONT)
    return sf_atlas_find_font (request, error);
  if (request->layers)
    return TRUE;

  request->layers = sf_atlas_read_layers (export->image, request, error);
  request->image_name = request->layers ? name_of (export->image) : NULL;

  return request->layers != NULL;
}

/* A layer's look depends on too much to watch, so all are read again. */
static gboolean
inputs_changed (gpointer data)
{
  Export *export = data;
  SfAtlasRequest *request = &export->request;
  g_autoptr (GArray) layers = request->layers ? sf_atlas_read_layers (export->image, request, NULL)
                                              : NULL;

  if (!request->layers || (layers && sf_atlas_layers_equal (layers, request->layers)))
    return FALSE;

  SF_SWAP (request->layers, layers);

  return TRUE;
}

static gboolean
write_atlas (gpointer data, GError **error)
{
  Export *export = data;
  g_autofree char *path = path_of (export->config);
  g_auto (SfBatchItem) sheet = { 0 };

  if (!path)
    return sf_fail (error, _ ("Choose a file on this computer for the sheet."));

  /* The image may have been edited since the dialog has read it. */
  sf_request_release (&export->request);
  g_string_truncate (export->warnings, 0);
  if (!prepare (export, error))
    return FALSE;

  g_autoptr (SfAtlas) atlas = sf_atlas_new (&export->request.recipe, path, error);

  if (!atlas
      || !sf_atlas_make (atlas, &export->request, export->warnings,
                         &(SfJob) { .threads = gimp_get_num_processors () }, error))
    return FALSE;
  if (!sf_atlas_write (atlas, &sheet))
    return sf_fail (error, "%s", sheet.error->message);

  g_autofree char *name = g_filename_display_basename (atlas->path);

  sf_add_warnings (export->warnings, NULL, sheet.warning);
  export->paths = sf_atlas_files (atlas->path);
  export->summary = g_strdup_printf (_ ("%s has been written: %d × %d pixels, sprites: %u"), name,
                                     sheet.width, sheet.height, (guint) sheet.sprites);

  return TRUE;
}

/* The host has no image, as a sheet is sRGB whatever the image's profile is. */
static gboolean
ask_and_export (GimpProcedure *procedure, Export *export)
{
  SfAtlasCache cache = { 0 };
  SfPresetList presets = sf_distance_preset_list;
  const SfHost host = { procedure,      export->config,   NULL,  export, prepare,
                        inputs_changed, &export->request, &cache };

  presets.apply = apply_preset;

  const gboolean is_exported = sf_atlas_dialog_run (
    &host, &(SfAtlasScene) { &sf_atlas_previewer, &presets, write_atlas, export->image != NULL });

  sf_atlas_cache_clear (&cache);

  return is_exported;
}

static GimpValueArray *
run (GimpProcedure *procedure, GimpRunMode run_mode, GimpImage *image,
     G_GNUC_UNUSED GimpDrawable **drawables, GimpProcedureConfig *config,
     G_GNUC_UNUSED gpointer data)
{
  g_autoptr (GString) warnings = g_string_new (NULL);
  Export export = { image, config, .request.type = &sf_atlas_request_type, .warnings = warnings };
  GError *error = NULL;

  if (run_mode == GIMP_RUN_NONINTERACTIVE)
    complete_script_arguments (config);

  const gboolean is_exported = take_preset (config, &error)
                               && (run_mode == GIMP_RUN_INTERACTIVE
                                     ? ask_and_export (procedure, &export)
                                     : write_atlas (&export, &error));

  sf_request_release (&export.request);
  if (!is_exported)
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

static void
add_arguments (GimpProcedure *procedure, const SfArgument *first, const SfArgument *end)
{
  for (const SfArgument *argument = first; argument != end && argument->name; argument++)
    {
      SfArgument own = *argument;

      for (int i = 0; i < SF_COUNT_OF (conditions); i++)
        if (g_str_equal (own.name, conditions[i][0]))
          own.applies = conditions[i][1];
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
  gimp_procedure_set_sensitivity_mask (procedure, GIMP_PROCEDURE_SENSITIVE_ALWAYS);
  gimp_procedure_set_menu_label (procedure, _ ("Export Sprite S_heet..."));
  gimp_procedure_add_menu_path (procedure, "<Image>/Filters/Seamfield");
  gimp_procedure_set_documentation (
    procedure, _ ("Pack the layers or a font into a sprite sheet for a map or a game"),
    _ ("Runs Distance Field on each visible layer, or on each letter of a font, and writes the "
       "results as a PNG file with an index."),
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
  add_arguments (procedure, content_arguments, NULL);

  gimp_procedure_add_string_array_return_value (procedure, "outputs", _ ("Files"),
                                                _ ("The paths of the results"), G_PARAM_READWRITE);
  sf_procedure_add_warning (procedure);

  return procedure;
}

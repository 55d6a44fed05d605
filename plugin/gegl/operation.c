/* The GEGL operation seamfield:distance-field, which GIMP keeps on a layer as a live filter.
 *
 * It runs in GIMP's own process. So it links no libgimp and never opens a GPU, and what it cannot
 * do, for want of memory or because the result would be too large, leaves its input as it is, with
 * a message. */
#include "plugin/gegl/render.h"

#include <gegl-plugin.h>

#include "filters/common/catalogues.h"
#include "filters/common/os.h"

/* The process's own text domain is GIMP's. */
#undef _
#define _(text) g_dgettext (SF_TEXT_DOMAIN, text)

typedef struct
{
  GeglOperationFilter parent;
  GArray *values;  /* a GValue for each property, by its id less one */
  SfStatus status; /* of the last rendering */
} SfLiveDistance;

typedef GeglOperationFilterClass SfLiveDistanceClass;

GType sf_live_distance_get_type (void);
G_DEFINE_DYNAMIC_TYPE (SfLiveDistance, sf_live_distance, GEGL_TYPE_OPERATION_FILTER)

static GValue *
value_of (GObject *object, guint id, GParamSpec *property)
{
  GArray *values = ((SfLiveDistance *) object)->values;

  g_array_set_size (values, MAX (values->len, id));

  GValue *value = &g_array_index (values, GValue, id - 1);

  return G_IS_VALUE (value) ? value : g_value_init (value, property->value_type);
}

static void
set_property (GObject *object, guint id, const GValue *value, GParamSpec *property)
{
  g_value_copy (value, value_of (object, id, property));
}

static void
get_property (GObject *object, guint id, GValue *value, GParamSpec *property)
{
  g_value_copy (value_of (object, id, property), value);
}

static void
finalize (GObject *object)
{
  g_array_unref (((SfLiveDistance *) object)->values);
  G_OBJECT_CLASS (sf_live_distance_parent_class)->finalize (object);
}

static void
sf_live_distance_init (SfLiveDistance *operation)
{
  operation->values = g_array_new (FALSE, TRUE, sizeof (GValue));
  g_array_set_clear_func (operation->values, (GDestroyNotify) g_value_unset);
}

static SfLivePlan
plan_of (GeglOperation *operation)
{
  const GeglRectangle *input = gegl_operation_source_get_bounding_box (operation, "input");

  return sf_live_plan (G_OBJECT (operation), gegl_operation_get_source_format (operation, "input"),
                       input ? input : &(GeglRectangle) { 0 });
}

static void
prepare (GeglOperation *operation)
{
  const SfLivePlan plan = plan_of (operation);

  gegl_operation_set_format (operation, "input", plan.art_format);
  gegl_operation_set_format (operation, "output", plan.format);
}

static GeglRectangle
get_bounding_box (GeglOperation *operation)
{
  return plan_of (operation).output;
}

/* Every pixel of the result depends on every pixel of the input. */
static GeglRectangle
get_cached_region (GeglOperation *operation, const GeglRectangle *region)
{
  const SfLivePlan plan = plan_of (operation);

  return plan.status == SF_OK ? plan.output : *region;
}

static GeglRectangle
get_invalidated_by_change (GeglOperation *operation, G_GNUC_UNUSED const char *pad,
                           const GeglRectangle *region)
{
  return get_cached_region (operation, region);
}

static GeglRectangle
get_required_for_output (GeglOperation *operation, G_GNUC_UNUSED const char *pad,
                         const GeglRectangle *region)
{
  const SfLivePlan plan = plan_of (operation);

  return plan.status == SF_OK ? plan.input : *region;
}

/* GIMP shows its user the messages of GEGL's domain. */
static void
report (SfStatus status)
{
  g_autofree char *cause =
    status == SF_ERROR_AREA
      ? g_strdup_printf (
          _ (
            "The image is too large: this filter takes up to %d megapixels, counting any padding."),
          SF_FIELD_MAX_MEGAPIXELS)
      : g_strdup (_ (sf_status_message (status)));

  g_log ("GEGL", G_LOG_LEVEL_MESSAGE, _ ("Live Distance Field shows the layer unchanged. %s"),
         cause);
}

static gboolean
process (GeglOperation *operation, GeglBuffer *input, GeglBuffer *output,
         const GeglRectangle *region, G_GNUC_UNUSED int level)
{
  SfLiveDistance *live = (SfLiveDistance *) operation;
  const SfLivePlan plan = plan_of (operation);

  if (!input || gegl_rectangle_is_empty (&plan.input))
    return TRUE;

  const SfStatus status = plan.status == SF_OK ? sf_live_render (&plan, input, output)
                                               : plan.status;

  if (status != SF_OK)
    gegl_buffer_copy (input, region, GEGL_ABYSS_NONE, output, region);

  /* Once, and not for each piece that GIMP asks for. */
  if (status != SF_OK && status != live->status)
    report (status);
  live->status = status;

  return TRUE;
}

static GParamSpec *
choice_new (const SfArgument *argument, const char *label, GParamFlags flags)
{
  g_autofree char *type_name = g_strconcat ("SfLiveDistance-", argument->name, NULL);
  GArray *values = g_array_new (TRUE, TRUE, sizeof (GEnumValue));
  const SfOption *options = argument->options;
  int chosen = 0;

  /* GEGL knows no selection. */
  for (int i = 0; options[i].nick && !g_str_equal (options[i].nick, "selection"); i++)
    {
      g_array_append_vals (values, &(GEnumValue) { i, _ (options[i].label), options[i].nick }, 1);
      if (g_str_equal (options[i].nick, argument->default_text))
        chosen = i;
    }

  const GType type = g_enum_register_static (type_name, (gpointer) g_array_free (values, FALSE));

  return gegl_param_spec_enum (argument->name, label, _ (argument->help), type, chosen, flags);
}

static GParamSpec *
property_new (const SfArgument *argument)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT | GEGL_PARAM_PAD_INPUT;
  const char *name = argument->name;
  const char *help = _ (argument->help);

  /* The mnemonics were chosen for our own dialog, not for the one that GIMP makes. */
  g_auto (GStrv) pieces = g_strsplit (_ (argument->label), "_", -1);
  g_autofree char *label = g_strjoinv ("", pieces);

  /* A slider covers the usual lengths, with most of its room for short ones. */
  const double slider_end = argument->slider_end > 0 ? 2 * argument->slider_end : argument->most;
  const double slider_gamma = slider_end > 1 && argument->least >= 0 ? 2 : 1;

  switch (argument->kind)
    {
    case SF_ARGUMENT_CHOICE:
      return choice_new (argument, label, flags);
    case SF_ARGUMENT_FLAG:
      return g_param_spec_boolean (name, label, help, argument->default_number != 0, flags);
    case SF_ARGUMENT_INTEGER:
      return gegl_param_spec_int (name, label, help, (int) argument->least, (int) argument->most,
                                  (int) argument->default_number, (int) argument->least,
                                  (int) slider_end, slider_gamma, flags);
    case SF_ARGUMENT_REAL:
      return gegl_param_spec_double (name, label, help, argument->least, argument->most,
                                     argument->default_number, MAX (argument->least, -slider_end),
                                     slider_end, slider_gamma, flags);
    default:
      return gegl_param_spec_color_from_string (name, label, help, argument->default_text, flags);
    }
}

/* GIMP's dialog shows them in this order, so what to make comes before how to measure. */
static void
install_properties (GObjectClass *class)
{
  const SfArgument *first = sf_arguments_find (sf_distance_arguments, "render");
  guint id = 0;
  int count = 0;

  while (sf_distance_arguments[count].name)
    count++;

  for (int i = 0; i < count; i++)
    {
      const SfArgument *argument =
        &sf_distance_arguments[(first - sf_distance_arguments + i) % count];

      if (argument->flags & SF_ARGUMENT_NOT_LIVE)
        continue;

      GParamSpec *property = property_new (argument);

      if (argument->flags & SF_ARGUMENT_LIVE_HIDDEN)
        gegl_param_spec_set_property_key (property, "visible", "0");
      else if (argument->applies)
        gegl_param_spec_set_property_key (property, "visible", argument->applies);
      if (argument->kind == SF_ARGUMENT_REAL)
        {
          gegl_param_spec_double_set_digits ((GeglParamSpecDouble *) property, 2);
          gegl_param_spec_double_set_steps ((GeglParamSpecDouble *) property,
                                            argument->most > 1 ? 1 : 0.01,
                                            argument->most > 1 ? 10 : 0.1);
        }

      g_object_class_install_property (class, ++id, property);
    }
}

static void
sf_live_distance_class_init (SfLiveDistanceClass *class)
{
  GObjectClass *object = G_OBJECT_CLASS (class);
  GeglOperationClass *operation = GEGL_OPERATION_CLASS (class);

  object->set_property = set_property;
  object->get_property = get_property;
  object->finalize = finalize;
  install_properties (object);

  operation->prepare = prepare;
  operation->get_bounding_box = get_bounding_box;
  operation->get_cached_region = get_cached_region;
  operation->get_invalidated_by_change = get_invalidated_by_change;
  operation->get_required_for_output = get_required_for_output;
  operation->threaded = FALSE; /* the engine shares out the work itself */
  class->process = process;

  /* clang-format off */
  gegl_operation_class_set_keys (operation,
    "name", "seamfield:distance-field",
    "title", _ ("Live Distance Field"),
    "description", _ ("A distance field, an outline, a glow or a bevel that follows every change to the layer"),
    "categories", "map",
    "needs-alpha", "true",
    "gimp:menu-path", "<Image>/Filters/Seamfield",
    "gimp:menu-label", _ ("_Live Distance Field..."),
    NULL);
  /* clang-format on */
}

static void
sf_live_distance_class_finalize (G_GNUC_UNUSED SfLiveDistanceClass *class)
{
}

/* The module is never unloaded: its enumerations and OpenMP's threads outlive GEGL's use of it. */
G_MODULE_EXPORT const char *
g_module_check_init (GModule *module)
{
  g_module_make_resident (module);

  return NULL;
}

G_MODULE_EXPORT const GeglModuleInfo *
gegl_module_query (G_GNUC_UNUSED GTypeModule *module)
{
  static const GeglModuleInfo info = { GEGL_MODULE_ABI_VERSION };

  return &info;
}

G_MODULE_EXPORT gboolean
gegl_module_register (GTypeModule *module)
{
  g_autofree char *path = sf_os_library_path (sf_distance_arguments);

  /* GEGL has loaded a link to the plug-in's folder. */
  if (path)
    sf_bind_catalogues (path);

  sf_live_distance_register_type (module);

  return TRUE;
}

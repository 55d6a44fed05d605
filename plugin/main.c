/* The entry point of the plug-in, and the list of its procedures. */
#include "filters/common/measuring.h"
#include "filters/common/model.h"
#include "filters/common/os.h"
#include "plugin/atlas/procedure.h"
#include "plugin/batch/procedure.h"
#include "plugin/common/procedure.h"

static const SfFilter *const filters[] = {
  &sf_resize_filter,  &sf_distance_filter, &sf_snap_filter,
  &sf_subject_filter, &sf_object_filter,   &sf_fill_filter
};

static const struct
{
  const char *name;
  GimpProcedure *(*create) (GimpPlugIn *plug_in, const char *name);
} procedures[] = {
  { "plug-in-seamfield-batch", sf_batch_procedure_new },
  { SF_COMMAND_PROCEDURE, sf_command_procedure_new },
  { SF_ATLAS_PROCEDURE, sf_atlas_procedure_new },
};

G_DECLARE_FINAL_TYPE (SfPlugIn, sf_plug_in, SF, PLUG_IN, GimpPlugIn)

struct _SfPlugIn
{
  GimpPlugIn parent;
};

G_DEFINE_TYPE (SfPlugIn, sf_plug_in, GIMP_TYPE_PLUG_IN)

static void
register_manual (GimpPlugIn *plug_in)
{
  g_autofree char *program = sf_os_program_path ();
  g_autofree char *folder = g_path_get_dirname (program ? program : "");
  g_autoptr (GFile) manual = g_file_new_build_filename (folder, "manual", NULL);

  gimp_plug_in_set_help_domain (plug_in, "seamfield", manual);
}

static GList *
query_procedures (GimpPlugIn *plug_in)
{
  GList *names = NULL;

  register_manual (plug_in);

  for (int i = 0; i < SF_COUNT_OF (procedures); i++)
    names = g_list_append (names, g_strdup (procedures[i].name));
  for (int i = 0; i < SF_COUNT_OF (filters); i++)
    names = g_list_append (names, g_strdup (filters[i]->name));

  return names;
}

static GimpProcedure *
create_procedure (GimpPlugIn *plug_in, const char *name)
{
  /* Even declaring a colour argument needs GEGL. */
  gegl_init (NULL, NULL);

  for (int i = 0; i < SF_COUNT_OF (procedures); i++)
    if (g_str_equal (name, procedures[i].name))
      return procedures[i].create (plug_in, name);
  for (int i = 0; i < SF_COUNT_OF (filters); i++)
    if (g_str_equal (name, filters[i]->name))
      return sf_filter_procedure_new (plug_in, filters[i]);

  return NULL;
}

static void
sf_plug_in_class_init (SfPlugInClass *class)
{
  GIMP_PLUG_IN_CLASS (class)->query_procedures = query_procedures;
  GIMP_PLUG_IN_CLASS (class)->create_procedure = create_procedure;
}

static void
sf_plug_in_init (G_GNUC_UNUSED SfPlugIn *plug_in)
{
}

int
main (int argc, char **argv)
{
  /* Otherwise babl times its look-up tables whenever a process starts, which takes longer than a
   * photograph does. */
  g_setenv ("BABL_LUT", "0", FALSE);

  /* The plug-in uses GEGL's buffers but none of its operations, whose modules are slow to load. */
  g_setenv ("GEGL_PATH", "", TRUE);
  sf_model_look_beside (argv[0]);

  const int status = gimp_main (sf_plug_in_get_type (), argc, argv);

  sf_model_stop ();

  /* libgimp leaves these running. On its exit babl saves the conversions that it has found, which
   * spares the next call a fifth of a second. */
  gegl_exit ();
  babl_exit ();
  sf_start_measuring_if_due ();

  return status;
}

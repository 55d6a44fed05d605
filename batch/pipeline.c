#include "batch/batch.h"

#include "batch/values.h"
#include "plugin/distance/call.h"

static void
set_argument (gpointer name, gpointer value, gpointer config)
{
  g_object_set_property (config, name, value);
}

SfBatch *
sf_batch_new (GimpPlugIn *plug_in, const char *verb, char **words, GError **error)
{
  g_autoptr (SfOptions) options = sf_options_parse (verb, words, error);

  if (!options || !sf_options_check (options, error))
    return NULL;

  SfBatch *batch = g_new0 (SfBatch, 1);

  batch->procedure =
    GIMP_PLUG_IN_GET_CLASS (plug_in)->create_procedure (plug_in, options->verb->procedure);
  batch->config = gimp_procedure_create_config (batch->procedure);
  batch->caller = g_new0 (SfCaller, 1);
  g_object_set_data_full (G_OBJECT (batch->procedure), SF_CALLER_KEY, batch->caller, g_free);

  /* A result does not depend on the colours that were last chosen in GIMP. */
  g_autoptr (GObject) white = G_OBJECT (gegl_color_new ("white"));

  gimp_context_push ();
  gimp_context_set_background (GEGL_COLOR (options->background ? options->background : white));

  if (options->preset)
    {
      sf_config_apply_preset (batch->config, options->preset, FALSE);

      /* Its lengths follow the given options, unless they are given too. */
      g_hash_table_foreach (options->values, set_argument, batch->config);
      sf_config_rescale_preset (batch->config, options->preset);
    }
  g_hash_table_foreach (options->values, set_argument, batch->config);
  batch->options = g_steal_pointer (&options);

  /* We report a file's failure ourselves, with its name. */
  gimp_plug_in_set_pdb_error_handler (plug_in, GIMP_PDB_ERROR_HANDLER_PLUGIN);

  return batch;
}

void
sf_batch_forget_input (SfBatch *batch)
{
  g_clear_pointer (&batch->document, sf_document_free);
  g_clear_pointer (&batch->input, g_free);
  g_clear_error (&batch->load_error);
}

void
sf_batch_free (SfBatch *batch)
{
  g_clear_pointer (&batch->gpu_opener, g_thread_join);
  sf_batch_forget_input (batch);
  gimp_context_pop ();
  g_object_unref (batch->config);
  g_object_unref (batch->procedure);
  sf_options_free (batch->options);
  g_free (batch);
}

/* Stands in for GIMP and the plug-in under Wine, to test the command's side of their talk.
 *
 * It starts itself a second time, the way GIMP starts a plug-in. That process copies each input to
 * its output through a staging folder, and notes that. At an input named "hang.bmp" it waits with
 * that folder open. */
#include <process.h>

#include "batch/protocol.h"
#include "filters/common/os.h"

static void
copy (SfBatchItem *item)
{
  g_autoptr (SfStagingDir) staging = sf_staging_open (item->output, &item->error);
  g_autofree char *note = g_strconcat ("copied ", item->name, NULL);
  g_autofree char *bytes = NULL;
  gsize size = 0;

  if (!staging)
    return;

  g_assert_true (g_file_get_contents (item->input, &bytes, &size, NULL));
  g_assert_true (sf_staging_write (staging, bytes, size, NULL));
  if (g_str_equal (item->name, "hang.bmp"))
    g_usleep (600UL * G_USEC_PER_SEC);

  if (sf_staging_publish (staging, &item->error))
    sf_batch_item_add (item, &item->notes, "copied", note);
}

static void
copy_all (const SfBatch *batch, GArray *items)
{
  for (guint i = 0; i < items->len; i++)
    {
      copy (&g_array_index (items, SfBatchItem, i));
      batch->listener (&g_array_index (items, SfBatchItem, i), batch->listener_data);
    }
}

int
main (G_GNUC_UNUSED int argc, char **argv)
{
  const GSpawnFlags flags = G_SPAWN_LEAVE_DESCRIPTORS_OPEN | G_SPAWN_DO_NOT_REAP_CHILD
                            | G_SPAWN_CHILD_INHERITS_STDIN;
  g_autofree char *program = sf_os_program_path ();
  GPid plug_in;

  if (g_str_equal (argv[1], "-gimp"))
    sf_serve (g_getenv (SF_COMMAND_VARIABLE), copy_all, 1, NULL);
  else if (g_spawn_async (NULL, (char *[]) { program, "-gimp", NULL }, NULL, flags, NULL, NULL,
                          &plug_in, NULL))
    _cwait (NULL, (intptr_t) plug_in, _WAIT_CHILD);

  return 0;
}

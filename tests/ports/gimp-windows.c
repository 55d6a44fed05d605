/* Stands in for GIMP and the plug-in under Wine, to test the command's side of their talk.
 *
 * It starts itself a second time, the way GIMP starts a plug-in. That process copies each input to
 * its output through a draft, and warns as GIMP would. At an input named "hang.png" it waits with
 * the draft open. */
#include <process.h>

#include "batch/protocol.h"
#include "batch/staging.h"
#include "filters/common/os.h"

static void
copy (SfBatchItem *item)
{
  g_autoptr (SfDraft) draft = sf_draft_open (item->output, &item->error);
  g_autofree char *path = draft ? g_build_filename (draft->folder, "result", NULL) : NULL;
  char bytes[4096];

  if (!draft)
    return;

  /* Like giflib and libtiff, it opens the file with the C library, not with GLib. */
  FILE *input = fopen (item->input, "rb");

  g_assert_nonnull (input);

  const size_t size = fread (bytes, 1, sizeof bytes, input);

  (void) fclose (input);
  g_assert_true (sf_write_bytes (path, bytes, size, NULL));
  if (g_str_equal (item->name, "hang.png"))
    g_usleep (600UL * G_USEC_PER_SEC);

  if (sf_draft_publish (draft, path, NULL, &item->error))
    printf ("GIMP-Warning: copied %s\n\n", item->name);
}

static void
serve (const char *mark)
{
  g_autoptr (GIOChannel) input = g_io_channel_unix_new (fileno (stdin));
  char *line;

  for (int i = 0; g_io_channel_read_line (input, &line, NULL, NULL, NULL) && line; i++)
    {
      g_auto (GStrv) question = sf_message_unpack (mark, line);
      g_auto (SfBatchItem) item = { 0 };

      if (i > 0)
        {
          sf_question_take (question, &item);
          copy (&item);
        }

      sf_answer_print (mark, &item);
      g_free (line);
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
    serve (g_getenv (SF_COMMAND_VARIABLE));
  else if (g_spawn_async (NULL, (char *[]) { program, "-gimp", NULL }, NULL, flags, NULL, NULL,
                          &plug_in, NULL))
    _cwait (NULL, (intptr_t) plug_in, _WAIT_CHILD);

  return 0;
}

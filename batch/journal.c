/* An entry is a file that is named after a command and an output, and holds the result's digest. */
#include <glib/gstdio.h>

#include "batch/items.h"

static char *
entry_for (const SfOptions *options, const char *output)
{
  static const char *const irrelevant[] = { "quiet",      "report", "contact-sheet", "overwrite",
                                            "files-from", "null",   "recursive",     NULL };
  g_autoptr (GList) names =
    g_list_sort (g_hash_table_get_keys (options->given), (GCompareFunc) strcmp);
  g_autoptr (GString) command = g_string_new (output);

  g_string_append_printf (command, "\n%s", options->verb->name);
  for (GList *name = names; name; name = name->next)
    if (!g_strv_contains (irrelevant, name->data))
      g_string_append_printf (command, "\n%s=%s", (char *) name->data,
                              sf_given (options, name->data));

  g_autofree char *digest = g_compute_checksum_for_string (G_CHECKSUM_SHA1, command->str, -1);

  return g_build_filename (g_get_user_state_dir (), "seamfield", digest, NULL);
}

gboolean
sf_journal_note (const SfOptions *options, const char *output, GBytes *result, GError **error)
{
  g_autofree char *entry = entry_for (options, output);
  g_autofree char *folder = g_path_get_dirname (entry);
  g_autofree char *digest = g_compute_checksum_for_bytes (G_CHECKSUM_MD5, result);

  g_mkdir_with_parents (folder, 0700);
  if (sf_write_bytes (entry, digest, strlen (digest), error) && sf_flush_file (entry, error))
    return TRUE;

  g_prefix_error (error, _ ("Cannot write %s: "), folder);

  return FALSE;
}

gboolean
sf_journal_has (const SfOptions *options, const char *output, GBytes *file)
{
  g_autofree char *entry = entry_for (options, output);
  g_autofree char *noted = NULL;
  g_autofree char *digest = g_file_get_contents (entry, &noted, NULL, NULL)
                              ? g_compute_checksum_for_bytes (G_CHECKSUM_MD5, file)
                              : NULL;

  return digest && g_str_equal (digest, noted);
}

void
sf_journal_forget (const SfOptions *options, const char *output)
{
  g_autofree char *entry = entry_for (options, output);

  g_unlink (entry);
}

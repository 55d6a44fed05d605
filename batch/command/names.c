/* The inputs that the command was given. */
#include "batch/command/command.h"
#include "filters/common/os.h"

/* Windows puts quotes around each path that it copies. */
static char *
unquote (char *name)
{
  const gsize length = strlen (g_strstrip (name));

  if (length < 2 || *name != '"' || name[length - 1] != '"'
      || g_file_test (name, G_FILE_TEST_EXISTS))
    return name;

  name[length - 1] = '\0';

  return name + 1;
}

/* Names are taken byte for byte. Outer blanks and quotes are dropped only if no file has them. */
static void
add_lines (const char *text, GStrvBuilder *files)
{
  static const char byte_order_mark[] = "\uFEFF";
  g_auto (GStrv) lines = g_strsplit_set (
    text + (g_str_has_prefix (text, byte_order_mark) ? strlen (byte_order_mark) : 0), "\r\n", -1);

  for (char **line = lines; *line; line++)
    {
      const char *name = g_file_test (*line, G_FILE_TEST_EXISTS) ? *line : unquote (*line);

      if (*name)
        g_strv_builder_add (files, name);
    }
}

static gboolean
read_list (const char *path, gboolean null, GStrvBuilder *files, GError **error)
{
  g_autoptr (GIOChannel) list = g_str_equal (path, "-") ? g_io_channel_unix_new (fileno (stdin))
                                                        : g_io_channel_new_file (path, "r", error);
  g_autofree char *text = NULL;
  gsize size = 0;

  if (!list || g_io_channel_set_encoding (list, NULL, error) != G_IO_STATUS_NORMAL
      || g_io_channel_read_to_end (list, &text, &size, error) != G_IO_STATUS_NORMAL)
    {
      g_prefix_error (error, "--files-from %s: ", path);
      return FALSE;
    }

  if (!null && strlen (text) < size)
    return sf_fail (error, _ ("The list of files holds null bytes. Save it as UTF-8, or if they "
                              "end the names, use --null."));

  if (!null)
    add_lines (text, files);
  for (const char *name = text; null && name < text + size; name += strlen (name) + 1)
    g_strv_builder_add (files, name);

  return TRUE;
}

char **
sf_collect_names (const SfOptions *options, GError **error)
{
  g_autoptr (GStrvBuilder) builder = g_strv_builder_new ();
  const char *list = sf_given (options, "files-from");

  for (char **file = options->files; file && *file; file++)
    if (g_str_equal (*file, "-") && !list)
      list = *file;
    else
      g_strv_builder_add (builder, *file);

  if (!list && !options->files && !sf_os_is_terminal (stdin))
    list = "-";
  if (list && !read_list (list, sf_given (options, "null") != NULL, builder, error))
    return NULL;

  g_auto (GStrv) files = g_strv_builder_end (builder);

  return files[0] || sf_fail (error, _ ("No files were named.")) ? g_steal_pointer (&files) : NULL;
}

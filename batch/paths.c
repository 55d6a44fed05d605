#include "batch/paths.h"

#include "filters/common/os.h"

char *
sf_identity_of (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info =
    g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL);

  /* A link to nothing has an identity of its own. */
  return info && g_file_test (path, G_FILE_TEST_EXISTS)
           ? g_file_info_get_attribute_as_string (info, G_FILE_ATTRIBUTE_ID_FILE)
           : NULL;
}

void
sf_add_identity (GHashTable *identities, const char *path)
{
  char *identity = path ? sf_identity_of (path) : NULL;

  if (identity)
    g_hash_table_add (identities, identity);
}

gboolean
sf_is_same_file (const char *path, const char *other)
{
  g_autofree char *identity = sf_identity_of (path);
  g_autofree char *other_identity = sf_identity_of (other);

  return identity && g_strcmp0 (identity, other_identity) == 0;
}

/* g_file_test() knows no links on Windows. */
gboolean
sf_is_link (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK,
                                                  G_FILE_QUERY_INFO_NOFOLLOW_SYMLINKS, NULL, NULL);

  return info && g_file_info_get_attribute_boolean (info, G_FILE_ATTRIBUTE_STANDARD_IS_SYMLINK);
}

/* Returns how many bytes there were. */
static gsize
read_head (const char *path, guchar *head, gsize size)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInputStream) stream = g_file_read (file, NULL, NULL);
  gsize count = 0;

  if (stream)
    g_input_stream_read_all (G_INPUT_STREAM (stream), head, size, &count, NULL, NULL);

  return count;
}

char *
sf_type_by_content (const char *path)
{
  guchar head[4096];
  const gsize size = read_head (path, head, sizeof head);

  return sf_os_media_type (NULL, head, size);
}

gboolean
sf_starts_with_mark (const char *path, const char *mark)
{
  guchar head[128];
  const gsize size =
    g_file_test (path, G_FILE_TEST_IS_REGULAR) ? read_head (path, head, sizeof head) : 0;

  for (gsize i = 0; i + strlen (mark) <= size; i++)
    if (memcmp (head + i, mark, strlen (mark)) == 0)
      return TRUE;

  return FALSE;
}

gboolean
sf_is_contact_sheet (const char *path)
{
  return sf_starts_with_mark (path, SF_CONTACT_SHEET_MARK);
}

char *
sf_type_by_name (const char *path)
{
  return sf_os_media_type (path, NULL, 0);
}

char *
sf_name_in (const char *folder, const char *name, const char *extension)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);
  g_autofree char *base = g_path_get_basename (name);
  const char *old_extension = strrchr (base, '.');

  if (!extension)
    return g_steal_pointer (&path);
  if (old_extension)
    path[strlen (path) - strlen (old_extension)] = '\0';

  return g_strconcat (path, *extension == '.' ? "" : ".", extension, NULL);
}

#define EXTENSION_PATTERN "(?:\\.xcf)?\\.[^./\\" G_DIR_SEPARATOR_S "]*"

char *
sf_name_without_extension (const char *path)
{
  g_auto (GStrv) parts = g_regex_split_simple ("(?<=[^/])" EXTENSION_PATTERN "\\z", path,
                                               G_REGEX_RAW | G_REGEX_CASELESS, 0);

  return g_strdup (parts[0] ? parts[0] : "");
}

char *
sf_name_with_suffix (const char *path, const char *suffix)
{
  g_auto (GStrv) parts =
    g_regex_split_simple ("(" EXTENSION_PATTERN ")\\z", path, G_REGEX_RAW | G_REGEX_CASELESS, 0);

  return g_strconcat (parts[0], "-", suffix, parts[1], NULL);
}

char *
sf_name_without_shape (const char *path)
{
  g_auto (GStrv) parts =
    g_regex_split_simple ("-[0-9.]+x[0-9]+(?:\\.[0-9]+)?(?=(?:" EXTENSION_PATTERN ")?\\z)", path,
                          G_REGEX_RAW | G_REGEX_CASELESS, 0);

  return g_strv_length (parts) == 2 ? g_strjoinv ("", parts) : NULL;
}

char *
sf_mask_path (const SfOptions *options, const SfArgument *mask, const char *name)
{
  const char *path = sf_given (options, mask->name);

  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    return g_strdup (path);

  g_autofree char *namesake = sf_name_in (path, name, NULL);

  return g_file_test (namesake, G_FILE_TEST_EXISTS) ? g_steal_pointer (&namesake)
                                                    : sf_name_in (path, name, "png");
}

/* All files of an atlas are on the disk before the first takes its place, which then needs no more
 * room. They share the first sheet's staging folder, and its lock. */
#include <errno.h>
#include <glib/gstdio.h>

#include "batch/atlas/atlas.h"

typedef struct
{
  char *path;
  char *staged;
  gboolean is_further; /* so the user has not named it */
} File;

static void
clear_file (gpointer data)
{
  File *file = data;

  g_free (file->path);
  g_free (file->staged);
}

static gboolean
stage (const SfAtlas *atlas, int sheet, const char *extension, const char *bytes, gsize size,
       GArray *files, GError **error)
{
  g_autofree char *name = sf_sheet_name ("sheet", sheet, extension);
  const File file = { sf_atlas_path (atlas->path, sheet, extension),
                      g_build_filename (atlas->staging->folder, name, NULL), sheet > 0 };

  g_array_append_val (files, file);
  if (sf_write_bytes (file.staged, bytes, size, error) && sf_flush_file (file.staged, error))
    return TRUE;

  g_prefix_error (error, _ ("Cannot write %s: "), file.path);

  return FALSE;
}

/* No profile is stated, so that no browser converts a field. */
static gboolean
stage_sheet (const SfAtlas *atlas, int sheet, const GArray *indices, GArray *files, GError **error)
{
  g_auto (SfPixmap) canvas = { 0 };
  g_autoptr (GPtrArray) pages = sf_page_array_new ();
  g_autoptr (GString) png = g_string_new (NULL);
  g_autofree char *comment = sf_sheet_comment (sheet, indices);
  const SfExport export = { pages, .metadata = &(SfMetadata) { .comment = comment } };

  if (!sf_compose_sheet (atlas->set, sheet, &atlas->recipe, &canvas, error))
    return FALSE;

  g_ptr_array_add (pages,
                   sf_page_new_from (&(SfPage) { .channels = 3 }, &canvas.pixels, canvas.format));

  return sf_png_write (&export, png, error)
         && stage (atlas, sheet, ".png", png->str, png->len, files, error);
}

/* The first index comes last, so that it never names a file that is still missing. */
static gboolean
stage_all (const SfAtlas *atlas, const GArray *indices, GArray *files, GError **error)
{
  for (int sheet = 0; sheet < (int) atlas->set->sheets->len; sheet++)
    if (!stage_sheet (atlas, sheet, indices, files, error))
      return FALSE;

  for (guint i = indices->len; i-- > 0;)
    {
      const SfIndexFile *index = &g_array_index (indices, SfIndexFile, i);

      if (!stage (atlas, index->sheet, index->extension, index->text, strlen (index->text), files,
                  error))
        return FALSE;
    }

  return TRUE;
}

/* Takes each file's path out of `stale`, which starts as those of the earlier atlas. */
static gboolean
check_paths (const GArray *files, GHashTable *stale, gboolean overwrite, GError **error)
{
  GHashTableIter rest;
  gpointer path;

  for (guint i = 0; i < files->len; i++)
    {
      const File *file = &g_array_index (files, File, i);
      const gboolean is_own = g_hash_table_remove (stale, file->path);

      if (file->is_further && !is_own && g_file_test (file->path, G_FILE_TEST_EXISTS))
        return sf_fail (error,
                        _ ("A further sheet would replace %s, which is another file. Move that "
                           "away, or give the sheet another name."),
                        file->path);
      if (!sf_atlas_check_path (file->path, overwrite, error))
        return FALSE;
    }

  for (g_hash_table_iter_init (&rest, stale); g_hash_table_iter_next (&rest, &path, NULL);)
    if (!sf_atlas_check_path (path, overwrite, error))
      return FALSE;

  return TRUE;
}

gboolean
sf_atlas_publish (const SfAtlas *atlas, const GArray *indices, GError **error)
{
  g_autoptr (GArray) files = g_array_new (FALSE, FALSE, sizeof (File));

  if (!atlas->staging)
    return TRUE;

  g_array_set_clear_func (files, clear_file);
  if (!stage_all (atlas, indices, files, error))
    return FALSE;

  g_auto (GStrv) earlier = sf_atlas_files (atlas->path);
  g_autoptr (GHashTable) stale = g_hash_table_new (g_str_hash, g_str_equal);

  for (char **path = earlier; *path; path++)
    g_hash_table_add (stale, *path);
  if (!check_paths (files, stale, atlas->recipe.sheet.overwrite, error))
    return FALSE;

  for (guint i = 0; i < files->len; i++)
    {
      const File *file = &g_array_index (files, File, i);

      if (!sf_staging_publish (&(SfStagingDir) { file->path, .file = file->staged }, error))
        return FALSE;
    }

  /* From the last to the first, so that the next run still finds whatever this one leaves. */
  for (guint i = g_strv_length (earlier); i-- > 0;)
    if (g_hash_table_contains (stale, earlier[i]) && g_unlink (earlier[i]) != 0)
      return sf_fail (error, _ ("Cannot remove %s, which is left from an earlier run: %s"),
                      earlier[i], g_strerror (errno));

  return TRUE;
}

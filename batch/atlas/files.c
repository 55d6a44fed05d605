#include "batch/atlas/files.h"

#include "batch/atlas/list.h"
#include "batch/list.h"

SfAtlas *
sf_atlas_of_batch (const SfBatch *batch, GError **error)
{
  g_object_set (batch->config, "overwrite", sf_given (batch->options, "overwrite") != NULL, NULL);

  SfAtlas *atlas = sf_atlas_new (batch->config, sf_given (batch->options, "output"),
                                 sf_given (batch->options, "pixel-ratio") != NULL, error);

  if (!atlas)
    return NULL;

  atlas->filter.finds_shapes &= !sf_given (batch->options, "invert");

  /* A preset's downscale expects oversized art, so SVG is drawn that much larger. */
  if (!sf_given (batch->options, "downscale"))
    atlas->filter.use.svg_zoom = atlas->filter.settings.params.downscale;

  return atlas;
}

void
sf_atlas_process (SfAtlas *atlas, SfBatchItem *item)
{
  g_auto (SfIcon) icon = { 0 };

  if (!*item->name)
    sf_atlas_write (atlas, &item->doubt, &item->error);
  else if (sf_icon_load (&icon, item->input, atlas->drafts[SF_ATLAS_SHEET]->folder,
                         atlas->filter.use, &item->error))
    sf_atlas_add (atlas, item->name, &icon, &item->doubt, &item->error);
}

gboolean
sf_atlas_run_batch (SfBatch *batch, char **files, GStrvBuilder *outputs, GStrvBuilder *doubtful,
                    GError **error)
{
  g_autoptr (GArray) items = sf_atlas_list (batch->options, files, error);
  g_autoptr (SfAtlas) atlas = items ? sf_atlas_of_batch (batch, error) : NULL;
  g_autoptr (GString) failures = g_string_new (NULL);

  if (!atlas)
    return FALSE;

  for (guint i = 0; i < items->len; i++)
    {
      SfBatchItem *item = &g_array_index (items, SfBatchItem, i);

      if (sf_needs_work (batch->options, item))
        sf_atlas_process (atlas, item);
      if (item->error)
        g_string_append_printf (failures, "%s: %s\n", item->input, item->error->message);
      if (item->doubt)
        g_strv_builder_add (doubtful, item->input);
    }

  if (failures->len > 0)
    {
      sf_fail_incomplete (error);
      g_prefix_error_literal (error, failures->str);
      return FALSE;
    }

  g_strv_builder_addv (outputs, (const char **) atlas->paths);

  g_autofree char *doubt = NULL;
  const gboolean is_written = sf_atlas_write (atlas, &doubt, error);

  if (doubt)
    g_strv_builder_add (doubtful, atlas->paths[SF_ATLAS_SHEET]);

  return is_written;
}

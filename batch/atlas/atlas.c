#include "batch/atlas/atlas.h"

#include "filters/atlas/index.h"
#include "filters/atlas/pack.h"
#include "plugin/atlas/compose.h"
#include "plugin/common/settings.h"

static void
clear_sprite (gpointer data)
{
  SfSprite *sprite = data;

  g_free (sprite->name);
  sf_plane_clear (&sprite->pixels);
}

SfAtlas *
sf_atlas_new (GimpProcedureConfig *config, const char *output, gboolean is_ratio_given,
              GError **error)
{
  g_autoptr (SfAtlas) atlas = g_new0 (SfAtlas, 1);

  atlas->paths = sf_atlas_paths (output);
  atlas->sheet.sprites = g_array_new (FALSE, FALSE, sizeof (SfSprite));
  g_array_set_clear_func (atlas->sheet.sprites, clear_sprite);
  sf_settings_read (sf_atlas_arguments, G_OBJECT (config), &atlas->settings);
  sf_settings_read (sf_atlas_layer_arguments, G_OBJECT (config), &atlas->settings);
  if (!is_ratio_given)
    atlas->settings.pixel_ratio = sf_pixel_ratio_by_name (output);

  if (!sf_atlas_check_name (output, error)
      || !sf_sprite_filter_init (&atlas->filter, config, &atlas->settings, error)
      || !sf_atlas_check_paths (atlas->paths, atlas->settings.overwrite, error))
    return NULL;

  for (int i = 0; i < SF_ATLAS_FILES; i++)
    {
      atlas->drafts[i] = sf_draft_open (atlas->paths[i], error);
      if (!atlas->drafts[i])
        return NULL;
    }

  return g_steal_pointer (&atlas);
}

void
sf_atlas_free (SfAtlas *atlas)
{
  for (int i = 0; i < SF_ATLAS_FILES; i++)
    g_clear_pointer (&atlas->drafts[i], sf_draft_close);

  sf_sprite_filter_clear (&atlas->filter);
  g_array_unref (atlas->sheet.sprites);
  g_strfreev (atlas->paths);
  g_free (atlas);
}

gboolean
sf_atlas_add (SfAtlas *atlas, const char *name, SfIcon *icon, char **doubt, GError **error)
{
  SfSprite sprite = { 0 };
  gboolean is_empty;

  if (!sf_sprite_filter_run (&atlas->filter, icon, &sprite, &is_empty, error))
    return FALSE;

  /* A map's style or a font may well have a blank. */
  if (is_empty)
    *doubt = g_strdup (
      _ ("No shape was found. Unless it is meant to be blank, lower the threshold, or take "
         "the shape from another source."));

  sprite.name = g_strdup (name);
  g_array_append_val (atlas->sheet.sprites, sprite);

  return TRUE;
}

static int
by_name (gconstpointer one, gconstpointer other)
{
  return strcmp (((const SfSprite *) one)->name, ((const SfSprite *) other)->name);
}

static gboolean
write_file (const SfAtlas *atlas, SfAtlasFile file, const char *path, GError **error)
{
  const SfDistanceSettings *distance = &atlas->filter.settings;

  if (file == SF_ATLAS_SHEET)
    return sf_compose_sheet (&atlas->sheet, atlas->settings.extrude, &distance->params, path,
                             error);

  g_autofree char *image = g_filename_display_basename (atlas->paths[SF_ATLAS_SHEET]);
  g_autofree char *text = sf_index_text (&atlas->sheet, image, &atlas->settings, distance);

  return sf_write_bytes (path, text, strlen (text), error);
}

/* Both are on the disk before the first takes its place, which then needs no more room. */
static gboolean
write_files (const SfAtlas *atlas, GError **error)
{
  g_auto (GStrv) written = g_new0 (char *, SF_ATLAS_FILES + 1);

  for (int i = 0; i < SF_ATLAS_FILES; i++)
    {
      written[i] = g_build_filename (atlas->drafts[i]->folder, "draft", NULL);
      if (!write_file (atlas, i, written[i], error) || !sf_flush_file (written[i], error))
        {
          g_prefix_error (error, _ ("Cannot write %s: "), atlas->paths[i]);
          return FALSE;
        }
    }

  return sf_atlas_check_paths (atlas->paths, atlas->settings.overwrite, error)
         && sf_draft_publish (atlas->drafts[SF_ATLAS_SHEET], written[SF_ATLAS_SHEET], NULL, error)
         && sf_draft_publish (atlas->drafts[SF_ATLAS_INDEX], written[SF_ATLAS_INDEX], NULL, error);
}

gboolean
sf_atlas_write (SfAtlas *atlas, char **doubt, GError **error)
{
  if (atlas->sheet.sprites->len == 0)
    return sf_fail (error, _ ("There is no icon or visible layer to make a sprite of."));
  if (!sf_pack (&atlas->sheet, &atlas->settings, error))
    return FALSE;

  g_array_sort (atlas->sheet.sprites, by_name);
  if (atlas->settings.index == SF_INDEX_MAPLIBRE && !sf_suits_maplibre (&atlas->filter.settings))
    *doubt =
      g_strdup (_ ("MapLibre will not draw these sprites as shapes. Use the Mapbox preset."));

  return write_files (atlas, error);
}

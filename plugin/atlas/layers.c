#include "plugin/atlas/layers.h"

#include "batch/paths.h"
#include "plugin/batch/services.h"
#include "plugin/common/images.h"

typedef struct
{
  SfAtlas *atlas;
  GHashTable *owners; /* from the name of each sprite so far to its layer */
  GString *warnings;
} Walk;

/* Open as Layers names each layer after its file. */
static char *
sprite_name (GimpItem *layer, const char *prefix)
{
  g_autofree char *name = gimp_item_get_name (layer);
  g_autofree char *type = sf_type_by_name (name);
  g_autofree char *stem = g_str_has_prefix (type, "image/") ? sf_name_without_extension (name)
                                                            : g_strdup (name);

  return g_strconcat (prefix, stem, NULL);
}

static void
remove_hidden_members (GimpImage *image, GimpItem *layer)
{
  if (!GIMP_IS_GROUP_LAYER (layer))
    return;

  g_autofree GimpItem **members = gimp_item_get_children (layer);

  for (GimpItem **member = members; *member; member++)
    if (gimp_item_get_visible (*member))
      remove_hidden_members (image, *member);
    else
      gimp_image_remove_layer (image, GIMP_LAYER (*member));
}

/* Reads a copy in an image of its own. A group's bounds would take in its hidden layers too. */
static gboolean
read_icon (GimpItem *layer, SfIcon *icon, GError **error)
{
  GimpImage *model = gimp_item_get_image (layer);
  g_autoptr (SfScratchImage) image = sf_image_new_like (model, 1, 1,
                                                        gimp_image_get_base_type (model),
                                                        gimp_image_get_precision (model));
  GimpLayer *copy = gimp_layer_new_from_drawable (GIMP_DRAWABLE (layer), image);

  gimp_image_undo_disable (image);
  gimp_image_insert_layer (image, copy, NULL, 0);
  remove_hidden_members (image, GIMP_ITEM (copy));
  gimp_image_resize_to_layers (image);

  g_autoptr (SfPage) page = sf_page_of_image (image, error);

  if (page)
    {
      icon->art = sf_page_pixmap (page);
      page->pixels = (SfPlane) { 0 };
    }

  return page != NULL;
}

static gboolean
add_sprite (Walk *walk, GimpItem *layer, const char *name, GError **error)
{
  GimpItem *owner = g_hash_table_lookup (walk->owners, name);
  g_autofree char *owner_label = owner ? gimp_item_get_name (owner) : NULL;
  g_autofree char *label = gimp_item_get_name (layer);
  g_auto (SfBatchItem) item = { .name = g_strdup (name) };
  g_auto (SfIcon) icon = { 0 };

  if (owner)
    sf_fail (&item.error, _ ("The name \"%s\" is taken by %s."), name, owner_label);
  if (owner || !read_icon (layer, &icon, &item.error)
      || !sf_atlas_add (walk->atlas, &icon, &(SfJob) { .threads = gimp_get_num_processors () },
                        &item))
    return sf_fail (error, "%s: %s", label, item.error->message);

  g_hash_table_insert (walk->owners, g_strdup (name), layer);
  if (item.warning)
    g_string_append_printf (walk->warnings, "%s%s: %s", walk->warnings->len ? "\n" : "", label,
                            item.warning);

  return TRUE;
}

static gboolean
add_siblings (Walk *walk, GimpItem **layers, const char *prefix, GError **error)
{
  for (GimpItem **layer = layers; *layer; layer++)
    {
      if (!gimp_item_get_visible (*layer))
        continue;

      const gboolean is_folder = GIMP_IS_GROUP_LAYER (*layer)
                                 && !walk->atlas->recipe.sheet.merge_groups;
      g_autofree GimpItem **members = is_folder ? gimp_item_get_children (*layer) : NULL;
      g_autofree char *name = sprite_name (*layer, prefix);
      g_autofree char *folder = g_strconcat (name, "/", NULL);

      if (!(is_folder ? add_siblings (walk, members, folder, error)
                      : add_sprite (walk, *layer, name, error)))
        return FALSE;
    }

  return TRUE;
}

gboolean
sf_atlas_add_layers (SfAtlas *atlas, GimpImage *image, GString *warnings, GError **error)
{
  if (!gimp_image_is_valid (image))
    return sf_fail (error, _ ("The image has been closed."));
  if (gimp_image_get_floating_sel (image))
    return sf_fail (error, _ ("Anchor the floating selection first, or make it a layer."));

  g_autofree GimpLayer **layers = gimp_image_get_layers (image);
  g_autoptr (GHashTable) owners = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  return add_siblings (&(Walk) { atlas, owners, warnings }, (GimpItem **) layers, "", error);
}

/* Reads an image's layers as the icons of an atlas. */
#include "batch/paths.h"
#include "plugin/atlas/request.h"
#include "plugin/batch/services.h"
#include "plugin/common/images.h"
#include "plugin/common/pixels.h"

typedef struct
{
  GimpImage *image;
  GeglRectangle canvas;
  SfAtlasContent content;
  gboolean merges_groups;
  GArray *layers;
  GHashTable *owners; /* from the name of each sprite so far to its layer's label */
} Walk;

/* The frames of one animation, as far as they have been read. */
typedef struct
{
  const char *name;
  int count;
  SfScratchImage *shown; /* what the last frame shows */
} Animation;

static void
clear_layer (gpointer data)
{
  SfAtlasLayer *layer = data;

  g_free (layer->label);
  g_free (layer->name);
  sf_icon_clear (&layer->icon);
}

/* Open as Layers names each layer after its file. */
static char *
stem_of (const char *label)
{
  g_autofree char *type = sf_type_by_name (label);

  return g_str_has_prefix (type, "image/") ? sf_name_without_extension (label) : g_strdup (label);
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

static SfScratchImage *
blank_image_like (GimpImage *model)
{
  GimpImage *image =
    sf_image_new_like (model, gimp_image_get_width (model), gimp_image_get_height (model),
                       gimp_image_get_base_type (model), gimp_image_get_precision (model));

  gimp_image_undo_disable (image);

  return image;
}

/* A group's bounds would take in its hidden layers too. Returns where the copy lies. */
static GeglRectangle
copy_layer (GimpItem *layer, GimpImage *image)
{
  GimpLayer *copy = gimp_layer_new_from_drawable (GIMP_DRAWABLE (layer), image);

  gimp_image_insert_layer (image, copy, NULL, 0);
  remove_hidden_members (image, GIMP_ITEM (copy));

  return sf_drawable_bounds (GIMP_DRAWABLE (copy));
}

/* Takes the page, which may be NULL. */
static gboolean
take_art (SfIcon *icon, SfPage *taken)
{
  g_autoptr (SfPage) page = taken;

  if (page)
    {
      icon->art = sf_page_pixmap (page);
      page->pixels = (SfPlane) { 0 };
    }

  return page != NULL;
}

static gboolean
read_icon (const Walk *walk, GimpItem *layer, SfIcon *icon, GError **error)
{
  g_autoptr (SfScratchImage) alone =
    sf_layer_is_plain (GIMP_LAYER (layer)) ? NULL : blank_image_like (walk->image);
  const GeglRectangle bounds = alone ? copy_layer (layer, alone)
                                     : sf_drawable_bounds (GIMP_DRAWABLE (layer));

  icon->canvas = (SfBox) { -bounds.x, -bounds.y, walk->canvas.width, walk->canvas.height };
  if (alone)
    gimp_image_resize_to_layers (alone);

  return take_art (icon, alone ? sf_page_of_image (alone, error)
                               : sf_page_of_layer (GIMP_LAYER (layer), error));
}

/* As GIMP plays it: a frame fills the canvas, and a name such as "Frame 2 (80ms) (combine)" tells
 * its duration, and that it lies on the frame before. */
static gboolean
read_frame (GimpImage *image, GimpItem *layer, Animation *animation, SfAtlasLayer *frame,
            GError **error)
{
  g_auto (GStrv) parts =
    g_regex_split_simple ("\\( *([0-9]{1,9}) *ms *\\)", frame->label, G_REGEX_CASELESS, 0);

  if (!strstr (frame->label, "(combine)"))
    g_clear_pointer (&animation->shown, gimp_image_delete);
  if (!animation->shown)
    animation->shown = blank_image_like (image);

  frame->name = g_strdup (animation->name);
  frame->icon.is_frame = TRUE;
  frame->icon.frame = animation->count++;
  frame->icon.duration = parts[0] && parts[1] ? (int) g_ascii_strtoll (parts[1], NULL, 10) : 0;
  copy_layer (layer, animation->shown);

  return take_art (&frame->icon, sf_page_of_image (animation->shown, error));
}

static gboolean
read_sprite (const Walk *walk, GimpItem *layer, const char *folder, SfAtlasLayer *sprite,
             GError **error)
{
  g_autofree char *stem = stem_of (sprite->label);

  sprite->name = folder && walk->content == SF_CONTENT_SPRITES ? g_strjoin ("/", folder, stem, NULL)
                                                               : g_strdup (stem);

  const char *owner = g_hash_table_lookup (walk->owners, sprite->name);

  if (owner)
    return sf_fail (error, _ ("The name \"%s\" is taken by %s."), sprite->name, owner);

  g_hash_table_insert (walk->owners, sprite->name, sprite->label);

  return read_icon (walk, layer, &sprite->icon, error);
}

static gboolean
add_layer (const Walk *walk, GimpItem *layer, const char *folder, Animation *animation,
           GError **error)
{
  SfAtlasLayer added = { .label = gimp_item_get_name (layer) };
  const gboolean is_read = walk->content == SF_CONTENT_FRAMES
                             ? read_frame (walk->image, layer, animation, &added, error)
                             : read_sprite (walk, layer, folder, &added, error);

  g_array_append_val (walk->layers, added);
  g_prefix_error (error, "%s: ", added.label);

  return is_read;
}

/* Sprites go from the top down, as GIMP lists them, and frames from the bottom up, as it plays
 * them. `folder` is the path of the siblings' group, or NULL. */
static gboolean
add_siblings (const Walk *walk, GimpItem **layers, const char *folder, GError **error)
{
  const gsize count = gimp_core_object_array_get_length ((GObject **) layers);
  Animation animation = { .name = folder ? folder : "frame" };
  gboolean is_read = TRUE;

  for (gsize i = 0; i < count && is_read; i++)
    {
      GimpItem *layer = layers[walk->content == SF_CONTENT_FRAMES ? count - 1 - i : i];

      if (!gimp_item_get_visible (layer))
        continue;
      if (!GIMP_IS_GROUP_LAYER (layer) || walk->merges_groups)
        {
          is_read = add_layer (walk, layer, folder, &animation, error);
          continue;
        }

      g_autofree GimpItem **members = gimp_item_get_children (layer);
      g_autofree char *label = gimp_item_get_name (layer);
      g_autofree char *stem = stem_of (label);
      g_autofree char *path = folder ? g_strjoin ("/", folder, stem, NULL) : g_strdup (stem);

      is_read = add_siblings (walk, members, path, error);
    }

  g_clear_pointer (&animation.shown, gimp_image_delete);

  return is_read;
}

static gboolean
check_image (GimpImage *image, GError **error)
{
  if (!image)
    return sf_fail (
      error, _ ("No image is open. Make the sheet from an installed font, or open one first."));
  if (!gimp_image_is_valid (image))
    return sf_fail (error, _ ("The image has been closed."));

  return !gimp_image_get_floating_sel (image)
         || sf_fail (error, _ ("Anchor the floating selection first, or make it a layer."));
}

GArray *
sf_atlas_read_layers (GimpImage *image, const SfAtlasRequest *request, GError **error)
{
  if (!check_image (image, error))
    return NULL;

  g_autofree GimpLayer **tops = gimp_image_get_layers (image);
  g_autoptr (GArray) layers = g_array_new (FALSE, FALSE, sizeof (SfAtlasLayer));
  g_autoptr (GHashTable) owners = g_hash_table_new (g_str_hash, g_str_equal);

  g_array_set_clear_func (layers, clear_layer);

  return add_siblings (&(Walk) { image, sf_image_bounds (image), request->content,
                                 request->recipe.sheet.merge_groups, layers, owners },
                       (GimpItem **) tops, NULL, error)
           ? g_steal_pointer (&layers)
           : NULL;
}

static gboolean
is_same_layer (const SfAtlasLayer *layer, const SfAtlasLayer *other)
{
  const SfPixmap *art = &layer->icon.art;
  const SfPlane *pixels = &other->icon.art.pixels;

  return g_str_equal (layer->label, other->label) && g_str_equal (layer->name, other->name)
         && memcmp (&layer->icon.canvas, &other->icon.canvas, sizeof (SfBox)) == 0
         && art->format == other->icon.art.format && art->pixels.width == pixels->width
         && art->pixels.height == pixels->height
         && memcmp (art->pixels.pixels, pixels->pixels, sf_plane_bytes (pixels)) == 0;
}

gboolean
sf_atlas_layers_equal (const GArray *layers, const GArray *others)
{
  gboolean are_equal = layers->len == others->len;

  for (guint i = 0; i < layers->len && are_equal; i++)
    are_equal = is_same_layer (&g_array_index (layers, SfAtlasLayer, i),
                               &g_array_index (others, SfAtlasLayer, i));

  return are_equal;
}

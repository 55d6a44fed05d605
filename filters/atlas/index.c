/* The JSON that tells where each sprite is. */
#include <json-glib/json-glib.h>

#include "filters/atlas/atlas.h"

static JsonObject *
add_object (JsonObject *parent, const char *name)
{
  JsonObject *object = json_object_new ();

  json_object_set_object_member (parent, name, object);

  return object;
}

static JsonArray *
add_array (JsonObject *parent, const char *name)
{
  JsonArray *array = json_array_new ();

  json_object_set_array_member (parent, name, array);

  return array;
}

static JsonObject *
append_object (JsonArray *array)
{
  JsonObject *object = json_object_new ();

  json_array_add_object_element (array, object);

  return object;
}

/* json-glib writes 2 as 2.0, which a strictly typed reader would not take for an integer. */
static JsonNode *
number_new (double number)
{
  return number == (int) number ? json_node_init_int (json_node_alloc (), (int) number)
                                : json_node_init_double (json_node_alloc (), number);
}

static void
add_number (JsonObject *parent, const char *name, double number)
{
  json_object_set_member (parent, name, number_new (number));
}

/* MapLibre refuses stretches that overlap, so those are joined. */
static void
describe_stretches (JsonObject *entry, const char *name, const GArray *marks, SfAxis axis)
{
  JsonArray *stretches = NULL;
  JsonArray *last = NULL;
  double end = -1;

  for (guint i = 0; i < marks->len; i++)
    {
      const SfStretchMark *mark = &g_array_index (marks, SfStretchMark, i);

      if (mark->kind != SF_MARK_STRETCH || mark->axis != axis
          || mark->end <= fmax (mark->start, end))
        continue;

      stretches = stretches ? stretches : add_array (entry, name);
      if (mark->start < end)
        json_array_remove_element (last, 1);
      else
        {
          json_array_add_array_element (stretches, last = json_array_new ());
          json_array_add_element (last, number_new (mark->start));
        }
      json_array_add_element (last, number_new (end = mark->end));
    }
}

static void
describe_content (JsonObject *entry, const GArray *marks)
{
  double sides[4] = { 0 }; /* left, top, right and bottom */

  for (guint i = 0; i < marks->len; i++)
    {
      const SfStretchMark *mark = &g_array_index (marks, SfStretchMark, i);

      if (mark->kind == SF_MARK_CONTENT)
        {
          sides[mark->axis] = mark->start;
          sides[mark->axis + 2] = mark->end;
        }
    }

  JsonArray *content = sides[2] > sides[0] && sides[3] > sides[1] ? add_array (entry, "content")
                                                                  : NULL;

  for (int i = 0; content && i < SF_COUNT_OF (sides); i++)
    json_array_add_element (content, number_new (sides[i]));
}

/* See https://maplibre.org/maplibre-style-spec/sprite/. */
static void
describe_icon (JsonObject *root, const SfSprite *sprite, double pixel_ratio,
               const SfDistanceSettings *distance)
{
  JsonObject *entry = add_object (root, sprite->name);

  add_number (entry, "x", sprite->x);
  add_number (entry, "y", sprite->y);
  add_number (entry, "width", sprite->art.pixels.width);
  add_number (entry, "height", sprite->art.pixels.height);
  add_number (entry, "pixelRatio", pixel_ratio);
  if (sf_has_field_in_alpha (distance))
    json_object_set_boolean_member (entry, "sdf", TRUE);
  if (!sprite->marks)
    return;

  describe_stretches (entry, "stretchX", sprite->marks, SF_AXIS_WIDTH);
  describe_stretches (entry, "stretchY", sprite->marks, SF_AXIS_HEIGHT);
  describe_content (entry, sprite->marks);
}

static void
add_size (JsonObject *object, int width, int height)
{
  add_number (object, "w", width);
  add_number (object, "h", height);
}

static void
add_rectangle (JsonObject *object, int x, int y, const SfPlane *pixels)
{
  add_number (object, "x", x);
  add_number (object, "y", y);
  add_size (object, pixels->width, pixels->height);
}

static void
describe_frame (JsonObject *entry, const SfSprite *sprite)
{
  const SfPlane *pixels = &sprite->art.pixels;
  const SfBox source = sprite->source;

  add_rectangle (add_object (entry, "frame"), sprite->x, sprite->y, pixels);
  json_object_set_boolean_member (entry, "rotated", FALSE);
  json_object_set_boolean_member (entry, "trimmed",
                                  source.left || source.top || source.width != pixels->width
                                    || source.height != pixels->height);
  add_rectangle (add_object (entry, "spriteSourceSize"), -source.left, -source.top, pixels);
  add_size (add_object (entry, "sourceSize"), source.width, source.height);
  if (sprite->duration > 0)
    add_number (entry, "duration", sprite->duration);
}

/* TexturePacker knows no fields, so this takes the words of the bitmap fonts that Pixi reads. The
 * range spans the values from 0 to 1, in pixels of the sheet. */
static void
describe_field (JsonObject *meta, double pixel_ratio, const SfDistanceSettings *distance)
{
  const SfDistanceParams *params = &distance->params;
  const SfOption *channels = sf_arguments_find (sf_distance_arguments, "channel")->options;
  JsonObject *field = add_object (meta, "distanceField");

  json_object_set_string_member (field, "fieldType", sf_field_type (params));
  add_number (field, "distanceRange", 2 * params->spread * pixel_ratio);
  add_number (field, "edgeValue", params->edge_value);
  if (sf_distance_channel (distance) != SF_CHANNEL_GRAY)
    json_object_set_string_member (field, "channel", channels[sf_distance_channel (distance)].nick);
}

char *
sf_sheet_name (const char *stem, int sheet, const char *extension)
{
  return sheet ? g_strdup_printf ("%s-%d%s", stem, sheet + 1, extension)
               : g_strconcat (stem, extension, NULL);
}

typedef struct
{
  const SfSpriteSet *set;
  const SfAtlasRecipe *recipe;
  const char *stem;
  const GArray *animations;
} Indexing;

static void
describe_sheet (JsonObject *meta, const Indexing *indexing, int sheet)
{
  const SfAtlasRecipe *recipe = indexing->recipe;
  const SfBox box = sf_sheet_box (indexing->set, sheet);
  g_autofree char *image = sf_sheet_name (indexing->stem, sheet, ".png");
  char scale[G_ASCII_DTOSTR_BUF_SIZE];

  json_object_set_string_member (meta, "app", "Seamfield");
  json_object_set_string_member (meta, "version", "1.0"); /* of the format */
  json_object_set_string_member (meta, "image", image);
  json_object_set_string_member (meta, "format", "RGBA8888");
  add_size (add_object (meta, "size"), box.width, box.height);
  json_object_set_string_member (
    meta, "scale", g_ascii_formatd (scale, sizeof scale, "%g", recipe->sheet.pixel_ratio));
  if (sf_field_type (&recipe->distance.params))
    describe_field (meta, recipe->sheet.pixel_ratio, &recipe->distance);
}

/* Pixi looks for an animation's frames on the sheet whose index lists it. One that is too long for
 * a sheet goes in the first index. */
static int
sheet_of (const SfAnimation *animation)
{
  const SfSprite *const *frames = (const SfSprite *const *) animation->frames->pdata;

  for (guint i = 1; i < animation->frames->len; i++)
    if (frames[i]->sheet != frames[0]->sheet)
      return 0;

  return frames[0]->sheet;
}

static void
describe_animations (JsonObject *root, const Indexing *indexing, int sheet)
{
  JsonObject *animations = NULL;

  for (guint i = 0; i < indexing->animations->len; i++)
    {
      const SfAnimation *animation = &g_array_index (indexing->animations, SfAnimation, i);

      if (sheet_of (animation) != sheet)
        continue;

      animations = animations ? animations : add_object (root, "animations");

      JsonArray *names =
        add_array (animations, *animation->name ? animation->name : indexing->stem);

      for (guint frame = 0; frame < animation->frames->len; frame++)
        json_array_add_string_element (names, ((SfSprite *) animation->frames->pdata[frame])->name);
    }
}

/* Pixi follows `related_multi_packs` to an index for each further sheet. Phaser wants all sheets in
 * one, as `textures`. Each passes over the other's members. */
static void
link_sheets (JsonObject *root, const Indexing *indexing)
{
  const SfSpriteSet *set = indexing->set;
  JsonArray *related =
    add_array (json_object_get_object_member (root, "meta"), "related_multi_packs");
  JsonArray *textures = add_array (root, "textures");

  for (int sheet = 0; sheet < (int) set->sheets->len; sheet++)
    {
      g_autofree char *index = sf_sheet_name (indexing->stem, sheet, ".json");
      JsonObject *texture = append_object (textures);

      if (sheet > 0)
        json_array_add_string_element (related, index);
      describe_sheet (texture, indexing, sheet);
      add_array (texture, "frames");
    }

  for (guint i = 0; i < set->sprites->len; i++)
    {
      const SfSprite *sprite = sf_sprite_at (set, i);
      JsonObject *texture = json_array_get_object_element (textures, sprite->sheet);
      JsonObject *entry = append_object (json_object_get_array_member (texture, "frames"));

      json_object_set_string_member (entry, "filename", sprite->name);
      describe_frame (entry, sprite);
    }
}

static void
describe_for_texture_packer (JsonObject *root, const Indexing *indexing, int sheet)
{
  const SfSpriteSet *set = indexing->set;
  JsonObject *frames = add_object (root, "frames");

  for (guint i = 0; i < set->sprites->len; i++)
    if (sf_sprite_at (set, i)->sheet == sheet)
      describe_frame (add_object (frames, sf_sprite_at (set, i)->name), sf_sprite_at (set, i));

  describe_animations (root, indexing, sheet);
  describe_sheet (add_object (root, "meta"), indexing, sheet);
  if (sheet == 0 && set->sheets->len > 1)
    link_sheets (root, indexing);
}

static char *
text_of (const Indexing *indexing, int sheet)
{
  const SfAtlasRecipe *recipe = indexing->recipe;
  g_autoptr (JsonObject) root = json_object_new ();
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), root);

  if (recipe->sheet.index == SF_INDEX_MAPLIBRE)
    for (guint i = 0; i < indexing->set->sprites->len; i++)
      describe_icon (root, sf_sprite_at (indexing->set, i), recipe->sheet.pixel_ratio,
                     &recipe->distance);
  else
    describe_for_texture_packer (root, indexing, sheet);

  g_autofree char *text = json_to_string (node, TRUE);

  return g_strconcat (text, "\n", NULL);
}

static void
clear_index (gpointer index)
{
  g_free (((SfIndexFile *) index)->text);
}

GArray *
sf_index_array_new (void)
{
  GArray *indices = g_array_new (FALSE, FALSE, sizeof (SfIndexFile));

  g_array_set_clear_func (indices, clear_index);

  return indices;
}

gboolean
sf_index_sprites (const SfSpriteSet *set, const SfAtlasRecipe *recipe, const char *stem,
                  GArray *indices, GError **error)
{
  if (recipe->sheet.index >= SF_INDEX_MSDF_ATLAS_GEN)
    return sf_fail (error, _ ("That index is for fonts. Name a font file or the characters, or "
                              "choose another index."));

  for (guint i = 1; i < set->sprites->len; i++)
    if (g_str_equal (sf_sprite_at (set, i - 1)->name, sf_sprite_at (set, i)->name))
      return sf_fail (error,
                      _ ("Both an icon and a frame of another are called \"%s\". Rename one."),
                      sf_sprite_at (set, i)->name);

  g_autoptr (GArray) animations = sf_animations_of (set);

  for (int sheet = 0; sheet < (int) set->sheets->len; sheet++)
    {
      const SfIndexFile index = { sheet, ".json",
                                  text_of (&(Indexing) { set, recipe, stem, animations }, sheet) };

      g_array_append_val (indices, index);
    }

  return TRUE;
}

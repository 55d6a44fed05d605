/* The JSON that tells where each sprite is. */
#include <json-glib/json-glib.h>

#include "filters/atlas/atlas.h"

/* The alpha at which MapLibre draws a field's edge, to within one level of 8 bits. */
#define MAPLIBRE_EDGE 0.75
#define EDGE_TOLERANCE (1 / 255.0)

static JsonObject *
add_object (JsonObject *parent, const char *name)
{
  JsonObject *object = json_object_new ();

  json_object_set_object_member (parent, name, object);

  return object;
}

/* json-glib writes 2 as 2.0, which a strictly typed reader would not take for an integer. */
static void
add_number (JsonObject *parent, const char *name, double number)
{
  if (number == (int) number)
    json_object_set_int_member (parent, name, (int) number);
  else
    json_object_set_double_member (parent, name, number);
}

static gboolean
is_signed_field (const SfDistanceParams *params)
{
  return params->render == SF_RENDER_DISTANCE && params->side == SF_SIDE_SIGNED;
}

static gboolean
has_field_in_alpha (const SfDistanceSettings *distance)
{
  return is_signed_field (&distance->params) && sf_distance_channel (distance) == SF_CHANNEL_ALPHA;
}

gboolean
sf_suits_maplibre (const SfDistanceSettings *distance)
{
  const SfDistanceParams *params = &distance->params;

  if (has_field_in_alpha (distance))
    return params->scale == SF_SCALE_SPREAD
           && fabs (params->edge_value - MAPLIBRE_EDGE) <= EDGE_TOLERANCE;

  return params->render == SF_RENDER_NEAREST_COLOR || SF_RENDER_IS_EFFECT (params->render);
}

/* See https://maplibre.org/maplibre-style-spec/sprite/. */
static void
describe_for_maplibre (JsonObject *root, const SfSprite *sprite, double pixel_ratio,
                       const SfDistanceSettings *distance)
{
  JsonObject *entry = add_object (root, sprite->name);

  add_number (entry, "x", sprite->x);
  add_number (entry, "y", sprite->y);
  add_number (entry, "width", sprite->pixels.width);
  add_number (entry, "height", sprite->pixels.height);
  add_number (entry, "pixelRatio", pixel_ratio);
  if (has_field_in_alpha (distance))
    json_object_set_boolean_member (entry, "sdf", TRUE);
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
describe_frame (JsonObject *frames, const SfSprite *sprite)
{
  JsonObject *entry = add_object (frames, sprite->name);

  add_rectangle (add_object (entry, "frame"), sprite->x, sprite->y, &sprite->pixels);
  json_object_set_boolean_member (entry, "rotated", FALSE);
  json_object_set_boolean_member (entry, "trimmed", FALSE);
  add_rectangle (add_object (entry, "spriteSourceSize"), 0, 0, &sprite->pixels);
  add_size (add_object (entry, "sourceSize"), sprite->pixels.width, sprite->pixels.height);
}

/* NULL unless a shader can get a signed distance back from the sprites. */
static const char *
field_type (const SfDistanceParams *params)
{
  if (params->render == SF_RENDER_MSDF || params->render == SF_RENDER_MTSDF)
    return params->render == SF_RENDER_MSDF ? "msdf" : "mtsdf";

  return is_signed_field (params) && params->scale == SF_SCALE_SPREAD ? "sdf" : NULL;
}

/* TexturePacker knows no fields, so this takes the words of the bitmap fonts that Pixi reads. The
 * range spans the values from 0 to 1, in pixels of the sheet. */
static void
describe_field (JsonObject *meta, double pixel_ratio, const SfDistanceSettings *distance)
{
  const SfDistanceParams *params = &distance->params;
  const SfOption *channels = sf_arguments_find (sf_distance_arguments, "channel")->options;
  JsonObject *field = add_object (meta, "distanceField");

  json_object_set_string_member (field, "fieldType", field_type (params));
  add_number (field, "distanceRange", 2 * params->spread * pixel_ratio);
  add_number (field, "edgeValue", params->edge_value);
  if (sf_distance_channel (distance) != SF_CHANNEL_GRAY)
    json_object_set_string_member (field, "channel", channels[sf_distance_channel (distance)].nick);
}

static void
describe_sheet (JsonObject *meta, const SfSpriteSheet *sheet, const char *image, double pixel_ratio)
{
  char scale[G_ASCII_DTOSTR_BUF_SIZE];

  json_object_set_string_member (meta, "app", "Seamfield");
  json_object_set_string_member (meta, "version", "1.0"); /* of the format */
  json_object_set_string_member (meta, "image", image);
  json_object_set_string_member (meta, "format", "RGBA8888");
  add_size (add_object (meta, "size"), sheet->width, sheet->height);
  json_object_set_string_member (meta, "scale",
                                 g_ascii_formatd (scale, sizeof scale, "%g", pixel_ratio));
}

char *
sf_index_text (const SfSpriteSheet *sheet, const char *image, const SfAtlasSettings *settings,
               const SfDistanceSettings *distance)
{
  const SfSprite *sprites = (const SfSprite *) sheet->sprites->data;
  g_autoptr (JsonObject) root = json_object_new ();
  g_autoptr (JsonNode) node = json_node_init_object (json_node_alloc (), root);

  if (settings->index == SF_INDEX_MAPLIBRE)
    for (guint i = 0; i < sheet->sprites->len; i++)
      describe_for_maplibre (root, &sprites[i], settings->pixel_ratio, distance);
  else
    {
      JsonObject *frames = add_object (root, "frames");
      JsonObject *meta = add_object (root, "meta");

      for (guint i = 0; i < sheet->sprites->len; i++)
        describe_frame (frames, &sprites[i]);
      describe_sheet (meta, sheet, image, settings->pixel_ratio);
      if (field_type (&distance->params))
        describe_field (meta, settings->pixel_ratio, distance);
    }

  g_autofree char *text = json_to_string (node, TRUE);

  return g_strconcat (text, "\n", NULL);
}

/* From a request to the sprites or the font of an atlas. */
#include "plugin/atlas/request.h"

const SfRequestType sf_atlas_request_type = { sizeof (SfAtlasRequest),
                                              .array = offsetof (SfAtlasRequest, layers) };

void
sf_add_warnings (GString *warnings, const char *label, const char *lines)
{
  g_auto (GStrv) each = g_strsplit (lines ? lines : "", "\n", -1);

  for (char **line = each; *line; line++)
    g_string_append_printf (warnings, "%s%s%s%s", warnings->len ? "\n" : "", label ? label : "",
                            label ? ": " : "", *line);
}

/* An icon is enlarged in place, and the request's layers are shared, so it gets a copy. */
static gboolean
add_sprite (SfAtlas *atlas, const SfAtlasLayer *layer, GString *warnings, SfJob *job,
            GError **error)
{
  g_auto (SfBatchItem) item = { .name = g_strdup (layer->name) };
  g_auto (SfIcon) icon = layer->icon;

  icon.art.pixels = (SfPlane) { 0 };
  if (!sf_succeeded (sf_plane_copy (&icon.art.pixels, &layer->icon.art.pixels), job, &item.error)
      || !sf_atlas_add (atlas, &icon, job, &item))
    return item.error && sf_fail (error, "%s: %s", layer->label, item.error->message);

  sf_add_warnings (warnings, layer->label, item.warning);

  return TRUE;
}

static gboolean
add_sprites (SfAtlas *atlas, const GArray *layers, GString *warnings, SfJob *job, GError **error)
{
  SfMeter meter = { job, .total = layers->len };

  for (guint i = 0; i < layers->len; i++)
    if (!add_sprite (atlas, &g_array_index (layers, SfAtlasLayer, i), warnings, job, error)
        || !sf_succeeded (sf_meter_advance (&meter, 1), job, error))
      return FALSE;

  return TRUE;
}

/* A lone layer with characters is a grid of them. */
static SfFont *
paint_font (const SfAtlasRequest *request, GString *warnings, SfJob *job, GError **error)
{
  const SfAtlasLayer *layers = (const SfAtlasLayer *) request->layers->data;
  g_autofree SfLetterLayer *letters = g_new (SfLetterLayer, request->layers->len);
  guint count = 0;

  if (request->layers->len == 1 && request->recipe.sheet.chars)
    return sf_font_from_grid (request->image_name, &layers->icon.art, &request->recipe, job, error);

  for (const SfAtlasLayer *layer = layers; layer < layers + request->layers->len; layer++)
    {
      const gunichar code = sf_letter_of_name (layer->name);

      if (code)
        letters[count++] = (SfLetterLayer) { code, layer->icon.art, -layer->icon.canvas.top };
      else
        sf_add_warnings (warnings, layer->label, _ ("Left out, as its name is no letter."));
    }

  if (count > 0)
    return sf_font_from_layers (request->image_name, letters, count, &request->recipe, job, error);

  sf_fail (error,
           _ ("Name each layer by its letter, as in A, U+0041 or space. Or show only a layer "
              "with a grid of letters, and give its characters."));

  return NULL;
}

gboolean
sf_atlas_make (SfAtlas *atlas, const SfAtlasRequest *request, GString *warnings, SfJob *job,
               GError **error)
{
  if (request->content == SF_CONTENT_SPRITES || request->content == SF_CONTENT_FRAMES)
    return add_sprites (atlas, request->layers, warnings, job, error);

  atlas->font =
    request->content == SF_CONTENT_LETTERS
      ? paint_font (request, warnings, job, error)
      : sf_font_from_file (request->font_path, request->font_face, &request->recipe, job, error);

  return atlas->font != NULL;
}

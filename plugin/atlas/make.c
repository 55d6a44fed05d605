/* From a request to the sprites or the font of an atlas. */
#include "plugin/atlas/request.h"

enum
{
  LAYERS_AT_ONCE = 32,     /* between two reports of progress */
  SMALL_LAYER = 256 * 256, /* too few pixels to share among threads */
};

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
add_sprite (SfAtlas *atlas, const SfAtlasLayer *layer, SfJob *job, SfBatchItem *item)
{
  g_auto (SfIcon) icon = layer->icon;

  item->name = g_strdup (layer->name);
  icon.art.pixels = (SfPlane) { 0 };

  return sf_succeeded (sf_plane_copy (&icon.art.pixels, &layer->icon.art.pixels), job, &item->error)
         && sf_atlas_add (atlas, &icon, job, item);
}

/* A lone layer gets all threads, and several get one each. */
static gboolean
add_some (SfAtlas *atlas, const SfAtlasLayer *layers, int count, GString *warnings, SfJob *job,
          GError **error)
{
  SfBatchItem items[LAYERS_AT_ONCE] = { 0 };
  gboolean is_added[LAYERS_AT_ONCE];
  gboolean are_added = TRUE;

  if (count == 1)
    is_added[0] = add_sprite (atlas, layers, job, items);
  else
#pragma omp parallel for schedule(dynamic) num_threads(sf_job_threads(job))
    for (int i = 0; i < count; i++)
      is_added[i] = add_sprite (atlas, &layers[i],
                                &(SfJob) { .backend = job->backend, .threads = 1 }, &items[i]);

  for (int i = 0; i < count; i++)
    {
      if (are_added && items[i].error)
        sf_fail (error, "%s: %s", layers[i].label, items[i].error->message);
      are_added &= is_added[i];
      sf_add_warnings (warnings, layers[i].label, items[i].warning);
      sf_batch_item_clear (&items[i]);
    }

  return are_added;
}

/* How many small layers come first, up to those of one turn. A large one goes alone. */
static int
count_for_turn (const SfAtlasLayer *layers, guint left)
{
  guint count = 0;

  while (count < MIN (left, LAYERS_AT_ONCE)
         && sf_plane_area (&layers[count].icon.art.pixels) <= SMALL_LAYER)
    count++;

  return (int) MAX (count, 1);
}

static gboolean
add_sprites (SfAtlas *atlas, const GArray *layers, GString *warnings, SfJob *job, GError **error)
{
  SfMeter meter = { job, .total = layers->len };

  for (guint done = 0; done < layers->len;)
    {
      const SfAtlasLayer *next = &g_array_index (layers, SfAtlasLayer, done);
      const int count = count_for_turn (next, layers->len - done);

      if (!add_some (atlas, next, count, warnings, job, error)
          || !sf_succeeded (sf_meter_advance (&meter, count), job, error))
        return FALSE;
      done += count;
    }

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

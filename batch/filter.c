#include "batch/filter.h"

#include <math.h>

#include "batch/frames.h"
#include "batch/shapes.h"
#include "core/plane.h"
#include "plugin/batch/layers.h"

static gboolean
set_size (const SfBatch *batch, const SfShape *shape, GimpImage *image, GError **error)
{
  const SfOptions *options = batch->options;
  const double source[] = { gimp_image_get_width (image), gimp_image_get_height (image) };
  static const char *const names[] = { "width", "height" };
  double sides[2]; /* 0 where it is left open */

  for (int i = 0; i < 2; i++)
    sides[i] = shape->pixels[i]       ? shape->pixels[i]
               : options->percents[i] ? source[i] * options->percents[i] / 100
                                      : options->pixels[i];

  if (shape->aspect && !sides[0])
    sides[0] = sides[1] ? sides[1] * shape->aspect : MIN (source[0], source[1] * shape->aspect);
  if (shape->aspect && !sides[1])
    sides[1] = sides[0] / shape->aspect;

  if (round (MAX (sides[0], sides[1])) > SF_MAX_SIDE)
    return sf_fail (error, _ ("A side of the result would be longer than %d pixels."), SF_MAX_SIDE);

  for (int i = 0; i < 2; i++)
    g_object_set (batch->config, names[i], sides[i] ? (int) MAX (lround (sides[i]), 1) : 0, NULL);

  return TRUE;
}

/* Of several pages, the first doubt is kept. */
static GimpItem *
run_filter (const SfBatch *batch, SfBatchItem *item, GimpImage *image, GimpLayer *layer)
{
  return sf_run_filter (batch->config, image, layer, item->doubt ? NULL : &item->doubt,
                        &item->error);
}

static GimpImage *
run_on_picture (const SfBatch *batch, SfBatchItem *item, GimpImage *image)
{
  GimpLayer *layer = sf_flatten (image, &item->error);
  GimpItem *result = layer ? run_filter (batch, item, image, layer) : NULL;

  return result ? gimp_item_get_image (result) : NULL;
}

/* All layers follow the map of a `guide`, which is a layer for this time only. */
static GimpImage *
run_on_layers (const SfBatch *batch, SfBatchItem *item, GimpImage *image, GimpLayer *guide)
{
  gimp_image_insert_layer (image, guide, NULL, 0);
  gimp_item_set_visible (GIMP_ITEM (guide), FALSE);
  g_object_set (batch->config, "all-layers", TRUE, NULL);

  GimpItem *resized_guide = run_filter (batch, item, image, guide);
  GimpImage *result = resized_guide ? gimp_item_get_image (resized_guide) : NULL;

  if (result)
    gimp_image_remove_layer (result, GIMP_LAYER (resized_guide));

  return result;
}

/* Only the filter knows which layers are overlays, and so what the picture under them is. The
 * lowest layer that shows takes the colour of an extension. */
static GimpImage *
reframe_layers (const SfBatch *batch, SfBatchItem *item, GimpImage *image)
{
  g_autoptr (GPtrArray) layers = sf_layers_upwards (image);
  guint lowest = 0;

  while (lowest + 1 < layers->len && !gimp_item_get_visible (layers->pdata[lowest]))
    lowest++;

  g_object_set (batch->config, "all-layers", TRUE, NULL);
  batch->caller->guides_by_backdrop = TRUE;

  GimpItem *result = run_filter (batch, item, image, layers->pdata[lowest]);

  batch->caller->guides_by_backdrop = FALSE;

  return result ? gimp_item_get_image (result) : NULL;
}

static GimpImage *
resize_animation (const SfBatch *batch, SfBatchItem *item, GimpImage *image)
{
  const SfOptions *options = batch->options;
  const gboolean protects = !sf_given (options, "selection") && !sf_given (options, "remove-mask")
                            && !sf_given (options, "focus-x") && !sf_given (options, "focus-y")
                            && g_strcmp0 (sf_given (options, "protect-subject"), "false") != 0;
  GimpLayer *guide = sf_frames_expose (image, protects, &item->error);

  if (protects)
    g_object_set (batch->config, "selection", "protect", NULL);

  GimpImage *result = guide ? run_on_layers (batch, item, image, guide) : NULL;

  if (protects)
    g_object_set (batch->config, "selection", "ignore", NULL);
  if (result)
    gimp_selection_none (result);

  return result;
}

static GimpImage *
resize (const SfBatch *batch, SfBatchItem *item, GimpImage *image, gboolean is_animation)
{
  const char *all_layers = sf_given (batch->options, "all-layers");

  batch->caller->layers_are_frames = is_animation;

  if (!set_size (batch, sf_shape_at (batch->options, item->shape), image, &item->error))
    return NULL;
  if (is_animation)
    return resize_animation (batch, item, image);
  if (!sf_plain_layer (image) && g_strcmp0 (all_layers, "false") != 0)
    return g_strcmp0 (sf_given (batch->options, "method"), "reframe") == 0
             ? reframe_layers (batch, item, image)
             : run_on_layers (batch, item, image,
                              gimp_layer_new_from_visible (image, image, "Seamfield"));

  g_object_set (batch->config, "all-layers", g_strcmp0 (all_layers, "true") == 0, NULL);

  return run_on_picture (batch, item, image);
}

GimpImage *
sf_batch_filter (const SfBatch *batch, SfBatchItem *item, GimpImage *image, gboolean is_animation)
{
  const SfVerbTraits traits = batch->options->verb->traits;

  /* A new image can hold any result, whatever the input's palette, colours and precision. */
  if ((traits & SF_VERB_MEASURES) && !sf_given (batch->options, "output"))
    g_object_set (batch->config, "output", "new-image", NULL);

  return traits & SF_VERB_RESIZES ? resize (batch, item, image, is_animation)
                                  : run_on_picture (batch, item, image);
}

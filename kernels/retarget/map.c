/* A map is the chain of stages that a plan calls for. It is empty if the plan changes nothing. */
#include "core/memory.h"
#include "retarget/plan.h"

struct SfMap
{
  int source_width;
  int source_height;
  SfStages stages;
  SfMap *unfilled; /* NULL without fills or a blur. It borrows the other stages */
};

static SfStatus
make_unfilled (SfMap *map)
{
  SfMap unfilled = *map;

  unfilled.stages.count = 0;
  for (int i = 0; i < map->stages.count; i++)
    if (!sf_stage_is_fill (map->stages.items[i]))
      unfilled.stages.items[unfilled.stages.count++] = map->stages.items[i];

  if (unfilled.stages.added.kind == SF_EXTENSION_CONTENT
      || unfilled.stages.added.kind == SF_EXTENSION_BLUR)
    unfilled.stages.added.kind = SF_EXTENSION_TRANSPARENT;

  if (unfilled.stages.count == map->stages.count
      && unfilled.stages.added.kind == map->stages.added.kind)
    return SF_OK;

  map->unfilled = sf_alloc (1, sizeof unfilled);
  if (!map->unfilled)
    return SF_ERROR_MEMORY;

  *map->unfilled = unfilled;

  return SF_OK;
}

SfStatus
sf_map_new (SfMap **map, const SfPlan *plan, const SfJob *job)
{
  SF_AUTO_MAP made = sf_alloc (1, sizeof *made);

  *map = NULL;
  if (!made)
    return SF_ERROR_MEMORY;

  const int *source = plan->analysis.source;

  *made = (SfMap) { source[0], source[1], .stages = { .width = source[0], .height = source[1] } };
  SF_TRY (sf_plan_add_stages (plan, &made->stages, job));
  SF_TRY (make_unfilled (made));
  SF_SWAP (*map, made);

  return SF_OK;
}

void
sf_map_free (SfMap *map)
{
  if (!map)
    return;

  sf_stages_clear (&map->stages);
  sf_free (map->unfilled);
  sf_free (map);
}

const SfMap *
sf_map_unfilled (const SfMap *map)
{
  return map->unfilled ? map->unfilled : map;
}

int
sf_map_width (const SfMap *map)
{
  return map->stages.width;
}

int
sf_map_height (const SfMap *map)
{
  return map->stages.height;
}

bool
sf_map_mixes (const SfMap *map)
{
  for (int i = 0; i < map->stages.count; i++)
    if (map->stages.items[i]->mixes)
      return true;

  return map->stages.added.kind == SF_EXTENSION_BLUR;
}

SfStatus
sf_map_apply (const SfMap *map, const SfPlane *source, SfPlane *target, const SfJob *job)
{
  if (map->stages.count == 0)
    return sf_plane_copy (target, source);

  SF_TRY (sf_stages_gather ((const SfStage *const *) map->stages.items, map->stages.count, source,
                            target, job));
  sf_added_area_fill (&map->stages.added, source, target);

  return SF_OK;
}

SfStatus
sf_map_render (const SfMap *map, const SfPlane *source, const SfEncoding *encoding, SfPlane *target,
               SfJob *job)
{
  SF_AUTO_PLANE picture = { 0 };
  SfTransfer transfer;

  if (!sf_map_mixes (map) || encoding->sample == SF_SAMPLE_INDEX)
    return sf_map_apply (map, source, target, job);

  sf_transfer_init (&transfer, encoding);

  for (int i = 0; i < map->stages.count; i++)
    {
      const SfStage *stage = map->stages.items[i];
      SF_AUTO_PLANE output = { 0 };

      SF_TRY (stage->kind->render (stage, i > 0 ? &picture : source, &transfer, &output, job));
      SF_SWAP (picture, output);
    }

  if (map->stages.added.kind == SF_EXTENSION_BLUR)
    SF_TRY (sf_blur_around (&picture, map->stages.added.place, &transfer, job));
  else
    sf_added_area_fill (&map->stages.added, source, &picture);

  *target = picture;
  picture = (SfPlane) { 0 };

  return SF_OK;
}

/* Takes the middle of each square of the result from where it lies in `source`. */
static void
sample_result (const SfMap *map, const SfPlane *source, int reduction, SfPlane *samples)
{
  const float scales[2] = { (float) source->width / (float) map->source_width,
                            (float) source->height / (float) map->source_height };
  const int last[2] = { sf_map_width (map) - 1, sf_map_height (map) - 1 };

  for (int row = 0; row < samples->height; row++)
    for (int column = 0; column < samples->width; column++)
      {
        float x = (float) sf_min (column * reduction + reduction / 2, last[0]) + 0.5f;
        float y = (float) sf_min (row * reduction + reduction / 2, last[1]) + 0.5f;

        if (sf_map_locate (map, &x, &y))
          memcpy (sf_plane_pixel (samples, column, row),
                  sf_plane_pixel (source, sf_clamp ((int) (x * scales[0]), 0, source->width - 1),
                                  sf_clamp ((int) (y * scales[1]), 0, source->height - 1)),
                  source->pixel_size);
      }
}

/* The squares whose middles lie in a box; at least one. */
static SfBox
squares_in (SfBox box, int reduction)
{
  const int shift = (reduction - 1) / 2;
  const int right = sf_max ((box.left + box.width + shift) / reduction, 1);
  const int bottom = sf_max ((box.top + box.height + shift) / reduction, 1);
  const int left = sf_min ((box.left + shift) / reduction, right - 1);
  const int top = sf_min ((box.top + shift) / reduction, bottom - 1);

  return (SfBox) { left, top, right - left, bottom - top };
}

SfStatus
sf_map_sketch_blur (const SfMap *map, const SfPlane *source, const SfEncoding *encoding,
                    int reduction, SfPlane *sketch)
{
  SfTransfer transfer;

  SF_TRY (sf_plane_init_zeroed (sketch, sf_divide_up (sf_map_width (map), reduction),
                                sf_divide_up (sf_map_height (map), reduction), source->pixel_size));
  sample_result (map, source, reduction, sketch);
  sf_transfer_init (&transfer, encoding);

  return sf_blur_around (sketch, squares_in (map->stages.added.place, reduction), &transfer,
                         &(SfJob) { .backend = SF_BACKEND_CPU, .threads = 1 });
}

SfExtension
sf_map_extension (const SfMap *map)
{
  return map->stages.added.kind;
}

SfBox
sf_map_place (const SfMap *map)
{
  return map->stages.added.kind == SF_EXTENSION_NONE
           ? (SfBox) { 0, 0, sf_map_width (map), sf_map_height (map) }
           : map->stages.added.place;
}

void
sf_map_paint_extension (const SfMap *map, SfPlane *result, const void *pixel)
{
  sf_added_area_paint (&map->stages.added, result, pixel);
}

SfStatus
sf_map_index (SfMap *map, const SfJob *job)
{
  for (int i = 0; i < map->stages.count; i++)
    if (map->stages.items[i]->kind->index)
      SF_TRY (map->stages.items[i]->kind->index (map->stages.items[i], job));

  return SF_OK;
}

bool
sf_map_locate (const SfMap *map, float *x, float *y)
{
  if (sf_added_area_locate (&map->stages.added, x, y))
    return true;

  for (int i = map->stages.count - 1; i >= 0; i--)
    if (!map->stages.items[i]->kind->locate (map->stages.items[i], x, y))
      return false;

  return true;
}

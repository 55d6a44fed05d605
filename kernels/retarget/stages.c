#include "retarget/stages.h"

#include "core/cpu.h"
#include "core/memory.h"

void *
sf_stages_append (SfStages *stages, SfStage base, size_t size)
{
  SfStage *stage = sf_alloc_zeroed (1, size);

  if (!stage)
    return NULL;

  *stage = base;
  stages->width = base.width;
  stages->height = base.height;

  return stages->items[stages->count++] = stage;
}

void
sf_stages_clear (SfStages *stages)
{
  while (stages->count > 0)
    {
      SfStage *stage = stages->items[--stages->count];

      if (stage->kind->clear)
        stage->kind->clear (stage);
      sf_free (stage);
    }
}

/* Inlined with a constant `size`, the copy becomes a move or two. */
SF_INLINE void
gather_as (SfPlane source, uint8_t *target, const int32_t *xs, const int32_t *ys, int count,
           size_t size)
{
  for (int i = 0; i < count; i++)
    memcpy (target + i * size,
            (const uint8_t *) source.pixels + ((size_t) ys[i] * source.width + xs[i]) * size, size);
}

static void
gather (const SfPlane *source, uint8_t *target, const int32_t *xs, const int32_t *ys, int count)
{
  switch (source->pixel_size)
    {
    case 1:
      gather_as (*source, target, xs, ys, count, 1);
      break;
    case 3:
      gather_as (*source, target, xs, ys, count, 3);
      break;
    case 4:
      gather_as (*source, target, xs, ys, count, 4);
      break;
    default:
      gather_as (*source, target, xs, ys, count, source->pixel_size);
    }
}

static void
trace_row (const SfStage *stage, int y, int32_t *xs, int32_t *ys)
{
  if (stage->kind->trace_row)
    {
      stage->kind->trace_row (stage, y, xs, ys);
      return;
    }

  for (int x = 0; x < stage->width; x++)
    {
      xs[x] = x;
      ys[x] = y;
    }

  stage->kind->trace (stage, xs, ys, stage->width);
}

SfStatus
sf_stages_gather (const SfStage *const *stages, int count, const SfPlane *source, SfPlane *target,
                  const SfJob *job)
{
  const SfStage *last = stages[count - 1];
  const int threads = sf_job_threads (job);
  const int width = last->width;
  SF_AUTO_FREE int32_t *points = sf_alloc ((size_t) 2 * threads * width, sizeof *points);

  if (!points)
    return SF_ERROR_MEMORY;

  SF_TRY (sf_plane_init (target, width, last->height, source->pixel_size));

#pragma omp parallel for num_threads(threads)
  for (int y = 0; y < target->height; y++)
    {
      int32_t *xs = points + (size_t) 2 * sf_cpu_thread_index () * width;
      int32_t *ys = xs + width;

      trace_row (last, y, xs, ys);
      for (int i = count - 2; i >= 0; i--)
        stages[i]->kind->trace (stages[i], xs, ys, width);

      gather (source, sf_plane_row (target, y), xs, ys, width);
    }

  return SF_OK;
}

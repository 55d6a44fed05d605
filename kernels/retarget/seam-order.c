/* Draws every seam of a plan where it ran in the source. A warp's seams are straight: the lines
 * that it skips or repeats. So are those of a crop. */
#include <string.h>

#include "core/memory.h"
#include "resample/resample.h"
#include "retarget/plan.h"

static SfStatus
draw_pass (const SfPlan *plan, int index, int64_t drawn, int64_t total, SfPlane *order,
           const SfJob *job)
{
  const SfPass *pass = &plan->route.passes->items[index];
  const int length = pass->seams->length;
  SF_AUTO_FREE int32_t *columns =
    sf_alloc (sf_block_table_size (pass->count, length), sizeof *columns);
  SF_AUTO_FREE int32_t *points = sf_alloc (length, 2 * sizeof *points);
  SF_AUTO_CARVING earlier = { 0 };

  if (!columns || !points)
    return SF_ERROR_MEMORY;

  SF_TRY (sf_seams_locate (pass->seams, pass->count, columns, pass->count, job));
  SF_TRY (
    sf_carving_init (&earlier, plan->route.passes->items, index, order->width, order->height, job));

  for (int seam = 0; seam < pass->count; seam++)
    {
      int32_t *xs = points + length;
      int32_t *ys = points;

      for (int i = 0; i < length; i++)
        {
          xs[i] = columns[sf_block_index (pass->count, seam, i)];
          ys[i] = i;
        }

      if (pass->seams->axis == SF_AXIS_HEIGHT)
        SF_SWAP (xs, ys);

      sf_carving_trace (&earlier, xs, ys, length);

      const uint8_t rank = 1 + (total > 1 ? 254 * (drawn + seam) / (total - 1) : 0);

      for (int i = 0; i < length; i++)
        {
          uint8_t *pixel = (uint8_t *) sf_plane_row (order, ys[i]) + xs[i];

          *pixel = *pixel ? *pixel : rank;
        }
    }

  return SF_OK;
}

/* A rank for each line that is not cropped. The more one is scaled, the earlier it went. */
static void
rank_lines (const SfRoute *route, SfAxis axis, uint8_t *ranks, int count)
{
  const SfPlane *spans = route->spans ? &route->spans[axis] : NULL;
  const SfSpan *span = spans ? spans->pixels : NULL;
  double strongest = 1e-9;

  memset (ranks, span != NULL, count);
  if (!span)
    return;

  for (int i = 0; i < spans->width; i++)
    strongest = fmax (strongest, fabs (log (span[i].end - span[i].begin)));

  for (int i = 0, next = 0; i < spans->width; i++)
    {
      const int line = sf_span_middle (spans, i);
      const uint8_t rank = 255 - (int) (254 * fabs (log (span[i].end - span[i].begin)) / strongest);

      memset (ranks + next, rank, sf_max (line - next, 0));
      ranks[line] = line < next ? rank : 0;
      next = line + 1;
    }
}

static SfStatus
draw_warp (const SfPlan *plan, SfPlane *order, const SfJob *job)
{
  const SfRoute *route = &plan->route;
  const SfPlane *guide = &plan->analysis.picture.guide;
  const int width = guide->width;
  const int height = guide->height;
  const SfBox crop = route->crop.width ? route->crop : sf_plane_box (guide);
  SF_AUTO_FREE uint8_t *ranks = sf_alloc (width + height, 1);
  SF_AUTO_FREE int32_t *xs = sf_alloc (width, 2 * sizeof *xs);
  SF_AUTO_CARVING carving = { 0 };

  if (!ranks || !xs)
    return SF_ERROR_MEMORY;

  SF_TRY (sf_carving_init (&carving, route->passes->items, route->passes->count, order->width,
                           order->height, job));
  memset (ranks, 1, width + height);
  rank_lines (route, SF_AXIS_WIDTH, ranks + crop.left, crop.width);
  rank_lines (route, SF_AXIS_HEIGHT, ranks + width + crop.top, crop.height);

  for (int y = 0; y < height; y++)
    {
      int32_t *ys = xs + width;

      sf_carving_trace_line (&carving, SF_AXIS_WIDTH, y, (int32_t *[]) { xs, ys });

      for (int x = 0; x < width; x++)
        *(uint8_t *) sf_plane_pixel (order, xs[x], ys[x]) = ranks[x] ? ranks[x] : ranks[width + y];
    }

  return SF_OK;
}

SfStatus
sf_plan_draw_order (const SfPlan *plan, SfPlane *order, const SfJob *job)
{
  const SfPassList *passes = plan->route.passes;
  int64_t total = 0;
  int64_t drawn = 0;

  SF_TRY (sf_plane_init_zeroed (order, plan->analysis.source[0], plan->analysis.source[1], 1));

  for (int i = 0; i < passes->count; i++)
    total += passes->items[i].count;

  for (int i = 0; i < passes->count; drawn += passes->items[i++].count)
    SF_TRY (draw_pass (plan, i, drawn, total, order, job));

  return plan->route.spans || plan->route.crop.width ? draw_warp (plan, order, job) : SF_OK;
}

uint32_t
sf_seam_color (uint8_t rank)
{
  const uint8_t rgba[4] = { sf_min (140 + rank, 255), rank, sf_max (rank - 128, 0),
                            rank ? 255 : 0 };
  uint32_t color;

  memcpy (&color, rgba, sizeof color);

  return color;
}

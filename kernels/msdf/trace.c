#include "msdf/steps.h"

/* In pixels. Points that are nearer to each other give no reliable direction. */
static const double LEAST_STEP = 0.6;

enum
{
  INSIDE = 1, /* a pixel's mark; the next four bits tell which of its cracks have been walked */
  RUN = 64,

  /* The message of SF_ERROR_NOISE states the second. That much takes a second or two. */
  BLOCK = 64,
  MOST_CROWDED_CRACKS = 250000,
};

typedef struct
{
  const SfInkGrid *raster;
  SfChainFunc take;
  void *data;
  uint8_t *marks;
  SfChain chain;
  SfMeter *meter;
  unsigned cracks;
} Tracer;

static uint8_t *
mark_at (const Tracer *tracer, int x, int y)
{
  return &tracer->marks[sf_border_index (&tracer->raster->grid, x, y)];
}

static bool
is_inside (const Tracer *tracer, int x, int y)
{
  return *mark_at (tracer, x, y) & INSIDE;
}

/* Returns whether it was walked before. */
static bool
visit (Tracer *tracer, SfCrack crack)
{
  const int bit = 2 << (crack.out_x != 0 ? 1 + crack.out_x : 2 + crack.out_y);
  uint8_t *mark = mark_at (tracer, crack.x, crack.y);
  const bool was_walked = *mark & bit;

  *mark |= bit;

  return was_walked;
}

static SfCrack
next_crack (const Tracer *tracer, SfCrack crack)
{
  const SfCrack ahead = sf_crack_ahead (crack);
  const int across_x = ahead.x + crack.out_x;
  const int across_y = ahead.y + crack.out_y;
  const bool goes_on = is_inside (tracer, ahead.x, ahead.y);

  return sf_crack_next (crack, goes_on,
                        is_inside (tracer, across_x, across_y)
                          && (goes_on
                              || sf_raster_joins (tracer->raster, sf_min (crack.x, across_x),
                                                  sf_min (crack.y, across_y))));
}

static bool
are_close (SfComplex a, SfComplex b)
{
  return sf_place_dot (a - b, a - b) < LEAST_STEP * LEAST_STEP;
}

/* A row and a column may both tell the same place. Then the surer one stays. */
static SfStatus
append_apart (SfEdgePoints *points, SfEdgePoint point)
{
  const int last = points->count - 1;

  if (last < 0 || !are_close (points->items[last].place, point.place))
    SF_TRY_APPEND (points, point);
  else if (point.slack < points->items[last].slack)
    points->items[last] = point;

  return SF_OK;
}

static SfStatus
add_point (Tracer *tracer, SfCrack crack)
{
  SfChain *chain = &tracer->chain;
  SfEdgePoint point;

  chain->is_hard = chain->is_hard && sf_raster_ink (tracer->raster, crack.x, crack.y) == UINT16_MAX
                   && !sf_raster_ink (tracer->raster, crack.x + crack.out_x, crack.y + crack.out_y);

  if (sf_raster_locate (tracer->raster, crack, &point))
    SF_TRY (append_apart (&chain->points, point));

  return sf_meter_poll (tracer->meter, tracer->cracks++);
}

static SfStatus
walk (Tracer *tracer, SfCrack first)
{
  SfChain *chain = &tracer->chain;
  SfCrack crack = first;

  chain->points.count = 0;
  chain->is_hard = true;
  chain->is_closed = true;

  while (chain->is_closed && !visit (tracer, crack))
    {
      SF_TRY (add_point (tracer, crack));
      crack = next_crack (tracer, crack);
      chain->is_closed = sf_grid_reaches (&tracer->raster->grid, crack.x, crack.y);
    }

  chain->lap = crack.x - first.x + (double) (crack.y - first.y) * I;
  if (chain->is_closed && chain->points.count > 3
      && are_close (sf_chain_place (chain, -1), sf_chain_place (chain, 0)))
    chain->points.count--;

  return chain->points.count > 0 ? tracer->take (chain, tracer->data) : SF_OK;
}

static SfStatus
walk_if_crack (Tracer *tracer, int x, int y, int out_x, int out_y)
{
  return is_inside (tracer, x, y) && !is_inside (tracer, x + out_x, y + out_y)
           ? walk (tracer, (SfCrack) { x, y, out_x, out_y })
           : SF_OK;
}

/* These come first, since they have to be walked from their start. */
static SfStatus
trace_from_borders (Tracer *tracer)
{
  const SfGrid *grid = &tracer->raster->grid;

  for (int x = 0; grid->border_y == SF_BORDER_CLAMP && x < grid->width; x++)
    {
      SF_TRY (walk_if_crack (tracer, x, 0, 1, 0));
      SF_TRY (walk_if_crack (tracer, x, grid->height - 1, -1, 0));
    }

  for (int y = 0; grid->border_x == SF_BORDER_CLAMP && y < grid->height; y++)
    {
      SF_TRY (walk_if_crack (tracer, 0, y, 0, -1));
      SF_TRY (walk_if_crack (tracer, grid->width - 1, y, 0, 1));
    }

  return SF_OK;
}

/* Of the pixels from `left` on, whether any differs from the one on its right or the one below. */
static bool
may_hold_crack (const Tracer *tracer, int left, int y)
{
  const uint8_t *row = mark_at (tracer, left, y);
  const uint8_t *below = mark_at (tracer, left, y + 1);
  uint8_t differences = 0;

  if (left + RUN >= tracer->raster->grid.width)
    return true;

  for (int i = 0; i < RUN; i++)
    differences |= (row[i] ^ row[i + 1]) | (row[i] ^ below[i]);

  return differences & INSIDE;
}

static SfStatus
trace_run (Tracer *tracer, int left, int y)
{
  const int width = tracer->raster->grid.width;
  const uint8_t *row = mark_at (tracer, 0, y);
  const uint8_t *below = mark_at (tracer, 0, y + 1);

  for (int x = left; x < sf_min (left + RUN, width); x++)
    if (x == width - 1 || ((row[x] ^ row[x + 1]) | (row[x] ^ below[x])) & INSIDE)
      {
        SF_TRY (walk_if_crack (tracer, x, y, 1, 0));
        SF_TRY (walk_if_crack (tracer, x, y, 0, 1));
        SF_TRY (walk_if_crack (tracer, x + 1, y, -1, 0));
        SF_TRY (walk_if_crack (tracer, x, y + 1, 0, -1));
      }

  return SF_OK;
}

/* Those of a block, if it has more than two for three pixels. Noise has one for each pixel, and a
 * tight sheet of Chinese at 16 pixels has one for two. */
static int
count_crowded_cracks (const Tracer *tracer, int left, int top)
{
  const SfGrid *grid = &tracer->raster->grid;
  const int width = sf_min (BLOCK, grid->width - 1 - left);
  const int height = sf_min (BLOCK, grid->height - 1 - top);
  int cracks = 0;

  for (int y = top; y < top + height; y++)
    {
      const uint8_t *row = mark_at (tracer, left, y);

      for (int x = 0; x < width; x++)
        cracks += (row[x] ^ row[x + 1]) + (row[x] ^ row[x + grid->width]);
    }

  return 3 * cracks > 2 * width * height ? cracks : 0;
}

/* No field could draw noise, and the attempt would take minutes and gigabytes. */
static SfStatus
refuse_noise (const Tracer *tracer)
{
  const SfGrid *grid = &tracer->raster->grid;
  int cracks = 0;

  for (int top = 0; top < grid->height && cracks <= MOST_CROWDED_CRACKS; top += BLOCK)
    for (int left = 0; left < grid->width; left += BLOCK)
      cracks += count_crowded_cracks (tracer, left, top);

  return cracks > MOST_CROWDED_CRACKS ? SF_ERROR_NOISE : SF_OK;
}

static SfStatus
trace (Tracer *tracer)
{
  const SfGrid *grid = &tracer->raster->grid;
  const int rows_per_report = sf_divide_up (1 << 18, grid->width);

  SF_TRY (refuse_noise (tracer));
  SF_TRY (trace_from_borders (tracer));

  for (int y = 0; y < grid->height; y++)
    {
      for (int left = 0; left < grid->width; left += RUN)
        if (may_hold_crack (tracer, left, y))
          SF_TRY (trace_run (tracer, left, y));

      if (y % rows_per_report == 0)
        SF_TRY (sf_meter_advance (tracer->meter, sf_min (rows_per_report, grid->height - y)));
    }

  return SF_OK;
}

SfStatus
sf_trace_chains (const SfInkGrid *raster, SfChainFunc take, void *data, SfMeter *meter)
{
  const SfGrid *grid = &raster->grid;
  SF_AUTO_FREE uint8_t *marks = sf_alloc (sf_grid_area (grid), 1);
  Tracer tracer = { raster, take, data, marks, .meter = meter };

  if (!marks)
    return SF_ERROR_MEMORY;

#pragma omp parallel for num_threads(sf_job_threads(meter->job))
  for (int y = 0; y < grid->height; y++)
    sf_raster_classify (raster, y, marks + sf_grid_index (grid, 0, y));

  const SfStatus status = trace (&tracer);

  sf_free (tracer.chain.points.items);

  return status;
}

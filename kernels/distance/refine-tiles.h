/* The walk of refine.h on the CPU. This is compiled once for each instruction set.
 *
 * A group of pixels shares a vector, and all the groups in a row of a tile take each part of the
 * walk before any takes the next. Between the parts, lists say which groups have anything to do:
 * on text, nearly half of all tries find no segment in any lane. A pixel's site is a start for five
 * pixels, and is unpacked only once.
 */
#include "distance/refine-lanes.h"
#include "stencil/workspace.h"

enum
{
  TILE_HEIGHT = 64,
  HALO = SF_REFINE_HALO,
  SITE_ROWS = 2 * HALO + 1,
};

#define EACH_LANE(lane) \
  SF_VECTORIZE          \
  for (int (lane) = 0; (lane) < LANES; (lane)++)

/* A row of a tile. */
typedef struct
{
  const SfRefineArgs *args;
  SfPeriod period;
  int left;
  int y;
  const SiteRow *sites[SITE_ROWS]; /* its own are in the middle */
} Row;

typedef struct
{
  Group *groups[GROUPS];
  int count;
} List;

typedef enum
{
  FIRST_STRIDE,
  SECOND_STRIDE,
  STEP,
} Move;

/* Without a branch, which would often be mispredicted. */
SF_INLINE void
list_if (List *list, Group *group, bool condition)
{
  list->groups[list->count] = group;
  list->count += condition;
}

SF_INLINE void
load_sites (const SfRefineArgs *args, SfPeriod period, int left, int y, SiteRow *row)
{
  const SfGrid *grid = &args->grid;
  const uint32_t *codes = args->sites + sf_grid_index (grid, 0, y - args->top + HALO);
  const bool is_inner = left >= HALO && left - HALO + SITE_ROW_SIZE <= grid->width;
  const int count = sf_min (sf_divide_up (grid->width - left, LANES) + 1, GROUPS + 1) * LANES;
  uint32_t patch[SITE_ROW_SIZE];

  for (int i = 0; !is_inner && i < count; i++)
    patch[i] = codes[sf_border_position (left - HALO + i, grid->width, grid->border_x)];

  codes = is_inner ? codes + left - HALO : patch;

  SF_VECTORIZE
  for (int i = 0; i < count; i++)
    {
      const SfCoord place = sf_decode_site (args, period, codes[i]);

      put_site (row, i, sf_site_of (place, args->segments[sf_place_index (grid, place)]));
    }
}

SF_INLINE bool
is_beyond_horizon (const Row *row, int first)
{
  int is_beyond = true;

  EACH_LANE (lane)
  is_beyond &= sf_is_beyond_horizon (row->args, row->period, row->left + first + lane, row->y,
                                     get_site (row->sites[HALO], HALO + first + lane).place);

  return is_beyond;
}

SF_INLINE void
choose_starts (const Row *row, Group *group)
{
  const int first = group->first;

  EACH_LANE (lane)
  {
    const SfCoord center = sf_center_of (row->left + first + lane, row->y);
    SfSite sites[SF_REFINE_STARTS];
    float least;

    SF_UNROLL
    for (int i = 0; i < SF_REFINE_STARTS; i++)
      sites[i] = get_site (row->sites[HALO + sf_start_offset (i).y],
                           HALO + first + lane + sf_start_offset (i).x);

    put_nearest (group, lane, sf_choose_start (row->period, center, sites, &least));
    group->least[lane] = least;
    group->center_x[lane] = center.x;
  }
}

/* Tells whether any of the walks needs a second stride. */
SF_INLINE bool
find_lengths (const Row *row, Group *group)
{
  int is_long = false;

  EACH_LANE (lane)
  {
    group->length[lane] = sf_walk_length (row->args, group->least[lane]);
    is_long |= sf_needs_second_stride (group->length[lane]);
  }

  return is_long;
}

SF_INLINE void
aim (const Row *row, Move move, Group *group)
{
  const SfGrid *grid = &row->args->grid;
  const float share = move == FIRST_STRIDE ? SF_FIRST_STRIDE : SF_SECOND_STRIDE;

  EACH_LANE (lane)
  {
    const SfNearest from = get_nearest (group, lane);
    const SfMove to =
      move == STEP ? sf_step_along_edge (grid, row->period, from)
                   : sf_stride_along_edge (grid, row->period, from, share * group->length[lane]);

    SF_UNROLL
    for (int i = 0; i < SF_REFINE_TRIES; i++)
      {
        group->try_x[i][lane] = to.places[i].x;
        group->try_y[i][lane] = to.places[i].y;
        group->fetched[i][lane] = sf_place_index (grid, to.places[i]);
      }
  }
}

/* Plain loads beat any gather here. Inlined, the compiler would make one of them. */
static __attribute__ ((noinline)) void
fetch (const uint32_t *segments, const List *list)
{
  for (int i = 0; i < list->count; i++)
    {
      uint32_t (*fetched)[LANES] = list->groups[i]->fetched;

      SF_UNROLL
      for (int k = 0; k < SF_REFINE_TRIES * LANES; k++)
        fetched[k / LANES][k % LANES] = segments[fetched[k / LANES][k % LANES]];
    }
}

/* SF_NO_SEGMENT has every bit set. */
SF_INLINE bool
has_segment (const uint32_t segments[LANES])
{
  uint64_t pairs[LANES / 2];

  memcpy (pairs, segments, sizeof pairs);

  return (pairs[0] & pairs[1] & pairs[2] & pairs[3]) != UINT64_MAX;
}

SF_INLINE void
try_places (const Row *row, Move move, int i, Group *group)
{
  EACH_LANE (lane)
  {
    const SfCoord center = { group->center_x[lane], sf_center_of (0, row->y).y };
    const SfCoord place = { group->try_x[i][lane], group->try_y[i][lane] };
    const SfNearest tried =
      sf_measure_site (row->period, center, sf_site_of (place, group->fetched[i][lane]));
    const SfNearest nearest = get_nearest (group, lane);
    const int wins = (tried.square < nearest.square)
                     & (move != SECOND_STRIDE || sf_needs_second_stride (group->length[lane]));

    if (move == STEP)
      group->square[lane] = sf_min_float (tried.square, nearest.square);
    else
      put_nearest (group, lane, sf_nearest_if (wins, tried, nearest));
  }
}

SF_INLINE void
make_move (const Row *row, Move move, const List *walkers)
{
  List finders;

  for (int i = 0; i < walkers->count; i++)
    aim (row, move, walkers->groups[i]);

  fetch (row->args->segments, walkers);

  for (int try = 0; try < SF_REFINE_TRIES; try++)
    {
      finders.count = 0;
      for (int i = 0; i < walkers->count; i++)
        list_if (&finders, walkers->groups[i], has_segment (walkers->groups[i]->fetched[try]));

      for (int i = 0; i < finders.count; i++)
        try_places (row, move, try, finders.groups[i]);
    }
}

SF_INLINE void
store_distances (const Row *row, const List *walkers, int width)
{
  float squares[TILE_WIDTH];

  for (int x = 0; x < TILE_WIDTH; x++)
    squares[x] = SF_NO_SQUARE;

  for (int i = 0; i < walkers->count; i++)
    {
      const Group *group = walkers->groups[i];

      EACH_LANE (lane)
      squares[group->first + lane] = sf_min_float (group->square[lane], group->least[lane]);
    }

  SF_VECTORIZE
  for (int x = 0; x < width; x++)
    sf_store_distance (row->args, row->left + x, row->y, squares[x]);
}

SF_INLINE void
refine_row (const Row *row)
{
  const int width = sf_min (TILE_WIDTH, row->args->grid.width - row->left);
  const bool has_horizon = row->args->horizon < row->args->far;
  Group groups[GROUPS];
  List walkers = { 0 };
  List long_walkers = { 0 };

  for (int i = 0; i * LANES < width; i++)
    {
      groups[i].first = i * LANES;
      list_if (&walkers, groups + i, !has_horizon || !is_beyond_horizon (row, i * LANES));
    }

  for (int i = 0; i < walkers.count; i++)
    choose_starts (row, walkers.groups[i]);

  for (int i = 0; i < walkers.count; i++)
    list_if (&long_walkers, walkers.groups[i], find_lengths (row, walkers.groups[i]));

  make_move (row, FIRST_STRIDE, &walkers);
  make_move (row, SECOND_STRIDE, &long_walkers);
  make_move (row, STEP, &walkers);
  store_distances (row, &walkers, width);
}

/* `args` is a copy, which no store can alias. */
SF_INLINE void
refine_tile_as (SfRefineArgs args, SfPeriod period, int left, int top)
{
  const int bottom = sf_min (top + TILE_HEIGHT, args.top + args.band.height);
  SiteRow ring[SITE_ROWS];

  for (int y = top - 2 * HALO; y < bottom; y++)
    {
      Row row = { &args, period, left, y, { 0 } };

      load_sites (&args, period, left, y + HALO, &ring[(y + HALO + SITE_ROWS) % SITE_ROWS]);
      if (y < top)
        continue;

      SF_UNROLL
      for (int i = 0; i < SITE_ROWS; i++)
        row.sites[i] = &ring[(y - HALO + i + SITE_ROWS) % SITE_ROWS];
      refine_row (&row);
    }
}

static void
refine_tile (const SfRefineArgs *args, int left, int top)
{
  refine_tile_as (*args, (SfPeriod) { 0, 0 }, left, top);
}

static void
refine_wrapped_tile (const SfRefineArgs *args, int left, int top)
{
  refine_tile_as (*args, sf_period_of (&args->grid), left, top);
}

static void
refine_by_tiles (SfWork *work, const SfRefineArgs *args)
{
  const SfPeriod period = sf_period_of (&args->grid);

  if (!sf_work_step (work))
    return;

#pragma omp parallel for num_threads(sf_job_threads(work->job)) collapse(2) schedule(guided)
  for (int top = args->top; top < args->top + args->band.height; top += TILE_HEIGHT)
    for (int left = 0; left < args->grid.width; left += TILE_WIDTH)
      (period.x || period.y ? refine_wrapped_tile : refine_tile) (args, left, top);
}

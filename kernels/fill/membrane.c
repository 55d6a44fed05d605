/* V-cycles with red-black Gauss-Seidel relaxation. A cell of a coarser grid joins four, and its
 * weights are their sums. The tiles too are relaxed in two turns, like the squares of a
 * chequerboard, so none is read while it changes. */
#include "fill/membrane.h"

#include "core/memory.h"

enum
{
  MAX_GRIDS = 16, /* takes the longest side down to one tile */
  LAST = SF_TILE_SIDE - 1,
  SWEEPS = 2,
  COARSEST_SWEEPS = 30,
  FEWEST_TILES_TO_SHARE = 64,
  CACHE_LINE = 64,
};

/* Joined cells are twice as stiff as the membrane that they stand for. Making up for all of that
 * could overshoot where the hole is narrow. */
static const float SOFTENING = 0.55f;

typedef struct
{
  SfHoleTiles tiles;
  SfMembraneCell *cells;
} Grid;

typedef struct
{
  Grid grids[MAX_GRIDS]; /* the first is the caller's */
  int count;
  int threads;
} Multigrid;

/* A tile and the four next to it, or a cell and its neighbours. */
typedef struct
{
  SfMembraneCell *own;
  const SfMembraneCell *left, *right, *up, *down;
} Cross;

static const SfMembraneCell *
cells_at (const Grid *grid, int x, int y)
{
  static SfMembraneCell nothing[SF_TILE_AREA];
  const int tile = sf_hole_tile_at (&grid->tiles, x, y);

  return tile < 0 ? nothing : grid->cells + (size_t) tile * SF_TILE_AREA;
}

static Cross
tile_of (const Grid *grid, int number)
{
  const SfCoord corner = grid->tiles.corners[number];

  return (Cross) { grid->cells + (size_t) number * SF_TILE_AREA,
                   cells_at (grid, corner.x - 1, corner.y),
                   cells_at (grid, corner.x + SF_TILE_SIDE, corner.y),
                   cells_at (grid, corner.x, corner.y - 1),
                   cells_at (grid, corner.x, corner.y + SF_TILE_SIDE) };
}

SF_INLINE Cross
cross_at (const Cross *tile, int x, int y)
{
  const int i = y * SF_TILE_SIDE + x;

  return (Cross) { tile->own + i, x > 0 ? tile->own + i - 1 : tile->left + i + LAST,
                   x < LAST ? tile->own + i + 1 : tile->right + i - LAST,
                   y > 0 ? tile->own + i - SF_TILE_SIDE : tile->up + LAST * SF_TILE_SIDE + x,
                   y < LAST ? tile->own + i + SF_TILE_SIDE : tile->down + x };
}

/* A large hole fits no cache, and the processor does not foresee the order of its tiles. So the
 * work on one tile asks for a later one, with the cells around it, in SF_TILE_SIDE shares. */
SF_INLINE void
prefetch_share (const Cross *tile, int share)
{
  const SfMembraneCell *row = tile->own + share * SF_TILE_SIDE;

  SF_UNROLL
  for (size_t at = 0; at < SF_TILE_SIDE * sizeof *row; at += CACHE_LINE)
    __builtin_prefetch ((const char *) row + at);

  __builtin_prefetch (&tile->left[share * SF_TILE_SIDE + LAST]);
  __builtin_prefetch (&tile->right[share * SF_TILE_SIDE]);
  __builtin_prefetch (&tile->up[LAST * SF_TILE_SIDE + share]);
  __builtin_prefetch (&tile->down[share]);
}

/* Within a row of tiles, that is the next one of the same colour. */
static Cross
tile_ahead (const Grid *grid, int number)
{
  return tile_of (grid, sf_min (number + 2, grid->tiles.count - 1));
}

SF_INLINE float
stiffness (Cross cross)
{
  return cross.own->anchor + (cross.own->right + cross.left->right)
         + (cross.own->down + cross.up->down);
}

SF_INLINE SfColor
force (Cross cross)
{
  return cross.own->load
         + (cross.left->right * cross.left->value + cross.own->right * cross.right->value)
         + (cross.up->down * cross.up->value + cross.own->down * cross.down->value);
}

/* The first of the coarser grid's cells that stand for a tile. */
static SfMembraneCell *
quarter_of (const Grid *grid, int number)
{
  const SfCoord corner = grid->tiles.corners[number];

  return grid[1].cells + sf_hole_tile_index (&grid[1].tiles, corner.x / 2, corner.y / 2);
}

static void
find_compliance (const Grid *grid, int number)
{
  const Cross tile = tile_of (grid, number);

  for (int y = 0; y < SF_TILE_SIDE; y++)
    for (int x = 0; x < SF_TILE_SIDE; x++)
      {
        const Cross cross = cross_at (&tile, x, y);

        cross.own->compliance = cross.own->anchor > 0 ? 1 / stiffness (cross) : 0;
      }
}

static void
join_weights (const Grid *grid, int number)
{
  const SfMembraneCell *cell = grid->cells + (size_t) number * SF_TILE_AREA;
  SfMembraneCell *quarter = quarter_of (grid, number);

  for (int y = 0; y < SF_TILE_SIDE; y++)
    for (int x = 0; x < SF_TILE_SIDE; x++, cell++)
      {
        SfMembraneCell *joined = &quarter[y / 2 * SF_TILE_SIDE + x / 2];

        joined->anchor += cell->anchor;
        joined->right += x % 2 ? SOFTENING * cell->right : 0;
        joined->down += y % 2 ? SOFTENING * cell->down : 0;
      }
}

/* Every other cell. Unrolled, only the two at the ends of a row ask where their neighbours are. */
SF_INLINE void
relax_row (const Cross *tile, int first, int y)
{
  SF_UNROLL
  for (int x = first; x < SF_TILE_SIDE; x += 2)
    {
      const Cross cross = cross_at (tile, x, y);

      cross.own->value = force (cross) * cross.own->compliance;
    }
}

static void
relax_tile (const Grid *grid, int number, int color)
{
  const SfCoord corner = grid->tiles.corners[number];

  if ((corner.x + corner.y) / SF_TILE_SIDE % 2 != color)
    return;

  const Cross tile = tile_of (grid, number);
  const Cross next = tile_ahead (grid, number);

  for (int half = 0; half < 2 * SWEEPS; half++)
    for (int y = 0; y < SF_TILE_SIDE; y++)
      {
        const int step = half * SF_TILE_SIDE + y;

        if (step % (2 * SWEEPS) == 0)
          prefetch_share (&next, step / (2 * SWEEPS));

        if ((y + half) % 2)
          relax_row (&tile, 1, y);
        else
          relax_row (&tile, 0, y);
      }
}

static void
relax_even_tile (const Grid *grid, int number)
{
  relax_tile (grid, number, 0);
}

static void
relax_odd_tile (const Grid *grid, int number)
{
  relax_tile (grid, number, 1);
}

static void
restrict_residual (const Grid *grid, int number)
{
  const Cross tile = tile_of (grid, number);
  const Cross next = tile_ahead (grid, number);
  SfMembraneCell *quarter = quarter_of (grid, number);

  for (int y = 0; y < SF_TILE_SIDE; y++)
    {
      prefetch_share (&next, y);

      SF_UNROLL
      for (int x = 0; x < SF_TILE_SIDE; x++)
        {
          const Cross cross = cross_at (&tile, x, y);

          quarter[y / 2 * SF_TILE_SIDE + x / 2].load += force (cross)
                                                        - stiffness (cross) * cross.own->value;
        }
    }
}

static void
prolong_correction (const Grid *grid, int number)
{
  SfMembraneCell *cell = grid->cells + (size_t) number * SF_TILE_AREA;
  const SfMembraneCell *quarter = quarter_of (grid, number);

  for (int y = 0; y < SF_TILE_SIDE; y++)
    for (int x = 0; x < SF_TILE_SIDE; x++, cell++)
      cell->value += quarter[y / 2 * SF_TILE_SIDE + x / 2].value;
}

static void
reset_tile (const Grid *grid, int number)
{
  SfMembraneCell *cells = grid->cells + (size_t) number * SF_TILE_AREA;

  for (int i = 0; i < SF_TILE_AREA; i++)
    cells[i].value = cells[i].load = (SfColor) { 0 };
}

static void
for_each_tile (const Multigrid *multigrid, int depth, void (*step) (const Grid *, int))
{
  const Grid *grid = &multigrid->grids[depth];

#pragma omp parallel for num_threads(multigrid->threads) if (grid->tiles.count \
                                                               >= FEWEST_TILES_TO_SHARE)
  for (int number = 0; number < grid->tiles.count; number++)
    step (grid, number);
}

static void
relax (const Multigrid *multigrid, int depth)
{
  for_each_tile (multigrid, depth, relax_even_tile);
  for_each_tile (multigrid, depth, relax_odd_tile);
}

static void
run_v_cycle (const Multigrid *multigrid)
{
  const int coarsest = multigrid->count - 1;

  for (int depth = 0; depth < coarsest; depth++)
    {
      relax (multigrid, depth);
      for_each_tile (multigrid, depth + 1, reset_tile);
      for_each_tile (multigrid, depth, restrict_residual);
    }

  for (int sweep = 0; sweep < COARSEST_SWEEPS; sweep += SWEEPS)
    relax (multigrid, coarsest);

  for (int depth = coarsest - 1; depth >= 0; depth--)
    {
      for_each_tile (multigrid, depth, prolong_correction);
      relax (multigrid, depth);
    }
}

static SfStatus
add_grid (Multigrid *multigrid)
{
  const SfHoleTiles *finer = &multigrid->grids[multigrid->count - 1].tiles;
  Grid *grid = &multigrid->grids[multigrid->count++];

  SF_TRY (sf_hole_tiles_init (&grid->tiles, finer->across * SF_TILE_SIDE / 2,
                              finer->down * SF_TILE_SIDE / 2));
  for (int i = 0; i < finer->count; i++)
    sf_hole_tiles_keep (&grid->tiles, finer->corners[i].x / 2, finer->corners[i].y / 2);
  SF_TRY (sf_hole_tiles_number (&grid->tiles));

  grid->cells = sf_alloc_zeroed (grid->tiles.count, SF_TILE_AREA * sizeof *grid->cells);
  if (!grid->cells)
    return SF_ERROR_MEMORY;

  for_each_tile (multigrid, multigrid->count - 2, join_weights);

  return SF_OK;
}

static void
clear_multigrid (Multigrid *multigrid)
{
  for (int i = 1; i < multigrid->count; i++)
    {
      sf_hole_tiles_clear (&multigrid->grids[i].tiles);
      sf_free (multigrid->grids[i].cells);
    }
}

SfStatus
sf_membrane_solve (SfMembraneCell *cells, const SfHoleTiles *tiles, int cycles, SfMeter *meter)
{
  __attribute__ ((cleanup (clear_multigrid))) Multigrid multigrid = { { { *tiles, cells } },
                                                                      1,
                                                                      sf_job_threads (meter->job) };

  while (multigrid.grids[multigrid.count - 1].tiles.count > 1)
    SF_TRY (add_grid (&multigrid));

  for (int depth = 0; depth < multigrid.count; depth++)
    for_each_tile (&multigrid, depth, find_compliance);

  for (int i = 0; i < cycles; i++)
    {
      SF_TRY (sf_meter_advance (meter, 1));
      run_v_cycle (&multigrid);
    }

  return SF_OK;
}

/* The search of nearest.h on the CPU. This is compiled once for each instruction set.
 *
 * Tiles and the tree are divided in step. A tile has a list of nodes, and learns for each of its 16
 * parts which of them may hold a nearest segment. Each part is then a tile, whose list has the
 * children of those. The last tiles have lists of leaves, which go to search-batch.h.
 */
#include "core/cpu.h"
#include "core/list.h"
#include "distance/search-batch.h"
#include "distance/transform.h"

enum
{
  TASK_SIDE = SF_TREE_FAN * TILE_SIDE /* what a thread takes at a time */
};

typedef struct
{
  const SfEdgeNode *node;
  SfCoord place;
  SfCoord shift; /* of its copy of the edge */
  int parts;     /* a bit for each part that it may be nearest to */
} Entry;

/* The tile that a thread last had on one level. Its neighbours on the level below reuse it. */
typedef struct
{
  Parts parts;
  SfCoord place;
  SF_LIST (Entry) entries;
} Tile;

/* One thread's. */
typedef struct
{
  Batch batch;
  Tile tiles[SF_TREE_LEVELS];
  SfNearestArgs args;
  SfStatus status;
} Search;

static SfStatus
list_children (Tile *tile, SfTreeLevel level, const Entry *parent)
{
  SF_TRY (SF_RESERVE (&tile->entries, tile->entries.count + SF_TREE_CHILDREN));

  Entry *entry = tile->entries.items + tile->entries.count;

  for (uint64_t bits = parent->node->contents; bits; bits &= bits - 1)
    {
      const SfCoord place = sf_child_place (parent->place, __builtin_ctzll (bits));

      *entry++ = (Entry) { sf_node_at (level, place), place, parent->shift, 0 };
    }

  tile->entries.count = (int) (entry - tile->entries.items);

  return SF_OK;
}

static void
find_rivals_of_nodes (const Entry *restrict entries, int count, Parts *restrict parts)
{
  for (int n = 0; n < count; n++)
    {
      const SfCoord point = sf_coord_add (entries[n].node->point, entries[n].shift);

      EACH_PART (i)
        offer_rival (parts, i,
                     (SfVector) { (float) (point.x - parts->x[i]),
                                  (float) (point.y - parts->y[i]) });
    }

  find_margins (parts);
}

/* Returns how many entries are left. */
static int
sift_nodes (Entry *restrict entries, int count, const Parts *restrict parts)
{
  static const int bits[PARTS] = { 1,   2,   4,    8,    16,   32,   64,    128,
                                   256, 512, 1024, 2048, 4096, 8192, 16384, 32768 };
  int kept = 0;

  for (int n = 0; n < count; n++)
    {
      const SfCoord low = sf_coord_add (entries[n].node->low, entries[n].shift);
      const SfCoord high = sf_coord_add (entries[n].node->high, entries[n].shift);
      int may_win = 0;

      EACH_PART (i)
        may_win |= -box_may_win (parts, i, low, high) & bits[i];

      entries[n].parts = may_win;
    }

  for (int n = 0; n < count; n++)
    {
      const Entry entry = entries[n];

      entries[kept] = entry;
      kept += entry.parts != 0;
    }

  return kept;
}

/* Makes `search->tiles[level]` the tile at that place, whose entries are nodes of that level. */
static SfStatus
enter_tile (Search *search, int level, SfCoord place)
{
  const SfTreeLevel nodes = sf_tree_level (&search->args.tree, level);
  Tile *tile = &search->tiles[level];
  const Tile *parent = tile + 1;

  if (sf_coord_equal (tile->place, place))
    return SF_OK;

  SF_TRY (enter_tile (search, level + 1, sf_parent_place (place)));
  tile->place = place;
  tile->entries.count = 0;

  for (int n = 0; n < parent->entries.count; n++)
    if (parent->entries.items[n].parts >> sf_child_number (place) & 1)
      SF_TRY (list_children (tile, nodes, &parent->entries.items[n]));

  place_parts (&tile->parts, &search->args, level, place);
  find_rivals_of_nodes (tile->entries.items, tile->entries.count, &tile->parts);
  tile->entries.count = sift_nodes (tile->entries.items, tile->entries.count, &tile->parts);

  return SF_OK;
}

static void
store_tile (const Search *search, SfBox box)
{
  const SfNearestArgs args = search->args; /* which no store can alias */

  for (int y = 0; y < box.height; y++)
    {
      SF_VECTORIZE
      for (int x = 0; x < box.width; x++)
        sf_store_distance (&args, box.left + x, box.top + y, search->batch.least[y][x]);
    }
}

/* The rows of a tile are too short for the processor to fetch them ahead by itself. */
static void
prefetch_tile (const SfNearestArgs *args, SfBox box)
{
  for (int y = box.top; y < box.top + box.height; y++)
    {
      const size_t last = sf_grid_index (&args->tree.grid, box.left + box.width - 1, y);

      __builtin_prefetch ((const uint16_t *) args->tree.grid.input + last, 0, 2);
      __builtin_prefetch (args->distances + last - box.width / 2, 1, 2);
      __builtin_prefetch (args->distances + last, 1, 2);
    }
}

static SfStatus
search_tile (Search *search, int left, int top)
{
  const SfGrid *grid = &search->args.tree.grid;
  const SfBox box = { left, top, sf_min (TILE_SIDE, grid->width - left),
                      sf_min (TILE_SIDE, grid->height - top) };
  const Tile *tile = &search->tiles[0];

  prefetch_tile (&search->args, box);
  SF_TRY (enter_tile (search, 0, sf_coord (left / TILE_SIDE, top / TILE_SIDE)));

  begin_batches (&search->batch, &tile->parts, sf_coord (left, top),
                 sf_horizon_square (&search->args));

  for (int n = 0; n < tile->entries.count; n++)
    {
      const Entry *leaf = &tile->entries.items[n];

      add_leaf (&search->batch, &search->args.tree, leaf->node,
                sf_coord_add (sf_leaf_corner (leaf->place), leaf->shift));
    }

  measure_batch (&search->batch);
  store_tile (search, box);

  return SF_OK;
}

static void
search_task (Search *search, int left, int top)
{
  const SfGrid *grid = &search->args.tree.grid;

  for (int y = top; y < sf_min (top + TASK_SIDE, grid->height); y += TILE_SIDE)
    for (int x = left; x < sf_min (left + TASK_SIDE, grid->width); x += TILE_SIDE)
      if (search->status == SF_OK)
        search->status = search_tile (search, x, y);
}

/* Above the first tile stands one whose entries are the copies of the root. */
static SfStatus
begin_search (Search *search, const SfNearestArgs *args)
{
  const SfEdgeNode *root = sf_tree_level (&args->tree, args->tree.top).nodes;
  Tile *above = &search->tiles[args->tree.top];
  SfCoord shift;

  search->args = *args;
  for (int level = 0; level <= args->tree.top; level++)
    search->tiles[level] = (Tile) { .place = { level < args->tree.top ? -1 : 0, 0 } };

  for (int copy = 0; copy < SF_EDGE_COPIES; copy++)
    if (sf_edge_copy (&args->tree.grid, copy, &shift))
      SF_TRY_APPEND (&above->entries, (Entry) { root, { 0, 0 }, shift, 1 });

  return SF_OK;
}

static SfStatus
end_search (Search *search)
{
  for (int level = 0; level <= search->args.tree.top; level++)
    sf_free (search->tiles[level].entries.items);

  return search->status;
}

static void
search_by_tiles (SfWork *work, const SfNearestArgs *args)
{
  const SfGrid *grid = &args->tree.grid;
  const int threads = sf_job_threads (work->job);
  const int slice = sf_divide_up (sf_band_rows (grid, false), TASK_SIDE) * TASK_SIDE;
  Search *searches = sf_work_alloc (work, threads, sizeof *searches);

  if (!searches)
    return;

  for (int i = 0; i < threads; i++)
    searches[i].status = begin_search (searches + i, args);

  for (int first = 0; first < grid->height && sf_work_step (work); first += slice)
    {
#pragma omp parallel for num_threads(threads) collapse(2) schedule(guided)
      for (int top = first; top < sf_min (first + slice, grid->height); top += TASK_SIDE)
        for (int left = 0; left < grid->width; left += TASK_SIDE)
          search_task (searches + sf_cpu_thread_index (), left, top);
    }

  for (int i = 0; i < threads; i++)
    {
      const SfStatus status = end_search (searches + i);

      work->status = work->status != SF_OK ? work->status : status;
    }

  sf_work_release (work, searches);
}

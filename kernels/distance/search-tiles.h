/* The search of nearest.h on the CPU. This is compiled once for each instruction set.
 *
 * Tiles and the tree are divided in step. A tile has a list of nodes, and learns for each of its 16
 * parts which of them may hold a nearest segment. Each part is then a tile, whose list has the
 * children of those. The last tiles, of 32 x 32 pixels, sift the segments of their leaves once
 * more, and a part measures all that are left from all its pixels.
 */
#include "core/cpu.h"
#include "core/list.h"
#include "distance/search-parts.h"
#include "distance/transform.h"

enum
{
  LANES = SF_LEAF_SIDE,
  TILE_SIDE = SF_TREE_FAN * SF_LEAF_SIDE,
  TASK_SIDE = SF_TREE_FAN * TILE_SIDE,
  BATCH = 256, /* chords */
  WORD = 32,   /* bits */
};

typedef struct
{
  const SfEdgeNode *node;
  SfCoord place;
  SfCoord shift; /* of its copy of the edge */
  int parts;     /* a bit for each to which it may be nearest */
} Entry;

/* The tile that a thread last had on one level. Its neighbours on the level below reuse it. */
typedef struct
{
  Parts parts;
  SfCoord place;
  SF_LIST (Entry) entries;
} Tile;

typedef struct
{
  _Alignas (64) uint32_t segments[BATCH];
  uint16_t placements[BATCH];
  int x[BATCH]; /* of its leaf's corner, and once it is unpacked of its middle */
  int y[BATCH];
  float along_x[BATCH];
  float along_y[BATCH];
  float half_length[BATCH];
  float extent[BATCH];
  float squares[BATCH][PARTS];        /* from the parts' centres */
  uint32_t kept[BATCH / WORD][PARTS]; /* a bit for each chord that may win */
  int count;
} Batch;

/* One thread's. */
typedef struct
{
  Batch batch;
  float squares[TILE_SIDE][TILE_SIDE];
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
                   (SfVector) { (float) (point.x - parts->x[i]), (float) (point.y - parts->y[i]) });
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

SF_INLINE SfAxes
axes_in (const Batch *batch, int n)
{
  return (SfAxes) { { batch->along_x[n], batch->along_y[n] }, batch->half_length[n] };
}

/* From a position to the nearest point of a chord. */
SF_INLINE SfVector
way_to_chord (const Batch *batch, int n, int x, int y)
{
  const SfAxes axes = axes_in (batch, n);
  const SfVector middle = { (float) (batch->x[n] - x), (float) (batch->y[n] - y) };

  return sf_step (
    middle, sf_clamp_float (-sf_dot (middle, axes.along), -axes.half_length, axes.half_length),
    axes.along);
}

static void
find_rivals_of_chords (Batch *restrict batch, Parts *restrict parts)
{
  float least[PARTS];
  int nearest[PARTS] = { 0 };

  EACH_PART (i)
  least[i] = INFINITY;

  for (int n = 0; n < batch->count; n++)
    {
      const SfAxes axes = axes_in (batch, n);
      const SfCoord middle = { batch->x[n], batch->y[n] };

      EACH_PART (i)
      {
        const float square = sf_square_to (axes.half_length,
                                           sf_column_term (axes, parts->x[i] - middle.x),
                                           sf_row_term (axes, parts->y[i] - middle.y));

        batch->squares[n][i] = square;
        nearest[i] = sf_max (nearest[i], -(square < least[i]) & n);
        least[i] = sf_min_float (square, least[i]);
      }
    }

  EACH_PART (i)
  offer_rival (parts, i, way_to_chord (batch, nearest[i], parts->x[i], parts->y[i]));

  find_margins (parts);
}

static void
sift_chords (Batch *restrict batch, const Parts *restrict parts)
{
  for (int first = 0; first < sf_divide_up (batch->count, 2 * WORD) * 2 * WORD; first += WORD)
    {
      uint32_t kept[PARTS] = { 0 };

      for (int n = sf_min (first + WORD, batch->count) - 1; n >= first; n--)
        EACH_PART (i)
      kept[i] = 2 * kept[i]
                + chord_may_win (parts, i, sf_coord (batch->x[n], batch->y[n]), batch->extent[n],
                                 batch->squares[n][i]);

      memcpy (batch->kept[first / WORD], kept, sizeof kept);
    }
}

/* The terms of nearest.h for the columns and the rows of a part. */
typedef struct
{
  _Alignas (32) float column_x[LANES];
  float column_y[LANES];
  float row_x[LANES];
  float row_y[LANES];
  float half_length;
} Terms;

SF_INLINE int
list_terms (const Batch *restrict batch, int part, SfCoord first, Terms *restrict terms)
{
  int count = 0;

  for (int word = 0; word * WORD < batch->count; word += 2)
    for (uint64_t bits = batch->kept[word][part] | (uint64_t) batch->kept[word + 1][part] << WORD;
         bits; bits &= bits - 1, count++)
      {
        const int n = word * WORD + __builtin_ctzll (bits);
        const SfAxes axes = axes_in (batch, n);

        SF_VECTORIZE
#pragma GCC unroll 1
        for (int i = 0; i < LANES; i++)
          {
            const SfVector column =
              sf_column_term (axes, sf_fine_center (first.x + i) - batch->x[n]);
            const SfVector row = sf_row_term (axes, sf_fine_center (first.y + i) - batch->y[n]);

            terms[count].column_x[i] = column.x;
            terms[count].column_y[i] = column.y;
            terms[count].row_x[i] = row.x;
            terms[count].row_y[i] = row.y;
          }

        terms[count].half_length = axes.half_length;
      }

  return count;
}

static void
measure_part (Search *search, int part)
{
  const SfCoord within = sf_child_place (sf_coord (0, 0), part);
  const SfCoord place = sf_child_place (search->tiles[0].place, part);
  Terms terms[BATCH];
  const int count =
    list_terms (&search->batch, part, sf_coord (place.x * LANES, place.y * LANES), terms);
  float squares[LANES][LANES];

  SF_UNROLL
  for (int y = 0; y < LANES; y++)
    memcpy (squares[y], &search->squares[within.y * LANES + y][within.x * LANES], sizeof *squares);

  for (const Terms *term = terms; term < terms + count; term++)
    {
      SF_UNROLL
      for (int y = 0; y < LANES; y++)
        {
          SF_VECTORIZE
#pragma GCC unroll 1
          for (int x = 0; x < LANES; x++)
            squares[y][x] = sf_min_float (
              squares[y][x],
              sf_square_to (term->half_length, (SfVector) { term->column_x[x], term->column_y[x] },
                            (SfVector) { term->row_x[y], term->row_y[y] }));
        }
    }

  SF_UNROLL
  for (int y = 0; y < LANES; y++)
    memcpy (&search->squares[within.y * LANES + y][within.x * LANES], squares[y], sizeof *squares);
}

static void
unpack_chords (Batch *batch)
{
  const int count = sf_divide_up (batch->count, SF_PACKED_OVERRUN) * SF_PACKED_OVERRUN;

  for (int n = 0; n < count; n++)
    {
      const SfChord chord = sf_packed_chord (batch->segments[n], batch->placements[n],
                                             sf_coord (batch->x[n], batch->y[n]));
      const SfAxes axes = sf_axes_of (chord);

      batch->x[n] = chord.middle.x;
      batch->y[n] = chord.middle.y;
      batch->along_x[n] = axes.along.x;
      batch->along_y[n] = axes.along.y;
      batch->half_length[n] = axes.half_length;
      batch->extent[n] = (float) (sf_abs (chord.half.x) + sf_abs (chord.half.y));
    }
}

static void
measure_batch (Search *search)
{
  if (search->batch.count == 0)
    return;

  unpack_chords (&search->batch);
  find_rivals_of_chords (&search->batch, &search->tiles[0].parts);
  sift_chords (&search->batch, &search->tiles[0].parts);

  for (int part = 0; part < PARTS; part++)
    measure_part (search, part);

  search->batch.count = 0;
}

/* Whole vectors run over into the next leaf's chords, which the count then leaves out. */
static void
add_leaf (Search *search, Entry leaf)
{
  const SfEdgeTree *tree = &search->args.tree;
  const uint64_t contents = leaf.node->contents;
  const uint32_t *segments = tree->segments + (contents >> 32);
  const uint16_t *placements = tree->placements + (contents >> 32);
  const int count = (uint8_t) contents;
  const SfCoord corner = sf_coord_add (sf_leaf_corner (leaf.place), leaf.shift);
  Batch *batch = &search->batch;

  if (batch->count + count + SF_PACKED_OVERRUN > BATCH)
    measure_batch (search);

  for (int first = 0, n = batch->count; first < count;
       first += SF_PACKED_OVERRUN, n += SF_PACKED_OVERRUN)
    {
      memcpy (batch->segments + n, segments + first, SF_PACKED_OVERRUN * sizeof *segments);
      memcpy (batch->placements + n, placements + first, SF_PACKED_OVERRUN * sizeof *placements);
      for (int i = 0; i < SF_PACKED_OVERRUN; i++)
        {
          batch->x[n + i] = corner.x;
          batch->y[n + i] = corner.y;
        }
    }

  batch->count += count;
}

static void
store_tile (const Search *search, SfBox box)
{
  const SfNearestArgs args = search->args; /* which no store can alias */

  for (int y = 0; y < box.height; y++)
    {
      SF_VECTORIZE
      for (int x = 0; x < box.width; x++)
        sf_store_distance (&args, box.left + x, box.top + y, search->squares[y][x]);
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
  const float horizon = sf_horizon_square (&search->args);
  const Tile *tile = &search->tiles[0];

  prefetch_tile (&search->args, box);
  SF_TRY (enter_tile (search, 0, sf_coord (left / TILE_SIDE, top / TILE_SIDE)));

  for (int y = 0; y < TILE_SIDE; y++)
    for (int x = 0; x < TILE_SIDE; x++)
      search->squares[y][x] = horizon;

  for (int n = 0; n < tile->entries.count; n++)
    add_leaf (search, tile->entries.items[n]);

  measure_batch (search);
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
  search->batch.count = 0;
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

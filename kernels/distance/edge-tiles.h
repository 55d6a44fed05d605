/* Finds the edge's segments on the CPU. This is compiled once for each instruction set.
 *
 * Few pixels are on an edge, and they seldom lie side by side. So a cheap test lists those of a
 * tile that may be, and their windows are copied into a batch, one to each lane. The formulas then
 * run on full vectors. The tile's segments leave the cache only once they are packed, leaf by leaf.
 */
#include "core/cpu.h"
#include "distance/corners.h"
#include "distance/flags.h"
#include "distance/tree.h"
#include "stencil/workspace.h"

enum
{
  BATCH = 16,
  TILE_WIDTH = 496,
  TILE_HEIGHT = 64,
  HALO = SF_CORNER_RING + SF_SEGMENT_RADIUS,
  PITCH = 528, /* room for the halo; a power of two would crowd the cache */
  ROWS = TILE_HEIGHT + 2 * HALO,
  ORIGIN = HALO * PITCH + HALO,

  /* Within a grid of this side, floats hold every difference of fine positions. So a row of upright
   * or level segments gives the very same distances as one that joins them. */
  EXACT_SIDE = (1 << 24) / SF_FINE_PIXEL,
};

/* One thread's tile. A pixel has the same index in all of its planes. */
typedef struct
{
  SfBox box; /* in the grid */
  uint16_t coverage[ROWS * PITCH];
  uint32_t found[ROWS * PITCH];
  int listed[ROWS * PITCH + BATCH];
  int count;

  /* The final segment of each listed pixel, and later the packed ones. */
  uint32_t segments[TILE_WIDTH * TILE_HEIGHT];
  uint16_t placements[TILE_WIDTH * TILE_HEIGHT];

  /* For each leaf, a bit for each pixel with a segment. */
  uint64_t pixels[TILE_HEIGHT / SF_LEAF_SIDE][TILE_WIDTH / SF_LEAF_SIDE];
} Tile;

static int
index_of (int x, int y)
{
  return ORIGIN + y * PITCH + x;
}

static void
load_coverage (const SfGrid *grid, Tile *tile)
{
  const SfBox box = tile->box;

  for (int y = -HALO; y < box.height + HALO; y++)
    {
      uint16_t *row = tile->coverage + index_of (0, y);

      memcpy (row, &SF_BORDER_READ (uint16_t, grid, box.left, box.top + y),
              box.width * sizeof *row);
      for (int i = 0; i < HALO; i++)
        {
          row[-1 - i] = SF_BORDER_READ (uint16_t, grid, box.left - 1 - i, box.top + y);
          row[box.width + i] =
            SF_BORDER_READ (uint16_t, grid, box.left + box.width + i, box.top + y);
        }
    }
}

/* Lists the flagged pixels of eight rows, from the index `first` on, and clears the flags. Each
 * byte has the bits of a column. Eight of them are a square, and most squares are empty. */
static void
list_flagged (Tile *tile, int first, uint8_t flags[PITCH], int width)
{
  int count = tile->count;

  for (int x = 0; x < width; x += 8)
    for (uint64_t bits = sf_word_of_bytes (flags + x); bits; bits &= bits - 1)
      tile->listed[count++] = first + x + __builtin_ctzll (bits) / 8
                              + __builtin_ctzll (bits) % 8 * PITCH;

  tile->count = count;
  memset (flags, 0, PITCH);
}

/* Fills the last batch up with the tile's first pixel. */
static void
end_list (Tile *tile)
{
  for (int i = 0; i < BATCH; i++)
    tile->listed[tile->count + i] = ORIGIN;
}

static void
find_batch (SfSegmentArgs args, Tile *tile, const int listed[BATCH])
{
  enum
  {
    RADIUS = SF_SEGMENT_RADIUS,
    SIDE = 2 * RADIUS + 1
  };
  uint16_t windows[SIDE * SIDE * BATCH];
  uint32_t segments[BATCH];

  for (int lane = 0; lane < BATCH; lane++)
    SF_UNROLL
  for (int i = 0; i < SIDE * SIDE; i++)
    windows[i * BATCH + lane] =
      tile->coverage[listed[lane] + (i / SIDE - RADIUS) * PITCH + i % SIDE - RADIUS];

  for (int lane = 0; lane < BATCH; lane++)
    segments[lane] = sf_segment_in (&args, (SfWindow) { windows + SIDE * SIDE / 2 * BATCH + lane,
                                                        SIDE * BATCH, BATCH });

  for (int lane = 0; lane < BATCH; lane++)
    tile->found[listed[lane]] = segments[lane];
}

/* For the tile, and as far around it as a ring reaches. */
static void
find_segments (SfSegmentArgs args, Tile *tile)
{
  const int width = tile->box.width + 2 * SF_CORNER_RING;
  const int height = tile->box.height + 2 * SF_CORNER_RING;
  uint8_t flags[PITCH] = { 0 };

  tile->count = 0;
  for (int y = 0; y < height; y++)
    {
      const int first = index_of (-SF_CORNER_RING, y - SF_CORNER_RING);
      const uint8_t bit = 1 << y % 8;

      for (int x = 0; x < width; x++)
        flags[x] |= -sf_may_hold_segment (&args, sf_window (tile->coverage + first + x, PITCH))
                    & bit;

      memset (tile->found + first, (uint8_t) SF_NO_SEGMENT, width * sizeof *tile->found);
      if (y % 8 == 7 || y == height - 1)
        list_flagged (tile, first - y % 8 * PITCH, flags, width);
    }

  end_list (tile);
  for (int i = 0; i < tile->count; i += BATCH)
    find_batch (args, tile, tile->listed + i);
}

/* Beyond a border that does not wrap, a ring sees the segments of the last pixels again. */
static void
repeat_at_borders (const SfGrid *grid, Tile *tile)
{
  const SfBox box = tile->box;
  const bool clamps_x = grid->border_x == SF_BORDER_CLAMP;
  const bool clamps_y = grid->border_y == SF_BORDER_CLAMP;

  for (int y = -SF_CORNER_RING; y < box.height + SF_CORNER_RING; y++)
    {
      const int from = clamps_y ? sf_clamp (y, -box.top, grid->height - 1 - box.top) : y;
      uint32_t *row = tile->found + index_of (0, y);

      if (from != y)
        memcpy (row - SF_CORNER_RING, tile->found + index_of (-SF_CORNER_RING, from),
                (box.width + 2 * SF_CORNER_RING) * sizeof *row);

      for (int i = 0; clamps_x && i < SF_CORNER_RING; i++)
        {
          row[-1 - i] = row[sf_max (-1 - i, -box.left)];
          row[box.width + i] = row[sf_min (box.width + i, grid->width - 1 - box.left)];
        }
    }
}

static void
sharpen_batch (const SfCornerArgs *args, Tile *tile, int first)
{
  enum
  {
    SIDE = 2 * SF_CORNER_RING + 1,
    CENTER = SIDE * SIDE / 2
  };
  const int *listed = tile->listed + first;
  uint32_t windows[SIDE * SIDE * BATCH];
  SfVector tips[BATCH]; /* an array of wedges would not vectorise */
  SfVector firsts[BATCH];
  SfVector seconds[BATCH];
  int has_wedge[BATCH];

  for (int lane = 0; lane < BATCH; lane++)
    SF_UNROLL
  for (int i = 0; i < SF_RING_PLACES; i++)
    windows[(CENTER + sf_ring_y (i) * SIDE + sf_ring_x (i)) * BATCH + lane] =
      tile->found[listed[lane] + sf_ring_y (i) * PITCH + sf_ring_x (i)];

  for (int lane = 0; lane < BATCH; lane++)
    {
      SfWedge wedge;

      has_wedge[lane] =
        sf_find_wedge ((SfWindow) { windows + CENTER * BATCH + lane, SIDE * BATCH, BATCH }, &wedge);
      tips[lane] = wedge.tip;
      firsts[lane] = wedge.first;
      seconds[lane] = wedge.second;
    }

  for (int lane = 0; lane < sf_min (BATCH, tile->count - first); lane++)
    {
      const int x = tile->box.left + (listed[lane] - ORIGIN) % PITCH;
      const int y = tile->box.top + (listed[lane] - ORIGIN) / PITCH;
      const SfWedge wedge = { tips[lane], firsts[lane], seconds[lane] };
      const uint32_t found = tile->found[listed[lane]];

      tile->segments[first + lane] =
        has_wedge[lane] ? sf_segment_from_wedge (args, wedge, found, x, y) : found;
    }
}

/* Brings the bit of the pixel at that index up to date, unless it lies in the halo. */
SF_INLINE void
note_segment (Tile *tile, int index)
{
  const unsigned x = (unsigned) (index - ORIGIN) % PITCH;
  const unsigned y = (unsigned) (index - ORIGIN) / PITCH;
  const unsigned bit = y % SF_LEAF_SIDE * SF_LEAF_SIDE + x % SF_LEAF_SIDE;

  if (x < (unsigned) tile->box.width && y < (unsigned) tile->box.height)
    {
      uint64_t *pixels = &tile->pixels[y / SF_LEAF_SIDE][x / SF_LEAF_SIDE];

      *pixels = (*pixels & ~((uint64_t) 1 << bit))
                | (uint64_t) (tile->found[index] != SF_NO_SEGMENT) << bit;
    }
}

static void
sharpen_corners (const SfCornerArgs *args, Tile *tile)
{
  const SfBox box = tile->box;
  uint8_t flags[PITCH] = { 0 };

  tile->count = 0;
  for (int y = 0; y < box.height; y++)
    {
      const int first = index_of (0, y);
      const uint8_t bit = 1 << y % 8;

      for (int x = 0; x < box.width; x++)
        flags[x] |= -sf_may_hold_corner (sf_window (tile->found + first + x, PITCH),
                                         tile->coverage[first + x])
                    & bit;

      if (y % 8 == 7 || y == box.height - 1)
        list_flagged (tile, first - y % 8 * PITCH, flags, box.width);
    }

  end_list (tile);
  for (int i = 0; i < tile->count; i += BATCH)
    sharpen_batch (args, tile, i);
}

/* No ring is read any more, so the final segments can replace those that were found. */
static void
settle_segments (Tile *tile)
{
  for (int i = 0; i < tile->count; i++)
    if (tile->found[tile->listed[i]] != tile->segments[i])
      {
        tile->found[tile->listed[i]] = tile->segments[i];
        note_segment (tile, tile->listed[i]);
      }
}

/* How many further pixels of its leaf a segment runs straight through along an axis. Their bits are
 * cleared. */
SF_INLINE int
join_along (int axis, const uint32_t *segment, int pixel, uint64_t *pixels)
{
  const int room = SF_LEAF_SIDE - 1 - (axis ? pixel / SF_LEAF_SIDE : pixel % SF_LEAF_SIDE);
  int more = 0;

  if (sf_segment_run (*segment, axis) != SF_SEGMENT_UNIT || sf_segment_run (*segment, !axis) != 0)
    return 0;

  for (; more < room && segment[(more + 1) * (axis ? PITCH : 1)] == *segment; more++)
    *pixels &= ~((uint64_t) 1 << (pixel + (more + 1) * (axis ? SF_LEAF_SIDE : 1)));

  return more;
}

/* Adds to the tile's packed segments. `within` is the leaf's place in the tile. */
SF_INLINE SfEdgeNode
pack_leaf (Tile *tile, SfCoord within, SfCoord corner, bool joins)
{
  const uint32_t *found = tile->found + index_of (within.x * SF_LEAF_SIDE, within.y * SF_LEAF_SIDE);
  const int first = tile->count;
  SfEdgeNode leaf = sf_empty_node ();
  int end = first;

  for (uint64_t pixels = tile->pixels[within.y][within.x]; pixels; pixels &= pixels - 1, end++)
    {
      const int pixel = __builtin_ctzll (pixels);
      const uint32_t *segment = found + pixel / SF_LEAF_SIDE * PITCH + pixel % SF_LEAF_SIDE;
      const SfCoord more = { joins ? join_along (0, segment, pixel, &pixels) : 0,
                             joins ? join_along (1, segment, pixel, &pixels) : 0 };

      tile->segments[end] = *segment;
      tile->placements[end] = sf_placement (pixel, more);
      sf_node_enclose_chord (&leaf, sf_packed_chord (*segment, tile->placements[end], corner));
    }

  if (end > first)
    {
      const int middle = (first + end) / 2;

      leaf.point =
        sf_packed_chord (tile->segments[middle], tile->placements[middle], corner).middle;
      leaf.contents = (uint64_t) first << 32 | (end - first);
    }

  tile->count = end;

  return leaf;
}

/* `*total` counts the segments that all threads have given to the tree. */
static void
pack_tile (Tile *tile, const SfEdgeTree *tree, int *total)
{
  const SfCoord corner = { tile->box.left / SF_LEAF_SIDE, tile->box.top / SF_LEAF_SIDE };
  const int columns = sf_nodes_along (tile->box.width, 0);
  const int rows = sf_nodes_along (tile->box.height, 0);
  const SfTreeLevel leaves = sf_tree_level (tree, 0);
  const bool joins = sf_max (tree->grid.width, tree->grid.height) <= EXACT_SIDE;
  int first;

  tile->count = 0;
  for (int y = 0; y < rows; y++)
    for (int x = 0; x < columns; x++)
      {
        const SfCoord place = sf_coord_add (corner, sf_coord (x, y));

        *sf_node_at (leaves, place) =
          pack_leaf (tile, sf_coord (x, y), sf_leaf_corner (place), joins);
      }

#pragma omp atomic capture
  {
    first = *total;
    *total += tile->count;
  }

  memcpy (tree->segments + first, tile->segments, tile->count * sizeof *tile->segments);
  memcpy (tree->placements + first, tile->placements, tile->count * sizeof *tile->placements);

  for (int y = 0; y < rows; y++)
    for (int x = 0; x < columns; x++)
      {
        SfEdgeNode *leaf = sf_node_at (leaves, sf_coord_add (corner, sf_coord (x, y)));

        leaf->contents += (uint64_t) (leaf->contents ? first : 0) << 32;
      }
}

static void
find_in_tile (const SfSegmentArgs *args, Tile *tile, int left, int top)
{
  const SfGrid *grid = &args->grid;

  tile->box = (SfBox) { left, top, sf_min (TILE_WIDTH, grid->width - left),
                        sf_min (TILE_HEIGHT, grid->height - top) };
  load_coverage (grid, tile);
  find_segments (*args, tile);

  memset (tile->pixels, 0, sizeof tile->pixels);
  if (tile->count == 0)
    return;

  for (int i = 0; i < tile->count; i++)
    note_segment (tile, tile->listed[i]);

  repeat_at_borders (grid, tile);
  sharpen_corners (&(SfCornerArgs) { *grid, grid->input, NULL }, tile);
  settle_segments (tile);
}

/* The tree has room for a segment in each pixel, and for a read that runs over. What is never
 * touched takes no memory. */
static void
find_by_tiles (SfWork *work, const SfSegmentArgs *args, SfEdgeTree *tree)
{
  const SfGrid *grid = &args->grid;
  const int threads = sf_job_threads (work->job);
  const int slice = sf_divide_up (grid->height, 4 * TILE_HEIGHT) * TILE_HEIGHT;
  const size_t room = sf_grid_area (grid) + SF_PACKED_OVERRUN;
  Tile *tiles = sf_work_alloc (work, threads, sizeof *tiles);
  int total = 0;

  tree->segments = sf_work_alloc (work, room, sizeof *tree->segments);
  tree->placements = sf_work_alloc (work, room, sizeof *tree->placements);

  for (int first = 0; first < grid->height && sf_work_step (work); first += slice)
    {
#pragma omp parallel for num_threads(threads) collapse(2) schedule(guided)
      for (int top = first; top < sf_min (first + slice, grid->height); top += TILE_HEIGHT)
        for (int left = 0; left < grid->width; left += TILE_WIDTH)
          {
            find_in_tile (args, tiles + sf_cpu_thread_index (), left, top);
            pack_tile (tiles + sf_cpu_thread_index (), tree, &total);
          }
    }

  sf_work_release (work, tiles);
}

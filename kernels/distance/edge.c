#include "distance/edge-tiles.h"
#include "distance/operations.h"
#include "distance/steps.h"

SfFindEdge *const sf_edge_tiles_portable = find_by_tiles;

static SfLevelArgs
level_of (const SfEdgeTree *tree, int level)
{
  return (SfLevelArgs) { { .width = sf_nodes_along (tree->grid.width, level),
                           .height = sf_nodes_along (tree->grid.height, level) },
                         *tree,
                         level };
}

static SfEdgeTree
new_tree (SfWork *work, const SfGrid *grid)
{
  SfEdgeTree tree = { .grid = *grid, .top = 1 };
  size_t count = 0;

  while (sf_node_side (tree.top) < sf_max (grid->width, grid->height))
    tree.top++;

  for (int level = 0; level <= tree.top; level++)
    count += (size_t) sf_nodes_along (grid->width, level) * sf_nodes_along (grid->height, level);

  tree.nodes = sf_work_alloc (work, count, sizeof *tree.nodes);

  return tree;
}

static void
find_by_pixels (SfWork *work, const SfSegmentArgs *args, SfEdgeTree *tree)
{
  const SfGrid *grid = &args->grid;
  SfSegmentArgs find = *args;
  SfCornerArgs sharpen = { *grid, grid->input, NULL };

  sharpen.segments = tree->segments = sf_work_alloc (work, sf_grid_area (grid), sizeof (uint32_t));
  sharpen.grid.input = find.segments = sf_work_alloc (work, sf_grid_area (grid), sizeof (uint32_t));

  const SfLevelArgs leaves = level_of (tree, 0);

  SF_RUN (work, sf_find_segment, &find);
  SF_RUN (work, sf_sharpen_corner, &sharpen);
  SF_RUN (work, sf_bound_leaf, &leaves);
  sf_work_release (work, find.segments);
}

SfEdgeTree
sf_find_edge (SfWork *work, const SfSegmentArgs *args)
{
  SfEdgeTree tree = new_tree (work, &args->grid);

  if (sf_goes_by_pixels (work))
    find_by_pixels (work, args, &tree);
  else
    (*SF_FOR_CPU (work->job, sf_edge_tiles)) (work, args, &tree);

  for (int level = 1; level <= tree.top; level++)
    {
      const SfLevelArgs branches = level_of (&tree, level);

      SF_RUN (work, sf_bound_branch, &branches);
    }

  return tree;
}

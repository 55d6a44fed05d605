/* The search of nearest.h for a patch of 4 x 4 pixels, as portable C and CUDA make it.
 *
 * It visits a node's children from the nearest on, until their boxes lie further from the patch
 * than any of its pixels does from a segment. It needs no stack: back at a branch, it goes on with
 * the child that ranks next after the one that it came from.
 */
#pragma once

#include "distance/nearest.h"

enum
{
  SF_PATCH_SIDE = 4,
  SF_PATCH_PIXELS = SF_PATCH_SIDE * SF_PATCH_SIDE,
  SF_NO_RANK = INT32_MAX,
};

/* The grid is that of the patches of a band. */
typedef struct
{
  SfGrid grid;
  int top; /* the band's first row of patches */
  SfNearestArgs nearest;
} SfPatchArgs;

typedef struct
{
  SfCoord first; /* the centre of its first pixel, as seen from the copy of the edge */
  float squares[SF_PATCH_PIXELS];
  int worst_rank; /* of a node that can still matter */
} SfPatch;

SF_INLINE int
sf_lowest_bit (uint64_t bits)
{
#ifdef __CUDA_ARCH__
  return __ffsll (bits) - 1;
#else
  return __builtin_ctzll (bits);
#endif
}

/* The bits of the squared gap between the node and the patch, of which the lowest give way to the
 * node's number. Positive floats sort like their bits. */
SF_INLINE int
sf_rank_node (const SfPatch *patch, SfTreeLevel level, SfCoord place)
{
  const SfEdgeNode *node = sf_node_at (level, place);
  const int extent = (SF_PATCH_SIDE - 1) * SF_FINE_PIXEL;
  const SfCoord low = sf_coord_between (patch->first, node->low);
  const SfCoord high = sf_coord_between (patch->first, node->high);
  const SfVector gap = { (float) sf_max (sf_max (low.x - extent, -high.x), 0),
                         (float) sf_max (sf_max (low.y - extent, -high.y), 0) };

  return ((int) sf_float_bits (sf_dot (gap, gap)) & -SF_TREE_CHILDREN) | sf_child_number (place);
}

/* The least rank above `last` among a branch's children. */
SF_INLINE int
sf_next_child (const SfEdgeTree *tree, const SfPatch *patch, int level, SfCoord place, int last)
{
  const SfTreeLevel below = sf_tree_level (tree, level - 1);
  int next = SF_NO_RANK;

  for (uint64_t bits = sf_node_at (sf_tree_level (tree, level), place)->contents; bits;
       bits &= bits - 1)
    {
      const int rank = sf_rank_node (patch, below, sf_child_place (place, sf_lowest_bit (bits)));

      next = rank > last ? sf_min (rank, next) : next;
    }

  return next;
}

SF_INLINE void
sf_find_worst_rank (SfPatch *patch)
{
  float worst = 0;

  SF_UNROLL
  for (int i = 0; i < SF_PATCH_PIXELS; i++)
    worst = sf_max_float (patch->squares[i], worst);

  patch->worst_rank = (int) sf_float_bits (worst * (1 + 2 * SF_SQUARE_ERROR) + SF_FINE_PIXEL)
                      | (SF_TREE_CHILDREN - 1);
}

SF_INLINE void
sf_measure_leaf (const SfEdgeTree *tree, SfPatch *patch, SfCoord leaf)
{
  for (uint64_t bits = sf_node_at (sf_tree_level (tree, 0), leaf)->contents; bits; bits &= bits - 1)
    {
      const int x = leaf.x * SF_LEAF_SIDE + sf_lowest_bit (bits) % SF_LEAF_SIDE;
      const int y = leaf.y * SF_LEAF_SIDE + sf_lowest_bit (bits) / SF_LEAF_SIDE;
      const SfChord chord = sf_chord_of (tree->segments[sf_grid_index (&tree->grid, x, y)], x, y);
      const SfAxes axes = sf_axes_of (chord);
      const SfCoord way = sf_coord_between (chord.middle, patch->first);

      SF_UNROLL
      for (int i = 0; i < SF_PATCH_PIXELS; i++)
        patch->squares[i] = sf_min_float (
          sf_square_to (sf_column_term (axes, way.x + i % SF_PATCH_SIDE * SF_FINE_PIXEL),
                        sf_row_term (axes, way.y + i / SF_PATCH_SIDE * SF_FINE_PIXEL)),
          patch->squares[i]);
    }

  sf_find_worst_rank (patch);
}

SF_INLINE void
sf_search_tree (const SfEdgeTree *tree, SfPatch *patch)
{
  SfCoord place = { 0, 0 };
  int level = tree->top;
  int last = -1;

  while (true)
    {
      const int next = sf_next_child (tree, patch, level, place, last);

      if (next > patch->worst_rank)
        {
          if (level == tree->top)
            return;

          last = sf_rank_node (patch, sf_tree_level (tree, level++), place);
          place = sf_parent_place (place);
        }
      else if (level > 1)
        {
          last = -1;
          place = sf_child_place (place, next % SF_TREE_CHILDREN);
          level--;
        }
      else
        {
          last = next;
          sf_measure_leaf (tree, patch, sf_child_place (place, next % SF_TREE_CHILDREN));
        }
    }
}

SF_INLINE void
sf_search_patch (const SfPatchArgs *args, int column, int row)
{
  const SfNearestArgs *nearest = &args->nearest;
  const SfGrid *pixels = &nearest->tree.grid;
  const int left = column * SF_PATCH_SIDE;
  const int top = (args->top + row) * SF_PATCH_SIDE;
  SfPatch patch;
  SfCoord shift;

  SF_UNROLL
  for (int i = 0; i < SF_PATCH_PIXELS; i++)
    patch.squares[i] = sf_horizon_square (nearest);
  sf_find_worst_rank (&patch);

  for (int copy = 0; copy < SF_EDGE_COPIES; copy++)
    if (sf_edge_copy (pixels, copy, &shift))
      {
        patch.first = sf_coord (sf_fine_center (left) - shift.x, sf_fine_center (top) - shift.y);
        sf_search_tree (&nearest->tree, &patch);
      }

  SF_UNROLL
  for (int i = 0; i < SF_PATCH_PIXELS; i++)
    if (left + i % SF_PATCH_SIDE < pixels->width && top + i / SF_PATCH_SIDE < pixels->height)
      sf_store_distance (nearest, left + i % SF_PATCH_SIDE, top + i / SF_PATCH_SIDE,
                         patch.squares[i]);
}

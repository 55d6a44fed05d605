/* The segments of an edge, under a tree of bounding boxes. Shared by C and CUDA.
 *
 * A leaf has the segments of 8 x 8 pixels, and a branch has 4 x 4 nodes of the level below. Each
 * level is a plain grid, so a node is known by its level and its place there.
 */
#pragma once

#include "core/coord.h"
#include "distance/segments.h"

enum
{
  /* Positions are integers, so that differences are exact anywhere in the largest picture. In these
   * units, the middle of a segment is one too. */
  SF_FINE_PIXEL = 2 * SF_SEGMENT_UNIT,

  SF_LEAF_SIDE = 8, /* pixels */
  SF_TREE_FAN = 4,  /* along each axis */
  SF_TREE_CHILDREN = SF_TREE_FAN * SF_TREE_FAN,
  SF_TREE_LEVELS = 10,    /* enough for four times SF_MAX_SIDE */
  SF_PACKED_OVERRUN = 16, /* packed segments are read so many at a time */
  SF_EDGE_COPIES = 9,     /* of a grid that wraps both ways */
};

/* In fine units. */
typedef struct
{
  SfCoord low; /* the corners of the box around its segments */
  SfCoord high;
  SfCoord point; /* in a packed tree: a point of one of them, towards the node's middle */

  /* This is 0 for an empty node. A branch has a bit for each child that is not empty, row by row,
   * and a leaf one for each pixel with a segment. But a leaf of a packed tree tells where its
   * segments are: `first << 32 | count`. */
  uint64_t contents;
} SfEdgeNode;

typedef struct
{
  SfGrid grid;       /* of the pixels */
  SfEdgeNode *nodes; /* level after level */
  int top;           /* the root's level, which is at least 1; leaves are on level 0 */

  /* A plane. But in a packed tree it is a list, and `placements` has an entry for each. */
  uint32_t *segments;
  uint16_t *placements;
} SfEdgeTree;

/* In pixels. */
SF_INLINE int
sf_node_side (int level)
{
  return SF_LEAF_SIDE << 2 * level;
}

/* How many nodes of a level span so many pixels. */
SF_INLINE int
sf_nodes_along (int pixels, int level)
{
  return ((pixels - 1) / SF_LEAF_SIDE >> 2 * level) + 1;
}

typedef struct
{
  SfEdgeNode *nodes;
  int columns;
  int rows;
} SfTreeLevel;

SF_INLINE SfTreeLevel
sf_tree_level (const SfEdgeTree *tree, int number)
{
  SfTreeLevel level = { tree->nodes, 0, 0 };

  for (int i = 0; i <= number; i++)
    {
      level.nodes += level.columns * level.rows;
      level.columns = sf_nodes_along (tree->grid.width, i);
      level.rows = sf_nodes_along (tree->grid.height, i);
    }

  return level;
}

SF_INLINE SfEdgeNode *
sf_node_at (SfTreeLevel level, SfCoord place)
{
  return level.nodes + (place.y * level.columns + place.x);
}

SF_INLINE SfCoord
sf_child_place (SfCoord parent, int child)
{
  return sf_coord (parent.x * SF_TREE_FAN + child % SF_TREE_FAN,
                   parent.y * SF_TREE_FAN + child / SF_TREE_FAN);
}

SF_INLINE SfCoord
sf_parent_place (SfCoord child)
{
  return sf_coord (child.x / SF_TREE_FAN, child.y / SF_TREE_FAN);
}

/* Which of its parent's children the node at that place is. */
SF_INLINE int
sf_child_number (SfCoord child)
{
  return child.y % SF_TREE_FAN * SF_TREE_FAN + child.x % SF_TREE_FAN;
}

/* A grid that wraps sees copies of its edge on both sides. Copy 0 is the edge itself. Returns
 * whether the grid has that copy, and tells how far off it lies. */
SF_INLINE bool
sf_edge_copy (const SfGrid *grid, int copy, SfCoord *shift)
{
  *shift = sf_coord (((copy + 1) % 3 - 1) * grid->width * SF_FINE_PIXEL,
                     ((copy / 3 + 1) % 3 - 1) * grid->height * SF_FINE_PIXEL);

  return (shift->x == 0 || grid->border_x == SF_BORDER_WRAP)
         && (shift->y == 0 || grid->border_y == SF_BORDER_WRAP);
}

/* A segment in its place, in fine units. */
typedef struct
{
  SfCoord middle;
  SfCoord half; /* from there to its end */
} SfChord;

SF_INLINE SfChord
sf_chord_of (uint32_t segment, int x, int y)
{
  const SfCoord half = { sf_segment_run (segment, 0), sf_segment_run (segment, 1) };
  const SfChord chord = { { x * SF_FINE_PIXEL + 2 * sf_segment_start (segment, 0) + half.x,
                            y * SF_FINE_PIXEL + 2 * sf_segment_start (segment, 1) + half.y },
                          half };

  return chord;
}

/* In a packed tree, an upright or a level segment can run on through further pixels of its leaf.
 * Its placement is the pixel's number in the leaf, and how many more it takes along each axis. */
SF_INLINE uint16_t
sf_placement (int pixel, SfCoord more)
{
  return (uint16_t) (pixel | more.x << 6 | more.y << 9);
}

/* `corner` is the leaf's, in fine units. */
SF_INLINE SfChord
sf_packed_chord (uint32_t segment, int placement, SfCoord corner)
{
  const SfCoord more = { (placement >> 6 & 7) * SF_SEGMENT_UNIT,
                         (placement >> 9) * SF_SEGMENT_UNIT };
  const SfChord first = sf_chord_of (segment, placement & 7, placement >> 3 & 7);
  const SfChord chord = { sf_coord_add (corner, sf_coord_add (first.middle, more)),
                          sf_coord_add (first.half, more) };

  return chord;
}

SF_INLINE SfCoord
sf_leaf_corner (SfCoord place)
{
  return sf_coord (place.x * SF_LEAF_SIDE * SF_FINE_PIXEL, place.y * SF_LEAF_SIDE * SF_FINE_PIXEL);
}

SF_INLINE SfEdgeNode
sf_empty_node (void)
{
  const SfEdgeNode node = { { INT32_MAX, INT32_MAX }, { 0, 0 }, { 0, 0 }, 0 };

  return node;
}

SF_INLINE void
sf_node_enclose (SfEdgeNode *node, SfCoord low, SfCoord high)
{
  node->low = sf_coord (sf_min (node->low.x, low.x), sf_min (node->low.y, low.y));
  node->high = sf_coord (sf_max (node->high.x, high.x), sf_max (node->high.y, high.y));
}

SF_INLINE void
sf_node_enclose_chord (SfEdgeNode *node, SfChord chord)
{
  const SfCoord extent = { sf_abs (chord.half.x), sf_abs (chord.half.y) };

  sf_node_enclose (node, sf_coord_between (extent, chord.middle),
                   sf_coord_add (chord.middle, extent));
}

/* The grid is that of the level's nodes. */
typedef struct
{
  SfGrid grid;
  SfEdgeTree tree;
  int level;
} SfLevelArgs;

/* For a tree that is not packed. */
SF_INLINE void
sf_bound_leaf (const SfLevelArgs *args, int x, int y)
{
  const SfGrid *pixels = &args->tree.grid;
  SfEdgeNode leaf = sf_empty_node ();

  for (int i = 0; i < SF_LEAF_SIDE * SF_LEAF_SIDE; i++)
    {
      const SfCoord at = { x * SF_LEAF_SIDE + i % SF_LEAF_SIDE,
                           y * SF_LEAF_SIDE + i / SF_LEAF_SIDE };
      const uint32_t segment = at.x < pixels->width && at.y < pixels->height
                                 ? args->tree.segments[sf_grid_index (pixels, at.x, at.y)]
                                 : SF_NO_SEGMENT;

      if (segment != SF_NO_SEGMENT)
        {
          sf_node_enclose_chord (&leaf, sf_chord_of (segment, at.x, at.y));
          leaf.contents |= (uint64_t) 1 << i;
        }
    }

  *sf_node_at (sf_tree_level (&args->tree, 0), sf_coord (x, y)) = leaf;
}

SF_INLINE void
sf_bound_branch (const SfLevelArgs *args, int x, int y)
{
  const SfTreeLevel below = sf_tree_level (&args->tree, args->level - 1);
  const int half_side = sf_node_side (args->level) * SF_SEGMENT_UNIT;
  SfEdgeNode branch = sf_empty_node ();
  int least_offset = INT32_MAX;

  for (int i = 0; i < SF_TREE_CHILDREN; i++)
    {
      const SfCoord place = sf_child_place (sf_coord (x, y), i);

      if (place.x >= below.columns || place.y >= below.rows)
        continue;

      const SfEdgeNode child = *sf_node_at (below, place);
      const int offset = sf_max (sf_abs (child.point.x - (2 * x + 1) * half_side),
                                 sf_abs (child.point.y - (2 * y + 1) * half_side));
      const bool is_nearer = (child.contents != 0) & (offset < least_offset);

      sf_node_enclose (&branch, child.low, child.high);
      branch.contents |= (uint64_t) (child.contents != 0) << i;
      branch.point = is_nearer ? child.point : branch.point;
      least_offset = is_nearer ? offset : least_offset;
    }

  *sf_node_at (sf_tree_level (&args->tree, args->level), sf_coord (x, y)) = branch;
}

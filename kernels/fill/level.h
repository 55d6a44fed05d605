/* One level of the pyramid, as the operations see it. Shared by C and CUDA.
 *
 * A patch is 8 x 8 pixels, and is named by the pixel below and right of its centre. A target is a
 * patch that touches a hole, and a source is one of pure material. Only the targets at even
 * coordinates, the nodes, have a match. So 16 of them cover each cell of 2 x 2 pixels.
 */
#pragma once

#include "core/rgba.h"
#include "fill/origin.h"
#include "stencil/grid.h"

enum
{
  SF_PATCH_SIDE = 8,
  SF_PATCH_REACH = SF_PATCH_SIDE / 2, /* to the left and up; one less to the right and down */
  SF_LEVEL_MARGIN = SF_PATCH_REACH,   /* absent pixels around each plane: no patch leaves it */

  SF_TILE_NODES_ACROSS = SF_TILE_SIDE / 2,
  SF_TILE_NODES = SF_TILE_AREA / 4,
};

/* A pixel's state is a byte: its role, two flags for the patch that it names, and its ring. */
enum
{
  SF_STATE_ROLE = 3,
  SF_STATE_TARGET = 4,
  SF_STATE_SOURCE = 8,
  SF_RING_SHIFT = 4,
};

/* At the coarsest level the rings of a hole count from its rim inwards. Elsewhere it has one. */
enum
{
  SF_RING_KNOWN,
  SF_RING_FIRST,
  SF_RING_LAST = 14,
  SF_RING_ABSENT,
};

typedef struct
{
  SfCoord offset; /* from the target to its source */
  float trust;    /* how much its vote counts */
} SfMatch;

/* The planes point at pixel (0, 0), inside their margins. */
typedef struct
{
  int width;
  int height;
  int pitch;
  bool is_thin; /* there is no room for sources, so every pixel of material names one */

  const uint8_t *states;
  uint32_t *colors;   /* RGBA, weighted by alpha; in the hole, the latest vote */
  uint32_t *textures; /* see pyramid-steps.h; NULL at the finest level */

  SfHoleTiles tiles;
  SfMatch *matches; /* by tile */
} SfFillLevel;

SF_INLINE int
sf_level_index (const SfFillLevel *level, SfCoord spot)
{
  return spot.y * level->pitch + spot.x;
}

/* Whether a pixel, which may be anywhere, has one of the flags. */
SF_INLINE bool
sf_level_has (const SfFillLevel *level, SfCoord spot, int flags)
{
  return (unsigned) spot.x < (unsigned) level->width && (unsigned) spot.y < (unsigned) level->height
         && (level->states[sf_level_index (level, spot)] & flags);
}

SF_INLINE int
sf_node_count (const SfFillLevel *level)
{
  return level->tiles.count * SF_TILE_NODES;
}

SF_INLINE SfCoord
sf_node_spot (const SfFillLevel *level, unsigned node)
{
  const SfCoord corner = level->tiles.corners[node / SF_TILE_NODES];

  return sf_coord (corner.x + 2 * (int) (node % SF_TILE_NODES_ACROSS),
                   corner.y + 2 * (int) (node % SF_TILE_NODES / SF_TILE_NODES_ACROSS));
}

/* Whether an entry of the list of nodes, which may be beyond its end, is a target; and where. */
SF_INLINE bool
sf_find_target (const SfFillLevel *level, int node, SfCoord *spot)
{
  if (node >= sf_node_count (level))
    return false;

  *spot = sf_node_spot (level, node);
  return sf_level_has (level, *spot, SF_STATE_TARGET);
}

/* The match of the node at even coordinates, or NULL if no target is there. */
SF_INLINE SfMatch *
sf_match_at (const SfFillLevel *level, SfCoord spot)
{
  if (!sf_level_has (level, spot, SF_STATE_TARGET))
    return NULL;

  return level->matches + sf_hole_tile_at (&level->tiles, spot.x, spot.y) * SF_TILE_NODES
         + (spot.y & (SF_TILE_SIDE - 1)) / 2 * SF_TILE_NODES_ACROSS
         + (spot.x & (SF_TILE_SIDE - 1)) / 2;
}

/* The pixel of material that the match of a node offers for a pixel of its patch. */
SF_INLINE SfCoord
sf_match_origin (const SfFillLevel *level, const SfMatch *match, SfCoord node, SfCoord pixel)
{
  const SfCoord origin = sf_coord_add (pixel, match->offset);

  return level->is_thin && !sf_level_has (level, origin, SF_STATE_SOURCE)
           ? sf_coord_add (node, match->offset)
           : origin;
}

/* Operations on nodes run on a grid that is a list, folded into rows of this length. */
enum
{
  SF_LIST_WIDTH = SF_BLOCK_WIDTH (0)
};

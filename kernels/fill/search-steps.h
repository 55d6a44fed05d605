/* The search for each node's best source. Shared by C and CUDA.
 *
 * The nodes are coloured like a chequerboard. A pass improves those of one colour, and looks only
 * at the matches of the other, so their order does not matter. Random numbers are keyed by the
 * node's position and the pass. Of two sources that cost the same, the one tried first stays.
 */
#pragma once

#include "core/sample.h"
#include "fill/compare.h"
#include "fill/crowding.h"
#include "fill/lattice.h"
#include "fill/line.h"

/* A source costs its misfit times factors, which are in 256ths. synthesis.c says how the weights
 * were chosen. */
enum
{
  SF_REMOTENESS = 400, /* added to a factor for each doubling of the distance to the source */

  SF_LINE_COST = 60, /* added to one for each squared pixel that a source is off a line */
  SF_MOST_LINE_COST = 2500,
  SF_UNSEEN_SQUARES = 3, /* what a source counts as that lies where the line is not seen */
  SF_STRAY_SQUARES = 8,  /* and one that would bring the line to a node away from it */
  SF_LINE_REACH = 6,     /* further across than this, a node is away from it */
  SF_LINE_TRIES = 4,

  /* A variation shuns every other block of material, of this side at the coarsest level. */
  SF_SHUNNED_SHIFT = 5,
  SF_SHUNNING = 1200,
};

enum
{
  SF_SEARCH_WARPS = 4 /* in a block of search.cu */
};

typedef struct
{
  SfGrid grid;
  SfFillLevel level;
  int color;
  int front; /* if not 0, the first ring that is still empty: only the nodes near it search */

  int least_misfit; /* added for each pixel, so that the factors decide among good fits */
  int incoherence;  /* added to that factor for each neighbour that has another offset */
  SfCrowds crowds;

  int jump;   /* to four farther neighbours, in nodes: odd, so they have the other colour */
  int radius; /* of the random search, in pixels */
  const SfCoord *seeds; /* sources to try from anywhere */
  int seed_count;
  int seed_tries;
  uint64_t key;

  int variation;            /* 0 where matches only move a little */
  int depth;                /* of this level below the coarsest */
  const SfFillLines *lines; /* NULL if there are none */
} SfFillSearchArgs;

typedef struct
{
  SfCoord spot;
  SfPatchWeights weights;
  SfCoord neighbors[4];       /* their offsets */
  const SfFillLine *lines[2]; /* the nearest, or NULL */
  float across[2];            /* from each to the node */

  /* The best so far. */
  SfCoord offset;
  int misfit;
  int64_t cost;
} SfSearcher;

SF_INLINE int
sf_patch_corner (const SfFillLevel *level, SfCoord spot)
{
  return sf_level_index (level, spot) - SF_PATCH_REACH * (level->pitch + 1);
}

/* 256 for each doubling of the offset's length beyond a patch. The exponent and the first bits of a
 * float are its logarithm, nearly, and on every back end. */
SF_INLINE int
sf_octaves (SfCoord offset)
{
  const float near = SF_PATCH_SIDE * SF_PATCH_SIDE;
  const float square = sf_square ((float) offset.x) + sf_square ((float) offset.y) + near;

  return (int) ((sf_float_bits (square) - sf_float_bits (near)) >> 16);
}

SF_INLINE int
sf_line_factor (const SfSearcher *searcher, SfCoord source)
{
  float squares = 0;

  SF_UNROLL
  for (int i = 0; i < 2; i++)
    {
      const SfFillLine *line = searcher->lines[i];

      if (!line)
        break;

      const float wanted = searcher->across[i];
      const float across = sf_clamp_float (sf_line_across (line, sf_corner_of (source)),
                                           -SF_LINE_REACH, SF_LINE_REACH);

      if (fabsf (wanted) >= SF_LINE_REACH)
        squares += fabsf (across) < SF_PATCH_REACH ? SF_STRAY_SQUARES : 0;
      else if (sf_line_is_seen (line, sf_line_along (line, sf_corner_of (source))))
        squares += sf_square (across - wanted);
      else if (fabsf (wanted) < SF_PATCH_REACH)
        squares += sf_square (across - wanted) + SF_UNSEEN_SQUARES;
    }

  return 256 + (int) sf_min_float (SF_LINE_COST * squares, SF_MOST_LINE_COST);
}

/* Variations come in pairs that shun opposite halves of the material. So whatever a fill has copied
 * by mistake, one of the next two avoids. */
SF_INLINE int
sf_variation_factor (const SfFillSearchArgs *args, SfCoord source)
{
  const int shift = SF_SHUNNED_SHIFT + args->depth;
  const unsigned pair = ((unsigned) args->variation + 1) / 2;
  uint64_t block = ((uint64_t) pair << 40) + ((uint64_t) (source.y >> shift) << 20)
                   + (source.x >> shift);

  return (sf_random (&block) + (unsigned) args->variation) % 2 ? SF_SHUNNING : 256;
}

SF_INLINE int
sf_offset_factor (const SfFillSearchArgs *args, const SfSearcher *searcher, SfCoord offset)
{
  int factor = 256 + SF_REMOTENESS * sf_octaves (offset) / 256;

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    factor += sf_coord_equal (offset, searcher->neighbors[i]) ? 0 : args->incoherence;

  const SfCoord source = sf_coord_add (searcher->spot, offset);

  if (searcher->lines[0])
    factor = factor * sf_line_factor (searcher, source) / 256;
  if (args->variation)
    factor = factor * sf_variation_factor (args, source) / 256;

  return factor * sf_crowding (&args->crowds, source) / 256;
}

/* Keeps the offset if it leads to a source that costs less than the best so far. */
SF_INLINE void
sf_try_offset (const SfFillSearchArgs *args, SfSearcher *searcher, SfCoord offset)
{
  const SfFillLevel *level = &args->level;
  const SfCoord spot = sf_coord_add (searcher->spot, offset);

  if (sf_coord_equal (offset, searcher->offset) || (offset.x == 0 && offset.y == 0)
      || !sf_level_has (level, spot, SF_STATE_SOURCE))
    return;

  const int target = sf_patch_corner (level, searcher->spot);
  const int source = sf_patch_corner (level, spot);
  const int64_t factor = sf_offset_factor (args, searcher, offset);
  int misfit = args->least_misfit * searcher->weights.total + 1;

  misfit += sf_compare_patches (&searcher->weights, level->colors + target, level->colors + source,
                                level->pitch);
  if (level->textures && misfit * factor < searcher->cost)
    misfit += sf_compare_patches (&searcher->weights, level->textures + target,
                                  level->textures + source, level->pitch);

  if (misfit * factor < searcher->cost)
    {
      searcher->offset = offset;
      searcher->misfit = misfit;
      searcher->cost = misfit * factor;
    }
}

/* The offset of the node that lies `nodes` away in one of four directions, or else 0. */
SF_INLINE SfCoord
sf_neighbor_offset (const SfFillLevel *level, SfCoord spot, int direction, int nodes)
{
  const int step = direction & 1 ? 2 * nodes : -2 * nodes;
  const SfMatch *match =
    sf_match_at (level,
                 sf_coord_add (spot, direction & 2 ? sf_coord (0, step) : sf_coord (step, 0)));

  return match ? match->offset : sf_coord (0, 0);
}

/* From 0 to `count` - 1, by the lowest 32 bits. */
SF_INLINE int
sf_pick_below (uint64_t bits, int count)
{
  return (int) ((bits & UINT32_MAX) * (uint64_t) count >> 32);
}

SF_INLINE void
sf_propagate (const SfFillSearchArgs *args, SfSearcher *searcher)
{
  for (int i = 0; i < 8; i++)
    sf_try_offset (args, searcher,
                   sf_neighbor_offset (&args->level, searcher->spot, i, i < 4 ? 1 : args->jump));
}

/* Tries the sources that lie as far across the nearest line as the node does: next to the best so
 * far, and anywhere along it. */
SF_INLINE void
sf_search_along_line (const SfFillSearchArgs *args, SfSearcher *searcher, uint64_t *state)
{
  const SfFillLine *line = searcher->lines[0];

  for (int i = 0; i < SF_LINE_TRIES; i++)
    {
      const float share = (float) sf_pick_below (sf_random (state), 1024) / 1024;
      const SfVector best = sf_corner_of (sf_coord_add (searcher->spot, searcher->offset));
      const float along = i < SF_LINE_TRIES / 2
                            ? line->seen_from + share * (line->seen_to - line->seen_from)
                            : sf_line_along (line, best) + (share - 0.5f) * SF_PATCH_SIDE;
      const SfCoord source = sf_nearest_corner (sf_line_point (line, along, searcher->across[0]));

      sf_try_offset (args, searcher, sf_coord_between (searcher->spot, source));
    }
}

SF_INLINE void
sf_search_at_random (const SfFillSearchArgs *args, SfSearcher *searcher)
{
  uint64_t state = args->key + ((uint64_t) searcher->spot.y << 32) + searcher->spot.x;

  for (int i = 0; i < args->seed_tries; i++)
    {
      const SfCoord seed = args->seeds[sf_pick_below (sf_random (&state), args->seed_count)];

      sf_try_offset (args, searcher, sf_coord_between (searcher->spot, seed));
    }

  if (searcher->lines[0] && fabsf (searcher->across[0]) < SF_LINE_REACH)
    sf_search_along_line (args, searcher, &state);

  for (int radius = args->radius; radius > 0; radius /= 2)
    {
      const uint64_t bits = sf_random (&state);
      const SfCoord step = sf_coord (sf_pick_below (bits, 2 * radius + 1) - radius,
                                     sf_pick_below (bits >> 32, 2 * radius + 1) - radius);

      sf_try_offset (args, searcher, sf_coord_add (searcher->offset, step));
    }
}

SF_INLINE void
sf_find_nearest_lines (const SfFillSearchArgs *args, SfSearcher *searcher)
{
  const SfVector center = sf_corner_of (searcher->spot);

  SF_UNROLL
  for (int i = 0; i < 2; i++)
    {
      const SfFillLine *line =
        args->lines ? sf_nearest_line (args->lines, center, i ? searcher->lines[0] : NULL) : NULL;

      searcher->lines[i] = line;
      searcher->across[i] = line ? sf_line_across (line, center) : 0;
    }
}

SF_INLINE bool
sf_is_searched (const SfFillSearchArgs *args, SfCoord spot)
{
  const int ring = args->level.states[sf_level_index (&args->level, spot)] >> SF_RING_SHIFT;

  return !args->front || ring == SF_RING_ABSENT || sf_abs (ring - args->front) <= SF_PATCH_REACH;
}

SF_INLINE int
sf_node_to_search (const SfFillSearchArgs *args, int x, int y)
{
  const int pair = 2 * (y * SF_LIST_WIDTH + x);

  return pair + (pair / SF_TILE_NODES_ACROSS + args->color) % 2;
}

/* Whether the node takes part in this pass; if so, sets `match` to its best. */
SF_INLINE bool
sf_search_node (const SfFillSearchArgs *args, int node, SfMatch *match)
{
  const SfFillLevel *level = &args->level;
  SfSearcher searcher;

  if (!sf_find_target (level, node, &searcher.spot) || !sf_is_searched (args, searcher.spot))
    return false;

  sf_weigh_patch (&searcher.weights, level->states + sf_patch_corner (level, searcher.spot),
                  level->pitch, args->front ? args->front : SF_RING_ABSENT);
  searcher.offset = sf_coord (0, 0);
  searcher.misfit = 1;
  searcher.cost = INT64_MAX;
  sf_find_nearest_lines (args, &searcher);

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    searcher.neighbors[i] = sf_neighbor_offset (level, searcher.spot, i, 1);

  sf_try_offset (args, &searcher, level->matches[node].offset);
  sf_propagate (args, &searcher);
  sf_search_at_random (args, &searcher);

  /* A patch that sees more of the rim outvotes others, so the rim's structure spreads. */
  const float weight = (float) searcher.weights.total;

  match->offset = searcher.offset;
  match->trust = weight * weight * sqrtf (weight / (float) searcher.misfit);

  return true;
}

SF_INLINE void
sf_fill_search (const SfFillSearchArgs *args, int x, int y)
{
  const int node = sf_node_to_search (args, x, y);
  SfMatch match;

  if (sf_search_node (args, node, &match))
    args->level.matches[node] = match;
}

/* Gives the nodes their first matches: those of the coarser level, or else any. */
typedef struct
{
  SfGrid grid;
  SfFillLevel level;
  SfFillLevel coarser;
  const SfCoord *seed; /* NULL unless this is the coarsest level */
  SfLattice lattice;
} SfFillInheritArgs;

SF_INLINE void
sf_fill_inherit (const SfFillInheritArgs *args, int x, int y)
{
  const SfFillLevel *level = &args->level;
  const int node = y * SF_LIST_WIDTH + x;
  SfMatch match = { { 0, 0 }, 0 };
  SfCoord spot;

  if (!sf_find_target (level, node, &spot))
    return;

  if (args->seed)
    match.offset = sf_coord_between (spot, *args->seed);
  else
    {
      match = *sf_match_at (&args->coarser, sf_coord (spot.x / 4 * 2, spot.y / 4 * 2));
      match.offset = sf_coord_add (match.offset, match.offset);
    }

  if (sf_coord_cross (args->lattice.first, args->lattice.second))
    match.offset = sf_lattice_round (args->lattice, level, spot, match.offset);

  level->matches[node] = match;
}

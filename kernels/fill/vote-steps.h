/* From the matches to the pixels of the hole. Shared by C and CUDA. */
#pragma once

#include "fill/compare.h"
#include "fill/origin.h"

enum
{
  SF_VOTERS = 16,    /* the nodes that cover a cell */
  SF_MOST_VOTES = 16 /* for one of them, so that a sum of bytes fits 16 bits */
};

SF_INLINE SfCoord
sf_voter_spot (SfCoord cell, int voter)
{
  return sf_coord (cell.x + voter % 4 * 2 - 2, cell.y + voter / 4 * 2 - 2);
}

/* Moves each byte into 16 bits of its own, in the order 0, 2, 1, 3. */
SF_INLINE uint64_t
sf_widen (uint32_t pixel)
{
  return (pixel | (uint64_t) pixel << 24) & 0x00ff00ff00ff00ff;
}

SF_INLINE uint32_t
sf_widened_mean (uint64_t sum, float per_vote)
{
  uint32_t mean = 0;

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    mean |=
      (uint32_t) (int) ((float) (int) (sum >> (i % 2 * 32 + i / 2 * 16) & 0xffff) * per_vote + 0.5f)
      << 8 * i;

  return mean;
}

/* What has been offered for the four pixels of a cell. */
typedef struct
{
  uint64_t colors[4];
  uint64_t textures[4];
  int votes;
} SfBallot;

SF_INLINE void
sf_cast_votes (SfBallot *ballot, const SfFillLevel *level, SfCoord cell, SfCoord node,
               const SfMatch *match, int votes)
{
  ballot->votes += votes;

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    {
      const SfCoord pixel = sf_coord (cell.x + i % 2, cell.y + i / 2);
      const int origin = sf_level_index (level, sf_match_origin (level, match, node, pixel));

      ballot->colors[i] += votes * sf_widen (level->colors[origin]);
      ballot->textures[i] += level->textures ? votes * sf_widen (level->textures[origin]) : 0;
    }
}

/* The most trusted match has the most votes, and the others theirs in proportion. */
SF_INLINE void
sf_collect_votes (SfBallot *ballot, const SfFillLevel *level, SfCoord cell)
{
  const SfMatch *matches[SF_VOTERS];
  float most = 0;

  SF_UNROLL
  for (int voter = 0; voter < SF_VOTERS; voter++)
    {
      matches[voter] = sf_match_at (level, sf_voter_spot (cell, voter));
      most = matches[voter] ? sf_max_float (most, matches[voter]->trust) : most;
    }

  const float per_trust = most > 0 ? SF_MOST_VOTES / most : 0;
  const float rounding = most > 0 ? 0.5f : 1;

  int votes = 0;

  /* Most voters have the next one's offset, and leave it their votes. */
  SF_UNROLL
  for (int voter = 0; voter < SF_VOTERS; voter++)
    {
      const SfMatch *match = matches[voter];
      const SfMatch *next = voter + 1 < SF_VOTERS && !level->is_thin ? matches[voter + 1] : NULL;

      votes += match ? (int) (match->trust * per_trust + rounding) : 0;
      if (votes > 0 && !(next && sf_coord_equal (next->offset, match->offset)))
        {
          sf_cast_votes (ballot, level, cell, sf_voter_spot (cell, voter), match, votes);
          votes = 0;
        }
    }
}

/* Gives each pixel of the hole the mean of what the matches that cover it offer. */
typedef struct
{
  SfGrid grid;
  SfFillLevel level;
  int front; /* if not 0, only this ring changes */
} SfFillVoteArgs;

SF_INLINE void
sf_fill_vote (const SfFillVoteArgs *args, int x, int y)
{
  const SfFillLevel *level = &args->level;
  SfBallot ballot = { { 0, 0, 0, 0 }, { 0, 0, 0, 0 }, 0 };
  SfCoord cell;

  if (!sf_find_target (level, y * SF_LIST_WIDTH + x, &cell))
    return;

  int open = 0; /* a bit for each pixel that changes */

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    {
      const int state = level->states[sf_level_index (level, cell) + i / 2 * level->pitch + i % 2];

      open |= (args->front ? state >> SF_RING_SHIFT == args->front
                           : (state & SF_STATE_ROLE) == SF_FILL_HOLE)
              << i;
    }

  if (!open)
    return;

  sf_collect_votes (&ballot, level, cell);

  const float per_vote = 1 / (float) ballot.votes;

  SF_UNROLL
  for (int i = 0; i < 4; i++)
    {
      const int index = sf_level_index (level, cell) + i / 2 * level->pitch + i % 2;

      if (open >> i & 1)
        level->colors[index] = sf_widened_mean (ballot.colors[i], per_vote);
      if (open >> i & 1 && level->textures)
        level->textures[index] = sf_widened_mean (ballot.textures[i], per_vote);
    }
}

/* A mean is blurred. So in the end each pixel is taken from one of the four nearest nodes' sources:
 * the one that is closest to the mean around it. */
typedef struct
{
  SfGrid grid;
  SfFillLevel level;
  int *origins; /* by tile */
  int first;    /* the number of the window's first pixel in the guide */
  int guide_pitch;
  bool is_voted; /* if not, the nearest node's is taken */
} SfFillPickArgs;

SF_INLINE int
sf_disagreement (const SfFillLevel *level, SfCoord pixel, SfCoord origin)
{
  const int voted = sf_level_index (level, pixel);
  const int offered = sf_level_index (level, origin);
  int squares = 0;

  for (int y = -1; y <= 1; y++)
    for (int step = y * level->pitch - 1; step <= y * level->pitch + 1; step++)
      if ((level->states[voted + step] & SF_STATE_ROLE) != SF_FILL_ABSENT)
        squares += sf_squared_error (level->colors[voted + step], level->colors[offered + step]);

  return squares;
}

SF_INLINE SfCoord
sf_pick_origin (const SfFillPickArgs *args, SfCoord pixel)
{
  const SfFillLevel *level = &args->level;
  const SfCoord cell = sf_coord (pixel.x & ~1, pixel.y & ~1);
  const SfMatch *nearest = sf_match_at (level, cell);
  SfCoord best = sf_match_origin (level, nearest, cell, pixel);
  int least = -1;

  for (int i = 1; i < 4 && args->is_voted; i++)
    {
      const SfCoord spot = sf_coord (cell.x + i % 2 * 2, cell.y + i / 2 * 2);
      const SfMatch *match = sf_match_at (level, spot);
      const SfCoord origin = match ? sf_match_origin (level, match, spot, pixel) : best;

      if (sf_coord_equal (origin, best))
        continue;
      if (least < 0)
        least = sf_disagreement (level, pixel, best);

      const int disagreement = sf_disagreement (level, pixel, origin);

      best = disagreement < least ? origin : best;
      least = sf_min (least, disagreement);
    }

  return best;
}

SF_INLINE void
sf_fill_pick (const SfFillPickArgs *args, int x, int y)
{
  const SfFillLevel *level = &args->level;
  const int index = y * SF_LIST_WIDTH + x;
  const SfCoord pixel = sf_hole_tile_spot (&level->tiles, index);
  const int role = pixel.x < level->width && pixel.y < level->height
                     ? level->states[sf_level_index (level, pixel)] & SF_STATE_ROLE
                     : SF_FILL_ABSENT;

  if (role == SF_FILL_HOLE)
    {
      const SfCoord origin = sf_pick_origin (args, pixel);

      args->origins[index] = args->first + origin.y * args->guide_pitch + origin.x;
    }
  else
    args->origins[index] = role == SF_FILL_ABSENT ? SF_ORIGIN_ABSENT : SF_ORIGIN_KNOWN;
}

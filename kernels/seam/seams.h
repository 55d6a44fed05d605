/* Seam carving: the seams of one picture along one axis, in the order in which they are removed.
 *
 * Shai Avidan and Ariel Shamir, "Seam Carving for Content-Aware Image Resizing", 2007.
 * Michael Rubinstein, Ariel Shamir and Shai Avidan, "Improved Seam Carving for Video Retargeting",
 * 2008, for forward energy.
 */
#pragma once

#include "core/picture.h"
#include "seam/params.h"

typedef struct
{
  SfAxis axis;      /* the side that they shorten: seams for the width run from top to bottom */
  int breadth;      /* the picture's side along `axis` */
  int length;       /* its other side, which is the length of a seam */
  bool removing;    /* seams seek the pixels marked for removal */
  bool trespassing; /* protected pixels are expensive, but not walls */

  int count;
  int32_t *positions; /* [seam][length], each in the picture as the seams before have left it */
  uint32_t *costs;
  bool blocked; /* no further seam avoids the walls */

  /* Where the search goes on. */
  int final_count; /* the seams that every longer list starts with */
  int final_batches;
  bool strips_blocked; /* only seams wider than a strip are left */
} SfSeams;

#define SF_AUTO_SEAMS __attribute__ ((cleanup (sf_seams_clear))) SfSeams

/* An empty list for a picture. */
SfSeams sf_seams_for (const SfPicture *picture, SfAxis axis);

void sf_seams_clear (SfSeams *seams);

/* Adds seams until there are `count`, at most the breadth, or the list is blocked, or the fast
 * search has to hand over to the exact one. `carved` is the picture without its first `final_count`
 * seams. The list is the same however many calls it took. After a failure it is valid, but may be
 * shorter than before. */
SfStatus sf_seams_extend (SfSeams *seams, int count, const SfPicture *carved,
                          const SfSeamParams *params, SfJob *job, SfMeter *meter);

/* The most that finding `count` seams holds on the card, for a picture that may have marks. */
double sf_seams_gpu_bytes (int breadth, int length, int count);

/* A table with a value for each seam in each line is kept in blocks of this many lines, so that it
 * is quick to walk along a seam and along a line. */
#define SF_BLOCK_LINES 16

/* `stride` is how many seams the table has room for. */
SF_INLINE size_t
sf_block_index (int stride, int seam, unsigned line)
{
  return ((size_t) (line / SF_BLOCK_LINES) * stride + seam) * SF_BLOCK_LINES
         + line % SF_BLOCK_LINES;
}

SF_INLINE size_t
sf_block_table_size (int stride, int length)
{
  return sf_block_index (stride, 0, sf_divide_up (length, SF_BLOCK_LINES) * SF_BLOCK_LINES);
}

/* Fills such a table with where the first `count` seams ran in the uncarved picture. */
SfStatus sf_seams_locate (const SfSeams *seams, int count, int32_t *columns, int stride,
                          const SfJob *job);

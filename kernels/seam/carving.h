/* Where each pixel of a carved picture comes from, after any passes of seams along either axis. */
#pragma once

#include "seam/seams.h"

/* Removes, or doubles, the first seams of a list. */
typedef struct
{
  SfSeams *seams;
  int count;
  bool enlarges;
} SfPass;

/* A pass, as described in carving.c. */
typedef struct
{
  SfAxis axis;
  int count;
  int direction;  /* 1 for removal, -1 for doubling */
  int32_t *jumps; /* in blocks, as in seams.h, and between two sentinels */
} SfSeamPass;

typedef struct
{
  int size[2]; /* of the carved picture, by SfAxis */
  int step_count;
  SfSeamPass *steps;
} SfCarving;

#define SF_AUTO_CARVING __attribute__ ((cleanup (sf_carving_clear))) SfCarving

/* For passes over a picture of the given size. It does not refer to them afterwards. Clear it after
 * a failure too. */
SfStatus sf_carving_init (SfCarving *carving, const SfPass *passes, int pass_count, int width,
                          int height, const SfJob *job);
void sf_carving_clear (SfCarving *carving);

/* Turns `count` positions in the carved picture into source positions. Fastest along a line. */
void sf_carving_trace (const SfCarving *carving, int32_t *xs, int32_t *ys, int count);

/* The source positions, by SfAxis, of a whole row of the carved picture, or with SF_AXIS_HEIGHT of
 * a column. */
void sf_carving_trace_line (const SfCarving *carving, SfAxis axis, int line,
                            int32_t *const points[2]);

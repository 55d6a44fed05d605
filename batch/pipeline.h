/* One filter over a list of files. Each input is read, filtered and encoded by one of several
 * lanes, so those steps overlap. The calling thread publishes the results, in the list's order. */
#pragma once

#include "batch/items.h"
#include "batch/services.h"

/* Hears of each item once it is done. */
typedef void (*SfItemFunc) (SfBatchItem *item, void *data);

typedef struct
{
  const SfOptions *options;
  int threads;                /* in all */
  gboolean takes_turns;       /* with only one input at a time, so that a crash shows which */
  const SfGimpServices *gimp; /* NULL outside GIMP */
  SfItemFunc listener;
  void *listener_data;
} SfBatch;

/* Works on those of the items that need it, and notes in each how that went. */
void sf_batch_run (const SfBatch *batch, GArray *items);

/* Whether an input, its masks or its result are in a format that only GIMP reads or writes. */
gboolean sf_needs_gimp (const SfOptions *options, const SfBatchItem *item);

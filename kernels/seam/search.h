/* Finds seams and takes them out of a private copy of the picture. */
#pragma once

#include "core/picture.h"
#include "seam/strips.h"

/* Where a batch puts its seams. */
typedef struct
{
  int32_t *positions; /* [seam][row]: columns in the picture as the seams before have left it */
  uint32_t *costs;    /* [seam] */
  SfMeter *meter;     /* advanced by one for each seam */
} SfSeamSink;

typedef struct
{
  /* Seams run from top to bottom. The picture must outlive the search. Unless `*search` is NULL,
   * close it even after a failure. */
  SfStatus (*open) (void **search, const SfPicture *picture, SfJob *job);

  /* Cuts what is left of the picture into `strips` and takes turns until the batch is finished. */
  SfStatus (*run_batch) (void *search, SfSeamBatch *batch, const SfStrip *strips,
                         const SfSeamSink *sink);

  void (*close) (void *search);
} SfSeamSearch;

/* For a single batch, whose one strip is the whole picture. */
extern const SfSeamSearch sf_exact_search_cpu;
extern const SfSeamSearch sf_exact_search_cuda;

/* For batches of strips no wider than SF_STRIP_WIDTH. */
extern const SfSeamSearch sf_strip_search_cpu;
extern const SfSeamSearch sf_strip_search_cuda;

SF_INLINE int
sf_max_strip_count (int width)
{
  return sf_divide_up (width, SF_STRIP_WIDTH) + 1;
}

/* One half of a seam in a sink, seen from its strip. */
typedef struct
{
  int32_t *first;
  ptrdiff_t stride;
  int offset;
} SfHalfSeam;

SF_INLINE SfHalfSeam
sf_half_seam (const SfSeamSink *sink, const SfStrip *strip, int half, int height)
{
  return (SfHalfSeam) { sink->positions + (size_t) strip->seam * height
                          + sf_half_row (half, height, 0),
                        half == 0 ? 1 : -1, strip->offset };
}

SF_INLINE int
sf_half_seam_get (SfHalfSeam seam, int depth)
{
  return seam.first[depth * seam.stride] - seam.offset;
}

SF_INLINE void
sf_half_seam_set (SfHalfSeam seam, int depth, int x)
{
  seam.first[depth * seam.stride] = x + seam.offset;
}

/* Enters the cost of the strip's seam and its middle pixel, from which both halves are traced. */
SF_INLINE void
sf_sink_start_seam (const SfSeamSink *sink, const SfStrip *strip, int height)
{
  sink->costs[strip->seam] = strip->best_cost;
  sf_half_seam_set (sf_half_seam (sink, strip, 0, height), height / 2, strip->best_x);
}

/* The CPU stores height + 1 rows: half 0, then half 1, each from its edge to the middle row. With a
 * middle row of its own, each half can go to a thread that never waits for the other. */
SF_INLINE int
sf_first_stored_row (int half, int height)
{
  return half * sf_half_depth (0, height);
}

SF_INLINE int
sf_stored_row_source (int row, int height)
{
  const int second = sf_first_stored_row (1, height);

  return row < second ? row : sf_half_row (1, height, row - second);
}

/* What sweep.cu, search.cu and their launch code agree on. */
#pragma once

#include "seam/strips.h"

/* From a warp of a sweep to the next, in columns, if each lane has `n`. See sweep.cuh. */
#define SF_WARP_STRIDE(n) (32 * (n) - 2 * SF_CHUNK_ROWS)

/* The columns of a whole block, with its ghosts and without. */
#define SF_TILE_SPAN(n) (SF_TILE_THREADS / 32 * SF_WARP_STRIDE (n) + 2 * SF_CHUNK_ROWS)
#define SF_TILE_COLUMNS(n) (SF_TILE_SPAN (n) - 2 * SF_BAND_ROWS)

enum
{
  SF_BAND_ROWS = 64,
  SF_CHUNK_ROWS = 8, /* whose steps fill one word */
  SF_BAND_CHUNKS = SF_BAND_ROWS / SF_CHUNK_ROWS,

  /* Columns for each lane, in the sweep of a strip, of the paths, and of the steps. */
  SF_STRIP_LANE = (SF_STRIP_WIDTH + 2) / 32,
  SF_PATHS_LANE = 3,
  SF_STEPS_LANE = 2,

  /* Threads in a block. */
  SF_TILE_THREADS = 256,
  SF_JOIN_THREADS = 256,
  SF_TRACE_THREADS = 64,
  SF_SHIFT_ROWS = 8, /* a warp for each */
};

SF_INLINE int
sf_warps_for (int columns, int lane_columns)
{
  return sf_max (sf_divide_up (columns - 2 * SF_CHUNK_ROWS, SF_WARP_STRIDE (lane_columns)), 1);
}

/* Pointers are device addresses. Every plane has `pitch` columns, of which a strip's are those from
 * its `start` on. */
typedef struct
{
  uint32_t *pixels;
  uint8_t *marks;   /* or NULL */
  uint32_t *paths;  /* [half][band]: to the band's last row */
  uint16_t *steps;  /* [half][chunk]: two bits for each row, `from` + 1 */
  int8_t *drifts;   /* [half][band]: the sum of the steps that lead back out of the band */
  SfRange *changes; /* one for each half and band: which `paths` the last seam has changed */
  SfSeamBatch *batch;
  SfStrip *strips;
  int32_t *positions; /* as in an SfSeamSink */
  uint32_t *seam_costs;

  int pitch;
  int height;
  int band_count; /* of the deeper half */
  int strip_count;

  /* For the exact search alone. */
  int is_first_turn; /* so no path is known yet */
  int first_band;    /* those that sf_seam_propagate goes through */
  int end_band;
} SfSeamKernelArgs;

/* The rows of the steps, the paths and the drifts. */
SF_INLINE int
sf_kept_lines (const SfSeamKernelArgs *args)
{
  return 2 * args->band_count * (SF_BAND_CHUNKS + 2);
}

/* All that lose a column with an exact seam: those, and then the picture's. */
SF_INLINE int
sf_lines_to_close (const SfSeamKernelArgs *args)
{
  return sf_kept_lines (args) + (args->marks ? 2 : 1) * args->height;
}

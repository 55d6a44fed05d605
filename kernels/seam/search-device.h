/* What sweep.cu, search.cu and their launch code agree on. */
#pragma once

#include "seam/strips.h"

enum
{
  SF_BAND_ROWS = 64,
  SF_CHUNK_ROWS = 8, /* whose steps fill one word */
  SF_BAND_CHUNKS = SF_BAND_ROWS / SF_CHUNK_ROWS,

  /* Threads in a block. */
  SF_TILE_THREADS = 512,
  SF_STRIP_THREADS = SF_STRIP_WIDTH + 2,
  SF_JOIN_THREADS = 256,
  SF_TRACE_THREADS = 64,
  SF_SHIFT_ROWS = 8, /* a warp for each */

  SF_TILE_COLUMNS = SF_TILE_THREADS - 2 * SF_BAND_ROWS,
};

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

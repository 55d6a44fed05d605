/* Launches sweep.cu and search.cu. Within a turn, the host waits for nothing. */

#include "core/cuda/driver.h"
#include "core/memory.h"
#include "seam/search-device.h"
#include "seam/search.h"

enum
{
  /* Turns after the last one do nothing, so the host need only look now and then. */
  TURNS_BETWEEN_LOOKS = 8,

  /* A block goes through at most this many tiles in a launch, even if all are stale. That is some
   * milliseconds, and a display's card allows about two seconds. */
  MAX_TILES_IN_CHAIN = 512,

  /* Blocks for the steps of a band, whose stale columns seldom fill more tiles. */
  BLOCKS_FOR_BAND = 3,
};

SF_CUDA_MODULE (sweep_module, sf_seam_sweep_fatbin);
SF_CUDA_MODULE (module, sf_seam_search_fatbin);

typedef struct
{
  SfCuda cuda;
  SfSeamKernelArgs args;
} Search;

static SfCudaShape
row_groups (const Search *search, int strips)
{
  return (SfCudaShape) { sf_divide_up (search->args.height, SF_SHIFT_ROWS), strips };
}

/* A narrow picture needs fewer warps than a tile has. */
static SfCudaShape
tile_block (const SfSeamKernelArgs *args, int lane_columns)
{
  return SF_SHAPE (sf_min (32 * sf_warps_for (args->pitch + 2, lane_columns), SF_TILE_THREADS), 1);
}

static void
launch_exact_turn (Search *search)
{
  SfCuda *cuda = &search->cuda;
  SfSeamKernelArgs *args = &search->args;
  const int tiles = sf_divide_up (args->pitch, SF_TILE_COLUMNS (SF_PATHS_LANE));
  const int step_tiles = sf_divide_up (args->pitch, SF_TILE_COLUMNS (SF_STEPS_LANE));

  for (args->first_band = 0; args->first_band < args->band_count; args->first_band = args->end_band)
    {
      args->end_band = args->first_band + sf_max (MAX_TILES_IN_CHAIN / tiles, 1);
      SF_CUDA_LAUNCH (cuda, &sweep_module, sf_seam_propagate, SF_SHAPE (2, 1),
                      tile_block (args, SF_PATHS_LANE), args);
    }

  SF_CUDA_LAUNCH (cuda, &sweep_module, sf_seam_find_steps,
                  SF_SHAPE (sf_min (step_tiles, BLOCKS_FOR_BAND), 2 * args->band_count),
                  tile_block (args, SF_STEPS_LANE), args);
  SF_CUDA_LAUNCH (cuda, &module, sf_seam_take, SF_SHAPE (1, 1), SF_SHAPE (SF_JOIN_THREADS, 1),
                  args);
  SF_CUDA_LAUNCH (cuda, &module, sf_seam_close,
                  SF_SHAPE (sf_divide_up (sf_lines_to_close (args), SF_SHIFT_ROWS), 1),
                  SF_SHAPE (32, SF_SHIFT_ROWS), args);
  args->is_first_turn = false;
}

static void
launch_strip_turn (Search *search)
{
  SfCuda *cuda = &search->cuda;
  const SfSeamKernelArgs *args = &search->args;
  const int strips = args->strip_count;

  SF_CUDA_LAUNCH (cuda, &sweep_module, sf_seam_sweep, SF_SHAPE (strips, 2), SF_SHAPE (32, 1), args);
  SF_CUDA_LAUNCH (cuda, &module, sf_seam_join, SF_SHAPE (strips, 1), SF_SHAPE (SF_JOIN_THREADS, 1),
                  args);
  SF_CUDA_LAUNCH (cuda, &module, sf_seam_choose, SF_SHAPE (1, 1), SF_SHAPE (32, 1), args);
  SF_CUDA_LAUNCH (cuda, &module, sf_seam_trace, SF_SHAPE (strips, 2),
                  SF_SHAPE (SF_TRACE_THREADS, 1), args);
  SF_CUDA_LAUNCH (cuda, &module, sf_seam_remove, row_groups (search, strips),
                  SF_SHAPE (32, SF_SHIFT_ROWS), args);
}

static SfStatus
run_batch (void *opaque, SfSeamBatch *batch, const SfStrip *strips, const SfSeamSink *sink)
{
  Search *search = opaque;
  SfCuda *cuda = &search->cuda;
  SfSeamKernelArgs *args = &search->args;
  const size_t seam_bytes = args->height * sizeof *args->positions;

  if (args->strip_count > 0)
    SF_CUDA_LAUNCH (cuda, &module, sf_seam_pack, row_groups (search, 1),
                    SF_SHAPE (32, SF_SHIFT_ROWS), args);
  else
    {
      /* The first batch has the largest quota. */
      args->positions = sf_cuda_alloc (cuda, batch->quota, seam_bytes);
      args->seam_costs = sf_cuda_alloc (cuda, batch->quota, sizeof *args->seam_costs);
    }

  args->strip_count = batch->strip_count;
  sf_cuda_upload (cuda, args->batch, batch, sizeof *batch);
  sf_cuda_upload (cuda, args->strips, strips, batch->strip_count * sizeof *strips);

  while (!batch->finished)
    {
      const int found = batch->found;

      /* Each turn but the last finds a seam at least. */
      for (int turn = 0; turn < sf_min (TURNS_BETWEEN_LOOKS, batch->quota - found + 1); turn++)
        (batch->strip_count == 1 ? launch_exact_turn : launch_strip_turn) (search);

      sf_cuda_download (cuda, batch, args->batch, sizeof *batch);
      SF_TRY (cuda->status);
      SF_TRY (sf_meter_advance (sink->meter, batch->found - found));
    }

  sf_cuda_download (cuda, sink->positions, args->positions, batch->found * seam_bytes);
  sf_cuda_download (cuda, sink->costs, args->seam_costs, batch->found * sizeof *sink->costs);

  return cuda->status;
}

static SfStatus
open_search (void **opaque, const SfPicture *picture, SfJob *job)
{
  const int width = picture->guide.width;
  const int band_count = sf_divide_up (sf_half_depth (0, picture->guide.height), SF_BAND_ROWS);
  const size_t band_cells = (size_t) 2 * band_count * width;
  Search *search = *opaque = sf_alloc_zeroed (1, sizeof *search);

  if (!search)
    return SF_ERROR_MEMORY;

  SfCuda *cuda = &search->cuda;
  SfSeamKernelArgs *args = &search->args;

  sf_cuda_begin (cuda, job);
  args->pitch = width;
  args->height = picture->guide.height;
  args->band_count = band_count;
  args->is_first_turn = true;
  args->pixels = sf_cuda_copy_plane (cuda, &picture->guide);
  args->marks = sf_cuda_copy_plane (cuda, &picture->marks);
  args->paths = sf_cuda_alloc (cuda, band_cells, sizeof *args->paths);
  args->steps = sf_cuda_alloc (cuda, band_cells, SF_BAND_CHUNKS * sizeof *args->steps);
  args->drifts = sf_cuda_alloc (cuda, band_cells, sizeof *args->drifts);
  args->changes = sf_cuda_alloc (cuda, band_count, 2 * sizeof *args->changes);
  args->batch = sf_cuda_alloc (cuda, 1, sizeof *args->batch);
  args->strips = sf_cuda_alloc (cuda, sf_max_strip_count (width), sizeof *args->strips);

  return cuda->status;
}

static void
close_search (void *opaque)
{
  Search *search = opaque;

  sf_cuda_end (&search->cuda);
  sf_free (search);
}

const SfSeamSearch sf_exact_search_cuda = { open_search, run_batch, close_search };
const SfSeamSearch sf_strip_search_cuda = { open_search, run_batch, close_search };

/* The exact search on the CPU.
 *
 * It keeps the cost of the cheapest path to every pixel, from the top in the upper half and from
 * the bottom in the lower. In each turn, the halves are joined to find the cheapest seam. Then each
 * traces its part of that seam, takes it out and updates its paths, on a thread of its own.
 *
 * It mostly waits for memory, so vectors wider than AVX2 gain nothing.
 */
#include "core/memory.h"
#include "seam/exact-half.h"
#include "seam/relay.h"

typedef struct
{
  const SfExactFunctions *functions;
  const SfPicture *picture;
  int threads;

  SfExactRow storage; /* all the stored rows */
  SfGaps *gaps;
  uint32_t *no_paths;
} Search;

typedef struct
{
  const Search *search;
  SfSeamBatch *batch;
  const SfSeamSink *sink;
  SfStrip whole;
} Run;

static ptrdiff_t
pitch_of (const SfPicture *picture)
{
  return picture->guide.width + 2 * SF_ROW_MARGIN;
}

static SfExactHalf
half_of (const Run *run, int number)
{
  const Search *search = run->search;
  const int height = search->picture->guide.height;
  const int first = sf_first_stored_row (number, height);
  const ptrdiff_t pitch = pitch_of (search->picture);

  return (SfExactHalf) {
    .first = sf_row_moved (search->storage, first * pitch + SF_ROW_MARGIN),
    .gaps = search->gaps + first,
    .pitch = pitch,
    .rows = sf_half_depth (number, height),
    .width = run->whole.width,
    .no_paths = search->no_paths + SF_ROW_MARGIN,
    .costs = run->batch->costs,
  };
}

static void
work_on_half (void *opaque, int number)
{
  const Run *run = opaque;
  const Search *search = run->search;
  const SfExactHalf half = half_of (run, number);
  const int height = search->picture->guide.height;

  if (run->batch->found == 0)
    search->functions->start (&half, search->picture, number);
  else
    search->functions->carve (&half, sf_half_seam (run->sink, &run->whole, number, height),
                              run->whole.best_x);
}

static bool
choose_seam (void *opaque)
{
  Run *run = opaque;
  const SfExactHalf upper = half_of (run, 0);
  const SfExactHalf lower = half_of (run, 1);

  sf_strip_set_best (&run->whole, run->search->functions->join (&upper, &lower));
  sf_strips_choose (run->batch, &run->whole);
  if (!run->batch->finished)
    sf_sink_start_seam (run->sink, &run->whole, run->search->picture->guide.height);

  return !run->batch->finished;
}

static SfStatus
run_batch (void *opaque, SfSeamBatch *batch, const SfStrip *strips, const SfSeamSink *sink)
{
  Run run = { opaque, batch, sink, strips[0] };

  return sf_relay_run (&(SfRelay) { work_on_half, choose_seam, &run }, run.search->threads,
                       sink->meter);
}

static SfStatus
open_search (void **opaque, const SfPicture *picture, SfJob *job)
{
  const int rows = picture->guide.height + 1;
  const size_t area = pitch_of (picture) * rows;
  Search *search = *opaque = sf_alloc (1, sizeof *search);

  if (!search)
    return SF_ERROR_MEMORY;

  *search = (Search) {
    .functions = SF_FOR_CPU (job, sf_exact_rows),
    .picture = picture,
    .threads = sf_job_threads (job),
    .storage.pixels = sf_alloc (area, sizeof (uint32_t)),
    .storage.paths = sf_alloc (area, sizeof (uint32_t)),
    .storage.marks = picture->marks.pixels ? sf_alloc (area, 1) : NULL,
    .gaps = sf_alloc (rows, sizeof (SfGaps)),
    .no_paths = sf_alloc_zeroed (pitch_of (picture), sizeof (uint32_t)),
  };

  const bool complete = search->storage.pixels && search->storage.paths
                        && (search->storage.marks || !picture->marks.pixels) && search->gaps
                        && search->no_paths;

  return complete ? SF_OK : SF_ERROR_MEMORY;
}

static void
close_search (void *opaque)
{
  Search *search = opaque;

  sf_free (search->storage.pixels);
  sf_free (search->storage.paths);
  sf_free (search->storage.marks);
  sf_free (search->gaps);
  sf_free (search->no_paths);
  sf_free (search);
}

const SfSeamSearch sf_exact_search_cpu = { open_search, run_batch, close_search };

/* The fast search on the CPU.
 *
 * Each strip is stored in one piece, in the layout of strip-sweep.h. A strip is so narrow that
 * sweeping all of it after a removal is cheaper than finding out what changed. Threads share out
 * the halves of the strips that give up a seam in a turn.
 */
#include <string.h>

#include "core/cpu.h"
#include "core/memory.h"
#include "seam/strip-sweep.h"

typedef struct
{
  const SfStripSweep *functions;
  int threads;
  int height;
  const SfPicture *picture; /* until the first batch has cut it */

  uint32_t (*pixels)[SF_STRIP_SLOTS]; /* [strip][stored row] */
  uint8_t (*marks)[SF_STRIP_SLOTS];
  uint32_t (*steps)[SF_STRIP_LANES];
  uint32_t (*paths)[SF_STRIP_SLOTS]; /* [strip][half] */

  SfStrip *strips;
  int strip_count;
  int *donors; /* the strips that give up a seam in this turn */

  /* For each thread, a row of the picture with a margin for the strips' waste. */
  size_t line_size;
  uint32_t *line_pixels;
  uint8_t *line_marks;
} Search;

static size_t
row_index (const Search *search, int strip, int row)
{
  return (size_t) strip * (search->height + 1) + row;
}

static SfStripHalf
half_of (const Search *search, int strip, int half)
{
  const size_t first = row_index (search, strip, sf_first_stored_row (half, search->height));

  return (SfStripHalf) {
    .pixels = search->pixels + first,
    .marks = search->marks ? search->marks + first : NULL,
    .steps = search->steps + first,
    .paths = search->paths[2 * strip + half],
    .rows = sf_half_depth (half, search->height),
    .width = search->strips[strip].width,
    .at_left_border = strip == 0,
    .at_right_border = strip == search->strip_count - 1,
  };
}

/* Four pixels. It may lie anywhere. */
typedef uint32_t Quad __attribute__ ((vector_size (16), aligned (4), may_alias));

/* 4 by 4 pixels, in rows of two quads. */
SF_INLINE void
transpose_quads (Quad *to, const Quad *from)
{
  const Quad a = __builtin_shufflevector (from[0], from[4], 0, 4, 1, 5);
  const Quad b = __builtin_shufflevector (from[2], from[6], 0, 4, 1, 5);
  const Quad c = __builtin_shufflevector (from[0], from[4], 2, 6, 3, 7);
  const Quad d = __builtin_shufflevector (from[2], from[6], 2, 6, 3, 7);

  to[0] = __builtin_shufflevector (a, b, 0, 4, 1, 5);
  to[2] = __builtin_shufflevector (a, b, 2, 6, 3, 7);
  to[4] = __builtin_shufflevector (c, d, 0, 4, 1, 5);
  to[6] = __builtin_shufflevector (c, d, 2, 6, 3, 7);
}

/* Going from a line to slots, or back, transposes 8 by 8 elements of `size` bytes. */
SF_INLINE void
transpose_slots (void *restrict target, const void *restrict source, size_t size)
{
  if (size == sizeof (uint32_t))
    {
      SF_UNROLL
      for (int i = 0; i < 4; i++)
        transpose_quads ((Quad *) target + i / 2 * 8 + i % 2,
                         (const Quad *) source + i % 2 * 8 + i / 2);
      return;
    }

#pragma GCC unroll 64
  for (int column = 0; column < SF_STRIP_SLOTS; column++)
    ((uint8_t *) target)[column] = ((const uint8_t *) source)[sf_strip_slot (column - 1)];
}

/* Joins a row of one plane in `line`, from the picture or from the strips, and cuts it anew. */
SF_INLINE void
recut_row (const Search *search, const SfPlane *source, uint8_t *slots, uint8_t *line, size_t size,
           int row, const SfSeamBatch *batch, const SfStrip *strips)
{
  if (source)
    memcpy (line + size, sf_plane_row (source, sf_stored_row_source (row, search->height)),
            source->width * size);

  for (int i = 0, x = 0; i < search->strip_count; x += search->strips[i++].width + 1)
    transpose_slots (line + x * size, slots + row_index (search, i, row) * SF_STRIP_SLOTS * size,
                     size);

  for (int i = 0; i < batch->strip_count; i++)
    transpose_slots (slots + row_index (search, i, row) * SF_STRIP_SLOTS * size,
                     line + strips[i].start * size, size);
}

static void
recut (Search *search, const SfSeamBatch *batch, const SfStrip *strips)
{
  const SfPicture *picture = search->picture;

#pragma omp parallel for num_threads(search->threads)
  for (int row = 0; row <= search->height; row++)
    {
      const size_t line = sf_cpu_thread_index () * search->line_size;

      recut_row (search, picture ? &picture->guide : NULL, (uint8_t *) search->pixels,
                 (uint8_t *) (search->line_pixels + line), 4, row, batch, strips);
      if (search->marks)
        recut_row (search, picture ? &picture->marks : NULL, (uint8_t *) search->marks,
                   search->line_marks + line, 1, row, batch, strips);
    }

  search->picture = NULL;
  search->strip_count = batch->strip_count;
  memcpy (search->strips, strips, batch->strip_count * sizeof *strips);
}

static void
trace_half (const SfStripHalf *half, SfHalfSeam seam, int x)
{
  for (int depth = half->rows - 1; depth > 0; depth--)
    {
      const unsigned slot = sf_strip_slot (x);
      const unsigned step = half->steps[depth][slot % SF_STRIP_LANES] >> sf_step_shift (slot);

      x += !(step & SF_STEP_STRAIGHT) * (1 - 2 * (int) (step & SF_STEP_LEFT));
      sf_half_seam_set (seam, depth - 1, x);
    }
}

static uint64_t
join_halves (const Search *search, int strip, const SfSeamCosts *costs)
{
  const SfStripHalf upper = half_of (search, strip, 0);
  const SfStripHalf lower = half_of (search, strip, 1);
  const uint32_t *pixels = upper.pixels[upper.rows - 1];
  uint64_t best = UINT64_MAX;

  for (int x = 0; x < upper.width; x++)
    {
      const unsigned slot = sf_strip_slot (x);
      const SfTriple row = sf_strip_triple (pixels, x);
      const uint8_t marks = upper.marks ? upper.marks[upper.rows - 1][slot] : 0;

      best = sf_min_rank (best,
                          sf_seam_rank (sf_seam_cost (upper.paths[slot], lower.paths[slot],
                                                      sf_pixel_cost (row, marks, costs->mark_cost)),
                                        x));
    }

  return best;
}

/* Removes the donors' seams into `sink`, unless it is NULL, and finds their next ones. */
static void
take_turn (Search *search, int donor_count, const SfSeamCosts *costs, const SfSeamSink *sink)
{
#pragma omp parallel for collapse(2) num_threads(search->threads)
  for (int which = 0; which < 2; which++)
    for (int i = 0; i < donor_count; i++)
      {
        const SfStrip *strip = &search->strips[search->donors[i]];
        const SfStripHalf half = half_of (search, search->donors[i], which);
        SfHalfSeam seam;

        if (sink)
          {
            seam = sf_half_seam (sink, strip, which, search->height);
            trace_half (&half, seam, strip->best_x);
          }

        search->functions->sweep (&half, sink ? &seam : NULL, costs);
      }

  for (int i = 0; i < donor_count; i++)
    sf_strip_set_best (&search->strips[search->donors[i]],
                       join_halves (search, search->donors[i], costs));
}

static SfStatus
run_batch (void *opaque, SfSeamBatch *batch, const SfStrip *strips, const SfSeamSink *sink)
{
  Search *search = opaque;

  recut (search, batch, strips);

  for (int i = 0; i < search->strip_count; i++)
    search->donors[i] = i;

  take_turn (search, search->strip_count, &batch->costs, NULL);

  for (;;)
    {
      int donor_count = 0;

      sf_strips_choose (batch, search->strips);
      if (batch->finished)
        return SF_OK;

      for (int i = 0; i < search->strip_count; i++)
        if (search->strips[i].seam != SF_NO_SEAM)
          {
            search->donors[donor_count++] = i;
            sf_sink_start_seam (sink, &search->strips[i], search->height);
          }

      take_turn (search, donor_count, &batch->costs, sink);
      SF_TRY (sf_meter_advance (sink->meter, donor_count));
    }
}

static SfStatus
open_search (void **opaque, const SfPicture *picture, SfJob *job)
{
  const int threads = sf_job_threads (job);
  const int max_strips = sf_max_strip_count (picture->guide.width);
  const size_t rows = (size_t) max_strips * (picture->guide.height + 1);
  const size_t line_size = picture->guide.width + 2 * SF_STRIP_SLOTS;
  Search *search = *opaque = sf_alloc (1, sizeof *search);

  if (!search)
    return SF_ERROR_MEMORY;

  *search = (Search) {
    .functions = SF_FOR_CPU (job, sf_strip_sweep),
    .threads = threads,
    .height = picture->guide.height,
    .picture = picture,
    .pixels = sf_alloc (rows, sizeof *search->pixels),
    .marks = picture->marks.pixels ? sf_alloc (rows, sizeof *search->marks) : NULL,
    .steps = sf_alloc (rows, sizeof *search->steps),
    .paths = sf_alloc (max_strips, 2 * sizeof *search->paths),
    .strips = sf_alloc (max_strips, sizeof *search->strips),
    .donors = sf_alloc (max_strips, sizeof *search->donors),
    .line_size = line_size,
    .line_pixels = sf_alloc_zeroed (threads * line_size, sizeof *search->line_pixels),
    .line_marks = sf_alloc_zeroed (threads * line_size, 1),
  };

  const bool complete = search->pixels && (search->marks || !picture->marks.pixels) && search->steps
                        && search->paths && search->strips && search->donors && search->line_pixels
                        && search->line_marks;

  return complete ? SF_OK : SF_ERROR_MEMORY;
}

static void
close_search (void *opaque)
{
  Search *search = opaque;

  sf_free (search->pixels);
  sf_free (search->marks);
  sf_free (search->steps);
  sf_free (search->paths);
  sf_free (search->strips);
  sf_free (search->donors);
  sf_free (search->line_pixels);
  sf_free (search->line_marks);
  sf_free (search);
}

const SfSeamSearch sf_strip_search_cpu = { open_search, run_batch, close_search };

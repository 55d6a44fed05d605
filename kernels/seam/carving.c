/* A carving needs no table of the picture's size.
 *
 * A pass is kept as its seams' jumps: the output positions in a line from which the source lies one
 * more pixel ahead (removal) or behind (doubling). A position maps to itself plus or minus the
 * number of jumps at or before it. The jumps are sorted within each line, and the i-th jump of one
 * line lies near that of the next, so a cursor finds the number in a step or two.
 */
#include "seam/carving.h"

#include <limits.h>
#include <string.h>

#include "core/cpu.h"
#include "core/memory.h"

/* Turns the columns of a block of lines into jumps. They are sorted through a set of bits. */
static void
sort_block (int32_t (*block)[SF_BLOCK_LINES], const SfPass *pass, int lines, uint64_t *bits,
            int words)
{
  memset (bits, 0, sizeof *bits * words * SF_BLOCK_LINES);

  for (int seam = 1; seam <= pass->count; seam++)
    for (int line = 0; line < lines; line++)
      {
        const uint32_t column = block[seam][line];

        bits[line * words + column / 64] |= UINT64_C (1) << column % 64;
      }

  for (int line = 0; line < lines; line++)
    {
      block[0][line] = INT_MIN;
      block[1 + pass->count][line] = INT_MAX;
      for (int word = 0, rank = 0; word < words; word++)
        for (uint64_t left = bits[line * words + word]; left; left &= left - 1, rank++)
          {
            const int column = 64 * word + __builtin_ctzll (left);

            block[1 + rank][line] = pass->enlarges ? column + rank + 1 : column - rank;
          }
    }
}

SF_INLINE int32_t *
jumps_of (const SfSeamPass *step, int line)
{
  return step->jumps + sf_block_index (step->count + 2, 0, line);
}

static SfStatus
init_step (SfSeamPass *step, const SfPass *pass, const SfJob *job)
{
  const int threads = sf_job_threads (job);
  const int length = pass->seams->length;
  const int words = sf_divide_up (pass->seams->breadth, 64);
  SF_AUTO_FREE uint64_t *bits = sf_alloc ((size_t) threads * SF_BLOCK_LINES * words, sizeof *bits);

  *step =
    (SfSeamPass) { pass->seams->axis, pass->count, pass->enlarges ? -1 : 1,
                   sf_alloc (sf_block_table_size (pass->count + 2, length), sizeof *step->jumps) };
  if (!bits || !step->jumps)
    return SF_ERROR_MEMORY;

  SF_TRY (
    sf_seams_locate (pass->seams, pass->count, step->jumps + SF_BLOCK_LINES, pass->count + 2, job));

#pragma omp parallel for num_threads(threads) schedule(dynamic, 4)
  for (int line = 0; line < length; line += SF_BLOCK_LINES)
    sort_block ((void *) jumps_of (step, line), pass, sf_min (SF_BLOCK_LINES, length - line),
                bits + (size_t) sf_cpu_thread_index () * SF_BLOCK_LINES * words, words);

  return SF_OK;
}

SfStatus
sf_carving_init (SfCarving *carving, const SfPass *passes, int pass_count, int width, int height,
                 const SfJob *job)
{
  *carving = (SfCarving) { { width, height }, 0, sf_alloc (pass_count, sizeof (SfSeamPass)) };
  if (!carving->steps)
    return SF_ERROR_MEMORY;

  for (int i = 0; i < pass_count; i++)
    {
      SfSeamPass *step = &carving->steps[carving->step_count++];

      SF_TRY (init_step (step, &passes[i], job));
      carving->size[step->axis] -= step->direction * step->count;
    }

  return SF_OK;
}

void
sf_carving_clear (SfCarving *carving)
{
  for (int i = 0; i < carving->step_count; i++)
    sf_free (carving->steps[i].jumps);

  sf_free (carving->steps);
  *carving = (SfCarving) { 0 };
}

static void
step_back (SfSeamPass step, int32_t *positions, const int32_t *lines, int count)
{
  ptrdiff_t passed = 0;

  for (int i = 0; i < count; i++)
    {
      const int32_t *jumps = jumps_of (&step, lines[i]);

      while (jumps[(passed + 1) * SF_BLOCK_LINES] <= positions[i])
        passed++;
      while (jumps[passed * SF_BLOCK_LINES] > positions[i])
        passed--;
      positions[i] += step.direction * (int) passed;
    }
}

/* The same for a whole line along the step's axis, without a branch for each jump. */
static void
step_line_back (SfSeamPass step, int line, int32_t *positions, int count)
{
  const int32_t *jump = jumps_of (&step, line) + SF_BLOCK_LINES;

  memset (positions, 0, count * sizeof *positions);
  for (int passed = 1; *jump < count; jump += SF_BLOCK_LINES)
    positions[*jump] = passed++;

  for (int i = 0, passed = 0; i < count; i++)
    {
      passed = sf_max (passed, positions[i]);
      positions[i] = i + step.direction * passed;
    }
}

static void
steps_back (const SfSeamPass *steps, int step_count, int32_t *const points[2], int count)
{
  for (int i = step_count - 1; i >= 0; i--)
    step_back (steps[i], points[steps[i].axis], points[sf_other_axis (steps[i].axis)], count);
}

void
sf_carving_trace (const SfCarving *carving, int32_t *xs, int32_t *ys, int count)
{
  steps_back (carving->steps, carving->step_count, (int32_t *[]) { xs, ys }, count);
}

void
sf_carving_trace_line (const SfCarving *carving, SfAxis axis, int line, int32_t *const points[2])
{
  const int count = carving->size[axis];
  int step_count = carving->step_count;

  for (int i = 0; i < count; i++)
    {
      points[axis][i] = i;
      points[sf_other_axis (axis)][i] = line;
    }

  if (step_count > 0 && carving->steps[step_count - 1].axis == axis)
    step_line_back (carving->steps[--step_count], line, points[axis], count);
  steps_back (carving->steps, step_count, points, count);
}

/* The feature transform on the CPU, compiled once for each instruction set.
 *
 * Each thread takes a strip of rows. No distance exceeds the one above it by more than 1, so a row
 * knows how far each of its blocks must look. Where that is not far, it simply tries every column
 * within reach, which vectorises in 16 bits and never mispredicts. The other stretches get an
 * envelope, and so does a whole row if few of its columns have a site within reach.
 */
#include "core/vector.h"
#include "distance/flags.h"
#include "distance/sites.h"
#include "stencil/workspace.h"

enum
{
  BLOCK = 32, /* pixels */
  LANES = 8,
  SCAN_COLUMNS = 512,

  /* The greatest reach for which every column is tried. Twice the square of a little more still
   * fits in 16 bits. */
  NEAR = 124,
  STEPS_AT_ONCE = 4,

  /* What an envelope pays for a column, in the steps of a block that tries every one. */
  ENVELOPE_COST = 10,

  /* Below this reach, floats hold the squares of distances exactly. */
  FLOAT_REACH = 4096,

  /* In 16 bits, an offset of at least the first is only known to be so long, and one of at least
   * the second stands for SF_NO_OFFSET. */
  LONG_OFFSET = 32000,
  NO_OFFSET = 32700,
};

/* One thread's row. Arrays by column have a margin without sites at each end. */
typedef struct
{
  int y;
  int16_t *offsets;    /* by column: sf_column_offset() */
  int16_t *ranks;      /* by column: the short_rank() of that */
  int32_t *candidates; /* the columns that an envelope looks at */
  SfEnvelopeSegment *segments;
  float *lengths;   /* by pixel: to its nearest site */
  uint32_t *sites;  /* by pixel, if they are wanted */
  int32_t *reaches; /* by block: no site that it needs is further off */
} Row;

static int
row_margin (const SfGrid *grid)
{
  return sf_row_overhang (grid) + NEAR + BLOCK + STEPS_AT_ONCE;
}

static size_t
row_size (const SfGrid *grid)
{
  return (size_t) sf_divide_up (grid->width + 2 * row_margin (grid), BLOCK) * BLOCK;
}

SF_INLINE int16_t
min_short (int16_t a, int16_t b)
{
  return a < b ? a : b;
}

SF_INLINE int16_t
abs_short (int16_t value)
{
  return (int16_t) (value < 0 ? -value : value);
}

SF_INLINE int16_t
short_offset (int offset)
{
  return (int16_t) (offset >= SF_NO_OFFSET ? NO_OFFSET : sf_min (offset, LONG_OFFSET));
}

/* The offsets of all the rows of a word, `pitch` apart. They are counted down and then up. */
SF_INLINE void
load_offsets (const SfTransformArgs *args, int word, int16_t *offsets, size_t pitch)
{
  const int top = word * SF_WORD_ROWS;

  SF_VECTORIZE
  for (int x = 0; x < args->grid.width; x++)
    {
      const size_t index = sf_grid_index (&args->grid, x, word);
      const uint16_t sites = (uint16_t) sf_word_sites (args, x, word);
      int16_t ups[SF_WORD_ROWS];
      int16_t up = short_offset (top - 1 - args->above[index]);
      int16_t down = short_offset (args->below[index] - top - SF_WORD_ROWS);

      SF_UNROLL
      for (int i = 0; i < SF_WORD_ROWS; i++)
        ups[i] = up = (int16_t) ((up + 1) & ((sites >> i & 1) - 1));

      SF_UNROLL
      for (int i = SF_WORD_ROWS - 1; i >= 0; i--)
        {
          down = (int16_t) ((down + 1) & ((sites >> i & 1) - 1));
          offsets[i * pitch + x] = (int16_t) (ups[i] <= down ? -ups[i] : down);
        }
    }
}

/* The sf_metric_rank() of a length along one axis. */
SF_INLINE int16_t
short_rank (SfMetric metric, int16_t length)
{
  return (int16_t) (metric == SF_METRIC_EUCLIDEAN ? length * length : length);
}

SF_INLINE int16_t
join_ranks (SfMetric metric, int16_t a, int16_t b)
{
  return (int16_t) (metric != SF_METRIC_CHEBYSHEV ? a + b : a > b ? a : b);
}

/* Returns how many columns have a site within `reach`. */
SF_INLINE int
load_row (const SfGrid *grid, SfMetric metric, Row row, int reach)
{
  const int overhang = sf_row_overhang (grid);
  const int16_t limit = (int16_t) sf_min (reach, NO_OFFSET - 1);
  int count = 0;

  memcpy (row.offsets - overhang, row.offsets + grid->width - overhang,
          overhang * sizeof *row.offsets);
  memcpy (row.offsets + grid->width, row.offsets, overhang * sizeof *row.offsets);

  SF_VECTORIZE
  for (int x = -sf_min (overhang, NEAR); x < grid->width + sf_min (overhang, NEAR); x++)
    {
      row.ranks[x] = short_rank (metric, min_short (abs_short (row.offsets[x]), NEAR + 1));
      count += abs_short (row.offsets[x]) <= limit;
    }

  return count;
}

SF_INLINE void
find_near_ranks (SfMetric metric, const int16_t *ranks, int reach, int16_t best[BLOCK])
{
  memcpy (best, ranks, BLOCK * sizeof *best);

  for (int first = 1; first <= reach; first += STEPS_AT_ONCE)
#pragma GCC unroll 2 /* vectors, which then stay in registers */
    for (int i = 0; i < BLOCK; i++)
      {
        SF_UNROLL
        for (int step = first; step < first + STEPS_AT_ONCE; step++)
          best[i] =
            min_short (best[i], join_ranks (metric, min_short (ranks[i - step], ranks[i + step]),
                                            short_rank (metric, (int16_t) step)));
      }
}

/* The same from left to right, as the tie rule asks, and with the sites. */
SF_INLINE void
find_near_sites (const SfTransformArgs *args, SfMetric metric, Row row, int begin, int reach,
                 int16_t best[BLOCK])
{
  int16_t steps[BLOCK];
  int offsets[BLOCK];

  for (int i = 0; i < BLOCK; i++)
    {
      best[i] = INT16_MAX;
      steps[i] = 0;
    }

  for (int step = -reach; step <= reach; step++)
#pragma GCC unroll 2
    for (int i = 0; i < BLOCK; i++)
      {
        const int16_t rank = join_ranks (metric, row.ranks[begin + i + step],
                                         short_rank (metric, (int16_t) sf_abs (step)));

        steps[i] = (int16_t) (rank < best[i] ? step : steps[i]);
        best[i] = min_short (rank, best[i]);
      }

  for (int i = 0; i < BLOCK; i++)
    offsets[i] = row.offsets[begin + i + steps[i]];

  SF_VECTORIZE
  for (int i = 0; i < BLOCK; i++)
    row.sites[begin + i] = sf_encode_site (args, begin + i, row.y, steps[i], offsets[i]);
}

SF_INLINE void
search_near (const SfTransformArgs *args, SfMetric metric, Row row, int begin, int reach)
{
  int16_t best[BLOCK];

  if (args->x_bits)
    find_near_sites (args, metric, row, begin, reach, best);
  else
    find_near_ranks (metric, row.ranks + begin, reach, best);

  SF_VECTORIZE
  for (int i = 0; i < BLOCK; i++)
    row.lengths[begin + i] =
      sf_min_float (metric == SF_METRIC_EUCLIDEAN ? sqrtf (best[i]) : (float) best[i], args->far);
}

/* Lists the columns that may hold a nearest site. Most of a block's do not, in most blocks. Along a
 * row the nearest column never moves left, so the outermost blocks tell how far to look. */
SF_INLINE int
list_candidates (const SfGrid *grid, Row row, int begin, int end, int reach)
{
  const int overhang = sf_row_overhang (grid);
  const int last = sf_min (end + row.reaches[(end - 1) / BLOCK], grid->width + overhang);
  const int16_t limit = (int16_t) (reach < LONG_OFFSET ? reach : NO_OFFSET - 1);
  int count = 0;

  for (int first = sf_max (begin - row.reaches[begin / BLOCK], -overhang); first < last;
       first += SF_FLAG_COUNT)
    {
      uint8_t flags[SF_FLAG_COUNT];

      for (int i = 0; i < SF_FLAG_COUNT; i++)
        flags[i] = abs_short (row.offsets[first + i]) <= limit;

      for (uint64_t within = sf_bits_of_flags (flags); within; within &= within - 1)
        row.candidates[count++] = first + __builtin_ctzll (within);
    }

  return count;
}

/* Whole vectors run over into the next segment, which then overwrites them, and at last into the
 * next stretch or block, which comes later too. */
SF_INLINE void
fill_segment (const SfTransformArgs *args, SfMetric metric, Row row, SfEnvelopeSegment segment,
              int end, bool fits_floats)
{
  for (int first = segment.start; first < end; first += LANES)
    {
      SF_VECTORIZE
#pragma GCC unroll 1
      for (int i = 0; i < LANES; i++)
        {
          const SfVector way = { (float) (segment.column - first - i), (float) segment.offset };

          row.lengths[first + i] =
            fits_floats ? sf_min_float (sqrtf (sf_dot (way, way)), args->far)
                        : sf_cut_length (args, metric, segment.column - first - i, segment.offset);
        }
    }

  for (int first = segment.start; args->x_bits && first < end; first += LANES)
    {
      SF_VECTORIZE
#pragma GCC unroll 1
      for (int i = 0; i < LANES; i++)
        row.sites[first + i] =
          sf_encode_site (args, first + i, row.y, segment.column - first - i, segment.offset);
    }
}

SF_INLINE void
search_far (const SfTransformArgs *args, SfMetric metric, Row row, int begin, int end, int reach)
{
  const int count = list_candidates (&args->grid, row, begin, end, reach);
  SfEnvelope envelope = { row.segments, 0, begin, end };

  for (int i = 0; i < count; i++)
    {
      const int column = row.candidates[i];

      sf_envelope_add (&envelope, metric, column,
                       abs_short (row.offsets[column]) < LONG_OFFSET
                         ? row.offsets[column]
                         : sf_column_offset (args, sf_wrap_once (column, args->grid.width), row.y));
    }

  if (count == 0)
    row.segments[envelope.count++] = (SfEnvelopeSegment) { 0, SF_NO_OFFSET, begin };

  for (int i = 0; i < envelope.count; i++)
    {
      const int next = i + 1 < envelope.count ? row.segments[i + 1].start : end;

      if (metric == SF_METRIC_EUCLIDEAN && (reach < FLOAT_REACH || count == 0))
        fill_segment (args, metric, row, row.segments[i], next, true);
      else
        fill_segment (args, metric, row, row.segments[i], next, false);
    }
}

SF_INLINE void
search_row (const SfTransformArgs *args, SfMetric metric, Row row)
{
  const int width = args->grid.width;
  int longest = 0;
  int steps = 0;

  for (int block = 0; block < sf_divide_up (width, BLOCK); block++)
    {
      longest = sf_max (row.reaches[block], longest);
      steps += sf_min (row.reaches[block], NEAR);
    }

  const int near = load_row (&args->grid, metric, row, longest) * ENVELOPE_COST < steps ? 0 : NEAR;

  for (int begin = 0, end; begin < width; begin = end)
    {
      int reach = row.reaches[begin / BLOCK];

      for (end = begin + BLOCK; reach > near && end < width && row.reaches[end / BLOCK] > near;
           end += BLOCK)
        reach = sf_max (reach, row.reaches[end / BLOCK]);

      if (reach <= near)
        search_near (args, metric, row, begin, reach);
      else
        search_far (args, metric, row, begin, sf_min (end, width), reach);
    }
}

SF_INLINE void
find_reaches (const SfTransformArgs *args, Row row)
{
  const int width = args->grid.width;

  for (int x = width; x % BLOCK; x++)
    row.lengths[x] = 0;

  for (int begin = 0; begin < width; begin += BLOCK)
    {
      int32_t most = 0; /* positive floats sort like their bits */
      float length;

      for (int i = 0; i < BLOCK; i++)
        most = sf_max (most, (int32_t) sf_float_bits (row.lengths[begin + i]));

      memcpy (&length, &most, sizeof length);
      row.reaches[begin / BLOCK] = (int) length + 1;
    }
}

/* Inlined with a constant metric. `word_rows` has the offsets of all the rows of a word. */
SF_INLINE void
transform_strip_as (SfTransformArgs args, SfMetric metric, Row row, int16_t *word_rows, int top,
                    int bottom)
{
  const size_t pitch = row_size (&args.grid);

  for (int i = top; i < bottom; i++)
    {
      row.y = args.top + i;
      row.offsets = word_rows + row.y % SF_WORD_ROWS * pitch;
      if (i == top || row.y % SF_WORD_ROWS == 0)
        load_offsets (&args, row.y / SF_WORD_ROWS, word_rows, pitch);

      search_row (&args, metric, row);
      memcpy (args.output + sf_grid_index (&args.grid, 0, i),
              args.x_bits ? (void *) row.sites : row.lengths, args.grid.width * sizeof (uint32_t));
      find_reaches (&args, row);
    }
}

/* In 32-bit words. The ranks share one with the reaches. */
static size_t
thread_size (const SfGrid *grid)
{
  return row_size (grid) * (4 + SF_WORD_ROWS / 2 + sizeof (SfEnvelopeSegment) / sizeof (int32_t));
}

static void
transform_strip (const SfTransformArgs *args, int32_t *memory, int top, int bottom)
{
  const int margin = row_margin (&args->grid);
  const size_t size = row_size (&args->grid);
  int16_t *ranks = (int16_t *) memory;
  int16_t *word_rows = (int16_t *) (memory + 4 * size);
  const Row row = {
    .ranks = ranks + margin,
    .reaches = memory + size / 2,
    .candidates = memory + size,
    .lengths = (float *) (memory + 2 * size),
    .sites = (uint32_t *) (memory + 3 * size),
    .segments = (SfEnvelopeSegment *) (word_rows + SF_WORD_ROWS * size),
  };

  for (size_t i = 0; i < SF_WORD_ROWS * size; i++)
    word_rows[i] = NO_OFFSET;
  for (size_t i = 0; i < size; i++)
    ranks[i] = short_rank (args->metric, NEAR + 1);
  for (size_t i = 0; i < size / BLOCK; i++)
    row.reaches[i] = (int) args->far + 1;

  if (args->metric == SF_METRIC_EUCLIDEAN)
    transform_strip_as (*args, SF_METRIC_EUCLIDEAN, row, word_rows + margin, top, bottom);
  else if (args->metric == SF_METRIC_MANHATTAN)
    transform_strip_as (*args, SF_METRIC_MANHATTAN, row, word_rows + margin, top, bottom);
  else
    transform_strip_as (*args, SF_METRIC_CHEBYSHEV, row, word_rows + margin, top, bottom);
}

static void
scan_columns (SfWork *work, SfTransformArgs *args)
{
  const SfGrid *grid = &args->grid;
  const int threads = sf_job_threads (work->job);

  args->scratch = sf_work_alloc (work, threads * thread_size (grid), sizeof *args->scratch);

#pragma omp parallel for num_threads(threads)
  for (int begin = 0; begin < grid->width; begin += SCAN_COLUMNS)
    {
      const SfTransformArgs own = *args; /* which no store can alias */

      sf_scan_columns (&own, begin, sf_min (begin + SCAN_COLUMNS, grid->width));
    }
}

static void
search_rows (SfWork *work, const SfTransformArgs *args)
{
  const int threads = sf_job_threads (work->job);

#pragma omp parallel for num_threads(threads)
  for (int strip = 0; strip < threads; strip++)
    transform_strip (args, args->scratch + strip * thread_size (&args->grid),
                     (int64_t) args->rows * strip / threads,
                     (int64_t) args->rows * (strip + 1) / threads);
}

/* The formulas of the feature transform, which finds each pixel's nearest site by Meijster's
 * algorithm. Shared by C and CUDA.
 *
 * Sites are one bit each, a word holding 16 rows of a column. The column scan tells each word the
 * nearest sites above and below it; from those three, a few instructions give any pixel the nearest
 * site of its column. Along a row, the nearest of these is a lower envelope.
 *
 * The tie rule: in a column the upper site wins, and among columns the left one.
 */
#pragma once

#include "distance/choices.h"
#include "stencil/grid.h"

enum
{
  SF_WORD_ROWS = 16,
  SF_NO_OFFSET = 1 << 21, /* this far, or further: the column has no site */
  SF_NO_SITE = -1,
};

typedef struct
{
  SfGrid grid;           /* wraps where its borders do */
  const uint16_t *words; /* [row / 16][column] */
  uint16_t flip;         /* all ones if the clear bits are the sites */
  SfMetric metric;
  int x_bits; /* 0 for distances as floats; else sites, as `y << x_bits | x` */
  float far;  /* longer distances are cut to it; for sites it is SF_NO_OFFSET */
  int top;    /* the output's first row */
  int rows;
  uint32_t *output;

  int32_t *above; /* for each word: the row of the nearest site outside it */
  int32_t *below;
  int32_t *scratch; /* the back end's own */
} SfTransformArgs;

SF_INLINE int
sf_word_count (int height)
{
  return sf_divide_up (height, SF_WORD_ROWS);
}

SF_INLINE size_t
sf_words_in (const SfGrid *grid)
{
  return sf_grid_index (grid, 0, sf_word_count (grid->height));
}

SF_INLINE int
sf_word_sites (const SfTransformArgs *args, int x, int word)
{
  const int rows = sf_clamp (args->grid.height - word * SF_WORD_ROWS, 0, SF_WORD_ROWS);

  return (args->words[sf_grid_index (&args->grid, x, word)] ^ args->flip) & ((1 << rows) - 1);
}

/* By way of a float's exponent, since AVX2 cannot count bits. */
SF_INLINE int
sf_highest_bit (int bits)
{
  return (int) (sf_float_bits ((float) bits) >> 23) - 127;
}

/* The row of the last of `sites`, or else `fallback`. */
SF_INLINE int
sf_last_site (int sites, int word, int fallback)
{
  return sites ? word * SF_WORD_ROWS + sf_highest_bit (sites) : fallback;
}

SF_INLINE int
sf_first_site (int sites, int word, int fallback)
{
  return sf_last_site (sites & -sites, word, fallback);
}

/* Fills `above` and `below` for some columns. To wrap, the scan goes round a second time, starting
 * with what it found at the far end. */
SF_INLINE void
sf_scan_columns (const SfTransformArgs *args, int begin, int end)
{
  const SfGrid *grid = &args->grid;
  const int last = sf_word_count (grid->height) - 1;

  for (int lap = 0; lap <= (grid->border_y == SF_BORDER_WRAP); lap++)
    {
      for (int x = begin; x < end; x++)
        {
          const size_t bottom = sf_grid_index (grid, x, last);
          const int above =
            lap ? sf_last_site (sf_word_sites (args, x, last), last, args->above[bottom])
                    - grid->height
                : -2 * SF_NO_OFFSET;
          const int below = lap ? sf_first_site (sf_word_sites (args, x, 0), 0, args->below[x])
                                    + grid->height
                                : 2 * SF_NO_OFFSET;

          args->above[x] = above;
          args->below[bottom] = below;
        }

      for (int down = 0, up = last; down < last; down++, up--)
        for (int x = begin; x < end; x++)
          {
            const size_t upper = sf_grid_index (grid, x, down);
            const size_t lower = sf_grid_index (grid, x, up);

            args->above[upper + grid->width] =
              sf_last_site (sf_word_sites (args, x, down), down, args->above[upper]);
            args->below[lower - grid->width] =
              sf_first_site (sf_word_sites (args, x, up), up, args->below[lower]);
          }
    }
}

/* From a pixel to the nearest site of its column, in rows. */
SF_INLINE int
sf_column_offset (const SfTransformArgs *args, int x, int y)
{
  const int word = y / SF_WORD_ROWS;
  const size_t index = sf_grid_index (&args->grid, x, word);
  const int sites = sf_word_sites (args, x, word);
  const int upper_sites = sites & ((2 << y % SF_WORD_ROWS) - 1);
  const int up = y - sf_last_site (upper_sites, word, args->above[index]);
  const int down = sf_first_site (sites - upper_sites, word, args->below[index]) - y;

  return up <= down ? -up : down;
}

/* How far beyond each end of a row its pixels may find their nearest columns. */
SF_INLINE int
sf_row_overhang (const SfGrid *grid)
{
  return grid->border_x == SF_BORDER_WRAP ? grid->width / 2 : 0;
}

/* For a position less than one period outside. */
SF_INLINE int
sf_wrap_once (int position, int period)
{
  return position + (position < 0 ? period : 0) - (position >= period ? period : 0);
}

/* Grows with the distance; Euclid's is squared. */
SF_INLINE int64_t
sf_metric_rank (SfMetric metric, int dx, int dy)
{
  if (metric == SF_METRIC_EUCLIDEAN)
    return (int64_t) dx * dx + (int64_t) dy * dy;

  return metric == SF_METRIC_MANHATTAN ? sf_abs (dx) + sf_abs (dy)
                                       : sf_max (sf_abs (dx), sf_abs (dy));
}

/* Doubles make Euclid's correctly rounded at any size. */
SF_INLINE float
sf_metric_length (SfMetric metric, int dx, int dy)
{
  return metric == SF_METRIC_EUCLIDEAN ? (float) sqrt ((double) dx * dx + (double) dy * dy)
                                       : (float) (int) sf_metric_rank (metric, dx, dy);
}

/* The distance of a pixel whose nearest site lies at (dx, dy) from it. */
SF_INLINE float
sf_cut_length (const SfTransformArgs *args, SfMetric metric, int dx, int dy)
{
  return sf_min_float (sf_metric_length (metric, dx, dy), args->far);
}

SF_INLINE uint32_t
sf_encode_site (const SfTransformArgs *args, int x, int y, int dx, int dy)
{
  const uint32_t site = (uint32_t) sf_wrap_once (y + dy, args->grid.height) << args->x_bits
                        | sf_wrap_once (x + dx, args->grid.width);

  return dy == SF_NO_OFFSET ? (uint32_t) SF_NO_SITE : site;
}

/* A segment of the lower envelope: the column whose site is the nearest from pixel `start` on. */
typedef struct
{
  int column;
  int offset;
  int start;
} SfEnvelopeSegment;

/* The lower envelope over the pixels from `begin` up to `end`. It has at most as many segments. */
typedef struct
{
  SfEnvelopeSegment *segments;
  int count;
  int begin;
  int end;
} SfEnvelope;

SF_INLINE bool
sf_column_is_nearer (SfMetric metric, SfEnvelopeSegment a, SfEnvelopeSegment b, int x)
{
  return sf_metric_rank (metric, x - a.column, a.offset)
         < sf_metric_rank (metric, x - b.column, b.offset);
}

/* The first pixel that is nearer to `right` than to `left`, for columns that do trade places
 * somewhere after `left.start`. */
SF_INLINE int
sf_envelope_intersection (SfMetric metric, SfEnvelopeSegment left, SfEnvelopeSegment right)
{
  const int a = sf_abs (left.offset);
  const int b = sf_abs (right.offset);
  const int sum = left.column + right.column;

  if (metric == SF_METRIC_MANHATTAN)
    return ((b - a + sum) >> 1) + 1;
  if (metric == SF_METRIC_CHEBYSHEV)
    return (a <= b ? sf_max (left.column + b, sum >> 1) : sf_min (right.column - a, sum >> 1)) + 1;

  const int64_t gap = right.column - left.column;

  return left.start
         + (int) ((gap * (sum - 2 * left.start) + (int64_t) (b - a) * (b + a)) / (2 * gap)) + 1;
}

/* Columns come from left to right. */
SF_INLINE void
sf_envelope_add (SfEnvelope *envelope, SfMetric metric, int column, int offset)
{
  SfEnvelopeSegment segment = { column, offset, envelope->begin };
  const SfEnvelopeSegment *segments = envelope->segments;
  int count = envelope->count;

  if (count > 0 && !sf_column_is_nearer (metric, segment, segments[count - 1], envelope->end - 1))
    return;

  while (count > 0
         && sf_column_is_nearer (metric, segment, segments[count - 1], segments[count - 1].start))
    count--;

  if (count > 0)
    segment.start = sf_envelope_intersection (metric, segments[count - 1], segment);

  envelope->segments[count] = segment;
  envelope->count = count + 1;
}

#include "inference/quantize.h"

#include <float.h>

enum
{
  HIGHEST_LEVEL = 127,
  PACKED_ROWS = 4, /* Their levels are transposed together, as one word. */
};

typedef union
{
  float value;
  int32_t bits;
} Float;

/* Positive floats are in the order of their bits, and only a maximum of integers is vectorised. */
static float
scale_of (const float *row, int count)
{
  int32_t peak = (Float) { FLT_EPSILON }.bits;

  for (ptrdiff_t i = 0; i < count / 2; i++)
    {
      const float first = row[2 * i];
      const float second = row[2 * i + 1];
      const float alone = sf_max_float (fabsf (first), fabsf (second));

      peak = sf_max (peak, (Float) { sf_max_float (alone, fabsf (first + second)) }.bits);
    }

  return (Float) { .bits = peak }.value / HIGHEST_LEVEL;
}

/* The sum has no bits left for a fraction, so its lowest byte is the nearest integer. Unlike a
 * cast, this is defined for whatever a damaged file holds. */
SF_INLINE uint32_t
nearest_level (float value)
{
  return (Float) { value + 0x1.8p23f }.bits & 0xff;
}

static void
pack_rows (const float *rows, ptrdiff_t count, uint32_t *restrict words, float *scales)
{
  float factors[PACKED_ROWS];

  for (int row = 0; row < PACKED_ROWS; row++)
    {
      scales[row] = scale_of (rows + row * count, (int) count);
      factors[row] = 1 / scales[row];
    }

  for (ptrdiff_t x = 0; x < count; x++)
    {
      uint32_t word = 0;

      SF_UNROLL
      for (int row = 0; row < PACKED_ROWS; row++)
        word |= nearest_level (factors[row] * rows[row * count + x]) << 8 * row;
      words[x] = word;
    }
}

SfStatus
sf_quantize (const SfPlane *matrix, int8_t *levels, float *scales)
{
  SF_AUTO_PLANE words = { 0 };

  SF_TRY (sf_plane_init (&words, matrix->width, matrix->height / PACKED_ROWS, sizeof (uint32_t)));
  for (int y = 0; y < matrix->height; y += PACKED_ROWS)
    pack_rows (sf_plane_row (matrix, y), matrix->width, sf_plane_row (&words, y / PACKED_ROWS),
               scales + y);
  sf_plane_transpose (&words, levels, &(SfJob) { .threads = 1 });

  return SF_OK;
}

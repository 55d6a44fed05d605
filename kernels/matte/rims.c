#include "matte/rims.h"

#include <stdlib.h>

#include "core/memory.h"

typedef struct
{
  uint64_t key; /* the side, and then the place on the Z-order curve */
  int index;
} Entry;

/* Puts a zero before each bit. */
static uint64_t
spread_bits (uint64_t bits)
{
  bits = (bits | bits << 16) & 0x0000ffff0000ffff;
  bits = (bits | bits << 8) & 0x00ff00ff00ff00ff;
  bits = (bits | bits << 4) & 0x0f0f0f0f0f0f0f0f;
  bits = (bits | bits << 2) & 0x3333333333333333;

  return (bits | bits << 1) & 0x5555555555555555;
}

static int
compare_entries (const void *a, const void *b)
{
  const uint64_t first = ((const Entry *) a)->key;
  const uint64_t second = ((const Entry *) b)->key;

  return (first > second) - (first < second);
}

static bool
is_on_rim (const SfMatteLevel *level, int x, int span)
{
  if (sf_matte_is_unknown (level->pixels[sf_span_index (level, x, span, 0, 0)])
      || !sf_span_is_inside (level, x, span, 0, 0, 0))
    return false;

  for (int i = 0; i < 4; i++)
    {
      const int dx = (i == 0) - (i == 1);
      const int dy = (i == 2) - (i == 3);
      const ptrdiff_t index = sf_span_index (level, x, span, dx, dy);
      const SfSpan *other = &level->spans[index / SF_SPAN_WIDTH];

      /* A stand-in for a neighbour that is not kept does not count. */
      if (sf_matte_is_unknown (level->pixels[index]) && other->top == level->spans[span].top + dy
          && other->left + index % SF_SPAN_WIDTH == level->spans[span].left + x + dx)
        return true;
    }

  return false;
}

/* Returns how many there are of each side. */
static void
find_entries (const SfMatteLevel *level, Entry *entries, int counts[2])
{
  for (int span = 1; span < level->grid.height - 1; span++)
    for (int x = 0; x < SF_SPAN_WIDTH; x++)
      if (is_on_rim (level, x, span))
        {
          const int index = span * SF_SPAN_WIDTH + x;
          const uint64_t side = level->pixels[index] >> 31;
          const uint64_t place = spread_bits (level->spans[span].left + x)
                                 | spread_bits (level->spans[span].top) << 1;

          entries[counts[0] + counts[1]] = (Entry) { side << 63 | place, index };
          counts[side]++;
        }
}

static SfStatus
make_samples (const SfMatteLevel *level, const Entry *entries, int count, SfPlane *rim)
{
  SF_TRY (sf_plane_init (rim, count, 1, sizeof (SfRimSample)));

  for (int i = 0; i < count; i++)
    {
      const int index = entries[i].index;
      const SfSpan *span = &level->spans[index / SF_SPAN_WIDTH];

      ((SfRimSample *) rim->pixels)[i] =
        (SfRimSample) { sf_light_of (level->pixels[index]),
                        (float) (span->left + index % SF_SPAN_WIDTH) + 0.5f,
                        (float) span->top + 0.5f };
    }

  return SF_OK;
}

SfStatus
sf_rims_list (const SfMatteLayout *layout, SfPlane rims[2])
{
  const SfMatteLevel level = { .grid = { .width = SF_SPAN_WIDTH, .height = layout->count },
                               .width = layout->width,
                               .height = layout->height,
                               .spans = layout->spans.pixels,
                               .pixels = layout->pixels.pixels };
  SF_AUTO_FREE Entry *entries = sf_alloc (sf_grid_area (&level.grid), sizeof *entries);
  int counts[2] = { 0 };

  if (!entries)
    return SF_ERROR_MEMORY;

  find_entries (&level, entries, counts);
  qsort (entries, (size_t) counts[0] + counts[1], sizeof *entries, compare_entries);

  for (int side = 0; side < 2; side++)
    if (counts[side] > 0)
      SF_TRY (
        make_samples (&level, side ? entries + counts[0] : entries, counts[side], &rims[side]));

  return SF_OK;
}

/* No threshold can do this, because the tail of a soft brush is fainter than ringing. But a tail
 * runs downhill from its mark, whereas noise makes hills of its own. So the pixels above the ground
 * are sorted into strong ones, the slopes that descend from them, and the patches that are left.
 * Each patch is a faint mark or a ripple, and whatever is no higher than a ripple nearby is noise.
 *
 * The constants were chosen on discs, boxes and outlines of figures, hard and soft, saved as JPEG
 * of quality 50 to 95 and scaled by up to 4.
 */
#include "core/mask-noise.h"

#include "core/flood.h"
#include "core/mask-ground.h"
#include "core/memory.h"

enum
{
  STRONG_SHARE = 3, /* ringing stays below a third of the mask's contrast */
  LOW_SHARE = 16,   /* and grain below a sixteenth */
  LEAST_STRONG = 4, /* levels above the ground */
  FEW_PATCHES = 8,  /* a mask with more is noisy */
  SPECK = 6,        /* pixels */

  /* Ringing reaches into the next cell of a grid. */
  CELLS = 32,
  LEAST_CELL = 16, /* pixels */
};

typedef enum
{
  GROUND,
  STRONG,
  FAINT, /* until it is known to be one of the following */
  SLOPE,
  COUNTED,
  JUDGED,
} Kind;

/* Cells are counted from 1, so that each has eight neighbours. */
typedef uint8_t Grid[CELLS + 2][CELLS + 2];

typedef struct
{
  SfPlane levels;
  SfPlane kinds;
  SfMaskGround ground;
  size_t *patch; /* the pixels that were gathered last; it has room for all faint ones */
  int cell_side;
  Grid strong;  /* whether a cell has strong pixels */
  Grid ripples; /* the level of its highest ripple */
  int grain;    /* that of the highest low ripple far from any mark */
} Sorter;

static uint8_t *
cell_of (const Sorter *sorter, Grid grid, size_t pixel)
{
  const size_t width = sorter->levels.width;

  return &grid[1 + pixel / width / sorter->cell_side][1 + pixel % width / sorter->cell_side];
}

/* Gives each cell the highest value among itself and its neighbours. */
static void
dilate (Grid grid)
{
  Grid own;

  memcpy (own, grid, sizeof own);
  for (int y = 1; y <= CELLS; y++)
    for (int x = 1; x <= CELLS; x++)
      for (int i = 0; i < 9; i++)
        grid[y][x] = (uint8_t) sf_max (grid[y][x], own[y + i / 3 - 1][x + i % 3 - 1]);
}

/* Returns the number of faint pixels. */
static size_t
sort_by_level (Sorter *sorter)
{
  const SfMaskGround ground = sorter->ground;
  const int strong_above = ground.ceiling
                           + sf_max ((ground.peak - ground.ceiling) / STRONG_SHARE,
                                     sf_max (ground.ceiling - ground.level, LEAST_STRONG));
  const uint8_t *levels = sorter->levels.pixels;
  uint8_t *kinds = sorter->kinds.pixels;
  size_t faint = 0;

  for (size_t i = 0; i < sf_plane_area (&sorter->levels); i++)
    {
      kinds[i] = levels[i] > strong_above ? STRONG : levels[i] > ground.ceiling ? FAINT : GROUND;
      faint += kinds[i] == FAINT;
    }

  return faint;
}

typedef struct
{
  const uint8_t *levels;
  uint8_t *kinds;
  Kind from;
  Kind to;
} Conversion;

/* A slope is followed downhill only. */
static inline bool
convert (void *data, size_t pixel, size_t next)
{
  const Conversion *conversion = data;

  if (conversion->kinds[next] != conversion->from
      || (conversion->to == SLOPE && conversion->levels[next] > conversion->levels[pixel]))
    return false;

  conversion->kinds[next] = conversion->to;

  return true;
}

/* Turns the pixels of one kind that are connected to `start` into another. They become the patch,
 * after `start` itself, and this returns its size. */
static size_t
gather (Sorter *sorter, size_t start, Kind from, Kind to)
{
  Conversion conversion = { sorter->levels.pixels, sorter->kinds.pixels, from, to };
  SfFlood flood = { sorter->patch, 1, convert, &conversion };

  sorter->patch[0] = start;
  convert (&conversion, start, start);
  sf_flood_plane (&flood, &sorter->kinds);

  return flood.count;
}

static void
follow_slopes (Sorter *sorter)
{
  const uint8_t *kinds = sorter->kinds.pixels;

  for (size_t i = 0; i < sf_plane_area (&sorter->kinds); i++)
    if (kinds[i] == STRONG)
      {
        *cell_of (sorter, sorter->strong, i) = true;
        gather (sorter, i, FAINT, SLOPE);
      }

  dilate (sorter->strong);
}

static void
judge_patch (Sorter *sorter, size_t count, bool is_noisy)
{
  const uint8_t *levels = sorter->levels.pixels;
  const SfMaskGround ground = sorter->ground;
  bool reaches_far = false;
  int top = 0;

  for (size_t i = 0; i < count; i++)
    {
      top = sf_max (top, levels[sorter->patch[i]]);
      reaches_far |= !*cell_of (sorter, sorter->strong, sorter->patch[i]);
    }

  const bool is_high = top - ground.ceiling > (ground.peak - ground.ceiling) / LOW_SHARE;
  const bool stands_alone = reaches_far && count >= SPECK;

  if (is_noisy ? is_high && stands_alone : is_high || stands_alone)
    return;

  if (is_noisy && reaches_far && !is_high)
    sorter->grain = sf_max (sorter->grain, top);

  for (size_t i = 0; i < count; i++)
    {
      uint8_t *ripple = cell_of (sorter, sorter->ripples, sorter->patch[i]);

      *ripple = (uint8_t) sf_max (*ripple, levels[sorter->patch[i]]);
    }
}

static void
find_ripples (Sorter *sorter)
{
  const size_t area = sf_plane_area (&sorter->kinds);
  const uint8_t *kinds = sorter->kinds.pixels;
  size_t patches = 0;

  for (size_t i = 0; i < area; i++)
    if (kinds[i] == FAINT)
      {
        gather (sorter, i, FAINT, COUNTED);
        patches++;
      }

  for (size_t i = 0; i < area && patches > 0; i++)
    if (kinds[i] == COUNTED)
      judge_patch (sorter, gather (sorter, i, COUNTED, JUDGED),
                   patches > FEW_PATCHES || sorter->ground.ceiling > 0);

  dilate (sorter->ripples);
}

static SfStatus
clear_noise (Sorter *sorter, uint16_t *covered)
{
  const size_t area = sf_plane_area (&sorter->levels);
  const uint8_t *kinds = sorter->kinds.pixels;
  uint8_t *levels = sorter->levels.pixels;

  for (size_t i = 0; i < area; i++)
    levels[i] = (uint8_t) ((covered[i] + 128) / 257);

  SF_TRY (sf_mask_find_ground (&sorter->levels, &sorter->ground));

  const size_t faint = sort_by_level (sorter);
  SF_AUTO_FREE size_t *patch = sf_alloc (1 + faint, sizeof *patch);

  if (!patch)
    return SF_ERROR_MEMORY;

  sorter->patch = patch;
  if (faint > 0)
    {
      follow_slopes (sorter);
      find_ripples (sorter);
    }

  for (size_t i = 0; i < area; i++)
    if (kinds[i] == GROUND
        || (kinds[i] != STRONG
            && levels[i] <= sf_max (sorter->grain, *cell_of (sorter, sorter->ripples, i))))
      covered[i] = 0;

  return SF_OK;
}

SfStatus
sf_mask_clear_noise (SfPlane *coverage)
{
  const int longer_side = sf_max (coverage->width, coverage->height);
  SF_AUTO_PLANE levels = { 0 };
  SF_AUTO_PLANE kinds = { 0 };

  SF_TRY (sf_plane_init (&levels, coverage->width, coverage->height, 1));
  SF_TRY (sf_plane_init (&kinds, coverage->width, coverage->height, 1));

  Sorter sorter = { .levels = levels,
                    .kinds = kinds,
                    .cell_side = sf_max (LEAST_CELL, sf_divide_up (longer_side, CELLS)) };

  return clear_noise (&sorter, coverage->pixels);
}

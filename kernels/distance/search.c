#include "distance/operations.h"
#include "distance/search-tiles.h"
#include "distance/steps.h"

/* A band has enough patches to fill a large card, and few enough to be a short launch on a small
 * one. */
enum
{
  BAND_PATCHES = 1 << 18
};

SfFindNearest *const sf_search_tiles_portable = search_by_tiles;

static void
search_by_patches (SfWork *work, const SfNearestArgs *nearest)
{
  const int columns = sf_divide_up (nearest->tree.grid.width, SF_PATCH_SIDE);
  const int rows = sf_divide_up (nearest->tree.grid.height, SF_PATCH_SIDE);
  const int band_rows = sf_divide_up (BAND_PATCHES, columns);

  for (int top = 0; top < rows; top += band_rows)
    {
      const SfPatchArgs band = { { .width = columns, .height = sf_min (band_rows, rows - top) },
                                 top,
                                 *nearest };

      SF_RUN (work, sf_search_patch, &band);
    }
}

void
sf_find_nearest (SfWork *work, const SfNearestArgs *args)
{
  if (sf_goes_by_pixels (work))
    search_by_patches (work, args);
  else
    (*SF_FOR_CPU (work->job, sf_search_tiles)) (work, args);
}

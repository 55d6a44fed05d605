#include "msdf/steps.h"

/* `offset` is added to the indices of the later one. */
static bool
overlap (const SfChainCorner *earlier, const SfChainCorner *later, int offset)
{
  return later->before + offset - earlier->after < sf_max (earlier->arm, later->arm);
}

/* Of two that overlap, the better stays. */
static SfStatus
offer (SfChainCorners *corners, SfChainCorner corner)
{
  int kept = corners->count;

  for (; kept > 0 && overlap (&corners->items[kept - 1], &corner, 0); kept--)
    if (corners->items[kept - 1].misfit <= corner.misfit)
      return SF_OK;

  corners->count = kept;
  SF_TRY_APPEND (corners, corner);

  return SF_OK;
}

SfStatus
sf_chain_find_corners (const SfChain *chain, const SfInkGrid *raster, SfChainCorners *corners,
                       SfMeter *meter)
{
  const int count = chain->points.count;
  SfChainCorner corner;

  corners->count = 0;
  for (int i = 0; i < count; i++)
    {
      if (chain->is_hard ? sf_stairs_find_corner (chain, i, &corner)
                         : sf_find_wedge (chain, raster, i, &corner))
        SF_TRY (offer (corners, corner));

      SF_TRY (sf_meter_poll (meter, i));
    }

  SfChainCorner *items = corners->items;

  while (chain->is_closed && corners->count > 1
         && overlap (&items[corners->count - 1], items, count))
    if (items[--corners->count].misfit < items->misfit)
      memmove (items, items + 1, corners->count * sizeof *items);

  return SF_OK;
}

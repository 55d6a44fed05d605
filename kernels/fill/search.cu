/* The search with a warp for each node. All its lanes take the same steps, and share out only the
 * pixels of each comparison. */
#define SF_PATCH_FOR_EACH_WARP

#include "fill/search-steps.h"

/* Grid: (groups of nodes in a row of the list, its rows). Block: (32, nodes). */
SF_KERNEL (sf_fill_search_by_warps, SfFillSearchArgs, 32 * SF_SEARCH_WARPS)
{
  const int node =
    sf_node_to_search (&args, blockIdx.x * SF_SEARCH_WARPS + threadIdx.y, blockIdx.y);
  SfMatch match;

  if (!sf_search_node (&args, node, &match))
    return;

  /* Every lane has read the old match. */
  __syncwarp ();
  if (threadIdx.x == 0)
    args.level.matches[node] = match;
}

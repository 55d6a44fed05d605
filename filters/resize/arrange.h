/* Where the overlays of overlays.h go in the result. Nothing here calls GIMP. */
#pragma once

#include <glib.h>

#include "retarget/retarget.h"

typedef struct
{
  SfBox box;
  bool is_shown;
  bool is_text;
  bool is_band[2]; /* by SfAxis: it is plain from edge to edge, and goes on running so */
} SfOverlaySource;

/* Makes `placed`, with an SfBox in the result for each SfOverlaySource of `sources`. The plan and
 * its map are for a picture that is `reduction` times smaller. Adds to the set `warnings`. */
SfStatus sf_arrange_overlays (const GArray *sources, const SfPlan *plan, const SfMap *map,
                              int reduction, GArray **placed, unsigned *warnings);

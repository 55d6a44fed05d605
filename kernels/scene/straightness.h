/* An axis-aligned warp keeps a slanted line straight if its columns scale alike, and its rows. */
#pragma once

#include "saliency/thumbnail.h"

/* For each column of the thumbnail, or each row: how much a difference from the scale of the one
 * before weighs, for the lines that were found and those that the user has painted. */
void sf_straightness_find (double *weights, const SfThumbnail *thumbnail, SfAxis axis);

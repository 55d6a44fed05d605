/* Places the sprites on a sheet. Nothing here calls GIMP.
 *
 * The heuristic is the bottom-left skyline of Jukka Jylänki, "A Thousand Ways to Pack the Bin: A
 * Practical Approach to Two-Dimensional Rectangle Bin Packing", 2010. */
#pragma once

#include "filters/atlas/arguments.h"
#include "filters/atlas/sprite.h"

/* Sets the sheet's size, and each sprite's place. These depend on the sprites' sizes and names, but
 * not on their order, which changes. No sprite is turned, since MapLibre cannot turn it back. */
gboolean sf_pack (SfSpriteSheet *sheet, const SfAtlasSettings *settings, GError **error);

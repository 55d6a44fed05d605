/* The JSON that tells where each sprite is. Nothing here calls GIMP. */
#pragma once

#include "filters/atlas/arguments.h"
#include "filters/atlas/sprite.h"
#include "filters/distance/distance.h"

/* Whether the sprites are pictures, or the kind of field that MapLibre's shader reads. */
gboolean sf_suits_maplibre (const SfDistanceSettings *distance);

/* The sprites keep their order. `image` is the name of the sheet's file, in UTF-8. */
char *sf_index_text (const SfSpriteSheet *sheet, const char *image, const SfAtlasSettings *settings,
                     const SfDistanceSettings *distance);

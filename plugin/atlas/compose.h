/* The pixels of a sheet. */
#pragma once

#include "distance/distance.h"
#include "filters/atlas/sprite.h"

/* Writes a PNG file of a draft. It is RGB, with alpha and 16 bits if any sprite needs them. */
gboolean sf_compose_sheet (const SfSpriteSheet *sheet, int extrude, const SfDistanceParams *params,
                           const char *path, GError **error);

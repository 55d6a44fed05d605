/* The black bars around a still from a film, or around an upright video. */
#pragma once

#include "core/plane.h"

/* The box between them; the whole guide, which is 8-bit RGBA, if it has none. */
SfBox sf_bars_find_picture (const SfPlane *guide);

/* What a retoucher would object to in a crop. Head and shoulders, or less of the scenery, are no
 * flaws. */
#pragma once

#include "core/warning.h"
#include "scene/scene.h"

/* A set of SfWarning. */
unsigned sf_crop_warnings (const SfScene *scene, const SfRect *crop);

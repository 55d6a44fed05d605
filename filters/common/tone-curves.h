/* The tone curves of a colour space, read from its ICC profile with Little CMS. babl would only
 * tell them through a conversion, which it picks by timing, so two runs might not agree. */
#pragma once

#include <babl/babl.h>

#include "core/transfer.h"

/* Sets an encoding's gamma and curves. The curves last as long as the process, as the space does.
 * Any thread may call this. */
void sf_tone_curves_of (const Babl *space, SfEncoding *encoding);

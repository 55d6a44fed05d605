/* The alpha of pixels in any format. Nothing here calls GIMP. */
#pragma once

#include "filters/common/colors.h"

/* Makes `alpha`, a 16-bit plane. `has_transparency` may be NULL. */
SfStatus sf_extract_alpha (const SfPlane *pixels, const Babl *format, SfPlane *alpha,
                           bool *has_transparency, const SfJob *job);

/* Planes and babl. Nothing here calls GIMP, so any thread may use it. */
#pragma once

#include <babl/babl.h>

#include "core/plane.h"
#include "core/transfer.h"

SfStatus sf_convert_pixels (const SfPlane *source, const Babl *from, const Babl *to,
                            SfPlane *target, const SfJob *job);

/* For mixing pixels of a format as light, or else as the plain numbers of a mask. */
SfEncoding sf_encoding_of (const Babl *format, bool is_color);

/* An `encoding`, such as "Y' u8", in the colour space of a format. */
const Babl *sf_format_in_space_of (const Babl *format, const char *encoding);

/* The 8-bit perceptual RGBA of guides and previews, in the colour space of a format. */
const Babl *sf_format_rgba (const Babl *format);

bool sf_format_is_linear (const Babl *format);
bool sf_format_is_gray (const Babl *format);

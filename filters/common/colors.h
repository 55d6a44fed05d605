/* Planes, colours and the formats of babl. Any thread may use these once babl is initialised. */
#pragma once

#include <babl/babl.h>
#include <glib.h>

#include "core/plane.h"
#include "core/transfer.h"

SfStatus sf_convert_pixels (const SfPlane *source, const Babl *from, const Babl *to,
                            SfPlane *target, const SfJob *job);

/* The same into the rows of a plane that exists, from `top` down. */
void sf_convert_rows (const SfPlane *source, const Babl *from, const Babl *to,
                      const SfPlane *target, int top, const SfJob *job);

/* For mixing pixels of a format as light, or else as the plain numbers of a mask. */
SfEncoding sf_encoding_of (const Babl *format, bool is_color);

/* An `encoding`, such as "Y' u8", in the colour space of a format. */
const Babl *sf_format_in_space_of (const Babl *format, const char *encoding);

/* The 8-bit perceptual RGBA of guides and previews, in the colour space of a format. */
const Babl *sf_format_rgba (const Babl *format);

bool sf_format_is_linear (const Babl *format);
bool sf_format_is_gray (const Babl *format);

/* A format with the precision and the curve of another, and with its colour space unless only one
 * of the two is grey. A palette counts as 8-bit RGB. */
const Babl *sf_format_like (const Babl *model, bool is_gray, bool has_alpha);

/* Makes `alpha`, a 16-bit plane. `has_transparency` may be NULL. */
SfStatus sf_extract_alpha (const SfPlane *pixels, const Babl *format, SfPlane *alpha,
                           bool *has_transparency, const SfJob *job);

/* Sets an encoding's gamma and curves. The curves last as long as the process, as the space does.
 */
void sf_tone_curves_of (const Babl *space, SfEncoding *encoding);

/* A colour, as one pixel of any format. All zeros is transparent black. */
typedef struct
{
  _Alignas (16) guint8 pixel[6 * sizeof (double)];
  const Babl *format;
} SfSwatch;

/* Writes the colour as a pixel of another format. babl needs `pixel` aligned to 16 bytes. */
void sf_swatch_convert (const SfSwatch *swatch, const Babl *format, void *pixel);

/* Reads a colour of CSS: a name, #rgb to #rrggbbaa, rgb(), rgba(), hsl() or hsla(). The swatch is
 * "R'G'B'A double" of sRGB. Returns false for any other text. */
bool sf_swatch_parse (SfSwatch *swatch, const char *text);

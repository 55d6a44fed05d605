/* Drawing SVG, by librsvg. */
#pragma once

#include <librsvg/rsvg.h>

#include "batch/formats/document.h"

typedef RsvgHandle SfSvg;
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SfSvg, g_object_unref)

/* Returns the document's drawing, with the size that it states, or NULL. */
RsvgHandle *sf_svg_open (const SfDocument *document, RsvgRectangle *size, GError **error);

/* Adds a page of any size, with the drawing in its corner, enlarged by `zoom`. */
SfPage *sf_svg_draw (SfDocument *document, RsvgHandle *svg, const RsvgRectangle *size, double zoom,
                     const double sides[2], GError **error);

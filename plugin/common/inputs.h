/* A record of all that a call has read from an image. GIMP stays open to the user while a dialog
 * is up or a filter computes, so before it writes, a call asks whether its inputs still hold. */
#pragma once

#include "plugin/common/pixels.h"

typedef struct
{
  GimpImage *image;
  gboolean watches_pixels; /* and not only sizes, formats and the order of the layers */
  guint64 structure;       /* a digest of the canvas and its drawables, from the first reading on */
  GArray *readings;
  gboolean has_composite;
  guint64 composite; /* a digest of what all layers show */
} SfInputs;

void sf_inputs_init (SfInputs *inputs, GimpImage *image, gboolean watches_pixels);
void sf_inputs_clear (SfInputs *inputs);

/* Starts a new record. */
void sf_inputs_forget (SfInputs *inputs);

/* Records a drawable's place and format, without reading it. */
void sf_inputs_note (SfInputs *inputs, GimpDrawable *drawable);

/* Records what all layers show together, if pixels are watched. */
void sf_inputs_note_composite (SfInputs *inputs);

/* As sf_read_pixels(), and recorded. */
SfStatus sf_inputs_read (SfInputs *inputs, GimpDrawable *drawable, const GeglRectangle *area,
                         SfPlane *pixels);
SfStatus sf_inputs_read_pixmap (SfInputs *inputs, GimpDrawable *drawable, GeglRectangle area,
                                SfPixmap *pixmap);

/* As sf_read_pixels_as(), and recorded. */
SfStatus sf_inputs_read_as (SfInputs *inputs, GimpDrawable *drawable, const GeglRectangle *area,
                            const Babl *format, SfPlane *pixels, const SfJob *job);

/* Makes 16-bit coverage of any area. */
SfStatus sf_inputs_read_selection (SfInputs *inputs, const GeglRectangle *area, SfPlane *coverage,
                                   const SfJob *job);

/* Whether every drawable is still there, with its place, size and format. This is quick. */
gboolean sf_inputs_keep_shape (const SfInputs *inputs);

/* The same, and whether the pixels are unchanged, if they are watched. This reads them again. */
gboolean sf_inputs_hold (const SfInputs *inputs);

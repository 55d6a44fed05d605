/* The pictures and masks that filters take and give. */
#pragma once

#include "filters/common/colors.h"

/* Pixels that know their format: grey or RGB in any precision and colour space, or indices into a
 * palette of babl, each with or without straight alpha. All zeros is an empty one. */
typedef struct
{
  SfPlane pixels;
  const Babl *format;

  /* The pixels are plain numbers rather than colours, as in a layer mask or a channel. */
  bool is_channel;

  /* Optional, for a palette without alpha: its twin with alpha, as babl_new_palette() gives both.
   * Without it, a result that needs transparency is RGBA. */
  const Babl *palette_with_alpha;
} SfPixmap;

void sf_pixmap_clear (SfPixmap *pixmap);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfPixmap, sf_pixmap_clear)

/* Makes the 8-bit RGBA that guides a filter, in the format of sf_format_rgba(). */
SfStatus sf_pixmap_to_rgba (const SfPixmap *pixmap, SfPlane *rgba, const SfJob *job);

/* Gives it another size, by plain resampling. A palette becomes RGBA for that. */
SfStatus sf_pixmap_scale (SfPixmap *pixmap, int width, int height, SfJob *job);

/* Coverage is a plane of 16 bits that says how much each pixel belongs to a shape. This is the
 * format in which a picture's perceptual brightness, or a channel's own values, are coverage. */
const Babl *sf_pixmap_coverage_format (const SfPixmap *pixmap);

/* Converts the pixels to that format. */
SfStatus sf_pixmap_brightness (const SfPixmap *pixmap, SfPlane *brightness, const SfJob *job);

/* Makes what a mask covers: its alpha if any pixel is transparent, and else its brightness. */
SfStatus sf_pixmap_coverage (const SfPixmap *mask, SfPlane *coverage, bool *is_alpha,
                             const SfJob *job);

/* Coverage that is stored only for the part of a picture where there is any. */
typedef struct
{
  SfBox box;
  SfPlane coverage; /* of the box; empty if nothing is covered */
} SfMaskPart;

void sf_mask_part_clear (SfMaskPart *part);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfMaskPart, sf_mask_part_clear)

/* Makes the part that a mask covers of a picture. `picture` is that picture's box on the mask. */
SfStatus sf_mask_part_init (SfMaskPart *part, const SfPixmap *mask, SfBox picture,
                            const SfJob *job);

/* Makes the part's coverage over any box. */
SfStatus sf_mask_part_spread (const SfMaskPart *part, SfBox box, SfPlane *coverage);

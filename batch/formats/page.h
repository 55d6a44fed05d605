/* A layer's pixels as a file stores them. */
#pragma once

#include "batch/formats/codec.h"
#include "core/plane.h"

typedef enum
{
  SF_LAYOUT_AS_IT_IS, /* grey or RGB, with alpha if the layer has it */
  SF_LAYOUT_OPAQUE,   /* the same without alpha */
  SF_LAYOUT_RGBA,
  SF_LAYOUT_PALETTE, /* indices if the layer has a palette, and that has room for transparency */
} SfLayout;

typedef struct
{
  SfPlane plane;
  int colors; /* 1 for grey or an index, or 3 */
  gboolean has_alpha;
  int bits;
  gboolean is_float;
  GBytes *profile; /* ICC; NULL for sRGB that the input has not stated either */

  int palette_size; /* 0 without a palette */
  guint8 palette[256][3];
  int clear_index; /* the entry that is transparent, or -1 */
} SfRaster;

/* The samples keep their type if it has at most `bits`. */
gboolean sf_raster_read (const SfExport *export, GimpLayer *layer, SfLayout layout, int bits,
                         SfRaster *raster, GError **error);

void sf_raster_clear (SfRaster *raster);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SfRaster, sf_raster_clear)

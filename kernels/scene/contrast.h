/* Where a picture has things in it, rather than texture: the contrast between cells that are large
 * enough for grass, gravel and waves to average out. */
#pragma once

#include "core/rect.h"

enum
{
  SF_CONTRAST_CELLS = 40 /* along each side */
};

typedef struct
{
  /* By SfAxis, row and column: the step to the next cell, in 8-bit levels. */
  uint8_t steps[2][SF_CONTRAST_CELLS][SF_CONTRAST_CELLS];
} SfContrast;

/* `colors` is 8-bit RGBA, of any size. */
void sf_contrast_find (SfContrast *contrast, const SfPlane *colors);

/* The largest step along an axis in a rectangle, which is in shares of the picture. */
int sf_contrast_within (const SfContrast *contrast, SfAxis axis, const SfRect *rect);

/* Coverage for the suites of the distance fields. */
#pragma once

#include <stdio.h>

#include "core/plane.h"

typedef enum
{
  SF_SHAPE_FIGURES, /* anti-aliased discs and squares */
  SF_SHAPE_NOISE,
  SF_SHAPE_DOTS, /* few, so that distances are long and ties are many */
  SF_SHAPE_EMPTY,
  SF_SHAPE_FULL,
} SfShape;

SfStatus sf_shape_draw (SfPlane *coverage, SfShape shape, int width, int height, uint64_t *seed);

/* A square of it as a 16-bit PGM file, so that a peer can be timed on the same input. */
bool sf_shape_write (FILE *file, SfShape shape, int side);

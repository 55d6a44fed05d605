/* The straight ends of the edges that run into a hole. */
#pragma once

#include "core/color.h"
#include "fill/layout.h"
#include "fill/line.h"

enum
{
  SF_MOST_STUBS = 128,
  SF_STUB_POINTS = 96,
};

typedef struct
{
  SfFillLine line;  /* through its first point; `along` grows away from the hole */
  SfColor sides[2]; /* the colours next to it, the one at the normal last, from 0 to 255 */
  float length;
  int count;
  SfVector points[SF_STUB_POINTS]; /* from the hole outwards */
} SfStub;

typedef struct
{
  int level; /* whose coordinates they have: a deep hole is looked at from further off */
  int count;
  SfStub stubs[SF_MOST_STUBS];
} SfStubs;

SfStatus sf_stubs_find (SfStubs *stubs, const SfPlane *guide, const SfFillLayout *layout);

/* Moves and turns a line, which is near the points already, to fit them by least squares, and
 * bends it if it may. Returns the root of their mean squared distance from it. */
float sf_line_fit (SfFillLine *line, const SfVector *points, int count, bool may_bend);

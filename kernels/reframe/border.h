/* The plain or transparent border of a picture, such as the white around a product. */
#pragma once

#include "core/picture.h"

typedef struct
{
  bool is_plain;
  int depth;      /* how many lines from this side have its colour throughout */
  int typical[2]; /* the x and y of a pixel that has this colour */
} SfBorderSide;

typedef struct
{
  SfBorderSide sides[2][2]; /* by SfAxis, and then by end: left or top, right or bottom */
} SfPlainBorder;

/* The guide is 8-bit RGBA, weighted by alpha. */
void sf_border_find (SfPlainBorder *border, const SfPlane *guide);

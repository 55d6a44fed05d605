/* The area that reframing adds around the picture. A border is continued from the map's source, and
 * not from the last stage's input, where scaling may have mixed it with what it surrounds. */
#pragma once

#include "retarget/retarget.h"

/* A strip on each side, by 2 * SfAxis + end. Those above and below include the corners. */
typedef struct
{
  SfExtension kind;
  SfBox place; /* of the picture that they surround */
  SfBox strips[4];
  int32_t xs[4]; /* of the source pixel that each repeats, in a border */
  int32_t ys[4];
} SfAddedArea;

/* As SfExtension describes. New content is a stage of its own, and a blur is left as zeros. */
void sf_added_area_fill (const SfAddedArea *area, const SfPlane *source, SfPlane *result);

void sf_added_area_paint (const SfAddedArea *area, SfPlane *result, const void *pixel);

/* Covers all of a picture but `place` with an enlarged and blurred copy of that. */
SfStatus sf_blur_around (SfPlane *picture, SfBox place, const SfTransfer *transfer, SfJob *job);

/* If the point lies in a continued border, turns it into the point of the source that it shows. */
bool sf_added_area_locate (const SfAddedArea *area, float *x, float *y);

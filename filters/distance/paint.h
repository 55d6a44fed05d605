/* Turns a shape or its field into pixels of any format. Nothing here calls GIMP. */
#pragma once

#include "filters/distance/paint-settings.h"

/* For a field that is drawn many times, cell by cell. It is multi-channel if the rendering is. */
SfStatus sf_measure (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params,
                     SfJob *job);

SfStatus sf_paint_field (const SfPlane *field, const SfDistanceParams *params, const SfPaint *paint,
                         SfPlane *result, SfJob *job);

/* Gives the same pixels as those two. The field never leaves the back end that measures it. */
SfStatus sf_paint_shape (const SfPlane *coverage, const SfDistanceParams *params,
                         const SfPaint *paint, SfPlane *result, SfJob *job);

/* Linear least squares in a few unknowns, for each channel of a colour. */
#pragma once

#include "core/color.h"

enum
{
  SF_MOST_TERMS = 28
};

/* The normal equations. Starts as zeros, but for the count of the terms. */
typedef struct
{
  int count;
  double products[SF_MOST_TERMS][SF_MOST_TERMS]; /* the lower triangle */
  double targets[SF_MOST_TERMS][4];
} SfLeastSquares;

/* Asks that the terms, each times its unknown, add up to the target. */
void sf_least_squares_add (SfLeastSquares *squares, const double *terms, SfColor target);

/* Spoils the equations. A term that adds nothing to those before it gets 0. */
void sf_least_squares_solve (SfLeastSquares *squares, double unknowns[][4]);

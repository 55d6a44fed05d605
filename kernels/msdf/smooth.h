/* Takes the noise out of a run of points that has no corner. */
#pragma once

#include "msdf/chain.h"

typedef struct
{
  SfComplex moves;
  double weight;
} SfSmoothingSum;

/* Scratch, which serves any number of runs. */
typedef SF_LIST (SfSmoothingSum) SfSmoothingSums;

/* No point moves by more than its slack. */
SfStatus sf_smooth_points (SfEdgePoint *points, int count, SfSmoothingSums *sums);

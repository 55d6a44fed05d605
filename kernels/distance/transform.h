/* The feature transform. See sites.h. */
#pragma once

#include "distance/sites.h"
#include "stencil/workspace.h"

/* Fills `args.output` with all the rows of the grid. */
void sf_transform (SfWork *work, SfTransformArgs args);

/* The rows of a band: few enough that a buffer for them is small beside a plane. */
int sf_band_rows (const SfGrid *grid, bool on_gpu);

typedef struct
{
  void (*scan_columns) (SfWork *work, SfTransformArgs *args); /* also allocates the scratch */
  void (*search_rows) (SfWork *work, const SfTransformArgs *args);
} SfTransformSteps;

extern const SfTransformSteps sf_transform_portable;
extern const SfTransformSteps sf_transform_simd;
extern const SfTransformSteps sf_transform_cuda;

/* What a field is measured on: the coverage with its padding, with what completes the last pixels
 * of a downscaled field, and with a ring of one pixel where the border is closed. */
#pragma once

#include "core/vector.h"
#include "distance/params.h"

typedef struct
{
  const SfDistanceParams *params;
  SfPlane *field;
  SfGrid grid; /* its input is the coverage */
  int ring;
  int threshold; /* the first coverage that is inside, before inverting */
  float far;     /* the distance where there is no edge */
  float horizon; /* at most that: greater distances may be cut to it */
  SfVector step; /* its pixels for each of the field */
} SfDomain;

/* Gives `field` its shape, but no pixels. The grid has no input yet. */
SfDomain sf_domain_of (SfPlane *field, const SfPlane *coverage, const SfDistanceParams *params);

/* The input of a grid that is larger than the coverage, for sf_free(); NULL without memory. */
uint16_t *sf_domain_pad (const SfDomain *domain, const SfPlane *coverage);

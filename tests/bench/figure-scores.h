/* What a change of shape does to the people, animals and vehicles in a photograph. */
#pragma once

#include "core/plane.h"

typedef struct
{
  double intact;   /* the share of the figures' area in figures that are 90% there, not deformed,
                    * and at half size or more */
  double deformed; /* 1 if any figure that is a quarter there is scaled 15% more one way */
  double strain;   /* how unevenly the result is scaled, on average: 1 for a crop */
  double shown;    /* the share of the source that is in the result */
} Scores;

/* A pixel of a ramp: a place in the source, in pixels. */
typedef struct
{
  float x;
  float y;
  float unused;
} Place;

/* Makes a plane of the Place of each pixel's centre. It rides through a resize unseen. */
SfPlane make_ramp (int width, int height);

/* The first byte of a label numbers its figure; 0 and those from 253 on are none. Figures under 1%
 * of the photograph are not scored, and without any others `intact` is NaN. Where the ramp is zero,
 * the result is made up, and is not scored. */
Scores score_figures (const SfPlane *labels, const SfPlane *resized_ramp);

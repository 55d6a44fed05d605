/* Places a banner's text and logos on a canvas of another shape. See sf_plan_place_layers(). */
#pragma once

#include "scene/regions.h"

/* In pixels, by SfAxis. */
typedef struct
{
  int source[2];
  int target[2];
  double scale;                       /* of the picture beneath */
  SfRect heads[SF_MAX_REGIONS];       /* in the source */
  SfRect moved_heads[SF_MAX_REGIONS]; /* in the target */
  int head_count;
} SfLayoutSpace;

SfStatus sf_layout (const SfLayoutSpace *canvas, const SfBox *layers, SfBox *placed, int count);

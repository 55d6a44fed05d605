/* The spans of a picture and of its halvings, on the host. A coarse pixel is unknown if any of its
 * parts is, so every unknown pixel has a parent. */
#pragma once

#include "matte/spans.h"
#include "stencil/workspace.h"

typedef struct
{
  int width;
  int height;
  int count;      /* of spans. The first and the last are padding, outside the picture */
  SfPlane slots;  /* for each span of the picture, its number; 0 if it is not kept */
  SfPlane spans;  /* SfSpan */
  SfPlane pixels; /* as in SfMatteLevel */
} SfMatteLayout;

typedef struct
{
  int count; /* of levels, the finest first; 0 if no pixel is unknown */
  SfMatteLayout levels[SF_MATTE_MAX_LEVELS];
} SfMattePyramid;

#define SF_AUTO_MATTE_PYRAMID __attribute__ ((cleanup (sf_matte_pyramid_clear))) SfMattePyramid

/* The pyramid starts as zeros. Clear it even after a failure. */
SfStatus sf_matte_pyramid_make (SfMattePyramid *pyramid, const SfPlane *picture,
                                const SfPlane *trimap, const SfJob *job);
void sf_matte_pyramid_clear (SfMattePyramid *pyramid);

/* Hands a level to the work's back end, and takes it back. */
SfMatteLevel sf_matte_level_import (SfWork *work, const SfMattePyramid *pyramid, int shift);
void sf_matte_level_release (SfWork *work, const SfMatteLevel *level);

/* Copies the unknown pixels of the finest level from `packed` to their places in `plane`, whose
 * pixels are as large. */
void sf_matte_unpack (const SfMattePyramid *pyramid, const SfPlane *packed, SfPlane *plane,
                      const SfJob *job);

/* Makes the tiny input by which a card is tried. Clear both planes even after a failure. */
SfStatus sf_matte_probe_input (SfPlane *picture, SfPlane *trimap);

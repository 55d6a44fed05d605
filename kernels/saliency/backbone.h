/* Runs the network's graphs in turn. scripts/train writes them, and they are built in. */
#pragma once

#include "core/plane.h"
#include "inference/session.h"

enum
{
  SF_PATCH_PIXELS = 14, /* along a side of a patch, in the input */
  SF_PATCH_CELLS = 4,   /* and in the output */
};

/* The input has three floats a pixel, from 0 to 255, and is made of whole patches. `maps` gets the
 * cells of each SfDetection in turn. */
SfStatus sf_backbone_run (SfSession *network, const SfPlane *input, float *maps, const SfJob *job);

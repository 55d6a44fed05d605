/* The network as a function of arrays. */
#pragma once

#include "saliency/detections.h"

enum
{
  SF_PATCH_PIXELS = 14, /* along a side of a patch, in the input */
  SF_PATCH_CELLS = 4,   /* and in the output */
};

typedef struct SfNetwork SfNetwork;

/* Loads ONNX Runtime, from `folder` if that is not NULL and has it, and else from the system.
 * sf_network_open() does so by itself, with no folder. Neither may run on two threads at once. */
SfStatus sf_network_load_runtime (const char *folder);

/* `weights_path` ends in SF_WEIGHTS_NAME. The job says how many threads the network will use. After
 * a failure `*network` is NULL. */
SfStatus sf_network_open (SfNetwork **network, const char *weights_path, const SfJob *job);
void sf_network_free (SfNetwork *network);

/* Frees a network when its variable leaves the scope. */
#define SF_AUTO_NETWORK __attribute__ ((cleanup (sf_network_free_variable))) SfNetwork *

SF_INLINE void
sf_network_free_variable (SfNetwork **network)
{
  sf_network_free (*network);
}

/* `input` has three floats a pixel, from 0 to 255, and is a whole number of patches in size. The
 * output has room for one plane of floats after another, for each SfDetection. */
SfStatus sf_network_run (SfNetwork *network, const SfPlane *input, float *output);

/* Reads the tensors that a graph takes from its model's file.
 *
 * They are inputs of the graph, so that ONNX Runtime can open it while they are read. It never sees
 * the file, which it would map, and then crash if someone overwrote it.
 *
 * The graph's metadata have an entry for each, under the input's name:
 *
 *     float 384 at 1000 5000       a shape, and its offset for each layer that the graph serves for
 *     int8 64 384 at 2000 8000     a matrix, which goes through sf_quantize()
 *
 * The second makes two inputs: NAME, of 384 x 64 bytes, and "NAME scales", of 64 floats.
 */
#pragma once

#include "inference/models.h"

enum
{
  SF_MAX_WEIGHTS = 256, /* tensors of a graph */
  SF_WEIGHT_NAME_BYTES = 32,
};

typedef struct
{
  SfTensor tensors[SF_MAX_WEIGHTS]; /* Each layer's values follow those of the one before. */
  char names[SF_MAX_WEIGHTS][SF_WEIGHT_NAME_BYTES];
  int count;
} SfWeights;

/* Fills `weights`, which must be all zeros. Clear it after a failure too. The graph is trusted,
 * since it is built in. */
SfStatus sf_weights_read (SfWeights *weights, SfOnnxGraph graph, FILE *file);
void sf_weights_clear (SfWeights *weights);

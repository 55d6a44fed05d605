/* Lists the tensors that a graph takes from its model's file.
 *
 * ONNX Runtime would map that file, and then gives other results, or crashes, if someone overwrites
 * it. Given the file's bytes instead, it copies them twice. Only tensors that it is handed one by
 * one are used where they lie. */
#pragma once

#include "inference/models.h"

typedef SfStatus (*SfInitializerFunc) (const SfTensor *tensor, void *data);

/* Calls `function` for each, with its values among `weights`, until that fails. They must be
 * floats. The graph is trusted, since it is built in. */
SfStatus sf_initializers_for_each (SfOnnxGraph graph, uint8_t *weights, SfInitializerFunc function,
                                   void *data);

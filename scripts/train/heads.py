"""The heads: a few convolutions over the patches' features, shared by all kinds but for the last.

Each patch answers for CELLS x CELLS places within it, as in Shi et al., "Real-Time Single Image
and Video Super-Resolution Using an Efficient Sub-Pixel Convolutional Neural Network", 2016.
"""

import numpy as np
import torch
from onnx import TensorProto
from torch import nn

from backbone import FEATURES
from graph import Graph
from photos import Array, Kind
from samples import CELLS

CHANNELS = (128, 96)  # between the layers. In half precision the weights take 810 kB
DROPOUT = 0.1


def make() -> nn.Sequential:
    return nn.Sequential(
        nn.Dropout2d(DROPOUT), nn.Conv2d(FEATURES, CHANNELS[0], 1), nn.ReLU(),
        nn.Conv2d(CHANNELS[0], CHANNELS[1], 3, padding=1), nn.ReLU(),
        nn.Conv2d(CHANNELS[1], len(Kind) * CELLS**2, 3, padding=1), nn.PixelShuffle(CELLS))


def logits(heads: nn.Sequential, features: Array) -> torch.Tensor:
    """By row and column of cells, and by Kind."""
    return heads(torch.from_numpy(features).float()[None].permute(0, 3, 1, 2))[0].permute(1, 2, 0)


def write_convolution(g: Graph, layer: nn.Conv2d, values: str) -> str:
    """As a product, for the reason that backbone.py gives. Half precision halves the file."""
    grid = g.op("Shape", values, end=2)
    if layer.kernel_size == (3, 3):
        padded = g.op("Pad", values, g.integers(1, 1, 0, 1, 1, 0))
        spans = (0, -2), (1, -1), (2,)
        parts = [g.slice(g.slice(padded, 0, *y), 1, *x) for y in spans for x in spans]
        values = g.op("Concat", *parts, axis=2)
    matrix = layer.weight.detach().permute(2, 3, 1, 0).flatten(0, 2).numpy()
    weights = g.op("Cast", g.constant(matrix, np.float16), to=TensorProto.FLOAT)
    bias = g.constant(layer.bias.detach().numpy())
    return g.unflatten(g.op("Gemm", g.op("Flatten", values, axis=2), weights, bias), grid)


def write(g: Graph, heads: nn.Sequential, features: str) -> str:
    """Adds the heads to a graph. They give probabilities by Kind, row and column."""
    values = features
    for layer in heads:
        if isinstance(layer, nn.Conv2d):
            values = write_convolution(g, layer, values)
        elif isinstance(layer, nn.ReLU):
            values = g.op("Relu", values)
    planes = g.op("Unsqueeze", g.op("Transpose", values, perm=[2, 0, 1]), g.integers(0))
    cells = g.op("DepthToSpace", planes, blocksize=CELLS, mode="CRD")
    return g.op("Sigmoid", g.op("Squeeze", cells, g.integers(0)))

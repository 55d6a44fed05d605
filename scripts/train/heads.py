"""The heads: two small networks of convolutions over the patches' features.

The general head learns every kind. The subject and the figures matter most, and come out better
from a head of their own, so the general head's answers for those two are left out of the graph.

Each patch answers for CELLS x CELLS places within it, as in Shi et al., "Real-Time Single Image
and Video Super-Resolution Using an Efficient Sub-Pixel Convolutional Neural Network", 2016.
"""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from onnx import TensorProto
from torch import nn

import backbone
from graph import Graph
from photos import Array, Kind
from samples import CELLS

DROPOUT = 0.1


class Design(NamedTuple):
    channels: tuple[int, int]  # between the layers
    kinds: int  # it learns the first so many
    overlap_weight: float  # of the subject's overlap in the loss


SUBJECT = Design((96, 64), Kind.FIGURE + 1, 0.15)
GENERAL = Design((128, 96), len(Kind), 0)


def make(design: Design) -> nn.Sequential:
    first, second = design.channels
    return nn.Sequential(
        nn.Dropout2d(DROPOUT), nn.Conv2d(backbone.FEATURES, first, 1), nn.ReLU(),
        nn.Conv2d(first, second, 3, padding=1), nn.ReLU(),
        nn.Conv2d(second, design.kinds * CELLS**2, 3, padding=1), nn.PixelShuffle(CELLS))


def logits(head: nn.Sequential, features: Array) -> torch.Tensor:
    """By row and column of cells, and by Kind."""
    return head(torch.from_numpy(features).float()[None].permute(0, 3, 1, 2))[0].permute(1, 2, 0)


def probabilities(subject: nn.Sequential, general: nn.Sequential, features: Array) -> Array:
    """What the graph gives, in the same order."""
    parts = logits(subject, features), logits(general, features)[..., SUBJECT.kinds:]
    return np.asarray(torch.cat(parts, dim=2).sigmoid())


def constant(g: Graph, weights: torch.Tensor) -> str:
    """Half precision halves the file."""
    return g.op("Cast", g.constant(weights.numpy(), np.float16), to=TensorProto.FLOAT)


def write_first_layers(g: Graph, layers: list[nn.Conv2d], features: Iterable[str]) -> str:
    """Both heads' at once, as a product that has a row for each channel."""
    weights, biases = map(torch.cat, zip(*(layer.parameters() for layer in layers)))
    sums = g.constant(biases[:, None].numpy())
    for share, stage in zip(weights.flatten(1).chunk(backbone.STAGES, dim=1), features):
        sums = g.op("Gemm", constant(g, share), stage, sums, transB=1)
    return sums


def write_other_layers(g: Graph, head: nn.Sequential, values: str, first_kind: int) -> str:
    for layer, skipped in (head[3], 0), (head[5], first_kind * CELLS**2):
        values = g.op("Conv", g.op("Relu", values), constant(g, layer.weight[skipped:]),
                      g.constant(layer.bias[skipped:].numpy()), pads=[1] * 4)
    return values


def write(subject: nn.Sequential, general: nn.Sequential, weights: Path, folder: Path) -> None:
    """The graph from what the backbone's stages have left to a map for each SfDetection."""
    g = Graph(weights)
    grid = g.input("grid", [2], TensorProto.INT64)
    tokens, query, key = (g.input(name, [backbone.STAGES, "count", backbone.WIDTH])
                          for name in ("tokens", "query", "key"))
    looks = backbone.class_attention(g, query, key)
    sums = write_first_layers(g, [subject[1], general[1]], backbone.features(g, tokens, looks))
    planes = g.op("Reshape", sums, g.op("Concat", g.integers(1, -1), grid, axis=0))
    split = SUBJECT.channels[0]
    answers = g.op("Concat", write_other_layers(g, subject, g.slice(planes, 1, 0, split), 0),
                   write_other_layers(g, general, g.slice(planes, 1, split), SUBJECT.kinds), axis=1)
    cells = g.op("DepthToSpace", answers, blocksize=CELLS, mode="CRD")
    attention = g.op("Resize", backbone.attention_map(g, looks, grid), "",
                     g.constant([1, CELLS, CELLS]), mode="linear")
    maps = g.op("Concat", g.op("Sigmoid", g.op("Squeeze", cells, g.integers(0))), attention, axis=0)
    (folder / "heads.onnx").write_bytes(g.serialize(maps=maps))

"""DINOv2-small as an ONNX graph that gives features for each patch of a picture.

Oquab et al., "DINOv2: Learning Robust Visual Features without Supervision", 2023.

Here and in the heads, a convolution is written as a product with a row for each patch. ONNX Runtime
shares those rows among its threads, whereas its Conv sums in an order that depends on their number.
"""

from typing import NamedTuple

import numpy as np

from graph import Graph

PATCH = 14
WIDTH = 384
ATTENTION_HEADS = 6
POSITIONS = 37  # along each side of the learnt position embedding
TAPPED_BLOCKS = (3, 6, 9, 12)
ATTENTION_PEAKS = 0.03  # the share of the patches at which the map of attention is clipped
FEATURES = len(TAPPED_BLOCKS) * (WIDTH + ATTENTION_HEADS)

# ImageNet's, which the backbone was trained with.
MEAN = 255 * np.array([0.485, 0.456, 0.406])
DEVIATION = 255 * np.array([0.229, 0.224, 0.225])


class Backbone(NamedTuple):
    features: str  # FEATURES numbers, by row and column of patches
    attention: str  # one plane of the patches, from 0 to 1
    tokens: str  # what the publishers' model returns; only the tests ask for it


def linear(g: Graph, name: str, tokens: str) -> str:
    return g.op("Gemm", tokens, g.external(f"{name}.weight"), g.external(f"{name}.bias"), transB=1)


def layer_norm(g: Graph, name: str, tokens: str) -> str:
    return g.op("LayerNormalization", tokens, g.external(f"{name}.weight"),
                g.external(f"{name}.bias"), epsilon=1e-6)


def fit_positions(g: Graph, positions: str, grid: str) -> str:
    """Scales the square of learnt positions to the grid, bicubically. ONNX Runtime's cubic Resize
    is slow, so it only makes the matrix for each axis, out of the identity."""
    identity = g.constant(np.eye(POSITIONS))
    down, across = (
        g.op("Resize", identity, "", "",
             g.op("Concat", g.slice(grid, 0, axis, axis + 1), g.integers(POSITIONS), axis=0),
             mode="cubic") for axis in range(2))
    rows = g.op("MatMul", down, g.reshape(positions, POSITIONS, -1))
    return g.reshape(g.op("MatMul", across, g.reshape(rows, 0, POSITIONS, WIDTH)), -1, WIDTH)


def embed(g: Graph) -> tuple[str, str]:
    """The class token and then a token for each patch; and how many rows and columns of them."""
    grid = g.op("Div", g.op("Shape", g.input("picture", ["height", "width", 3]), end=2),
                g.integers(PATCH))
    picture = g.op("Div", g.op("Sub", "picture", g.constant(MEAN)), g.constant(DEVIATION))
    strips = g.op("Reshape", picture, g.op("Concat", g.slice(grid, 0, 0, 1),
                                           g.integers(PATCH, -1, PATCH, 3), axis=0))
    patches = g.op("Flatten", g.op("Transpose", strips, perm=[0, 2, 4, 1, 3]), axis=2)
    name = "embeddings.patch_embeddings.projection"
    tokens = g.op("Gemm", patches, g.op("Flatten", g.external(f"{name}.weight")),
                  g.external(f"{name}.bias"), transB=1)

    positions = g.reshape(g.external("embeddings.position_embeddings"), -1, WIDTH)
    tokens = g.op("Add", tokens, fit_positions(g, g.slice(positions, 0, 1), grid))
    first = g.op("Add", g.reshape(g.external("embeddings.cls_token"), 1, WIDTH),
                 g.slice(positions, 0, 0, 1))
    return g.op("Concat", first, tokens, axis=0), grid


def attend(g: Graph, name: str, tokens: str) -> tuple[str, str]:
    """The attention's output, and its weights by head, query and key."""
    def by_head(values: str, order: list[int]) -> str:
        return g.op("Transpose", g.reshape(values, 0, ATTENTION_HEADS, -1), perm=order)

    query, key, value = (linear(g, f"{name}.attention.{part}", tokens)
                         for part in ("query", "key", "value"))
    query = g.op("Mul", query, g.constant((WIDTH / ATTENTION_HEADS) ** -0.5))
    weights = g.op("Softmax", g.op("MatMul", by_head(query, [1, 0, 2]), by_head(key, [1, 2, 0])))
    mixed = g.op("Transpose", g.op("MatMul", weights, by_head(value, [1, 0, 2])), perm=[1, 0, 2])
    return linear(g, f"{name}.output.dense", g.reshape(mixed, 0, WIDTH)), weights


def block(g: Graph, name: str, tokens: str) -> tuple[str, str]:
    def add(tokens: str, change: str, scale: str) -> str:
        return g.op("Add", tokens, g.op("Mul", change, g.external(f"{name}.{scale}.lambda1")))

    change, weights = attend(g, f"{name}.attention", layer_norm(g, f"{name}.norm1", tokens))
    tokens = add(tokens, change, "layer_scale1")
    hidden = g.op("Gelu", linear(g, f"{name}.mlp.fc1", layer_norm(g, f"{name}.norm2", tokens)))
    return add(tokens, linear(g, f"{name}.mlp.fc2", hidden), "layer_scale2"), weights


def class_attention(g: Graph, weights: str) -> str:
    """How much the class token looks at each token, by token and head."""
    return g.op("Transpose", g.reshape(g.slice(weights, 1, 0, 1), ATTENTION_HEADS, -1))


def log_relative(g: Graph, attention: str) -> str:
    relative = g.op("Div", attention, g.op("ReduceMean", attention, g.integers(0)))
    return g.op("Log", g.op("Add", relative, g.constant(0.05)))


def attention_map(g: Graph, attention: str, grid: str) -> str:
    """The mean of the heads. A few patches draw far more than the rest, so those are clipped."""
    mean = g.op("ReduceMean", g.slice(attention, 0, 1), g.integers(1), keepdims=0)
    count = g.op("Div", g.op("Shape", mean), g.integers(round(1 / ATTENTION_PEAKS)))
    ceiling = g.op("ReduceMin", g.op("TopK", mean, count))
    clipped = g.op("Min", g.op("Div", mean, ceiling), g.constant(1))
    return g.op("Reshape", clipped, g.op("Concat", g.integers(1), grid, axis=0))


def write(g: Graph) -> Backbone:
    tokens, grid = embed(g)
    ones = g.constant(np.ones(WIDTH))
    taps = []
    for index in range(max(TAPPED_BLOCKS)):
        tokens, weights = block(g, f"encoder.layer.{index}", tokens)
        if index + 1 in TAPPED_BLOCKS:
            attention = class_attention(g, weights)
            taps += [g.op("LayerNormalization", tokens, ones), log_relative(g, attention)]
    return Backbone(g.unflatten(g.slice(g.op("Concat", *taps, axis=1), 0, 1), grid),
                    attention_map(g, attention, grid), layer_norm(g, "layernorm", tokens))

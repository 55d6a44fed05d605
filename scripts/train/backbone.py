"""DINOv2-small as ONNX graphs that give features for each patch of a picture.

Oquab et al., "DINOv2: Learning Robust Visual Features without Supervision", 2023.

A block is two graphs, each of which can be run on a part of the tokens: kernels/saliency/backbone.c
gives each thread its own. The heads learn from one graph of the same steps, with no 8-bit numbers.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np

from graph import CONTRIBUTED, Graph

PATCH = 14
WIDTH = 384
ATTENTION_HEADS = 6
POSITIONS = 37  # along each side of the learnt position embedding
BLOCKS = 12
BLOCK = "encoder.layer.{}"
PARTS = "query", "key", "value"
STAGES = 4  # the features come from the last block of each
ATTENTION_PEAKS = 0.03  # the share of the patches at which the map of attention is clipped
GELU_DIP = 0.17  # how far that function goes below zero
FEATURES = STAGES * (WIDTH + ATTENTION_HEADS)

# ImageNet's, which the backbone was trained with.
MEAN = 255 * np.array([0.485, 0.456, 0.406])
DEVIATION = 255 * np.array([0.229, 0.224, 0.225])


def amplify(g: Graph, values: str, gains: str) -> str:
    """By the publisher's tensor of that name, if there is a name."""
    return g.op("Mul", values, g.external(gains)) if gains else values


def linear(g: Graph, name: str, tokens: str, gains: str = "") -> str:
    return amplify(g, g.op("Gemm", tokens, g.external(f"{name}.weight"), g.external(f"{name}.bias"),
                           transB=1), gains)


def quantized_linear(g: Graph, name: str, tokens: str, gains: str = "") -> str:
    """In 8 bits, with one scale for all the tokens."""
    levels, scales = g.quantized(f"{name}.weight")
    return g.op("DynamicQuantizeMatMul", tokens, levels, amplify(g, scales, gains), "",
                amplify(g, g.external(f"{name}.bias"), gains), domain=CONTRIBUTED)


def quantized_contraction(g: Graph, name: str, hidden: str, gains: str = "") -> str:
    """After the GELU, a few tokens have values fifty times the usual, and would leave the others
    few of the 8 bits. So each token gets a scale of its own. Pooling is faster than ReduceMax."""
    peaks = g.op("GlobalMaxPool", g.op("Unsqueeze", hidden, g.integers(0)))
    peaks = g.op("Max", g.reshape(peaks, -1, 1), g.constant(GELU_DIP))
    levels, scales = g.quantized(f"{name}.weight")
    product = g.op("DynamicQuantizeMatMul", g.op("Mul", hidden, g.op("Reciprocal", peaks)), levels,
                   amplify(g, scales, gains), domain=CONTRIBUTED)
    return g.op("Add", g.op("Mul", product, peaks), amplify(g, g.external(f"{name}.bias"), gains))


def attention(g: Graph, query: str, key: str, value: str, heads: int) -> str:
    """ONNX Runtime's own operator never holds all the weights at once."""
    return g.op("MultiHeadAttention", query, key, value, num_heads=heads, domain=CONTRIBUTED)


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
    strips = g.op("Reshape", "picture", g.op("Concat", g.slice(grid, 0, 0, 1),
                                             g.integers(PATCH, -1, PATCH, 3), axis=0))
    patches = g.op("Flatten", g.op("Transpose", strips, perm=[0, 2, 4, 1, 3]), axis=2)
    patches = g.op("Div", g.op("Sub", patches, g.constant(MEAN.repeat(PATCH**2))),
                   g.constant(DEVIATION.repeat(PATCH**2)))
    name = "embeddings.patch_embeddings.projection"
    tokens = g.op("Gemm", patches, g.op("Flatten", g.external(f"{name}.weight")),
                  g.external(f"{name}.bias"), transB=1)

    positions = g.reshape(g.external("embeddings.position_embeddings"), -1, WIDTH)
    tokens = g.op("Add", tokens, fit_positions(g, g.slice(positions, 0, 1), grid))
    first = g.op("Add", g.reshape(g.external("embeddings.cls_token"), 1, WIDTH),
                 g.slice(positions, 0, 0, 1))
    return g.op("Concat", first, tokens, axis=0), grid


def normalize(g: Graph, tokens: str, epsilon: float) -> str:
    """Layer normalisation without its gain. That operator is several times slower than this one."""
    ones = g.op("Expand", g.constant(1), g.op("Shape", tokens, start=1, end=2))
    return g.op("InstanceNormalization", tokens, ones, g.op("Sub", ones, ones), epsilon=epsilon)


def block_norm(g: Graph, name: str, tokens: str) -> str:
    normal = g.reshape(normalize(g, g.reshape(tokens, 1, -1, WIDTH), 1e-6), -1, WIDTH)
    return g.op("Add", amplify(g, normal, f"{name}.weight"), g.external(f"{name}.bias"))


def project(g: Graph, name: str, tokens: str, is_exact: bool) -> dict[str, str]:
    """A block up to where its attention needs all the tokens."""
    normal = block_norm(g, f"{name}.norm1", tokens)
    return {part: (linear if is_exact else quantized_linear)(
        g, f"{name}.attention.attention.{part}", normal) for part in PARTS}


def mix(g: Graph, name: str, tokens: str, parts: dict[str, str], is_exact: bool) -> str:
    """The rest of the block. It takes the queries of these tokens, and everyone's other parts."""
    expand, contract = (linear, linear) if is_exact else (quantized_linear, quantized_contraction)
    query, key, value = (g.reshape(parts[part], 1, -1, WIDTH) for part in PARTS)
    mixed = g.reshape(attention(g, query, key, value, ATTENTION_HEADS), -1, WIDTH)
    tokens = g.op("Add", tokens, expand(g, f"{name}.attention.output.dense", mixed,
                                        f"{name}.layer_scale1.lambda1"))
    hidden = expand(g, f"{name}.mlp.fc1", block_norm(g, f"{name}.norm2", tokens))
    hidden = g.op("Gelu", hidden, approximate="none" if is_exact else "tanh")
    change = contract(g, f"{name}.mlp.fc2", hidden, f"{name}.layer_scale2.lambda1")
    return g.op("Add", tokens, change)


def class_attention(g: Graph, query: str, key: str) -> str:
    """How much the class token looks at each token, by stage, token and head."""
    size = WIDTH // ATTENTION_HEADS
    membership = g.constant(np.eye(ATTENTION_HEADS).repeat(size, axis=0) / size**0.5)
    by_head = g.op("Mul", g.reshape(g.slice(query, 1, 0, 1), 0, WIDTH, 1), membership)
    return g.op("Softmax", g.op("MatMul", key, by_head), axis=1)


def features(g: Graph, tokens: str, weights: str) -> Iterator[str]:
    """Each stage's share of the FEATURES, with a row for each patch. One at a time, they fit the
    processor's cache."""
    relative = g.op("Div", weights, g.op("ReduceMean", weights, g.integers(1)))
    logarithms = g.op("Log", g.op("Add", relative, g.constant(0.05)))
    for stage in range(STAGES):
        own, looks = (g.op("Slice", values, g.integers(stage, 1), g.integers(stage + 1, 2**31))
                      for values in (tokens, logarithms))
        yield g.op("Flatten", g.op("Concat", normalize(g, own, 1e-5), looks, axis=2), axis=2)


def attention_map(g: Graph, weights: str, grid: str) -> str:
    """The mean of the last block's heads, from 0 to 1. A few patches draw far more than the rest,
    so those are clipped."""
    mean = g.op("ReduceMean", g.slice(g.slice(weights, 0, -1), 1, 1), g.integers(0, 2), keepdims=0)
    count = g.op("Div", g.op("Shape", mean), g.integers(round(1 / ATTENTION_PEAKS)))
    ceiling = g.op("ReduceMin", g.op("TopK", mean, count))
    clipped = g.op("Min", g.op("Div", mean, ceiling), g.constant(1))
    return g.op("Reshape", clipped, g.op("Concat", g.integers(1), grid, axis=0))


def write_exact(g: Graph) -> str:
    """From a picture to its features, by row and column of patches."""
    tokens, grid = embed(g)
    stages = []
    for index in range(BLOCKS):
        parts = project(g, BLOCK.format(index), tokens, True)
        tokens = mix(g, BLOCK.format(index), tokens, parts, True)
        if (index + 1) % (BLOCKS // STAGES) == 0:
            stages.append([g.reshape(value, 1, -1, WIDTH)
                           for value in (tokens, parts["query"], parts["key"])])
    tokens, query, key = (g.op("Concat", *values, axis=0) for values in zip(*stages))
    joined = g.op("Concat", *features(g, tokens, class_attention(g, query, key)), axis=1)
    return g.op("Reshape", joined, g.op("Concat", grid, g.integers(FEATURES), axis=0))


def write_steps(weights: Path, folder: Path) -> None:
    """The first block mixes exactly. In 8 bits it would err more than all the others together."""
    g = Graph(weights)
    (folder / "embed.onnx").write_bytes(g.serialize(tokens=embed(g)[0]))
    g = Graph(weights, range(BLOCKS))
    parts = project(g, BLOCK, g.input("tokens", ["count", WIDTH]), False)
    (folder / "project.onnx").write_bytes(g.serialize(**parts))
    for file, blocks in ("mix-first.onnx", range(1)), ("mix.onnx", range(1, BLOCKS)):
        g = Graph(weights, blocks)
        parts = {part: g.input(part, [f"{part} count", WIDTH]) for part in PARTS}
        mixed = mix(g, BLOCK, g.input("tokens", ["count", WIDTH]), parts, 0 in blocks)
        (folder / file).write_bytes(g.serialize(mixed=mixed))

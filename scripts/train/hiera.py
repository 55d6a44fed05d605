"""SAM 2.1's image encoder, Hiera-T with a feature pyramid, as an ONNX graph.

Ryali et al., "Hiera: A Hierarchical Vision Transformer without the Bells-and-Whistles", 2023.

A value has a row for each token, and the tokens of a square grid are in reading order.
"""

from typing import NamedTuple

import numpy as np

from backbone import DEVIATION, MEAN, attention, layer_norm, linear
from graph import Graph

PICTURE_SIDE = 1024
TRUNK = "vision_encoder.backbone"
GLOBAL_BLOCKS = (5, 7, 9)


class Stage(NamedTuple):
    blocks: int
    side: int  # of the grid of tokens
    width: int  # of a token
    heads: int
    window: int


STAGES = (Stage(1, 256, 96, 1, 8), Stage(2, 128, 192, 2, 4), Stage(7, 64, 384, 4, 14),
          Stage(2, 32, 768, 8, 7))


def convolve(g: Graph, name: str, patches: str) -> str:
    """A convolution whose patches do not overlap, with a row for each patch."""
    return g.op("Gemm", patches, g.op("Flatten", g.external(f"{name}.weight")),
                g.external(f"{name}.bias"), transB=1)


def to_windows(g: Graph, tokens: str, side: int, window: int) -> str:
    """By window, place in it, and channel. The last windows are filled up with zeros."""
    count, spare = -(-side // window), -side % window
    if spare:
        tokens = g.op("Pad", g.reshape(tokens, side, side, -1),
                      g.integers(0, 0, 0, spare, spare, 0))
    if count > 1:
        tokens = g.op("Transpose", g.reshape(tokens, count, window, count, -1), perm=[0, 2, 1, 3])
    return g.reshape(tokens, count**2, window**2, -1)


def from_windows(g: Graph, tokens: str, side: int, window: int) -> str:
    count, spare = -(-side // window), -side % window
    if count > 1:
        tokens = g.op("Transpose", g.reshape(tokens, count, count, window, -1), perm=[0, 2, 1, 3])
    if spare:
        tokens = g.op("Slice", g.reshape(tokens, side + spare, side + spare, -1),
                      g.integers(0, 0), g.integers(side, side))
    return g.reshape(tokens, side**2, -1)


def pool(g: Graph, tokens: str, side: int) -> str:
    """The maxima of 2 × 2 tokens, as a grid of that side. An axis at a time is much faster."""
    for pairs in (side, side**2):
        tokens = g.op("ReduceMax", g.reshape(tokens, pairs, 2, -1), g.integers(1), keepdims=0)
    return tokens


def attend(g: Graph, name: str, tokens: str, source: Stage, stage: Stage, window: int) -> str:
    """Where `source` is the stage before, the queries are pooled."""
    def project(part: int, rows: str) -> str:
        weight, bias = (g.slice(g.external(f"{name}.qkv.{kind}"), 0, part * stage.width,
                                (part + 1) * stage.width) for kind in ("weight", "bias"))
        return g.op("Gemm", rows, weight, bias, transB=1)

    query_window = window * stage.side // source.side
    query = project(0, tokens) if source is stage else pool(g, project(0, tokens), stage.side)
    rows = g.op("Flatten", to_windows(g, tokens, source.side, window), axis=2)
    key, value = (g.reshape(project(part, rows), -1, window**2, stage.width) for part in (1, 2))
    mixed = attention(g, to_windows(g, query, stage.side, query_window), key, value, stage.heads)
    return linear(g, f"{name}.proj", from_windows(g, mixed, stage.side, query_window))


def block(g: Graph, index: int, tokens: str, source: Stage, stage: Stage) -> str:
    name = f"{TRUNK}.blocks.{index}"
    normal = layer_norm(g, f"{name}.layer_norm1", tokens)
    if source is not stage:
        tokens = pool(g, linear(g, f"{name}.proj", normal), stage.side)
    window = stage.side if index in GLOBAL_BLOCKS else source.window
    tokens = g.op("Add", tokens, attend(g, f"{name}.attn", normal, source, stage, window))
    hidden = linear(g, f"{name}.mlp.proj_in", layer_norm(g, f"{name}.layer_norm2", tokens))
    return g.op("Add", tokens, linear(g, f"{name}.mlp.proj_out", g.op("Gelu", hidden)))


def positions(g: Graph) -> str:
    """A learnt square of 7 × 7, enlarged bicubically, and a learnt tile for each window."""
    side, window = STAGES[0].side, STAGES[0].window
    coarse, tile = (g.op("Transpose", g.external(f"{TRUNK}.{name}"), perm=[0, 2, 3, 1])
                    for name in ("pos_embed", "pos_embed_window"))
    enlarge = g.op("Resize", g.constant(np.eye(7)), "", "", g.integers(side, 7), mode="cubic")
    rows = g.op("MatMul", enlarge, g.reshape(coarse, 7, -1))
    grid = g.op("MatMul", enlarge, g.reshape(rows, side, 7, -1))
    grid = g.op("Add", g.reshape(grid, side // window, window, side // window, -1),
                g.reshape(tile, window, 1, -1))
    return g.reshape(grid, side**2, -1)


def embed(g: Graph, picture: str) -> str:
    planes = g.op("Transpose", g.reshape(picture, 1, PICTURE_SIDE, -1, 3), perm=[0, 3, 1, 2])
    mean, deviation = (g.constant(values[:, None, None]) for values in (MEAN, DEVIATION))
    name = f"{TRUNK}.patch_embed.projection"
    planes = g.op("Conv", g.op("Div", g.op("Sub", planes, mean), deviation),
                  g.external(f"{name}.weight"), g.external(f"{name}.bias"), strides=[4, 4],
                  pads=[3] * 4)
    return g.op("Add", g.op("Transpose", g.reshape(planes, STAGES[0].width, -1)), positions(g))


def write(g: Graph) -> dict[str, str]:
    """The three levels that the decoder takes, as grids of 256, 128 and 64 tokens a side."""
    tokens = embed(g, g.input("picture", [PICTURE_SIDE, PICTURE_SIDE, 3]))
    source, index, levels = STAGES[0], 0, []
    for depth, stage in enumerate(STAGES):
        for _ in range(stage.blocks):
            tokens = block(g, index, tokens, source, stage)
            source, index = stage, index + 1
        levels.append(convolve(g, f"vision_encoder.neck.convs.{len(STAGES) - 1 - depth}", tokens))

    side = STAGES[-1].side
    coarse = g.op("Add", g.reshape(levels[2], side, 2, side, 2, -1),
                  g.reshape(levels[3], side, 1, side, 1, -1))
    coarse = g.op("Add", coarse, g.external("no_memory_embedding"))
    return {"fine": convolve(g, "mask_decoder.conv_s0", levels[0]),
            "medium": convolve(g, "mask_decoder.conv_s1", levels[1]),
            "coarse": g.reshape(coarse, STAGES[2].side**2, -1)}

"""Writes the two graphs of SAM 2.1 tiny. They hold no weights, but name them in the model's file.

Usage: python3 scripts/train/sam2.py sam2.1-hiera-tiny.safetensors kernels/segment
Needs, from PyPI: numpy onnx

Ravi et al., "SAM 2: Segment Anything in Images and Videos", 2024. The image encoder is in hiera.py,
and the prompt encoder and the mask decoder are here. The memory for video is left out.
"""

import sys
from pathlib import Path

import numpy as np

import hiera
from backbone import attention, layer_norm, linear
from graph import Graph
from hiera import convolve, from_windows, to_windows

GRID = 64  # tokens along a side of the picture
MASK_SIDE = 4 * GRID
WIDTH = 256
HEADS = 8
MASKS = 4
TRANSFORMER = "mask_decoder.transformer"


def encode_places(g: Graph, places: str) -> str:
    """Fourier features of rows of x and y, which run from 0 to 1."""
    centered = g.op("Mul", g.op("Sub", places, g.constant(0.5)), g.constant(4 * np.pi))
    angles = g.op("MatMul", centered, g.external("shared_image_embedding.positional_embedding"))
    return g.op("Concat", g.op("Sin", angles), g.op("Cos", angles), axis=1)


def grid_places(g: Graph) -> str:
    steps = (np.arange(GRID) + 0.5) / GRID
    across = g.constant(np.outer(steps, [1, 0])[None])
    down = g.constant(np.outer(steps, [0, 1])[:, None])
    return encode_places(g, g.reshape(g.op("Add", across, down), -1, 2))


def encode_points(g: Graph, points: str) -> str:
    """A row is x, y and a kind: 0 off the object, 1 on it, 2 and 3 the corners of a box."""
    kinds = g.op("Cast", g.reshape(g.slice(points, 1, 2), -1), to=7)
    tokens = g.op("Add", encode_places(g, g.slice(points, 1, 0, 2)),
                  g.op("Gather", g.external("prompt_encoder.point_embed.weight"), kinds))
    return g.op("Concat", tokens, g.external("prompt_encoder.not_a_point_embed.weight"), axis=0)


def encode_mask(g: Graph, logits: str, weight: str) -> str:
    """`weight` is 1 if there is a mask, and 0 if not."""
    name = "prompt_encoder.mask_embed"
    tokens = logits
    for step, side in ((1, MASK_SIDE), (2, MASK_SIDE // 2)):
        patches = g.op("Flatten", g.op("Transpose", to_windows(g, tokens, side, 2), perm=[0, 2, 1]))
        tokens = convolve(g, f"{name}.conv{step}", patches)
        tokens = g.op("Gelu", layer_norm(g, f"{name}.layer_norm{step}", tokens))
    without = g.op("Mul", g.external("prompt_encoder.no_mask_embed.weight"),
                   g.op("Sub", g.constant(1), weight))
    return g.op("Add", g.op("Mul", convolve(g, f"{name}.conv3", tokens), weight), without)


def linear_few(g: Graph, name: str, tokens: str) -> str:
    """For a few tokens. ONNX Runtime's threads would share out the product's columns, and sum in an
    order that depends on their number. So it is made transposed."""
    product = g.op("Gemm", g.external(f"{name}.weight"), tokens, transB=1)
    return g.op("Add", g.op("Transpose", product), g.external(f"{name}.bias"))


def attend(g: Graph, name: str, query: str, key: str, value: str) -> str:
    on_queries = linear if name.endswith("image_to_token") else linear_few
    on_keys = linear if name.endswith("token_to_image") else linear_few
    query, key, value = (g.op("Unsqueeze", tokens, g.integers(0)) for tokens in (
        on_queries(g, f"{name}.q_proj", query), on_keys(g, f"{name}.k_proj", key),
        on_keys(g, f"{name}.v_proj", value)))
    mixed = g.op("Flatten", attention(g, query, key, value, HEADS), axis=2)
    return on_queries(g, f"{name}.o_proj", mixed)


def perceptron(g: Graph, name: str, tokens: str, inner_layers: int = 1) -> str:
    for layer in ("proj_in", *(f"layers.{index}" for index in range(inner_layers))):
        tokens = g.op("Relu", linear_few(g, f"{name}.{layer}", tokens))
    return linear_few(g, f"{name}.proj_out", tokens)


def transform(g: Graph, prompt: str, image: str, places: str) -> tuple[str, str]:
    """The two-way transformer, in which the prompt's tokens and the picture's read each other."""
    def norm(name: str, tokens: str) -> str:
        return g.op("LayerNormalization", tokens, g.external(f"{name}.weight"),
                    g.external(f"{name}.bias"))

    def add(first: str, second: str) -> str:
        return g.op("Add", first, second)

    tokens = prompt
    for index in range(2):
        name = f"{TRANSFORMER}.layers.{index}"
        keys = add(tokens, prompt) if index else tokens
        change = attend(g, f"{name}.self_attn", keys, keys, tokens)
        tokens = norm(f"{name}.layer_norm1", add(tokens, change) if index else change)
        placed = add(image, places)
        change = attend(g, f"{name}.cross_attn_token_to_image", add(tokens, prompt), placed, image)
        tokens = norm(f"{name}.layer_norm2", add(tokens, change))
        tokens = norm(f"{name}.layer_norm3", add(tokens, perceptron(g, f"{name}.mlp", tokens, 0)))
        change = attend(g, f"{name}.cross_attn_image_to_token", placed, add(tokens, prompt), tokens)
        image = norm(f"{name}.layer_norm4", add(image, change))
    change = attend(g, f"{TRANSFORMER}.final_attn_token_to_image", add(tokens, prompt),
                    add(image, places), image)
    return norm(f"{TRANSFORMER}.layer_norm_final_attn", add(tokens, change)), image


def enlarge(g: Graph, name: str, tokens: str, side: int, detail: str) -> str:
    """A transposed convolution to a grid of that side, plus the encoder's detail at that level."""
    weight = g.op("Flatten", g.op("Transpose", g.external(f"{name}.weight"), perm=[0, 2, 3, 1]))
    bias = g.op("Tile", g.external(f"{name}.bias"), g.integers(4))
    return g.op("Add", from_windows(g, g.op("Gemm", tokens, weight, bias), side, 2), detail)


def write_decoder(g: Graph) -> dict[str, str]:
    """Four planes of logits, and the overlap with the true object that the model expects of each.
    The first is for a prompt that leaves no doubt; the others are a click's three meanings."""
    fine, medium, coarse, places = (
        g.input(name, [side**2, width]) for name, side, width in (
            ("fine", MASK_SIDE, WIDTH // 8), ("medium", 2 * GRID, WIDTH // 4),
            ("coarse", GRID, WIDTH), ("places", GRID, WIDTH)))
    outputs = (g.external(f"mask_decoder.{name}.weight")
               for name in ("obj_score_token", "iou_token", "mask_tokens"))
    prompt = g.op("Concat", *outputs, encode_points(g, g.input("points", ["count", 3])), axis=0)
    mask = encode_mask(g, g.input("mask", [MASK_SIDE, MASK_SIDE]), g.input("has_mask", [1]))
    tokens, image = transform(g, prompt, g.op("Add", coarse, mask), places)

    image = enlarge(g, "mask_decoder.upscale_conv1", image, 2 * GRID, medium)
    image = g.op("Gelu", layer_norm(g, "mask_decoder.upscale_layer_norm", image))
    image = g.op("Gelu", enlarge(g, "mask_decoder.upscale_conv2", image, MASK_SIDE, fine))
    filters = (perceptron(g, f"mask_decoder.output_hypernetworks_mlps.{index}",
                          g.slice(tokens, 0, 2 + index, 3 + index)) for index in range(MASKS))
    logits = g.op("Gemm", g.op("Concat", *filters, axis=0), image, transB=1)
    scores = perceptron(g, "mask_decoder.iou_prediction_head", g.slice(tokens, 0, 1, 2))
    return {"logits": g.reshape(logits, MASKS, MASK_SIDE, MASK_SIDE),
            "scores": g.reshape(g.op("Sigmoid", scores), MASKS)}


def main(weights: Path, folder: Path) -> None:
    # The grid's places are the same for every prompt, so they are made along with the embedding.
    g = Graph(weights)
    (folder / "encoder.onnx").write_bytes(g.serialize(**hiera.write(g), places=grid_places(g)))
    g = Graph(weights)
    (folder / "decoder.onnx").write_bytes(g.serialize(**write_decoder(g)))


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))

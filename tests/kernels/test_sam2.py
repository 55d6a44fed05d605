"""Our graphs of SAM 2.1 against stored outputs of transformers' Sam2Model."""

import os
from functools import cache
from pathlib import Path

import numpy as np
from graphs import Graph
from weights import OBJECT_WEIGHTS, needs_object_model

pytestmark = needs_object_model
SOURCE = Path(os.environ["SOURCE_DIR"])
REFERENCE = np.load(SOURCE / "tests/data/sam2-reference.npz")
POINTS = ((REFERENCE["points"] + [0.5, 0.5, 0]) / [1024, 1024, 1]).astype(np.float32)


@cache
def embedding(threads):
    picture = REFERENCE["pixels"].repeat(8, 0).repeat(8, 1).astype(np.float32)
    return Graph("segment/encoder", OBJECT_WEIGHTS, threads)(picture=picture)


def decode(points, mask=None, threads=2):
    found = Graph("segment/decoder", OBJECT_WEIGHTS, threads)(
        **embedding(threads), points=points, has_mask=np.float32([mask is not None]),
        mask=np.zeros((256, 256), np.float32) if mask is None else mask)
    return found["logits"], found["scores"]


def test_a_click_and_then_clicks_with_a_box_and_the_last_mask():
    """The logits are stored in half precision."""
    first = decode(POINTS[:1])
    second = decode(POINTS, first[0][3])
    step = REFERENCE["step"]
    for index, (logits, scores) in enumerate((first, second)):
        assert np.allclose(logits[:, ::step, ::step], REFERENCE["logits"][index], 1e-3, 1e-3)
        assert np.allclose(scores, REFERENCE["scores"][index], atol=1e-4)


def test_the_number_of_threads_changes_no_bit():
    assert decode(POINTS, threads=13)[0].tobytes() == decode(POINTS)[0].tobytes()

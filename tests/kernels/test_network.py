"""The network from C, against the publishers' DINOv2, ONNX Runtime's Python API and what is known
of the test pictures."""

import json
import os
import subprocess
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from graphs import Graph
from PIL import Image
from weights import WEIGHTS, needs_model

pytestmark = needs_model
SOURCE = Path(os.environ["SOURCE_DIR"])
REFERENCE = np.load(SOURCE / "tests/data/dinov2-reference.npz")
SUBJECT, FIGURE, FACE, ANIMAL_FACE, TEXT, OBJECT, GROUND, ATTENTION = range(8)


def run(pixels, weights=WEIGHTS, threads=2):
    height, width, _ = pixels.shape
    program = f"{os.environ['BUILD_DIR']}/tests/kernels/detect"
    return subprocess.run([program, weights.parent, str(threads), str(width), str(height)],
                          input=pixels.tobytes(), capture_output=True)


def detect(pixels, **options):
    """A map for each SfDetection."""
    result = run(np.asarray(pixels), **options)
    assert (result.returncode, result.stderr) == (0, b"")
    values = np.frombuffer(result.stdout, np.float32)
    return values[2:].reshape(-1, int(values[1]), int(values[0]))


def picture(name):
    return Image.open(SOURCE / "tests/data" / name).convert("RGBA")


@cache
def camera():
    return detect(picture("camera.png"))


def at(plane, x, y):
    """The value at a pixel of camera.png."""
    return plane[y * plane.shape[0] // 512, x * plane.shape[1] // 512]


def test_the_man_is_a_subject_and_a_figure_and_has_a_face():
    subject, figure, face = camera()[:3]
    assert min(at(subject, 110, 250), at(figure, 110, 250), at(figure, 210, 100)) > 0.9
    assert at(face, 230, 160) > 0.5 and at(face, 110, 250) < 0.05
    assert (face > 0.5).mean() < 0.03
    for sky_or_grass in (420, 50), (470, 400):
        assert max(at(plane, *sky_or_grass) for plane in camera()[:GROUND]) < 0.05
        assert at(camera()[GROUND], *sky_or_grass) > 0.8
    assert at(camera()[OBJECT], 110, 250) > 0.9 and at(camera()[GROUND], 110, 250) < 0.05
    assert camera()[[ANIMAL_FACE, TEXT]].max() < 0.5


def stages_of(pixels):
    """The tokens, queries and keys of every third block, with each block run in four parts."""
    embed, project, mix_first, mix = (Graph(f"saliency/{name}", WEIGHTS)
                                      for name in ("embed", "project", "mix-first", "mix"))
    tokens = embed(picture=pixels.astype(np.float32))["tokens"]
    parts = np.split(tokens, len(tokens) * np.arange(1, 4) // 4)
    blocks = []
    for block in range(12):
        projected = [project(block, tokens=part) for part in parts]
        query, key, value = (np.vstack([each[name] for each in projected])
                             for name in ("query", "key", "value"))
        parts = [(mix if block else mix_first)(max(block - 1, 0), tokens=part, query=own["query"],
                                               key=key, value=value)["mixed"]
                 for part, own in zip(parts, projected)]
        blocks.append((np.vstack(parts), query, key))
    return dict(zip(("tokens", "query", "key"), np.stack(blocks[2::3], axis=1)))


@cache
def reference_stages():
    return stages_of(REFERENCE["pixels"])


@cache
def reference_maps():
    return detect(Image.fromarray(REFERENCE["pixels"]).convert("RGBA"))


def published(name):
    with WEIGHTS.open("rb") as file:
        header = json.loads(file.read(int.from_bytes(file.read(8), "little")))
        begin, end = header[name]["data_offsets"]
        return np.fromfile(file, np.float32, (end - begin) // 4, offset=begin)


def test_the_graphs_give_the_tokens_of_the_reference_but_for_their_8_bits():
    last = reference_stages()["tokens"][-1, ::REFERENCE["token_step"]]
    normal = (last - last.mean(axis=1, keepdims=True)) / last.std(axis=1, keepdims=True)
    tokens = normal * published("layernorm.weight") + published("layernorm.bias")
    errors = np.std(tokens - REFERENCE["tokens"], axis=1) / tokens.std(axis=1)
    assert np.median(errors) < 0.08 and errors.max() < 0.2


def test_the_map_of_attention_is_that_of_the_reference():
    attention = REFERENCE["attention"]
    ceiling = np.sort(attention, axis=None)[-(attention.size // 33)]
    expected = Image.fromarray(np.minimum(attention / ceiling, 1)).resize((96, 72), Image.BILINEAR)
    assert np.abs(reference_maps()[ATTENTION] - expected).mean() < 0.02


def test_agrees_with_the_python_api():
    found = Graph("saliency/heads", WEIGHTS)(grid=np.array([18, 24]), **reference_stages())
    assert np.abs(reference_maps() - found["maps"]).max() < 1e-3


@pytest.mark.parametrize("size, method", [((1008, 756), Image.BOX), ((200, 150), Image.BILINEAR)])
def test_a_picture_is_scaled_as_by_pillow(size, method):
    """Pillow's 8 bits, and the network's, leave small differences."""
    photo = picture("rocket.jpg").resize(size)
    assert np.abs(detect(photo) - detect(photo.resize((336, 252), method))).mean() < 0.007


@pytest.mark.parametrize("threads", [1, 3, 64])
def test_any_number_of_threads_gives_the_same_bytes(threads):
    assert detect(picture("camera.png"), threads=threads).tobytes() == camera().tobytes()


@pytest.mark.parametrize("width, height", [(1, 1), (30000, 20), (3, 900)])
def test_a_plain_picture_of_any_shape_holds_nothing(width, height):
    found = detect(np.full((height, width, 4), 255, np.uint8))
    assert 0 <= found.min() and found[:GROUND].max() < 0.5


def test_hidden_pixels_count_for_nothing():
    pixels = np.array(picture("camera.png"))
    pixels[:, 384:, 3] = 0
    found = detect(pixels)
    pixels[:, 384:, :3] = np.random.default_rng(0).integers(0, 256, (512, 128, 3))
    assert detect(pixels).tobytes() == found.tobytes()
    assert not found[:, :, found.shape[2] * 3 // 4 + 1:].any() and at(found[FIGURE], 110, 250) > 0.9


@pytest.mark.parametrize("spoil, message", [
    (None, b"not installed"),
    (lambda data: b"", b"cut short"),
    (lambda data: data[:-1], b"cut short"),
    (lambda data: data + b"\0", b"damaged"),
], ids=["missing", "empty", "cut", "long"])
def test_a_bad_file_is_refused(tmp_path, spoil, message):
    weights = tmp_path / WEIGHTS.name
    if spoil:
        weights.write_bytes(spoil(WEIGHTS.read_bytes()))
    result = run(np.zeros((1, 1, 4), np.uint8), weights)
    weights.unlink(missing_ok=True)
    assert result.returncode == 1 and message in result.stderr

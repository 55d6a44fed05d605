"""Texture padding and outlines of opaque art, and the margins of the presets."""

import json

import numpy as np
import pytest
from command import seamfield
from PIL import Image
from scipy import ndimage
from sheets import disc, ink, sprites_of

YELLOW, RED, BLACK, WHITE = (240, 200, 60), (200, 20, 20), (0, 0, 0), (255, 255, 255)
DISC = disc(64, 20.3)
BRIGHT = "--preset texture-padding --source luminance"

pytestmark = pytest.mark.usefixtures("in_own_folder")


@pytest.fixture
def in_own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def coverage(blur=0.0):
    """Of two discs, side by side."""
    return np.tile(ndimage.gaussian_filter(np.clip(DISC + 0.5, 0, 1), blur), 2)


def on_ground(ground, left, right, shape):
    colors = np.repeat([left, right], 64, axis=0)
    return np.round(ground + shape[..., None] * (colors - np.array(ground))).astype(np.uint8)


def distance(pixels, options):
    Image.fromarray(pixels).save("in.png")
    seamfield(f"distance {options} --overwrite --output-dir out in.png")
    return np.array(Image.open("out/in.png").convert("RGBA")).astype(int)


def assert_halves(result, left, right, tolerance):
    assert abs(result[:, :63, :3] - left).max() <= tolerance
    assert abs(result[:, 65:, :3] - right).max() <= tolerance


@pytest.mark.parametrize("defringe", ["", "--defringe"])
@pytest.mark.parametrize("shape, tolerance", [
    (coverage().round(), 0), (coverage(), 2), (coverage(0.6), 10)], ids=["hard", "crisp", "soft"])
@pytest.mark.parametrize("ground, options", [
    (BLACK, "--threshold 0.02"), (BLACK, "--threshold 0.25"), (WHITE, "--threshold 0.98 --invert")])
def test_each_island_spreads_its_true_colour(ground, options, shape, tolerance, defringe):
    result = distance(on_ground(ground, YELLOW, RED, shape), f"{BRIGHT} {options} {defringe}")
    assert_halves(result, YELLOW, RED, tolerance)


@pytest.mark.parametrize("mask", [coverage(), coverage() > 0, coverage() >= 0.5],
                         ids=["soft", "loose", "tight"])
def test_a_mask_names_the_islands(mask):
    Image.fromarray(np.round(255 * mask).astype(np.uint8)).save("mask.png")
    result = distance(on_ground((128, 128, 128), BLACK, RED, coverage()),
                      "--preset texture-padding --mask mask.png")
    assert_halves(result, BLACK, RED, 2)


@pytest.mark.parametrize("contour, options", [
    (None, ""), ((0, 40, 120), ""), ((120, 100, 30), "--edges pixel")])
def test_hard_islands_keep_their_texture_and_contour(contour, options):
    pixels = on_ground(BLACK, YELLOW, YELLOW, coverage().round())
    inside = pixels.any(axis=2)
    grain = np.random.default_rng(0).uniform(0.6, 1, (*inside.shape, 1))
    pixels = (pixels * grain).astype(np.uint8)
    if contour:
        pixels[inside & ~ndimage.binary_erosion(inside, np.ones((3, 3)))] = contour
    result = distance(pixels, f"{BRIGHT} --threshold 0.02 {options}")
    assert np.array_equal(result[inside, :3], pixels[inside]) and result[..., :3].any(axis=2).all()


@pytest.mark.parametrize("options, codes", [
    ("", ["no-islands"]), ("--source luminance --threshold 0.99", ["no-islands"]),
    ("--source luminance --threshold 0.02", []), ("--padding 2", [])])
def test_padding_that_changes_nothing_says_so(options, codes):
    distance(on_ground(BLACK, YELLOW, RED, coverage()),
             f"--preset texture-padding --report report {options}")
    with open("report") as report:
        assert json.load(report)["warnings"] == codes


@pytest.mark.parametrize("shape", [coverage().round(), coverage(), coverage(0.8)],
                         ids=["hard", "crisp", "soft"])
@pytest.mark.parametrize("ground, color, options", [
    (WHITE, BLACK, "--invert"), (BLACK, WHITE, ""), (WHITE, BLACK, "--invert --downscale 2"),
    ((240, 230, 200), RED, "--invert --threshold 0.65"),
    (WHITE, BLACK, "--invert --outline-position center")])
def test_an_outline_of_the_inks_colour_is_solid(ground, color, options, shape):
    result = distance(on_ground(ground, color, color, shape),
                      f"--render outline --outline-color #{bytes(color).hex()} {options}")
    step = 64 // len(result)
    assert abs(result[np.tile(DISC, 2)[::step, ::step] > -2.5, :3] - color).max() <= 6


def test_a_glow_leaves_no_seam_either():
    result = distance(on_ground(WHITE, BLACK, BLACK, coverage()),
                      "--preset glow --outline-color black --invert --padding 0")[:, :64, 0]
    assert result[DISC > -0.5].max() <= result[(DISC < -1) & (DISC > -1.5)].max()


def test_an_inside_outline_of_the_grounds_colour_leaves_no_ring():
    result = distance(on_ground(WHITE, BLACK, BLACK, coverage()),
                      "--render outline --outline-position inside --outline-color white --invert")
    assert result[np.tile(DISC, 2) < 6, :3].min() >= 245


@pytest.mark.parametrize("options, margin", [
    ("outline --effect-width 2", 9), ("outline --effect-width 20", 21),
    ("outline --offset-x -7.5", 17), ("glow --effect-width 40 --downscale 2", 40),
    ("shadow --offset-y 30", 38), ("msdf --spread 12 --downscale 1", 12),
    ("mapbox --spread 8", 12)])
def test_the_margin_of_a_preset_follows(options, margin):
    result = distance(ink(disc(16, 8), WHITE), f"--preset {options}")
    seamfield(f"atlas --preset {options} --output sheet in.png")
    assert len(result) == (8 if "--downscale 2" in options else 16) + 2 * margin
    assert sprites_of("sheet")["in"].shape == result.shape
    values = result[..., 0 if "msdf" in options else 3]
    assert max(values[[0, -1]].max(), values[:, [0, -1]].max()) <= 16

"""Select > Subject in a real GIMP, with the model and without."""

import os

import numpy as np
import pytest
from helpers import Gimp, Refused, add_layer, new_layer, run_filter, select, selected, two_colours
from PIL import Image, ImageDraw
from weights import INSTALLED, installed, needs_model

DATA = f"{os.environ['SOURCE_DIR']}/tests/data"
CAMERA = np.asarray(Image.open(f"{DATA}/camera.png"))
Y, X = np.indices((150, 200)) + 0.5
DISC = np.clip(35.5 - np.hypot(X - 130, Y - 70), 0, 1)


def subject(layer):
    run_filter("select-subject", layer)
    return selected(layer.get_image())


def overlap(a, b):
    return ((a > 0.5) & (b > 0.5)).sum() / ((a > 0.5) | (b > 0.5)).sum()


@needs_model
@installed()
def test_the_man_is_selected_whatever_the_selection_and_the_profile():
    man = subject(new_layer(CAMERA))
    coat = np.s_[200:450, 20:130]
    assert man[coat][CAMERA[coat] < 50].mean() > 0.98 and man[160, 230] == 1
    assert not man[:50].any() and not man[:, 430:].any()

    layer = select(new_layer(CAMERA), CAMERA > 200)
    run_filter("snap", layer, start="subject", reach=1)
    assert np.array_equal(selected(layer.get_image()), man)

    layer = new_layer(np.dstack([CAMERA] * 3).astype(np.uint16) * 257, "U16_NON_LINEAR")
    layer.get_image().convert_color_profile(Gimp.ColorProfile.new_rgb_srgb_linear(), 1, False)
    assert overlap(subject(layer), man) > 0.9


@needs_model
@installed()
def test_a_cut_out_on_a_layer_that_hangs_over_the_canvas():
    image = new_layer(np.zeros((200, 300, 3), np.uint8)).get_image()
    pixels = np.dstack([two_colours(np.ones(X.shape)), 255 * DISC]).astype(np.uint8)
    expected = np.zeros((200, 300))
    expected[:130, 110:] = DISC[20:, :190]
    assert overlap(subject(add_layer(image, pixels, 110, -20)), expected) > 0.97


@needs_model
@installed()
@pytest.mark.parametrize("shape", [(150, 200, 3), (1, 1, 3)])
def test_the_model_finds_nothing_in_a_plain_picture(shape):
    with pytest.raises(Refused, match="No subject"):
        subject(new_layer(np.full(shape, 200, np.uint8)))


def frame():
    ink = np.zeros((400, 500))
    ink[60:341, 100:401] = 1
    ink[90:311, 130:371] = 0
    return ink


def word():
    large = Image.new("L", (2000, 1600))
    for left in range(160, 1800, 340):
        ImageDraw.Draw(large).ellipse((left, 640, left + 300, 960), outline=255, width=80)
    return np.asarray(large.reduce(4)) / 255


@needs_model
@installed()
@pytest.mark.parametrize("draw", [frame, word])
def test_flat_art_keeps_its_holes(draw):
    ink = draw()
    pixels = np.round(255 - ink[..., None] * [235, 195, 95]).astype(np.uint8)
    assert overlap(subject(new_layer(pixels)), ink) > 0.98


@needs_model
@installed()
def test_a_white_highlight_on_a_white_ground_is_no_hole():
    shade = np.clip(np.hypot(X - 125, Y - 65) / 20 - 0.3, 0, 1)
    pixels = np.round(255 - (DISC * shade)[..., None] * [60, 200, 200]).astype(np.uint8)
    assert overlap(subject(new_layer(pixels)), DISC) > 0.97


def test_colour_serves_without_the_model_and_with_a_damaged_one():
    without = subject(new_layer(two_colours(DISC)))
    assert overlap(without, DISC) > 0.97
    INSTALLED.write_text("not a model")
    try:
        assert np.array_equal(subject(new_layer(two_colours(DISC))), without)
    finally:
        INSTALLED.unlink()


@pytest.mark.parametrize("value, channels", [(200, 3), (0, 4)])
def test_finding_nothing_keeps_the_selection(value, channels):
    layer = select(new_layer(np.full((150, 200, channels), value, np.uint8)), DISC > 0.5)
    with pytest.raises(Refused, match="No subject"):
        run_filter("snap", layer, start="subject")
    assert np.array_equal(selected(layer.get_image()), DISC > 0.5)


def test_a_subject_can_be_tracked_and_made_a_path():
    layer = new_layer(two_colours(DISC))
    add_layer(layer.get_image(), two_colours(np.roll(DISC, 4, axis=1)))
    run_filter("snap", layer, start="subject", track=True, output="path")
    assert len(layer.get_image().get_paths()) == len(layer.get_image().get_channels()) == 2

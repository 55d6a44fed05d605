"""Objects by points and by rough selections, from a script. Each call with the model encodes a
picture, so there are few."""

import os

import numpy as np
import pytest
from helpers import Refused, add_layer, new_layer, run_filter, select, selected, two_colours
from PIL import Image
from scipy import ndimage
from weights import OBJECT_WEIGHTS, installed, needs_model, needs_object_model

DATA = f"{os.environ['SOURCE_DIR']}/tests/data"
COINS = np.asarray(Image.open(f"{DATA}/coins.png"))
COIN_NUMBERS = ndimage.label(np.asarray(Image.open(f"{DATA}/coins-mask.png").convert("L")) > 127)[0]
CAMERA = np.asarray(Image.open(f"{DATA}/camera.png"))
Y, X = np.indices((150, 200)) + 0.5
DISC = np.clip(35.5 - np.hypot(X - 130, Y - 70), 0, 1)


def select_object(layer, name="select-object", **arguments):
    run_filter(name, layer, **arguments)
    return selected(layer.get_image())


def overlap(a, b):
    return ((a > 0.5) & (b > 0.5)).sum() / ((a > 0.5) | (b > 0.5)).sum()


def coins_at(*points):
    return np.isin(COIN_NUMBERS, [COIN_NUMBERS[y, x] for x, y in points])


@needs_object_model
@installed(OBJECT_WEIGHTS)
def test_points_name_coins_on_a_moved_layer_whatever_is_selected():
    image = new_layer(np.zeros((330, 400), np.uint8)).get_image()
    layer = select(add_layer(image, COINS, 10, 20), np.indices((330, 400))[1] < 50)
    found = select_object(layer, include=" 55,75; 345.5, 65\n222,215 ")
    assert overlap(found[20:323, 10:394], coins_at((45, 55), (335, 45), (212, 195))) > 0.9
    assert ndimage.label(found > 0.5)[1] == 3


@needs_object_model
@installed(OBJECT_WEIGHTS)
def test_further_points_add_and_take_away():
    found = select_object(new_layer(CAMERA), "snap", start="object", include="80,300 230,160",
                          exclude="290,145")
    coat = np.s_[200:450, 20:130]
    assert found[coat][CAMERA[coat] < 50].mean() > 0.95 and found[160, 230] == 1
    assert found[145, 290] == 0 and not found[:50].any() and not found[:, 430:].any()


@needs_object_model
@installed(OBJECT_WEIGHTS)
def test_select_subject_takes_what_each_region_of_a_selection_surrounds():
    coins = coins_at((100, 55), (275, 195))
    lasso = np.roll(ndimage.binary_dilation(coins, iterations=9), 3, axis=1)
    assert overlap(select_object(select(new_layer(COINS), lasso), "select-subject"), coins) > 0.9


@needs_object_model
@installed(OBJECT_WEIGHTS)
def test_a_small_object_in_a_large_picture_keeps_its_outline():
    """The star's arms are as wide as a cell of the first mask."""
    rows, columns = np.indices((160, 160)) - 79.5
    arms = 40 + 22 * np.cos(7 * np.arctan2(rows, columns))
    star = np.clip(arms - np.hypot(rows, columns), 0, 1)
    pixels = np.tile(two_colours(np.zeros((160, 160))), (14, 20, 1))
    pixels[1440:1600, 2080:2240] = two_colours(star)
    found = select_object(new_layer(pixels), include="2160,1520")
    assert overlap(found[1440:1600, 2080:2240], star) > 0.97 and found.sum() < 1.03 * star.sum()


@pytest.mark.parametrize("rough", [np.hypot(X - 133, Y - 68) < 44,
                                   (abs(X - 130) < 40) & (abs(Y - 70) < 42)], ids=["lasso", "box"])
def test_without_any_model_a_selection_still_snaps(rough):
    assert overlap(select_object(select(new_layer(two_colours(DISC)), rough)), DISC) > 0.97


@needs_model
@installed()
def test_the_subject_model_serves_for_a_loose_box():
    other = np.roll(DISC, -85, axis=1)
    layer = select(new_layer(two_colours(DISC + other)), X > 86)
    assert overlap(select_object(layer, "select-subject"), DISC) > 0.95


@pytest.mark.parametrize("arguments, message", [
    ({"include": "200,10"}, "200,10 lies outside the picture, which has 200 × 150"),
    ({"include": "60,60 5,-1"}, "5,-1 lies outside the picture"),
    ({"include": "60,60", "exclude": f"1,{10**30}"}, "outside the picture"),
    ({"include": "5,5"}, "5,5 lies outside the layer"),
    *(({"include": text}, "is not a list of points")
      for text in ("60", "60 60", "60,60,70,70", "60,60 dog", "nan,1", "60,", "(60,60)")),
    ({"include": "60,60 " * 65}, "up to 64 points"),
    ({"include": " "}, "Name a point"),
    ({"exclude": "60,60"}, "Name a point"),
    ({"include": "60,60", "start": "subject"}, "only count if"),
    ({"include": "60,60"}, "Points need the model for objects"),
])
def test_bad_points_are_refused(arguments, message):
    image = new_layer(two_colours(DISC)).get_image()
    with pytest.raises(Refused, match=message):
        select_object(add_layer(image, two_colours(DISC), 20, 20), **arguments)
    assert not selected(image).any()

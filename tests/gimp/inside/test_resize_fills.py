"""The fill within a resize: removal, and extension with new content."""

import numpy as np
import pytest
from helpers import (PRECISIONS, Gimp, add_layer, add_mask, call, new_layer, noise, read,
                     run_filter, size)

RGB = "R'G'B' u8"
TOURIST = np.s_[20:40, 30:45]
HALO = np.s_[18:42, 28:47]
EXTEND = dict(method="reframe", allow_warp=False, allow_crop=False)


def gravel(width=96, height=64):
    return 120 + noise(width, height) // 16


def square(precision="U8_NON_LINEAR", indexed=False):
    """A red tourist on gravel, selected."""
    pixels = gravel()
    pixels[TOURIST] = 255, 0, 0
    layer = new_layer(pixels, precision, RGB)
    if indexed:
        layer.get_image().convert_indexed(0, 0, 16, False, False, "")
    layer.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 30, 20, 15, 20)
    return layer


def is_gravel(pixels):
    return (abs(pixels[..., :3].astype(int) - 128) < 24).all()


def assert_only_the_tourist_goes(layer, **arguments):
    before = read(layer)
    run_filter("resize", layer, selection="remove", **arguments)
    after = read(layer).copy()
    assert is_gravel(read(layer, RGB))
    after[HALO] = before[HALO]
    assert np.array_equal(after, before)


@pytest.mark.parametrize("precision", PRECISIONS)
def test_reframe_fills_what_it_removes(precision):
    assert_only_the_tourist_goes(square(precision), method="reframe", restore_size=False)


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize("method", ["natural", "seams", "reframe"])
def test_every_method_can_remove_by_a_fill(method, indexed):
    assert_only_the_tourist_goes(square(indexed=indexed), method=method, removal="fill")


@pytest.mark.parametrize("method, removal", [("natural", "auto"), ("reframe", "seams")])
def test_seams_close_the_gap(method, removal):
    layer = run_filter("resize", square(), selection="remove", method=method, removal=removal,
                       restore_size=False)
    assert size(layer) == (81, 64)


def test_layers_and_masks_are_filled_alike_and_a_caption_and_the_selection_stay():
    layer = square()
    image = layer.get_image()
    twin = add_layer(image, read(layer))
    mask = add_mask(twin, read(layer)[..., :1])
    caption = add_layer(image, noise(50, 8, 4), 10, 26)
    selection = read(image.get_selection())

    run_filter("resize", layer, selection="remove", removal="fill", all_layers=True)
    assert is_gravel(read(twin)) and np.array_equal(read(twin), read(layer))
    assert is_gravel(read(mask))
    assert np.array_equal(read(image.get_selection()), selection)
    assert np.array_equal(read(caption), noise(50, 8, 4))


def landscape():
    """A blue sky that fades sideways, over gravel."""
    pixels = gravel()
    pixels[:32] = np.linspace((100, 150, 220), (120, 170, 240), 96)
    return pixels


@pytest.mark.parametrize("precision", [*PRECISIONS, "indexed"])
def test_new_content_continues_sky_and_ground(precision):
    layer = new_layer(landscape(), precision.replace("indexed", "U8_NON_LINEAR"), RGB)
    if precision == "indexed":
        layer.get_image().convert_indexed(0, 0, 64, False, False, "")
    source = read(layer)
    run_filter("resize", layer, width=120, height=84, anchor="center", **EXTEND)
    shown = read(layer, RGB)
    assert np.array_equal(read(layer)[10:74, 12:108], source)
    is_sky = shown[..., 2] > 178  # half-way between the two blues
    assert is_sky[:38].all() and not is_sky[46:].any()


def test_new_content_is_in_layers_and_masks_but_not_in_the_selection():
    layer = new_layer(landscape())
    image = layer.get_image()
    twin = add_layer(image, landscape())
    mask = add_mask(twin, np.full((64, 96), 200, np.uint8))
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 96, 20)

    run_filter("resize", layer, height=80, anchor="bottom", all_layers=True, **EXTEND)
    selection = read(image.get_selection())
    assert np.array_equal(read(twin), read(layer)) and (read(mask) == 200).all()
    assert not selection[:16].any() and selection[16:36].all()


def test_continuing_a_busy_edge_is_reported():
    layer = new_layer(noise(12, 8).repeat(8, 0).repeat(8, 1))
    _, _, warning, *_ = call("plug-in-seamfield-resize", image=layer.get_image(), drawables=[layer],
                             width=120, **EXTEND)
    assert "Check the new area" in warning and size(layer) == (120, 64)

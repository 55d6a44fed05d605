"""Steering Reframe through the procedure: the focus, variations, the margin, the blur, and the crop
that it returns."""

import numpy as np
import pytest
from discs import two_discs
from helpers import (PRECISIONS, Gimp, add_channel, add_layer, add_mask, bounds, call, new_layer,
                     noise, read, run_filter, select, selected)
from scipy.ndimage import gaussian_filter

CROP = dict(allow_warp=False, allow_extend=False)
BLUR = dict(allow_warp=False, allow_crop=False, extend_with="blur", anchor="top", height=180)


def crop_of(layer, **arguments):
    return tuple(call("plug-in-seamfield-resize", image=layer.get_image(), drawables=[layer],
                      **arguments)[3:])


def halves():
    """120 by 60: noisy red on the left, and noisy blue on the right."""
    return noise(120, 60) // 4 + np.uint8([[190, 20, 20]] * 60 + [[20, 20, 190]] * 60)


def test_scripts_reframe_unless_told_otherwise():
    plain, named, natural = (read(run_filter("resize", new_layer(two_discs()), width=100, **method))
                             for method in ({}, {"method": "reframe"}, {"method": "natural"}))
    assert np.array_equal(plain, named) and not np.array_equal(plain, natural)


def test_the_crop_is_what_the_result_shows_wherever_the_layer_lies():
    layer = new_layer(noise(160, 100))
    layer.set_offsets(-7, 11)
    assert crop_of(layer, width=100, anchor="right", **CROP) == (60, 0, 100, 100)
    assert np.array_equal(read(layer), noise(160, 100)[:, 60:])


@pytest.mark.parametrize("arguments", [
    dict(method="natural", width=70), dict(method="seams", width=70), BLUR])
def test_without_a_crop_the_whole_source_is_returned(arguments):
    assert crop_of(new_layer(halves()), **arguments) == (0, 0, 120, 60)


@pytest.mark.parametrize("share", [0.05, 0.5, 0.95])
def test_the_focus_stays_and_one_axis_is_enough(share):
    left, _, width, _ = crop_of(new_layer(two_discs()), width=100, focus_x=share, **CROP)
    assert left < 400 * share < left + width
    upright = new_layer(two_discs().transpose(1, 0, 2).copy())
    _, top, _, height = crop_of(upright, height=100, focus_y=share, **CROP)
    assert top < 400 * share < top + height


def test_variations_differ_and_end():
    best, second, far, farther = (crop_of(new_layer(two_discs()), width=100, variation=n, **CROP)
                                  for n in (0, 1, 98, 99))
    assert abs(best[0] - second[0]) > 50 and far == farther


@pytest.mark.parametrize("margin", [0, 10, 25])
def test_a_margin_centres_the_product(margin):
    pixels = np.full((200, 300, 3), 255, np.uint8)
    pixels[20:100, 30:150] = noise(120, 80) // 2
    result = read(run_filter("resize", new_layer(pixels), width=100, height=100, margin=margin))
    rows, columns = np.nonzero(result.max(2) < 200)
    assert abs(columns.min() - margin) <= 2 and abs(99 - columns.max() - margin) <= 2
    assert abs(rows.min() - (99 - rows.max())) <= 2


@pytest.mark.parametrize("precision", PRECISIONS)
def test_the_blur_is_of_light_in_every_precision(precision):
    """The copy is three times as large, so the result shows its middle third."""
    layer = new_layer(halves(), precision, "R'G'B' u8")
    before, light = read(layer), read(layer, "RGB float")
    run_filter("resize", layer, **BLUR)
    expected = gaussian_filter(light[:, 40:80].repeat(3, 0).repeat(3, 1), (8, 8, 0))
    assert np.array_equal(read(layer)[:60], before) and not layer.has_alpha()
    assert abs(read(layer, "RGB float") - expected)[60:].max() < 0.02


def test_masks_are_blurred_along_but_selections_channels_and_retouching_are_not():
    layer = new_layer(halves())
    image = layer.get_image()
    white = np.full((60, 120), 255, np.uint8)
    mask, channel = add_mask(layer, white), add_channel(image, white)
    retouching = add_layer(image, halves()[:, 10:110].copy(), 10, 0)
    run_filter("resize", select(layer, white / 255), all_layers=True, **BLUR)

    assert read(mask).shape == (180, 120, 1) and (read(mask) == 255).all()
    for coverage in read(channel)[..., 0] / 255, selected(image):
        assert (coverage[:60] == 1).all() and not coverage[60:].any()
    assert bounds(retouching) == (10, 0, 100, 60)


def test_hidden_colours_stay_out_of_the_blur():
    pixels = np.dstack([halves(), np.uint8([[255] * 60 + [0] * 60] * 60)])
    added = read(run_filter("resize", new_layer(pixels), **BLUR))[60:]
    assert added[:, 0, 3].min() == 255 and added[:, -1, 3].max() == 0
    assert added[added[..., 3] > 8][:, 2].max() < 70


def test_an_indexed_layer_gets_the_blur_in_its_palette():
    layer = new_layer(noise(120, 60, 1).repeat(3, 2) // 2 + np.uint8(np.arange(120)[:, None]))
    image = layer.get_image()
    image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 32, False,
                          False, "")
    before, colours = read(layer), read(layer, "R'G'B' u8")
    twin = run_filter("resize", new_layer(colours), **BLUR)
    run_filter("resize", layer, **BLUR)

    error = read(layer, "R'G'B' u8").astype(float) - read(twin)
    assert np.array_equal(read(layer)[:60], before) and image.get_palette().get_color_count() <= 32
    assert abs(error).max() < 20 and abs(gaussian_filter(error, (2, 2, 0))).max() < 5

"""Reframing through the procedure: its arguments, the added area, warnings and banners."""

import os

import numpy as np
import pytest
import weights
from helpers import (PRECISIONS, Gegl, Gimp, Refused, add_group, add_layer, add_mask, bounds, call,
                     file, new_layer, noise, read, run_filter, size, snapshot)
from scipy.ndimage import gaussian_filter

DATA = f"{os.environ['SOURCE_DIR']}/tests/data"
CROP = dict(method="reframe", allow_warp=False, allow_extend=False)
EXTEND = dict(method="reframe", allow_warp=False, allow_crop=False)


def resize(layer, **arguments):
    """The layer, the back end and the warning."""
    return call("plug-in-seamfield-resize", image=layer.get_image(), drawables=[layer],
                **arguments)[:3]


def camera():
    return Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file(f"{DATA}/camera.png")).get_layers()[0]


@pytest.mark.parametrize("anchor, left", [("left", 0), ("center", 30), ("right", 60)])
def test_a_crop_keeps_every_bit_on_the_anchored_side(anchor, left):
    layer, _, warning = resize(new_layer(noise(160, 100)), width=100, anchor=anchor, **CROP)
    assert np.array_equal(read(layer), noise(160, 100)[:, left:left + 100]) and not warning


def test_allowing_nothing_is_an_error():
    layer = new_layer(noise(60, 40))
    before = snapshot(layer.get_image())
    with pytest.raises(Refused, match="(?i)crop"):
        resize(layer, width=40, allow_extend=False, **EXTEND)
    assert snapshot(layer.get_image()) == before


@pytest.mark.parametrize("precision", PRECISIONS)
def test_a_product_on_white_is_never_touched(precision):
    pixels = np.full((60, 100, 3), 255, np.uint8)
    pixels[10:50, 8:92] = noise(84, 40) // 2
    layer = new_layer(pixels, precision, "R'G'B' u8")
    source = read(layer)
    result = read(run_filter("resize", layer, height=100, method="reframe", anchor="top"))
    assert np.array_equal(result[:60], source) and (result[60:] == source[0, 0]).all()


@pytest.mark.parametrize("indexed", [False, True])
@pytest.mark.parametrize("channels", [1, 3, 4])
def test_a_transparent_extension_adds_alpha(channels, indexed):
    layer = new_layer(noise(40, 30, channels))
    if indexed:
        layer.get_image().convert_indexed(0, 0, 16, False, False, "")
    source = read(layer, "R'G'B'A u8")
    run_filter("resize", layer, width=60, anchor="right", extend_with="transparent", **EXTEND)
    result = read(layer, "R'G'B'A u8")
    assert np.array_equal(result[:, 20:], source) and not result[:, :20, 3].any()


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "FLOAT_LINEAR"])
def test_an_extension_of_the_background_colour_shows_through_all_layers(precision):
    layer = new_layer(noise(40, 30), precision, "R'G'B' u8")
    image = layer.get_image()
    mask = add_mask(layer, read(layer)[..., :1] / 2 if "FLOAT" in precision else noise(40, 30, 1))
    add_layer(image, noise(40, 30, 4), encoding="R'G'B'A u8")
    Gimp.context_push()
    Gimp.context_set_background(Gegl.Color.new("#2080c0"))
    run_filter("resize", layer, height=50, anchor="top", extend_with="color", all_layers=True,
               **EXTEND)
    Gimp.context_pop()

    shown = read(Gimp.Layer.new_from_visible(image, image, ""), "R'G'B'A u8")
    assert (shown[30:] == (0x20, 0x80, 0xc0, 255)).all() and size(mask) == (40, 50)


def test_the_model_is_asked_for_in_vain():
    with pytest.raises(Refused, match="seamfield model install|ONNX"):
        resize(camera(), width=300, method="reframe", detector="model")
    assert size(resize(camera(), width=300, method="reframe")[0]) == (300, 512)


@weights.needs_model
@weights.installed()
def test_the_model_keeps_a_face_that_the_centre_would_cut():
    """The man's face spans columns 195 to 265 of camera.png."""
    source = read(camera())
    layer, _, warning = resize(camera(), width=130, detector="model", **CROP)
    left = next(x for x in range(400) if np.array_equal(source[:, x:x + 130], read(layer)))
    assert 135 <= left <= 190 and not warning


@weights.needs_model
@weights.installed()
def test_a_squeezed_figure_is_reported():
    assert "squeezed" in resize(camera(), width=150, method="natural")[2]
    assert not resize(camera(), width=500, method="natural")[2]


def disc(diameter):
    rows, columns = np.indices((diameter, diameter)) + 0.5 - diameter / 2
    pixels = np.zeros((diameter, diameter, 4), np.uint8) + np.uint8([255, 0, 0, 0])
    pixels[..., 3] = 255 * np.clip(diameter / 2 - np.hypot(rows, columns) + 0.5, 0, 1)
    return pixels


def photograph():
    return gaussian_filter(noise(600, 300), (2, 2, 0))


def add_text(image, x, y):
    text = Gimp.TextLayer.new(image, "Sale", Gimp.context_get_font(), 40, Gimp.Unit.pixel())
    image.insert_layer(text, None, 0)
    text.set_offsets(x, y)
    return text


def drawn_box(layer):
    rows, columns = np.nonzero(read(layer)[..., 3] > 127)
    x, y = bounds(layer)[:2]
    return x + columns.min(), y + rows.min(), np.ptp(columns) + 1, np.ptp(rows) + 1


@pytest.mark.parametrize("width, height", [(300, 300), (150, 300), (200, 250), (1200, 900)])
@pytest.mark.parametrize("kind", ["small", "large", "masked group"])
def test_a_banner_keeps_its_logo_round_and_its_text_editable(width, height, kind):
    image = new_layer(photograph()).get_image()
    group = add_group(image) if kind == "masked group" else None
    if kind == "large":
        logo = add_layer(image, np.pad(disc(70), ((15, 215), (515, 15), (0, 0))))
    else:
        logo = add_layer(image, disc(70), 515, 15, group)
    if group:
        add_mask(group, np.full((70, 70), 255, np.uint8))
    text = add_text(image, 20, 235)
    text_width = text.get_width()

    run_filter("resize", text, width=width, height=height, method="reframe", all_layers=True)
    x, y, across, down = drawn_box(logo)
    margin = across * 15 / 70
    assert abs(across - down) <= 1 and across > 30 and size(image) == (width, height)
    assert abs(width - x - across - margin) <= 3 and abs(y - margin) <= 3
    assert kind != "large" or bounds(logo) == (0, 0, width, height)

    x, y, across, down = bounds(text)
    assert text.is_text_layer() and text.get_text() == "Sale"
    assert abs(text.get_font_size()[0] / 40 - across / text_width) < 0.05
    assert 0 < x < width / 4 and height * 0.8 < y + down < height and x + across < width


def test_a_plain_band_still_runs_from_edge_to_edge():
    blue = np.full((300, 600, 4), (0, 0, 255, 255), np.uint8)
    for pixels, y in (blue[:50], 235), (np.pad(blue[:50], ((235, 15), (0, 0), (0, 0))), 0):
        image = new_layer(photograph()).get_image()
        band, logos = add_layer(image, pixels, 0, y), add_layer(image, noise(600, 30))
        text = add_text(image, 20, 236)
        run_filter("resize", text, width=600, height=150, all_layers=True, **CROP)
        left, top, across, down = drawn_box(band)
        assert (left, across, down) == (0, 600, 25) and abs(bounds(text)[1] - top) <= 2
        assert size(logos) == (300, 15)

    layer = new_layer(photograph())
    sidebar = add_layer(layer.get_image(), blue[:, :100])
    run_filter("resize", layer, width=150, all_layers=True, **CROP)
    assert bounds(sidebar) == (0, 0, 50, 300) and (read(sidebar) == blue[0, 0]).all()


def test_a_hidden_layer_does_not_steer_the_shown_ones():
    places = []
    for has_hidden in False, True:
        image = new_layer(photograph()).get_image()
        text = add_text(image, 20, 200)
        if has_hidden:
            add_layer(image, noise(340, 60), 20, 190).set_visible(False)
        run_filter("resize", text, width=200, all_layers=True, **CROP)
        places.append(bounds(text))
    assert places[0] == places[1]


@pytest.mark.parametrize("height, warns", [(150, False), (40, True)])
def test_text_that_becomes_tiny_is_warned_of(height, warns):
    text = add_text(new_layer(photograph()).get_image(), 20, 200)
    assert ("small to read" in resize(text, height=height, all_layers=True, **CROP)[2]) == warns


def test_text_in_a_box_and_with_markup_is_scaled_whole():
    image = new_layer(photograph()).get_image()
    boxed, marked = add_text(image, 20, 20), add_text(image, 380, 200)
    boxed.resize(200, 60)
    marked.set_markup('<span size="40960">size="7"</span> up')
    widths = drawn_box(boxed)[2], drawn_box(marked)[2]

    run_filter("resize", boxed, width=300, height=150, method="reframe", all_layers=True)
    assert size(boxed) == (100, 30) and boxed.is_text_layer() and marked.is_text_layer()
    assert np.allclose([drawn_box(boxed)[2], drawn_box(marked)[2]], np.divide(widths, 2), atol=3)
    assert "7" in marked.get_markup()


def test_the_picture_guides_while_the_text_is_selected():
    results = []
    for index in 0, 1:
        image = camera().get_image()
        add_text(image, 400, 20)
        run_filter("resize", image.get_layers()[index], width=250, all_layers=True, **CROP)
        results.append(read(image.get_layers()[1]))
    assert np.array_equal(*results)


def test_retouching_stays_on_the_picture():
    layer = new_layer(photograph())
    patch = np.zeros((300, 600, 4), np.uint8)
    patch[100:140, 520:560] = np.pad(photograph()[100:140, 520:560] + 5, ((0, 0), (0, 0), (0, 1)),
                                     constant_values=255)
    retouching = add_layer(layer.get_image(), patch)
    run_filter("resize", layer, width=500, anchor="left", all_layers=True, **CROP)
    assert np.array_equal(read(retouching), patch[:, :500])


@pytest.mark.parametrize("channels", [3, 4])
def test_an_indexed_picture_is_extended_with_a_blur_of_its_palette(channels):
    y, x = np.mgrid[:60, :80]
    pixels = np.uint8(np.dstack([3 * x, 4 * y, 240 - 3 * x, 0 * x + 255])[..., :channels])
    indexed = new_layer(pixels)
    indexed.get_image().convert_indexed(Gimp.ConvertDitherType.NONE,
                                        Gimp.ConvertPaletteType.GENERATE, 128, False, False, "")
    bars = [read(run_filter("resize", layer, width=160, extend_with="blur", allow_crop=False,
                            allow_warp=False, anchor="center"), "R'G'B'A u8")[:, :40].astype(int)
            for layer in (new_layer(pixels), indexed)]
    assert np.abs(bars[0] - bars[1]).mean() < 8
    assert len(np.unique(bars[1].reshape(-1, 4), axis=0)) > 8

"""The renderings that keep the art: texture padding and outlines."""

import numpy as np
import pytest
from helpers import (PRECISIONS, Gegl, Gimp, Refused, add_filter, add_layer, call, new_layer,
                     noise, read, run_filter, seen, select)
from scipy import ndimage

RED, BLUE = (200, 10, 30), (20, 90, 250)
RADIUS = np.hypot(*(np.mgrid[:90, :90] - 44.6))


def make(layer, output, **arguments):
    """What the image shows afterwards, hidden colours aside."""
    if output == "live":
        add_filter(layer, **arguments)
        return seen(layer.get_image())
    return seen(run_filter("distance", layer, output=output, **arguments).get_image())


def pad(layer, **arguments):
    return read(run_filter("distance", layer, render="nearest-color", **arguments))


def sprites():
    """Opaque red, blue glass, and a black shadow that fades to nothing."""
    pixels = np.zeros((20, 90, 4), np.uint8)
    pixels[..., :3] = 77
    pixels[5:15, 5:15] = *RED, 255
    pixels[5:15, 35:45] = *BLUE, 254
    pixels[5:15, 65:75] = 0
    pixels[5:15, 65:75, 3] = np.linspace(128, 1, 10)
    return pixels


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("channels, encoding", [([0, 1, 2, 3], "R'G'B'A u8"), ([2, 3], "Y'A u8")])
def test_padding_changes_only_transparent_pixels(channels, encoding, precision):
    layer = new_layer(sprites()[..., channels].copy(), precision, encoding)
    before = read(layer)
    after, visible = pad(layer), before[..., -1] > 0
    assert np.array_equal(after[visible], before[visible])
    assert np.array_equal(after[..., -1], before[..., -1])
    for columns, island in (slice(0, 25), 10), (slice(25, 55), 40), (slice(55, 90), 70):
        assert (after[:, columns, :-1] == before[10, island, :-1]).all()


def test_padding_spares_the_faintest_pixel():
    pixels = np.zeros((4, 9, 4), np.float32)
    pixels[0, 0], pixels[3, 8] = (1, 0, 0, 1), (0, 0, 1, 1e-7)
    assert np.array_equal(pad(new_layer(pixels, "FLOAT_LINEAR"))[3, 8], pixels[3, 8])


def test_defringe_spreads_only_opaque_pixels():
    result = pad(new_layer(sprites()), defringe=True)
    assert (result[..., :3] == RED).all() and np.array_equal(result[..., 3], sprites()[..., 3])


def islands():
    pixels, shape = noise(50, 20) // 16, np.zeros((20, 50), bool)
    pixels[5:15, 5:15], pixels[5:15, 35:45] = RED, BLUE
    shape[5:15, 5:15] = shape[5:15, 35:45] = True
    return pixels, shape


def assert_islands_have_spread(pixels):
    assert (pixels[:, :25, :3] == RED).all() and (pixels[:, 25:, :3] == BLUE).all()
    assert (pixels[..., 3:] == 255).all()


@pytest.mark.parametrize("output", ["replace", "new-layer", "new-image"])
@pytest.mark.parametrize("source", ["auto", "selection"])
@pytest.mark.parametrize("has_alpha", [False, True])
def test_selected_islands_of_an_opaque_picture_spread(has_alpha, source, output):
    pixels, shape = islands()
    layer = select(new_layer(pixels), shape)
    if has_alpha:
        layer.add_alpha()
    assert_islands_have_spread(pad(layer, source=source, output=output))
    assert Gimp.Selection.bounds(layer.get_image())[1:] == (True, 5, 5, 45, 15)


@pytest.mark.parametrize("defringe", [False, True])
def test_islands_may_be_what_is_not_selected(defringe):
    pixels, shape = islands()
    layer = select(new_layer(pixels), ~shape)
    assert_islands_have_spread(pad(layer, source="selection", invert=True, defringe=defringe))


@pytest.mark.parametrize("output", ["replace", "live"])
def test_bright_islands_of_an_opaque_picture_spread(output):
    assert_islands_have_spread(make(new_layer(islands()[0]), output, render="nearest-color",
                                    source="luminance", threshold=0.2))


def test_a_mask_names_the_islands_and_the_selection_limits_the_result():
    pixels, shape = islands()
    layer = select(new_layer(pixels), np.tile(np.arange(50) < 25, (20, 1)))
    mask = add_layer(layer.get_image(), white(1.0 * shape[2:, 3:]))
    mask.set_offsets(3, 2)
    result = pad(layer, mask=mask)
    assert (result[:, :25] == RED).all() and np.array_equal(result[:, 25:], pixels[:, 25:])


def test_a_script_learns_that_nothing_was_padded():
    for pixels, is_told in (islands()[0], True), (sprites(), False):
        layer = new_layer(pixels)
        results = call("plug-in-seamfield-distance", image=layer.get_image(), drawables=[layer],
                       render="nearest-color")
        assert ("Nothing has changed" in (results[2] or "")) == is_told


@pytest.mark.parametrize("output", ["replace", "new-layer", "live"])
def test_outline_of_a_scan_leaves_no_seam(output):
    scan = np.round(255 * np.clip(RADIUS - 24, 0, 1)).astype(np.uint8)
    result = make(new_layer(np.dstack([scan] * 3)), output, render="outline", invert=True)
    assert result[RADIUS < 30, :3].max() <= 26 and result[RADIUS > 34].min() == 255


@pytest.mark.parametrize("position", ["outside", "center"])
@pytest.mark.parametrize("color", ["#000060", "#0000609a"])
def test_a_glow_above_a_scan_looks_as_it_does_on_it(position, color):
    scan = np.dstack([np.round(255 * np.clip(RADIUS - 24, 0, 1)).astype(np.uint8)] * 3)
    on, above = (make(new_layer(scan), output, render="glow", invert=True, effect_width=4.0,
                      outline_position=position, outline_color=Gegl.Color.new(color))
                 for output in ("replace", "new-layer"))
    assert np.abs(on.astype(int) - above).max() <= 4


def test_a_loose_selection_spreads_no_hidden_colour():
    layer = select(new_layer(sprites()), np.tile(np.arange(90) < 25, (20, 1)))
    assert (pad(layer, source="selection")[..., :3] == RED).all()


def test_without_a_selection_transparency_is_padded():
    assert np.array_equal(pad(new_layer(sprites()), source="selection"), pad(new_layer(sprites())))
    with pytest.raises(Refused, match="Nothing is selected"):
        pad(new_layer(islands()[0]), source="selection")


def white(alpha):
    return np.dstack([np.full(alpha.shape, 255)] * 3 + [np.round(255 * alpha)]).astype(np.uint8)


def text():
    image = Gimp.Image.new(90, 90, Gimp.ImageBaseType.RGB)
    Gimp.text_font(image, None, 12, 12, "Wavy\nsig&l\n#@%e", 0, True, 19, Gimp.context_get_font())
    return white(seen(image)[..., 3] / 255)


def soft_disc():
    return white(np.clip(0.5 + (24 - RADIUS) / 16, 0, 1))


def depth(art):
    """Roughly how far each pixel is outside the art's shape."""
    return ndimage.distance_transform_edt(art[..., 3] < 128)


@pytest.mark.parametrize("output", ["replace", "new-layer", "new-image", "live"])
@pytest.mark.parametrize("make_art", [text, soft_disc])
@pytest.mark.parametrize("precision, arguments", [
    ("U8_NON_LINEAR", {}), ("U16_LINEAR", {"edges": "pixel"}),
    ("HALF_NON_LINEAR", {"border": "wrap"}), ("FLOAT_LINEAR", {"threshold": 0.3})])
def test_outside_outline_leaves_no_gap(precision, arguments, make_art, output):
    art = make_art()
    result = make(new_layer(art, precision, "R'G'B'A u8"), output, render="outline",
                  effect_width=4.0, **arguments)
    assert (result[depth(art) <= 2, 3] == 255).all()
    assert (result[depth(art) > 10, 3] == 0).all()
    assert np.median(result[art[..., 3] > 240, 0]) > 245, "the art stays on top"


@pytest.mark.parametrize("output", ["replace", "new-layer", "live"])
@pytest.mark.parametrize("channels", [[0, 1, 2, 3], [0, 3]])
def test_translucent_outline_is_even_under_the_art(channels, output):
    art, colour = soft_disc(), Gegl.Color.new("black")
    colour.set_rgba(0, 0, 0, 0.5)
    alpha = make(new_layer(art[..., channels].copy()), output, render="outline", effect_width=12.0,
                 outline_color=colour)[..., 3]
    assert abs(alpha - (255 + art[..., 3].astype(float)) / 2)[RADIUS < 34].max() <= 1


@pytest.mark.parametrize("output", ["replace", "live"])
@pytest.mark.parametrize("make_art", [text, soft_disc])
def test_centred_outline_leaves_no_gap(make_art, output):
    art = make_art()
    result = make(new_layer(art), output, render="outline", outline_position="center",
                  effect_width=2.0)
    assert (result[art[..., 3] >= 128, 3] == 255).all()


def test_inside_outline_leaves_glass_as_it_is():
    art = white(0.8 * (RADIUS < 30))
    result = make(new_layer(art), "replace", render="outline", outline_position="inside")
    assert np.array_equal(result[RADIUS < 20], art[RADIUS < 20])


@pytest.mark.parametrize("output", ["replace", "new-layer"])
def test_outline_of_alpha_to_selection_leaves_no_gap(output):
    art = text()
    layer = new_layer(art)
    layer.get_image().select_item(Gimp.ChannelOps.REPLACE, layer)
    result = make(layer, output, render="outline", source="selection")
    assert (result[depth(art) <= 2, 3] == 255).all()


def test_downscaled_outline_leaves_no_gap():
    result = make(new_layer(soft_disc()), "replace", render="outline", effect_width=3.0,
                  downscale=3.0)
    assert (result[RADIUS[1::3, 1::3] < 30, 3] == 255).all()


@pytest.mark.parametrize("output", ["replace", "new-layer"])
def test_outline_of_another_shape_is_only_a_band(output):
    """It lies on top of the picture, and fills nothing."""
    layer = select(new_layer(white(1.0 * (np.mgrid[:90, :90][1] > 60))), RADIUS < 20)
    result = make(layer, output, render="outline", source="selection")
    assert (result[(RADIUS > 21) & (RADIUS < 27)] == (0, 0, 0, 255)).all()
    assert not result[RADIUS < 14, 3].any()


def test_padding_that_counts_as_inside_stays_empty():
    result = make(new_layer(soft_disc()), "replace", render="outline", border="foreground",
                  padding=4)
    assert not result[:3, :, 3].any() and (result[30:68, 49, 3] == 255).all()

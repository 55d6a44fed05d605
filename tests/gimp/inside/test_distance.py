"""Distance Field in a real GIMP."""

import numpy as np
import pytest
from helpers import (HAS_SIMULATOR, Gegl, Gimp, Refused, add_channel, add_group, add_layer,
                     add_mask, bounds, call, field_of, file, new_layer, noise, read, run_filter,
                     size, snapshot)
from PIL import Image
from scipy import ndimage


def distance(layer, **arguments):
    return run_filter("distance", layer, **arguments)


def block(colour=(0, 0, 0)):
    """A square of 20 pixels on transparency, from 20 to 39 in a picture of 60."""
    pixels = np.zeros((60, 60, 4), np.uint8)
    pixels[20:40, 20:40] = *colour, 255
    return pixels


def ramp(spread=16, edge=0.5):
    """What the middle row of the block's field holds."""
    return np.clip(edge + (10 - np.abs(np.arange(60) - 29.5)) / (2 * spread), 0, 1)


def assert_near(found, expected, tolerance=0.51):
    assert np.abs(found.astype(float) - expected).max() <= tolerance


def scipy_distance(inside, metric):
    if metric == "euclidean":
        return ndimage.distance_transform_edt(inside).astype(np.float32)
    kind = "taxicab" if metric == "manhattan" else "chessboard"
    return ndimage.distance_transform_cdt(inside, kind)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("width, height, share", [
    (2, 2, 0.5), (1200, 1200, 1e-5), (1200, 1200, 0.5), (300, 200, 0.002), (5000, 8, 1e-4)])
def test_pixel_edges_equal_scipy(width, height, share, metric):
    inside = np.random.default_rng(1).random((height, width)) < share
    inside[0, 0], inside[-1, -1] = True, False
    arguments = {"edges": "pixel", "metric": metric}
    outer, inner = scipy_distance(~inside, metric), scipy_distance(inside, metric)
    assert np.array_equal(field_of(255 * inside, field="outside", **arguments), outer)
    assert np.array_equal(field_of(255 * inside, field="inside", **arguments), inner)
    assert np.array_equal(field_of(255 * inside, **arguments),
                          np.where(inside, inner - 0.5, 0.5 - outer))


def test_one_row_of_sites():
    inside = np.zeros((50, 30))
    inside[7] = 255
    assert (field_of(inside, edges="pixel", field="outside").T == np.abs(np.arange(50) - 7)).all()


def test_black_text_on_transparency():
    image = Gimp.Image.new(200, 80, Gimp.ImageBaseType.RGB)
    text = Gimp.text_font(image, None, 0, 0, "Ago", 0, True, 60, Gimp.context_get_font())
    alpha = read(text)[..., 3]
    field = read(distance(text))
    assert (field[..., 3] == 255).all() and (field[..., 0] == field[..., 2]).all()
    assert (field[alpha == 255, 0] > 128).all() and (field[alpha == 0, 0] < 128).all()


@pytest.mark.parametrize("edges", ["subpixel", "pixel"])
@pytest.mark.parametrize("value", [0, 255])
def test_no_edge_gives_the_far_value(value, edges):
    plain = np.full((20, 30), value, np.uint8)
    assert (field_of(plain, edges=edges) == (50 if value else -50)).all()
    for scale in "spread", "normalize":
        assert (read(distance(new_layer(plain), edges=edges, scale=scale)) == value).all()


def test_shape_touching_the_frame():
    left = np.zeros((30, 40))
    left[:, :10] = 255
    assert_near(field_of(left), 9.5 - np.arange(40), 0.01)
    assert_near(field_of(left, border="background")[15, :4], np.arange(4) + 0.5, 0.01)
    assert_near(field_of(left, border="foreground")[15, 36:], np.arange(4) - 3.5, 0.01)
    assert_near(field_of(left, padding=12)[27, :17], np.arange(17) - 11.5, 0.01)


@pytest.mark.parametrize("edges", ["subpixel", "pixel"])
@pytest.mark.parametrize("border, tiles", [
    ("wrap", (3, 3)), ("wrap-x", (1, 3)), ("wrap-y", (3, 1))])
def test_wrap_equals_the_middle_of_a_tiling(border, tiles, edges):
    dots = np.random.default_rng(2).random((1024, 1030)) < 2e-5
    shape = 255 * np.clip(ndimage.gaussian_filter(dots * 1e4, 9, mode="wrap") - 2, 0, 1)
    top, left = 1024 * (tiles[0] // 2), 1030 * (tiles[1] // 2)
    middle = field_of(np.tile(shape, tiles), edges=edges)[top:top + 1024, left:left + 1030]
    assert np.array_equal(field_of(shape, border=border, edges=edges), middle)


def export(layer, path, **arguments):
    """What the exported file holds."""
    call("file-png-export", image=layer.get_image(), file=file(path), **arguments)
    return np.atleast_3d(Image.open(path))


def half_covered_column(precision):
    pixels = np.zeros((4, 21, 2), np.float32)
    pixels[:, 10, 1], pixels[:, 11:, 1] = 0.5, 1
    return new_layer(pixels, precision, "Y'A float")


@pytest.mark.parametrize("precision", [f"{kind}_{curve}" for curve in ("LINEAR", "NON_LINEAR")
                                       for kind in ("U8", "U16", "U32", "HALF", "FLOAT")])
def test_edge_survives_png_export(precision, tmp_path):
    layer = distance(half_covered_column(precision))
    assert export(layer, tmp_path / "8.png", format="gray8")[0, 10, 0] == 128
    if precision[:2] != "U8" and precision != "HALF_LINEAR":  # these have no such number
        assert export(layer, tmp_path / "16.png", format="gray16")[0, 10, 0] == 32768


def test_mapbox_encoding(tmp_path):
    layer = distance(half_covered_column("U8_NON_LINEAR"), edge_value=0.75, spread=4)
    row = export(layer, tmp_path / "icon.png")[0, :, 0]
    assert row[10] in (191, 192)
    assert_near(row[4:13], 255 * np.arange(9) / 8, 0.6)


def test_texture_padding_survives_png_export(tmp_path):
    pixels = np.zeros((20, 40, 4), np.uint8)
    pixels[4:16, 4:12] = 9, 9, 9, 128
    pixels[5:15, 5:11] = 200, 10, 30, 255
    pixels[5:15, 30:35] = 20, 90, 250, 255
    layer = distance(new_layer(pixels), render="nearest-color", defringe=True)
    result = export(layer, tmp_path / "texture.png", save_transparent=True)
    assert np.array_equal(result[..., 3], pixels[..., 3])
    assert (result[:, :20, :3] == (200, 10, 30)).all()
    assert (result[:, 21:, :3] == (20, 90, 250)).all()


def test_sources_threshold_and_invert():
    grey = np.tile(np.arange(0, 250, 5, dtype=np.uint8), (10, 1))
    assert_near(field_of(grey, threshold=0.2)[5], np.arange(50) - 10.2, 0.02)
    assert_near(field_of(grey, invert=True)[5], 25.5 - np.arange(50), 0.02)
    assert_near(field_of(grey, field="outside")[5], np.maximum(25.5 - np.arange(50), 0), 0.02)

    for source, pixels in ("alpha", block()), ("luminance", block((255, 255, 255))):
        assert_near(read(distance(new_layer(pixels), source=source))[30, :, 0], 255 * ramp())
    assert not read(distance(new_layer(block()), source="luminance"))[..., 0].any()


def test_padding_of_inverted_art_is_more_of_its_ground():
    paper = 255 - block()[..., 3]
    assert read(distance(new_layer(paper), invert=True, padding=5))[0, 0, 0] == 0
    assert read(distance(new_layer(block()), invert=True, padding=5))[0, 0, 0] == 255


def test_normalize_reaches_the_ends():
    assert read(distance(new_layer(block()), scale="normalize"))[0, 0, 0] == 0
    assert read(distance(new_layer(block()), scale="normalize", field="inside"))[30, 30, 0] == 255


def test_selection_as_source_and_as_limit():
    layer = new_layer(noise(60, 60))
    image = layer.get_image()
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 20, 20, 20, 20)
    assert_near(read(distance(layer, source="selection"))[30, :, 0], 255 * ramp())
    assert Gimp.Selection.bounds(image)[1:] == (True, 20, 20, 40, 40)

    layer = add_layer(image, block())
    changed = (read(distance(layer)) != block()).any(axis=2)
    assert np.array_equal(changed, block()[..., 3] > 0)


def test_padding_then_downscale():
    layer = new_layer(block())
    add_mask(layer, block()[..., 3])
    row = read(distance(layer, padding=10, downscale=4, spread=4))[10, :9, 0]
    assert size(layer.get_image()) == size(layer.get_mask()) == (20, 20)
    assert_near(row, 255 * np.clip(0.5 + (2.5 - np.abs(np.arange(9) - 9.5)) / 8, 0, 1), 0.51)


def test_downscale_keeps_art_and_mask_in_step():
    pixels = np.zeros((57, 57, 4), np.uint8)
    pixels[:48, :48] = 255
    layer = new_layer(pixels)
    add_mask(layer, pixels[..., 3].copy())
    result = read(distance(layer, downscale=8, channel="red"))
    assert size(layer.get_image()) == size(layer.get_mask()) == (8, 8)
    assert result[2, :, 3].tolist() == [255] * 6 + [0] * 2
    mask = read(layer.get_mask())[2, :, 0].astype(int)
    assert abs(mask[5] + mask[6] - 255) <= 2, "its edge lies between the two"


@pytest.mark.parametrize("output", ["replace", "new-layer"])
def test_padding_grows_a_small_layer_in_place(output):
    image = new_layer(noise(100, 100)).get_image()
    result = distance(add_layer(image, block(), 7, 9), padding=5, output=output)
    assert bounds(result) == (2, 4, 70, 70) and size(image) == (100, 100)
    assert_near(read(result)[35, 5:65, 0], 255 * ramp())


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "FLOAT_LINEAR"])
@pytest.mark.parametrize("index, channel", enumerate(["red", "green", "blue", "alpha"]))
def test_packing_leaves_the_other_channels(index, channel, precision):
    pixels = np.dstack([noise(60, 60), block()[..., 3]])
    layer = new_layer(pixels, precision, "R'G'B'A u8")
    before = read(layer)
    after = read(distance(layer, channel=channel))
    assert np.array_equal(np.delete(after, index, axis=2), np.delete(before, index, axis=2))
    assert_near(read(layer, "R'G'B'A u8")[30, :, index], 255 * ramp(), 0.6)


def test_channel_takes_the_numbers_as_they_are():
    image = new_layer(block(), "FLOAT_LINEAR", "R'G'B'A u8").get_image()
    channel = add_channel(image, (block()[..., 3] / 255).astype(np.float32))
    assert_near(read(distance(channel))[30, :, 0], ramp(), 0.001)


@pytest.mark.parametrize("position, first, last", [
    ("outside", 16, 19), ("center", 18, 21), ("inside", 20, 23)])
def test_outline(position, first, last):
    arguments = {"render": "outline", "effect_width": 4, "outline_position": position,
                 "outline_color": Gegl.Color.new("red")}
    alone = np.zeros((30, 4), np.uint8)
    alone[first:last + 1] = 255, 0, 0, 255
    with_art = np.where(alone[:, 3:], alone, block((0, 0, 255))[30, :30])
    for output, expected in ("replace", with_art), ("new-layer", alone):
        result = distance(new_layer(block((0, 0, 255))), output=output, **arguments)
        assert np.array_equal(read(result)[30, :30], expected)


def test_outline_is_anti_aliased_and_seamless():
    radius = np.hypot(*np.mgrid[-40:40, -40:40])
    pixels = np.zeros((80, 80, 4), np.uint8)
    pixels[..., 3] = 255 * np.clip(20.5 - radius, 0, 1)
    alpha = read(distance(new_layer(pixels), render="outline", effect_width=7.5))[..., 3]
    assert_near(alpha, 255 * np.clip(28 - radius, 0, 1), 12)


@pytest.mark.parametrize("profile, curve", [
    ("linear", lambda t: t), ("round", lambda t: np.sqrt(1 - (1 - t) ** 2)),
    ("smooth", lambda t: 3 * t ** 2 - 2 * t ** 3)])
def test_bevel(profile, curve):
    row = read(distance(new_layer(block()), render="bevel", bevel_profile=profile))[30, :30, 0]
    assert_near(row, 255 * curve(np.clip((np.arange(30) - 19.5) / 8, 0, 1)))


@pytest.mark.parametrize("green, up", [("opengl", 1), ("directx", -1)])
def test_normal_map_and_direction(green, up):
    def vectors(**arguments):
        result = distance(new_layer(block()), normal_green=green, **arguments)
        return read(result)[..., :3] / 127.5 - 1

    normals, slant = vectors(render="normal-map", bevel_profile="linear"), 0.5 ** 0.5
    assert_near(normals[[5, 30, 23], [5, 23, 30]],
                [(0, 0, 1), (-slant, 0, slant), (0, up * slant, slant)], 0.01)
    assert_near(vectors(render="direction")[[30, 30, 5], [5, 23, 30]],
                [(1, 0, 0), (-1, 0, 0), (0, -up, 0)], 0.01)


def indexed(layer):
    layer.get_image().convert_indexed(
        Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 4, False, False, "")
    return layer


def group_of(layer):
    group = add_group(layer.get_image())
    add_layer(layer.get_image(), block(), parent=group)
    return group


def locked(layer):
    layer.set_lock_content(True)
    return layer


CURED_BY_A_NEW_IMAGE = {
    "indexed image": (lambda: indexed(new_layer(block())), {}),
    "floating-point image": (lambda: new_layer(block()), {"scale": "pixels"}),
    "red, green and blue": (lambda: new_layer(block()[..., 2:].copy()), {"render": "normal-map"}),
    "layer group": (lambda: group_of(new_layer(block())), {}),
    "locked": (lambda: locked(new_layer(block())), {}),
    "own size": (lambda: add_mask(new_layer(block()), block()[..., 3]), {"padding": 1}),
}


@pytest.mark.parametrize("cause", CURED_BY_A_NEW_IMAGE)
def test_refusal_says_what_to_do(cause):
    make, arguments = CURED_BY_A_NEW_IMAGE[cause]
    drawable = make()
    before = snapshot(drawable.get_image())
    with pytest.raises(Refused, match=cause):
        distance(drawable, **arguments)

    result = read(distance(drawable, output="new-image", **arguments))
    assert result[30, 22, 0] != result[2, 2, 0]
    assert snapshot(drawable.get_image()) == before


@pytest.mark.parametrize("name, height, arguments", [
    ("distance", 20001, {}), ("distance", 19998, {"padding": 1, "downscale": 8}),
    ("snap", 20001, {})])
def test_just_too_large(name, height, arguments):
    image = Gimp.Image.new(25000, height, Gimp.ImageBaseType.GRAY)
    layer = Gimp.Layer.new(image, "", 25000, height, Gimp.ImageType.GRAY_IMAGE, 100, 0)
    image.insert_layer(layer, None, 0)
    if name == "snap":
        for x, y in (0, 0), (24990, height - 10):
            image.select_rectangle(Gimp.ChannelOps.ADD, x, y, 10, 10)
    with pytest.raises(Refused, match="up to 500 megapixels"):
        run_filter(name, layer, **arguments)


def test_empty_selection_is_no_source():
    with pytest.raises(Refused, match="Nothing is selected"):
        distance(new_layer(block()), source="selection")


@pytest.mark.skipif(not HAS_SIMULATOR, reason="needs the simulated driver")
@pytest.mark.parametrize("smoothing", [0, 12])
def test_cuda_gives_the_same_pixels(smoothing):
    results = [distance(new_layer(noise(50, 40, 4), "FLOAT_NON_LINEAR", "R'G'B'A u8"),
                        render="normal-map", smoothing=smoothing, backend=backend)
               for backend in ("cpu", "cuda")]
    assert np.array_equal(*map(read, results))


@pytest.mark.parametrize("field", ["signed", "inside", "outside"])
def test_a_spread_shows_the_whole_field_clipped(field):
    """Only the spread lets the engine skip what is far from the edge."""
    rows, columns = np.mgrid[:150, :300]
    disc = np.clip(60.5 - np.hypot(rows - 70, columns - 100), 0, 1) * 255
    distances = field_of(disc, field=field)
    layer = new_layer(disc.astype(np.uint8))
    result = run_filter("distance", layer, field=field, spread=5, edge_value=0.75)
    expected = 0.75 + distances / 10 if field == "signed" else distances / 5
    assert np.abs(read(result)[..., 0] - 255 * expected.clip(0, 1)).max() < 0.51


@pytest.mark.parametrize("preset, options, side", [
    ("sprite", "--downscale 4", 15 + 32), ("glyph", "", 15 + 8), ("glyph", "--downscale 2", 30 + 8),
    ("mapbox", "--downscale 8", 8 + 12), ("mapbox", "--downscale 2.5", 24 + 12),
    ("mapbox", "--padding 2 --downscale 8", 8), ("outline", "--downscale 3", 20 + 18),
    ("texture-padding", "--downscale 2", 30), ("normal-map", "--downscale 2", 30)])
def test_a_preset_keeps_its_margin_in_the_result(preset, options, side, tmp_path):
    Image.fromarray(block()).save(tmp_path / "icon.png")
    call("plug-in-seamfield-batch", filter="distance", files=[str(tmp_path / "icon.png")],
         options=["--preset", preset, *options.split(), "--in-place"])
    assert Image.open(tmp_path / "icon.png").size == (side, side)


def test_a_group_of_an_indexed_image_is_read_as_it_shows():
    layer = new_layer(noise(20, 12))
    image = layer.get_image()
    image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 9,
                          False, False, "")
    group = add_group(image)
    image.reorder_item(layer, group, 0)
    result = distance(group, channel="green", output="new-image")
    assert np.array_equal(read(result)[..., ::2], read(layer, "R'G'B' u8")[..., ::2])

"""The GEGL operation, as a layer's filter in GIMP and from the gegl command."""

import os
import subprocess

import numpy as np
import pytest
from helpers import (Gegl, Gimp, add_filter, bounds, field_of, file, new_filter, new_layer, noise,
                     read, run_filter, seen, write)
from PIL import Image
from scipy.ndimage import distance_transform_edt

OPERATION = "seamfield:distance-field"
DATA = f"{os.environ['SOURCE_DIR']}/tests/data"


def disc(radius=14.3):
    """Colourful art that nearly touches the layer's edge."""
    y, x = np.mgrid[:32, :44]
    art = noise(44, 32, 4)
    art[..., 3] = np.round(255 * np.clip(radius + 0.5 - np.hypot(x - 15.5, y - 15.5), 0, 1))
    return art


def assert_same(pixels, expected):
    """Each process times babl's conversions and picks its own, and they differ in the last bits."""
    assert pixels.shape == expected.shape and pixels.dtype == expected.dtype
    difference = abs(pixels.astype(float) - expected)
    if pixels.dtype.kind == "f":
        assert difference.max() < 1e-4
    else:
        assert difference.max() <= 1 and np.mean(difference > 0) < 0.005


def test_properties_are_the_procedure_s_arguments():
    procedure = Gimp.get_pdb().lookup_procedure("plug-in-seamfield-distance")
    arguments = {argument.name for argument in procedure.get_arguments()[3:]}
    properties = {spec.name for spec in Gegl.Operation.list_properties(OPERATION)}
    assert properties == arguments - {"downscale", "output", "backend", "mask"}


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "FLOAT_LINEAR"])
@pytest.mark.parametrize("arguments, growth", [
    ({}, 0),
    ({"padding": 5, "invert": True, "edges": "pixel", "field": "outside", "spread": 9.0}, 0),
    ({"source": "luminance", "threshold": 0.25, "metric": "manhattan", "border": "wrap"}, 0),
    ({"channel": "alpha", "edge_value": 0.75, "scale": "normalize"}, 0),
    ({"render": "direction", "normal_green": "directx"}, 0),
    ({"render": "nearest-color"}, 0),
    ({"render": "nearest-color", "defringe": True}, 0),
    ({"render": "normal-map", "smoothing": 7.0}, 0),
    ({"render": "bevel", "bevel_profile": "smooth", "channel": "green"}, 0),
    ({"render": "normal-map", "effect_width": 5.0}, 0),
    ({"render": "outline", "effect_width": 4.5, "outline_color": Gegl.Color.new("red")}, 5),
    ({"render": "outline", "outline_position": "center", "padding": 2}, 4),
    ({"render": "outline", "outline_position": "inside"}, 0),
    ({"render": "outline", "border": "wrap"}, 0),
    ({"render": "glow", "offset_x": 2.5, "offset_y": -4.0, "smoothing": 2.0}, 12),
    ({"render": "normal-map", "bevel_depth": -250.0}, 0),
    ({"render": "glow", "cell_width": 20, "cell_height": 20}, 0),
    ({"render": "msdf", "spread": 4.0}, 0)])
def test_equals_the_procedure(arguments, growth, precision):
    layer, twin = (new_layer(disc(), precision, "R'G'B'A u8") for _ in range(2))
    padding = arguments.get("padding", 0) + growth
    layer.merge_filter(new_filter(layer, **arguments))
    run_filter("distance", twin, **{**arguments, "padding": padding})

    assert bounds(layer) == (-padding, -padding, 44 + 2 * padding, 32 + 2 * padding)
    assert_same(read(layer), read(twin))


def test_opaque_gray_art_goes_by_brightness():
    layer, twin = (new_layer(255 - disc()[..., 3], "U16_NON_LINEAR", "Y' u8") for _ in range(2))
    add_filter(layer, invert=True)
    run_filter("distance", twin, invert=True)
    assert np.array_equal(seen(layer.get_image()), seen(twin.get_image()))


def test_wide_gamut_image():
    photo = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file(f"{DATA}/rocket.jpg"))
    layer, twin = new_layer(disc()), new_layer(disc())
    arguments = {"render": "outline", "outline_position": "inside", "effect_width": 3.0,
                 "outline_color": Gegl.Color.new("red")}
    for image in (layer.get_image(), twin.get_image()):
        image.set_color_profile(photo.get_color_profile())
    layer.merge_filter(new_filter(layer, **arguments))
    run_filter("distance", twin, **arguments)
    assert_same(read(layer), read(twin))
    assert abs(read(layer, "R'G'B'A u8")[16, 3] - np.array([255, 0, 0, 255])).max() <= 1


def test_raw_distances():
    layer = new_layer(disc(), "FLOAT_LINEAR", "R'G'B'A u8")
    add_filter(layer, scale="pixels")
    layer.merge_filters()
    assert np.array_equal(read(layer)[..., 0], field_of(disc()[..., 3]))


def test_a_change_reaches_far_pixels():
    art = np.zeros((40, 600, 4), np.uint8)
    art[20, 5] = 255
    layer = new_layer(art)
    add_filter(layer, spread=600.0, field="outside")
    before = seen(layer.get_image())
    art[20, 100] = 255
    write(layer, art)
    assert before[20, -1, 0] == round(255 * 593.5 / 600)
    assert seen(layer.get_image())[20, -1, 0] == round(255 * 498.5 / 600)


def outlined_text(words):
    image = Gimp.Image.new(160, 80, Gimp.ImageBaseType.RGB)
    text = Gimp.TextLayer.new(image, words, Gimp.context_get_font(), 36, Gimp.Unit.pixel())
    image.insert_layer(text, None, 0)
    text.set_offsets(20, 20)
    add_filter(text, render="outline", effect_width=12.0, outline_color=Gegl.Color.new("red"))
    return image


def test_outline_follows_its_text_through_a_file(tmp_path):
    image = outlined_text("I")
    Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, file(tmp_path / "text.xcf"))
    loaded = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file(tmp_path / "text.xcf"))
    assert np.array_equal(seen(loaded), seen(image))
    assert seen(loaded)[:, :20, 3].max() == 255, "the outline reaches beyond the layer"

    for edited in (image, loaded):
        edited.get_layers()[0].set_text("Word")
        assert np.array_equal(seen(edited), seen(outlined_text("Word")))


def assert_as_stored(pixels, stored):
    """The releases could miss a pixel's nearest piece of edge, by a few steps of 8 bits."""
    difference = abs(pixels.astype(float) - stored)
    assert difference.max() <= 4 and np.mean(difference > 1) < 0.001 and difference.mean() < 0.01


def test_stored_filters_keep_their_pixels():
    """The picture shows two faults: nearest colours repainted translucent art, and outlines left a
    gap under it. Nothing else may differ from it."""
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file(f"{DATA}/live-filter-1.xcf"))
    stored, shown = np.array(Image.open(f"{DATA}/live-filter-1.png")), seen(image)

    for layer in image.get_layers():
        live = layer.get_filters()[0]
        if live.get_config().get_property("render") == "nearest-color":
            left, top, width, height = bounds(layer)
            art, area = read(layer), np.s_[top:top + height, left:left + width]
            assert_same(shown[area][art[..., 3] > 0], art[art[..., 3] > 0])
            live.get_config().set_property("defringe", True)
            live.update()

    defringed = seen(image)
    gaps = (stored[..., 3] > 127) & (defringed[..., 3] > stored[..., 3] + 4.0)
    assert_as_stored(defringed[~gaps], stored[~gaps])
    assert 0 < gaps.sum() < 200 and (defringed[gaps, 3] == 255).all()


def test_filters_stored_by_the_second_release_keep_their_pixels():
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file(f"{DATA}/release-2/live-filter.xcf"))
    configs = [layer.get_filters()[0].get_config() for layer in image.get_layers()]
    assert {config.get_property("precision") for config in configs} == {
        "same", "u8", "u16", "float"}, "the one property that does not show"
    pixels = seen(image).copy()
    stored = np.array(Image.open(f"{DATA}/release-2/live-filter.png"))

    # Of an MSDF and an MTSDF, a shader sees the median. Which channel holds an edge may change.
    channels = np.s_[:56, :112, :3]
    shift = abs(np.median(pixels[channels], axis=2) - np.median(stored[channels], axis=2))
    assert shift.mean() < 0.1 and shift.max() <= 12
    pixels[channels] = stored[channels]
    assert_as_stored(pixels, stored)


def test_what_is_too_large_stays_as_it_is():
    layer = new_layer(disc())
    before = seen(layer.get_image())
    add_filter(layer, padding=11162)  # 22368 x 22356, the first that passes 500 megapixels
    assert np.array_equal(seen(layer.get_image()), before)


def gegl(*words):
    """Returns its messages."""
    return subprocess.run(["gegl", *words], check=True, timeout=60, capture_output=True, text=True,
                          env={**os.environ, "LD_LIBRARY_PATH": "", "LC_ALL": "C.UTF-8"}).stderr


def test_gegl_command(tmp_path):
    shape = disc()[..., 3] > 127
    Image.fromarray(np.uint8(shape) * 255).save(tmp_path / "in.png")
    gegl(tmp_path / "in.png", "-o", tmp_path / "out.png", "--", OPERATION, "edges=pixel",
         "field=outside", "spread=32", "padding=3")
    result = np.array(Image.open(tmp_path / "out.png").convert("RGBA"))[..., 0]
    assert abs(result - 255 * distance_transform_edt(~np.pad(shape, 3)) / 32).max() <= 1


def test_endless_input_passes_through(tmp_path):
    gegl("-o", tmp_path / "out.png", "--", "gegl:color", "value=red", OPERATION, "gegl:crop",
         "width=4", "height=4")
    assert Image.open(tmp_path / "out.png").convert("RGB").getcolors() == [(16, (255, 0, 0))]


def test_says_once_that_the_input_is_too_large(tmp_path):
    messages = gegl("-o", tmp_path / "out.png", "--", "gegl:color", "gegl:crop", "width=25000",
                    "height=20001", OPERATION, "gegl:crop", "width=4", "height=4")
    assert messages.count("up to 500 megapixels") == 1

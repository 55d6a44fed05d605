"""plug-in-seamfield-atlas: a sprite sheet of an image's layers."""

import numpy as np
import pytest
from helpers import (Gegl, Gimp, Refused, add_group, add_layer, add_mask, call, file, new_layer,
                     read, run_filter, snapshot)
from sheets import boxes_of, disc, index_of, ink, sprites_of

DISC = ink(disc(24, 9), (250, 120, 0))
DOT = ink(disc(12, 4), (0, 0, 255))


@pytest.fixture
def stem(tmp_path):
    return tmp_path / "sheet"


def export(image, stem, **arguments):
    return call("plug-in-seamfield-atlas", image=image, file=file(f"{stem}.png"), **arguments)


def alone(pixels, **arguments):
    result = run_filter("distance", new_layer(pixels), output="new-image", **arguments)
    return read(result, "R'G'B'A u8")


def named(item, name):
    item.set_name(name)
    return item


@pytest.fixture
def image():
    image = named(new_layer(DISC), "駅.png").get_image()
    named(add_layer(image, DOT), "hidden").set_visible(False)
    named(add_layer(image, DOT, -30, 50), "beside 1.5").set_lock_position(True)
    group = named(add_group(image), "pair")
    named(add_layer(image, DOT, 3, 4, group), "left").set_lock_position(True)
    named(add_layer(image, DOT, 15, 4, group), "right")
    named(add_layer(image, DOT, 9, 4, group), "off").set_visible(False)
    named(add_layer(image, DOT, -20, 40, group), "far off").set_visible(False)
    return image


def test_visible_layers_and_groups_are_sprites(image, stem):
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 5, 5)
    before = snapshot(image)
    assert export(image, stem, spread=3.0, padding=2) == [[f"{stem}.png", f"{stem}.json"], ""]
    assert snapshot(image) == before and Gimp.get_images() == [image]

    sprites = sprites_of(stem)
    expected = {"駅": DISC, "beside 1.5": DOT, "pair": np.hstack([DOT, DOT])}
    assert set(sprites) == set(expected)
    for name, art in expected.items():
        assert np.array_equal(sprites[name], alone(art, spread=3.0, padding=2))

    with pytest.raises(Refused, match="exists already"):
        export(image, stem)
    export(image, stem, merge_groups=False, overwrite=True)
    assert set(boxes_of(stem)) == {"駅", "beside 1.5", "pair/left", "pair/right"}


def test_mask_counts_and_an_empty_sprite_is_reported(stem):
    layer = named(new_layer(DISC), "half")
    add_mask(layer, np.repeat(np.uint8([255, 0]), 12 * 24).reshape(24, 24))
    named(add_layer(layer.get_image(), np.zeros_like(DOT)), "blank")
    assert export(layer.get_image(), stem)[1].startswith("blank: No shape")

    half = DISC.copy()
    half[12:] = 0
    assert np.array_equal(sprites_of(stem)["half"], alone(half))


def test_mask_of_a_group_stays_in_place_without_its_hidden_layers(image, stem):
    group = image.get_layer_by_name("pair")
    mask = np.zeros((group.get_height(), group.get_width()), np.uint8)
    mask[:12, -12:] = 255
    add_mask(group, mask)
    export(image, stem)
    assert np.array_equal(sprites_of(stem)["pair"], alone(np.hstack([0 * DOT, DOT])))


def test_translucent_layer_has_its_shape(stem):
    layer = named(new_layer(DISC), "faint")
    layer.set_opacity(40)
    assert export(layer.get_image(), stem, preset="shadow")[1] == ""
    assert sprites_of(stem)["faint"][28, 38, 3] > 20

    assert export(layer.get_image(), stem, preset="mapbox", overwrite=True)[1] == ""
    field = (sprites_of(stem)["faint"][..., 3] / 255 - 0.75) * 8
    assert np.abs(field - disc(36, 9).clip(-6, 2)).max() < 0.15


def test_index_and_ratio_follow_the_preset_and_the_name_unless_given(image, tmp_path):
    stem = tmp_path / "sprite@2x"
    export(image, stem, preset="mapbox", index="texturepacker")
    assert index_of(stem)["meta"]["scale"] == "2"

    for preset, warns in ("msdf", True), ("outline", False):
        _, warning = export(image, stem, preset=preset, index="maplibre", pixel_ratio=3.0,
                            overwrite=True)
        assert ("MapLibre" in warning) == warns and index_of(stem)["駅"]["pixelRatio"] == 3


def test_preset_fills_in_what_is_not_given(image, stem):
    export(image, stem, preset="mapbox", downscale=2.0, spread=5.0)
    assert index_of(stem)["駅"]["sdf"]
    assert np.array_equal(sprites_of(stem)["駅"], alone(
        DISC, channel="alpha", edge_value=0.75, downscale=2.0, spread=5.0, padding=16))

    green = Gegl.Color.new("lime")
    export(image, stem, preset="outline", outline_color=green, overwrite=True)
    assert np.array_equal(sprites_of(stem)["駅"],
                          alone(DISC, render="outline", outline_color=green, padding=9))

    export(image, stem, preset="glow", overwrite=True)
    assert np.abs(sprites_of(stem)["駅"][28, 16, :3] - [0xff, 0xd2, 0x4d]).max() <= 1


def test_pixel_art_in_a_palette_is_enlarged_without_blur(stem):
    art = np.where(DISC[..., 3:] > 127, DISC | np.uint8([0, 0, 0, 255]), 0).astype(np.uint8)
    image = named(new_layer(art), "art").get_image()
    image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 4, False,
                          False, "")
    export(image, stem, edges="pixel", pixel_ratio=3.0, spread=2.0)
    assert np.array_equal(sprites_of(stem)["art"],
                          alone(art.repeat(3, 0).repeat(3, 1), edges="pixel", spread=6.0))


def test_refusals(image, stem):
    with pytest.raises(Refused, match='no preset "mapbx"'):
        export(image, stem, preset="mapbx")
    with pytest.raises(Refused, match="Choose a file"):
        call("plug-in-seamfield-atlas", image=image)
    with pytest.raises(Refused, match="cannot be called sheet.jpg"):
        call("plug-in-seamfield-atlas", image=image, file=file(f"{stem}.jpg"))
    named(add_layer(image, DOT), "駅.svg")
    with pytest.raises(Refused, match='"駅" is taken by 駅.svg'):
        export(image, stem)
    for layer in image.get_layers():
        layer.set_visible(False)
    with pytest.raises(Refused, match="no icon or visible layer"):
        export(image, stem)
    assert list(stem.parent.iterdir()) == []

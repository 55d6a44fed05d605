"""plug-in-seamfield-atlas: a sprite sheet of an image's layers, or of an installed font."""

import subprocess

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


def restored(stem, name):
    """A sprite where an engine draws it."""
    frame, sprite = index_of(stem)["frames"][name], sprites_of(stem)[name]
    x, y, width, height = (frame["spriteSourceSize"][key] for key in "xywh")
    whole = np.zeros((frame["sourceSize"]["h"], frame["sourceSize"]["w"], 4), np.uint8)
    whole[y:y + height, x:x + width] = sprite
    return whole


def dot_at(x, y):
    return np.pad(DOT[..., 3], ((y, 12 - y), (x, 12 - x)))


def test_trimming_keeps_each_layers_offset(image, stem):
    image.get_layer_by_name("beside 1.5").set_visible(False)
    named(add_layer(image, DOT, 11, 2), "plain")
    export(image, stem, preset="sprites", trim=True)
    assert boxes_of(stem)["plain"][2] < 12
    assert np.array_equal(restored(stem, "plain")[..., 3], dot_at(11, 2))

    pair = index_of(stem)["frames"]["pair"]["spriteSourceSize"]
    plain = index_of(stem)["frames"]["plain"]["spriteSourceSize"]
    assert (pair["x"] - plain["x"], pair["y"] - plain["y"]) == (3 - 11, 4 - 2)


@pytest.mark.parametrize("trim", [False, True])
def test_frames_play_from_the_bottom_up(stem, trim):
    image = named(new_layer(0 * DISC), "z (40ms)").get_image()
    for name, x in ("Frame 9 (replace)", 0), ("a (120 ms) (combine)", 12), ("Frame 1", 5):
        named(add_layer(image, DOT, x, 3), name)
    export(image, stem, content="frames", preset="sprites", trim=trim)

    names = index_of(stem)["animations"]["frame"]
    expected = [0 * dot_at(0, 0), dot_at(0, 3), dot_at(0, 3) + dot_at(12, 3), dot_at(5, 3)]
    assert np.array_equal([restored(stem, name)[..., 3] for name in names], expected)
    frames = index_of(stem)["frames"]
    assert [frames[name].get("duration") for name in names] == [40, None, 120, None]
    assert Gimp.get_images() == [image]


def test_each_group_can_be_an_animation(image, stem):
    export(image, stem, content="frames", merge_groups=False)
    assert {name: len(frames) for name, frames in index_of(stem)["animations"].items()} == {
        "frame": 2, "pair": 2}


def test_layers_named_by_letters_are_a_font(stem):
    image = named(new_layer(np.zeros((30, 80, 4), np.uint8)), "Background").get_image()
    for name, top, height in ("A", 4, 16), ("a", 10, 10), ("U+002F", 4, 16), ("g.png", 10, 15):
        named(add_layer(image, np.full((height, 8, 4), 255, np.uint8), 0, top), name)
    paths, warning = export(image, stem, content="letters")
    assert paths == [f"{stem}.{end}" for end in ("png", "json", "fnt")]
    assert warning == "Background: Left out, as its name is no letter."

    index = index_of(stem)
    bounds = {chr(glyph["unicode"]): glyph.get("planeBounds") for glyph in index["glyphs"]}
    pixels = index["atlas"]["size"]
    assert set(bounds) == set(" Aa/g") and bounds["a"]["bottom"] == bounds["A"]["bottom"]
    assert (bounds["A"]["top"] - bounds["a"]["top"]) * pixels == pytest.approx(6)
    assert (bounds["a"]["bottom"] - bounds["g"]["bottom"]) * pixels == pytest.approx(5)


def test_one_layer_with_characters_is_a_grid(stem):
    image = new_layer(np.hstack([DOT, DOT, DOT])).get_image()
    with pytest.raises(Refused, match="Name each layer by its letter"):
        export(image, stem, content="letters")
    export(image, stem, content="letters", chars="012")
    assert [chr(glyph["unicode"]) for glyph in index_of(stem)["glyphs"]] == list(" 012")


@pytest.mark.parametrize("font, pattern", [
    ("DejaVu Sans Book", "DejaVu Sans"), ("DejaVu Serif Bold", "DejaVu Serif:bold"),
    ("Monospace Bold", "monospace:bold")])
def test_an_installed_font_gives_what_its_file_gives(font, pattern, image, tmp_path):
    path = subprocess.check_output(["fc-match", "--format=%{file}", pattern], text=True)
    call("plug-in-seamfield-batch", filter="atlas", files=[path],
         options=["--preset=msdf", "--chars=AVé", "--em-size=20", f"--output={tmp_path}/file/font"])
    export(image, tmp_path / "font", font=font, chars="AVé", em_size=20.0)
    for name in "font.png", "font.json", "font.fnt":
        assert (tmp_path / name).read_bytes() == (tmp_path / "file" / name).read_bytes()


def test_refusals(image, stem):
    with pytest.raises(Refused, match='no preset "mapbx"'):
        export(image, stem, preset="mapbx")
    with pytest.raises(Refused, match='no font "Dejavu Snas"'):
        export(image, stem, font="Dejavu Snas")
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

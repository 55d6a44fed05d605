"""Content-Aware Resize in a real GIMP, with seams: they let a test follow every pixel."""

import os

import numpy as np
import pytest
from helpers import (HAS_SIMULATOR, PRECISIONS, Gimp, Refused, add_channel, add_group, add_layer,
                     add_mask, bounds, call, file, new_layer, noise, random_layer, read,
                     run_filter, size, snapshot)


def resize(layer, **arguments):
    return run_filter("resize", layer, **{"method": "seams", **arguments})


def numbered(width, height):
    """Pixels whose red and green tell their column and row, with noise in blue."""
    pixels = noise(width, height)
    pixels[..., 1], pixels[..., 0] = np.mgrid[:height, :width]
    return pixels


def origins(layer):
    """Indices into the source of a layer that was `numbered`."""
    pixels = read(layer).astype(int)
    return pixels[..., 1], pixels[..., 0]


def is_subsequence(short, long):
    rest = iter(pixel.tobytes() for pixel in long)
    return all(pixel.tobytes() in rest for pixel in short)


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("precision", PRECISIONS)
def test_kept_pixels_keep_their_bits(precision, channels):
    layer = random_layer(30, 20, channels, precision)
    source = read(layer)
    result = read(resize(layer, width=19))
    assert result.shape == (20, 19, channels)
    assert all(is_subsequence(result[y], source[y]) for y in range(20))


@pytest.mark.parametrize("before, after", [
    ((40, 1), (20, 1)), ((1, 1), (5, 5)), ((33, 21), (1, 1)), ((204, 383), (408, 766)),
    ((60, 40), (210, 140)), ((1200, 750), (120, 120)), ((50, 50), (30, 80))])
def test_any_size(before, after):
    layer = new_layer(noise(*before))
    assert resize(layer, width=after[0], height=after[1]) == layer
    assert size(layer) == size(layer.get_image()) == after


def test_zero_keeps_a_side():
    source = noise(30, 20)
    assert np.array_equal(read(resize(new_layer(source))), source)


def test_black_on_transparency_is_content():
    source = noise(80, 40, 4)
    source[..., 3] = 0
    source[10:30, 5:25] = 0, 0, 0, 255
    result = read(resize(new_layer(source), width=30))
    assert (result[..., 3] == 255).sum() == 400
    assert set(np.unique(result[..., 3])) == {0, 255}


def test_empty_layer():
    assert not read(resize(new_layer(np.zeros((20, 30, 4), np.uint8)), width=50, height=9)).any()


def test_colours_of_equal_brightness_make_edges():
    source = np.full((20, 60, 3), (0, 148, 0), np.uint8)
    source[:, 1:20:4] = source[:, 2:20:4] = 255, 0, 0  # both have a luminance near 0.21
    result = read(resize(new_layer(source), width=30))
    assert np.array_equal(result[:, :20], source[:, :20])


def soft_disc(width, height, x, y, radius):
    rows, columns = np.mgrid[:height, :width]
    return (255 * np.clip(1 - np.hypot(columns - x, rows - y) / radius, 0, 1) ** 2).astype(np.uint8)


def give_mask(kind, image, coverage):
    """The arguments' value for a mask of that kind. Layers are offset, and of another size."""
    if kind == "channel":
        return add_channel(image, coverage)
    padded = np.pad(coverage, ((7, 2), (5, 0)))
    grey = np.dstack([padded] * 3)
    pixels = {"alpha": np.dstack([0 * grey, padded]), "brightness": grey,
              "opaque": np.dstack([grey, 0 * padded + 255])}[kind]
    return add_layer(image, pixels, -5, -7)


def mask_arguments(kind, use, image, coverage):
    if kind == "selection":
        image.select_item(Gimp.ChannelOps.REPLACE, add_channel(image, coverage))
        return {"selection": use}
    return {f"{use}_mask": give_mask(kind, image, coverage)}


MASK_KINDS = ["alpha", "brightness", "opaque", "channel", "selection"]


@pytest.mark.parametrize("kind", MASK_KINDS)
def test_protected_pixels_survive(kind):
    coverage = soft_disc(100, 60, 5, 30, 25)
    source = numbered(100, 60)
    source[coverage > 0, 2] = 0  # the cheapest place for a seam
    layer = new_layer(source)
    resize(layer, width=40, **mask_arguments(kind, "protect", layer.get_image(), coverage))
    assert (coverage[origins(layer)] > 0).sum() == (coverage > 0).sum()


@pytest.mark.parametrize("kind", MASK_KINDS)
def test_soft_removal_leaves_no_streak(kind):
    coverage = soft_disc(100, 60, 50, 30, 12)
    layer = new_layer(numbered(100, 60))
    resize(layer, width=130, **mask_arguments(kind, "remove", layer.get_image(), coverage))
    assert size(layer) == (130, 60)
    assert not coverage[origins(layer)].any()


def test_removal_without_restoring():
    layer = new_layer(numbered(100, 60))
    layer.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 20, 10, 8, 40)
    assert size(resize(layer, selection="remove", restore_size=False)) == (92, 60)


def test_small_layer_leaves_the_canvas():
    image = new_layer(noise(100, 80)).get_image()
    layer = add_layer(image, noise(40, 30), 11, 17)
    resize(layer, width=25, height=36)
    assert bounds(layer) == (11, 17, 25, 36)
    assert size(image) == (100, 80)


def test_mask_follows_and_settings_stay():
    source = numbered(60, 40)
    layer = new_layer(np.dstack([source, np.full((40, 60), 200, np.uint8)]))
    plain = read(resize(new_layer(read(layer)), width=40))
    image, mask_pixels = layer.get_image(), noise(60, 40, 1, seed=5)
    mask = add_mask(layer, mask_pixels)
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 2, 3, 10, 11)
    image.set_component_active(Gimp.ChannelType.GREEN, False)
    layer.set_lock_alpha(True)

    assert resize(mask, width=40) == layer
    assert np.array_equal(read(layer), plain)
    assert np.array_equal(read(layer.get_mask()), mask_pixels[origins(layer)])
    assert Gimp.Selection.bounds(image)[1:] == (True, 2, 3, 12, 14)
    assert layer.get_lock_alpha()
    assert not image.get_component_active(Gimp.ChannelType.GREEN)


@pytest.mark.parametrize("output", ["replace", "new-layer", "new-image"])
def test_indexed_keeps_its_palette(output):
    layer = new_layer(noise(40, 30))
    layer.get_image().convert_indexed(
        Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 16, False, False, "")
    indices, colours = read(layer), read(layer, "R'G'B' u8")

    result = resize(layer, width=25, output=output, seam_map=True)
    assert result.is_indexed()
    assert all(is_subsequence(row, indices[y]) for y, row in enumerate(read(result)))
    assert all(is_subsequence(row, colours[y]) for y, row in enumerate(read(result, "R'G'B' u8")))


@pytest.mark.parametrize("output", ["replace", "new-image"])
def test_wide_gamut_profile_stays(output):
    layer = new_layer(noise(40, 30))
    profile = Gimp.ColorProfile.new_rgb_adobe()
    layer.get_image().set_color_profile(profile)
    source = read(layer)

    result = resize(layer, width=25, output=output)
    assert result.get_image().get_color_profile().is_equal(profile)
    assert all(is_subsequence(row, source[y]) for y, row in enumerate(read(result)))


@pytest.mark.parametrize("output", ["new-layer", "new-image"])
def test_other_outputs_leave_a_locked_layer(output):
    source = numbered(50, 30)
    layer = new_layer(source)
    add_mask(layer, source[..., 0])
    layer.set_lock_content(True)
    layer.set_lock_position(True)

    result = resize(layer, width=35, output=output)
    assert np.array_equal(read(layer), source)
    assert np.array_equal(read(result), read(resize(new_layer(source), width=35)))
    assert np.array_equal(read(result.get_mask())[..., 0], read(result)[..., 0])
    assert (result.get_image() == layer.get_image()) == (output == "new-layer")
    assert size(result.get_image()) == (35, 30)


@pytest.mark.parametrize("output", ["replace", "new-image"])
def test_all_layers_share_one_map(output):
    layer = new_layer(numbered(90, 60))
    image, sticker, stored = layer.get_image(), noise(30, 20, seed=2), noise(90, 60, 1, seed=3)
    group = add_group(image)
    add_mask(add_layer(image, sticker, 40, 25, group), sticker[..., 0])
    add_mask(group, sticker[..., 1])
    image.select_item(Gimp.ChannelOps.REPLACE, add_channel(image, stored))

    result = resize(layer, width=60, height=70, all_layers=True, output=output)
    image, where = result.get_image(), origins(result)
    group = image.get_layers()[0]
    member = group.get_children()[0]
    x, y, width, height = bounds(member)
    placed = np.pad(np.dstack([sticker, np.full((20, 30), 255)]), ((25, 15), (40, 20), (0, 0)))
    expected = placed[where][y:y + height, x:x + width]

    assert size(image) == (60, 70)
    assert expected.sum() == placed[where].sum()
    assert np.array_equal(read(member), expected)
    assert np.array_equal(read(member.get_mask()), expected[..., 0:1])
    assert np.array_equal(read(group.get_mask()), expected[..., 1:2])
    assert np.array_equal(read(image.get_channels()[0]), stored[where])
    assert np.array_equal(read(image.get_selection()), stored[where])


def test_group_guides_all_layers():
    source = noise(50, 30, 4)
    source[..., 3] = 255
    image = new_layer(noise(50, 30, seed=1)).get_image()
    group = add_group(image)
    member = add_layer(image, source, parent=group)
    assert resize(group, width=35, all_layers=True) == group
    assert np.array_equal(read(member), read(resize(new_layer(source), width=35)))


def test_seam_map_shows_what_went():
    layer = new_layer(numbered(60, 40))
    resize(layer, width=45, height=35, seam_map=True)
    seams = read(layer.get_image().get_layers()[0])
    assert not seams[origins(layer)][..., 3].any()
    assert (seams[..., 3] == 255).sum() == 60 * 40 - 45 * 35


def lock(layer, setter):
    setter(layer, True)
    return {}


BAD_CALLS = {
    "layer group": lambda layer: {"drawables": [add_group(layer.get_image())]},
    "pixels of \"Layer\" are locked": lambda layer: lock(layer, Gimp.Item.set_lock_content),
    "size of \"Layer\" are locked": lambda layer: lock(layer, Gimp.Item.set_lock_position),
    "0 are selected": lambda layer: {"drawables": []},
    "2 are selected": lambda layer: {"drawables": [layer, layer]},
    "another image": lambda layer: {"drawables": [new_layer(noise(5, 5))]},
    "Select a layer": lambda layer: {
        "drawables": [add_channel(layer.get_image(), noise(30, 20, 1))]},
    "nothing would be left": lambda layer: {"remove_mask": new_layer(np.full((20, 30), 9, "u1"))},
    "one new layer": lambda layer: {"all_layers": True, "output": "new-layer"},
}


@pytest.mark.parametrize("cause", BAD_CALLS)
def test_refusal_names_its_cause(cause):
    layer = new_layer(noise(30, 20))
    arguments = BAD_CALLS[cause](layer)
    before = snapshot(layer.get_image())
    with pytest.raises(Refused, match=cause):
        resize(layer, width=10, **arguments)
    assert snapshot(layer.get_image()) == before


@pytest.mark.skipif(not HAS_SIMULATOR, reason="needs the simulated driver")
@pytest.mark.parametrize("method", ["natural", "seams"])
def test_cuda_gives_the_same_pixels(method):
    results = {}
    for backend in "cpu", "cuda":
        layer = new_layer(noise(260, 24))
        results[backend] = call("plug-in-seamfield-resize", image=layer.get_image(),
                                drawables=[layer], width=250, height=22, backend=backend,
                                method=method)
        assert results[backend][1] == backend
    assert np.array_equal(read(results["cpu"][0]), read(results["cuda"][0]))


def test_photograph_keeps_its_rocket():
    path = f"{os.environ['SOURCE_DIR']}/tests/data/rocket.jpg"
    layer = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file(path)).get_layers()[0]
    rocket = np.zeros((427, 640), np.uint8)
    rocket[130:400, 316:328] = 255
    add_mask(layer, rocket)
    resize(layer, width=480)
    assert read(layer.get_mask()).sum() > 0.95 * rocket.sum()


@pytest.mark.parametrize("arguments", [
    {"method": "seams", "width": 120}, {"method": "natural", "width": 120, "height": 110},
    {"method": "reframe", "width": 100, "anchor": "right", "allow_warp": False,
     "allow_extend": False}], ids=lambda arguments: arguments["method"])
def test_paths_and_guides_follow_all_layers(arguments):
    layer = new_layer(numbered(200, 100))
    image = layer.get_image()
    anchors = [(110.5, 20.5), (150.5, 50.5), (190.5, 80.5)]
    path = Gimp.Path.new(image, "outline")
    image.insert_path(path, None, 0)
    path.stroke_new_from_points(0, [n for anchor in anchors for n in anchor * 3], True)
    path.set_lock_content(True)
    image.add_vguide(150)
    resize(layer, all_layers=True, **arguments)

    rows, columns = origins(layer)
    _, points, is_closed = path.stroke_get_points(path.get_strokes()[0])
    for (x, y), (new_x, new_y) in zip(anchors, np.reshape(points, (3, 6))[:, 2:4].astype(int)):
        nearest = abs(columns[new_y] - x).min()
        assert abs(columns[new_y, new_x] - x) <= nearest + 4 and abs(rows[new_y, new_x] - y) <= 2
    assert is_closed and path.get_lock_content()
    assert abs(columns[len(rows) // 2, image.get_guide_position(image.find_next_guide(0))]
               - 150) <= 6


def test_float_colours_under_nearly_no_alpha_stay_within_their_neighbours():
    random = np.random.default_rng(0)
    pixels = random.uniform(0.25, 0.75, (40, 60, 4)).astype(np.float32)
    pixels[..., 3] = random.choice([0, 1e-6, 1e-3, 1], (40, 60))
    layer = new_layer(pixels, "FLOAT_LINEAR")
    resize(layer, method="natural", width=97, height=51)
    result = read(layer)
    colours = result[result[..., 3] > 0][:, :3]
    assert 0.249 < colours.min() and colours.max() < 0.751

"""Snap Selection to Edges in a real GIMP."""

import os

import numpy as np
import pytest
from helpers import (HAS_SIMULATOR, Gimp, Refused, add_channel, add_group, add_layer, call,
                     new_layer, read, run_filter, select, selected, snapshot, two_colours)
from PIL import Image
from scipy import ndimage

DATA = f"{os.environ['SOURCE_DIR']}/tests/data"
Y, X = np.indices((150, 200)) + 0.5


def disc(radius, x=100, y=75):
    return np.clip(radius - np.hypot(X - x, Y - y) + 0.5, 0, 1)


def depth(shape):
    """The distance to the outline, positive inside."""
    inside = shape > 0.5
    return np.where(inside, ndimage.distance_transform_edt(inside) - 0.5,
                    0.5 - ndimage.distance_transform_edt(~inside))


def overlap(a, b):
    return ((a > 0.5) & (b > 0.5)).sum() / ((a > 0.5) | (b > 0.5)).sum()


def snap(layer, rough, **arguments):
    run_filter("snap", select(layer, rough), **arguments)
    return selected(layer.get_image())


def snap_shape(shape, rough, **arguments):
    return snap(new_layer(two_colours(shape)), rough, **arguments)


STAR = np.clip(42 + 14 * np.cos(5 * np.arctan2(Y - 75, X - 100)) - np.hypot(X - 100, Y - 75), 0, 1)
SHAPES = {
    "concave": STAR,
    "a hole": disc(55) - disc(22),
    "three regions": disc(25, 40, 40) + disc(30, 140, 90) + disc(9, 60, 115),
    "at the frame": np.maximum(disc(70, 10, 10), disc(35, 190, 100)),
    "all but a hole": 1 - disc(30),
    "corners": 1.0 * (abs(X - 100) < 50) * (abs(Y - 75) < 30),
}


def assert_matches(result, shape):
    """No pixel is wholly wrong, and those on the edge are right to a sixth."""
    error = np.abs(result - shape)
    assert error.max() < 0.85
    assert error[np.abs(depth(shape)) < 1].mean() < 1 / 6


@pytest.mark.parametrize("name, start", zip(SHAPES, [5, -7, -7, 5, -7, -7]))
def test_finds_a_shape_from_inside_or_outside(name, start):
    assert_matches(snap_shape(SHAPES[name], depth(SHAPES[name]) > start), SHAPES[name])


def test_edge_is_anti_aliased_and_specks_vanish():
    shape = disc(40.3, 100.4, 74.8)
    rim = (shape > 0) & (shape < 1)
    specks = np.random.default_rng(0).random(shape.shape) < 0.01
    error = np.abs(snap_shape(shape, (disc(49) > 0.5) ^ specks) - shape)
    assert error[rim].mean() < 0.12 and error[~rim].max() < 0.3


@pytest.mark.parametrize("reach, smoothness", [(4, 100), (16, 30), (30, 0)])
def test_moves_as_far_as_the_reach_and_no_further(reach, smoothness):
    rough = disc(59) > 0.5 if reach > 4 else depth(STAR) > -3
    result = snap_shape(STAR, rough, reach=reach, smoothness=smoothness) > 0.5
    assert reach - 2 <= np.abs(depth(rough))[result != rough].max() <= reach


def test_outline_stays_where_there_is_no_edge():
    rough = (disc(30, 50) > 0.5) | ((abs(Y - 75) < 4) & (X > 50) & (X < 180))
    assert overlap(snap_shape(0 * X, rough), rough) > 0.98


def test_a_long_limb_is_not_lost():
    body, limb = disc(30, 50), (abs(Y - 75) < 4) & (X > 50) & (X < 180)
    result = snap_shape(body, (disc(36, 50) > 0.5) | limb) > 0.5
    assert result[75, 50:175].all()


def test_smoothness_rounds_off():
    teeth = np.clip(45 + 3 * np.cos(24 * np.arctan2(Y - 75, X - 100)) - np.hypot(X - 100, Y - 75),
                    0, 1)
    assert overlap(snap_shape(teeth, disc(54), smoothness=0), teeth) > 0.97
    assert overlap(snap_shape(teeth, disc(54), smoothness=100), disc(44.5)) > 0.97


def loose_circle(coin, random):
    y, x = np.indices(coin.shape)
    row, column = ndimage.center_of_mass(coin) + random.uniform(-3, 3, 2)
    return np.hypot(y - row, x - column) < np.sqrt(coin.sum() / np.pi) + 7


def test_coins_from_loose_circles():
    picture = np.array(Image.open(f"{DATA}/coins.png"))
    coins, count = ndimage.label(np.array(Image.open(f"{DATA}/coins-mask.png")))
    truths = [coins == number + 1 for number in range(count)]
    random = np.random.default_rng(0)
    circles = [loose_circle(truth, random) for truth in truths]
    labels = ndimage.label(snap(new_layer(picture), np.any(circles, 0)) > 0.5)[0]
    scores = [overlap(labels == np.median(labels[truth]), truth) for truth in truths]
    print(f"coins: mean overlap {np.mean(scores):.3f}, least {min(scores):.3f}")
    assert len(truths) == labels.max() == 24
    assert np.mean(scores) >= 0.96


@pytest.mark.parametrize("kind", ["U16_LINEAR", "gray", "indexed", "alpha"])
def test_every_kind_of_image(kind):
    pixels = two_colours(STAR)
    if kind == "alpha":
        pixels = np.dstack([0 * pixels, 255 * STAR]).astype(np.uint8)
    layer = new_layer(pixels)
    image = layer.get_image()
    if kind == "gray":
        image.convert_grayscale()
    elif kind == "indexed":
        image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 16,
                              False, False, "")
    elif kind != "alpha":
        image.convert_precision(getattr(Gimp.Precision, kind))
    assert_matches(snap(layer, depth(STAR) > -7, output="field"), STAR)


def test_pixels_that_are_not_numbers():
    pixels = two_colours(disc(40)).astype(np.float32) / 255
    pixels[::9, ::9] = np.nan, np.inf, -5
    assert overlap(snap(new_layer(pixels, "FLOAT_NON_LINEAR"), disc(48)), disc(40)) > 0.98


def test_offset_layer_channel_and_group():
    base = new_layer(two_colours(0 * X))
    image = base.get_image()
    group = add_group(image)
    layer = add_layer(image, two_colours(disc(40))[20:130, 30:170], 30, 20, group)
    layer.set_lock_content(True)
    for drawable in layer, group, add_channel(image, np.uint8(255 * disc(40))):
        assert overlap(snap(drawable, disc(48)), disc(40)) > 0.99


def test_a_large_reach_still_ends_on_the_pixel():
    y, x = np.indices((900, 1100)) + 0.5
    shape = np.clip(300 + 40 * np.cos(5 * np.arctan2(y - 450, x - 550))
                    - np.hypot(x - 550, y - 450), 0, 1)
    assert_matches(snap_shape(shape, np.hypot(x - 550, y - 450) < 370, reach=150), shape)


@pytest.mark.parametrize("name", ["a hole", "at the frame", "corners"])
def test_path_follows_the_shape(name):
    rough = depth(SHAPES[name]) > -7
    layer = select(new_layer(two_colours(SHAPES[name])), rough)
    image = layer.get_image()
    path = run_filter("snap", layer, output="path")
    assert image.get_paths() == [path]
    assert np.array_equal(selected(image), rough)
    assert sum(len(path.stroke_get_points(stroke)[1]) for stroke in path.get_strokes()) < 6 * 60

    image.select_item(Gimp.ChannelOps.REPLACE, path)
    assert_matches(selected(image), SHAPES[name])


def test_field_adds_a_layer_that_is_bright_on_the_edge():
    layer = new_layer(two_colours(disc(40)))
    image = layer.get_image()
    assert_matches(snap(layer, disc(48), output="field"), disc(40))
    flow = image.get_layers()[0]
    row = read(flow)[75 - flow.get_offsets()[2], 100 - flow.get_offsets()[1]:]
    assert abs(row[:, :3].sum(1).argmax() - 39.5) < 2
    assert row[20, 3] == 0 and row[60, 3] == 255
    assert image.get_selected_layers() == [layer]


def film(places, radius=24):
    """Layers with textured blobs over a photograph; and the blobs. A place of None has none."""
    photograph = np.array(Image.open(f"{DATA}/rocket.jpg"), float)
    noise = np.random.default_rng(0).uniform(-200, 455, (150, 200, 3))
    texture = ndimage.gaussian_filter(noise, (1, 1, 0))
    layers, shapes = [], []
    for number, objects in enumerate(places, 1):
        pixels, shape = photograph[270:420, 220:420], 0 * X
        for x, y in filter(None, objects):
            wobble = 0.15 * radius * np.cos(3 * np.arctan2(Y - y, X - x))
            blob = disc(radius + wobble, x, y)
            moved = ndimage.shift(texture, (y - 75, x - 100, 0), order=1)
            pixels, shape = pixels + blob[..., None] * (moved - pixels), shape + blob
        pixels = pixels.clip(0, 255).astype(np.uint8)
        layers.append(add_layer(layers[0].get_image(), pixels) if layers else new_layer(pixels))
        layers[-1].set_name(f"%s {number}")
        shapes.append(shape)
    return layers, shapes


def track(layers, shapes, **arguments):
    """The result, and the channels from the first frame on."""
    item = run_filter("snap", select(layers[0], depth(shapes[0]) > -5), track=True, **arguments)
    return item, layers[0].get_image().get_channels()[::-1]


def held(channel):
    return read(channel)[..., 0] / 255


def test_tracks_through_30_frames():
    time = np.arange(30)
    places = np.c_[100 + 58 * np.sin(0.105 * time), 75 + 25 * np.sin(0.2 * time)]
    assert 7.5 < np.hypot(*np.diff(places, axis=0).T).max() <= 8
    layers, shapes = film([[tuple(place)] for place in places])
    item, channels = track(layers, shapes)
    scores = [overlap(held(channel), shape) for channel, shape in zip(channels, shapes)]
    print(f"tracking: least overlap {min(scores):.3f}")
    assert [channel.get_name() for channel in channels] == [f"%s {n + 1}, snapped" for n in time]
    assert min(scores) >= 0.9
    assert item.is_selection() and np.array_equal(read(item), read(channels[-1]))
    assert item.get_image().get_selected_layers() == layers[:1]


def test_regions_go_their_own_ways_and_one_is_lost():
    places = [[(40 + 6 * n, 40), (160 - 7 * n, 110) if n < 3 else None] for n in range(5)]
    layers, shapes = film(places, 20)
    path, channels = track(layers, shapes, output="path")
    assert min(overlap(held(channel), shape) for channel, shape in zip(channels, shapes)) > 0.9
    assert len(channels) == len(path.get_image().get_paths()) == 5
    assert path.get_name() == "%s 5, snapped"


def test_tracking_ends_where_the_object_is_lost():
    layers, shapes = film([[(60 + 5 * n, 75) if n != 3 else None] for n in range(5)])
    item, channels = track(layers, shapes)
    assert len(channels) == 3
    assert overlap(selected(item.get_image()), shapes[2]) > 0.9


@pytest.mark.parametrize("rough, arguments, words", [
    (0 * X, {}, "Nothing is selected"),
    (0 * X + 1, {}, "Everything is selected"),
    (0.3 * disc(40), {}, "half selected"),
    (disc(10, 180, 130), {}, "outside the layer"),
    (disc(40), {"track": True}, "no layers above"),
])
def test_refusals_change_nothing(rough, arguments, words):
    image = new_layer(two_colours(disc(30))).get_image()
    layer = select(add_layer(image, two_colours(disc(30))[:110, :150]), rough)
    before, selection = snapshot(image), selected(image)
    with pytest.raises(Refused, match=words):
        run_filter("snap", layer, **arguments)
    assert snapshot(image) == before and not image.get_channels()
    assert np.array_equal(selected(image), selection)


@pytest.mark.parametrize("width, height", [(2, 1), (1, 40)])
def test_thin_images(width, height):
    half = np.arange(width * height).reshape(width, height).T < width * height // 2
    assert np.array_equal(snap_shape(1.0 * half, half) > 0.5, half)


@pytest.mark.skipif(not HAS_SIMULATOR, reason="needs the simulated driver")
def test_same_bytes_on_the_simulated_driver():
    shape, rough = disc(8, 15, 15)[:30, :30], disc(12, 15, 15)[:30, :30]
    layer = select(new_layer(two_colours(shape)), rough)
    values = call("plug-in-seamfield-snap", image=layer.get_image(), drawables=[layer],
                  backend="cuda")
    assert values[1] == "cuda"
    assert np.array_equal(selected(layer.get_image()), snap_shape(shape, rough, backend="cpu"))


@pytest.mark.parametrize("pixels", [8, 9])
def test_specks_and_pinholes_vanish_below_nine_pixels(pixels):
    spot = (np.arange(9) < pixels).reshape(3, 3)
    shape = disc(40) > 0.5
    shape[10:13, 10:13], shape[74:77, 99:102] = spot, ~spot
    result = snap_shape(1.0 * shape, shape, smoothness=0) > 0.5
    assert result[11, 11] == (pixels == 9) and result[75, 100] == (pixels == 8)


def test_tracks_a_jump_of_twice_the_reach():
    layers, shapes = film([[(60, 75)], [(92, 75)], [(156, 75)]])
    channels = track(layers, shapes, reach=16)[1]
    assert len(channels) == 3
    assert min(overlap(held(channel), shape) for channel, shape in zip(channels, shapes)) > 0.9


def test_a_hasty_lasso_on_nine_megapixels_snaps():
    rows, columns = np.ogrid[:2400, :3750]
    pixels = np.tile(two_colours(np.zeros(X.shape)), (16, 19, 1))[:, :3750]
    shape = np.hypot(columns - 1800, rows - 1200) < 400
    pixels[shape] += np.uint8(90)
    lasso = np.hypot(columns - 1810, rows - 1200) < 430
    assert overlap(snap(new_layer(pixels), lasso), shape) > 0.99

"""The natural method in a real GIMP: how it mixes pixels, and how it heals."""

import os

import numpy as np
import pytest
from helpers import (PRECISIONS, Gimp, add_channel, add_layer, add_mask, bounds, file, new_layer,
                     noise, random_layer, read, run_filter, size, write)


def resize(layer, **arguments):
    return run_filter("resize", layer, **{"method": "natural", **arguments})


def box(shape, left, top, width, height):
    mask = np.zeros(shape, np.uint8)
    mask[top:top + height, left:left + width] = 255
    return mask


def contains(pixels, part):
    windows = np.lib.stride_tricks.sliding_window_view(pixels, part.shape)
    return (windows == part).all(axis=(-3, -2, -1)).any()


@pytest.mark.parametrize("channels", [1, 4])
@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U32_LINEAR", "FLOAT_NON_LINEAR"])
def test_protected_pixels_keep_their_bits(precision, channels):
    layer = random_layer(50, 30, channels, precision)
    part = read(layer)[8:17, 11:29]
    mask = new_layer(box((30, 50), 11, 8, 18, 9))
    assert contains(read(resize(layer, width=31, height=47, protect_mask=mask)), part)


@pytest.mark.parametrize("before, after", [
    ((40, 1), (20, 1)), ((1, 1), (5, 5)), ((33, 21), (1, 1)), ((204, 383), (408, 766)),
    ((60, 40), (210, 140)), ((1200, 750), (120, 120)), ((50, 50), (30, 80)), ((9000, 2), (3, 70))])
def test_any_size_keeps_a_flat_colour(before, after):
    layer = new_layer(np.full((before[1], before[0], 3), (10, 128, 250), np.uint8))
    assert size(resize(layer, width=after[0], height=after[1])) == after
    assert (read(layer) == (10, 128, 250)).all()


@pytest.mark.parametrize("channels", [1, 2, 3, 4])
@pytest.mark.parametrize("precision", PRECISIONS)
def test_mixing_agrees_with_babl(precision, channels):
    layer = random_layer(16, 4, channels, precision)
    if channels % 2 == 0 and precision[0] != "U":
        write(layer, np.abs(read(layer)).clip(0.1, 1))
    elif "NON" in precision:
        write(layer, np.abs(read(layer)))
    expected = read(layer, "RaGaBaA float").reshape(4, 8, 2, 4).mean(axis=2)
    found = read(resize(layer, width=8, amount=0), "RaGaBaA float")
    assert np.allclose(found, expected, atol={"U8": 0.01, "HA": 0.01}.get(precision[:2], 1e-4))


def test_the_same_size_changes_nothing():
    source = noise(700, 300, 4)
    assert np.array_equal(read(resize(new_layer(source))), source)


def test_squeezing_averages_light_by_area():
    source = np.random.default_rng(0).random((20, 90, 3), np.float32)
    result = read(resize(new_layer(source, "FLOAT_LINEAR"), width=36, height=10, amount=0))
    halves = source.repeat(2, axis=1)
    assert np.allclose(result, halves.reshape(10, 2, 36, 5, 3).mean(axis=(1, 3)), atol=1e-5)

    stripes = np.tile(np.array([0, 255], np.uint8), (4, 20))
    layer = new_layer(stripes)
    add_mask(layer, stripes)
    resize(layer, width=20, amount=0)
    assert (read(layer) == 188).all()
    assert np.isin(read(layer.get_mask()), (127, 128)).all()


def test_stretching_is_cubic_and_leaves_no_halo():
    def parabola(x):
        return np.tile((x / 20) ** 2, (3, 1)).astype(np.float32)

    layer = new_layer(parabola(np.arange(20) + 0.5), "FLOAT_LINEAR")
    result = read(resize(layer, width=70, amount=0))[..., 0]
    assert np.allclose(result[:, 7:-7], parabola((np.arange(70) + 0.5) / 3.5)[:, 7:-7], atol=1e-5)

    step = read(resize(new_layer(box((9, 20), 10, 4, 10, 5) // 2 + 60), width=53, height=20))
    assert (step.min(), step.max()) == (60, 187)


def test_invisible_colours_leave_no_fringe():
    source = noise(80, 40, 4)
    source[..., 3] = 0
    source[10:30, 15:45] = 250, 200, 0, 255
    result = read(resize(new_layer(source), width=47, height=51, amount=30))
    assert len(np.unique(result[..., 3])) > 2
    assert (result[result[..., 3] > 0][:, :3] == (250, 200, 0)).all()


def test_indexed_mixes_no_colours():
    layer = new_layer(np.dstack([noise(40, 30, 1) // 128 * 255] * 3))
    layer.get_image().convert_indexed(
        Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.WEB, 0, False, False, "")
    before = np.unique(read(layer))
    assert np.array_equal(np.unique(read(resize(layer, width=25, height=44))), before)


def test_small_layer_stays_an_opaque_rectangle():
    layer = new_layer(noise(90, 60))
    sticker = add_layer(layer.get_image(), np.full((20, 30, 3), 200, np.uint8), 30, 20)
    resize(layer, width=60, height=90, amount=0, all_layers=True)
    assert bounds(sticker) == (20, 30, 20, 30)
    assert read(sticker).shape[2] == 3 and (read(sticker) == 200).all()


@pytest.mark.parametrize("upright", [True, False])
@pytest.mark.parametrize("restore", [True, False])
def test_removal_leaves_no_step_in_a_sky(restore, upright):
    rows, columns = np.mgrid[:200, :300]
    sky = np.dstack([60 + 0.4 * columns, 90 + 0.3 * columns + 0.2 * rows, 240 - 0.1 * rows])
    pole = box((200, 300), 120, 30, 50, 140)
    sky[pole > 0] = 0
    if not upright:
        sky, pole = sky.transpose(1, 0, 2), pole.T

    def greatest_step(method):
        layer = new_layer(sky.round().astype(np.uint8))
        resize(layer, method=method, remove_mask=add_channel(layer.get_image(), pole),
               restore_size=restore)
        return max(np.abs(np.diff(read(layer).astype(int), axis=axis)).max() for axis in (0, 1))

    assert greatest_step("seams") >= 20
    assert greatest_step("natural") <= 3


def test_healing_leaves_an_edge_between_two_things():
    source = np.full((60, 100, 3), (200, 20, 20), np.uint8)
    source[:, 50:] = 20, 20, 200
    layer = new_layer(source)
    mask = add_channel(layer.get_image(), box((60, 100), 45, 0, 10, 60))
    result = read(resize(layer, remove_mask=mask, restore_size=False))
    assert np.array_equal(result, np.delete(source, range(45, 55), axis=1))


def test_straight_mask_evens_the_scale():
    source = noise(200, 100) // 8
    source[30:70, 60:100] = 255, 0, 0
    ramp = np.tile(np.arange(200, dtype=np.uint8), (100, 1))

    def bend(**arguments):
        layer = new_layer(source)
        add_mask(layer, ramp)
        masks = {name: add_channel(layer.get_image(), mask) for name, mask in arguments.items()}
        row = read(resize(layer, width=120, **masks).get_mask())[0, :, 0]
        return np.abs(row - np.linspace(0, 199, 120)).max()

    assert bend() > 5
    assert bend(straight_mask=np.eye(100, dtype=np.uint8).repeat(2, axis=1) * 255) < 1.5


def test_seam_map_spares_the_subject():
    source = noise(200, 100) // 8
    source[30:70, 60:100] = 255, 0, 0
    layer = resize(new_layer(source), width=150, seam_map=True)
    lost = read(layer.get_image().get_layers()[0])[..., 3] > 0
    assert lost.sum() == 50 * 100 and not lost[:, 60:100].any()


@pytest.mark.parametrize("method", ["natural", "seams"])
def test_cameraman_keeps_his_coat(method):
    def coat_kept(**arguments):
        path = f"{os.environ['SOURCE_DIR']}/tests/data/camera.png"
        layer = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file(path)).get_layers()[0]
        coat = box((512, 512), 0, 150, 270, 362) * (read(layer)[..., 0] < 45)
        add_mask(layer, coat)
        resize(layer, width=341, method=method, **arguments)
        return read(layer.get_mask()).sum() / coat.sum()

    assert coat_kept() > 0.85
    assert coat_kept(protect_subject=False) < 0.7

"""Soft edges, layer masks and cut-outs in a real GIMP, on composites whose alpha is known."""

import numpy as np
import pytest
from helpers import (Gimp, Refused, add_channel, add_layer, add_mask, bounds, new_layer, read,
                     run_filter, select, selected, snapshot, two_colours)

Y, X = np.indices((200, 240)) + 0.5
RADIUS, ANGLE = np.hypot(X - 120, Y - 100), np.arctan2(Y - 100, X - 120)
DISC = np.clip(60.5 - RADIUS, 0, 1)
HAIRS = np.clip(1.5 * np.cos(70 * ANGLE) - 0.6, 0, 0.7) * (RADIUS < 68) * (X < 100)
ALPHA = np.maximum(DISC, HAIRS)
FUR, SKY = np.array([200, 100, 30]), np.array([40, 140, 220])
FRINGE = (RADIUS > 52) & (RADIUS < 74)


def furry(alpha=ALPHA):
    light = alpha[..., None] * FUR ** 2.2 + (1 - alpha[..., None]) * SKY ** 2.2
    return np.uint8(np.round(light ** (1 / 2.2)))


def snap(layer, rough=RADIUS < 63, **arguments):
    return run_filter("snap", select(layer, rough), backend="cpu", **arguments)


def selection_of(picture, **arguments):
    return selected(snap(new_layer(picture), **arguments).get_image())


def test_a_soft_edge_finds_the_fur_and_leaves_the_rest():
    hard, soft = (selection_of(furry(), edge=edge) for edge in ("hard", "soft"))
    assert abs(soft - ALPHA).sum() < 0.5 * abs(hard - ALPHA).sum()
    assert np.array_equal(soft[X > 130], hard[X > 130])
    assert (soft[RADIUS < 55] == 1).all()


def test_a_soft_edge_leaves_a_crisp_object_alone():
    hard, soft = (selection_of(two_colours(DISC), edge=edge) for edge in ("hard", "soft"))
    assert np.array_equal(soft, hard)


def test_a_mask_over_the_whole_outline_makes_a_trimap():
    """The selection is not snapped first, so nothing changes beside the mask."""
    layer = new_layer(furry())
    mask = add_channel(layer.get_image(), np.uint8(255) * FRINGE)
    alpha = selected(snap(layer, RADIUS < 74, refine_mask=mask).get_image())
    assert abs(alpha - ALPHA)[FRINGE].mean() < 0.02
    assert np.array_equal(alpha[~FRINGE], ALPHA[~FRINGE])


def test_a_mask_on_a_part_refines_that_and_the_rest_snaps():
    layer = new_layer(furry())
    mask = add_layer(layer.get_image(), np.full((150, 85), 255, np.uint8)[..., None].repeat(3, 2),
                     x=20, y=25)
    alpha = selected(snap(layer, refine_mask=mask).get_image())
    painted = (X > 20) & (X < 105) & (abs(Y - 100) < 75)
    hard = selection_of(furry())
    assert abs(alpha - ALPHA)[painted].sum() < 0.5 * abs(hard - ALPHA)[painted].sum()
    assert np.array_equal(alpha[~painted], hard[~painted])


def test_a_layer_mask_is_the_selection_that_it_would_have_made():
    image = new_layer(np.zeros((200, 240, 3), np.uint8)).get_image()
    layer = add_layer(image, furry()[10:, 30:], x=30, y=10)
    expected = selected(snap(layer, edge="soft").get_image())
    mask = snap(layer, edge="soft", output="layer-mask")
    assert mask.get_id() == layer.get_mask().get_id()
    assert abs(read(mask)[..., 0] / 255 - expected[10:, 30:]).max() < 0.003
    assert np.array_equal(selected(image), RADIUS < 63)


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "U16_NON_LINEAR", "FLOAT_LINEAR"])
def test_a_cut_out_has_lost_the_sky_and_keeps_its_other_pixels(precision):
    layer = new_layer(furry(), precision, "R'G'B' u8")
    mask = Gimp.Selection.save(select(layer, FRINGE).get_image())
    before = read(layer)
    cut = snap(layer, refine_mask=mask, output="cut-out")
    left, top, width, height = bounds(cut)
    box = np.s_[top:top + height, left:left + width]
    pixels = read(cut, "R'G'B'A float")

    assert [item.get_id() for item in layer.get_image().get_layers()] == [cut.get_id(),
                                                                          layer.get_id()]
    assert np.array_equal(read(layer), before)
    assert abs(pixels[..., 3] - ALPHA[box])[FRINGE[box]].mean() < 0.03
    hair = (ALPHA[box] > 0.3) & (ALPHA[box] < 0.8)
    assert abs(255 * pixels[hair, :3] - FUR).mean() < 0.2 * abs(furry()[box][hair] - FUR).mean()
    inside = RADIUS[box] < 52
    assert np.array_equal(read(cut)[inside, :3], before[box][inside])
    assert not read(cut)[RADIUS[box] > 74].any()


@pytest.mark.parametrize("kind", ["grey", "indexed", "half transparent"])
def test_other_kinds_of_layer_are_cut_out(kind):
    picture = {"grey": furry()[..., 0], "indexed": furry(),
               "half transparent": np.dstack([furry(), np.full(X.shape, 128, np.uint8)])}[kind]
    layer = new_layer(picture)
    if kind == "indexed":
        layer.get_image().convert_indexed(Gimp.ConvertDitherType.NONE,
                                          Gimp.ConvertPaletteType.GENERATE, 32, False, False, "")
    cut = snap(layer, edge="soft", output="cut-out")
    pixels = read(cut, "R'G'B'A u8")
    assert np.array_equal(pixels[len(pixels) // 2, 70], read(layer, "R'G'B'A u8")[100, 120])
    assert pixels[0, 0, 3] == 0


@pytest.mark.parametrize("output", ["layer-mask", "cut-out"])
def test_each_tracked_frame_gets_its_own(output):
    first = new_layer(furry())
    second = add_layer(first.get_image(), furry(np.roll(ALPHA, 5, axis=1)))
    last = snap(first, edge="soft", output=output, track=True)
    left, top, width, height = bounds(last)
    truth = np.roll(ALPHA, 5, axis=1)[top:top + height, left:left + width]
    assert abs(read(last)[..., -1] / 255 - truth).sum() < 0.6 * (ALPHA - DISC).sum()
    if output == "layer-mask":
        assert first.get_mask() and second.get_mask()
    else:
        assert len(first.get_image().get_layers()) == 4


def test_an_old_mask_is_not_overwritten_and_a_channel_is_not_cut_out():
    layer = new_layer(furry())
    mask = add_mask(layer, furry()[..., 0])
    before = snapshot(layer.get_image()), read(mask).tobytes()
    with pytest.raises(Refused, match="has a mask already"):
        snap(layer, output="layer-mask")
    with pytest.raises(Refused, match="mask or channel"):
        snap(mask, output="cut-out")
    assert (snapshot(layer.get_image()), read(mask).tobytes()) == before


def test_a_cut_out_keeps_hidden_what_the_layer_mask_hid():
    layer = new_layer(two_colours(DISC))
    shown = np.uint8(255) * (X < 120)
    add_mask(layer, shown)
    cut_out = snap(layer, output="cut-out")
    left, top, width, height = bounds(cut_out)
    assert np.array_equal(read(cut_out.get_mask())[..., 0],
                          shown[top:top + height, left:left + width])

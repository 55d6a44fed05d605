"""Removal in a real GIMP: what a mask marks, which way the seams run, and how joins are healed."""

import io

import numpy as np
import pytest
from helpers import (Gimp, Refused, add_channel, add_layer, bounds, new_layer, noise, read,
                     run_filter, size)
from PIL import Image, ImageDraw
from scipy import ndimage

SHAPE = 160, 240
ROWS, COLUMNS = np.mgrid[:160, :240]
RADII = np.hypot(COLUMNS - 101, ROWS - 75)
DISC = 255 * (RADII <= 21)
SOFT = np.round(255 * np.clip(1 - RADII / 30, 0, 1) ** 2)


def box(shape, left, top, width, height):
    mask = np.zeros(shape, np.uint8)
    mask[top:top + height, left:left + width] = 255
    return mask


def remove(layer, mask, **arguments):
    channel = add_channel(layer.get_image(), mask)
    return run_filter("resize", layer, **{"method": "natural", "remove_mask": channel, **arguments})


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "FLOAT_LINEAR", "indexed"])
def test_partial_layer_is_as_ragged_with_alpha_as_without(precision):
    layer = new_layer(noise(120, 80))
    image, sticker = layer.get_image(), noise(40, 60, seed=1)
    plain, with_alpha = add_layer(image, sticker, 50, 10), add_layer(image, sticker, 50, 10)
    with_alpha.add_alpha()
    mask = add_channel(image, box((80, 120), 44, 30, 14, 20))
    if precision == "indexed":
        image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.WEB, 0,
                              False, False, "")
    elif precision != "U8_NON_LINEAR":
        image.convert_precision(getattr(Gimp.Precision, precision))

    run_filter("resize", layer, method="natural", remove_mask=mask, all_layers=True)
    assert not read(plain)[..., -1].all()
    assert bounds(with_alpha) == bounds(plain)
    assert np.allclose(read(with_alpha), read(plain), atol=1e-4)


def grain(sigma):
    return np.random.default_rng(0).normal(0, sigma, SHAPE)


def as_bytes(levels):
    return np.clip(np.round(levels), 0, 255).astype(np.uint8)


def jpeg(levels, quality):
    stream = io.BytesIO()
    Image.fromarray(as_bytes(levels)).save(stream, "JPEG", quality=quality)
    return np.array(Image.open(stream))


def scaled(levels, factor, then=as_bytes):
    small = then(np.array(Image.fromarray(as_bytes(levels)).reduce(factor)))
    return np.array(Image.fromarray(small).resize(SHAPE[::-1], Image.LANCZOS))


def dithered(levels):
    return 255 * np.array(Image.fromarray(as_bytes(levels)).convert("1"))


def with_alpha(levels, alpha):
    return np.dstack([np.broadcast_to(plane, SHAPE) for plane in (levels, levels, levels, alpha)])


def remove_from_numbered(mask):
    """Which pixels of a picture are left after a removal by a mask layer."""
    pixels = noise(*SHAPE[::-1])
    pixels[..., 1], pixels[..., 0] = ROWS, COLUMNS
    layer = new_layer(pixels)
    mask = as_bytes(mask if mask.ndim == 3 else np.dstack([mask] * 3))
    run_filter("resize", layer, method="seams", restore_size=False,
               remove_mask=add_layer(layer.get_image(), mask))
    left = np.zeros(SHAPE, bool)
    left[read(layer)[..., 1], read(layer)[..., 0]] = True
    return left


BOX = box(SHAPE, 83, 45, 43, 61)
SPECKS = np.random.default_rng(1).random(SHAPE)

# A mask, the object that it means, and how many columns may go beyond that object's 43.
NOISY = {
    "black is 1": (np.maximum(DISC, 1), DISC, 0),
    "dark grey": (np.maximum(DISC, 40), DISC, 0),
    "grain as JPEG": (jpeg(np.maximum(BOX, 1) + grain(1), 90), BOX, 2),
    "grey grain": (np.maximum(DISC, 24 + grain(4)), DISC, 2),
    "grey grain as coarse JPEG": (jpeg(np.maximum(DISC, 17 + grain(3)), 50), DISC, 4),
    "dithered by a level": (np.maximum(DISC, SPECKS < 0.5), DISC, 0),
    "dithered to one bit": (dithered(np.maximum(DISC, 12)), DISC, 2),
    "faint on grain": (np.maximum(DISC / 8, 2 + grain(1)), DISC, 2),
    "scaled": (scaled(DISC, 4), DISC, 8),
    "JPEG, then scaled": (scaled(DISC, 2, lambda small: jpeg(small, 75)), DISC, 6),
    "alpha grain": (with_alpha(255, np.maximum(DISC, grain(2))), DISC, 2),
    "alpha specks": (with_alpha(0, np.maximum(DISC, 6 * (SPECKS < 0.01))), DISC, 0),
    "a transparent pixel": (with_alpha(DISC, 255 * (ROWS + COLUMNS > 0)), DISC, 0),
    "a transparent margin": (with_alpha(DISC, 255 * (COLUMNS > 4)), DISC, 0),
    "nearly opaque": (with_alpha(DISC, 255 - (SPECKS < 0.3)), DISC, 0),
    **{f"{name} as JPEG {quality}": (jpeg(shape, quality), shape, 4)
       for name, shape in (("disc", DISC), ("box", BOX)) for quality in (50, 75, 95)},
}


@pytest.mark.parametrize("name", NOISY)
def test_only_the_object_goes(name):
    mask, meant, slack = NOISY[name]
    left = remove_from_numbered(mask)
    assert not left[meant > 0].any()
    assert (~left).sum() / 160 <= 43 + slack


CLEAN = {
    "level 1": DISC // 255,
    "faint and large": 5 * (ROWS > 30) * (COLUMNS > 30),
    "faint beside strong": np.maximum(DISC, box(SHAPE, 130, 70, 5, 5) // 8),
    "faintest far from strong": np.maximum(DISC, box(SHAPE, 200, 70, 5, 5) // 255),
    "faint line": 9 * (COLUMNS - 20 == ROWS),
    "faint alpha": with_alpha(0, SOFT / 20),
    "dots": 255 * (SPECKS < 0.002),
    "soft": SOFT,
    "feathered": ndimage.gaussian_filter(BOX * 1.0, 14),
    "black paint with a hole": with_alpha(0, 255 * (COLUMNS > 10)),
}


@pytest.mark.parametrize("name", CLEAN)
def test_every_touch_of_a_clean_mask_marks(name):
    mask = CLEAN[name]
    assert not remove_from_numbered(mask)[np.atleast_3d(as_bytes(mask))[..., -1] > 0].any()


@pytest.mark.parametrize("mask, streak", [
    (np.maximum(SOFT, 1), 1), (jpeg(SOFT, 75), 6), (SOFT + 20 + grain(1), 8)])
def test_soft_edge_goes_down_to_the_noise(mask, streak):
    left = remove_from_numbered(mask)
    assert SOFT[left].max() <= streak
    assert (~left).sum() / 160 <= 64


@pytest.mark.parametrize("mask", [np.ones(SHAPE), 3 + grain(1.5)])
def test_noise_alone_marks_nothing(mask):
    assert remove_from_numbered(mask).all()


@pytest.mark.parametrize("use", ["protect_mask", "straight_mask"])
def test_other_masks_ignore_noise_too(use):
    def result(mask):
        layer = new_layer(noise(240, 160) // np.where(COLUMNS < 60, 1, 16)[..., None].astype("u1"))
        channel = add_channel(layer.get_image(), as_bytes(mask))
        return read(run_filter("resize", layer, method="natural", width=150, **{use: channel}))

    assert np.array_equal(result(np.maximum(DISC, 1 + (SPECKS < 0.5))), result(DISC))


def test_ground_is_found_in_a_mask_smaller_than_the_picture():
    layer = new_layer(noise(600, 400))
    mask = add_layer(layer.get_image(), np.dstack([as_bytes(np.maximum(BOX, 9))] * 3), 50, 50)
    run_filter("resize", layer, method="natural", remove_mask=mask, restore_size=False)
    assert size(layer) == (557, 400)


def drawn(width, height, *strokes):
    image = Image.new("L", (width, height))
    for kind, points in strokes:
        pen = {"fill" if kind == "line" else "outline": 255}
        getattr(ImageDraw.Draw(image), kind)(points, width=6, **pen)
    return np.array(image)


# Marks, and the most columns and rows that they may cost.
SHAPES = {
    "shallow line": (drawn(1200, 400, ("line", (0, 0, 800, 400))), 0, 8),
    "steep line": (drawn(200, 600, ("line", (0, 0, 200, 400))), 8, 0),
    "diagonal": (drawn(300, 200, ("line", (20, 20, 180, 180))), 10, 0),
    "objects in steps": (sum(box((200, 300), 10 + 40 * i, 50 + 16 * i, 14, 14) for i in range(7)),
                         0, 14),
    "ring": (drawn(300, 200, ("ellipse", (50, 20, 210, 180))), 80, 0),
    "large ring": (drawn(600, 600, ("ellipse", (50, 50, 550, 550))), 40, 40),
    "L": (drawn(300, 200, ("line", (50, 20, 50, 170)), ("line", (48, 170, 250, 170))), 8, 8),
    "cross from side to side": (box((200, 300), 0, 90, 300, 4) | box((200, 300), 70, 0, 5, 200),
                                5, 4),
    "solid": (box((200, 300), 50, 50, 100, 100), 100, 0),
}


@pytest.mark.parametrize("name", SHAPES)
def test_seams_run_the_cheapest_way(name):
    mask, columns, rows = SHAPES[name]
    height, width = mask.shape
    pixels = noise(width, height)
    pixels[..., 0] = mask
    result = read(remove(new_layer(pixels), mask, method="seams", restore_size=False))
    assert not result[..., 0].any()
    assert width - result.shape[1] <= columns and height - result.shape[0] <= rows


def test_removing_everything_is_refused():
    with pytest.raises(Refused, match="remov"):
        remove(new_layer(noise(40, 30)), box((30, 40), 0, 0, 40, 30))


def healing(picture, mask):
    """The result, and how much healing has changed it."""
    healed, plain = (read(remove(new_layer(as_bytes(picture)), mask, method=method,
                                 restore_size=False)).astype(int)
                     for method in ("natural", "seams"))
    return healed, np.abs(healed - plain).max(axis=2)


@pytest.mark.parametrize("white", [255, 245])
def test_white_sky_over_a_forest_stays_white(white):
    picture = (60, 120, 40) * (0.85 + 0.3 * (COLUMNS > 100))[..., None] + grain(3)[..., None]
    sky = (ROWS < 60) & ((abs(COLUMNS - 100) > 40) | (ROWS % 20 < 6))
    picture[sky] = white
    healed, change = healing(picture, box(SHAPE, 80, 0, 40, 160))
    assert (healed[np.delete(sky, range(80, 120), axis=1)] == white).all()
    assert change[100:, 79:81].min() > 5


def test_healing_ends_at_a_tenth_of_the_side():
    picture = np.dstack([100 + 30 * (COLUMNS > 100)] * 3)
    healed, change = healing(picture, box(SHAPE, 80, 0, 40, 160))
    assert np.abs(np.diff(healed, axis=1)).max() <= 2
    assert change[:, 62].all() and not change[:, :60].any() and not change[:, 100:].any()


def test_a_dark_tree_is_not_blended_with_the_grass():
    picture = np.where(COLUMNS[..., None] > 100, (45, 80, 30), (12, 18, 14)) + grain(5)[..., None]
    assert healing(picture, box(SHAPE, 80, 0, 40, 160))[1].mean() < 0.1


@pytest.mark.parametrize("start, slope", [(0, 1), (20, 0.5), (250, -1), (150, 0.1)])
def test_any_gradient_is_healed(start, slope):
    healed, _ = healing(np.dstack([start + slope * COLUMNS] * 3), box(SHAPE, 30, 20, 40, 120))
    assert np.abs(np.diff(healed, axis=1)).max() <= 2 + 2 * abs(slope)  # unhealed: 41 slopes

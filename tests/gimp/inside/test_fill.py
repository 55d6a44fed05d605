"""Content-Aware Fill in a real GIMP."""

import os

import numpy as np
import pytest
from helpers import (PRECISIONS, Gimp, Refused, add_channel, add_group, add_layer, add_mask, bounds,
                     new_layer, noise, random_layer, read, run_filter, seen, select, selected,
                     snapshot)
from PIL import Image
from scipy import ndimage
from weights import installed, needs_model

Y, X = np.indices((96, 128))
HOLE = np.hypot(X - 60, Y - 50) < 14
PATTERNS = {
    "stripes": X % 8 < 3,
    "chequerboard": (X // 8 + Y // 8) % 2 == 1,
    "bricks": (Y % 8 == 0) | ((X + Y // 8 % 2 * 8) % 16 == 0),
}
BRICKS = np.where(PATTERNS["bricks"][..., None], [220, 210, 200], [150, 60, 40]).astype(np.uint8)


def fill(drawable, hole=None, **arguments):
    if hole is not None:
        select(drawable, hole)
    return run_filter("fill", drawable, backend="cpu", **arguments)


def spoilt(pixels, hole=HOLE):
    return np.where(hole[..., None], np.uint8(255), np.atleast_3d(pixels))


def changed(drawable, before):
    return (read(drawable).view(np.uint8) != before.view(np.uint8)).any(axis=2)


@pytest.mark.parametrize("pattern", PATTERNS)
@pytest.mark.parametrize("hole", [HOLE, (X < 20) & (Y < 24)], ids=["inside", "corner"])
def test_a_pattern_is_continued_exactly(pattern, hole):
    truth = np.where(PATTERNS[pattern][..., None], [200, 40, 90], [20, 160, 60]).astype(np.uint8)
    assert np.array_equal(read(fill(new_layer(spoilt(truth, hole)), hole)), truth)


@pytest.mark.parametrize("precision", PRECISIONS)
@pytest.mark.parametrize("channels", [1, 4])
def test_no_bit_changes_outside_the_grown_hole(precision, channels):
    layer = random_layer(128, 96, channels, precision)
    before = read(layer)
    differs = changed(fill(layer, HOLE, grow=3), before)
    distance = ndimage.distance_transform_edt(~HOLE)
    assert not differs[distance > 3.5].any() and differs[distance <= 3].mean() > 0.95
    assert np.array_equal(selected(layer.get_image()), HOLE)


def test_indexed_pixels_masks_and_channels():
    layer = new_layer(spoilt(BRICKS))
    image = layer.get_image()
    gray = BRICKS[..., :1].copy()
    for drawable in add_mask(layer, spoilt(gray)), add_channel(image, spoilt(gray)):
        assert np.array_equal(read(fill(drawable, HOLE)), gray)

    image.convert_indexed(Gimp.ConvertDitherType.NONE, Gimp.ConvertPaletteType.GENERATE, 3, False,
                          False, "")
    patch = read(fill(layer, HOLE, output="new-layer", grow=0), "R'G'B'A u8")
    assert np.array_equal(patch[patch[..., 3] == 255][:, :3], BRICKS[HOLE])
    assert np.array_equal(read(fill(layer, HOLE), "R'G'B' u8"), BRICKS)


def test_a_profile_changes_nothing():
    layer = new_layer(spoilt(BRICKS))
    layer.get_image().set_color_profile(Gimp.ColorProfile.new_rgb_adobe())
    assert np.array_equal(read(fill(layer, HOLE)), BRICKS)


def test_a_soft_selection_blends_once():
    """In the hole, black is mixed into white by the selection's share."""
    share = HOLE * np.clip((X - 46) / 20, 0.1, 1)
    layer = new_layer(spoilt(np.zeros((96, 128), np.uint8)), "FLOAT_LINEAR", "Y u8")
    patch = fill(layer, share, grow=0, output="new-layer")
    assert bounds(patch) == (47, 37, 27, 27) and not read(patch)[..., 0].any()
    assert np.allclose(read(patch)[..., 1], share[37:64, 47:74], atol=1e-3)
    assert np.allclose(read(fill(layer, share, grow=0))[..., 0], HOLE * (1 - share), atol=1e-3)


def test_softly_selected_hair_leaves_no_ghost():
    """The selection is the object's own alpha, as Select > Object gives it."""
    alpha = np.clip((36 - np.hypot(X - 60, Y - 50)) / 24, 0, 1)
    layer = new_layer(alpha.astype(np.float32), "FLOAT_LINEAR")
    assert read(fill(layer, alpha)).max() < 0.02


def test_a_half_selected_hole_is_half_filled():
    layer = new_layer(HOLE.astype(np.float32), "FLOAT_LINEAR")
    assert np.allclose(read(fill(layer, HOLE / 2))[..., 0], HOLE / 2, atol=1e-3)


@pytest.mark.parametrize("x, y", [(30, 20), (-47, -10)], ids=["on the canvas", "beyond it"])
def test_a_layer_with_offsets(x, y):
    image = new_layer(noise(200, 150)).get_image()
    layer = add_layer(image, spoilt(BRICKS), x, y)
    hole = np.hypot(*(np.indices((150, 200)) - np.array([50 + y, 60 + x])[:, None, None])) < 14
    assert np.array_equal(read(fill(layer, hole)), BRICKS)


@pytest.mark.parametrize("precision", ["U8_NON_LINEAR", "FLOAT_LINEAR"])
def test_the_corners_of_a_rotated_picture_become_opaque(precision):
    layer = new_layer(100 + noise(128, 96) // 8, precision, "R'G'B' u8")
    layer.add_alpha()
    layer.transform_rotate(0.2, True, 0, 0)
    layer.set_lock_alpha(True)
    before = read(layer)
    alpha = read(layer, "RGBA float")[..., 3]
    assert ((alpha > 0) & (alpha < 1)).sum() > 100

    fill(layer, target="transparency")
    result = read(layer, "R'G'B'A u8")
    assert (result[..., 3] == 255).all() and np.abs(result[..., :3] - 116.0).max() < 40
    assert not changed(layer, before)[ndimage.distance_transform_edt(alpha > 0.999) > 3].any()
    assert layer.get_lock_alpha() and Gimp.Selection.is_empty(layer.get_image())


def test_inactive_channels_hold_nothing_back():
    layer = new_layer(spoilt(BRICKS))
    layer.get_image().set_component_active(Gimp.ChannelType.GREEN, False)
    assert np.array_equal(read(fill(layer, HOLE)), BRICKS)


def test_a_group_is_filled_on_a_new_layer():
    image = new_layer(noise(128, 96)).get_image()
    group = add_group(image)
    add_layer(image, spoilt(BRICKS), parent=group)
    patch = read(fill(group, HOLE, output="new-layer", grow=0))
    assert np.array_equal(patch[patch[..., 3] > 0][:, :3], BRICKS[HOLE])


def test_a_distant_source_is_the_only_material():
    """Its stripes stand out from the plain surroundings, whatever the levelling does."""
    columns = np.indices((96, 600))[1]
    hole = np.pad(HOLE, ((0, 0), (0, 472)))
    layer = new_layer(np.where(columns > 500, columns % 4 // 2 * 80 + 80, 120).astype(np.uint8))
    source = add_channel(layer.get_image(), (columns > 510).astype(np.uint8) * 255)
    assert read(fill(layer, hole))[hole].std() == 0
    assert read(fill(layer, hole, source_mask=source))[hole].std() > 20


def test_a_variation_is_repeatable_and_a_mask_is_as_a_selection():
    results = [read(fill(new_layer(noise(128, 96)), HOLE, variation=number)) for number in (1, 2)]
    assert not np.array_equal(*results)

    layer = select(new_layer(noise(128, 96)), X < 9)
    mask = add_channel(layer.get_image(), HOLE.astype(np.uint8) * 255)
    assert np.array_equal(read(fill(layer, mask=mask, variation=1)), results[0])


@pytest.mark.parametrize("output", ["replace", "new-layer"])
def test_sample_merged_fills_an_empty_layer_from_all_that_shows(output):
    image = new_layer(spoilt(BRICKS) * (X < 50)[..., None].astype(np.uint8)).get_image()
    add_layer(image, spoilt(BRICKS)[:, 50:].copy(), 50, 0)
    empty = add_layer(image, np.zeros((96, 120, 4), np.uint8), 8, 0)
    patch = read(fill(empty, HOLE, sample_merged=True, grow=0, output=output))
    assert np.array_equal(patch[patch[..., 3] > 0][:, :3], BRICKS[HOLE])


@pytest.mark.parametrize("box, is_held", [
    ((44, 34, 33, 33), True), ((-30, -20, 200, 150), True),
    ((55, 45, 9, 9), False), ((0, 0, 9, 9), False)])
def test_sample_merged_looks_at_the_canvas_whatever_the_layer_covers(box, is_held):
    image = new_layer(spoilt(BRICKS)).get_image()
    empty = add_layer(image, np.zeros((box[3], box[2], 4), np.uint8), *box[:2])
    assert (fill(empty, HOLE, sample_merged=True) == empty) == is_held
    assert bounds(empty) == box and np.array_equal(seen(image)[..., :3], BRICKS)


def test_a_drawn_line_leads_a_row_of_dashes_on():
    rows, columns = np.indices((120, 260))
    hole = np.hypot(columns - 150, rows - 60) < 50
    dashes = (np.abs(rows - 60) < 2) & (columns % 10 < 6) & (columns < 100)
    picture = np.where(dashes, 20, 200 + noise(260, 120)[..., 0] // 32).astype(np.uint8)
    inked = []
    for stroke in rows < 0, (np.abs(rows - 60) < 5) & (np.abs(columns - 125) < 80):
        layer = new_layer(picture)
        mask = add_channel(layer.get_image(), np.uint8(255) * stroke)
        inked.append((read(fill(layer, hole, straight_mask=mask))[60, 140:190, 0] < 120).mean())
    assert inked[0] < 0.2 and inked[1] > 0.4


def test_refusals_change_nothing():
    image = new_layer(noise(128, 96)).get_image()
    clear = add_layer(image, np.zeros((9, 9, 4), np.uint8))
    opaque = add_layer(image, np.full((9, 9, 4), 255, np.uint8))
    layer = add_layer(image, noise(40, 96), 50, 0)
    locked = add_layer(image, noise(128, 96))
    locked.set_lock_content(True)
    black = add_channel(image, np.zeros((96, 128), np.uint8))
    group = add_group(image)
    add_layer(image, noise(128, 96), parent=group)
    before = snapshot(image)

    for message, drawable, hole, arguments in [
        ("Nothing is selected", layer, X < 0, {}),
        ("Everything is selected", layer, X >= 0, {}),
        ("outside the layer", layer, X < 9, {}),
        ("outside the layer", layer, (X < 9) | (X > 120), {}),
        ("no transparency", layer, HOLE, dict(target="transparency")),
        ("no transparency", opaque, HOLE, dict(target="transparency")),
        ("No pixel is opaque", clear, HOLE, dict(target="transparency")),
        ("turn on Sample merged", clear, X < 3, {}),
        ("Nothing is left", layer, HOLE, dict(grow=200)),
        ("Nothing is left", layer, HOLE, dict(source_mask=black)),
        ("mask is empty", layer, HOLE, dict(mask=black)),
        ("are locked", locked, HOLE, {}),
        ("layer group", group, HOLE, {}),
        ("cannot go to a new layer", black, HOLE, dict(output="new-layer")),
    ]:
        with pytest.raises(Refused, match=message):
            fill(drawable, hole, **arguments)
        assert snapshot(image) == before and np.array_equal(selected(image), hole)


@needs_model
def test_a_figure_is_not_copied_unless_the_hole_lies_on_it():
    """The second hole is the man's head and shoulders, which his coat would grow into."""
    camera = np.asarray(Image.open(f"{os.environ['SOURCE_DIR']}/tests/data/camera.png"))
    rows, columns = np.indices(camera.shape)
    coat = np.hypot(columns - 80, rows - 300) < 15
    head = (np.abs(columns - 220) < 110) & (np.abs(rows - 120) < 65)

    def filled(hole):
        return read(fill(new_layer(spoilt(camera, hole)), hole))[hole]

    without = filled(head)
    with installed():
        assert filled(coat).mean() < 50
        assert (filled(head) < 50).mean() < (without < 50).mean()


@needs_model
def test_dust_on_a_face_is_mended_from_it_though_most_lies_elsewhere():
    path = f"{os.environ['SOURCE_DIR']}/tests/data/astronaut.jpg"
    portrait = np.array(Image.open(path))
    rows, columns = np.indices((512, 512))
    face = (np.abs(columns - 225) < 50) & (np.abs(rows - 120) < 60)
    dust = sum(np.hypot(columns - x, rows - y) < 6 for x, y in
               [(228, 80), (200, 124), (20, 20), (320, 40), (330, 130), (480, 60), (490, 490)]) > 0
    portrait[face & (columns % 4 < 2)] //= 2  # a grain that nothing else has

    with installed():
        result = read(fill(new_layer(spoilt(portrait, dust)), dust))
    assert np.abs(result - portrait.astype(int))[dust & face].mean() < 25  # 45 without the grain

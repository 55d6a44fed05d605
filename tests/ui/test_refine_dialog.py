"""The snap dialog's brushes, and its preview on a colour."""

import numpy as np
import pytest
from desktop import show, wait_for
from filters import DATA, SNAP, disc, fresh, load, undo_restores
from helpers import (add_channel, bounds, new_layer, read, run_filter, select, selected, snapshot,
                     two_colours)

pytestmark = pytest.mark.usefixtures("no_last_values")


def dialog_at_actual_pixels():
    dialog = fresh(SNAP)
    dialog.press("Actual pixels")
    dialog.set("Brush size", 30)
    return dialog


def test_strokes_refine_as_a_mask_does_and_add_and_subtract():
    picture = two_colours(np.maximum(disc(40), 0.5 * disc(6, 143)))
    image = show(select(new_layer(picture), disc(44) > 0.5)).get_image()
    twin = select(new_layer(picture), disc(44) > 0.5)
    mask = add_channel(twin.get_image(), np.uint8(255) * (disc(15, 140) > 0.5))
    expected = selected(run_filter("snap", twin, refine_mask=mask, backend="cpu").get_image())

    dialog = dialog_at_actual_pixels()
    for tool, x in ("Refine", 40), ("Add", -75), ("Subtract", 0), ("Add", 80):
        dialog.press(tool)
        dialog.stroke((x, 0))
    dialog.press("Undo the last stroke")
    dialog.set("Backdrop", "As a mask")
    wait_for(lambda: [*dialog.preview(200, 150)[75, [25, 100, 180], 0]] == [255, 0, 0])
    shown = dialog.preview(200, 150)[..., 0] / 255
    dialog.close("OK")

    assert abs(selected(image) - shown)[:, :160].max() < 0.01  # The brush is drawn beside that.
    assert np.array_equal(selected(image)[:, 120:], expected[:, 120:])
    assert 0.2 < expected[75, 145] < 0.8


def test_the_preview_on_black_is_the_cut_out():
    layer = show(select(new_layer(two_colours(disc(40))), disc(44) > 0.5))
    image = layer.get_image()
    before = snapshot(image)
    dialog = dialog_at_actual_pixels()
    dialog.set("Output", "Cut-out")
    dialog.set("Backdrop", "On black")
    wait_for(lambda: not dialog.preview(200, 150)[disc(42) == 0].any())
    dialog.wait_for_status("Result, 200")
    shown = dialog.preview(200, 150)
    dialog.close("OK")

    left, top, width, height = bounds(image.get_layers()[0])
    pixels = read(image.get_layers()[0]) / 255
    on_black = 255 * pixels[..., :3] * pixels[..., 3:] ** 0.5
    assert abs(shown[top:top + height, left:left + width] - on_black).mean() < 0.5
    undo_restores(image, before)


def test_a_portrait_is_shown_on_green():
    rows, columns = np.indices((512, 512))
    head = np.hypot((columns - 225) / 82, (rows - 115) / 108) < 1
    show(select(load(f"{DATA}/astronaut.jpg"), head))
    dialog = fresh(SNAP)
    for name, value in ("Edge", "Soft"), ("Output", "Cut-out"), ("Backdrop", "On green"):
        dialog.set(name, value)
    wait_for(lambda: (dialog.preview(40, 40)[-1, -1] == (0, 177, 64)).all())
    dialog.photograph("snap-on-green")
    dialog.close("Cancel")

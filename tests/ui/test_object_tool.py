"""The object tool, in each dialog that has it. The picture is two discs at actual pixels, and
places are given from its middle."""

import numpy as np
import pytest
from desktop import Dialog, is_enabled, is_showing, show, wait_for, xdotool
from filters import FILL, OBJECT, disc, fresh, resize_dialog
from helpers import new_layer, read, select, selected, two_colours, write
from weights import OBJECT_WEIGHTS, installed, needs_object_model, needs_runtime

pytestmark = pytest.mark.usefixtures("no_last_values")
LEFT, RIGHT = disc(18, 30), disc(22, 165)
BLUE, YELLOW = (0x30, 0xe0, 0xff), (0xff, 0xe0, 0)
ON_LEFT, ON_RIGHT = (-70, 0), (65, 0)


def object_dialog():
    dialog = Dialog(OBJECT, ("Select", "Object"))
    dialog.set("Compute on", "Processor")
    dialog.press("Actual pixels")
    return dialog


def point(dialog, place, *words):
    left, top = dialog.middle()
    xdotool("mousemove", left + place[0], top + place[1], "sleep", 0.1, *words)


def is_outlined(dialog, shape, colour):
    """Whether the pen runs all round the shape, and nowhere else."""
    drawn = np.abs(dialog.preview(200, 150).astype(int) - colour).max(axis=2) < 50
    rim = (shape > 0) & (shape < 1)
    rows, columns = np.nonzero(drawn)
    gaps = np.hypot(rows[:, None] - np.nonzero(rim)[0], columns[:, None] - np.nonzero(rim)[1])
    return drawn.any() and max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 5


def wait_for_hover(dialog, shape):
    wait_for(lambda: is_outlined(dialog, shape, BLUE))


def wait_for_result(dialog, shape):
    wait_for(lambda: is_outlined(dialog, shape, YELLOW))


@needs_object_model
@installed(OBJECT_WEIGHTS)
def test_hovering_clicking_dragging_and_undoing():
    image = show(new_layer(two_colours(LEFT + RIGHT))).get_image()
    dialog = object_dialog()
    wait_for(lambda: not is_enabled(dialog["OK"]))
    point(dialog, ON_LEFT, "click", 1)  # perhaps before the model is ready
    wait_for_result(dialog, LEFT)
    point(dialog, ON_RIGHT)
    wait_for_hover(dialog, RIGHT)
    xdotool("click", 1)
    wait_for_result(dialog, LEFT + RIGHT)
    dialog.press("Undo the last stroke")
    wait_for_result(dialog, LEFT)

    dialog.press("Clear the painting")
    wait_for(lambda: not is_enabled(dialog["OK"]))
    dialog.stroke((35, -30), (60, 0), (95, 30))
    wait_for(lambda: is_enabled(dialog["OK"]))
    dialog.close("OK")
    assert np.abs(selected(image) - RIGHT).mean() < 0.002


@needs_object_model
@installed(OBJECT_WEIGHTS)
def test_a_key_steps_to_the_part_and_a_click_takes_away():
    whole, part = disc(55), disc(16, 110)
    pixels = two_colours(whole)
    pixels[part > 0.5] = 30
    image = show(select(new_layer(pixels), disc(22, 110) > 0.5)).get_image()
    dialog = object_dialog()
    wait_for_result(dialog, part)
    dialog.press("Undo the last stroke")

    dialog.type("Shift_L")
    point(dialog, (10, 0), "click", 1)
    wait_for_result(dialog, whole)
    xdotool("key", "bracketleft")
    wait_for_result(dialog, part)
    xdotool("key", "ctrl+z")
    wait_for_result(dialog, whole)

    point(dialog, (12, 3), "click", 3, "sleep", 0.2)
    dialog.close("OK")
    assert np.abs(selected(image) - (whole - part)).mean() < 0.01


@needs_runtime
def test_without_the_model_it_is_offered_and_a_box_snaps():
    image = show(new_layer(two_colours(LEFT + RIGHT))).get_image()
    dialog = object_dialog()
    wait_for(lambda: is_showing(dialog["Download the model (155.9\N{NO-BREAK SPACE}MB)"]))
    dialog.stroke((39, -26), (60, 0), (91, 26))
    wait_for_result(dialog, RIGHT)
    dialog.photograph("object-without-model")
    dialog.close("OK")
    assert np.abs(selected(image) - RIGHT).mean() < 0.002


def test_picks_outlast_an_edit_of_the_layer():
    """The selection that the dialog started from must not take their place again."""
    pixels = two_colours(LEFT + RIGHT)
    layer = show(select(new_layer(pixels), disc(22, 30) > 0.5))
    dialog = object_dialog()
    wait_for_result(dialog, LEFT)
    dialog.stroke((39, -26), (60, 0), (91, 26))
    wait_for_result(dialog, RIGHT)
    pixels[:9] = 255, 0, 0
    dialog.visit_gimp(lambda: write(layer, pixels))
    wait_for(lambda: dialog.preview(200, 150)[4, 100].argmax() == 0)
    dialog.close("OK")
    assert np.abs(selected(layer.get_image()) - RIGHT).mean() < 0.002


def count_orange(layer):
    return (read(layer)[..., 0] > 100).sum()


@needs_object_model
@installed(OBJECT_WEIGHTS)
def test_the_resize_removes_what_is_clicked():
    layer = show(new_layer(two_colours(LEFT + RIGHT)))
    dialog = resize_dialog()
    for name in "Actual pixels", "Remove", "Object":
        dialog.press(name)
    point(dialog, ON_RIGHT)
    wait_for_hover(dialog, RIGHT)
    xdotool("click", 1, "sleep", 0.2)
    dialog.close("OK")
    assert count_orange(layer) == pytest.approx(LEFT.sum(), rel=0.15)


@needs_object_model
@installed(OBJECT_WEIGHTS)
def test_the_fill_removes_each_object_by_itself():
    layer = show(new_layer(two_colours(LEFT + RIGHT)))
    dialog = fresh(FILL)
    for name in "Actual pixels", "Object":
        dialog.press(name)
    point(dialog, ON_LEFT, "click", 1)
    wait_for(lambda: dialog.preview(200, 150)[:, :60, 0].max() < 100)
    point(dialog, ON_RIGHT)
    wait_for_hover(dialog, RIGHT)
    first = dialog.preview(200, 150)[:, :100]

    xdotool("click", 1)
    wait_for(lambda: dialog.preview(200, 150)[..., 0].max() < 100)
    assert np.array_equal(dialog.preview(200, 150)[:, :100], first)
    dialog.press("Undo the last stroke")
    dialog.close("OK")
    assert np.array_equal(read(layer)[:, :100], first)
    assert count_orange(layer) == pytest.approx(RIGHT.sum(), rel=0.05)

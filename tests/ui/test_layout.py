"""The dialogs fit a screen of 1366 × 768 pixels, and nothing in them jumps."""

from contextlib import nullcontext

import numpy as np
import pytest
import weights
from desktop import descendants, is_enabled, is_showing, show, wait_for
from filters import DATA, DISTANCE, FILL, RESIZE, SNAP, disc, fresh, load, resize_dialog
from helpers import new_layer, noise, select, two_colours

pytestmark = pytest.mark.usefixtures("no_last_values")

# What is left of the screen beside a title bar and a task bar.
ROOM = 1366, 768 - 30 - 40


@pytest.mark.parametrize("has_model", [
    pytest.param(False, marks=weights.needs_runtime),
    pytest.param(True, marks=weights.needs_model)])
def test_the_resize_needs_no_scrolling(has_model):
    with weights.installed() if has_model else nullcontext():
        show(load(f"{DATA}/astronaut.jpg"))
        dialog = fresh(RESIZE)
        dialog.press("9:16")
        dialog.wait_for_status("Result, 288 × 512")
        window = dialog.photograph("reframe-model" if has_model else "reframe")
        shown = [node for node in descendants(dialog.window) if is_showing(node)]
        assert any(node.name.startswith("Download") for node in shown) != has_model
        assert not any(node.getRoleName() == "scroll bar" for node in shown)
        assert window.width <= ROOM[0] and window.height <= ROOM[1]

        (_, top, _, height), (_, ok_top, _, ok_height) = dialog.box("Advanced"), dialog.box("OK")
        assert top + height < ok_top and ok_top + ok_height <= window.y + window.height
        dialog.close("Cancel")


def places_in(dialog):
    """The screenshot also gives GTK the time to lay the window out anew."""
    dialog.photograph(f"notice-{dialog.title.split()[-1].lower()}")
    return [dialog.box(name) for name in ("Preview", "Original", "OK")]


@pytest.mark.parametrize("title, provoke, words", [
    (RESIZE, lambda dialog: (dialog.set("Output", "New layer"), dialog.press("All layers")),
     "Choose another output"),
    (DISTANCE, lambda dialog: dialog.set("Scale", "Pixels"), "floating-point"),
    (SNAP, lambda dialog: dialog.press("Track through the layers above"), "no layers above")])
def test_an_error_moves_nothing(title, provoke, words):
    show(select(new_layer(two_colours(disc(40))), disc(50)))
    dialog = fresh(title)
    dialog.wait_for_status("Result, ")
    before = places_in(dialog)
    provoke(dialog)
    dialog.wait_for_text(words)
    assert places_in(dialog) == before
    dialog.close("Cancel")


def test_a_warning_moves_nothing():
    show(select(new_layer(noise(300, 100)), np.ones((100, 300))))
    dialog = resize_dialog(Method="Reframe")
    before = places_in(dialog)
    dialog.set("Selection", "Protect")
    dialog.press("Extend")
    dialog.set("Width", 100)
    dialog.wait_for_text("rotected")
    assert is_enabled(dialog["OK"]) and places_in(dialog) == before
    dialog.close("Cancel")


def test_the_first_stroke_of_a_fill_moves_nothing():
    show(new_layer(noise(300, 100)))
    dialog = fresh(FILL)
    dialog.wait_for_text("Paint over what should disappear")
    before = places_in(dialog)
    dialog.stroke((0, 0))
    dialog.wait_for_status("Result, ")
    wait_for(lambda: is_enabled(dialog["OK"]))
    assert places_in(dialog) == before
    dialog.close("Cancel")

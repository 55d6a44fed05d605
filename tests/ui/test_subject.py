"""Select > Subject from the menu, and the button that downloads the model."""

import numpy as np
from desktop import change_by_menu, console, is_enabled, is_showing, show, wait_for
from filters import DATA, SNAP, disc, fresh, load
from helpers import new_layer, run_filter, select, selected, two_colours
from hub import PINNED, serve
from weights import INSTALLED, needs_model

DOWNLOAD = "Download the model (88.2\N{NO-BREAK SPACE}MB)"


def test_the_menu_selects_at_once_in_one_step_and_says_how_to_do_better():
    before = disc(48, 102) > 0.5
    image = show(select(new_layer(two_colours(disc(40))), before)).get_image()
    change_by_menu(image, "Select", "Subject")
    assert np.abs(selected(image) - disc(40)).mean() < 0.005
    assert "Only colour" in console() and "Schema" not in console()
    change_by_menu(image, "Edit", "Undo")
    assert np.array_equal(selected(image), before)


@needs_model
def test_the_button_fails_cancels_and_installs():
    image = show(load(f"{DATA}/camera.png")).get_image()
    with serve("missing") as hub:
        dialog = fresh(SNAP)
        dialog.wait_for_text("Only colour")
        assert not hub.requests and not is_enabled(dialog["Reach"])
        dialog.press(DOWNLOAD)
        dialog.wait_for_text("404")
        dialog.photograph("model-missing")

        hub.behaviour = "silent"
        dialog.press(DOWNLOAD)
        wait_for(lambda: len(hub.requests) == 2)
        dialog.photograph("model-download")
        dialog.press("Cancel download")
        wait_for(lambda: is_showing(dialog[DOWNLOAD]))
        assert not [*INSTALLED.parent.iterdir()]

        hub.behaviour = "good"
        dialog.press(DOWNLOAD)
        wait_for(lambda: INSTALLED.exists() and not is_showing(dialog["Cancel download"]))
        assert hub.requests == [PINNED] * 3 and not is_showing(dialog[DOWNLOAD])

    try:
        twin = run_filter("select-subject", load(f"{DATA}/camera.png"))
        dialog.photograph("subject")
        dialog.close("OK")
        wait_for(lambda: np.array_equal(selected(image), selected(twin.get_image())))
    finally:
        INSTALLED.unlink()

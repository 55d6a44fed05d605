"""What the dialogs of every release have saved opens whole."""

from pathlib import Path

import numpy as np
import pytest
from desktop import Dialog, show
from filters import ATLAS, DATA, DISTANCE, FILL, RESIZE, SNAP, disc
from helpers import Gimp, add_layer, new_layer, select, two_colours

pytestmark = pytest.mark.usefixtures("no_last_values")
TITLES = {"resize": RESIZE, "distance": DISTANCE, "snap": SNAP, "fill": FILL, "atlas": ATLAS}
RELEASED = sorted(Path(DATA).glob("release-*/**/*.last"))


def show_picture_for(settings):
    """A dialog chooses the selection if there is one, and else the subject or the transparency."""
    layer = new_layer(np.dstack([two_colours(disc(30)), np.uint8(255) * (disc(8, 20) == 0)]))
    if '"subject"' not in settings and '"transparency"' not in settings:
        select(layer, disc(36))
    add_layer(layer.get_image(), two_colours(disc(30, 106)))
    layer.get_image().set_selected_layers([layer])
    show(layer)


@pytest.mark.parametrize("path", RELEASED, ids=lambda path: str(path.relative_to(DATA)))
def test_settings_open_whole(path, tmp_path):
    """The dialog takes them, and OK saves them again."""
    title = TITLES[path.stem.split("-")[-1]]
    released = path.read_text().replace("file:///tmp", tmp_path.as_uri())
    last = Path(Gimp.directory(), "plug-in-settings", path.name)
    last.parent.mkdir(exist_ok=True)
    last.write_text(released + "# not yet saved again\n")
    show_picture_for(released)
    Dialog(title).close("Export" if title == ATLAS else "OK")

    saved = last.read_text()
    # GIMP's versions spell a file differently, so the export itself shows that it was taken.
    lost = set(released.splitlines()) - set(saved.splitlines())
    assert "not yet" not in saved and all(line.startswith("(file ") for line in lost)
    assert (tmp_path / "seamfield-sheet.png").exists() == (title == ATLAS)
    assert ("seamfield-sheet.png" in saved) == (title == ATLAS)

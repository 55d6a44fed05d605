import os
from pathlib import Path

import pytest
from desktop import wait_for, windows
from filters import ATLAS, DISTANCE, FILL, OBJECT, RESIZE, SNAP
from helpers import Gimp


@pytest.fixture(autouse=True)
def tidy_up():
    yield
    # A plug-in that is just ending may go away while the windows are listed.
    for title, process in wait_for(lambda: [(w.name, w.get_process_id()) for w in windows()]):
        if title in (RESIZE, DISTANCE, SNAP, FILL, ATLAS, OBJECT):
            os.kill(process, 9)
    for image in Gimp.get_images():
        image.clean_all()


@pytest.fixture
def no_last_values():
    for path in Path(Gimp.directory(), "plug-in-settings").glob("*seamfield*"):
        path.unlink()

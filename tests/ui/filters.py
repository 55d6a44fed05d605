"""Opens our dialogs, and makes pictures for them."""

import os

import numpy as np
from desktop import Dialog, change_by_menu
from helpers import Gimp, file, snapshot

RESIZE, DISTANCE, SNAP = "Content-Aware Resize", "Distance Field", "Snap Selection to Edges"
FILL, ATLAS, OBJECT = "Content-Aware Fill", "Export Sprite Sheet", "Select Object"
DATA = f"{os.environ['SOURCE_DIR']}/tests/data"


def fresh(title):
    """A dialog with its factory settings, on the CPU: the simulated GPU would be slow."""
    dialog = Dialog(title)
    dialog.set("Compute on", "Processor")
    return dialog


def resize_dialog(**values):
    """On Natural, unless another method is named."""
    dialog = fresh(RESIZE)
    dialog.wait_for_status("Processor,")
    for name, value in {"Method": "Natural", **values}.items():
        dialog.set(name.replace("_", " "), value)
    return dialog


def cropping_dialog(**values):
    dialog = resize_dialog(Method="Reframe", **values)
    for name in "Squeeze", "Extend", "Actual pixels":
        dialog.press(name)
    return dialog


def undo_restores(image, before):
    assert snapshot(image) != before
    change_by_menu(image, "Edit", "Undo")
    assert snapshot(image) == before


def repeat(image):
    change_by_menu(image, "Filters", "Repeat")


def load(path):
    return Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file(path)).get_layers()[0]


def bar(width, height, left, right):
    mask = np.zeros((height, width), np.uint8)
    mask[:, left:right] = 255
    return mask


def disc(radius, x=100):
    rows, columns = np.indices((150, 200)) + 0.5
    return np.clip(radius - np.hypot(columns - x, rows - 75) + 0.5, 0, 1)

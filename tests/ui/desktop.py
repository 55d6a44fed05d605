"""Works GIMP as a person would: through its accessibility tree, and with the pointer."""

import os
import subprocess
import time
from glob import glob
from pathlib import Path

import numpy as np
import pyatspi
from gi.repository import GLib
from helpers import Gimp


def wait_for(condition, seconds=int(os.environ.get("PATIENCE", 60))):
    deadline = time.monotonic() + seconds
    while True:
        while GLib.MainContext.default().iteration(False):
            pass
        try:
            if result := condition():
                return result
        except GLib.Error:
            pass  # a window went away while we looked at it
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)


def windows():
    return [window for application in pyatspi.Registry.getDesktop(0) if application
            for window in application if window]


def descendants(node):
    """Without the options of combo boxes, which come and go."""
    for child in filter(None, node):
        yield child
        if child.getRoleName() != "combo box":
            yield from descendants(child)


def menu_item(*path):
    """The last name need only be the start of the item's."""
    def find():
        frame = next((window for window in windows() if window.getRoleName() == "frame"), None)
        node = frame and pyatspi.findDescendant(
            frame, lambda n: n.getRoleName() == "menu bar", True)
        for name in path:
            node = node and next((c for c in node if c and c.name.startswith(name)), None)
        return node
    return wait_for(find)


def has_state(node, state):
    node.clearCache()
    return node.getState().contains(state)


def tooltip_of(node):
    node.clearCache()
    return node.description


def is_enabled(node):
    return has_state(node, pyatspi.STATE_SENSITIVE)


def is_showing(node):
    return has_state(node, pyatspi.STATE_SHOWING)


def is_lit(node):
    return has_state(node, pyatspi.STATE_CHECKED)


def screen(left, top, width, height):
    """The RGB of a part of it."""
    data = subprocess.check_output(["import", "-window", "root", "-crop",
                                    f"{width}x{height}+{left}+{top}", "-depth", "8", "rgb:-"])
    return np.frombuffer(data, np.uint8).reshape(height, width, 3)


def activate(*path):
    wait_for(lambda: is_enabled(menu_item(*path)))
    menu_item(*path).queryAction().doAction(0)


def change_by_menu(image, *path):
    """Returns when all is done: GIMP kills a plug-in that reads a layer while its size changes."""
    image.clean_all()
    activate(*path)
    wait_for(image.is_dirty)
    wait_for(lambda: not any(os.path.realpath(link).endswith("/seamfield")
                             for link in glob("/proc/[0-9]*/exe")))


def show(layer):
    """Opens a window on the layer's image, with nothing to undo."""
    image = layer.get_image()
    image.undo_disable()
    image.undo_enable()
    Gimp.Display.new(image)
    Gimp.displays_flush()
    return layer


def xdotool(*words):
    subprocess.run(["xdotool", *map(str, words)], check=True)


def to_window(title, *words):
    """A search fails if any window closes meanwhile, such as a tooltip."""
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    found = wait_for(lambda: subprocess.run(search, capture_output=True, text=True).stdout.split())
    xdotool(words[0], found[0], *words[1:])


class Dialog:
    def __init__(self, title, menu=None):
        self.title = title
        activate(*(menu or ("Filters", "Seamfield", title)))
        self.window = wait_for(self.find_window)
        self.nodes = list(descendants(self.window))

    def find_window(self):
        return next((window for window in windows() if window.name == self.title), None)

    def __getitem__(self, name):
        def matches(node):
            return node.name == name and node.getRoleName() not in ("label", "menu item", "panel")

        def look_again():
            self.nodes = list(descendants(self.window))
            return next(filter(matches, self.nodes), None)

        # A busy machine may not have told of all widgets yet when the window was found.
        return next(filter(matches, self.nodes), None) or wait_for(look_again)

    def shows(self, name):
        """For a page of a stack, which is in the tree only while it shows."""
        return any(node.name == name and is_showing(node) for node in descendants(self.window))

    def press(self, name):
        self[name].queryAction().doAction(0)

    def set(self, name, value):
        if self[name].getRoleName() == "text":
            self[name].queryEditableText().setTextContents(value)
        elif isinstance(value, str):
            options = [option.name for option in self[name][0]]
            self[name].querySelection().selectChild(options.index(value))
        else:
            self[name].queryValue().currentValue = value

    def value(self, name):
        return self[name].queryValue().currentValue

    def choice(self, name):
        return self[name].querySelection().getSelectedChild(0).name

    def wait_for_label(self, words, text_of):
        def find():
            texts = [text_of(node) for node in self.nodes if node.getRoleName() == "label"]
            return next((text for text in texts if words in text), None)
        return wait_for(find)

    def wait_for_text(self, words):
        return self.wait_for_label(words, lambda label: label.queryText().getText(0, -1))

    def is_busy(self):
        return any("being updated" in tooltip_of(node) for node in self.nodes
                   if node.getRoleName() == "animation")

    def wait_for_status(self, words):
        """The tooltip of the size, which tells a draft from the result. While the dialog is busy,
        a result is one of earlier settings."""
        wait_for(lambda: words.startswith("Draft") or not self.is_busy())
        return self.wait_for_label(words, tooltip_of)

    def box(self, name):
        return tuple(self[name].queryComponent().getExtents(pyatspi.DESKTOP_COORDS))

    def middle(self, name="Preview"):
        left, top, width, height = self.box(name)
        return left + (width + 1) // 2, top + (height + 1) // 2

    def click(self, name):
        xdotool("mousemove", *self.middle(name), "sleep", 0.1, "click", 1)

    def picture_of(self, name):
        return screen(*self.box(name))

    def preview(self, width, height):
        """The RGB on the screen, around the middle of the preview."""
        left, top, across, down = self.box("Preview")
        return screen(left + (across - width + 1) // 2, top + (down - height + 1) // 2,
                      width, height)

    def stroke(self, *points):
        """Drags along points that are given from the middle of the preview."""
        left, top = self.middle()
        moves = [["mousemove", left + x, top + y, "sleep", 0.1] for x, y in points]
        xdotool(*moves[0], "mousedown", 1, *sum(moves[1:], []), "mouseup", 1, "sleep", 0.2)

    def type(self, *keys):
        """Without a window manager, the keys go where the pointer is. The middle button
        gives the preview the keyboard, and changes nothing."""
        xdotool("mousemove", *self.middle(), "sleep", 0.1, "click", 2, "sleep", 0.2)
        to_window(f"^{self.title}$", "windowfocus", "sleep", 0.3)
        xdotool("key", "--delay", 100, *keys)

    def visit_gimp(self, edit):
        """Gives GIMP's window the focus, edits the image, and comes back."""
        def focus(title, is_ours):
            to_window(title, "windowfocus")
            wait_for(lambda: has_state(self.window, pyatspi.STATE_ACTIVE) == is_ours)

        focus(f"^{self.title}$", True)
        focus("GIMP$", False)
        wait_for(lambda: not self.is_busy())
        edit()
        focus(f"^{self.title}$", True)

    def reset(self):
        def find_factory_settings():
            nodes = descendants(self.window.getApplication())
            return next((node for node in nodes if "Factory" in node.name), None)

        self.press("Reset")
        wait_for(find_factory_settings).queryAction().doAction(0)
        xdotool("sleep", 0.3)

    def close(self, button):
        """Also waits for the plug-in to end."""
        process = self.window.get_process_id()
        self.press(button)
        wait_for(lambda: not os.path.exists(f"/proc/{process}/fd/0"))

    def photograph(self, name):
        """Leaves a screenshot in the build folder, without a tooltip."""
        to_window(f"^{self.title}$", "windowraise", "mousemove", 1365, 767, "sleep", 0.5)
        box = self.window.queryComponent().getExtents(pyatspi.DESKTOP_COORDS)
        path = f"{os.environ['BUILD_DIR']}/{name}-{os.environ.get('THEME', 'dark')}.png"
        subprocess.run(["import", "-window", "root", "-crop",
                        f"{box.width}x{box.height}+{box.x}+{box.y}", "+repage", path], check=True)
        return box


def console():
    """All that GIMP has printed, which includes its messages to the user."""
    return (Path.home() / "console").read_text()

"""Every feature through each way in, on a tiny, a usual and a very large input, as a Markdown
table of seconds. It runs in a GIMP with windows, and needs both models.

PHOTO is a photograph, and POINT, such as "0.7,0.5", lies on an object in it. ONLY is a regular
expression for the rows. A dialog is timed from its menu item to its finished preview, the live
filter until the image shows it, and the command from file to file.
"""

import os
import re
import shutil
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from desktop import Dialog, xdotool
from filters import ATLAS, DISTANCE, FILL, OBJECT, RESIZE, SNAP
from helpers import Gimp, add_filter, call, file, new_layer, noise, read
from PIL import Image

SIZES = (240, 160), (4200, 2800), (10500, 7000)
ICON_COUNTS = 4, 100, 1500
FONT = "DejaVu Sans Bold"
POINT = [float(share) for share in os.environ["POINT"].split(",")]
folder = Path(tempfile.mkdtemp())


def save(image, name):
    Gimp.file_save(Gimp.RunMode.NONINTERACTIVE, image, file(folder / name))
    return folder / name


@cache
def photograph(step):
    image = Gimp.file_load(Gimp.RunMode.NONINTERACTIVE, file(os.environ["PHOTO"]))
    image.undo_disable()
    image.scale(*SIZES[step])
    return image


@cache
def lassoed(step):
    """With an ellipse of 2% of the picture around the object."""
    image = photograph(step).duplicate()
    width, height = SIZES[step]
    image.select_ellipse(Gimp.ChannelOps.REPLACE, (POINT[0] - 0.06) * width,
                         (POINT[1] - 0.1) * height, 0.12 * width, 0.2 * height)
    return image


def write_on(image, words, size):
    text = Gimp.text_font(image, None, 0, 0, words, 0, True, size, Gimp.context_get_font())
    text.set_name(words[:20])
    return text


@cache
def lettering(step):
    image = Gimp.Image.new(*SIZES[step], Gimp.ImageBaseType.RGB)
    image.undo_disable()
    write_on(image, "Jackdaws love my big sphinx\n" * 8, SIZES[step][1] / 10)
    image.get_layers()[0].resize_to_image_size()
    return image


@cache
def scan(step):
    """The same in white on an opaque black ground."""
    pixels = read(lettering(step).get_layers()[0])[..., 3:]
    return new_layer(pixels.repeat(3, axis=2)).get_image()


@cache
def icons(step):
    """A layer for each, with its number."""
    image = Gimp.Image.new(160, 80, Gimp.ImageBaseType.RGB)
    image.undo_disable()
    for number in range(ICON_COUNTS[step]):
        write_on(image, str(number), 32)
    return image


@cache
def blank(_step):
    return new_layer(noise(1, 1)).get_image()


@cache
def files_of(make, step):
    """The command's words for that input."""
    image = make(step)
    if make is blank:
        font = subprocess.check_output(["fc-match", "--format=%{file}", f":fullname={FONT}"])
        return ["--output", folder / "font", "--chars", characters(step), font]
    if make is icons:
        (folder / f"icons-{step}").mkdir()
        for layer in image.get_layers():
            Image.fromarray(read(layer)).save(folder / f"icons-{step}/icon-{layer.get_name()}.png")
        return ["--output", folder / "sheet", folder / f"icons-{step}"]

    words = ["--output-dir", folder / "out"]
    if make is lassoed:
        mask = Gimp.Image.new(*SIZES[step], Gimp.ImageBaseType.GRAY)
        mask.insert_layer(Gimp.Layer.new_from_drawable(image.get_selection(), mask), None, 0)
        words += ["--mask", save(mask, f"mask-{step}.png")]
    extension = "png" if make in (lettering, scan) else "jpg"
    return [*words, save(image, f"{make.__name__}-{step}.{extension}")]


@dataclass
class Feature:
    name: str
    make: object
    procedure: str
    arguments: dict = field(default_factory=dict)
    menu: tuple = ()
    widgets: dict = field(default_factory=dict)
    command: str = ""


def in_filters(title):
    return "Filters", "Seamfield", title


def narrowed(step):
    return SIZES[step][0] * 3 // 4


def clicked(step):
    return ",".join(f"{share * side:.0f}" for share, side in zip(POINT, SIZES[step]))


def characters(step):
    """10, 95 and about 3,000."""
    codes = range(48, 58), range(32, 127), [*range(32, 0x590), *range(0x1e00, 0x2700)]
    return "".join(filter(str.isprintable, map(chr, codes[step])))


def resizing(method, verb):
    return Feature(f"{method}, to 3/4 of the width", photograph, "resize",
                   {"method": method.lower(), "width": narrowed}, in_filters(RESIZE),
                   {"Method": method, "Width": narrowed}, f"{verb} --width 75%")


def rendering(name, render, label, make=lettering):
    return Feature(name, make, "distance", {"render": render}, in_filters(DISTANCE),
                   {"Make": label}, f"distance --render {render}")


FEATURES = [
    resizing("Reframe", "reframe"),
    resizing("Natural", "resize"),
    resizing("Seams", "resize --method seams"),
    Feature("Fill of 2%", lassoed, "fill", menu=in_filters(FILL), command="fill"),
    Feature("Snap", lassoed, "snap", menu=("Select", SNAP)),
    Feature("Select > Subject", photograph, "select-subject"),
    Feature("Select > Object", photograph, "select-object", {"include": clicked},
            ("Select", "Object")),
    rendering("Distance field", "distance", "Distance"),
    rendering("Outline", "outline", "Outline"),
    rendering("Outline on a ground", "outline", "Outline", scan),
    rendering("Multi-channel field", "msdf", "Multi-channel distance (MSDF)"),
    Feature("Atlas of icons", icons, "atlas",
            {"preset": "mapbox", "overwrite": True, "file": file(folder / "sheet")},
            in_filters(ATLAS), {"Preset": "Mapbox icon"}, "atlas --preset mapbox"),
    Feature("Atlas of a font", blank, "atlas",
            {"font": FONT, "chars": characters, "overwrite": True, "file": file(folder / "font")},
            in_filters(ATLAS), {"Made from": "An installed font", "Characters": characters},
            "atlas"),
]


def resolved(values, step):
    return {name: value(step) if callable(value) else value for name, value in values.items()}


def timed(act):
    start = time.perf_counter()
    act()
    return time.perf_counter() - start


def click_object(dialog, image):
    _, _, across, down = dialog.box("Preview")
    sides = image.get_width(), image.get_height()
    scale = min(across / sides[0], down / sides[1])
    xdotool("mousemove", *(round(middle + (share - 0.5) * side * scale)
                           for middle, share, side in zip(dialog.middle(), POINT, sides)),
            "click", 1)


def by_dialog(feature, image, step):
    for path in Path(Gimp.directory(), "plug-in-settings").glob("*seamfield*"):
        path.unlink()
    display = Gimp.Display.new(image)
    Gimp.displays_flush()
    Gimp.Layer.new_from_visible(image, image, "Seen").delete()  # GIMP has now drawn the image
    title = OBJECT if feature.menu[-1] == "Object" else feature.menu[-1]
    opened = []

    def preview():
        opened.append(dialog := Dialog(title, feature.menu))
        for name, value in resolved(feature.widgets, step).items():
            dialog.set(name, value)
        if title == OBJECT:
            click_object(dialog, image)
        dialog.wait_for_status("Result, ")

    seconds = timed(preview)
    opened[0].close("Cancel")
    image.clean_all()
    display.delete()
    return seconds


def by_procedure(feature, image, step):
    return timed(lambda: call(f"plug-in-seamfield-{feature.procedure}", image=image,
                              drawables=image.get_layers()[:1],
                              **resolved(feature.arguments, step)))


def by_live_filter(feature, image, _step):
    def show():
        add_filter(image.get_layers()[0], **feature.arguments)
        Gimp.Layer.new_from_visible(image, image, "Seen")
    return timed(show)


def in_gimp(way, feature, step):
    image = feature.make(step).duplicate()
    seconds = way(feature, image, step)
    if image.is_valid():
        image.delete()
    return seconds


def by_command(feature, step):
    words = [f"{os.environ['BUILD_DIR']}/seamfield", *feature.command.split(), "--overwrite",
             *files_of(feature.make, step)]
    return timed(lambda: subprocess.run(words, check=True, capture_output=True))


def cell(measure):
    """The best of two, but for the very large input."""
    return ", ".join(f"{min(measure(step) for _ in range(2 - step // 2)):.2f}" for step in range(3))


def main():
    Gimp.context_set_font(Gimp.Font.get_by_name(FONT))
    print("| | Dialog | Procedure | Live filter | Command |\n|---|---|---|---|---|")
    for feature in FEATURES:
        if re.search(os.environ.get("ONLY", ""), feature.name):
            ways = [(feature.menu, partial(in_gimp, by_dialog)),
                    (True, partial(in_gimp, by_procedure)),
                    (feature.procedure == "distance", partial(in_gimp, by_live_filter)),
                    (feature.command, by_command)]
            cells = [cell(partial(way, feature)) if has else "" for has, way in ways]
            print(f"| {' | '.join([feature.name, *cells])} |", flush=True)


try:
    main()
finally:
    shutil.rmtree(folder)

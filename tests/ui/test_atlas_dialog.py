"""The dialog of Export Sprite Sheet previews what it writes, and gives what a script gives."""

import numpy as np
import pytest
from desktop import activate, descendants, is_enabled, is_showing, show, wait_for, windows, xdotool
from filters import ATLAS, fresh
from helpers import Gimp, add_layer, call, file, new_layer
from PIL import Image
from sheets import disc, index_of, ink

pytestmark = pytest.mark.usefixtures("no_last_values")
FONT = "DejaVu Serif Bold"


def type_in(node, text):
    node.queryEditableText().setTextContents(str(text))


def file_entry(dialog):
    return max((node for node in dialog.nodes if node.getRoleName() == "text" and is_showing(node)),
               key=lambda node: node.queryComponent().getPosition(0)[1])


def assert_same_files(folder, *names):
    for name in names:
        assert (folder / name).read_bytes() == (folder / "script" / name).read_bytes()


def assert_fits(dialog, name):
    window = dialog.photograph(name)
    assert window.width <= 1366 and window.height <= 768 - 30 - 40
    assert not any(node.getRoleName() == "scroll bar" and is_showing(node)
                   for node in descendants(dialog.window))
    return window


def places_in(dialog):
    return [dialog.box(name) for name in ("Preview", "Made from", "Export")]


def test_a_font_needs_no_image(tmp_path):
    """It comes first, while no image is open."""
    font = Gimp.context_get_font().get_name()
    call("plug-in-seamfield-atlas", image=Gimp.Image.new(1, 1, Gimp.ImageBaseType.RGB), font=font,
         chars="Wavy", file=file(tmp_path / "script/font.png"), backend="cpu")
    dialog = fresh(ATLAS)
    assert dialog.choice("Made from") == "An installed font"
    type_in(dialog["Characters"], "Wavy")
    dialog.wait_for_text("Characters: 5,")
    type_in(file_entry(dialog), tmp_path / "font.png")
    dialog.close("Export")
    assert_same_files(tmp_path, "font.png", "font.json", "font.fnt")


def test_dialog_stays_after_a_failure_and_then_exports(tmp_path):
    image = show(new_layer(ink(disc(40, 15)))).get_image()
    add_layer(image, ink(disc(20, 6)))
    call("plug-in-seamfield-atlas", image=image, file=file(tmp_path / "script/sprite.png"),
         preset="mapbox", pixel_ratio=2.0, backend="cpu")

    dialog = fresh(ATLAS)
    dialog.set("Preset", "Mapbox icon")
    dialog.set("Pixel ratio", 2)
    assert (dialog.choice("Preset"), dialog.choice("Index")) == ("Mapbox icon", "MapLibre")
    size = Image.open(tmp_path / "script/sprite.png").size
    dialog.wait_for_status("Result, {} × {}".format(*size))
    window = assert_fits(dialog, "atlas-layers")
    dialog.press("Export")
    alert = wait_for(lambda: next((w for w in windows() if w.getRoleName() == "alert"), None))
    close = wait_for(lambda: next((n for n in descendants(alert) if n.name == "Close"), None))
    assert any("Choose a file" in node.name for node in descendants(alert))
    close.queryAction().doAction(0)

    assert file_entry(dialog).queryComponent().getSize()[0] > 0.3 * window.width
    type_in(file_entry(dialog), tmp_path / "sprite.png")
    dialog.press("Replace existing files")
    dialog.close("Export")
    assert_same_files(tmp_path, "sprite.png", "sprite.json")

    (tmp_path / "sprite.json").unlink()
    activate("Filters", "Repeat")
    wait_for((tmp_path / "sprite.json").exists)
    assert_same_files(tmp_path, "sprite.png")


def test_the_preview_is_the_sheet_and_follows_the_image(tmp_path):
    image = show(new_layer(ink(disc(60, 25)))).get_image()
    add_layer(image, ink(disc(50, 12)))
    call("plug-in-seamfield-atlas", image=image, file=file(tmp_path / "sheet.png"), backend="cpu")
    sheet = np.array(Image.open(tmp_path / "sheet.png").convert("RGB"))
    dialog = fresh(ATLAS)
    dialog.press("Actual pixels")
    dialog.wait_for_text("Sprites: 2, sheets: 1")
    dialog.photograph("atlas-pixels")
    wait_for(lambda: np.array_equal(dialog.preview(*sheet.shape[1::-1]), sheet))
    before = places_in(dialog)

    dialog.visit_gimp(lambda: add_layer(image, ink(disc(50, -1))).set_name("blank"))
    dialog.wait_for_text("blank: No shape")
    dialog.set("Greatest size", 64)
    dialog.wait_for_text("Sprites: 3, sheets: 3")
    dialog.press("Fit in window")
    dialog.photograph("atlas-sheets")
    assert is_enabled(dialog["Export"]) and places_in(dialog) == before

    dialog.set("Index", "MapLibre")
    wait_for(lambda: not is_enabled(dialog["Export"]))
    dialog.photograph("atlas-error")
    assert places_in(dialog) == before
    dialog.close("Cancel")


def test_a_font_sets_the_text_that_is_typed():
    def bright_columns():
        """In the line of text, at the top of the preview."""
        picture = dialog.picture_of("Preview")
        return (picture[:len(picture) // 6].min(axis=2) == 255).any(axis=0).sum()

    show(new_layer(ink(disc(40, 15))))
    Gimp.context_set_font(Gimp.Font.get_by_name(FONT))
    dialog = fresh(ATLAS)
    dialog.wait_for_text("Sprites: 1,")
    dialog.photograph("atlas-start")
    before = places_in(dialog)
    dialog.set("Made from", "An installed font")
    dialog.wait_for_text("Characters: 19")
    assert dialog.choice("Preset") == "Sharp glyph or icon (MSDF)"
    assert_fits(dialog, "font-dialog")
    assert places_in(dialog) == before

    type_in(dialog["Sample text"], "")
    wait_for(lambda: bright_columns() == 0)
    type_in(dialog["Sample text"], "H")
    width = wait_for(bright_columns)
    type_in(dialog["Sample text"], "HHH")
    wait_for(lambda: bright_columns() == pytest.approx(3 * width, rel=0.1))

    type_in(dialog["Characters"], "A駅")
    dialog.wait_for_text("lacks these characters: 駅")
    type_in(dialog["Axes"], "wght=700")
    wait_for(lambda: not is_enabled(dialog["Export"]))
    dialog.close("Cancel")


def test_a_font_is_chosen_from_gimps_list_and_remembered(tmp_path):
    show(new_layer(ink(disc(40, 15))))
    Gimp.context_set_font(Gimp.Font.get_by_name("Sans-serif"))
    dialog = fresh(ATLAS)
    dialog.set("Made from", "An installed font")
    type_in(dialog["Characters"], "il")
    dialog.wait_for_text("Characters: 3,")
    dialog.press("Sans-serif")
    chooser = wait_for(lambda: next((w for w in windows() if w.name == "Font"), None))
    row = wait_for(lambda: next((node for node in descendants(chooser)
                                 if node.name == "Monospace" and is_showing(node)), None))
    place = row.queryComponent().getExtents(0)
    xdotool("mousemove", place.x + 5, place.y + place.height // 2, "click", 1)
    wait_for(lambda: dialog.shows("Monospace"))
    type_in(file_entry(dialog), tmp_path / "font.png")
    dialog.close("Export")
    assert len({glyph["advance"] for glyph in index_of(tmp_path / "font")["glyphs"]}) == 1

    dialog = fresh(ATLAS)
    wait_for(lambda: dialog.shows("Monospace"))
    dialog.reset()
    dialog.wait_for_text("Sprites: 1,")
    assert dialog.value("Spread") == 16 and not dialog.shows("Monospace")
    dialog.close("Cancel")

"""The dialogs are not modal. What the user does to the image meanwhile is never lost: OK gives what
a script gives on the image as it is then."""

import numpy as np
import pytest
from desktop import console, is_enabled, show, wait_for
from filters import DISTANCE, FILL, RESIZE, SNAP, bar, disc, fresh, resize_dialog
from helpers import (Gimp, add_channel, add_layer, add_mask, new_layer, noise, read, run_filter,
                     select, selected, snapshot, two_colours, write)

pytestmark = pytest.mark.usefixtures("no_last_values")
CALLS = {RESIZE: ("resize", dict(method="natural", width=120)), DISTANCE: ("distance", {}),
         SNAP: ("snap", {}), FILL: ("fill", {})}


def masked_layer():
    layer = new_layer(two_colours(disc(40)))
    add_mask(layer, noise(200, 150, 1))
    layer.set_edit_mask(False)
    return select(layer, disc(50))


def open_dialog(title):
    dialog = resize_dialog(Width=120) if title == RESIZE else fresh(title)
    dialog.wait_for_status("Result, 120" if title == RESIZE else "Result, ")
    return dialog


def outcome(layer):
    mask = layer.get_mask()
    image = layer.get_image()
    return snapshot(image), mask and read(mask).tobytes(), selected(image).tobytes()


EDITS = {
    "paint": lambda layer: write(layer, two_colours(disc(36, 104))),
    "crop": lambda layer: layer.get_image().crop(170, 130, 20, 10),
    "scale": lambda layer: layer.get_image().scale(300, 210),
    "precision": lambda layer: layer.get_image().convert_precision(Gimp.Precision.U16_NON_LINEAR),
    "delete mask": lambda layer: layer.remove_mask(Gimp.MaskApplyMode.DISCARD),
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("title", CALLS)
def test_ok_works_on_the_image_as_it_is(title, edit):
    layer, twin = show(masked_layer()), masked_layer()
    dialog = open_dialog(title)
    for each in layer, twin:
        EDITS[edit](each)
    dialog.close("OK")

    name, arguments = CALLS[title]
    run_filter(name, twin, backend="cpu", **arguments)
    assert outcome(layer) == outcome(twin)


@pytest.mark.parametrize("what, message", [
    ("layer", "channel has been deleted."), ("image", "The image has been closed.")])
@pytest.mark.parametrize("title", CALLS)
def test_ok_says_what_is_gone(title, what, message):
    layer = masked_layer()
    image = layer.get_image()
    other = add_layer(image, noise(9, 9))
    image.set_selected_layers([layer])
    display = Gimp.Display.new(image)
    Gimp.displays_flush()
    dialog = open_dialog(title)
    image.remove_layer(layer) if what == "layer" else display.delete()
    seen = len(console())
    dialog.close("OK")

    wait_for(lambda: message in console()[seen:])
    assert "crashed" not in console()[seen:] and "Calling error" not in console()[seen:]
    assert what == "image" or np.array_equal(read(other), noise(9, 9))


@pytest.mark.parametrize("title", CALLS)
def test_preview_follows_when_the_focus_returns(title):
    layer = show(masked_layer())
    image = layer.get_image()
    dialog = open_dialog(title)
    dialog.visit_gimp(lambda: image.scale(300, 210))
    dialog.wait_for_text("× 210")

    dialog.visit_gimp(lambda: image.remove_layer(layer))
    dialog.wait_for_text("has been deleted")
    assert not is_enabled(dialog["OK"])
    dialog.close("Cancel")


def test_a_chosen_mask_is_followed_and_may_be_deleted():
    layer = new_layer(noise(200, 100))
    image = layer.get_image()
    channel = add_channel(image, bar(200, 100, 100, 110))
    image.set_selected_layers([layer])
    show(layer)
    dialog = resize_dialog(Remove_mask="Channel")
    dialog.press("Restore size after removing")
    dialog.wait_for_status("Result, 190")
    dialog.visit_gimp(lambda: write(channel, bar(200, 100, 100, 130)))
    dialog.wait_for_status("Result, 170")

    image.remove_channel(channel)
    dialog.close("OK")
    assert np.array_equal(read(layer), noise(200, 100))
    assert '"Remove mask" has been deleted' in console()


def paint_a_stripe_to_remove(dialog):
    for name in "Actual pixels", "Original", "Remove", "Restore size after removing":
        dialog.press(name)
    dialog.stroke((-50, -70), (-50, 70))
    dialog.wait_for_status("Result, 180")


def test_strokes_stay_on_the_layer_when_all_layers_is_toggled():
    image = new_layer(noise(300, 100)).get_image()
    source = noise(200, 100, seed=1)
    layer = show(add_layer(image, source, 70, 0))
    dialog = resize_dialog(Method="Seams", Brush_size=20)
    paint_a_stripe_to_remove(dialog)
    dialog.press("All layers")
    dialog.wait_for_status("Result, 280")
    dialog.press("Undo the last stroke")
    dialog.wait_for_status("Result, 300")
    dialog.press("Redo the stroke")
    dialog.close("OK")
    assert np.array_equal(read(layer), np.delete(source, np.s_[40:60], 1))


def test_strokes_survive_painting_but_not_a_new_size():
    layer = show(new_layer(noise(200, 100)))
    dialog = resize_dialog(Method="Seams", Brush_size=20)
    paint_a_stripe_to_remove(dialog)
    write(layer, noise(200, 100, seed=1))
    dialog.close("OK")
    assert np.array_equal(read(layer), np.delete(noise(200, 100, seed=1), np.s_[40:60], 1))

    layer = show(new_layer(noise(200, 100)))
    dialog = resize_dialog(Brush_size=20)
    dialog.press("Restore size after removing")
    paint_a_stripe_to_remove(dialog)
    dialog.visit_gimp(lambda: layer.get_image().scale(150, 100))
    dialog.wait_for_status("Result, 150")
    assert "painted masks no longer fit" in console()
    dialog.close("Cancel")


def test_undo_is_disabled_when_the_layer_cannot_be_read():
    side = 400000
    image = Gimp.Image.new(100, 100, Gimp.ImageBaseType.RGB)
    layer = Gimp.Layer.new(image, "Huge", side, side // 8, Gimp.ImageType.RGBA_IMAGE, 100, 0)
    image.insert_layer(layer, None, 0)
    layer.set_visible(False)
    show(layer)
    seen = len(console())
    dialog = fresh(RESIZE)
    dialog.wait_for_text("of memory")
    assert not is_enabled(dialog["Undo the last stroke"]) and not is_enabled(dialog["OK"])
    dialog.press("Protect")
    dialog.stroke((0, 0), (5, 5))
    dialog.type("ctrl+z")
    dialog.close("Cancel")
    image.remove_layer(layer)
    assert "crashed" not in console()[seen:]

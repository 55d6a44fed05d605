"""The dialog of Content-Aware Fill gives what a script gives."""

import numpy as np
import pytest
from desktop import Dialog, change_by_menu, console, is_enabled, show, wait_for
from filters import DATA, FILL, fresh, load, undo_restores
from helpers import (Gimp, add_channel, add_layer, new_layer, noise, random_layer, read, run_filter,
                     select, snapshot)

pytestmark = pytest.mark.usefixtures("no_last_values")
Y, X = np.indices((150, 700)) + 0.5


def disc(x, radius):
    return np.hypot(X - x, Y - 75) <= radius


def dialog_at_actual_pixels():
    dialog = fresh(FILL)
    dialog.press("Actual pixels")
    dialog.set("Brush size", 30)
    return dialog


def filled_in_turn(*fills):
    """Each hole, with its variation, by a call of its own."""
    twin = new_layer(noise(700, 150))
    for hole, variation in fills:
        run_filter("fill", select(twin, hole), variation=variation, backend="cpu")
    return read(twin)


def test_each_stroke_is_filled_by_itself_and_the_preview_is_the_result():
    """The script reads only a window of this layer, and the dialog all of it."""
    layer = show(select(new_layer(noise(700, 150)), disc(300, 12)))
    before = snapshot(layer.get_image())
    expected = filled_in_turn((disc(300, 12), 1), (disc(360, 15), 2))

    dialog = dialog_at_actual_pixels()
    dialog.press("Try another")
    dialog.stroke((10, 0))
    dialog.press("Try another")
    dialog.press("Try another")
    dialog.stroke((100, 0))
    dialog.press("Erase")
    dialog.stroke((100, 0))
    dialog.press("Source")
    dialog.stroke((-150, 0))
    dialog.press("Undo the last stroke")
    wait_for(lambda: np.array_equal(dialog.preview(220, 150), expected[:, 240:460]))

    dialog.press("Show fills")
    wait_for(lambda: dialog.preview(220, 150)[70:80, 115:125, 0].min() > 126)
    dialog.close("OK")
    assert np.array_equal(read(layer), expected)
    undo_restores(layer.get_image(), before)


def test_an_earlier_fill_is_tried_again_or_discarded_alone():
    layer = show(new_layer(noise(700, 150)))
    dialog = dialog_at_actual_pixels()
    for x in -250, 0, 250:
        dialog.stroke((x, 0))
    dialog.wait_for_status("Result, 700")
    dialog.press("Choose")
    dialog.stroke((-250, 0))
    dialog.press("Try another")
    dialog.stroke((0, 0))
    dialog.press("Discard")
    dialog.close("OK")
    assert np.array_equal(read(layer), filled_in_turn((disc(100, 15), 1), (disc(600, 15), 0)))


def test_a_circle_takes_what_is_inside_onto_an_empty_layer():
    photograph = np.where(disc(350, 30)[..., None], 0, [90, 140, 200]).astype(np.uint8)
    layer = show(add_layer(new_layer(photograph).get_image(), np.zeros((150, 700, 4), np.uint8)))
    dialog = dialog_at_actual_pixels()
    dialog.set("Brush size", 8)
    dialog.press("Sample merged")
    dialog.stroke((-35, -45), (45, -45), (45, 45), (-45, 45), (-45, -25))
    dialog.close("OK")
    result = read(layer)
    assert (result[disc(350, 40)] == [90, 140, 200, 255]).all() and not result[~disc(350, 75)].any()


def test_without_a_selection_the_hole_and_the_source_are_painted():
    layer = show(new_layer(noise(700, 150)))
    twin = select(new_layer(noise(700, 150)), disc(350, 15))
    source = add_channel(twin.get_image(), np.uint8(255) * (disc(150, 40) | disc(350, 40)))
    run_filter("fill", twin, source_mask=source, backend="cpu")

    dialog = dialog_at_actual_pixels()
    dialog.wait_for_text("Paint over what should disappear")
    assert not is_enabled(dialog["OK"])
    dialog.stroke((0, 0))
    dialog.wait_for_status("Result, 700")
    dialog.press("Source")
    dialog.set("Brush size", 80)
    dialog.stroke((-200, 0))
    dialog.stroke((0, 0))  # over the hole, which stays one
    dialog.close("OK")
    assert np.array_equal(read(layer), read(twin))


def test_masks_are_chosen_from_the_channels_and_other_settings_are_remembered():
    layer, twin = show(new_layer(noise(700, 150))), new_layer(noise(700, 150))
    masks = {"Hole": np.uint8(255) * disc(350, 15), "Source": np.uint8(255) * disc(150, 60)}
    for name, mask in masks.items():
        add_channel(layer.get_image(), mask).set_name(name.lower())
    layer.get_image().set_selected_layers([layer])
    run_filter("fill", twin, mask=add_channel(twin.get_image(), masks["Hole"]), grow=5,
               source_mask=add_channel(twin.get_image(), masks["Source"]), backend="cpu")

    dialog = fresh(FILL)
    dialog.set("Grow", 5)
    for name in masks:
        dialog.set(f"{name} mask", name.lower())
    dialog.close("OK")
    assert np.array_equal(read(layer), read(twin))

    dialog = Dialog(FILL)
    assert dialog.value("Grow") == 5
    dialog.close("Cancel")
    assert "couldn't serialize" not in console()


def test_it_fits_a_small_screen_and_cancel_changes_nothing():
    layer = show(load(f"{DATA}/rocket.jpg"))
    layer.get_image().select_rectangle(Gimp.ChannelOps.REPLACE, 425, 110, 45, 300)
    before = snapshot(layer.get_image())
    dialog = fresh(FILL)
    dialog.wait_for_status("Result, 640")
    dialog.press("Source")
    dialog.set("Brush size", 60)
    dialog.stroke((62, -215), (62, 215))
    wait_for(lambda: is_enabled(dialog["Undo the last stroke"]))
    dialog.press("Show fills")
    box = dialog.photograph("fill")
    assert box.width <= 1366 and box.height <= 768
    dialog.close("Cancel")
    assert snapshot(layer.get_image()) == before


@pytest.mark.parametrize("output", ["replace", "new-layer"])
def test_undo_and_redo_are_exact_beside_the_canvas(output):
    """32 bits would not survive GIMP's floats."""
    layer = random_layer(120, 90, 4, "U32_NON_LINEAR")
    image = layer.get_image()
    layer.set_offsets(-20, -10)
    image.select_rectangle(Gimp.ChannelOps.REPLACE, 0, 0, 20, 20)
    before = snapshot(show(layer).get_image())
    run_filter("fill", layer, grow=5, output=output, backend="cpu")
    after = snapshot(image)

    Gimp.displays_flush()
    undo_restores(image, before)
    change_by_menu(image, "Edit", "Redo")
    assert snapshot(image) == after

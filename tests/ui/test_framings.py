"""Steering Reframe in the dialog: thumbnails, the focus, the margin, the blur and the shapes."""

import numpy as np
import pytest
from desktop import Dialog, is_enabled, is_lit, is_showing, show, wait_for, xdotool
from discs import two_discs
from filters import RESIZE, cropping_dialog, fresh, repeat, resize_dialog, undo_restores
from helpers import new_layer, noise, read, run_filter, snapshot

pytestmark = pytest.mark.usefixtures("no_last_values")
CROP = dict(width=100, allow_warp=False, allow_extend=False)
FRAMINGS = ["Framing 1", "Framing 2", "Framing 3"]
SHAPES = ["1:1", "4:5", "3:2", "16:9", "9:16"]


def scripted(pixels, **arguments):
    return read(run_filter("resize", new_layer(pixels), **CROP, **arguments))


def square_dialog():
    dialog = cropping_dialog(Width=100)
    dialog.wait_for_status("Result, 100 × 100")
    return dialog


def wait_until_lit(dialog, names, *lit):
    wait_for(lambda: tuple(name for name in names if is_lit(dialog[name])) == lit)


def count_of(colour, pixels):
    return (abs(pixels.astype(int) - colour).max(2) < 12).sum()


def marker_at(dialog, x, y):
    """Whether the marker's yellow ring is around that point from the middle of the preview."""
    around = dialog.preview(400, 140)[70 + y - 14:70 + y + 14, 200 + x - 14:200 + x + 14]
    return count_of((255, 255, 0), around) > 40


def test_thumbnails_show_the_framings_and_choose_among_them():
    layer = show(new_layer(two_discs()))
    dialog = square_dialog()
    wait_until_lit(dialog, FRAMINGS, "Framing 1")
    for variation in 0, 1:
        disc = scripted(two_discs(), variation=variation)[50, 50]
        wait_for(lambda: count_of(disc, dialog.picture_of(FRAMINGS[variation])) > 1000)

    dialog.click("Framing 2")
    wait_until_lit(dialog, FRAMINGS, "Framing 2")
    dialog.type("alt+1")
    wait_until_lit(dialog, FRAMINGS, "Framing 1")
    dialog.type("alt+2")
    wait_until_lit(dialog, FRAMINGS, "Framing 2")
    dialog.close("OK")
    assert np.array_equal(read(layer), scripted(two_discs(), variation=1))
    assert not np.array_equal(read(layer), scripted(two_discs()))


def test_another_shape_starts_at_its_best_framing_and_missing_ones_keep_their_room():
    show(new_layer(two_discs()))
    dialog = square_dialog()
    places = [dialog.box(name) for name in (*FRAMINGS, "Preview")]
    dialog.press("Framing 2")
    wait_until_lit(dialog, FRAMINGS, "Framing 2")
    dialog.press("4:5")
    wait_until_lit(dialog, FRAMINGS, "Framing 1")
    dialog.press("Extend")
    dialog.press("Crop")
    dialog.set("Width", 400)
    wait_for(lambda: [is_enabled(dialog[name]) for name in FRAMINGS] == [True, False, False])
    assert [dialog.box(name) for name in (*FRAMINGS, "Preview")] == places
    dialog.set("Method", "Natural")
    wait_for(lambda: not is_showing(dialog["Framing 1"]))
    dialog.close("Cancel")


def test_a_dragged_crop_is_no_focus_and_a_thumbnail_ends_it():
    layer = show(new_layer(two_discs()))
    dialog = square_dialog()
    dialog.press("Original")
    inside = -120 if scripted(two_discs())[50, 50, 1] < 100 else 120
    dialog.stroke((inside, 0), (inside // 2, 0), (0, 0))
    wait_until_lit(dialog, FRAMINGS)
    assert dialog.shows("Reset the crop") and not marker_at(dialog, inside, 0)
    dialog.press("Framing 1")
    dialog.close("OK")
    assert np.array_equal(read(layer), scripted(two_discs()))


def test_a_click_on_the_original_sets_the_focus_and_a_button_or_the_marker_clears_it():
    layer = show(new_layer(two_discs()))
    dialog = square_dialog()
    dialog.press("Original")
    for clear in lambda: dialog.press("Clear the focus"), lambda: dialog.stroke((22, -18)):
        dialog.stroke((20, -20))
        wait_for(lambda: marker_at(dialog, 20, -20) and dialog.shows("Clear the focus"))
        xdotool("sleep", 0.5)  # or it would be a double click
        clear()
        wait_for(lambda: not (marker_at(dialog, 20, -20) or dialog.shows("Clear the focus")))

    dialog.stroke((0, 20))
    dialog.close("OK")
    assert np.array_equal(read(layer), scripted(two_discs(), focus_x=0.5, focus_y=0.7))
    assert not np.array_equal(read(layer), scripted(two_discs()))


def test_a_click_on_the_result_marks_that_point_of_the_picture():
    def left_of(crop):
        return next(x for x in range(301) if np.array_equal(crop, two_discs()[:, x:x + 100]))

    layer = show(new_layer(two_discs()))
    dialog = square_dialog()
    point = left_of(scripted(two_discs())) + 85
    expected = scripted(two_discs(), focus_x=point / 400, focus_y=0.3)
    dialog.stroke((35, -20))
    wait_for(lambda: marker_at(dialog, point - left_of(expected) - 50, -20))
    dialog.close("OK")
    assert np.array_equal(read(layer), expected)


def test_a_brush_sets_no_focus():
    show(new_layer(two_discs()))
    dialog = square_dialog()
    dialog.press("Protect")
    dialog.stroke((0, 0))
    wait_for(lambda: is_enabled(dialog["Undo the last stroke"]))
    assert not dialog.shows("Clear the focus")
    dialog.close("Cancel")


@pytest.mark.parametrize("steer", [
    lambda dialog: dialog.press("Framing 2"),
    lambda dialog: (dialog.press("Original"), dialog.stroke((0, 20)))], ids=["variation", "focus"])
def test_steering_is_repeated_on_its_own_picture_alone(steer):
    layer = show(new_layer(two_discs()))
    before = snapshot(layer.get_image())
    dialog = square_dialog()
    steer(dialog)
    dialog.close("OK")
    steered = read(layer)
    undo_restores(layer.get_image(), before)
    repeat(layer.get_image())
    assert np.array_equal(read(layer), steered)
    assert not np.array_equal(steered, scripted(two_discs()))

    same_size = two_discs()[::-1].copy()
    layer = show(new_layer(same_size))
    Dialog(RESIZE).close("Cancel")
    repeat(layer.get_image())
    assert np.array_equal(read(layer), scripted(same_size))


def test_the_dialog_of_the_next_picture_has_no_focus():
    show(new_layer(two_discs()))
    dialog = square_dialog()
    dialog.press("Original")
    dialog.stroke((0, 20))
    dialog.close("OK")

    same_size = two_discs()[::-1].copy()
    layer = show(new_layer(same_size))
    dialog = Dialog(RESIZE)
    dialog.wait_for_status("Result, 100 × 100")
    assert not dialog.shows("Clear the focus")
    dialog.close("OK")
    assert np.array_equal(read(layer), scripted(same_size))


def test_the_margin_equals_the_script():
    pixels = np.full((200, 300, 3), 255, np.uint8)
    pixels[20:100, 30:150] = noise(120, 80) // 2
    layer = show(new_layer(pixels))
    dialog = resize_dialog(Method="Reframe", Width=200)
    assert not is_enabled(dialog["Margin"])
    dialog.press("Centre the product")
    wait_for(lambda: is_enabled(dialog["Margin"]))
    dialog.set("Margin", 25)
    dialog.close("OK")
    centred, left = (read(run_filter("resize", new_layer(pixels), width=200, margin=margin))
                     for margin in (25, -1))
    assert np.array_equal(read(layer), centred) and not np.array_equal(centred, left)


def test_the_blur_shows_in_the_result_and_in_drafts():
    pixels = noise(300, 100) // 8 + np.uint8([[200, 40, 40]] * 150 + [[40, 40, 200]] * 150)
    expected = read(run_filter("resize", new_layer(pixels), height=200, anchor="top",
                               allow_crop=False, allow_warp=False, extend_with="blur")).astype(int)
    show(new_layer(pixels))
    dialog = resize_dialog(Method="Reframe", Extend_with="Blur", Height=200, Anchor="Top")
    for name in "Crop", "Squeeze", "Actual pixels":
        dialog.press(name)
    dialog.wait_for_status("Result, 300 × 200")
    wait_for(lambda: abs(dialog.preview(280, 180) - expected[10:-10, 10:-10]).max() <= 1)

    # A thumbnail is a draft. Purple is only in the blur.
    wait_for(lambda: count_of(expected[150, 150], dialog.picture_of("Framing 1")) > 30)
    dialog.close("Cancel")


def test_the_chosen_shape_stays_lit():
    show(new_layer(noise(333, 250)))
    dialog = fresh(RESIZE)
    for name, size in ("16:9", "333 × 187"), ("4:5", "200 × 250"), ("4:5", "200 × 250"):
        dialog.press(name)
        dialog.wait_for_status(f"Result, {size}")
        wait_until_lit(dialog, SHAPES, name)
    dialog.set("Width", 201)
    wait_until_lit(dialog, SHAPES)
    dialog.set("Width", 375)
    wait_until_lit(dialog, SHAPES, "3:2")
    dialog.set("Common sizes", "1080 × 1920, story")
    wait_until_lit(dialog, SHAPES, "9:16")
    assert dialog.wait_for_text("1920") == "1080 × 1920"
    dialog.close("Cancel")
